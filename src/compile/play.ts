// The questions that engines ask of a state, as functions of its address and of free memory.
import type { Outcome, Player } from '../core/value.ts';
import { utility16Of } from '../core/ordering.ts';
import { focusOf, joinFoci, type Focus } from '../program/facts/focus.ts';
import { nextSide, type Condition, type EndingRule, type Program } from '../program/program.ts';
import { i32, type Body, type Callable, type Expression, type Variable } from '../wasm/emit.ts';
import type { Compilation, State } from './compilation.ts';
import { numberAt, type Place } from './expressions.ts';
import { listTurns, placeOf, someTurn, withOwnSteps } from './turns.ts';

const finished = (value: Outcome): number => utility16Of({ value, plies: value === 'draw' ? null : 0 });

function question(
  unit: Compilation,
  name: string,
  answer: (place: Place & { free: Variable }) => Expression,
): Callable {
  return unit.writer.function(name, ['i32', 'i32'], (body, address, free) =>
    body.return(answer(placeOf(unit, body, unit.load(body, address), free))),
  );
}

/** The utility of the first rule that holds, or else 0. */
function firstUtility(place: Place, rules: readonly EndingRule[]): Expression {
  return rules.reduceRight(
    (later, rule) => place.body.keep(numberAt(place, rule.if).pick(i32(finished(rule.outcome)), later)),
    i32(0),
  );
}

/** As `goalUtility`, but written in place. */
export function writeGoalChecks(
  unit: Compilation,
  body: Body,
  side: Player,
  state: State,
  free: Expression,
): Expression {
  return firstUtility(placeOf(unit, body, state, free), unit.program.sides[side].goals);
}

/** The utility for the player to move if a goal has ended the game, and otherwise 0. */
export function goalUtility(unit: Compilation, side: Player): Callable {
  return question(unit, `goal ${side}`, (place) => firstUtility(place, unit.program.sides[side].goals));
}

/** The utility of a state that has neither a goal nor a move. */
export function standstillUtility(unit: Compilation, side: Player): Callable {
  return question(unit, `standstill ${side}`, (place) =>
    firstUtility(place, unit.program.sides[side].standstills),
  );
}

export function isLegal(unit: Compilation, side: Player): Callable {
  return question(unit, `legal ${side}`, (place) => numberAt(place, unit.program.sides[side].isLegal));
}

/** Lists every turn of a state in which no goal has ended the game, and returns the list's end. */
export function allTurns(unit: Compilation, side: Player): Callable {
  const { turn } = unit.program.sides[side];
  const list = question(unit, `turns ${side}`, (place) => {
    listTurns(place, turn);
    return place.free;
  });
  return unit.writer.function(`counted turns ${side}`, ['i32', 'i32'], (body, address, free) =>
    body.return(withOwnSteps({ unit, body }, turn, list(address, free))),
  );
}

/** A part of a goal without which it cannot hold, and for which it is known what a turn must do to bring it about. */
function watchedPartOf(program: Program, goal: Condition): Condition | undefined {
  return [goal, ...(goal.form === 'and' ? goal.conditions : [])].find((part) => focusOf(program, part, true));
}

/** Whether a player can win at once by a goal. It may miss such a win, but what it finds is one. */
export function winsAtOnce(unit: Compilation, side: Player): Callable {
  const { program } = unit;
  const { goals } = program.sides[nextSide(program, side)];
  const wins = goals.filter(({ outcome }) => outcome === 'loss').map((goal) => goal.if);
  const fociOf = (parts: readonly (Condition | undefined)[]): Focus | undefined =>
    joinFoci(parts.map((part) => part && focusOf(program, part, true)));
  return question(unit, `wins at once ${side}`, (place) => {
    const search = (name: string, focus?: Focus): Expression =>
      someTurn(place, {
        name: `${name} ${side}`,
        turn: program.sides[side].turn,
        focus,
        test: (after) => isLost(after, side),
      });
    if (wins.length === 0) return i32(0);
    const parts = wins.map((goal) => watchedPartOf(program, goal));
    if (fociOf(wins) || !fociOf(parts)) return search('winning turn', fociOf(wins));
    // Unless one of those parts holds already, a winning turn must bring one about.
    const holds = parts.reduce((some, part) => some.or(numberAt(place, part!)), i32(0));
    place.body.if(holds, () => place.body.return(search('any winning turn')));
    return search('winning turn', fociOf(parts));
  });
}

/** It is one function, since a turn may end in many places. */
function isLost({ unit, body, state, free }: Place, mover: Player): Expression {
  unit.store(body, free, state);
  return goalUtility(unit, nextSide(unit.program, mover))(free, free.add(unit.stateBytes)).eq(
    finished('loss'),
  );
}

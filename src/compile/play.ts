// The questions that engines ask of a state, as functions of its address and of free memory.
import type { Outcome, Player } from '../core/value.ts';
import { utility16Of } from '../core/ordering.ts';
import type { EndingRule, Statement } from '../program/program.ts';
import { statementsFrom } from '../program/walk.ts';
import { i32, type Body, type Callable, type Expression, type Variable } from '../wasm/emit.ts';
import type { Compilation, State } from './compilation.ts';
import { numberAt, type Place } from './expressions.ts';
import { listTurns, placeOf, withOwnSteps } from './turns.ts';

export const finished = (value: Outcome): number =>
  utility16Of({ value, plies: value === 'draw' ? null : 0 });

/** Makes a function of a state's address and of free memory. */
export function question(
  unit: Compilation,
  name: string,
  answer: (place: Place & { free: Variable }, address: Expression) => Expression,
): Callable {
  return unit.writer.function(name, ['i32', 'i32'], (body, address, free) =>
    body.return(answer(placeOf(unit, body, unit.load(body, address), free), address)),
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
  return waysToPlay(unit, `turns ${side}`, unit.program.sides[side].turn);
}

/** The same for some of a turn's options. */
export function waysToPlay(unit: Compilation, name: string, turn: Statement): Callable {
  const list = question(unit, name, (place) => {
    listTurns(place, turn);
    return place.free;
  });
  if (!statementsFrom(turn).some(({ form }) => form === 'call')) return list;
  return unit.writer.function(`counted ${name}`, ['i32', 'i32'], (body, address, free) =>
    body.return(withOwnSteps({ unit, body }, turn, list(address, free))),
  );
}

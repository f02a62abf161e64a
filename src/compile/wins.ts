// Whether a player can win at once by a goal. The answer may miss such a win, but what it finds is one. Most positions are settled
// by a few operations on sets, and only the others have their turns tried.
import type { Player } from '../core/value.ts';
import { pieces } from '../program/build.ts';
import { canMatter, focusOf, joinFoci, narrowed, type Focus } from '../program/facts/focus.ts';
import { openerOf, type StepChoice } from '../program/facts/openers.ts';
import { winningCaptures } from '../program/facts/plain-moves.ts';
import { inverse } from '../program/geometry.ts';
import {
  nextSide,
  type Condition,
  type Program,
  type SetExpression,
  type Statement,
} from '../program/program.ts';
import { i32, union, type Callable, type Expression } from '../wasm/emit.ts';
import type { Compilation } from './compilation.ts';
import { aside, numberAt, setAt, type Place } from './expressions.ts';
import { finished, goalUtility, question } from './play.ts';
import { someTurn } from './turns.ts';

/** A word that is 0 unless a piece can take a step to a point that is in some sets too. */
function stepsTo(
  place: Place,
  { from, way, targets }: StepChoice,
  more: readonly SetExpression[] = [],
): Expression {
  const { body, unit } = place;
  const origins = setAt(place, from.among);
  const wanted = [...targets, ...more].reduce((all, one) => all.and(setAt(place, one)), unit.board.all);
  if ('direction' in way) return origins.any();
  return origins.isPoint && !wanted.isPoint
    ? unit.board.image(body, origins, way).and(wanted).any()
    : unit.board.image(body, wanted, inverse(way)).and(origins).any();
}

/** 1 if a plain capture wins. It takes no branch. */
export function capturesToWin(place: Place, side: Player): Expression {
  return winningCaptures(place.unit.program, side).reduce((found, { if: condition, steps, types }) => {
    const victims = pieces(types);
    const possible = union(steps.map((step) => stepsTo(place, step, [victims]))).isSet();
    return place.body.keep(found.or(possible.and(numberAt(place, condition))));
  }, i32(0));
}

/** 0 unless a turn can begin in a way that matters to a focus. */
function mayMatter(place: Place, statement: Statement, focus: Focus): Expression {
  const of = (next: Statement): Expression => mayMatter(place, next, focus);
  if (!canMatter(statement, focus)) return i32(0);
  if (statement.form === 'either' || statement.form === 'first')
    return statement.options.reduce((some, option) => place.body.keep(some.or(of(option))), i32(0));
  if (statement.form === 'if' && statement.if.form === 'operation')
    return place.body.keep(numberAt(place, statement.if)).pick(of(statement.then), of(statement.else));
  if (statement.form !== 'choose point' || statement.next.form !== 'choose point') return i32(1);
  const step = openerOf({
    ...statement,
    next: { ...statement.next, among: narrowed(statement.next, focus) },
  });
  return step.form === 'choose step' ? stepsTo(place, step).isSet() : i32(1);
}

/** A part of a goal without which it cannot hold, and for which it is known what a turn must do to bring it about. */
function watchedPartOf(program: Program, goal: Condition): Condition | undefined {
  return [goal, ...(goal.form === 'and' ? goal.conditions : [])].find((part) => focusOf(program, part, true));
}

/** It is one function, since a turn may end in many places. */
function isLost({ unit, body, state, free }: Place, mover: Player): Expression {
  unit.store(body, free, state);
  return goalUtility(unit, nextSide(unit.program, mover))(free, free.add(unit.stateBytes)).eq(
    finished('loss'),
  );
}

/** 1 if trying the turns finds a win. Without the state's address, it is first written to free memory. */
export function findsWin(place: Place, side: Player, address?: Expression): Expression {
  const { unit, body, state, free } = place;
  const { program } = unit;
  const { turn } = program.sides[side];
  const { goals } = program.sides[nextSide(program, side)];
  const wins = goals.filter(({ outcome }) => outcome === 'loss').map((goal) => goal.if);
  if (wins.length === 0) return i32(0);
  const fociOf = (parts: readonly (Condition | undefined)[]): Focus | undefined =>
    joinFoci(parts.map((part) => part && focusOf(program, part, true)));
  function search(name: string, focus?: Focus): Expression {
    const ask = question(unit, `has ${name} ${side}`, (inner) =>
      someTurn(inner, { name: `${name} ${side}`, turn, focus, test: (after) => isLost(after, side) }),
    );
    if (!address) unit.store(body, free, state);
    return address ? ask(address, free) : ask(free, free.add(unit.stateBytes));
  }
  const parts = wins.map((goal) => watchedPartOf(program, goal));
  const focus = fociOf(wins) ?? fociOf(parts);
  if (!focus) return search('any winning turn');
  // Unless one of those parts holds already, a winning turn must bring one about.
  const holds = fociOf(wins) ? i32(0) : parts.reduce((some, part) => some.or(numberAt(place, part!)), i32(0));
  const found = body.variable(i32(0));
  body.if(
    holds,
    () => body.set(found, search('any winning turn')),
    () => body.if(mayMatter(aside(place), turn, focus), () => body.set(found, search('winning turn', focus))),
  );
  return found;
}

/** As a function of a state's address and of free memory. */
export function winsAtOnce(unit: Compilation, side: Player): Callable {
  return question(unit, `wins at once ${side}`, (place, address) => {
    place.body.if(capturesToWin(place, side), () => place.body.return(1));
    return findsWin(place, side, address);
  });
}

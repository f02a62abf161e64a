// *Plain* steps and drops ask nothing of the board but what their own one or two points hold. Once such a move has been chosen, it
// is played. So all of them can be found at once, as sets, and taking one back always gives a move.
import type { Player } from '../../core/value.ts';
import { FAIL, and, count, either, first, not, number, operation } from '../build.ts';
import { memoised } from '../geometry.ts';
import {
  EMPTY,
  nextSide,
  type Condition,
  type Content,
  type Expression,
  type Program,
  type SetExpression,
  type Statement,
  type Variable,
} from '../program.ts';
import { effectsFrom, hasPriorities, partsOf, someWithin } from '../walk.ts';
import { canMatter, focusOf } from './focus.ts';
import { changesOf } from './material.ts';
import { isCarriedOut, isVariable, openerOf, partsOfIntersection, type StepChoice } from './openers.ts';

const GEOMETRY = new Set<Expression['form']>([
  'points',
  'set variable',
  'union',
  'intersection',
  'difference',
  'image',
  'any',
  'not',
  'and',
  'or',
]);

function optionsOf(statement: Statement): readonly Statement[] {
  return statement.form === 'either' ? statement.options.flatMap(optionsOf) : [statement];
}

/** What the points hold that are in all of some sets, if those ask for one content and otherwise only for fixed points. */
function contentOfAll(sets: readonly SetExpression[]): Content | undefined {
  const [held, ...more] = sets.filter(({ form }) => form !== 'points');
  return held?.form === 'pieces' && more.length === 0 ? held.content : undefined;
}

/**
 * Whether the rest of a turn always ends, unless a `veto` holds at the last, and changes no point but the one that was `chosen`.
 * That point must not come to hold what it held before, which is one of `earlier`.
 */
function isPlainRest(rest: Statement, chosen: Variable, earlier: Content, veto?: Condition): boolean {
  const holds = (next: Statement): boolean => isPlainRest(next, chosen, earlier, veto);
  if (rest.form === 'end') return rest.priority.form === 'number' && rest.priority.value === 0;
  if (rest.form === 'if') {
    if (rest.if.form === 'not' && rest.if.of === veto)
      return rest.else === FAIL && rest.then.form === 'end' && holds(rest.then);
    return !someWithin(rest.if, ({ form }) => !GEOMETRY.has(form)) && holds(rest.then) && holds(rest.else);
  }
  if (rest.form !== 'do' || !holds(rest.next)) return false;
  const { effect } = rest;
  const areNew = (types: Content): boolean => !types.some((type) => earlier.includes(type));
  if (effect.form === 'move') return effect.displacements.every(({ types }) => areNew(types));
  if (effect.form === 'convert') return isVariable(effect.points, chosen) && areNew(effect.into);
  if (effect.form === 'take')
    return isVariable(effect.points, chosen) && effect.types.every((type) => earlier.includes(type));
  return effect.form === 'note' || effect.form === 'put';
}

function plainStepOf(statement: Statement, veto?: Condition): StepChoice | undefined {
  const step = openerOf(statement);
  if (step.form !== 'choose step' || 'direction' in step.way || !isCarriedOut(step)) return undefined;
  const [movers, onto] = [partsOfIntersection(step.from.among), step.targets].map(contentOfAll);
  return movers && onto && !movers.includes(EMPTY) && isPlainRest(step.next, step.to, onto, veto)
    ? step
    : undefined;
}

/** Returns the point that it chooses. */
function plainDropOf(statement: Statement, veto?: Condition): Variable | undefined {
  if (statement.form !== 'if' || statement.else !== FAIL || statement.then.form !== 'choose point')
    return undefined;
  const { if: condition, then: choice } = statement;
  const put = effectsFrom(choice).filter((effect) => effect.form === 'put');
  const hasOne =
    condition.form === 'operation' &&
    condition.operator === '<' &&
    condition.left.form === 'number' &&
    condition.left.value === 0 &&
    condition.right.form === 'in hand' &&
    condition.right.types;
  const isPlain =
    hasOne !== false &&
    put.every(({ type, fromHand }) => fromHand && hasOne.join() === `${type}`) &&
    contentOfAll(partsOfIntersection(choice.among))?.join() === `${EMPTY}` &&
    isCarriedOut(choice) &&
    isPlainRest(choice.next, choice.variable, [EMPTY], veto);
  return isPlain ? choice.variable : undefined;
}

/** Whether every way to play begins by taking a piece for good. `held` has what the points that were chosen hold. */
function alwaysTakes(statement: Statement, held: ReadonlyMap<Variable, Content> = new Map()): boolean {
  if (statement.form === 'end' || statement.form === 'call') return false;
  if (statement.form === 'choose point') {
    const part = partsOfIntersection(statement.among).find((one) => one.form === 'pieces');
    return alwaysTakes(statement.next, part ? new Map(held).set(statement.variable, part.content) : held);
  }
  if (statement.form !== 'do' || statement.effect.form === 'note')
    return partsOf(statement).next.every((next) => alwaysTakes(next, held));
  const { effect } = statement;
  if (effect.form !== 'take' || effect.points.form !== 'set variable') return false;
  const isGone = (type: number): boolean =>
    effect.types.some((one, i) => one === type && effect.spoils[i] === undefined);
  return held.get(effect.points.variable)?.every(isGone) ?? false;
}

/** A plain step, or without `from` a plain drop. */
export interface PlainMove {
  readonly statement: Statement;
  readonly from?: Variable;
  readonly to: Variable;
}

/** A turn whose moves are plain, but for those that take a piece for good. */
export interface PlainTurn {
  /** Where one of these captures is possible, nothing else is. */
  readonly compulsory: Statement;
  readonly optional: Statement;
  readonly moves: readonly PlainMove[];
}

function plainTurnOf({ sides }: Program, side: Player): PlainTurn | undefined {
  const { turn } = sides[side];
  const { isLegal } = sides[nextSide({ sides }, side)];
  const veto = isLegal.form === 'not' ? isLegal.of : undefined;
  const options = turn.form === 'first' ? turn.options : [turn];
  const moves = optionsOf(options.at(-1)!).flatMap((statement): PlainMove[] => {
    const step = plainStepOf(statement, veto);
    const to = step?.to ?? plainDropOf(statement, veto);
    return to ? [{ statement, from: step?.from.variable, to }] : [];
  });
  const captures = optionsOf(options.at(-1)!).filter(
    (one) => !moves.some(({ statement }) => statement === one),
  );
  if (
    ![...options.slice(0, -1), ...captures].every((one) => alwaysTakes(one)) ||
    captures.some(hasPriorities)
  )
    return undefined;
  return { compulsory: first(...options.slice(0, -1)), optional: either(...captures), moves };
}

/**
 * For each side, if every turn is such and no piece is ever made. A position that allows one plain move then allows all that fit it and
 * are legal, and the other moves can never be undone.
 */
export const plainTurnsOf = memoised((program: Program): PlainTurn[] | undefined => {
  const { types, marks, counters, sides } = program;
  if (marks.length + counters.length > 0 || types.some(({ depth }) => depth > 0)) return undefined;
  if (changesOf(program).some(({ from }) => from === EMPTY)) return undefined;
  const turns = sides.map((_, side) => plainTurnOf(program, side as Player));
  return turns.every((turn) => turn !== undefined) ? turns : undefined;
});

/** Where a condition holds, any of some plain steps wins if it lands on one of some types. */
export interface WinningCaptures {
  readonly if: Condition;
  readonly steps: readonly StepChoice[];
  readonly types: Content;
}

/** The types that the rest of a turn is sure to take from a point, before it does anything else. */
function takenFirst(rest: Statement, point: Variable): Content {
  if (rest.form !== 'do') return [];
  if (rest.effect.form === 'note') return takenFirst(rest.next, point);
  return rest.effect.form === 'take' && isVariable(rest.effect.points, point) ? rest.effect.types : [];
}

/** For each goal by which the opponent loses with too few pieces of some types. */
export function winningCaptures(program: Program, side: Player): WinningCaptures[] {
  const { turn } = program.sides[side];
  const { goals } = program.sides[nextSide(program, side)];
  if (hasPriorities(turn) || program.types.some(({ depth }) => depth > 0)) return [];
  const plain = optionsOf(turn).flatMap((one) => plainStepOf(one) ?? []);
  return goals.flatMap(({ if: goal, outcome }, place) => {
    if (outcome !== 'loss' || goal.form !== 'operation' || goal.operator !== '<') return [];
    const { left, right } = goal;
    if (left.form !== 'count' || left.weights || left.of.form !== 'pieces' || right.form !== 'number')
      return [];
    const types = left.of.content;
    // The goals that come first must not hold now, nor after the step.
    const others = goals.slice(0, place).filter((other) => other.outcome !== 'loss');
    const foci = others.map((other) => focusOf(program, other.if, true));
    const steps = plain.filter(
      ({ to, next }) =>
        types.every((type) => takenFirst(next, to).includes(type)) &&
        foci.every((focus) => focus && !canMatter(next, focus)),
    );
    const isLast = operation(count(left.of), '<=', number(right.value));
    return steps.length === 0
      ? []
      : [{ if: and(isLast, ...others.map((other) => not(other.if))), steps, types }];
  });
}

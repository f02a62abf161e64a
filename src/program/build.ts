// Makes the forms of a Program. Whatever is constant is worked out at once, and what can never happen is left out.
import type { Pattern } from '../core/placement.ts';
import { ascending, reversed, stepRelation, type Direction, type Relation } from './geometry.ts';
import { MAX_POINTS } from './limits.ts';
import type {
  Condition,
  Content,
  Effect,
  Expression,
  Heading,
  NumberExpression,
  Operator,
  SetExpression,
  SetVariable,
  Statement,
  Variable,
} from './program.ts';

export const NONE: SetExpression = { form: 'points', points: [] };
export const FALSE: Condition = { form: 'number', value: 0 };
export const TRUE: Condition = { form: 'number', value: 1 };
/** There is no way to go on. */
export const FAIL: Statement = { form: 'either', options: [] };
export const END: Statement = { form: 'end', priority: FALSE };

export function points(some: Iterable<number>): SetExpression {
  const sorted = ascending(some);
  return sorted.length === 0 ? NONE : { form: 'points', points: sorted };
}

export function pieces(content: Content): SetExpression {
  return content.length === 0 ? NONE : { form: 'pieces', content: ascending(content) };
}

export function number(value: number): NumberExpression {
  return value === 0 ? FALSE : value === 1 ? TRUE : { form: 'number', value };
}

export function setIn(variable: SetVariable): SetExpression {
  return { form: 'set variable', variable };
}

export function numberIn(variable: Variable<'number'>): NumberExpression {
  return { form: 'number variable', variable };
}

export function union(...given: SetExpression[]): SetExpression {
  const all = given.flatMap((part) => (part.form === 'union' ? part.parts : [part]));
  const parts = [
    points(all.flatMap((part) => (part.form === 'points' ? part.points : []))),
    pieces(all.flatMap((part) => (part.form === 'pieces' ? part.content : []))),
    ...all.filter(({ form }) => form !== 'points' && form !== 'pieces'),
  ].filter((part) => part !== NONE);
  return parts.length < 2 ? (parts[0] ?? NONE) : { form: 'union', parts };
}

export function intersection(...given: [SetExpression, ...SetExpression[]]): SetExpression {
  const all = given.flatMap((part) => (part.form === 'intersection' ? part.parts : [part]));
  const constants = all.flatMap((part) => (part.form === 'points' ? [new Set(part.points)] : []));
  // Two lists of types are kept apart unless they are equal, since a point can hold a type at each depth.
  const isRepeated = (part: SetExpression, i: number): boolean =>
    part.form === 'pieces' &&
    all.slice(0, i).some((other) => other.form === 'pieces' && other.content.join() === part.content.join());
  const parts = all.filter((part, i) => part.form !== 'points' && !isRepeated(part, i));
  if (constants.length > 0)
    parts.push(points([...constants[0]].filter((point) => constants.every((set) => set.has(point)))));
  return parts.includes(NONE) ? NONE : parts.length === 1 ? parts[0] : { form: 'intersection', parts };
}

export function difference(of: SetExpression, without: SetExpression): SetExpression {
  if (of === NONE || without === NONE) return of;
  if (of.form === 'points' && without.form === 'points')
    return points(of.points.filter((point) => !without.points.includes(point)));
  return { form: 'difference', of, without };
}

export function image(of: SetExpression, relation: Relation): SetExpression {
  if (of.form === 'points') return points(of.points.flatMap((point) => relation[point]));
  return relation.every(({ length }) => length === 0) ? NONE : { form: 'image', of, relation };
}

export function heading(direction: Heading['direction']): Heading {
  return { direction, isReversed: false };
}

export function backward({ direction, isReversed }: Heading): Heading {
  return { direction, isReversed: !isReversed };
}

/** Undefined where it is chosen in the turn. */
export function fixedDirection({ direction, isReversed }: Heading): Direction | undefined {
  return 'type' in direction ? undefined : isReversed ? reversed(direction) : direction;
}

export function step(of: SetExpression, way: Heading): SetExpression {
  const direction = fixedDirection(way);
  if (direction) return image(of, stepRelation(direction));
  return of === NONE ? NONE : { form: 'step', of, heading: way };
}

export function ray(
  of: SetExpression,
  headings: readonly Heading[],
  through: SetExpression,
  least = TRUE,
  most = number(MAX_POINTS),
): SetExpression {
  if (of === NONE || headings.length === 0 || most === FALSE) return NONE;
  return { form: 'ray', of, headings, through, least, most };
}

export function flood(of: SetExpression, within: SetExpression, relation: Relation): SetExpression {
  return of === NONE || within === NONE ? NONE : { form: 'flood', of, within, relation };
}

export function setChoice(condition: Condition, then: SetExpression, otherwise = NONE): SetExpression {
  if (condition.form === 'number') return condition.value ? then : otherwise;
  return then === otherwise ? then : { form: 'set choice', if: condition, then, else: otherwise };
}

export function numberChoice(
  condition: Condition,
  then: NumberExpression,
  otherwise = FALSE,
): NumberExpression {
  if (condition.form === 'number') return condition.value ? then : otherwise;
  return { form: 'number choice', if: condition, then, else: otherwise };
}

export function count(of: SetExpression): NumberExpression {
  return of.form === 'points' ? number(of.points.length) : { form: 'count', of };
}

export function inHand(types: Content): NumberExpression {
  return types.length === 0 ? FALSE : { form: 'in hand', types };
}

export const OPERATIONS: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => (left + right) | 0,
  '-': (left, right) => (left - right) | 0,
  '*': Math.imul,
  '/': (left, right) => Math.floor(left / right) | 0,
  '%': (left, right) => (left - Math.imul(right, Math.floor(left / right))) | 0,
  min: Math.min,
  max: Math.max,
  '<': (left, right) => Number(left < right),
  '<=': (left, right) => Number(left <= right),
  '==': (left, right) => Number(left === right),
};

export function operation(
  left: NumberExpression,
  operator: Operator,
  right: NumberExpression,
): NumberExpression {
  if (left.form === 'number' && right.form === 'number')
    return number(OPERATIONS[operator](left.value, right.value));
  if (operator === '+' && (left === FALSE || right === FALSE)) return left === FALSE ? right : left;
  return { form: 'operation', operator, left, right };
}

export function any(of: SetExpression): Condition {
  return of.form === 'points' ? number(Number(of !== NONE)) : { form: 'any', of };
}

export function not(of: Condition): Condition {
  return of.form === 'number' ? number(Number(!of.value)) : of.form === 'not' ? of.of : { form: 'not', of };
}

function joined(form: 'and' | 'or', given: readonly Condition[], decisive: Condition): Condition {
  const conditions = given.flatMap((one) => (one.form === form ? one.conditions : [one]));
  if (conditions.includes(decisive)) return decisive;
  const open = conditions.filter((one) => one.form !== 'number');
  return open.length < 2 ? (open[0] ?? not(decisive)) : { form, conditions: open };
}

export function and(...conditions: Condition[]): Condition {
  return joined('and', conditions, FALSE);
}

export function or(...conditions: Condition[]): Condition {
  return joined('or', conditions, TRUE);
}

/** For the count of a set, or another number that lies between 0 and `MAX_POINTS`. */
export function isBetween(value: NumberExpression, [least, most]: readonly [number, number]): Condition {
  return and(
    least > 0 ? operation(number(least), '<=', value) : TRUE,
    most < MAX_POINTS ? operation(value, '<=', number(most)) : TRUE,
  );
}

export function matches(patterns: readonly Pattern[], own: SetExpression, enemy: SetExpression): Condition {
  const asksOfEnemy = patterns.some((pattern) => pattern.enemy.length > 0);
  return patterns.length === 0
    ? FALSE
    : { form: 'matches', patterns, own, enemy: asksOfEnemy ? enemy : NONE };
}

export function joins(
  within: SetExpression,
  relation: Relation,
  regions: readonly SetExpression[],
  least = regions.length,
): Condition {
  return within === NONE || least > regions.length
    ? FALSE
    : { form: 'joins', within, relation, regions, least };
}

export function covered(shapes: readonly (readonly number[])[], within: SetExpression): SetExpression {
  return shapes.length === 0 || within === NONE ? NONE : { form: 'covered', shapes, within };
}

export function seeds(of: SetExpression): NumberExpression {
  return of === NONE ? FALSE : { form: 'seeds', of };
}

export function piles(among: SetExpression, least: number, most: number): SetExpression {
  return among === NONE || least > most ? NONE : { form: 'piles', among, least, most };
}

export function isWithin(part: SetExpression, whole: SetExpression): Condition {
  return not(any(difference(part, whole)));
}

export function areEqual(first: SetExpression, second: SetExpression): Condition {
  return not(any(union(difference(first, second), difference(second, first))));
}

/** The union of a set for each point of another or, with `joinedBy`, for each of its groups. */
export function unionOver(
  among: SetExpression,
  of: (part: SetExpression) => SetExpression,
  joinedBy?: Relation,
): SetExpression {
  const variable: SetVariable = { type: joinedBy ? 'set' : 'point' };
  const each = of(setIn(variable));
  return among === NONE || each === NONE
    ? NONE
    : { form: 'union over parts', variable, among, joinedBy, each };
}

export function totalOver(
  operator: '+' | 'max',
  among: SetExpression,
  of: (part: SetExpression) => NumberExpression,
  joinedBy?: Relation,
): NumberExpression {
  const variable: SetVariable = { type: joinedBy ? 'set' : 'point' };
  const each = of(setIn(variable));
  return among === NONE ? FALSE : { form: 'total', operator, variable, among, joinedBy, each };
}

export function branch(condition: Condition, then: Statement, otherwise = FAIL): Statement {
  if (condition.form === 'number') return condition.value ? then : otherwise;
  return then === otherwise ? then : { form: 'if', if: condition, then, else: otherwise };
}

function alternatives(form: 'either' | 'first', given: readonly Statement[]): Statement {
  const options = given
    .flatMap((one) => (one.form === form ? one.options : [one]))
    .filter((one) => one !== FAIL);
  return options.length < 2 ? (options[0] ?? FAIL) : { form, options };
}

export function either(...options: Statement[]): Statement {
  return alternatives('either', options);
}

export function first(...options: Statement[]): Statement {
  return alternatives('first', options);
}

function isIdle(effect: Effect): boolean {
  if (effect.form === 'take' || effect.form === 'convert')
    return effect.points === NONE || effect.types.length === 0;
  return (effect.form === 'put' || effect.form === 'harvest') && effect.points === NONE;
}

/** The effects in order, and then the statement. */
export function after(effects: readonly (Effect | false | undefined)[], last: Statement): Statement {
  if (last === FAIL) return FAIL;
  return effects.reduceRight<Statement>(
    (next, effect) => (effect && !isIdle(effect) ? { form: 'do', effect, next } : next),
    last,
  );
}

export function choosePoint(among: SetExpression, rest: (point: SetExpression) => Statement): Statement {
  const variable: Variable<'point'> = { type: 'point' };
  const next = among === NONE ? FAIL : rest(setIn(variable));
  return next === FAIL ? FAIL : { form: 'choose point', variable, among, next };
}

export function chooseShape(
  shapes: readonly (readonly number[])[],
  within: SetExpression,
  rest: (shape: SetExpression) => Statement,
): Statement {
  const variable: Variable<'set'> = { type: 'set' };
  const next = shapes.length === 0 || within === NONE ? FAIL : rest(setIn(variable));
  return next === FAIL ? FAIL : { form: 'choose shape', variable, shapes, within, next };
}

export function chooseDirection(
  directions: readonly Direction[],
  staysOnLine: boolean,
  rest: (way: Heading) => Statement,
): Statement {
  const variable: Variable<'direction'> = { type: 'direction' };
  const next = directions.length === 0 ? FAIL : rest(heading(variable));
  return next === FAIL ? FAIL : { form: 'choose direction', variable, directions, staysOnLine, next };
}

/** The union of a set for each of some directions, which is followed only along the line of one point. */
export function unionAlong(
  directions: readonly Direction[],
  of: (way: Heading) => SetExpression,
): SetExpression {
  const variable: Variable<'direction'> = { type: 'direction' };
  const each = directions.length === 0 ? NONE : of(heading(variable));
  return each === NONE
    ? NONE
    : { form: 'union over directions', variable, directions, staysOnLine: true, each };
}

/** Whether a set is sure to have at most one point. */
export function isPoint(set: SetExpression): boolean {
  if (set.form === 'points') return set.points.length <= 1;
  if (set.form === 'set variable') return set.variable.type === 'point';
  if (set.form === 'last sown') return true;
  if (set.form === 'intersection') return set.parts.some(isPoint);
  if (set.form === 'set choice') return isPoint(set.then) && isPoint(set.else);
  if (set.form === 'image') return isPoint(set.of) && set.relation.every(({ length }) => length <= 1);
  return (set.form === 'step' || set.form === 'difference') && isPoint(set.of);
}

function binding(variable: Variable, value: Expression, next: Statement): Statement {
  return next === FAIL ? FAIL : { form: 'let', variable, value, next };
}

/** Works out a set now, so that later effects do not change it. */
export function withSet(value: SetExpression, rest: (set: SetExpression) => Statement): Statement {
  if (value.form === 'points' || value.form === 'set variable') return rest(value);
  const variable: SetVariable = { type: isPoint(value) ? 'point' : 'set' };
  return binding(variable, value, rest(setIn(variable)));
}

export function withNumber(value: NumberExpression, rest: (value: NumberExpression) => Statement): Statement {
  if (value.form === 'number' || value.form === 'number variable') return rest(value);
  const variable: Variable<'number'> = { type: 'number' };
  return binding(variable, value, rest(numberIn(variable)));
}

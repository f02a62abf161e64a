// Works out beforehand what does not depend on the position: a set of fixed points, or a table by one point.
import { image, number, points, setIn } from './build.ts';
import { Evaluator, assuming } from './evaluator.ts';
import { upTo } from './geometry.ts';
import { isEmpty, pointsOf, type PointSet } from './point-set.ts';
import type {
  Expression,
  NumberExpression,
  Position,
  Program,
  SetExpression,
  SetVariable,
} from './program.ts';
import { freeVariables, operandsOf, someWithin } from './walk.ts';

type Board = Pick<Program, 'size' | 'inPlay'>;

const READS_POSITION: Record<Expression['form'], boolean> = {
  pieces: true,
  marked: true,
  'in hand': true,
  counter: true,
  seeds: true,
  piles: true,
  'last sown': true,
  matches: true,
  'can play': true,
  'can take': true,
  'can undo': true,
  points: false,
  'set variable': false,
  union: false,
  intersection: false,
  difference: false,
  image: false,
  step: false,
  ray: false,
  flood: false,
  covered: false,
  shapes: false,
  'union over parts': false,
  'union over directions': false,
  'set choice': false,
  number: false,
  'number variable': false,
  count: false,
  operation: false,
  total: false,
  'number choice': false,
  any: false,
  not: false,
  and: false,
  or: false,
  joins: false,
};

const NOWHERE: Position = { side: 0, sets: [], hands: [], counters: [] };

/** An expression is left as it is if working it out might go through more points than this. */
const MAX_ROUNDS = 30_000;

function nestedLoops(expression: Expression): number {
  return Number('among' in expression) + Math.max(0, ...operandsOf(expression).map(nestedLoops));
}

function evaluatorFor(board: Board, expression: Expression): Evaluator | undefined {
  if (someWithin(expression, ({ form }) => READS_POSITION[form])) return undefined;
  const loops = nestedLoops(expression) + freeVariables(expression).length;
  if (loops > 2 && board.inPlay.length ** loops > MAX_ROUNDS) return undefined;
  return new Evaluator({ ...board, types: [], counters: [] }, () => () => []);
}

export function tabulatedNumber(board: Board, value: NumberExpression): NumberExpression {
  const evaluator = freeVariables(value).length === 0 && evaluatorFor(board, value);
  return evaluator ? number(evaluator.number(value)(NOWHERE)) : value;
}

/** A table is quicker than the expression, and shows symmetries that its spelling may hide. */
export function tabulatedSet(board: Board, set: SetExpression): SetExpression {
  const [variable, ...others] = freeVariables(set);
  const isPlain =
    set.form === 'points' ||
    set.form === 'set variable' ||
    (set.form === 'image' && set.of.form === 'set variable');
  const evaluator =
    !isPlain && others.length === 0 && (variable?.type ?? 'point') === 'point' && evaluatorFor(board, set);
  if (!evaluator) return set;
  const read = evaluator.set(set);
  if (!variable) return points(pointsOf(read(NOWHERE)));
  const valueFor = (some: number[]): PointSet =>
    assuming(evaluator.cell(variable), evaluator.setOf(some), read, NOWHERE);
  if (!isEmpty(valueFor([]))) return set;
  const inPlay = new Set(board.inPlay);
  return image(
    setIn(variable as SetVariable),
    upTo(board.size).map((point) => (inPlay.has(point) ? pointsOf(valueFor([point])) : [])),
  );
}

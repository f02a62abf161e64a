// What the expressions of a Program mean. Each is made into a function of the position, once.
import { OPERATIONS } from './build.ts';
import { memoised, reversed, stepRelation, upTo, type Direction, type Relation } from './geometry.ts';
import { pilesOf, sownFrom, type Pile } from './piles.ts';
import {
  difference,
  firstPoint,
  has,
  intersection,
  isDisjoint,
  isEmpty,
  isSubset,
  pointsOf,
  setOf,
  sizeOf,
  union,
  type PointSet,
} from './point-set.ts';
import { patternMatcher } from './patterns.ts';
import { countOn } from './position.ts';
import {
  EMPTY,
  type EachPart,
  type Expression,
  type Heading,
  type NumberExpression,
  type Position,
  type Program,
  type SetExpression,
  type Sowing,
  type Statement,
  type Variable,
} from './program.ts';
import { isSet, unknownForm } from './walk.ts';

export type Reading<Result> = (position: Position) => Result;

/** Holds a variable's value for as long as the variable is in scope. */
export interface Cell<Value = unknown> {
  value: Value;
}

/** Does some work while a variable has a value. */
export function assuming<Value, Result>(
  cell: Cell<Value>,
  value: Value,
  work: Reading<Result>,
  at: Position,
): Result {
  const before = cell.value;
  cell.value = value;
  const result = work(at);
  cell.value = before;
  return result;
}

export class Evaluator {
  readonly #program: Pick<Program, 'size' | 'inPlay' | 'types' | 'counters'>;
  readonly #cells = new Map<Variable, Cell>();
  readonly #none: PointSet;
  /** For each point, the set of just that. */
  readonly singles: readonly PointSet[];
  readonly #imagesOf = memoised((relation: Relation) => relation.map((points) => this.setOf(points)));
  readonly #play: (turn: Statement) => Reading<readonly Position[]>;

  /** `play` gives the positions to which a turn can lead. */
  constructor(
    program: Pick<Program, 'size' | 'inPlay' | 'types' | 'counters'>,
    play: (turn: Statement) => Reading<readonly Position[]>,
  ) {
    this.#program = program;
    this.#play = play;
    this.#none = this.setOf([]);
    this.singles = upTo(program.size).map((point) => this.setOf([point]));
  }

  setOf(points: readonly number[]): PointSet {
    return setOf(this.#program.size, points);
  }

  cell<Value>(variable: Variable): Cell<Value> {
    if (!this.#cells.has(variable)) this.#cells.set(variable, { value: undefined });
    return this.#cells.get(variable) as Cell<Value>;
  }

  imageOf(set: PointSet, relation: Relation): PointSet {
    const images = this.#imagesOf(relation);
    let image = this.#none;
    for (const point of pointsOf(set))
      image = image === this.#none ? images[point] : union(image, images[point]);
    return image;
  }

  #flood(seeds: PointSet, within: PointSet, relation: Relation): PointSet {
    let chain = intersection(seeds, within);
    for (let fresh = chain; !isEmpty(fresh); chain = union(chain, fresh))
      fresh = difference(intersection(this.imageOf(fresh, relation), within), chain);
    return chain;
  }

  #ray(of: PointSet, direction: Direction, through: PointSet, least: number, most: number): PointSet {
    const last = Math.min(most, this.#program.size);
    const reached: number[] = [];
    for (let point of pointsOf(of)) {
      for (let steps = 1; steps <= last && (point = direction[point]) >= 0; steps++) {
        if (steps >= least) reached.push(point);
        if (!has(through, point)) break;
      }
    }
    return this.setOf(reached);
  }

  /** The points of a set, or its groups. */
  #partsOf(set: PointSet, joinedBy: Relation | undefined): PointSet[] {
    const parts: PointSet[] = [];
    for (let rest = set; !isEmpty(rest); rest = difference(rest, parts.at(-1)!)) {
      const point = this.singles[firstPoint(rest)];
      parts.push(joinedBy ? this.#flood(point, rest, joinedBy) : point);
    }
    return parts;
  }

  /** The value of `each` for each point or group. */
  #overParts<Result>({ variable, among, joinedBy }: EachPart, each: Reading<Result>): Reading<Result[]> {
    const [cell, read] = [this.cell<PointSet>(variable), this.set(among)];
    return (at) => this.#partsOf(read(at), joinedBy).map((part) => assuming(cell, part, each, at));
  }

  direction({ direction, isReversed }: Heading): () => Direction {
    const cell = 'type' in direction ? this.cell<Direction>(direction) : { value: direction };
    return () => (isReversed ? reversed(cell.value) : cell.value);
  }

  value(input: Expression | Heading): Reading<unknown> {
    return !('form' in input) ? this.direction(input) : isSet(input) ? this.set(input) : this.number(input);
  }

  #pieces(content: readonly number[]): Reading<PointSet> {
    const { types, inPlay } = this.#program;
    const listed = content.filter((type) => type !== EMPTY);
    const onTop = [...types.keys()].filter((type) => types[type].depth === 0);
    const [all, none] = [this.setOf(inPlay), this.#none];
    const pointsWith = ({ sets }: Position, some: number[]): PointSet =>
      some.length === 1 ? sets[some[0]] : some.reduce((found, type) => union(found, sets[type]), none);
    if (!content.includes(EMPTY)) return (at) => pointsWith(at, listed);
    return (at) => union(difference(all, pointsWith(at, onTop)), pointsWith(at, listed));
  }

  pilesOn(points: SetExpression): Reading<Pile[]> {
    const [read, all] = [this.set(points), pilesOf(this.#program.counters)];
    return (at) => {
      const set = read(at);
      return all.filter(({ point }) => has(set, point));
    };
  }

  /** The pile that is lifted, and the counters that get its seeds. */
  sowing(sowing: Sowing): Reading<{ origin: number; sown: number[] }> {
    const read = this.pilesOn(sowing.from);
    return (at) => {
      const [{ counter: origin }] = read(at);
      return { origin, sown: sownFrom(sowing, origin, at.counters[origin]) };
    };
  }

  set(expression: SetExpression): Reading<PointSet> {
    const none = this.#none;
    switch (expression.form) {
      case 'points': {
        const set = this.setOf(expression.points);
        return () => set;
      }
      case 'pieces':
        return this.#pieces(expression.content);
      case 'marked':
        return ({ sets }) => sets[this.#program.types.length + expression.mark];
      case 'set variable': {
        const cell = this.cell<PointSet>(expression.variable);
        return () => cell.value;
      }
      case 'union':
      case 'intersection': {
        const join = expression.form === 'union' ? union : intersection;
        return expression.parts
          .map((part) => this.set(part))
          .reduce((left, right) => (at) => join(left(at), right(at)));
      }
      case 'difference': {
        const [of, without] = [this.set(expression.of), this.set(expression.without)];
        return (at) => difference(of(at), without(at));
      }
      case 'image': {
        const of = this.set(expression.of);
        return (at) => this.imageOf(of(at), expression.relation);
      }
      case 'step': {
        const [of, direction] = [this.set(expression.of), this.direction(expression.heading)];
        return (at) => this.imageOf(of(at), stepRelation(direction()));
      }
      case 'ray': {
        const [of, through] = [this.set(expression.of), this.set(expression.through)];
        const [least, most] = [this.number(expression.least), this.number(expression.most)];
        const directions = expression.headings.map((way) => this.direction(way));
        return (at) => {
          const [start, open, near, far] = [of(at), through(at), least(at), most(at)];
          return directions.reduce((all, way) => union(all, this.#ray(start, way(), open, near, far)), none);
        };
      }
      case 'flood': {
        const [of, within] = [this.set(expression.of), this.set(expression.within)];
        return (at) => this.#flood(of(at), within(at), expression.relation);
      }
      case 'covered': {
        const [shapes, within] = [
          expression.shapes.map((shape) => this.setOf(shape)),
          this.set(expression.within),
        ];
        return (at) => {
          const set = within(at);
          return shapes.reduce((all, shape) => (isSubset(shape, set) ? union(all, shape) : all), none);
        };
      }
      case 'piles': {
        const [among, { least, most }] = [this.pilesOn(expression.among), expression];
        return (at) =>
          this.setOf(
            among(at)
              .filter(({ counter }) => at.counters[counter] >= least && at.counters[counter] <= most)
              .map(({ point }) => point),
          );
      }
      case 'last sown': {
        const read = this.sowing(expression);
        return (at) => {
          const { point } = this.#program.counters[read(at).sown.at(-1)!];
          return point === undefined ? none : this.setOf([point]);
        };
      }
      case 'union over parts': {
        const sets = this.#overParts(expression, this.set(expression.each));
        return (at) => sets(at).reduce(union, none);
      }
      case 'union over directions': {
        const [cell, each] = [this.cell<Direction>(expression.variable), this.set(expression.each)];
        return (at) =>
          expression.directions.reduce((all, way) => union(all, assuming(cell, way, each, at)), none);
      }
      case 'set choice': {
        const [holds, then, otherwise] = [
          this.number(expression.if),
          this.set(expression.then),
          this.set(expression.else),
        ];
        return (at) => (holds(at) ? then(at) : otherwise(at));
      }
      default:
        return unknownForm(expression);
    }
  }

  number(expression: NumberExpression): Reading<number> {
    switch (expression.form) {
      case 'number':
        return () => expression.value;
      case 'number variable': {
        const cell = this.cell<number>(expression.variable);
        return () => cell.value;
      }
      case 'in hand':
        return ({ hands }) => expression.types.reduce((sum, type) => sum + hands[type], 0);
      case 'counter':
        return ({ counters }) => counters[expression.counter];
      case 'count': {
        const [of, { weights }] = [this.set(expression.of), expression];
        if (!weights) return (at) => sizeOf(of(at));
        return (at) => pointsOf(of(at)).reduce((sum, point) => (sum + weights[point]) | 0, 0);
      }
      case 'seeds': {
        const of = this.pilesOn(expression.of);
        return (at) => of(at).reduce((sum, { counter }) => sum + at.counters[counter], 0);
      }
      case 'shapes': {
        const shapes = expression.shapes.map((shape) => this.setOf(shape));
        const [within, through] = [this.set(expression.within), this.set(expression.through)];
        return (at) => {
          const [whole, met] = [within(at), through(at)];
          return shapes.filter((shape) => isSubset(shape, whole) && !isDisjoint(shape, met)).length;
        };
      }
      case 'operation': {
        const [left, right] = [this.number(expression.left), this.number(expression.right)];
        const operate = OPERATIONS[expression.operator];
        return (at) => operate(left(at), right(at));
      }
      case 'total': {
        const values = this.#overParts(expression, this.number(expression.each));
        return (at) => values(at).reduce((total, value) => OPERATIONS[expression.operator](total, value), 0);
      }
      case 'number choice': {
        const [holds, then, otherwise] = [expression.if, expression.then, expression.else].map((one) =>
          this.number(one),
        );
        return (at) => (holds(at) ? then(at) : otherwise(at));
      }
      case 'any': {
        const of = this.set(expression.of);
        return (at) => Number(!isEmpty(of(at)));
      }
      case 'not': {
        const of = this.number(expression.of);
        return (at) => Number(!of(at));
      }
      case 'and':
      case 'or': {
        const conditions = expression.conditions.map((one) => this.number(one));
        const quantifier = expression.form === 'and' ? 'every' : 'some';
        return (at) => Number(conditions[quantifier]((holds) => holds(at)));
      }
      case 'matches': {
        const [own, enemy, empty] = [
          this.set(expression.own),
          this.set(expression.enemy),
          this.#pieces([EMPTY]),
        ];
        const matches = patternMatcher(this.#program.size, expression.patterns);
        return (at) => Number(matches(own(at), enemy(at), empty(at)));
      }
      case 'joins': {
        const { within, relation, least } = expression;
        const [read, regions] = [this.set(within), expression.regions.map((region) => this.set(region))];
        return (at) => {
          const ends = regions.map((region) => region(at));
          const touched = (group: PointSet): number => ends.filter((end) => !isDisjoint(end, group)).length;
          return Number(this.#partsOf(read(at), relation).some((group) => touched(group) >= least));
        };
      }
      case 'can play': {
        const play = this.#play(expression.turn);
        return (at) => Number(play(at).length > 0);
      }
      case 'can take': {
        const [play, { types }] = [this.#play(expression.turn), expression];
        return (at) => Number(play(at).some((next) => countOn(next, types) < countOn(at, types)));
      }
      case 'can undo': {
        const [play, holds] = [this.#play(expression.turn), this.number(expression.condition)];
        return (at) => Number(holds(at) && play(at).some((next) => !holds(next)));
      }
      default:
        return unknownForm(expression);
    }
  }
}

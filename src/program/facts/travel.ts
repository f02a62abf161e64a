// Where each type of piece can go from each point, whatever else stands on the board.
import { contentOf } from '../content.ts';
import {
  memoised,
  pointsAhead,
  relationOf,
  reversed,
  stepRelation,
  upTo,
  type Direction,
  type Relation,
} from '../geometry.ts';
import { difference, intersection, pointsOf, setOf, union, type PointSet } from '../point-set.ts';
import {
  EMPTY,
  type Displacement,
  type Heading,
  type Procedure,
  type Program,
  type SetExpression,
  type Statement,
  type Variable,
} from '../program.ts';
import { freeVariables, partsOf, statementsFrom, unknownForm } from '../walk.ts';

/** For each set variable, a set that contains it, and for each direction variable, the directions that it may be. */
type Scope = ReadonlyMap<Variable, PointSet | readonly Direction[]>;

type PointChoice = Statement & { form: 'choose point' };

const choosesOrigin = memoised(({ variable, next }: PointChoice): boolean => {
  const isOrigin = ({ from }: Displacement): boolean =>
    from.form === 'set variable' && from.variable === variable;
  return statementsFrom(next).some(
    (one) => one.form === 'do' && one.effect.form === 'move' && one.effect.displacements.some(isOrigin),
  );
});

class TravelFinder {
  /** By type and origin. */
  readonly targets: Set<number>[][];
  isLeftOut: (choice: PointChoice) => boolean = () => false;
  readonly #size: number;
  readonly #all: PointSet;
  readonly #entered = new Map<Procedure, Set<Direction | undefined>>();
  readonly #visits = memoised<PointChoice, Set<string>>(() => new Set());
  readonly #constants = new Map<SetExpression, PointSet>();

  constructor({ size, inPlay, types }: Program) {
    this.#size = size;
    this.#all = setOf(size, inPlay);
    this.targets = types.map(() => upTo(size).map(() => new Set()));
  }

  #directions({ direction, isReversed }: Heading, scope: Scope): readonly Direction[] {
    const directions = 'type' in direction ? (scope.get(direction) as readonly Direction[]) : [direction];
    return isReversed ? directions.map(reversed) : directions;
  }

  #gather(of: SetExpression, scope: Scope, ahead: (point: number) => readonly number[]): PointSet {
    return setOf(this.#size, pointsOf(this.#bound(of, scope)).flatMap(ahead));
  }

  /** A set that contains the expression's value in every position. */
  #bound(set: SetExpression, scope: Scope): PointSet {
    switch (set.form) {
      case 'points':
        if (!this.#constants.has(set)) this.#constants.set(set, setOf(this.#size, set.points));
        return this.#constants.get(set)!;
      case 'pieces':
      case 'marked':
      case 'piles':
      case 'last sown':
        return this.#all;
      case 'set variable':
        return (scope.get(set.variable) as PointSet | undefined) ?? this.#all;
      case 'union':
        return set.parts.map((part) => this.#bound(part, scope)).reduce(union);
      case 'intersection':
        return set.parts.map((part) => this.#bound(part, scope)).reduce(intersection);
      case 'difference': {
        const of = this.#bound(set.of, scope);
        return set.without.form === 'points' ? difference(of, this.#bound(set.without, scope)) : of;
      }
      case 'image':
        return this.#gather(set.of, scope, (point) => set.relation[point]);
      case 'step': {
        const relations = this.#directions(set.heading, scope).map(stepRelation);
        return this.#gather(set.of, scope, (point) => relations.flatMap((relation) => relation[point]));
      }
      case 'ray': {
        const directions = set.headings.flatMap((way) => this.#directions(way, scope));
        const least = set.least.form === 'number' ? Math.max(1, set.least.value) : 1;
        const most = set.most.form === 'number' ? Math.max(0, set.most.value) : Infinity;
        return this.#gather(set.of, scope, (point) =>
          directions.flatMap((next) => {
            const ahead = pointsAhead(next, point);
            const isRing = ahead.length > 0 && next[ahead.at(-1)!] === point;
            return isRing && most > ahead.length ? [...ahead, point] : ahead.slice(least - 1, most);
          }),
        );
      }
      case 'flood':
      case 'covered':
        return this.#bound(set.within, scope);
      case 'union over parts':
        return this.#bound(set.each, new Map(scope).set(set.variable, this.#bound(set.among, scope)));
      case 'union over directions':
        return this.#bound(set.each, new Map(scope).set(set.variable, set.directions));
      case 'set choice':
        return union(this.#bound(set.then, scope), this.#bound(set.else, scope));
      default:
        return unknownForm(set);
    }
  }

  #note(one: Displacement, scope: Scope): void {
    const steps = 'heading' in one && relationOf(this.#size, this.#directions(one.heading, scope));
    const landings = 'to' in one ? pointsOf(this.#bound(one.to, scope)) : [];
    for (const from of pointsOf(this.#bound(one.from, scope)))
      for (const to of steps ? steps[from] : landings)
        for (const type of to === from ? [] : one.types) this.targets[type][from].add(to);
  }

  #enter({ procedure, values }: Statement & { form: 'call' }, scope: Scope): void {
    const at = values.findIndex((value) => !('form' in value));
    const entered = this.#entered.get(procedure) ?? new Set();
    this.#entered.set(procedure, entered);
    for (const direction of at < 0 ? [undefined] : this.#directions(values[at] as Heading, scope)) {
      if (entered.has(direction)) continue;
      entered.add(direction);
      this.visit(procedure.body, new Map(direction ? [[procedure.parameters[at], [direction]]] : []));
    }
  }

  /** Without this, each action of a turn would be visited once for every origin of every action before it. */
  #isNew(choice: PointChoice, scope: Scope): boolean {
    const seen = this.#visits(choice);
    const key = freeVariables(choice)
      .map((variable) => scope.get(variable))
      .join(' ');
    return seen.size < seen.add(key).size;
  }

  visit(statement: Statement, scope: Scope): void {
    const visitWith = (variable: Variable, value: PointSet | readonly Direction[]): void =>
      this.visit(partsOf(statement).next[0], new Map(scope).set(variable, value));
    switch (statement.form) {
      case 'do':
        if (statement.effect.form === 'move')
          for (const one of statement.effect.displacements) this.#note(one, scope);
        return this.visit(statement.next, scope);
      case 'let':
        if (statement.variable.type === 'number') return this.visit(statement.next, scope);
        return visitWith(statement.variable, this.#bound(statement.value as SetExpression, scope));
      case 'choose point': {
        if (this.isLeftOut(statement) || !this.#isNew(statement, scope)) return;
        const among = this.#bound(statement.among, scope);
        if (!choosesOrigin(statement)) return visitWith(statement.variable, among);
        return pointsOf(among).forEach((point) => visitWith(statement.variable, setOf(this.#size, [point])));
      }
      case 'choose shape':
        return visitWith(statement.variable, this.#bound(statement.within, scope));
      case 'choose direction':
        return statement.directions.forEach((direction) => visitWith(statement.variable, [direction]));
      case 'call':
        return this.#enter(statement, scope);
      case 'if':
      case 'either':
      case 'first':
      case 'end':
        return partsOf(statement).next.forEach((next) => this.visit(next, scope));
      default:
        return unknownForm(statement);
    }
  }
}

function travelWithout(
  program: Program,
  isLeftOut: (choice: PointChoice, side: number) => boolean,
): Relation[] {
  const finder = new TravelFinder(program);
  program.sides.forEach(({ turn }, side) => {
    finder.isLeftOut = (choice) => isLeftOut(choice, side);
    finder.visit(turn, new Map());
  });
  return finder.targets.map((origins) => origins.map((targets) => [...targets]));
}

/** By type. It may allow more than the rules do, and never less. */
export const travelOf = memoised((program: Program): Relation[] => travelWithout(program, () => false));

/** As `travelOf`, without the moves that can only capture a royal piece. No legal position has one. */
export function legalTravelOf(program: Program): Relation[] {
  const { types } = program;
  const takesOnlyRoyal = ({ variable, among, next }: PointChoice, side: number): boolean => {
    const isRoyal = (type: number): boolean =>
      type !== EMPTY && types[type].royal && types[type].owner === 1 - side;
    const content = contentOf(among, [EMPTY, ...types.keys()]);
    if (!content.every(isRoyal) || next.form !== 'do' || next.effect.form !== 'take') return false;
    const { points, types: taken } = next.effect;
    return (
      points.form === 'set variable' &&
      points.variable === variable &&
      content.every((type) => taken.includes(type))
    );
  };
  const hasAny = program.sides.some(({ turn }, side) =>
    statementsFrom(turn).some((one) => one.form === 'choose point' && takesOnlyRoyal(one, side)),
  );
  return hasAny ? travelWithout(program, takesOnlyRoyal) : travelOf(program);
}

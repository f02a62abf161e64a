// The expressions of a Program as code. It follows `program/evaluator.ts`.
import type { Pattern } from '../core/placement.ts';
import { reversed, stepRelation, upTo, type Direction } from '../program/geometry.ts';
import {
  EMPTY,
  type EachPart,
  type Expression as Node,
  type Heading,
  type NumberExpression,
  type Operator,
  type SetExpression,
  type Variable,
} from '../program/program.ts';
import { isSet, someWithin, unknownForm } from '../program/walk.ts';
import { i32, i64, type Body, type Expression } from '../wasm/emit.ts';
import { Bits, SetVariable, maskOf } from './bits.ts';
import { fittingAnchors, spread } from './board.ts';
import { fieldOf, type Compilation, type State } from './compilation.ts';
import { lastSown, pilesWith, seedsOn } from './piles.ts';

/** A direction is known when the code is written, so there is code for each. */
export type Value = Bits | Expression | Direction;
export type Scope = ReadonlyMap<Variable, Value>;
export type TurnQuestion = Extract<NumberExpression, { turn: unknown }>;

/** Where code is being written. */
export interface Place {
  readonly unit: Compilation;
  readonly body: Body;
  readonly state: State;
  readonly scope: Scope;
  /** The sets that have been computed for this state, by code that is sure to have run. */
  readonly known: Map<SetExpression, Bits>;
  /** The address of free memory. */
  readonly free: Expression;
  readonly ask: (question: TurnQuestion, place: Place) => Expression;
}

export function assuming<Where extends Place>(place: Where, variable: Variable, value: Value): Where {
  return { ...aside(place), scope: new Map(place.scope).set(variable, value) };
}

/** For code that may not run, so that what it computes is not taken for known afterwards. */
export function aside<Where extends Place>(place: Where): Where {
  return { ...place, known: new Map(place.known) };
}

export function inState<Where extends Place>(place: Where, state: State): Where {
  return { ...place, state, known: new Map() };
}

export function directionAt({ scope }: Place, { direction, isReversed }: Heading): Direction {
  const next = 'type' in direction ? (scope.get(direction) as Direction) : direction;
  return isReversed ? reversed(next) : next;
}

/** Computed once, here. */
export function valueAt(place: Place, input: Node | Heading): Value {
  if (!('form' in input)) return directionAt(place, input);
  return isSet(input) ? setAt(place, input) : place.body.keep(numberAt(place, input));
}

const LOOPS = new Set<Node['form']>([
  'flood',
  'joins',
  'union over parts',
  'total',
  'can play',
  'can take',
  'can undo',
]);

/** Whether it is worth a branch not to work this out. */
function isCostly(node: Node): boolean {
  return someWithin(node, ({ form }) => LOOPS.has(form));
}

function forEachPart(
  place: Place,
  { variable, among, joinedBy }: EachPart,
  write: (inner: Place) => void,
): void {
  const { body, unit } = place;
  const set = setAt(place, among);
  if (!joinedBy) return set.forEachPoint(body, (point) => write(assuming(place, variable, point)));
  const rest = new SetVariable(body, set);
  body.while(rest.any(), () => {
    const group = unit.board.flood(body, rest.lowest(), rest, joinedBy).kept(body);
    rest.assign(rest.xor(group));
    write(assuming(place, variable, group));
  });
}

/** A set that several rules share, or one rule names twice, is computed once. */
export function setAt(place: Place, node: SetExpression): Bits {
  if (!place.known.has(node)) place.known.set(node, computeSet(place, node).kept(place.body));
  return place.known.get(node)!;
}

function computeSet(place: Place, node: SetExpression): Bits {
  const { unit, body, state, scope } = place;
  const { board } = unit;
  const of = (part: SetExpression): Bits => setAt(place, part);
  switch (node.form) {
    case 'points':
      return board.constant(node.points);
    case 'pieces':
      return unit.pointsWith(state, node.content);
    case 'marked':
      return state.sets[unit.program.types.length + node.mark];
    case 'set variable':
      return scope.get(node.variable) as Bits;
    case 'union':
      return board.union(node.parts.map(of));
    case 'intersection':
      return node.parts.map(of).reduce((all, part) => all.and(part));
    case 'difference':
      return of(node.of).without(of(node.without));
    case 'image':
      return board.image(body, of(node.of), node.relation);
    case 'step':
      return board.image(body, of(node.of), stepRelation(directionAt(place, node.heading)));
    case 'ray': {
      const [start, through] = [node.of, node.through].map(of);
      const [least, most] = [node.least, node.most].map((part) => body.keep(numberAt(place, part)));
      return board.union(
        node.headings.map((way) => board.ray(body, start, directionAt(place, way), through, least, most)),
      );
    }
    case 'flood':
      return board.flood(body, of(node.of), of(node.within), node.relation);
    case 'covered': {
      const within = of(node.within);
      const families = board.familiesOf(node.shapes.map((shape) => [shape]));
      return board.union(
        families.map((family) => spread(family, fittingAnchors(family, [within]).kept(body))),
      );
    }
    case 'piles':
      return pilesWith(place, of(node.among), node.least, node.most);
    case 'last sown':
      return lastSown(place, node, of(node.from));
    case 'union over parts': {
      const all = new SetVariable(body, board.none);
      forEachPart(place, node, (inner) => all.assign(all.or(setAt(inner, node.each))));
      return all;
    }
    case 'union over directions':
      return board.union(node.directions.map((way) => setAt(assuming(place, node.variable, way), node.each)));
    case 'set choice': {
      const holds = body.keep(numberAt(place, node.if));
      if (!isCostly(node.then) && !isCostly(node.else)) return of(node.then).when(holds, of(node.else));
      const result = new SetVariable(body, board.none);
      body.if(
        holds,
        () => result.assign(setAt(aside(place), node.then)),
        () => result.assign(setAt(aside(place), node.else)),
      );
      return result;
    }
    default:
      return unknownForm(node);
  }
}

function quotient(body: Body, left: Expression, right: Expression): Expression {
  const isSpecial = body.keep(right.add(1).le(1));
  const whole = body.keep(left.signedDiv(isSpecial.pick(i32(1), right)));
  const isRoundedUp = whole.mul(right).ne(left).and(left.xor(right).signedLt(0));
  // Dividing by 0 or by -1 is the same as multiplying by it, and cannot trap.
  return isSpecial.pick(left.mul(right), whole.sub(isRoundedUp));
}

const OPERATIONS: Record<Operator, (left: Expression, right: Expression, body: Body) => Expression> = {
  '+': (left, right) => left.add(right),
  '-': (left, right) => left.sub(right),
  '*': (left, right) => left.mul(right),
  '/': (left, right, body) => quotient(body, left, right),
  '%': (left, right, body) => left.sub(right.mul(quotient(body, left, right))),
  min: (left, right) => left.signedLt(right).pick(left, right),
  max: (left, right) => left.signedLt(right).pick(right, left),
  '<': (left, right) => left.signedLt(right),
  '<=': (left, right) => right.signedLt(left).isZero(),
  '==': (left, right) => left.eq(right),
};

export function operate(body: Body, left: Expression, operator: Operator, right: Expression): Expression {
  return OPERATIONS[operator](body.keep(left), body.keep(right), body);
}

function matches(
  { unit: { board }, body }: Place,
  patterns: readonly Pattern[],
  sets: readonly Bits[],
): Expression {
  return board
    .familiesOf(patterns.map(({ own, enemy, empty }) => [own, enemy, empty]))
    .reduce((found, family) => {
      // A family is tested all at once with a shift for each point, or else member by member.
      if (family.anchors.length >= family.roles.flat().length)
        return body.keep(found.or(fittingAnchors(family, sets).any().isSet()));
      const missing = (anchor: number): Bits =>
        board.union(
          family.roles.map((offsets, role) =>
            Bits.constant(board.words, maskOf(offsets) << BigInt(anchor)).without(sets[role]),
          ),
        );
      return body.keep(family.anchors.reduce((any, anchor) => any.or(missing(anchor).any().isZero()), found));
    }, i32(0));
}

function joins(
  place: Place,
  { within, relation, regions, least }: NumberExpression & { form: 'joins' },
): Expression {
  const { unit, body } = place;
  const [set, ...ends] = [within, ...regions].map((part) => setAt(place, part));
  const flood = (seeds: Bits): Bits => unit.board.flood(body, seeds, set, relation);
  const touched = (points: Bits): Expression =>
    ends.reduce((sum, end) => sum.add(points.and(end).any().isSet()), i32(0));
  const found = body.variable(i32(0));
  body.if(touched(set).ge(least), () => {
    if (least === 2 && ends.length === 2) return body.set(found, flood(ends[0]).and(ends[1]).any().isSet());
    // A group that touches enough regions must touch one of the first few.
    const seeds = new SetVariable(body, set.and(unit.board.union(ends.slice(0, ends.length - least + 1))));
    body.while(seeds.any(), () => {
      const group = flood(seeds.lowest());
      body.set(found, found.or(touched(group).ge(least)));
      seeds.assign(seeds.without(group));
    });
  });
  return found;
}

function weightOf(
  { unit: { board, program }, body }: Place,
  set: Bits,
  weights: readonly number[],
): Expression {
  if (set.isPoint) return board.numberAt(set, weights);
  const sum = body.variable(i32(0));
  const values = [...new Set(program.inPlay.map((point) => weights[point]))].filter((weight) => weight !== 0);
  for (const weight of values)
    body.set(
      sum,
      sum.add(
        set
          .and(board.maskOf(program.inPlay.filter((point) => weights[point] === weight)))
          .count()
          .mul(weight),
      ),
    );
  return sum;
}

/** Through one point there are few shapes, which are looked up. Otherwise every shape is tested. */
function countShapes(place: Place, node: NumberExpression & { form: 'shapes' }): Expression {
  const { board } = place.unit;
  const [within, through] = [setAt(place, node.within), setAt(place, node.through)];
  const byPoint = board.pointOf.map((point) => node.shapes.filter((shape) => shape.includes(point!)));
  const candidates = through.isPoint
    ? upTo(Math.max(...byPoint.map(({ length }) => length))).map((i) =>
        board
          .setAt(
            byPoint.map((shapes) => shapes[i] ?? []),
            through.index(),
          )
          .kept(place.body),
      )
    : node.shapes.map((shape) => board.constant(shape));
  return candidates.reduce(
    (sum, shape) => sum.add(shape.without(within).any().isZero().and(shape.and(through).any().isSet())),
    i32(0),
  );
}

/** An i32. */
export function numberAt(place: Place, node: NumberExpression): Expression {
  const { unit, body, state, scope } = place;
  const of = (part: NumberExpression): Expression => numberAt(place, part);
  switch (node.form) {
    case 'number':
      return i32(node.value);
    case 'number variable':
      return scope.get(node.variable) as Expression;
    case 'in hand':
      return node.types
        .reduce((sum, type) => sum.add(fieldOf(state.fields, unit.hands[type])), i64(0))
        .to('i32');
    case 'counter':
      return fieldOf(state.fields, unit.counters[node.counter]).to('i32');
    case 'count':
      return node.weights
        ? weightOf(place, setAt(place, node.of), node.weights)
        : setAt(place, node.of).count();
    case 'seeds':
      return seedsOn(place, setAt(place, node.of));
    case 'shapes':
      return countShapes(place, node);
    case 'operation':
      return operate(body, of(node.left), node.operator, of(node.right));
    case 'total': {
      const total = body.variable(i32(0));
      forEachPart(place, node, (inner) =>
        body.set(total, operate(body, total, node.operator, numberAt(inner, node.each))),
      );
      return total;
    }
    case 'number choice': {
      const holds = body.keep(of(node.if));
      if (!isCostly(node.then) && !isCostly(node.else)) return holds.pick(of(node.then), of(node.else));
      const result = body.variable(i32(0));
      body.if(
        holds,
        () => body.set(result, numberAt(aside(place), node.then)),
        () => body.set(result, numberAt(aside(place), node.else)),
      );
      return result;
    }
    case 'any':
      return setAt(place, node.of).any().isSet();
    case 'not':
      return of(node.of).isZero();
    case 'and':
    case 'or':
      return node.conditions.slice(1).reduce((sofar, condition) => {
        if (!isCostly(condition)) return sofar[node.form](of(condition));
        const result = body.variable(sofar);
        body.if(node.form === 'and' ? result : result.isZero(), () =>
          body.set(result, numberAt(aside(place), condition)),
        );
        return result;
      }, of(node.conditions[0]));
    case 'matches': {
      const sets = [setAt(place, node.own), setAt(place, node.enemy), unit.pointsWith(state, [EMPTY])];
      return matches(
        place,
        node.patterns,
        sets.map((set) => set.kept(body)),
      );
    }
    case 'joins':
      return joins(place, node);
    case 'can play':
    case 'can take':
    case 'can undo':
      return place.ask(node, place);
    default:
      return unknownForm(node);
  }
}

// What the methods for games of drops have in common. In those, pieces stay where they are put, and nothing else happens. The
// methods take a board of one word, in which each point is the bit of its number.
import { Bits } from '../../compile/bits.ts';
import type { State } from '../../compile/compilation.ts';
import type { Outcome } from '../../core/value.ts';
import {
  WALL,
  hasRing,
  inverse,
  reversed,
  stepRelation,
  type Direction,
  type Relation,
} from '../../program/geometry.ts';
import {
  EMPTY,
  nextSide,
  type Condition,
  type Program,
  type SetExpression,
  type Statement,
} from '../../program/program.ts';
import type { Expression } from '../../wasm/emit.ts';
import type { NodeWriter } from './node.ts';

/** A turn that is a drop from a stock onto any empty points. */
export interface Drop {
  readonly type: number;
  /** The sets of points that it may cover. Without them it covers one point. */
  readonly placements?: readonly (readonly number[])[];
  /** It needs a piece or the board's side next to it in this direction. */
  readonly gravity?: Direction;
}

export interface DropGame {
  /** By side. */
  readonly drops: readonly Drop[];
  /** For a player who has no move. */
  readonly stuck: Outcome;
}

export function isPiecesOf(set: SetExpression, type: number): boolean {
  return set.form === 'pieces' && set.content.join() === String(type);
}

/** For the empty points, perhaps without those that hang over an empty one. */
function roomOf(set: SetExpression): Pick<Drop, 'gravity'> | undefined {
  if (isPiecesOf(set, EMPTY)) return {};
  if (
    set.form !== 'difference' ||
    !isPiecesOf(set.of, EMPTY) ||
    set.without.form !== 'image' ||
    !isPiecesOf(set.without.of, EMPTY)
  )
    return undefined;
  const { relation } = set.without;
  const gravity = inverse(relation).map(([below = WALL]) => below);
  return [...relation, ...inverse(relation)].every(({ length }) => length <= 1) && !hasRing(gravity)
    ? { gravity }
    : undefined;
}

function dropOf(turn: Statement): Drop | undefined {
  if ((turn.form !== 'choose point' && turn.form !== 'choose shape') || turn.next.form !== 'do')
    return undefined;
  const { effect, next } = turn.next;
  const last = next.form === 'do' && next.effect.form === 'note' ? next.next : next;
  const room = roomOf(turn.form === 'choose point' ? turn.among : turn.within);
  if (
    effect.form !== 'put' ||
    effect.fromHand ||
    last.form !== 'end' ||
    last.priority.form !== 'number' ||
    !room
  )
    return undefined;
  const isChosen = effect.points.form === 'set variable' && effect.points.variable === turn.variable;
  return isChosen
    ? { type: effect.type, placements: turn.form === 'choose shape' ? turn.shapes : undefined, ...room }
    : undefined;
}

export function dropGameOf({ size, sides, marks, counters, types }: Program): DropGame | undefined {
  const drops = sides.map(({ turn }) => dropOf(turn));
  const { outcome: stuck } = sides[0].standstills[0];
  const isPlain =
    size <= 64 &&
    marks.length + counters.length === 0 &&
    types.every(({ royal, depth }) => !royal && depth === 0) &&
    sides.every(({ standstills }) => standstills.length === 1 && standstills[0].outcome === stuck);
  return isPlain && drops.every((drop) => drop !== undefined) ? { drops, stuck } : undefined;
}

/** By side, what wins for it, where single tokens are dropped and every goal wins for its holder, at the latest after its own move. */
export function raceGoals(program: Program, { drops }: DropGame): Condition[][] | undefined {
  const { sides } = program;
  const wins = sides.map((_, side) =>
    sides[nextSide(program, side as 0)].goals
      .filter(({ outcome }) => outcome === 'loss')
      .map((goal) => goal.if),
  );
  const isRace = sides.every(
    ({ goals }, side) =>
      !drops[side].placements &&
      drops[side].type !== drops[1 - side]?.type &&
      goals.every(
        (goal) =>
          goal.outcome === 'loss' ||
          (goal.outcome === 'win' && sides.length > 1 && wins[side].includes(goal.if)),
      ),
  );
  return isRace ? wins : undefined;
}

export function imageOf({ unit, body }: NodeWriter, points: Expression, relation: Relation): Expression {
  return unit.board.image(body, new Bits([points]), relation).words[0];
}

/** Each of some points, one step on. */
export function ahead(node: NodeWriter, points: Expression, direction: Direction): Expression {
  return imageOf(node, points, stepRelation(direction));
}

/** The points from which one step leads to one of these. */
export function behind(node: NodeWriter, points: Expression, direction: Direction): Expression {
  return ahead(node, points, reversed(direction));
}

export function pointsWith({ unit, body }: NodeWriter, state: State, content: number): Expression {
  return body.keep(unit.pointsWith(state, [content]).words[0]);
}

/** Lists a drop with its promise. `keyed` may put another state in the place of the one that it reaches, to make the key from. */
export type AddDrop = (promise: Expression, keyed?: (after: State) => State) => void;

/** Calls `write` for each of some points, with the address of a word after the drop's state, which is its to use. */
export function listDrops(
  node: NodeWriter,
  state: State,
  type: number,
  points: Expression,
  write: (point: Expression, note: Expression, add: AddDrop) => void,
): void {
  const { unit, body, side, free } = node;
  const child = body.variable(free);
  const bytes = unit.stateBytes + 8;
  node.list(free.add(points.popcount().to('i32').mul(bytes)), nextSide(unit.program, side), (add) =>
    body.forEachBit(points, (point) =>
      write(point, child.add(unit.stateBytes), (promise, keyed = (same) => same) => {
        const after = unit.handedOver({
          ...state,
          sets: state.sets.with(type, state.sets[type].or(new Bits([point]))),
        });
        unit.store(body, child, after);
        const signature = point.ctz().to('i32');
        add(child, keyed(after), body.keep(promise), signature.add(64 * side));
        body.set(child, child.add(bytes));
      }),
    ),
  );
}

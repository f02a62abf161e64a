// The method for a race to make a pattern. A *threat* is an empty point that would complete one.
import { Bits, maskOf } from '../../compile/bits.ts';
import { fittingAnchors, type ShapeFamily } from '../../compile/board.ts';
import { pointsAhead, reachOf, type Direction } from '../../program/geometry.ts';
import { cellsOf } from '../../program/position.ts';
import { EMPTY, isImpartial, type Program } from '../../program/program.ts';
import {
  ahead,
  behind,
  dropGameOf,
  isPiecesOf,
  listDrops,
  pointsWith,
  raceGoals,
  type Drop,
} from './drops.ts';
import { isOwnOnly } from '../../core/placement.ts';
import { i32, i64, union, type Body, type Expression } from '../../wasm/emit.ts';
import { DECISIVE, WIN, type Method, type NodeWriter } from './node.ts';

/**
 * What adds to the promise of a drop: each pattern through its column and through its point; each threat that it leaves, and
 * again if pairing would give the mover that point; and leaving the opponent no hope against pairing.
 */
const PROMISE = { column: 64, point: 300, threat: 8192, paired: DECISIVE };

/** Under gravity, no token stands above an empty point, and threats that would need one are left out. */
function threatsOf(
  body: Body,
  families: readonly ShapeFamily[],
  own: Expression,
  empty: Expression,
  gravity: Direction | undefined,
): Expression {
  const threats = families.map(({ roles: [offsets], anchors }) => {
    const held = offsets.map((offset) => body.keep(own.shift(-offset)));
    const [before, after] = [[i64(maskOf(anchors))], [i64(-1)]];
    for (let i = 1; i < held.length; i++) {
      before.push(body.keep(before[i - 1].and(held[i - 1])));
      after.unshift(body.keep(held[held.length - i].and(after[0])));
    }
    const isUnder = (offset: number): boolean =>
      anchors.every((anchor) => offsets.some((other) => gravity?.[anchor + other] === anchor + offset));
    return body.keep(
      union(offsets.map((offset, i) => (isUnder(offset) ? i64(0) : before[i].and(after[i]).shift(offset)))),
    );
  });
  return body.keep(union(threats).and(empty));
}

function hasPattern(families: readonly ShapeFamily[], points: Expression): Expression {
  return union(families.map((family) => fittingAnchors(family, [new Bits([points])]).words[0]));
}

/**
 * Under gravity, a player who faces an even number of empty points can be answered drop for drop: in the same column, or at
 * the foot of another column with an odd number left. The opponent so takes every second point from the top.
 */
class DropPairing {
  readonly #node: NodeWriter;
  readonly #body: Body;
  readonly #gravity: Direction;
  /** The points with an even number above them. */
  readonly #upper: bigint;

  constructor(node: NodeWriter, gravity: Direction) {
    const { body, unit } = node;
    this.#node = node;
    const rising = gravity.map((_, point) => gravity.indexOf(point));
    [this.#body, this.#gravity] = [body, gravity];
    this.#upper = maskOf(
      [...unit.program.inPlay].filter((point) => pointsAhead(rising, point).length % 2 === 0),
    );
  }

  /** The points that the answering player is sure of. */
  answers(empty: Expression): Expression {
    return this.#body.keep(behind(this.#node, empty, this.#gravity).and(this.#upper));
  }

  /** The points that fall to a player who drops with `empty` before it and `left` after, if the columns fill in pairs. */
  moversPoints(empty: Expression, left: Expression): Expression {
    return behind(this.#node, left, this.#gravity).and(
      empty.popcount().and(1).pick(i64(this.#upper), ~this.#upper),
    );
  }

  /** The most that the other can get. Nothing is dropped above a threat that the answering player is sure of. */
  rest(empty: Expression, answers: Expression, threats: Expression): Expression {
    let above = this.#body.keep(threats.and(answers));
    // The points above are the others at odd distances.
    above = this.#body.keep(behind(this.#node, above, this.#gravity));
    const twice = this.#gravity.map((to) => (to < 0 ? to : this.#gravity[to]));
    for (let step = 3; step <= reachOf(this.#gravity); step += 2)
      above = this.#body.keep(above.or(behind(this.#node, above, twice)));
    return empty.without(answers.or(above));
  }
}

function prioritiesOf(patterns: readonly (readonly number[])[], gravity: Direction | undefined): Uint32Array {
  const foot = (point: number): number => (gravity && pointsAhead(gravity, point).at(-1)) ?? point;
  const [byPoint, byColumn] = [new Uint32Array(64), new Uint32Array(64)];
  for (const point of patterns.flat()) {
    byPoint[point]++;
    byColumn[foot(point)]++;
  }
  return byPoint.map(
    (count, point) => count && PROMISE.point * count + PROMISE.column * byColumn[foot(point)],
  );
}

function write(node: NodeWriter, drops: readonly Drop[], patterns: readonly (readonly number[])[][]): void {
  const { unit, body, side } = node;
  const sides = [side, 1 - side];
  const [state, { gravity, type }] = [unit.load(body, node.address), drops[side]];
  const [own, enemy] = sides.map((one) => pointsWith(node, state, drops[one].type));
  const families = sides.map((one) => unit.board.familiesOf(patterns[one].map((points) => [points])));
  const empty = pointsWith(node, state, EMPTY);
  const open = body.keep(gravity ? empty.without(behind(node, empty, gravity)) : empty);
  // Deeper down, the move before was listed only if it left no win, and with a note of the threats that it made.
  const threats = body.variable(node.address.load('i64', unit.stateBytes));
  body.if(node.get('ply').eq(1), () => {
    body.if(threatsOf(body, families[0], own, empty, gravity).and(open), () => node.settle(WIN - 1));
    body.set(threats, threatsOf(body, families[1], enemy, empty, gravity));
  });
  body.if(open.isZero(), () => node.settle(0));
  const forced = body.keep(threats.and(open));
  const safe = body.keep(forced.pick(forced, open).without(gravity ? ahead(node, threats, gravity) : 0));
  body.if(forced.and(forced.sub(1)).or(safe.isZero().to('i64')), () => node.settle(2 - WIN));
  node.bound(4 - WIN, WIN - 3);
  const pairing = gravity && new DropPairing(node, gravity);
  body.if(pairing ? node.reaches(i32(-1)).or(empty.popcount().to('i32').and(1)).isZero() : i32(0), () => {
    const answers = pairing!.answers(empty);
    body.if(hasPattern(families[0], body.keep(own.or(pairing!.rest(empty, answers, threats)))).isZero(), () =>
      node.bound(4 - WIN, hasPattern(families[1], body.keep(enemy.or(answers))).pick(i32(-1), 0)),
    );
  });
  // Only the question can say whose chances matter: a player without room for a pattern does not win.
  body.if(
    node.reaches(i32(0)),
    () => body.if(hasPattern(families[1], body.keep(enemy.or(empty))).isZero(), () => node.bound(0, WIN - 3)),
    () => body.if(hasPattern(families[0], body.keep(own.or(empty))).isZero(), () => node.bound(4 - WIN, 0)),
  );
  const priorities = unit.tables.add(prioritiesOf(patterns[side], gravity));
  const triesPairing = body.keep(pairing ? node.reaches(i32(1)).and(empty.popcount().to('i32')) : i32(0));
  listDrops(node, state, type, safe, (point, note) => {
    const left = body.keep(empty.xor(point));
    const made = threatsOf(body, families[0], body.keep(own.or(point)), left, gravity);
    body.store(note, 0, made);
    const paired = pairing ? made.and(pairing.moversPoints(empty, left)).popcount() : 0;
    const promise = body.variable(
      point
        .ctz()
        .to('i32')
        .shift(2)
        .load('i32', priorities)
        .add(made.popcount().add(paired).to('i32').mul(PROMISE.threat)),
    );
    body.if(triesPairing, () => {
      const rest = body.keep(enemy.or(pairing!.rest(left, pairing!.answers(left), made)));
      body.set(promise, promise.add(hasPattern(families[1], rest).isZero().mul(PROMISE.paired)));
    });
    return promise;
  });
}

/** Whether no token hangs above an empty point. Under gravity the method relies on that. */
function isSettled(cells: readonly number[], gravity: Direction | undefined): boolean {
  return !gravity?.some((to, from) => to >= 0 && cells[from] !== EMPTY && cells[to] === EMPTY);
}

export function byPatterns(program: Program): Method | undefined {
  const game = isImpartial(program) ? undefined : dropGameOf(program);
  const goals = game?.stuck === 'draw' ? raceGoals(program, game) : undefined;
  if (!game || !goals) return undefined;
  const { drops } = game;
  const areOwn = goals.every((some, side) =>
    some.every(
      (goal) =>
        goal.form === 'matches' &&
        isPiecesOf(goal.own, drops[side].type) &&
        goal.patterns.every((one) => isOwnOnly(one) && one.own.length > 0),
    ),
  );
  if (!areOwn || drops[0].gravity?.join() !== drops[1].gravity?.join()) return undefined;
  const patterns = goals.map((some) =>
    some.flatMap((goal) => (goal.form === 'matches' ? goal.patterns.map(({ own }) => own) : [])),
  );
  return {
    symmetricPlies: 14,
    ignoresHistory: true,
    accepts: (position) => isSettled(cellsOf(program, position), drops[0].gravity),
    write: (node) => write(node, drops, patterns),
  };
}

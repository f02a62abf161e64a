// The methods for a race to make a chain, with tokens of one's own or with shared ones.
import { Bits, maskOf } from '../../compile/bits.ts';
import type { Compilation } from '../../compile/compilation.ts';
import type { Relation } from '../../program/geometry.ts';
import { EMPTY, isImpartial, type Condition, type Program } from '../../program/program.ts';
import {
  ahead,
  dropGameOf,
  imageOf,
  isPiecesOf,
  listDrops,
  pointsWith,
  raceGoals,
  type DropGame,
} from './drops.ts';
import type { Connection } from '../../core/placement.ts';
import { i32, i64, union, type Expression } from '../../wasm/emit.ts';
import { DECISIVE, WIN, type Method, type NodeWriter } from './node.ts';

/** What it adds to the promise of a point to be a step nearer to another, and to lie on a player's shortest way. */
const PROMISE = { step: 16, way: 4096 };
const NO_WAY = 64;

/** The code for one side to move, in a game whose chains run between these neighbours. */
interface ChainWriter {
  readonly node: NodeWriter;
  readonly neighbours: Relation;
}

function around({ node, neighbours }: ChainWriter, points: Expression): Expression {
  return imageOf(node, points, neighbours);
}

function flood(
  { node: { unit, body }, neighbours }: ChainWriter,
  within: Expression,
  seeds: Expression,
): Expression {
  return unit.board.flood(body, new Bits([seeds]), new Bits([within]), neighbours).words[0];
}

/** The empty points that are on this end, or next to these points, or joined to either by tokens. */
function reachedFrom(
  chains: ChainWriter,
  own: Expression,
  empty: Expression,
  points: Expression,
  end: readonly number[],
): Expression {
  const joined = flood(chains, own, around(chains, points).or(maskOf(end)));
  return chains.node.body.keep(around(chains, joined.or(points)).or(maskOf(end)).and(empty));
}

function connects(chains: ChainWriter, connections: readonly Connection[], points: Expression): Expression {
  return union(connections.map(({ from, to }) => flood(chains, points, i64(maskOf(from))).and(maskOf(to))));
}

/** A word for each point, which grows toward the middle of the board. */
function centralities({ node: { unit }, neighbours }: ChainWriter): number {
  const { inPlay } = unit.program;
  const table = new Uint32Array(64);
  for (const point of inPlay) {
    const distances = new Map([[point, 0]]);
    for (const [near, distance] of distances)
      for (const next of neighbours[near]) if (!distances.has(next)) distances.set(next, distance + 1);
    table[point] = -PROMISE.step * [...distances.values()].reduce((a, b) => a + b);
  }
  return unit.tables.add(table);
}

/** The empty points on a player's shortest ways to a chain, and how many tokens such a way lacks. With none, that is `NO_WAY`. */
function shortestWays(
  chains: ChainWriter,
  { from, to }: Connection,
  own: Expression,
  empty: Expression,
): { points: Expression; length: Expression } {
  const { body, free } = chains.node;
  const beyond = (points: Expression, end: readonly number[]): Expression =>
    reachedFrom(chains, own, empty, points, end);
  // The rings are kept where the moves will be: ring k has the empty points that k + 1 tokens can join to `from`.
  const [ring, length] = [body.variable(beyond(i64(0), from)), body.variable(i32(0))];
  const last = beyond(i64(0), to);
  body.while(ring.and(last).isZero().and(length.lt(NO_WAY)), () => {
    body.store(free.add(length.shift(3)), 0, ring);
    const next = beyond(ring, from);
    body.set(length, next.eq(ring).pick(i32(NO_WAY), length.add(1)));
    body.set(ring, next);
  });
  const [points, back] = [body.variable(ring.and(last)), body.variable(length.lt(NO_WAY).pick(length, 0))];
  body.while(back, () => {
    body.set(back, back.sub(1));
    body.set(points, points.or(beyond(points, to).and(free.add(back.shift(3)).load('i64'))));
  });
  return { points, length: length.add(1) };
}

/**
 * A win's *zone* is the empty points that it needs. The loser's tokens anywhere else change nothing, provided that the loser
 * could make no chain of all that the winner leaves. Where that is not so, the zone is the whole board.
 */
function writeRace(
  chains: ChainWriter,
  { drops, stuck }: DropGame,
  connections: readonly Connection[][],
): void {
  const { node } = chains;
  const { unit, body, side } = node;
  const sides = [side, 1 - side];
  const state = unit.load(body, node.address);
  const tokens = sides.map((one) => pointsWith(node, state, drops[one].type));
  const [empty, board] = [pointsWith(node, state, EMPTY), i64(maskOf(unit.program.inPlay))];
  body.if(empty.isZero(), () => node.settle({ loss: -WIN, draw: 0, win: WIN }[stuck]));
  const ways = sides.map((one, i) => shortestWays(chains, connections[one][0], tokens[i], empty));
  body.if(ways[0].length.eq(1), () => {
    const point = body.keep(ways[0].points.and(i64(0).sub(ways[0].points)));
    node.set(
      'zone',
      connects(chains, connections[1 - side], body.keep(board.without(tokens[0].or(point)))).pick(
        i64(-1),
        point,
      ),
    );
    node.settle(WIN - 1);
  });
  // A full board ends the game too.
  const plies = [ways[0].length.mul(2).sub(1), ways[1].length.mul(2)].map((some) =>
    some.lt(empty.popcount().to('i32')).pick(some, empty.popcount().to('i32')),
  );
  node.bound(plies[1].sub(WIN), i32(WIN).sub(plies[0]));
  node.set('zone', i64(0));
  const priorities = centralities(chains);
  // Beside a threat, a move that is sure to fail costs one node, and its zone rules out all others.
  const blocks = body.keep(ways[1].length.eq(1).pick(ways[1].points, 0));
  listDrops(node, state, drops[side].type, empty, (point, _, add) =>
    add(
      ways
        .reduce(
          (sum, { points }) => sum.add(points.and(point).isSet().mul(PROMISE.way)),
          point.ctz().to('i32').shift(2).load('i32', priorities),
        )
        .sub(blocks.and(point).isSet().mul(DECISIVE)),
    ),
  );
}

/**
 * The symmetry that pairs off the most points. Of two such, it is the one with more partners side by side: a chain that
 * crosses there gains nothing from its own image.
 */
function bestMirror(
  { index: { symmetries }, program: { inPlay } }: Compilation,
  neighbours: Relation,
): readonly number[] | undefined {
  const count = (holds: (point: number) => boolean): number => inPlay.filter(holds).length;
  const fixed = (mirror: readonly number[]): number => count((point) => mirror[point] === point);
  const adjacent = (mirror: readonly number[]): number =>
    count((point) => neighbours[point].includes(mirror[point]));
  return symmetries
    .slice(1)
    .filter((symmetry) => symmetry.every((to, from) => symmetry[to] === from))
    .sort((a, b) => fixed(a) - fixed(b) || adjacent(b) - adjacent(a))
    .at(0);
}

/** With shared tokens, a move is safe if it leaves no threat. Those that leave the board symmetric are tried first. */
function writeShared(chains: ChainWriter, type: number, connections: readonly Connection[]): void {
  const { node, neighbours } = chains;
  const { unit, body } = node;
  const { inPlay } = unit.program;
  const state = unit.load(body, node.address);
  const [tokens, empty] = [pointsWith(node, state, type), pointsWith(node, state, EMPTY)];
  body.if(empty.isZero(), () => node.settle(-WIN));
  const ends = connections.map(({ from, to }) =>
    [from, to].map((end) => reachedFrom(chains, tokens, empty, i64(0), end)),
  );
  body.if(union(ends.map(([from, to]) => from.and(to))), () => node.settle(WIN - 1));
  const beyond = (points: Expression): Expression => reachedFrom(chains, tokens, empty, points, []);
  const safe = body.keep(
    empty.without(union(ends.map(([from, to]) => from.and(beyond(to)).or(to.and(beyond(from)))))),
  );
  body.if(safe.isZero(), () => node.settle(2 - WIN));
  node.bound(2 - WIN, WIN - 1);
  const mirror = bestMirror(unit, neighbours);
  const restoring = body.keep(
    mirror
      ? ahead(node, tokens, mirror).or(maskOf(inPlay.filter((point) => mirror[point] === point)))
      : i64(0),
  );
  const priorities = centralities(chains);
  listDrops(node, state, type, safe, (point, _, add) =>
    add(
      restoring.and(point).isSet().mul(DECISIVE).add(point.ctz().to('i32').shift(2).load('i32', priorities)),
    ),
  );
}

/** For a goal that is a chain of one type's tokens between two fixed regions. */
function chainOf(goal: Condition, type: number): (Connection & { neighbours: Relation }) | undefined {
  if (goal.form !== 'joins' || goal.least !== 2 || !isPiecesOf(goal.within, type)) return undefined;
  const [from, to, other] = goal.regions;
  return from.form === 'points' && to.form === 'points' && !other
    ? { from: from.points, to: to.points, neighbours: goal.relation }
    : undefined;
}

export function byChains(program: Program): Method | undefined {
  const game = dropGameOf(program);
  const goals = game?.drops.every(({ gravity }) => !gravity) ? raceGoals(program, game) : undefined;
  if (!game || !goals) return undefined;
  const connections = goals.map((some, side) =>
    some.flatMap((goal) => chainOf(goal, game.drops[side].type) ?? []),
  );
  if (connections.some(({ length }, side) => length === 0 || length < goals[side].length)) return undefined;
  const { neighbours } = connections[0][0];
  if (connections.flat().some((chain) => chain.neighbours.join(' ') !== neighbours.join(' ')))
    return undefined;
  if (isImpartial(program))
    return game.stuck === 'loss'
      ? {
          symmetricPlies: Infinity,
          write: (node) => writeShared({ node, neighbours }, game.drops[0].type, connections[0]),
        }
      : undefined;
  return connections.some(({ length }) => length > 1)
    ? undefined
    : {
        symmetricPlies: 0,
        hasZones: true,
        write: (node) => writeRace({ node, neighbours }, game, connections),
      };
}

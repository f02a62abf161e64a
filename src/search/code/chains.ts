// The methods for a race to make a chain, with tokens of one's own or with shared ones.
import type { Connection } from '../../core/placement.ts';
import { ahead, maskOf } from '../../compile/bitboards.ts';
import { flood } from '../../compile/conditions.ts';
import { EMPTY, type Action, type Ruleset } from '../../rules/pieces/ruleset.ts';
import { i32, i64, union, type Expression } from '../../wasm/emit.ts';
import { dropsOf, isRace, listDrops } from './drops.ts';
import { DECISIVE, WIN, type Method, type NodeWriter } from './node.ts';

/** What it adds to the promise of a point to be a step nearer to another, and to lie on a player's shortest way. */
const PROMISE = { step: 16, way: 4096 };
const NO_WAY = 64;

function around({ program }: NodeWriter, points: Expression): Expression {
  return union(program.rules.neighbours.map((direction) => ahead(points, direction)));
}

/** The empty points that are on this end, or next to these points, or joined to either by tokens. */
function reachedFrom(
  node: NodeWriter,
  own: Expression,
  empty: Expression,
  points: Expression,
  end: readonly number[],
): Expression {
  const joined = flood(node.program, node.body, own, around(node, points).or(maskOf(end)));
  return node.body.keep(around(node, joined.or(points)).or(maskOf(end)).and(empty));
}

function connects(
  { program, body }: NodeWriter,
  connections: readonly Connection[],
  points: Expression,
): Expression {
  return union(
    connections.map(({ from, to }) => flood(program, body, points, i64(maskOf(from))).and(maskOf(to))),
  );
}

/** A word for each point, which grows toward the middle of the board. */
function centralities({ program }: NodeWriter): number {
  const { neighbours, inPlay } = program.rules;
  const table = new Uint32Array(64);
  for (const point of inPlay) {
    const distances = new Map([[point, 0]]);
    for (const [near, distance] of distances)
      for (const { [near]: next } of neighbours)
        if (next >= 0 && !distances.has(next)) distances.set(next, distance + 1);
    table[point] = -PROMISE.step * [...distances.values()].reduce((a, b) => a + b);
  }
  return program.addTable(table);
}

/** The empty points on a player's shortest ways to a chain, and how many tokens such a way lacks. With none, that is `NO_WAY`. */
function shortestWays(
  node: NodeWriter,
  { from, to }: Connection,
  own: Expression,
  empty: Expression,
): { points: Expression; length: Expression } {
  const { body, free } = node;
  const beyond = (points: Expression, end: readonly number[]): Expression =>
    reachedFrom(node, own, empty, points, end);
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
function writeRace(node: NodeWriter, drops: readonly Action[], connections: readonly Connection[][]): void {
  const { program, body, side } = node;
  const sides = [side, 1 - side];
  const state = program.load(body, node.address);
  const tokens = sides.map((one) => state.boards[drops[one].actors[0]]);
  const [empty, board] = [body.keep(program.pointsWith(state, [EMPTY])), i64(maskOf(program.rules.inPlay))];
  body.if(empty.isZero(), () => node.settle({ loss: -WIN, draw: 0, win: WIN }[program.rules.stuck]));
  const ways = sides.map((one, i) => shortestWays(node, connections[one][0], tokens[i], empty));
  body.if(ways[0].length.eq(1), () => {
    const point = body.keep(ways[0].points.and(i64(0).sub(ways[0].points)));
    node.set(
      'zone',
      connects(node, connections[1 - side], body.keep(board.without(tokens[0].or(point)))).pick(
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
  const worth = centralities(node);
  // Beside a threat, a move that is sure to fail costs one node, and its zone rules out all others.
  const blocks = body.keep(ways[1].length.eq(1).pick(ways[1].points, 0));
  listDrops(node, state, drops[side].actors[0], empty, (point) =>
    ways
      .reduce(
        (sum, { points }) => sum.add(points.and(point).isSet().mul(PROMISE.way)),
        point.ctz().to('i32').shift(2).load('i32', worth),
      )
      .sub(blocks.and(point).isSet().mul(DECISIVE)),
  );
}

/**
 * The symmetry that pairs off the most points. Of two such, it is the one with more partners side by side: a chain that
 * crosses there gains nothing from its own image.
 */
function bestMirror({ symmetries, inPlay, neighbours }: Ruleset): readonly number[] | undefined {
  const count = (holds: (point: number) => boolean): number => [...inPlay].filter(holds).length;
  const fixed = (mirror: readonly number[]): number => count((point) => mirror[point] === point);
  const adjacent = (mirror: readonly number[]): number =>
    count((point) => neighbours.some((next) => next[point] === mirror[point]));
  return symmetries
    .slice(1)
    .filter((symmetry) => symmetry.every((to, from) => symmetry[to] === from))
    .sort((a, b) => fixed(a) - fixed(b) || adjacent(b) - adjacent(a))
    .at(0);
}

/** With shared tokens, a move is safe if it leaves no threat. Those that leave the board symmetric are tried first. */
function writeShared(node: NodeWriter, [type]: readonly number[], connections: readonly Connection[]): void {
  const { program, body } = node;
  const { inPlay } = program.rules;
  const state = program.load(body, node.address);
  const [tokens, empty] = [state.boards[type], body.keep(program.pointsWith(state, [EMPTY]))];
  body.if(empty.isZero(), () => node.settle(-WIN));
  const ends = connections.map(({ from, to }) =>
    [from, to].map((end) => reachedFrom(node, tokens, empty, i64(0), end)),
  );
  body.if(union(ends.map(([from, to]) => from.and(to))), () => node.settle(WIN - 1));
  const beyond = (points: Expression): Expression => reachedFrom(node, tokens, empty, points, []);
  const safe = body.keep(
    empty.without(union(ends.map(([from, to]) => from.and(beyond(to)).or(to.and(beyond(from)))))),
  );
  body.if(safe.isZero(), () => node.settle(2 - WIN));
  node.bound(2 - WIN, WIN - 1);
  const mirror = bestMirror(program.rules);
  const restoring = body.keep(
    mirror
      ? ahead(tokens, mirror).or(maskOf([...inPlay].filter((point) => mirror[point] === point)))
      : i64(0),
  );
  const worth = centralities(node);
  listDrops(node, state, type, safe, (point) =>
    restoring.and(point).isSet().mul(DECISIVE).add(point.ctz().to('i32').shift(2).load('i32', worth)),
  );
}

export function byChains(rules: Ruleset): Method | undefined {
  const drops = dropsOf(rules);
  if (!drops || drops.some(({ gravity }) => gravity) || !isRace(rules, drops)) return undefined;
  const goals = rules.armies
    .slice(0, drops.length)
    .map((army) => army.goals.filter((goal) => goal !== undefined));
  if (!goals.every((some) => some.length > 0 && some.every(({ kind }) => kind === 'connections')))
    return undefined;
  const connections = goals.map((some) =>
    some.flatMap((goal) => (goal.kind === 'connections' ? goal.connections : [])),
  );
  if (!rules.impartial && connections.some(({ length }) => length > 1)) return undefined;
  if (!rules.impartial)
    return { symmetricPlies: 0, hasZones: true, write: (node) => writeRace(node, drops, connections) };
  return rules.stuck === 'loss'
    ? { symmetricPlies: Infinity, write: (node) => writeShared(node, drops[0].actors, connections[0]) }
    : undefined;
}

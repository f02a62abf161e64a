import { checkArguments, whole } from '../../core/arguments.ts';
import type { Value } from '../../core/value.ts';
import { groupedBy, reversed, shortestLoop, successorsOf } from '../../graph/digraph.ts';
import { OVER, totalWeight, WINNER, wonNodes, type WinGraph } from './graph.ts';

export interface StayWon<P = unknown> {
  readonly won: number;
  /** Won positions from which the defender can force a winner who keeps the win to finish it. */
  readonly exceptions: number;
  /** Exceptions that are equal under a symmetry, or an exchange of colours, make one class. */
  readonly exceptionClasses: number;
  /** One position from each of some of those classes, the longest wins first. */
  readonly examples: readonly (Value & { readonly position: P })[];
  /** A won position, play inside the set, and that position again. Null if the set is empty. */
  readonly loop: readonly P[] | null;
}

export const DEFAULT_EXAMPLES = 6;

/** For each node, 0 if the defender can force the end. These nodes are found backward from the end. */
function stayingNodes({ kinds, arcs }: WinGraph): Uint32Array {
  const parents = reversed(arcs);
  // For each node, how many more of its successors must leave the set before it does.
  const spare = new Uint32Array(kinds.length);
  const lost = new Uint32Array(kinds.length);
  let count = 0;
  kinds.forEach((kind, node) => {
    if (kind === OVER) lost[count++] = node;
    else spare[node] = kind === WINNER ? arcs.starts[node + 1] - arcs.starts[node] : 1;
  });
  for (let head = 0; head < count; head++) {
    for (let node = lost[head], arc = parents.starts[node]; arc < parents.starts[node + 1]; arc++) {
      const parent = parents.targets[arc];
      if (spare[parent] > 0 && --spare[parent] === 0) lost[count++] = parent;
    }
  }
  return spare;
}

/** Both sides put off the end, and the winner returns to an earlier node as soon as that can be done. */
function cycleFrom({ kinds, arcs, plies }: WinGraph, stays: Uint32Array, start: number): number[] {
  const path = new Map<number, number>();
  const slowest = (node: number): number =>
    successorsOf(arcs, node)
      .filter((next) => stays[next])
      .reduce((best, next) => (plies[next] > plies[best] ? next : best));
  const lateness = (next: number): number => path.get(next) ?? path.get(slowest(next)) ?? -1;
  let node = start;
  while (!path.has(node)) {
    path.set(node, path.size);
    const options = kinds[node] === WINNER ? successorsOf(arcs, node).filter((next) => stays[next]) : [];
    node = [...options].reduce(
      (best, next) => (lateness(next) > lateness(best) ? next : best),
      slowest(node),
    );
  }
  return [...path.keys()].slice(path.get(node));
}

function loopOf<P>(graph: WinGraph<P>, cycle: readonly number[]): P[] {
  const { game } = graph.table;
  const following = new Map(cycle.map((node, i) => [node, cycle[(i + 1) % cycle.length]]));
  const [start] = graph.positionsAt(cycle.find((node) => graph.kinds[node] === WINNER)!);
  return shortestLoop(
    start,
    (position) => game.key(position),
    (position) => {
      const node = following.get(graph.nodeOf(position)!);
      return game.moves(position).filter((next) => graph.nodeOf(next) === node);
    },
  );
}

function longestOf({ plies }: WinGraph, nodes: Uint32Array, count: number): number[] {
  const order = groupedBy(nodes.map((node) => plies[node])).targets.reverse();
  return Array.from(order.subarray(0, count), (index) => nodes[index]);
}

/** The greatest set of won positions in which the winner can stay for ever, whatever the defender does. */
export function findStayWon<P>(graph: WinGraph<P>, { examples = DEFAULT_EXAMPLES } = {}): StayWon<P> {
  checkArguments({ examples }, { examples: whole(0) });
  const { plies, table } = graph;
  const stays = stayingNodes(graph);
  const won = wonNodes(graph);
  const exceptions = won.filter((node) => !stays[node]);
  const staying = won.filter((node) => stays[node]);
  const deepest = staying.reduce((best, node) => (plies[node] > plies[best] ? node : best), staying[0]);
  return {
    won: totalWeight(graph, won),
    exceptions: totalWeight(graph, exceptions),
    exceptionClasses: exceptions.length,
    examples: longestOf(graph, exceptions, examples).map((node) => {
      const [position] = graph.positionsAt(node);
      return { position, value: table.value(position).value, plies: plies[node] };
    }),
    loop: staying.length === 0 ? null : loopOf(graph, cycleFrom(graph, stays, deepest)),
  };
}

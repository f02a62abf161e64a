import type { Random } from '../../analysis/random.ts';
import { checkArguments, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { wonNodes, type WinGraph } from './graph.ts';

/** The won positions from which games start. */
export interface Pool {
  readonly nodes: Uint32Array;
  /** The number of positions in each node and those before it. */
  readonly totals: Float64Array;
  readonly size: number;
  readonly leastDepth: number;
  readonly meanDepth: number;
  readonly deepest: number;
}

/** By default, the positions at least three fifths as deep as the deepest. */
export function poolOf(graph: WinGraph, minDepth?: number): Pool {
  checkArguments({ minDepth }, { minDepth: whole(0) });
  const { depths, weights } = graph;
  const won = wonNodes(graph);
  const deepest = won.reduce((most, node) => Math.max(most, depths[node]), 0);
  const leastDepth = minDepth ?? Math.ceil((3 * deepest) / 5);
  if (!(leastDepth <= deepest)) {
    const reason = `no win is ${leastDepth} moves deep: the deepest takes ${deepest}.`;
    throw new InputError('bad-argument', reason);
  }
  const nodes = won.filter((node) => depths[node] >= leastDepth);
  let size = 0;
  const totals = Float64Array.from(nodes, (node) => (size += weights[node]));
  const meanDepth = nodes.reduce((sum, node) => sum + weights[node] * depths[node], 0) / size;
  return { nodes, totals, size, leastDepth, meanDepth, deepest };
}

/** The node of a position that is drawn uniformly. */
export function drawFrom({ nodes, totals, size }: Pool, random: Random): number {
  const drawn = random.fraction() * size;
  let [low, high] = [0, nodes.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (totals[middle] > drawn) high = middle;
    else low = middle + 1;
  }
  return nodes[low];
}

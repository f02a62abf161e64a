import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { LoadedTable } from '../../core/table.ts';
import { formatBytes, formatCount } from '../../core/words.ts';
import type { Arcs } from './arcs.ts';

/** The kinds of node: the winner chooses, the defender chooses, or the game is over. */
export const [WINNER, DEFENDER, OVER] = [0, 1, 2];

/**
 * The decided positions of a selection and all that follows from them while the winner keeps the win. A node
 * is a class, and serves both colours where the table does. The selected classes come first.
 */
export interface WinGraph<P = unknown> {
  readonly table: LoadedTable<P>;
  readonly kinds: Uint8Array;
  /** One for each move of the defender and each move that keeps the win, so several may join two nodes. */
  readonly arcs: Arcs;
  readonly plies: Uint32Array;
  /** The distance in the winner's own moves. */
  readonly depths: Uint32Array;
  /** For each selected node, how many selected positions it stands for. */
  readonly weights: Uint32Array;
  /** For each way to spoil a win, the number of such moves in all selected won positions. */
  readonly spoils: Float64Array;
  readonly maxMemory: number;

  /** One position of the class, or one for each colour that wins it in the selection. */
  positionsAt(node: number): P[];
  /** Undefined for a position outside the graph. */
  nodeOf(position: P): number | undefined;
}

/** The selected nodes where the winner chooses. */
export function wonNodes({ kinds, weights }: WinGraph): Uint32Array {
  return weights.map((_, node) => node).filter((node) => kinds[node] === WINNER);
}

export function totalWeight({ weights }: WinGraph, nodes: Uint32Array): number {
  return nodes.reduce((sum, node) => sum + weights[node], 0);
}

/** What a piece of work takes for each node and each arc, in bytes. */
export interface Footprint {
  readonly node: number;
  readonly arc: number;
}

const MOST_ARCS = 2 ** 31;

export function requireRoom<P>(
  game: Game<P>,
  size: { nodes: number; arcs: number },
  { node, arc }: Footprint,
  maxMemory: number,
): void {
  const bytes = size.nodes * node + size.arcs * arc;
  if (bytes <= maxMemory && size.arcs < MOST_ARCS) return;
  const limit =
    bytes > maxMemory
      ? `That takes ${formatBytes(bytes)}, and the limit is ${formatBytes(maxMemory)}`
      : `The limit is ${formatCount(MOST_ARCS)} moves`;
  throw new InputError(
    'too-large',
    `the move graph of ${game.title} is too large, with about ${formatCount(size.nodes)} classes and ` +
      `${formatCount(Math.round(size.arcs))} moves. ${limit}. Select fewer positions, or a smaller variant.`,
  );
}

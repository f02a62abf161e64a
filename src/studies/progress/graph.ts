import type { LoadedTable } from '../../core/table.ts';
import { numbersWhere, type Arcs } from './arcs.ts';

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
  /** In bytes. It binds the analyses too. */
  readonly maxMemory: number;

  /** One position of the class, or one for each colour that wins it in the selection. */
  positionsAt(node: number): P[];
  /** Undefined for a position outside the graph. */
  nodeOf(position: P): number | undefined;
}

/** The selected nodes where the winner chooses. */
export function wonNodes({ kinds, weights }: WinGraph): Uint32Array {
  return numbersWhere(weights.length, (node) => kinds[node] === WINNER);
}

export function totalWeight({ weights }: WinGraph, nodes: Uint32Array): number {
  return nodes.reduce((sum, node) => sum + weights[node], 0);
}

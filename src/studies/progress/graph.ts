import type { Game } from '../../core/game.ts';
import type { LoadedTable } from '../../core/table.ts';
import { groupedBy, type Digraph } from '../../graph/digraph.ts';
import { numbersWhere } from '../../graph/list.ts';

/** The kinds of node: the winner chooses, the defender chooses, or the game is over. */
export const [WINNER, DEFENDER, OVER] = [0, 1, 2];

/**
 * The decided positions of a selection and all that follows from them while the winner keeps the win. A node
 * is a class, and serves both colours where the table does. The selected classes come first.
 */
export interface WinGraph<P = unknown> {
  readonly table: LoadedTable<P>;
  readonly kinds: Uint8Array;
  /**
   * One for each move of the defender and each move that keeps the win, so several may join two nodes. `first` and `to`
   * are other names for `starts` and `targets`.
   */
  readonly arcs: Digraph & { readonly first: Uint32Array; readonly to: Uint32Array };
  readonly plies: Uint32Array;
  /** The distance in the winner's own moves. */
  readonly depths: Uint32Array;
  /** For each selected node, how many selected positions it stands for. */
  readonly weights: Uint32Array;
  /** For each way to spoil a win, the number of such moves in all selected won positions. */
  readonly spoils: Float64Array;
  /** The limit on memory, in bytes. It applies to the analyses of the graph too. */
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

function choicesAlternate(kinds: Uint8Array, { starts, targets }: Digraph): boolean {
  for (let node = 0; node < kinds.length; node++)
    for (let arc = starts[node]; arc < starts[node + 1]; arc++)
      if (kinds[targets[arc]] === kinds[node]) return false;
  return true;
}

/** How many moves of its own the winner needs. With extra turns, a win of more plies can take fewer. */
export function depthsOf(kinds: Uint8Array, arcs: Digraph, plies: Uint32Array): Uint32Array {
  if (choicesAlternate(kinds, arcs))
    return plies.map((count, node) => (count + (kinds[node] === WINNER ? 1 : 0)) >>> 1);

  const { starts, targets } = arcs;
  const order = groupedBy(plies).targets;
  // The plies are an upper bound, which each pass lowers.
  const depths = plies.slice();
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const node of order) {
      let [least, most] = [Infinity, 0];
      for (let arc = starts[node]; arc < starts[node + 1]; arc++) {
        least = Math.min(least, depths[targets[arc]]);
        most = Math.max(most, depths[targets[arc]]);
      }
      const depth = kinds[node] === WINNER ? least + 1 : most;
      hasChanged ||= depth !== depths[node];
      depths[node] = depth;
    }
  }
  return depths;
}

/**
 * How a move throws a win away: it ends the game in a draw, as stalemate does; it lets the opponent draw by
 * a capture; it leads to any other draw; or it loses.
 */
export const SPOILS = ['endsInDraw', 'allowsCapture', 'otherDraw', 'loses'] as const;

export type Spoil = (typeof SPOILS)[number];

export const [ENDS_IN_DRAW, ALLOWS_CAPTURE, OTHER_DRAW, LOSES] = SPOILS.keys();

function pieceCount<P>(game: Game<P>, position: P): number {
  return game.diagram?.contents(position).reduce((count, piece) => count + (piece ? 1 : 0), 0) ?? 0;
}

/** How a move to this drawn position spoils a win, as an index into `SPOILS`. */
export function drawingSpoil<P>(table: LoadedTable<P>, drawn: P): number {
  const { game, space } = table;
  const replies = game.moves(drawn);
  if (replies.length === 0) return ENDS_IN_DRAW;
  const tier = space.tierOf(drawn)!;
  // Counting pieces is slow, and in a built-in index, which has a tier for each material, a capture leaves its tier.
  const candidates = tier.structure ? replies.filter((reply) => space.tierOf(reply) !== tier) : replies;
  if (candidates.length === 0) return OTHER_DRAW;
  const pieces = pieceCount(game, drawn);
  const saves = (reply: P): boolean => table.value(reply).plies === null && pieceCount(game, reply) < pieces;
  return candidates.some(saves) ? ALLOWS_CAPTURE : OTHER_DRAW;
}

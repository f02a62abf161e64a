import { valueOfMove, type Game } from '../core/game.ts';
import type { Table } from '../core/table.ts';
import { compareMoves, type Grundy, type Value } from '../core/value.ts';

/** A move with its value for the player to move, its own ply counted. */
export interface RankedMove<P = unknown> extends Value {
  readonly move: string;
  /** The position that it leads to. */
  readonly position: P;
  /** The Grundy value of that position, in an impartial game in normal play. */
  readonly grundyAfter?: Grundy;
}

export interface Probe<P = unknown> extends Value {
  /** Best first for whoever chooses, so the first has the position's own value. Ties keep the game's order. */
  readonly moves: readonly RankedMove<P>[];
}

/** Ranks the moves `to`, given the value of each position reached. */
function rankMoves<P>(game: Game<P>, from: P, to: readonly P[], values: readonly Value[]): RankedMove<P>[] {
  const order = game.dictated?.(from) ? -1 : 1;
  return to
    .map((position, i) => ({
      move: game.notation.formatMove(from, position),
      ...valueOfMove(game, from, position, values[i]),
      position,
      ...(values[i].grundy !== undefined && { grundyAfter: values[i].grundy }),
    }))
    .sort((a, b) => order * compareMoves(a, b));
}

/** The value of a position (by default the start) and of each of its moves. */
export async function probe<P>(table: Table<P>, position: P = table.game.start): Promise<Probe<P>> {
  const value = await table.value(position);
  const moves = table.game.moves(position);
  const values: Value[] = [];
  for (const next of moves) values.push(await table.value(next));
  return { ...value, moves: rankMoves(table.game, position, moves, values) };
}

/**
 * Best play: always the first move of `probe`. A won game is played to its end. A drawn one stops when it
 * ends, when a position repeats or after `mostDrawnPlies`.
 */
export async function bestLine<P>(
  table: Table<P>,
  from: P = table.game.start,
  mostDrawnPlies = 40,
): Promise<RankedMove<P>[]> {
  const line: RankedMove<P>[] = [];
  const seen = new Set([table.game.key(from)]);
  for (
    let best = (await probe(table, from)).moves.at(0);
    best;
    best = (await probe(table, best.position)).moves.at(0)
  ) {
    line.push(best);
    if (best.value !== 'draw') continue;
    const key = table.game.key(best.position);
    if (seen.has(key) || line.length >= mostDrawnPlies) break;
    seen.add(key);
  }
  return line;
}

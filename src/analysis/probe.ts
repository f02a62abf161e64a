import type { Table } from '../core/table.ts';
import type { Grundy, Value } from '../core/value.ts';
import { movesBestFirst } from '../solve/best-moves.ts';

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

/** The value of a position (by default the start) and of each of its moves. */
export async function probe<P>(table: Table<P>, position: P = table.game.start): Promise<Probe<P>> {
  const value = await table.value(position);
  const moves = (await movesBestFirst(table, position)).map(({ move, position: to, reached }) => ({
    move: table.game.notation.formatMove(position, to),
    ...move,
    position: to,
    ...(reached.grundy !== undefined && { grundyAfter: reached.grundy }),
  }));
  return { ...value, moves };
}

/** A game for points may well go on for long, and end, without a change in the lead. */
const MOST_SCORED_PLIES = 1000;

/**
 * Best play: always the first move of `probe`. A won game is played to its end. A drawn one, or one with no more to gain, stops when it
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
    if (best.plies !== null || best.pliesToScore) continue;
    const key = table.game.key(best.position);
    if (seen.has(key) || line.length >= (table.game.score ? MOST_SCORED_PLIES : mostDrawnPlies)) break;
    seen.add(key);
  }
  return line;
}

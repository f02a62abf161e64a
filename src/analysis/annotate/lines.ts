import { sideAfter } from '../../core/game.ts';
import type { Table } from '../../core/table.ts';
import { compareValues } from '../../core/ordering.ts';
import { opposite, type Player, type Value } from '../../core/value.ts';
import { movesBestFirst } from '../../solve/best-moves.ts';

/** A move with its value for whoever chooses it, its own ply counted. */
export interface Alternative<P> extends Value {
  readonly position: P;
  /** The value of `position`, for the player to move there. */
  readonly after: Value;
}

/** A value with the player whom it is for. */
export interface Standing {
  readonly after: Value;
  /** The player to move. Where positions do not say, turns alternate from the first player. */
  readonly next: Player;
}

/** Some moves of best play, and where they lead. */
export interface BestLine extends Standing {
  readonly moves: readonly string[];
}

/**
 * The moves of a position with their values, best first. They have no names, because formatting a move can cost more
 * than looking up its value.
 */
export async function choicesAt<P>(table: Table<P>, from: P): Promise<Alternative<P>[]> {
  const isDictated = table.game.dictated?.(from);
  return (await movesBestFirst(table, from)).map(
    ({ move: { value, plies, margin, stalls }, position, reached }) => ({
      value: isDictated ? opposite(value) : value,
      plies,
      margin,
      stalls,
      position,
      after: reached,
    }),
  );
}

export function bestOf<P>(choices: readonly Alternative<P>[]): Alternative<P>[] {
  return choices.filter((choice) => compareValues(choice, choices[0]) === 0);
}

async function followBestPlay<P>(
  table: Table<P>,
  from: P,
  side: Player,
  goesOn: (best: readonly Alternative<P>[], plies: number) => boolean,
): Promise<BestLine> {
  const { game } = table;
  const moves: string[] = [];
  const seen = new Set();
  let [position, next, after] = [from, side, await table.value(from)];
  while (!seen.has(game.key(position))) {
    seen.add(game.key(position));
    const best = bestOf(await choicesAt(table, position));
    if (best.length === 0 || !goesOn(best, moves.length)) break;
    moves.push(game.notation.formatMove(position, best[0].position));
    ({ position, after } = best[0]);
    next = sideAfter(game, next, position);
  }
  return { moves, after, next };
}

/** Steele's `*` line: best play until the best move is not unique, or a position repeats. */
export function uniqueLine<P>(table: Table<P>, from: P, side: Player): Promise<BestLine> {
  return followBestPlay(table, from, side, (best) => best.length === 1);
}

/** How a mistake is answered: the win, or else the reply that holds the draw and whatever is then forced. */
export function refutationFrom<P>(
  table: Table<P>,
  from: P,
  side: Player,
  mostPlies: number,
): Promise<BestLine> {
  return followBestPlay(
    table,
    from,
    side,
    (best, plies) => plies < mostPlies && (plies === 0 || best[0].value !== 'draw' || best.length === 1),
  );
}

// The moves of a position in the order of their values. Every analysis that picks or ranks moves gets them here.
import { leadAt, valueOfMove, type Game } from '../core/game.ts';
import { chooserSign, comparePace, compareValues } from '../core/ordering.ts';
import type { LoadedTable, Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';
import { markStalls, type MoveValues } from './stalls.ts';

function valued<P>(game: Game<P>, from: P, position: P, reached: Value): MoveValues<P> {
  return { position, reached, move: valueOfMove(game, from, position, reached) };
}

function sortBestFirst<P>(game: Game<P>, from: P, moves: MoveValues<P>[]): MoveValues<P>[] {
  if (moves.length < 2) return moves;
  const sign = chooserSign(game, from);
  const lead = leadAt(game, from);
  return moves.sort((a, b) => sign * compareValues(a.move, b.move) || comparePace(a.move, b.move, lead));
}

/** Best first for whoever chooses the move. Ties keep the game's order. */
export async function movesBestFirst<P>(table: Table<P>, from: P): Promise<MoveValues<P>[]> {
  const { game } = table;
  const moves: MoveValues<P>[] = [];
  for (const to of game.moves(from)) moves.push(valued(game, from, to, await table.value(to)));
  const marking = markStalls(table, from, moves);
  for (let step = marking.next(); !step.done;) step = marking.next(await table.value(step.value));
  return sortBestFirst(game, from, moves);
}

/** As `movesBestFirst`, from tiers in memory. */
export function loadedMovesBestFirst<P>(table: LoadedTable<P>, from: P): MoveValues<P>[] {
  const { game } = table;
  const moves = game.moves(from).map((to) => valued(game, from, to, table.value(to)));
  const marking = markStalls(table, from, moves);
  for (let step = marking.next(); !step.done;) step = marking.next(table.value(step.value));
  return sortBestFirst(game, from, moves);
}

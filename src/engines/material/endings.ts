// The endings of a game that has no index of its own: a position with few pieces needs only the tables of its
// material, and not a table of the whole game.
import type { Game } from '../../core/game.ts';
import type { Clocked } from '../../core/quiet-limit.ts';
import type { Space } from '../../core/space.ts';
import { changesOf } from '../../program/facts/material.ts';
import { watchSymmetries } from '../../program/facts/watch.ts';
import { countOn } from '../../program/position.ts';
import { contentsOf } from '../../spaces/material/contents.ts';
import { EMPTY, type Position } from '../../program/program.ts';
import { programOf } from '../../program/source.ts';

/** An ending has at most so many pieces, with those in hand. */
const MOST_PIECES = 6;

function piecesIn(position: Position): number {
  const { hands } = position;
  return hands.reduce((sum, count) => sum + count, countOn(position, [...hands.keys()]));
}

/** The most pieces in an ending of a game: fewer than it starts with. It is 0 where pieces can be added, or are never lost. */
function mostPiecesOf(game: Game): number {
  const program = game.endings && !game.space ? programOf(game)?.program : undefined;
  if (!program || program.scoring || !contentsOf(program)) return 0;
  const changes = changesOf(program);
  const dwindles = changes.some(({ to }) => to === EMPTY) && changes.every(({ from }) => from !== EMPTY);
  return dwindles ? Math.min(MOST_PIECES, piecesIn(program.start) - 1) : 0;
}

export interface Endings<P> {
  readonly mostPieces: number;
  hasFewPieces(position: P): boolean;
  open(): Space<P>;
}

/** Undefined for a game that has no endings. */
export function endingsOf<P>(game: Game<P>): Endings<P> | undefined {
  const { quietLimit } = game;
  const base = quietLimit?.base ?? (game as Game);
  const mostPieces = mostPiecesOf(base);
  if (mostPieces <= 0) return undefined;
  return {
    mostPieces,
    hasFewPieces: (position) =>
      piecesIn((quietLimit ? (position as Clocked).position : position) as Position) <= mostPieces,
    open() {
      watchSymmetries(base);
      const space = base.endings!()!;
      return (quietLimit?.spaceOver(space) ?? space) as Space<P>;
    },
  };
}

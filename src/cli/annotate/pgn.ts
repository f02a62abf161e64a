import { annotatedPgn, pgnNotationOf } from '../../analysis/annotate/pgn.ts';
import type { Game } from '../../core/game.ts';
import type { Report } from './report.ts';

export function pgnReport<P>(game: Game<P>): Report<P> {
  // Refuses another kind of game before anything is solved.
  pgnNotationOf(game);
  return { opening: '', game: (annotation) => annotatedPgn(game, annotation), closing: () => '' };
}

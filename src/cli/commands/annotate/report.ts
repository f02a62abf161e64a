import type { Annotation, PlayedMove, Plies } from '../../../analysis/annotate/annotation.ts';
import { annotatedPgn, pgnNotationOf } from '../../../analysis/annotate/pgn.ts';
import type { FileSummary } from '../../../analysis/annotate/summary.ts';
import type { Game } from '../../../core/game.ts';

export interface ReportOptions {
  /** The record file's name. */
  readonly file: string;
  /** Where diagrams were asked for. */
  readonly diagrams?: Plies;
}

/** One output format. Its parts are written as they come, so a long file is never held whole. */
export interface Report<P> {
  readonly opening: string;
  game(annotation: Annotation<P>): string;
  closing(summary: FileSummary): string;
}

export type MakeReport = <P>(game: Game<P>, options: ReportOptions) => Report<P>;

function gameJson<P>(game: Game<P>, annotation: Annotation<P>): object {
  const { number, record, start, opening, moves, end, lines, summary, error } = annotation;
  const moveJson = (move: PlayedMove<P>): object => ({
    ...move,
    from: undefined,
    position: game.notation.format(move.position),
    line: record.moves[move.ply - 1].line,
  });
  return {
    number,
    line: record.line,
    tags: record.tags,
    start: game.notation.format(start),
    opening: opening.map(moveJson),
    searched: annotation.searched,
    moves: moves.map(moveJson),
    end: { ...end, position: game.notation.format(end.position) },
    lines,
    summary,
    warnings: record.warnings,
    error: error && { code: error.code, line: error.place?.line, message: error.reason },
  };
}

export function jsonReport<P>(game: Game<P>): Report<P> {
  const head = JSON.stringify({ game: game.name, options: game.options, players: game.players });
  return {
    opening: `${head.slice(0, -1)},"games":[`,
    game: (annotation) =>
      `${annotation.number === 1 ? '' : ','}${JSON.stringify(gameJson(game, annotation))}`,
    closing: (summary) => `],"summary":${JSON.stringify(summary)}}\n`,
  };
}

export function pgnReport<P>(game: Game<P>): Report<P> {
  // Called for its error, so that a game without PGN is refused before anything is solved.
  pgnNotationOf(game);
  return { opening: '', game: (annotation) => annotatedPgn(game, annotation), closing: () => '' };
}

import type { Annotation, PlayedMove, Plies } from '../../../analysis/annotate/annotation.ts';
import { annotatedPgn } from '../../../analysis/annotate/pgn.ts';
import { annotatedSgf } from '../../../analysis/annotate/sgf.ts';
import type { FileSummary } from '../../../analysis/annotate/summary.ts';
import type { Game } from '../../../core/game.ts';
import { requireMovetext } from '../../../records/pgn/dialect.ts';
import { requireSgf } from '../../../records/sgf/points.ts';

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
    estimates: annotation.estimates,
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

/** The games written back in their players' format. A game that has no such format is refused before anything is solved. */
export function fileReport(format: 'pgn' | 'pdn' | 'sgf'): MakeReport {
  return (game) => {
    if (format === 'sgf') requireSgf(game);
    else requireMovetext(game, format);
    const write = format === 'sgf' ? annotatedSgf : annotatedPgn;
    return { opening: '', game: (annotation) => write(game, annotation), closing: () => '' };
  };
}

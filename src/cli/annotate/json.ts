import type { Annotation, PlayedMove } from '../../analysis/annotate/annotation.ts';
import type { Game } from '../../core/game.ts';
import type { Report } from './report.ts';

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

// The comments that the table adds to a game which is written back to a file.
import type { Game } from '../../core/game.ts';
import { bracedText } from '../../records/pgn/write.ts';
import type { AnnotatedMove } from './annotation.ts';
import { isMistake } from './marks.ts';
import { claimText, mistakeText, refutationText, standingText } from './words.ts';

function sentence(words: string): string {
  return `${words[0].toUpperCase()}${words.slice(1)}${words.endsWith('…') ? '' : '.'}`;
}

/** The comments, with each of `sentences` added unless they already contain it. */
export function extended(comments: readonly string[], sentences: readonly (string | undefined)[]): string[] {
  const wanted = sentences.filter((words) => words !== undefined).map(sentence);
  const added = wanted.filter(
    (words) => !comments.some((comment) => bracedText(comment).includes(bracedText(words).slice(1, -1))),
  );
  const runsOn = added.length > 0 && /[\p{L}\d]$/u.test(comments.at(-1) ?? '');
  return [...(runsOn ? comments.with(-1, `${comments.at(-1)}.`) : comments), ...added];
}

export function remarksOn<P>(game: Game<P>, move: AnnotatedMove<P>): (string | undefined)[] {
  const { mark, best, claims } = move;
  return [
    isMistake(mark) ? mistakeText(move) : undefined,
    best && move.after.value !== 'draw' ? standingText(game, move) : undefined,
    refutationText(move)?.replace(' …', ' ...'),
    ...claims.filter(({ holds }) => !holds).map(claimText),
  ];
}

export function bestRemarks<P>(
  game: Game<P>,
  best: NonNullable<AnnotatedMove<P>['best']>,
): (string | undefined)[] {
  return [
    standingText(game, best),
    best.moves.length > 1 ? `as good: ${best.moves.slice(1).join(', ')}` : undefined,
  ];
}

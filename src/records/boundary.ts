// Where one game ends and the next begins. A heading, a tag, a result or the move number 1 always says so. A blank
// line, a title or a line end may, and then the moves that follow go to the reading in which more are legal.
import type { Line } from './lines.ts';
import type { Standing } from './scan.ts';

/** Fewer moves than this could be one turn of a double-spaced game, or numbers in a title. */
export const FEWEST_MOVES = 3;

/** How far some lines can be played. */
export interface Reach {
  readonly count: number;
  readonly isAll: boolean;
}

/** The game so far, and what comes next. */
export interface Junction<P> {
  /** Undefined after a fault. */
  readonly standing: Standing<P> | undefined;
  readonly isOver: boolean;
  readonly isClosed: boolean;
  readonly isOneLine: boolean;
  /** Whether a mere line end parted this game from a sound one above it. */
  readonly hasGameALine: boolean;
  /** Whether the game's last paragraph was too short to be a game. */
  readonly isSpacedOut: boolean;
  /** The lines without moves that come between. */
  readonly gap: readonly Line[];
  readonly line: Line;
  /** Plays the paragraph that `line` begins: from a standing, or else from the start. */
  readonly reach: (from?: Standing<P>) => Reach;
}

/** `unsure` goes on with the same game, though the moves would do for a new one too. */
export function crossing<P>(junction: Junction<P>): 'new' | 'same' | 'unsure' {
  const { standing, isOver, gap, line, reach } = junction;
  const verdict = (isNew: boolean): 'new' | 'same' => (isNew ? 'new' : 'same');
  const number = /^(\d+) ?[.):](?! ?\.)/.exec(line.text)?.[1];
  if (number !== undefined && !junction.isClosed) return verdict(number === '1');
  const isApart = gap.length > 0;
  if (!isApart && !junction.isOneLine && !isOver && !junction.isClosed) return 'same';
  const anew = reach();
  if (anew.count === 0 && anew.isAll) return 'same';
  const isPlainBreak = isApart && !junction.isSpacedOut;
  if (junction.isClosed || (isOver && isPlainBreak)) return 'new';
  // After a fault the moves cannot be tried as a continuation, so only the layout of the file can part two games.
  const isParted =
    (isPlainBreak && gap.some(({ kind }) => kind === 'blank')) ||
    (junction.isOneLine && junction.hasGameALine);
  if (!standing) return verdict(isParted && anew.count > 0);
  if (anew.count < (isPlainBreak ? 1 : FEWEST_MOVES)) return 'same';
  const onward = reach(standing);
  if (!onward.isAll) return verdict(anew.count > onward.count);
  return anew.isAll && anew.count >= FEWEST_MOVES && gap.some(({ kind }) => kind === 'blank')
    ? 'unsure'
    : 'same';
}

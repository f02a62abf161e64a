import { compareValues } from '../../core/ordering.ts';
import type { Value } from '../../core/value.ts';

/** Steele's ten marks, and none. */
export type Mark = '' | '!' | '!!' | '?' | '?!' | '?=' | '?=!' | '??' | '??!' | '???' | '???!';

/** How the only winning move is marked: `!!`, as in Steele's legend, or `!`, as in the games that he printed. */
export type MarkStyle = 'legend' | 'printed';

export const MARK_MEANINGS: Readonly<Record<Exclude<Mark, ''>, string>> = {
  '!': 'the one best move',
  '!!': 'the only move that keeps the win or the draw',
  '?': 'wins more slowly or loses sooner, or gives up points',
  '?!': 'the only move that is not among the best',
  '?=': 'turns a win into a draw',
  '?=!': 'the only move that turns the win into a draw',
  '??': 'turns a draw into a loss',
  '??!': 'the only move that turns the draw into a loss',
  '???': 'turns a win into a loss',
  '???!': 'the only move that turns the win into a loss',
};

/** `played` is one of `all`, which are the values of every move for whoever chooses, best first. */
export function markOf(played: Value, all: readonly Value[], style: MarkStyle = 'legend'): Mark {
  const [best] = all;
  const bestCount = all.filter((move) => compareValues(move, best) === 0).length;
  const isSoleOfOutcome = all.filter((move) => move.value === played.value).length === 1;
  if (compareValues(played, best) === 0) {
    if (all.length === 1 || bestCount > 1) return '';
    return isSoleOfOutcome && (style === 'legend' || best.value === 'draw') ? '!!' : '!';
  }
  if (played.value === best.value) return bestCount === all.length - 1 ? '?!' : '?';
  const mark = played.value === 'draw' ? '?=' : best.value === 'draw' ? '??' : '???';
  return isSoleOfOutcome ? `${mark}!` : mark;
}

/** Whether the move gave away a win or a draw. */
export function isMistake(mark: Mark): boolean {
  return /^\?[?=]/.test(mark);
}

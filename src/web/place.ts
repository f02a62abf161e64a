// The position and the game go along from view to view.
import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Link, View } from './link.ts';
import { link } from './navigation.ts';

export type Line = Pick<Link, 'position' | 'moves' | 'ply' | 'side'>;

/** The line on the board, in a view whose link does not spell it out. */
const shownLine = signal<Line | undefined>(undefined);

export function useShownLine(line: Line | undefined): void {
  useLayoutEffect(() => {
    shownLine.value = line;
    return () => void (shownLine.value = undefined);
  }, [JSON.stringify(line)]);
}

/** The same place in another view. A record comes along for as long as the moves are its own. */
export function linkTo(view: View): Link {
  const { game, rules, id, slips, level, puzzle, view: current = 'board' } = link.value;
  const { record, number }: Link = puzzle === undefined ? link.value : {};
  if (view === current) return link.value;
  // A review opens at its first move, and every other view at its last.
  const usual = (shown: View, moves: Line['moves']): number =>
    shown === 'review' ? 0 : (moves?.length ?? 0);
  const { position, moves, side, ply = usual(current, moves) } = { ...link.value, ...shownLine.value };
  const isRecord = view === 'review' && record !== undefined;
  return {
    game,
    rules,
    id,
    record,
    number,
    side,
    slips,
    level,
    ...(!isRecord && { position, moves }),
    ply: ply === usual(view, moves) ? undefined : ply,
    view: view === 'board' ? undefined : view,
  };
}

import type { JSX } from 'preact';
import type { Value } from '../../core/value.ts';
import { counted } from '../../core/words.ts';
import { badgeText } from '../../pictures/moves.ts';

/** What a move does for the player who chooses it. */
export function valueWords({ value, plies }: Value): string {
  if (plies === null) return 'draws';
  return `${value === 'win' ? 'wins' : 'loses'} in ${counted(plies, 'ply', 'plies')}`;
}

/** As on the board, the sign and the shape say what the colour says. */
export function Badge({ value }: { value: Value }): JSX.Element {
  return (
    <span class={`badge ${value.value}`} aria-hidden="true">
      {badgeText(value)}
    </span>
  );
}

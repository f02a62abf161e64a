import type { JSX } from 'preact';
import type { Value } from '../../core/value.ts';
import { counted } from '../../text/words.ts';
import { badgeText } from '../../pictures/moves.ts';
import type { LegalMove } from '../worker/legal-move.ts';

/** What a move does for the player who chooses it. */
export function valueWords({ value, plies }: Value): string {
  if (plies === null) return 'draws';
  return `${value === 'win' ? 'wins' : 'loses'} in ${counted(plies, 'ply', 'plies')}`;
}

/** Of ranked moves, the wins that are fastest. There are none to point out if every move is as fast. */
export function fastestWins(moves: readonly LegalMove[]): LegalMove[] {
  const fastest = moves.filter(
    ({ value }) => value?.value === 'win' && value.plies === moves[0].value!.plies,
  );
  return fastest.length < moves.length ? fastest : [];
}

/** As on the board, the sign and the shape say what the colour says. */
export function Badge({ value }: { value: Value }): JSX.Element {
  return (
    <span class={`badge ${value.value}`} aria-hidden="true">
      {badgeText(value)}
    </span>
  );
}

import { clause, counted } from '../text/words.ts';
import type { Game } from './game.ts';
import { otherPlayer, type Grundy, type Player, type Value } from './value.ts';

export function grundyText(grundy: Grundy): string {
  return typeof grundy === 'number' ? String(grundy) : `∞(${grundy.infinite.join(', ')})`;
}

/**
 * A value as a sentence without its full stop, such as "Black wins in 13 plies". `side` is the player whom
 * the value is for; it is undefined where positions do not say.
 */
export function describeValue(
  game: Pick<Game, 'players' | 'describeWin'>,
  { value, plies }: Value,
  side: Player | undefined,
): string {
  if (plies === null) return 'Draw';
  const distance = counted(plies, 'ply', 'plies');
  if (side === undefined) {
    if (plies === 0) return `The player to move has ${value === 'win' ? 'won' : 'lost'}`;
    return `The player to move ${value === 'win' ? 'wins' : 'loses'} in ${distance}`;
  }
  const winner = game.players[value === 'win' ? side : otherPlayer(side)];
  return clause(winner, plies === 0 ? 'has won' : (game.describeWin?.(plies) ?? `wins in ${distance}`));
}

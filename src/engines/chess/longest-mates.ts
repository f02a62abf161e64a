// The kernel stops at the longest distance that a byte can hold, and leaves whatever lasts longer as a draw. With
// five men those are a few positions of KPPvKP, so they are decided one at a time, with the plain move generator.
import type { TierValues } from '../../core/space.ts';
import { legalMoves } from '../../games/chess/moves.ts';
import type { Position } from '../../games/chess/position.ts';
import type { ChessTier } from '../../games/chess/space.ts';
import { unmoves } from '../../games/chess/unmoves.ts';
import { DECIDED, DRAWN, paletteUpTo } from './layout.ts';

function positionsWith(tier: ChessTier, symbols: Uint8Array, symbol: number): Position[] {
  const positions: Position[] = [];
  for (let index = symbols.indexOf(symbol); index >= 0; index = symbols.indexOf(symbol, index + 1))
    positions.push(tier.positionAt(index)!);
  return positions;
}

/** Completes a tier whose symbols are right up to `deepest` plies. Its dependencies must all be shorter than that. */
export function addLongestMates(
  tier: ChessTier,
  narrow: Uint8Array,
  deepest: number,
  valuesOf: (dependency: ChessTier) => TierValues,
): TierValues {
  const symbols = new Uint16Array(narrow);
  let values = { palette: paletteUpTo(deepest), symbols };
  const isWon = (position: Position): boolean => {
    const home = tier.space.tierOf(position)!;
    const held = home === tier ? values : valuesOf(home);
    return held.palette[held.symbols[home.indexOf(position)]]?.value === 'win';
  };
  let latest = positionsWith(tier, narrow, DECIDED + deepest);
  for (let ply = deepest + 1; ; ply++) {
    latest = latest.flatMap(unmoves).filter((position) => {
      if (symbols[tier.indexOf(position)] !== DRAWN) return false;
      if (ply % 2 === 0 && !legalMoves(position).every(isWon)) return false;
      for (const index of tier.everyIndexOf(position)) symbols[index] = DECIDED + ply;
      return true;
    });
    if (latest.length === 0) return values;
    values = { palette: paletteUpTo(ply), symbols };
  }
}

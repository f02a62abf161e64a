// The files in which a game's players keep their games.
import type { Player } from './value.ts';

/** PGN, and PDN, which is PGN for draughts. */
export interface MovetextFormat<P> {
  readonly name: 'pgn' | 'pdn';
  /** What a file's `Variant` tag, or in PDN its `GameType`, may say. The first is written. */
  readonly variants: readonly string[];
  formatFen(position: P): string;
  formatMove(from: P, to: P): string;
}

export interface SgfFormat {
  readonly name: 'sgf';
  /** What a file's `GM` property says. */
  readonly gameType: number;
}

export type RecordFormat<P> = MovetextFormat<P> | SgfFormat;

/** The players whom a file calls Black and White. Where neither has such a name, Black is the first. */
export function colourSides([first, second]: readonly string[]): { B: Player; W: Player } {
  return /^white$/i.test(first) || /^black$/i.test(second) ? { B: 1, W: 0 } : { B: 0, W: 1 };
}

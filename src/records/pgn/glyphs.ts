// Numeric annotation glyphs: PGN writes "!" as $1, and so on.

export const GLYPH_SYMBOLS: Readonly<Record<string, number>> = {
  '!': 1,
  '?': 2,
  '!!': 3,
  '??': 4,
  '?=': 4,
  '!?': 5,
  '?!': 6,
  '□': 7,
  '=': 10,
  '∞': 13,
  '⩲': 14,
  '+=': 14,
  '+/=': 14,
  '⩱': 15,
  '=+': 15,
  '=/+': 15,
  '±': 16,
  '+/-': 16,
  '∓': 17,
  '-/+': 17,
  '+-': 18,
  '-+': 19,
  N: 146,
};

/** The glyphs that judge the move, rather than the position, as marks. */
export const GLYPH_MARKS: readonly (string | undefined)[] = [
  undefined,
  '!',
  '?',
  '!!',
  '??',
  '!?',
  '?!',
  '□',
  '□',
  '??',
];

/** The nearest glyph to a mark such as "!" or "?=!". */
export function glyphOf(mark: string): number {
  return GLYPH_SYMBOLS[mark.slice(0, 2)] ?? GLYPH_SYMBOLS[mark[0]];
}

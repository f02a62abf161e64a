import type { Piece } from '../core/diagram.ts';
import { paint, type Colour } from './colours.ts';
import { circle, element, escapeMarkup, text, type Spot } from './svg.ts';

const COLOUR_WORD = /\b(black|white|red|blue|yellow|green|grey|orange|purple)\b/;
const GLYPH_FONTS = "'DejaVu Sans', 'Segoe UI Symbol', 'Apple Symbols', 'Noto Sans Symbols 2', serif";
/** Asks for a glyph's plain form, not an emoji. */
const AS_TEXT = '\uFE0E';

function namedColour(name: string | undefined): Colour | undefined {
  return COLOUR_WORD.exec(name?.toLowerCase() ?? '')?.[1] as Colour | undefined;
}

/** Unicode has six hollow figurines and then the same six solid. The board would show through a hollow one. */
function solidForm(glyph: string): string {
  return glyph.replace(/[♔-♙]/, (hollow) => String.fromCharCode(hollow.charCodeAt(0) + 6));
}

function glyphMarkup(glyph: string, { x, y }: Spot, pitch: number): string {
  const size = 0.84 * pitch;
  const style = {
    x,
    y: y + 0.36 * size,
    'font-size': size,
    'font-family': GLYPH_FONTS,
    'text-anchor': 'middle',
  };
  const layer = (form: string, colour: Colour): string =>
    element('text', { ...style, ...paint(colour) }, escapeMarkup(form.replace(/[♔-♟]$/, `$&${AS_TEXT}`)));
  return (solidForm(glyph) === glyph ? '' : layer(solidForm(glyph), 'white')) + layer(glyph, 'black');
}

/**
 * A piece has the colour that its owner is named after. Otherwise the first player's are black and the
 * second's white, and they bear their letter. In grey print, a ring tells the second player's apart.
 */
export function pieceMarkup(piece: Piece, centre: Spot, pitch: number, players?: readonly string[]): string {
  if (piece.glyph) return glyphMarkup(piece.glyph, centre, pitch);
  const { owner } = piece;
  const disc = (colour: Colour): string => circle(centre, 0.33 * pitch, paint(colour, 'black', 1.5));
  if (owner === undefined) return disc(namedColour(piece.name) ?? 'slate');
  const named = namedColour(players?.[owner]) ?? namedColour(piece.name);
  if (named) {
    const needsRing = owner === 1 && !['black', 'white', 'yellow'].includes(named);
    return disc(named) + (needsRing ? circle(centre, 0.2 * pitch, paint(undefined, 'white', 2.5)) : '');
  }
  const [body, letter] = owner === 0 ? (['black', 'white'] as const) : (['white', 'black'] as const);
  return disc(body) + text(centre, piece.letter, { size: 0.34 * pitch, colour: letter, bold: true });
}

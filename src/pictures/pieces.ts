import type { Layout, Piece } from '../core/diagram.ts';
import { paint, type Colour } from './colours.ts';
import { UNIT, type BoardGeometry } from './geometry.ts';
import { circle, element, escapeMarkup, line, text, type Spot } from './svg.ts';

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
  if (piece.mark !== undefined) {
    const named = namedColour(owner === undefined ? piece.name : players?.[owner]);
    const body = named ?? (owner === undefined ? 'slate' : owner === 0 ? 'black' : 'white');
    // The second player's mark is dark on a light centre, whatever the colour, so that grey print tells them apart.
    const isHollow = owner === 1 && body !== 'black';
    // A dark page makes slate pale, and paper dark.
    const light = body === 'slate' ? 'paper' : 'white';
    const colour = isHollow || body === 'white' || body === 'yellow' ? 'black' : light;
    const inner = isHollow ? circle(centre, 0.25 * pitch, paint('white')) : '';
    return disc(body) + inner + text(centre, piece.mark, { size: 0.36 * pitch, colour, bold: true });
  }
  if (owner === undefined) return disc(namedColour(piece.name) ?? 'slate');
  const named = namedColour(players?.[owner]) ?? namedColour(piece.name);
  if (named) {
    const needsRing = owner === 1 && !['black', 'white', 'yellow'].includes(named);
    return disc(named) + (needsRing ? circle(centre, 0.2 * pitch, paint(undefined, 'white', 2.5)) : '');
  }
  const [body, letter] = owner === 0 ? (['black', 'white'] as const) : (['white', 'black'] as const);
  return disc(body) + text(centre, piece.letter, { size: 0.34 * pitch, colour: letter, bold: true });
}

// A board of dots, whose points are the segments between them.

/** Whether a piece on a segment is shown by drawing that segment. Any other stands on it. */
export function drawsSegment({ owner, glyph }: Piece): boolean {
  return owner === undefined && glyph === undefined;
}

function endsOf({ x, y }: Spot, direction: 'horizontal' | 'vertical'): [Spot, Spot] {
  const [across, down] = direction === 'horizontal' ? [UNIT, 0] : [0, UNIT];
  return [
    { x: x - across, y: y - down },
    { x: x + across, y: y + down },
  ];
}

export function segmentsMarkup(
  { points }: Layout,
  { centres }: BoardGeometry,
  contents: readonly (Piece | undefined)[],
): string[] {
  const dots = new Map<string, Spot>();
  const lines = points.flatMap(({ segment }, point) => {
    if (!segment) return [];
    const ends = endsOf(centres[point], segment);
    for (const end of ends) dots.set(`${Math.round(end.x)},${Math.round(end.y)}`, end);
    const isDrawn = contents[point] && drawsSegment(contents[point]);
    return [line(...ends, isDrawn ? paint(undefined, 'slate', 12) : paint(undefined, 'rule', 2))];
  });
  return [...lines, ...[...dots.values()].map((dot) => circle(dot, 10, paint('ink')))];
}

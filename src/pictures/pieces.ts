import { FIGURES, type Layout, type Piece } from '../core/diagram.ts';
import { roleOf } from '../core/places.ts';
import type { Player } from '../core/value.ts';
import { paint, type Colour } from './colours.ts';
import { sizeAt, UNIT, type BoardGeometry } from './geometry.ts';
import { shapeMarkup } from './shapes.ts';
import { box, circle, element, escapeMarkup, line, placed, text, type Spot } from './svg.ts';

const COLOUR_WORD = /\b(black|white|red|blue|yellow|green|grey|orange|purple)\b/;
const GLYPH_FONTS = "'DejaVu Sans', 'Segoe UI Symbol', 'Apple Symbols', 'Noto Sans Symbols 2', serif";
/** Unicode's, in the order of `FIGURES`: six white and then six black. */
const FIGURINES = '♔♕♖♗♘♙♚♛♜♝♞♟';

function namedColour(name: string | undefined): Colour | undefined {
  return COLOUR_WORD.exec(name?.toLowerCase() ?? '')?.[1] as Colour | undefined;
}

export function playerColour(owner: Player, players?: readonly string[]): Colour {
  return namedColour(players?.[owner]) ?? (owner === 0 ? 'black' : 'white');
}

function bodyColour({ owner, name }: Piece, players?: readonly string[]): Colour {
  return owner === undefined ? (namedColour(name) ?? 'slate') : playerColour(owner, players);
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
  return element('text', { ...style, ...paint('black') }, escapeMarkup(glyph));
}

/** A piece that has a look, or a figurine of chess for its glyph or its mark. Any other gives undefined. */
function shapedMarkup(
  piece: Piece,
  players: readonly string[] | undefined,
  isFlipped: boolean,
): string | undefined {
  const figurine = Array.from(FIGURINES).indexOf(piece.glyph ?? piece.mark ?? '');
  const look = piece.look ?? (figurine < 0 ? undefined : { shape: FIGURES[figurine % 6] });
  const colour = piece.glyph ? (figurine < 6 ? 'white' : 'black') : bodyColour(piece, players);
  return look && shapeMarkup(piece, look, colour, isFlipped);
}

/**
 * A piece has the colour that its owner is named after. Otherwise the first player's are black and the
 * second's white, and they bear their letter. In grey print, a ring tells the second player's apart.
 */
export function pieceMarkup(
  piece: Piece,
  centre: Spot,
  pitch: number,
  players?: readonly string[],
  isFlipped = false,
): string {
  const shaped = shapedMarkup(piece, players, isFlipped);
  if (shaped) return placed({ width: 0, height: 0, body: shaped }, centre, pitch / 100);
  if (piece.glyph) return glyphMarkup(piece.glyph, centre, pitch);
  const { owner } = piece;
  const disc = (colour: Colour): string => circle(centre, 0.33 * pitch, paint(colour, 'black', 1.5));
  if (piece.mark !== undefined) {
    const body = bodyColour(piece, players);
    // The second player's mark is dark on a light centre, whatever the colour, so that grey print tells them apart.
    const isHollow = owner === 1 && body !== 'black';
    // In a dark theme, slate turns pale and paper turns dark, so paper contrasts with slate in both themes.
    const light = body === 'slate' ? 'paper' : 'white';
    const colour = isHollow || body === 'white' || body === 'yellow' ? 'black' : light;
    const inner = isHollow ? circle(centre, 0.25 * pitch, paint('white')) : '';
    return disc(body) + inner + text(centre, piece.mark, { size: 0.36 * pitch, colour, bold: true });
  }
  if (owner === undefined) return disc(bodyColour(piece));
  const named = namedColour(players?.[owner]) ?? namedColour(piece.name);
  if (named) {
    const needsRing = owner === 1 && !['black', 'white', 'yellow'].includes(named);
    return disc(named) + (needsRing ? circle(centre, 0.2 * pitch, paint(undefined, 'white', 2.5)) : '');
  }
  const [body, letter] = owner === 0 ? (['black', 'white'] as const) : (['white', 'black'] as const);
  return disc(body) + text(centre, piece.letter, { size: 0.34 * pitch, colour: letter, bold: true });
}

/** A frame round each piece of the line or chain that has ended the game. On cells it is square, unlike a nought. */
export function decisiveMarkup(
  { style, ground }: Layout,
  { centres, pitch }: BoardGeometry,
  points: readonly number[] = [],
): string {
  const rx = pitch * (!ground && (style === 'cells' || style === 'chequered') ? 0.1 : 0.44);
  const frames = points.map((point) =>
    box(centres[point], 0.88 * pitch, 0.88 * pitch, { rx, ...paint(undefined, 'green', 4) }),
  );
  return frames.length > 0 ? element('g', { class: 'decisive' }, ...frames) : '';
}

const COVERED_SCALE = 0.4;

/** The covered pieces of each stack, small and from the top down, along the right side of its point. */
export function stacksMarkup(
  beneath: readonly (readonly Piece[])[],
  { centres, pitch }: BoardGeometry,
  players?: readonly string[],
): string[] {
  return beneath.flatMap((covered, point) => {
    const { x, y } = centres[point];
    const spacing = pitch * Math.min(0.28, 0.66 / Math.max(1, covered.length - 1));
    const discs = covered.map((piece, depth) => {
      const picture = { width: 0, height: 0, body: pieceMarkup(piece, { x: 0, y: 0 }, pitch, players) };
      return placed(
        picture,
        { x: x + 0.35 * pitch, y: y + spacing * (depth - (covered.length - 1) / 2) },
        COVERED_SCALE,
      );
    });
    return discs.reverse();
  });
}

/** Whether a piece on this point is drawn as a wall, a segment or half a domino. Any other stands on its point. */
export function isDrawnAsLine(layout: Layout, point: number, piece: Piece): boolean {
  if (piece.look?.shape === 'domino') return true;
  return layout.points[point].segment ? drawsSegment(piece) : roleOf(layout, point) !== 'cell';
}

/** The pieces in the gaps between cells. Every edge lies below every body, so that the parts of a wall merge. */
export function wallsMarkup(
  layout: Layout,
  geometry: BoardGeometry,
  contents: readonly (Piece | undefined)[],
  players?: readonly string[],
): string[] {
  const walls = contents.flatMap((piece, point) =>
    piece && roleOf(layout, point) !== 'cell' ? [{ piece, point }] : [],
  );
  const part = (point: number, colour: Colour, spread: number): string =>
    box(geometry.centres[point], ...sizeAt(layout, geometry, point), paint(colour, colour, spread));
  return [
    ...walls.map(({ point }) => part(point, 'slate', 3)),
    ...walls.map(({ piece, point }) => part(point, bodyColour(piece, players), 0.6)),
  ];
}

// A board of dots, whose points are the segments between them.

/** Whether a piece on a segment is shown by drawing that segment. Any other stands on it. */
function drawsSegment({ owner, glyph }: Piece): boolean {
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
  const drawn = new Set(
    points.flatMap(({ x, y }, point) =>
      contents[point] && drawsSegment(contents[point]) ? [`${x},${y}`] : [],
    ),
  );
  // A position does not say who closed a box, so all have one colour.
  const boxes = points.flatMap(({ x, y, segment }, point) => {
    const sides = [`${x},${y}`, `${x - 1},${y + 1}`, `${x + 1},${y + 1}`, `${x},${y + 2}`];
    if (segment !== 'horizontal' || !sides.every((side) => drawn.has(side))) return [];
    const opposite = centres[points.findIndex((other) => other.x === x && other.y === y + 2)];
    return box({ x: opposite.x, y: (opposite.y + centres[point].y) / 2 }, 1.6 * UNIT, 1.6 * UNIT, {
      rx: 8,
      ...paint('shade'),
    });
  });
  return [...boxes, ...lines, ...[...dots.values()].map((dot) => circle(dot, 10, paint('ink')))];
}

// The pieces that have a look of their own. Each is drawn in a square of 100 around the origin, with y downward.
import type { Piece, PieceLook } from '../core/diagram.ts';
import { paint, type Colour } from './colours.ts';
import { figureMarkup } from './figures.ts';
import { arrowhead, box, circle, element, line, text } from './svg.ts';

const ORIGIN = { x: 0, y: 0 };
const CROWN = 'M-17 12l-4-23l12 10l9-16l9 16l12-10l-4 23z';
/** A shogi piece that points up. */
const WEDGE = 'M0-46l34 12l8 78h-84l8-78z';

function inkOn(colour: Colour): Colour {
  return colour === 'white' || colour === 'yellow' ? 'black' : colour === 'slate' ? 'paper' : 'white';
}

function signMarkup(letter: string, reach: number, colour: Colour): string {
  const stroke = { ...paint(undefined, colour, reach / 2.8), 'stroke-linecap': 'round' };
  if (/o/i.test(letter)) return circle(ORIGIN, 1.1 * reach, stroke);
  return element('path', {
    d: `M${-reach} ${-reach}L${reach} ${reach}M${reach} ${-reach}L${-reach} ${reach}`,
    ...stroke,
  });
}

/** A dot for each step, and a point for each slide. */
function tileMarkup({ letter, mark = letter, owner }: Piece, look: PieceLook, isFlipped: boolean): string {
  const { forward = { x: 0, y: -1 }, reach = [], isPromoted } = look;
  const sign = isFlipped ? -1 : 1;
  const angle = (Math.atan2(sign * forward.x, -sign * forward.y) * 180) / Math.PI;
  const middle = { x: -3 * sign * forward.x, y: -3 * sign * forward.y };
  const moves = reach.map(({ x, y, slides }) => {
    const scale = sign / Math.max(Math.abs(x), Math.abs(y));
    const at = (distance: number) => ({
      x: middle.x + distance * scale * x,
      y: middle.y + distance * scale * y,
    });
    return slides
      ? arrowhead(middle, at(x * y === 0 ? 34 : 29), 13, 'black')
      : circle(at(x * y === 0 ? 28 : 25), 4, paint('black'));
  });
  return [
    element('path', {
      d: WEDGE,
      transform: `rotate(${Math.round(angle)})`,
      ...paint(owner === 1 ? 'dark-wood' : 'wood', 'black', 2),
    }),
    ...moves,
    text(middle, mark, { size: 36, colour: isPromoted ? 'crimson' : 'black', bold: true }),
  ].join('');
}

/** The bits of the rank, from the highest: short, dark, square and hollow. */
function traitsMarkup(rank: number): string {
  const [isShort, isDark, isSquare, isHollow] = [8, 4, 2, 1].map((bit) => (rank & bit) !== 0);
  const [top, style] = [isShort ? 0 : -30, paint(isDark ? 'brown' : 'wood', 'black', 2.5)];
  const side = isSquare ? `M-24 ${top + 9}V41H24V${top + 9}z` : `M-22 ${top}V32a22 10 0 0 0 44 0V${top}z`;
  return [
    element('path', { d: side, ...style }),
    isSquare
      ? element('path', { d: `M-24 ${top + 9}l6-19h36l6 19z`, 'stroke-linejoin': 'round', ...style })
      : element('ellipse', { cx: 0, cy: top, rx: 22, ry: 10, ...style }),
    isHollow ? element('ellipse', { cx: 0, cy: top, rx: 11, ry: 5, ...paint('black') }) : '',
  ].join('');
}

const MAX_SEEDS_DRAWN = 24;
const SEED_COLOURS = ['wood', 'green', 'orange'] as const;

/** Seeds lie in a spiral, as in a sunflower. Their number stands below them. */
export function seedsMarkup(count: number): string {
  const seeds = Array.from({ length: Math.min(count, MAX_SEEDS_DRAWN) }, (_, index) => {
    const [angle, reach] = [
      2.4 * index,
      Math.min(10, 25 / Math.sqrt(Math.min(count, MAX_SEEDS_DRAWN))) * Math.sqrt(index + 0.5),
    ];
    return circle(
      { x: reach * Math.cos(angle), y: reach * Math.sin(angle) - 8 },
      7,
      paint(SEED_COLOURS[index % 3], 'black', 1.2),
    );
  });
  return seeds.join('') + text({ x: 0, y: 29 }, String(count), { size: 20, colour: 'white', bold: true });
}

export function shapeMarkup(piece: Piece, look: PieceLook, colour: Colour, isFlipped: boolean): string {
  const { shape, rank = 1, onDisc } = look;
  const [solid, ink] = [paint(colour, 'black', 2.5), inkOn(colour)];
  // In grey print, a ring tells the second player's colour from the first's.
  const ring = (radius: number): string =>
    piece.owner === 1 && ink === 'white' && colour !== 'black'
      ? circle(ORIGIN, radius, paint(undefined, 'white', 4))
      : '';
  switch (shape) {
    case 'disc':
      return circle(ORIGIN, 38, solid) + circle(ORIGIN, 28, paint(undefined, 'grey', 2)) + ring(20);
    case 'crowned':
      return (
        circle(ORIGIN, 38, solid) +
        ring(30) +
        element('path', { d: CROWN, 'stroke-linejoin': 'round', ...paint('yellow', 'black', 2) })
      );
    case 'stone':
      return circle(ORIGIN, 46, paint(colour, 'black', 2)) + ring(28);
    case 'nested':
      return circle(ORIGIN, 10 + 30 * rank, solid) + ring(5 + 21 * rank);
    case 'sign':
      return signMarkup(piece.letter, 23, /o/i.test(piece.letter) ? 'blue' : 'ink');
    case 'cube':
      return (
        box(ORIGIN, 88, 88, { rx: 10, ...paint('wood', 'black', 2) }) + signMarkup(piece.letter, 19, 'black')
      );
    case 'square':
      return (
        box(ORIGIN, 94, 94, { rx: 5, ...paint('brown', 'black', 2) }) +
        box(ORIGIN, 62, 62, paint(undefined, 'dark-wood', 2))
      );
    case 'domino':
      return box(ORIGIN, 80, 80, { rx: 12, ...solid });
    case 'arrow':
      return (
        box(ORIGIN, 84, 84, { rx: 8, ...paint('brown') }) +
        line({ x: -24, y: 24 }, { x: 14, y: -14 }, paint(undefined, 'wood', 5)) +
        element('path', { d: 'M-30 16h14v14M-22 8h14v14', ...paint(undefined, 'wood', 4) }) +
        arrowhead(ORIGIN, { x: 28, y: -28 }, 24, 'wood')
      );
    case 'seeds':
      return circle(ORIGIN, 40, paint('brown')) + seedsMarkup(rank);
    case 'tile':
      return tileMarkup(piece, look, isFlipped);
    case 'traits':
      return traitsMarkup(rank);
    default: {
      const figure = figureMarkup(shape, colour, ink, piece.mark ?? piece.letter.toUpperCase());
      return onDisc
        ? circle(ORIGIN, 46, paint('wood', colour, 4)) + element('g', { transform: 'scale(0.76)' }, figure)
        : figure;
    }
  }
}

import type { Layout } from '../../core/diagram.ts';
import { boardPicture, type Decoration, type Scene } from '../../pictures/board.ts';
import { boardGeometry, type Geometry } from '../../pictures/geometry.ts';
import { pieceMarkup } from '../../pictures/pieces.ts';
import { drawsSegment } from '../../pictures/segments.ts';
import { placed, type Picture, type Spot } from '../../pictures/svg.ts';
import type { BoardDescription, Crossing } from '../worker/catalogue.ts';
import type { Contents } from '../worker/legal-move.ts';

const STUD_SCALE = 0.2;

/** Points are labelled as moves name them: by number, or by coordinates. */
export function viewOf({ grid, points, style }: Layout, flipped?: boolean): Decoration {
  const numbered = grid !== undefined && points[0].name === '1';
  return { flipped, numbered, coordinates: grid ? !numbered : style === 'graph' };
}

function middleOf(points: readonly number[], { centres }: Geometry): Spot {
  const mean = (axis: keyof Spot): number =>
    points.reduce((sum, point) => sum + centres[point][axis], 0) / points.length;
  return { x: mean('x'), y: mean('y') };
}

/** Small pieces of a player's colour, along the two sides that the player must join. */
function studsMarkup({ piece, from, to }: Crossing, geometry: Geometry, players: Scene['players']): string {
  const { centres, pitch } = geometry;
  const [start, end] = [middleOf(from, geometry), middleOf(to, geometry)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  if (!(length > 0)) return '';
  const stud = { width: 0, height: 0, body: pieceMarkup(piece, { x: 0, y: 0 }, pitch, players) };
  const side = (points: readonly number[], reach: number): string[] =>
    points.map((point) => {
      const { x, y } = centres[point];
      return placed(stud, { x: x + reach * (end.x - start.x), y: y + reach * (end.y - start.y) }, STUD_SCALE);
    });
  return [...side(from, -pitch / 2 / length), ...side(to, pitch / 2 / length)].join('');
}

/** A board as the page shows it. */
export function groundPicture({ layout, crossings }: BoardDescription, scene: Scene): Picture {
  const shown = { ...viewOf(layout, scene.flipped), ...scene };
  const picture = boardPicture(layout, shown);
  const studs = crossings.map((crossing) =>
    studsMarkup(crossing, boardGeometry(layout, shown), scene.players),
  );
  return { ...picture, body: picture.body + studs.join('') };
}

/** The lines between dots are part of the board. All other pieces stand on it, and are animated. */
export function layersOf({ points }: Layout, contents: Contents): { drawn: Contents; standing: Contents } {
  const drawn = contents.map((piece, point) =>
    piece && points[point].segment && drawsSegment(piece) ? piece : undefined,
  );
  const standing = drawn.some(Boolean)
    ? contents.map((piece, point) => (drawn[point] ? undefined : piece))
    : contents;
  return { drawn, standing };
}

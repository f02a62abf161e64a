// Mirrors as permutations of a board's points. They come from the drawing, and need not preserve the rules.
import type { Layout, Permutation } from '../../core/diagram.ts';

/** "line" is whichever of the vertical and the horizontal centre line has fewer points on it. */
export const MIRRORS = ['origin', 'line', 'diagonal', 'vertical', 'horizontal', 'antidiagonal'] as const;

export type Mirror = (typeof MIRRORS)[number];

const TOLERANCE = 0.02;

/** Around the centre, with y growing downward. The diagonal runs from the top left. */
const MAPS: Record<Exclude<Mirror, 'line'>, (x: number, y: number) => [number, number]> = {
  origin: (x, y) => [-x, -y],
  vertical: (x, y) => [-x, y],
  horizontal: (x, y) => [x, -y],
  diagonal: (x, y) => [y, x],
  antidiagonal: (x, y) => [-y, -x],
};

/** A grid is taken by its rows and columns, however it slants. */
function centredSpots({ points, grid }: Layout): { x: number; y: number }[] {
  const spots = grid
    ? points.map((_, point) => ({ x: point % grid.width, y: Math.floor(point / grid.width) }))
    : points;
  const mean = (axis: 'x' | 'y'): number => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
  const [centreX, centreY] = [mean('x'), mean('y')];
  return spots.map(({ x, y }) => ({ x: x - centreX, y: y - centreY }));
}

export function fixedPoints(images: Permutation): number[] {
  return images.filter((image, point) => image === point);
}

/** Undefined where the mirror does not carry the board onto itself. */
export function reflectionOf(layout: Layout, mirror: Mirror): Permutation | undefined {
  if (mirror === 'line') {
    const lines = [reflectionOf(layout, 'vertical'), reflectionOf(layout, 'horizontal')].filter(
      (line) => !!line,
    );
    return lines.sort((a, b) => fixedPoints(a).length - fixedPoints(b).length).at(0);
  }
  const spots = centredSpots(layout);
  const images = spots.map((spot) => {
    const [x, y] = MAPS[mirror](spot.x, spot.y);
    return spots.findIndex((other) => Math.hypot(other.x - x, other.y - y) < TOLERANCE);
  });
  return images.every((image, point) => images[image] === point) ? images : undefined;
}

// Boards made of rows and columns: grids, and the segments between dots.
import { withArticle } from '../../text/words.ts';
import type { Permutation, GridPlace, Point } from '../../core/diagram.ts';
import { upTo } from '../../program/geometry.ts';
import {
  cellFrom,
  latticeOf,
  orientations,
  pointsWhere,
  rayFrom,
  type Board,
  type Lattice,
  type Line,
  type Vector,
} from './board.ts';

// prettier-ignore
export const COMPASS: Record<string, Vector[]> = {
  up: [[0, -1]], down: [[0, 1]], left: [[-1, 0]], right: [[1, 0]],
  'up-left': [[-1, -1]], 'up-right': [[1, -1]], 'down-left': [[-1, 1]], 'down-right': [[1, 1]],
};

const GRID_DIRECTIONS: Record<string, Vector[]> = {
  orthogonal: orientations([1, 0]).slice(0, 4),
  diagonal: orientations([1, 1]).slice(0, 4),
  king: Object.values(COMPASS).flat(),
  knight: orientations([1, 2]),
  horizontal: [...COMPASS.left, ...COMPASS.right],
  vertical: [...COMPASS.up, ...COMPASS.down],
  ...COMPASS,
};

/** The lines from edge to edge in these directions, one way only where the opposite direction is not among them. */
export function linesAlong(lattice: Lattice, vectors: readonly Vector[]): Line[] {
  return vectors.flatMap(([across, down, rise = 0]) => {
    const oneWay = !vectors.some(([x, y, z = 0]) => x === -across && y === -down && z === -rise);
    if (!oneWay && (rise || down || across) < 0) return [];
    return upTo(lattice.places.length)
      .filter((cell) => cellFrom(lattice, cell, [-across, -down, -rise]) === undefined)
      .map((cell) => ({ points: [cell, ...rayFrom(lattice, cell, [across, down, rise])], oneWay }));
  });
}

/** Those ways to turn and mirror the places about their middle that carry them onto themselves. */
export function symmetriesOf(
  places: readonly GridPlace[],
  orient: (vector: Vector) => Vector[],
): Permutation[] {
  const sums = upTo(3).map((axis) => places.reduce((sum, place) => sum + place[axis], 0));
  // Scaled by the number of places, the vectors from the middle are whole.
  const fromMiddle = places.map((place): Vector => {
    const part = (axis: number): number => places.length * place[axis] - sums[axis];
    return [part(0), part(1), part(2)];
  });
  const keyOf = ([x, y, z = 0]: Vector): string => `${x} ${y} ${z}`;
  const cellOf = new Map(fromMiddle.map((vector, cell) => [keyOf(vector), cell]));
  const turned = fromMiddle.map(orient);
  const images = turned[0].map((_, turn) => turned.map((vectors) => cellOf.get(keyOf(vectors[turn])) ?? -1));
  return [
    ...new Map(images.filter((image) => !image.includes(-1)).map((image) => [image.join(), image])).values(),
  ];
}

function rectangleRegions(cells: readonly GridPlace[], width: number, height: number): Board['regions'] {
  const where = (test: (column: number, row: number) => boolean): number[] =>
    pointsWhere(cells, ([column, row]) => test(column, row));
  const isEnd = (index: number, length: number): boolean => index === 0 || index === length - 1;
  const isMiddle = (index: number, length: number): boolean => Math.abs(2 * index - length + 1) <= 1;
  return {
    centre: where((column, row) => isMiddle(column, width) && isMiddle(row, height)),
    inner: where((column, row) => !isEnd(column, width) && !isEnd(row, height)),
    rim: where((column, row) => isEnd(column, width) || isEnd(row, height)),
    corners: where((column, row) => isEnd(column, width) && isEnd(row, height)),
    top: where((_, row) => row === 0),
    bottom: where((_, row) => row === height - 1),
    left: where((column) => column === 0),
    right: where((column) => column === width - 1),
  };
}

export function cellsOf(width: number, height: number): GridPlace[] {
  return upTo(width * height).map((cell) => [cell % width, Math.floor(cell / width), 0]);
}

export function numbered(places: readonly Vector[]): Point[] {
  return places.map(([x, y], point) => ({ name: String(point + 1), x, y }));
}

export function gridBoard(width: number, height: number): Board {
  const cells = cellsOf(width, height);
  const lattice = latticeOf(cells, GRID_DIRECTIONS);
  const coloured = (parity: number): number[] =>
    pointsWhere(cells, ([column, row]) => (column + height - 1 - row) % 2 === parity);
  return {
    phrase: withArticle(`${width}×${height} grid`),
    layout: { style: 'cells', points: numbered(cells), edges: [], grid: { width, height } },
    lines: linesAlong(lattice, GRID_DIRECTIONS.orthogonal),
    regions: { ...rectangleRegions(cells, width, height), dark: coloured(0), light: coloured(1) },
    lattice,
    symmetries: symmetriesOf(cells, orientations),
  };
}

/** Dots, segments and boxes lie on one grid of double size. Segments that share a dot are neighbours. */
export function dotsBoard(across: number, down: number): Board {
  const [width, height] = [2 * across - 1, 2 * down - 1];
  const cells = cellsOf(width, height);
  const segments = cells.filter(([x, y]) => (x + y) % 2 === 1);
  const around = ([x, y]: Vector): number[] =>
    upTo(segments.length).filter((i) => Math.abs(segments[i][0] - x) + Math.abs(segments[i][1] - y) === 1);
  const points = numbered(segments).map((point): Point => ({
    ...point,
    segment: point.y % 2 === 0 ? 'horizontal' : 'vertical',
  }));
  const stars = cells.filter(([x, y]) => x % 2 === 0 && y % 2 === 0).map(around);
  return {
    phrase: `the segments between ${across}×${down} dots`,
    layout: { style: 'graph', points, edges: [] },
    lines: stars.flatMap((star) =>
      star.flatMap((a) => star.filter((b) => a < b).map((b) => ({ points: [a, b] }))),
    ),
    regions: rectangleRegions(segments, width, height),
    boxes: cells.filter(([x, y]) => x % 2 === 1 && y % 2 === 1).map(around),
    symmetries: symmetriesOf(segments, orientations),
  };
}

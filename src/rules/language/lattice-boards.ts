// Boards made of rows and columns: grids, rhombi of hexagons, and the segments between dots.
import type { Permutation, Point } from '../../core/diagram.ts';
import { orientations, rayFrom, upTo, type Board, type Lattice, type Line, type Vector } from './board.ts';
import { withArticle } from './phrases.ts';

// prettier-ignore
const COMPASS: Record<string, Vector[]> = {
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

/** Each row of hexagons lies half a cell to the right of the row above. */
const HEX_DIRECTIONS: Record<string, Vector[]> = {
  left: COMPASS.left,
  right: COMPASS.right,
  'up-left': COMPASS.up,
  'up-right': COMPASS['up-right'],
  'down-left': COMPASS['down-left'],
  'down-right': COMPASS.down,
};

/** The lines from edge to edge in these directions, one way only where the opposite direction is not among them. */
export function linesAlong(lattice: Lattice, vectors: readonly Vector[]): Line[] {
  return vectors.flatMap(([across, down]) => {
    const oneWay = !vectors.some(([x, y]) => x === -across && y === -down);
    if (!oneWay && (down < 0 || (down === 0 && across < 0))) return [];
    return upTo(lattice.width * lattice.height)
      .filter((cell) => rayFrom(lattice, cell, [-across, -down]).length === 0)
      .map((cell) => ({ points: [cell, ...rayFrom(lattice, cell, [across, down])], oneWay }));
  });
}

/** The turns and mirrorings of a rectangle that carry the cells onto themselves. */
function rectangleSymmetries(cells: readonly Vector[], width: number, height: number): Permutation[] {
  const fromMiddle = cells.map(([column, row]): Vector => [2 * column - width + 1, 2 * row - height + 1]);
  const keyOf = ([x, y]: Vector): number => 4 * (width + height) * x + y;
  const cellOf = new Map(fromMiddle.map((vector, cell) => [keyOf(vector), cell]));
  const turned = fromMiddle.map(orientations);
  const images = upTo(8).map((turn) => turned.map((vectors) => cellOf.get(keyOf(vectors[turn])) ?? -1));
  return [
    ...new Map(images.filter((image) => !image.includes(-1)).map((image) => [image.join(), image])).values(),
  ];
}

function rectangleRegions(cells: readonly Vector[], width: number, height: number): Board['regions'] {
  const where = (test: (column: number, row: number) => boolean): number[] =>
    upTo(cells.length).filter((cell) => test(...cells[cell]));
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

function cellsOf(width: number, height: number): Vector[] {
  return upTo(width * height).map((cell) => [cell % width, Math.floor(cell / width)]);
}

function numbered(places: readonly Vector[]): Point[] {
  return places.map(([x, y], point) => ({ name: String(point + 1), x, y }));
}

export function gridBoard(width: number, height: number): Board {
  const lattice = { width, height, directions: GRID_DIRECTIONS };
  const cells = cellsOf(width, height);
  const coloured = (parity: number): number[] =>
    upTo(cells.length).filter((cell) => (cells[cell][0] + height - 1 - cells[cell][1]) % 2 === parity);
  return {
    phrase: withArticle(`${width}×${height} grid`),
    layout: { style: 'cells', points: numbered(cells), edges: [], grid: { width, height } },
    lines: linesAlong(lattice, GRID_DIRECTIONS.orthogonal),
    regions: { ...rectangleRegions(cells, width, height), dark: coloured(0), light: coloured(1) },
    lattice,
    symmetries: rectangleSymmetries(cells, width, height),
  };
}

export function hexBoard(width: number, height: number): Board {
  const lattice = { width, height, directions: HEX_DIRECTIONS };
  const points = numbered(
    cellsOf(width, height).map(([column, row]) => [column + row / 2, (row * Math.sqrt(3)) / 2]),
  );
  return {
    // Those symmetries of the grid that break the lines of hexagons are dropped along with any that break a rule.
    ...gridBoard(width, height),
    phrase: withArticle(`${width}×${height} rhombus of hexagons`),
    layout: { style: 'hexagons', points, edges: [], grid: { width, height } },
    lines: linesAlong(lattice, Object.values(HEX_DIRECTIONS).flat()),
    lattice,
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
    symmetries: rectangleSymmetries(segments, width, height),
  };
}

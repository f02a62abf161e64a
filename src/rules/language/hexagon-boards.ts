// Boards of hexagons. Each row lies half a cell to the right of the row above, so a column runs down to the right. A
// triangle and a hexagon are a rhombus with corners cut off, and their cells keep the columns that they have in it.
//
//    a b c          c          b c
//     a b c        b c        a b c
//      a b c      a b c        a b
import { withArticle } from '../../text/words.ts';
import type { GridPlace } from '../../core/diagram.ts';
import { latticeOf, pointsWhere, type Board, type Vector } from './board.ts';
import { COMPASS, cellsOf, gridBoard, linesAlong, numbered, symmetriesOf } from './lattice-boards.ts';

const HEX_DIRECTIONS: Record<string, Vector[]> = {
  left: COMPASS.left,
  right: COMPASS.right,
  'up-left': COMPASS.up,
  'up-right': COMPASS['up-right'],
  'down-left': COMPASS['down-left'],
  'down-right': COMPASS.down,
};

/** A vector between hexagons, turned and mirrored in all twelve ways. */
export function hexOrientations([a, b]: Vector): Vector[] {
  const c = -a - b;
  // prettier-ignore
  const turns: Vector[] = [[a, b], [-b, -c], [c, a], [-a, -b], [b, c], [-c, -a]];
  return [...turns, ...turns.map(([across, down]): Vector => [-across - down, down])];
}

function hexagonsAt(places: readonly GridPlace[]): Pick<Board, 'layout' | 'lines' | 'lattice'> {
  const lattice = latticeOf(places, HEX_DIRECTIONS);
  const left = Math.min(...places.map(([column, row]) => column + row / 2));
  const points = numbered(places.map(([column, row]) => [column + row / 2 - left, (row * Math.sqrt(3)) / 2]));
  return {
    layout: { style: 'hexagons', points, edges: [] },
    lines: linesAlong(lattice, Object.values(HEX_DIRECTIONS).flat()),
    lattice,
  };
}

export function rhombusBoard(width: number, height: number): Board {
  const board = hexagonsAt(cellsOf(width, height));
  return {
    // Those symmetries of the grid that break the lines of hexagons are dropped along with any that break a rule.
    ...gridBoard(width, height),
    ...board,
    phrase: withArticle(`${width}×${height} rhombus of hexagons`),
    layout: { ...board.layout, grid: { width, height } },
  };
}

/** For each side of a board, how many rows lie between it and a cell. It is negative for a cell beyond that side. */
type Sides = Readonly<Record<string, (column: number, row: number) => number>>;

/** The cells of a rhombus of this size that lie within the sides. */
function boardWithin(sides: Sides, size: number, phrase: string): Board {
  const depthsOf = ([column, row]: GridPlace): number[] =>
    Object.values(sides).map((side) => side(column, row));
  const places = cellsOf(size, size).filter((place) => Math.min(...depthsOf(place)) >= 0);
  const sidesAt = (place: GridPlace): number => depthsOf(place).filter((depth) => depth === 0).length;
  const isCentral = (place: GridPlace): boolean =>
    Math.max(...depthsOf(place)) - Math.min(...depthsOf(place)) <= 1;
  const board = hexagonsAt(places);
  return {
    ...board,
    phrase,
    layout: { ...board.layout, places },
    regions: {
      centre: pointsWhere(places, isCentral),
      inner: pointsWhere(places, (place) => sidesAt(place) === 0),
      rim: pointsWhere(places, (place) => sidesAt(place) > 0),
      corners: pointsWhere(places, (place) => sidesAt(place) > 1),
      ...Object.fromEntries(
        Object.entries(sides).map(([name, side]) => [
          name,
          pointsWhere(places, ([column, row]) => side(column, row) === 0),
        ]),
      ),
    },
    symmetries: symmetriesOf(places, hexOrientations),
  };
}

export function triangleBoard(side: number): Board {
  const last = side - 1;
  const sides: Sides = {
    left: (column, row) => column + row - last,
    right: (column) => last - column,
    bottom: (_, row) => last - row,
  };
  return boardWithin(sides, side, `a triangle of hexagons, ${side} to a side`);
}

export function hexagonBoard(side: number): Board {
  const radius = side - 1;
  const sides: Sides = {
    top: (_, row) => row,
    bottom: (_, row) => 2 * radius - row,
    'top-left': (column, row) => column + row - radius,
    'top-right': (column) => 2 * radius - column,
    'bottom-left': (column) => column,
    'bottom-right': (column, row) => 3 * radius - column - row,
  };
  return boardWithin(sides, 2 * radius + 1, `a hexagon of hexagons, ${side} to a side`);
}

// Boards whose points lie in rows, columns and layers, and the coordinates of those points.
import type { Layout, GridPlace } from './diagram.ts';

/** Undefined for a board that has no rows. */
export function placesOf({ points, grid, places }: Layout): readonly GridPlace[] | undefined {
  return grid ? points.map((_, point) => [point % grid.width, Math.floor(point / grid.width), 0]) : places;
}

export function hasRows({ grid, places }: Layout): boolean {
  return grid !== undefined || places !== undefined;
}

/** The numbers of columns, rows and layers. */
export function extentOf(places: readonly GridPlace[]): [number, number, number] {
  const count = (axis: number): number => 1 + Math.max(...places.map((place) => place[axis]));
  return [count(0), count(1), count(2)];
}

/** The points in groups that agree on the given part of their places, in the order in which they first come. */
export function groupedBy(
  places: readonly GridPlace[],
  partOf: (place: GridPlace) => string | number,
  points: Iterable<number> = places.keys(),
): number[][] {
  const groups = new Map<string | number, number[]>();
  for (const point of points) {
    const part = partOf(places[point]);
    if (!groups.has(part)) groups.set(part, []);
    groups.get(part)!.push(point);
  }
  return [...groups.values()];
}

/** The points of each block. Both are in reading order. */
export function blocksOf(layout: Layout): number[][] {
  const { blocks } = layout;
  if (!blocks) return [];
  return groupedBy(
    placesOf(layout) ?? [],
    ([column, row, layer]) =>
      `${Math.floor(column / blocks.width)} ${Math.floor(row / blocks.height)} ${layer}`,
  );
}

export function columnLetter(column: number): string {
  return String.fromCharCode('a'.charCodeAt(0) + column);
}

/** What stands below a column of cells, counted from 0. */
export function columnLabel({ naming }: Layout, column: number): string {
  if (naming === 'columns') return String(column + 1);
  return columnLetter(naming === 'go' && columnLetter(column) >= 'i' ? column + 1 : column);
}

/** What stands beside a row of cells, counted from 0 at the top of so many. */
export function rowLabel({ naming }: Layout, row: number, rows: number): string {
  return String(naming === 'from-top' ? row + 1 : rows - row);
}

/** Whether moves name the points of a board with rows by numbers, which its margins do not show. */
export function isNumbered(layout: Layout): boolean {
  return (
    hasRows(layout) &&
    (layout.naming ? layout.naming === 'in-play' || layout.naming === 'pits' : layout.points[0].name === '1')
  );
}

export function layerLetter(layer: number): string {
  return columnLetter(layer).toUpperCase();
}

/** A vertical gap has a cell to its left and one to its right. A crossing is where four cells meet. */
export type PointRole = 'cell' | 'vertical' | 'horizontal' | 'crossing';

export function roleOf({ between, places }: Layout, point: number): PointRole {
  if (!between) return 'cell';
  const [column, row] = places![point];
  return (['cell', 'vertical', 'horizontal', 'crossing'] as const)[(column % 2) + 2 * (row % 2)];
}

/**
 * The coordinates of every point: `a1` is at the bottom left, and `Ba1` is the same cell of the second layer. Where there
 * are points `between` the cells, `a1n`, `a1e` and `a1ne` lie to the north, east and north-east of `a1`.
 */
export function coordinatesOf(places: readonly GridPlace[], between = false): string[] {
  const [, height, layers] = extentOf(places);
  const spacing = between ? 2 : 1;
  return places.map(([column, row, layer]) => {
    const up = height - 1 - row;
    const cell = `${columnLetter(Math.floor(column / spacing))}${Math.floor(up / spacing) + 1}`;
    return `${layers > 1 ? layerLetter(layer) : ''}${cell}${up % spacing ? 'n' : ''}${column % spacing ? 'e' : ''}`;
  });
}

/** The point with these coordinates, in either letter case. A point between cells may be named after any of them. */
export function pointWithCoordinates(
  places: readonly GridPlace[],
  between: boolean,
  text: string,
): number | undefined {
  const parts = /^([a-z]?)([a-z])(\d+)([ns]?)([ew]?)$/.exec(text.trim().toLowerCase());
  if (!parts) return undefined;
  const [, layerPart, columnPart, digits, northOrSouth, eastOrWest] = parts;
  const [, height, layers] = extentOf(places);
  if (layers > 1 !== (layerPart !== '') || (!between && northOrSouth + eastOrWest !== '')) return undefined;
  const indexOf = (letter: string): number => letter.charCodeAt(0) - 'a'.charCodeAt(0);
  const spacing = between ? 2 : 1;
  const column = spacing * indexOf(columnPart) + Number(eastOrWest === 'e') - Number(eastOrWest === 'w');
  const up = spacing * (Number(digits) - 1) + Number(northOrSouth === 'n') - Number(northOrSouth === 's');
  const wanted = [column, height - 1 - up, layerPart ? indexOf(layerPart) : 0];
  const point = places.findIndex((place) => place.every((part, axis) => part === wanted[axis]));
  return point < 0 ? undefined : point;
}

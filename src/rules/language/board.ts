import type { Layout, Permutation, GridPlace } from '../../core/diagram.ts';
import { extentOf } from '../../core/places.ts';
import { upTo, type Direction } from '../../program/geometry.ts';
import type { Path } from './fault.ts';

/** Columns to the right, rows down and, unless it stays within a layer, layers up. */
export type Vector = readonly [number, number, number?];

/** A straight line of points. A closed one goes on from its last point to its first. */
export interface Line {
  readonly points: readonly number[];
  readonly oneWay?: boolean;
  readonly closed?: boolean;
}

/** Points in columns, rows and layers. They are numbered layer by layer, and row by row from the top left. */
export interface Lattice {
  /** The size of the box that holds the points, which they need not fill. */
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  /** Where each point lies. */
  readonly places: readonly GridPlace[];
  /** The point at each place of the box. Read it with `cellAt`. */
  readonly box: readonly (number | undefined)[];
  readonly directions: Readonly<Record<string, readonly Vector[]>>;
}

/** A board as the rest of a rules file sees it. */
export interface Board {
  /** For the rules in words, such as "a 5×5 grid". */
  readonly phrase: string;
  readonly layout: Layout;
  /** What the direction `edges` follows. Points that are next to each other on a line are neighbours. */
  readonly lines: readonly Line[];
  readonly regions: Readonly<Record<string, readonly number[]>>;
  readonly lattice?: Lattice;
  /** Of a lattice as a player sees it: the way forward, and each cell's row counted from that player's side. A gap between two rows has a half. */
  readonly view?: { readonly forward: Vector; readonly ranks: readonly number[] };
  /** The equal blocks into which a grid is divided. They, and the cells of each, are in reading order. */
  readonly blocks?: readonly (readonly number[])[];
  /** Reads an expression that stands for fixed points or directions. For any other text the result is undefined. */
  readonly expressions?: {
    points(text: string, path: Path): number[] | undefined;
    directions(text: string, path: Path, inPlay: ReadonlySet<number>): Direction[] | undefined;
  };
  /** The smallest squares of a board that is no lattice. */
  readonly boxes?: readonly (readonly number[])[];
  /** The symmetries of its shape, identity first. Where they are absent, they are searched for. */
  readonly symmetries?: readonly Permutation[];
}

export function edgesOf(lines: readonly Line[]): Layout['edges'] {
  const edges = new Map<string, Layout['edges'][number]>();
  for (const { points, oneWay = false, closed } of lines) {
    points.slice(0, closed ? undefined : -1).forEach((from, i) => {
      const to = points[(i + 1) % points.length];
      edges.set(oneWay || from < to ? `${from},${to},${oneWay}` : `${to},${from},false`, {
        from,
        to,
        oneWay,
      });
    });
  }
  return [...edges.values()];
}

export function latticeOf(places: readonly GridPlace[], directions: Lattice['directions']): Lattice {
  const [width, height, layers] = extentOf(places);
  const box = Array<number | undefined>(width * height * layers);
  places.forEach(([column, row, layer], point) => (box[(layer * height + row) * width + column] = point));
  return { width, height, layers, places, box, directions };
}

export function pointsWhere(
  places: readonly GridPlace[],
  test: (place: GridPlace, point: number) => boolean,
): number[] {
  return upTo(places.length).filter((point) => test(places[point], point));
}

export function cellAt(
  { width, height, box }: Lattice,
  column: number,
  row: number,
  layer = 0,
): number | undefined {
  const isWithin = column >= 0 && column < width && row >= 0 && row < height && layer >= 0;
  return isWithin ? box[(layer * height + row) * width + column] : undefined;
}

/** Where a vector leads from a cell, unless that is off the board. */
export function cellFrom(
  lattice: Lattice,
  cell: number,
  [across, down, rise = 0]: Vector,
): number | undefined {
  const [column, row, layer] = lattice.places[cell];
  return cellAt(lattice, column + across, row + down, layer + rise);
}

/** The cells after `cell` in one direction, as far as the edge. */
export function rayFrom(lattice: Lattice, cell: number, vector: Vector): number[] {
  const ray: number[] = [];
  for (let next = cellFrom(lattice, cell, vector); next !== undefined; next = cellFrom(lattice, next, vector))
    ray.push(next);
  return ray;
}

/** A vector turned and mirrored in all eight ways. */
export function orientations([a, b]: Vector): Vector[] {
  // prettier-ignore
  return [[a, b], [-b, a], [-a, -b], [b, -a], [-a, b], [b, a], [a, -b], [-b, -a]];
}

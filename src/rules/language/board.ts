import type { Layout, Permutation } from '../../core/diagram.ts';

/** Columns to the right and rows down. */
export type Vector = readonly [number, number];

/** A straight line of points. A closed one goes on from its last point to its first. */
export interface Line {
  readonly points: readonly number[];
  readonly oneWay?: boolean;
  readonly closed?: boolean;
}

/** Cells in rows and columns, numbered row by row from the top left. */
export interface Lattice {
  readonly width: number;
  readonly height: number;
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
  /** Of a lattice as a player sees it: the way forward, and each cell's row counted from that player's side. */
  readonly view?: { readonly forward: Vector; readonly ranks: readonly number[] };
  /** The equal blocks into which a grid is divided. They, and the cells of each, are in reading order. */
  readonly blocks?: readonly (readonly number[])[];
  /** The smallest squares of a board that is no lattice. */
  readonly boxes?: readonly (readonly number[])[];
  /** The symmetries of its shape, identity first. Where they are absent, they are searched for. */
  readonly symmetries?: readonly Permutation[];
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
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

export function neighboursOf({ layout, lines }: Board): number[][] {
  const neighbours = layout.points.map(() => new Set<number>());
  for (const { from, to } of edgesOf(lines)) {
    neighbours[from].add(to);
    neighbours[to].add(from);
  }
  return neighbours.map((points) => [...points].sort((a, b) => a - b));
}

export function cellAt({ width, height }: Lattice, column: number, row: number): number | undefined {
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : undefined;
}

/** The cells after `cell` in one direction, as far as the edge. */
export function rayFrom(lattice: Lattice, cell: number, [across, down]: Vector): number[] {
  const [column, row] = [cell % lattice.width, Math.floor(cell / lattice.width)];
  const ray: number[] = [];
  for (
    let next;
    (next = cellAt(lattice, column + (ray.length + 1) * across, row + (ray.length + 1) * down)) !== undefined;
  ) {
    ray.push(next);
  }
  return ray;
}

/** A vector turned and mirrored in all eight ways. */
export function orientations([a, b]: Vector): Vector[] {
  // prettier-ignore
  return [[a, b], [-b, a], [-a, -b], [b, -a], [-a, b], [b, a], [a, -b], [-b, -a]];
}

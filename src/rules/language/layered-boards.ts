// Several copies of a board, one above another. Their points are numbered layer by layer, from the lowest.
import type { Layout, GridPlace, Point } from '../../core/diagram.ts';
import { coordinatesOf } from '../../core/places.ts';
import { upTo } from '../../program/geometry.ts';
import { latticeOf, orientations, type Board, type Lattice, type Vector } from './board.ts';
import { hexOrientations } from './hexagon-boards.ts';
import { linesAlong, symmetriesOf } from './lattice-boards.ts';

/** The room between two layers in a drawing, and the width beyond which they are arranged in a square, in cells. */
const LAYER_GAP = 0.9;
const WIDEST_DRAWING = 12;

function raised(vectors: readonly Vector[], rise: number): Vector[] {
  return vectors.map(([across, down]) => [across, down, rise]);
}

/** For each direction within a layer, such as `left`, the two that also change layer: `above-left` and `below-left`. */
export function slopesOf(directions: Lattice['directions']): Lattice['directions'] {
  return Object.fromEntries(
    Object.entries(directions).flatMap(([name, vectors]) => [
      [`above-${name}`, raised(vectors, 1)],
      [`below-${name}`, raised(vectors, -1)],
    ]),
  );
}

function spatialDirections(flat: Lattice['directions'], isHexagonal: boolean): Lattice['directions'] {
  const sloping = (vectors: readonly Vector[], rise = 1): Vector[] => [
    ...raised(vectors, rise),
    ...raised(vectors, -rise),
  ];
  const sides = isHexagonal ? Object.values(flat).flat() : flat.orthogonal;
  const orthogonal = [...sides, ...sloping([[0, 0]])];
  const common = {
    above: raised([[0, 0]], 1),
    below: raised([[0, 0]], -1),
    'spatial-orthogonal': orthogonal,
  };
  if (isHexagonal) return { ...common, 'spatial-king': [...orthogonal, ...sloping(sides)] };
  const diagonal = [...flat.diagonal, ...sloping(sides)];
  const triagonal = sloping(flat.diagonal);
  const twoCellsAway = orientations([2, 0]).slice(0, 4);
  return {
    ...common,
    'spatial-diagonal': diagonal,
    triagonal,
    'spatial-king': [...orthogonal, ...diagonal, ...triagonal],
    'spatial-knight': [...flat.knight, ...sloping(twoCellsAway), ...sloping(sides, 2)],
  };
}

/** A vector turned and mirrored in the 48 ways of a cube, or in the 24 of a prism of hexagons. */
function spatialOrientations([a, b, c = 0]: Vector, isHexagonal: boolean): Vector[] {
  // prettier-ignore
  const standings = isHexagonal ? [[a, b, c]] : [[a, b, c], [c, b, a], [a, c, b]];
  return standings.flatMap(([across, down, rise]) => {
    const turns = (isHexagonal ? hexOrientations : orientations)([across, down]);
    return [...raised(turns, rise), ...raised(turns, -rise)];
  });
}

/** The sides of a layer run through all layers. The centre, corners, rim and inner points are those of the solid. */
function spatialRegions({ regions, layout }: Board, layers: number): Board['regions'] {
  const size = layout.points.length;
  const where = (test: (cell: number, layer: number) => boolean): number[] =>
    upTo(layers * size).filter((point) => test(point % size, Math.floor(point / size)));
  const isIn = (name: string, cell: number): boolean => regions[name].includes(cell);
  const isEnd = (layer: number): boolean => layer === 0 || layer === layers - 1;
  return {
    ...Object.fromEntries(Object.keys(regions).map((name) => [name, where((cell) => isIn(name, cell))])),
    centre: where((cell, layer) => isIn('centre', cell) && Math.abs(2 * layer - layers + 1) <= 1),
    inner: where((cell, layer) => isIn('inner', cell) && !isEnd(layer)),
    rim: where((cell, layer) => isIn('rim', cell) || isEnd(layer)),
    corners: where((cell, layer) => isIn('corners', cell) && isEnd(layer)),
    ...('dark' in regions && {
      dark: where((cell, layer) => isIn(layer % 2 === 0 ? 'dark' : 'light', cell)),
      light: where((cell, layer) => isIn(layer % 2 === 0 ? 'light' : 'dark', cell)),
    }),
  };
}

function sideBySide({ points }: Layout, layers: number, names: readonly string[]): Point[] {
  const across = Math.max(...points.map(({ x }) => x)) + 1 + LAYER_GAP;
  const down = Math.max(...points.map(({ y }) => y)) + 1 + LAYER_GAP;
  const fitting = Math.floor((WIDEST_DRAWING + LAYER_GAP) / across);
  const rows = Math.ceil(layers / Math.max(fitting, Math.ceil(Math.sqrt(layers))));
  const perRow = Math.ceil(layers / rows);
  return upTo(layers).flatMap((layer) =>
    points.map(({ x, y }, cell) => ({
      name: names[layer * points.length + cell],
      x: x + across * (layer % perRow),
      y: y + down * Math.floor(layer / perRow),
    })),
  );
}

export function withLayers(board: Board, layers: number): Board {
  const { places: cells, directions: flat } = board.lattice!;
  const { style } = board.layout;
  const isHexagonal = style === 'hexagons';
  const places = upTo(layers).flatMap((layer) =>
    cells.map(([column, row]): GridPlace => [column, row, layer]),
  );
  const lattice = latticeOf(places, { ...flat, ...spatialDirections(flat, isHexagonal), ...slopesOf(flat) });
  return {
    phrase: `${layers} layers of ${board.phrase}`,
    layout: { style, points: sideBySide(board.layout, layers, coordinatesOf(places)), edges: [], places },
    lines: linesAlong(lattice, lattice.directions['spatial-orthogonal']),
    regions: spatialRegions(board, layers),
    lattice,
    symmetries: symmetriesOf(places, (vector) => spatialOrientations(vector, isHexagonal)),
  };
}

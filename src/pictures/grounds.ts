// Boards that are made otherwise than of cells, and the sides that a player must join.
import type { Layout } from '../core/diagram.ts';
import { blocksOf } from '../core/places.ts';
import { paint, type Colour } from './colours.ts';
import { outlineOf, type BoardGeometry } from './geometry.ts';
import { playerColour } from './pieces.ts';
import { seedsMarkup } from './shapes.ts';
import { box, circle, line, placed, type Attributes, type Spot } from './svg.ts';

/** A rectangle around the cells from one corner to the other. */
function plate(
  { centres, pitch }: BoardGeometry,
  points: readonly number[],
  inset: number,
  style: Attributes,
): string {
  const [first, last] = [centres[points[0]], centres[points.at(-1)!]];
  const middle = { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
  return box(
    middle,
    Math.abs(last.x - first.x) + pitch - inset,
    Math.abs(last.y - first.y) + pitch - inset,
    style,
  );
}

/** The lines of the board, or else those along its rows and columns. Only the outer ones cross a river. */
function linesOf({ edges, grid, points, ground }: Layout): { from: number; to: number }[] {
  const { width, height } = grid!;
  const straight = [...points.keys()].flatMap((from) => [
    ...((from + 1) % width ? [{ from, to: from + 1 }] : []),
    ...(from + width < points.length ? [{ from, to: from + width }] : []),
  ]);
  const isNorth = (point: number): boolean => point < width * Math.floor(height / 2);
  const isBridge = (point: number): boolean => point % width === 0 || point % width === width - 1;
  return (edges.length > 0 ? [...edges] : straight).filter(
    ({ from, to }) => ground !== 'river' || isNorth(from) === isNorth(to) || (isBridge(from) && isBridge(to)),
  );
}

/** Each store lies beyond the end of its owner's row. */
function storesMarkup({ centres, pitch }: BoardGeometry, stores: readonly number[] = []): string[] {
  const [first, last] = [centres[0], centres.at(-1)!];
  const [y, outward] = [(first.y + last.y) / 2, Math.sign(last.y - first.y) * pitch];
  return [last.x + outward, first.x - outward].map(
    (x, owner) =>
      box({ x, y }, 0.86 * pitch, 1.86 * pitch, { rx: 0.43 * pitch, ...paint('brown') }) +
      (owner < stores.length
        ? placed({ width: 0, height: 0, body: seedsMarkup(stores[owner]) }, { x, y }, pitch / 100)
        : ''),
  );
}

export function groundMarkup(
  layout: Layout,
  geometry: BoardGeometry,
  tintOf: (point: number) => Colour | undefined,
  stores?: readonly number[],
): string[] {
  const { centres, pitch } = geometry;
  const all = [...centres.keys()];
  if (layout.ground === 'rack')
    return [
      plate(geometry, all, -4, { rx: 8, ...paint('frame') }),
      ...centres.map((centre, point) => circle(centre, 0.41 * pitch, paint(tintOf(point) ?? 'cell'))),
    ];
  if (layout.ground === 'pits') {
    const wider = layout.hasStores ? 2 * pitch : 0;
    const [middle, { width, height }] = [middleOf(centres), layout.grid!];
    return [
      box(middle, width * pitch + wider + 4, height * pitch + 4, { rx: 0.4 * pitch, ...paint('board') }),
      ...centres.map((centre, point) => circle(centre, 0.43 * pitch, paint('brown', tintOf(point), 3))),
      ...(layout.hasStores ? storesMarkup(geometry, stores) : []),
    ];
  }
  if (layout.ground === 'felt')
    return centres.map((centre, point) =>
      box(centre, pitch, pitch, paint(tintOf(point) ?? 'felt', 'black', 0.8)),
    );
  if (layout.ground === 'plates')
    return [
      ...(layout.blocks ? blocksOf(layout) : [all]).map((block) =>
        plate(geometry, block, 4, { rx: 0.3 * pitch, ...paint('dark-cell', 'edge', 2) }),
      ),
      ...centres.map((centre, point) =>
        circle(centre, (tintOf(point) ? 0.42 : 0.24) * pitch, paint(tintOf(point) ?? 'cell', 'edge')),
      ),
    ];
  return [
    plate(geometry, all, -4, { rx: 4, ...paint('board') }),
    ...centres.map((centre, point) => (tintOf(point) ? box(centre, pitch, pitch, paint(tintOf(point))) : '')),
    ...linesOf(layout).map(({ from, to }) =>
      line(centres[from], centres[to], paint(undefined, 'black', 1.2)),
    ),
  ];
}

function middleOf(spots: readonly Spot[]): Spot {
  const mean = (axis: keyof Spot): number => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
  return { x: mean('x'), y: mean('y') };
}

/** The outer edges of a side's cells, in its owner's colour. */
export function sidesMarkup(layout: Layout, geometry: BoardGeometry, players?: readonly string[]): string[] {
  const { centres } = geometry;
  const spotsOf = (points: readonly number[]): Spot[] => points.map((point) => centres[point]);
  function side(points: readonly number[], opposite: readonly number[], colour: Colour): string[] {
    if (points.length === 0 || opposite.length === 0) return [];
    const [here, there, first, last] = [
      middleOf(spotsOf(points)),
      middleOf(spotsOf(opposite)),
      centres[points[0]],
      centres[points.at(-1)!],
    ];
    const away = { x: here.x - there.x, y: here.y - there.y };
    const across = points.length > 1 ? { x: last.y - first.y, y: first.x - last.x } : away;
    const sense = Math.sign(across.x * away.x + across.y * away.y) / Math.hypot(across.x, across.y);
    return points.flatMap((point) =>
      outlineOf(layout, geometry, point).flatMap((corner, index, corners) => {
        const next = corners[(index + 1) % corners.length];
        const { x, y } = middleOf([corner, next]);
        const outward = sense * ((x - centres[point].x) * across.x + (y - centres[point].y) * across.y);
        return outward > 0.3 * geometry.pitch
          ? line(corner, next, { ...paint(undefined, colour, 5), 'stroke-linecap': 'round' })
          : [];
      }),
    );
  }
  return (layout.sides ?? []).flatMap(({ owner, from, to }) => {
    const colour = playerColour(owner, players);
    // White would not show against the paper.
    return [
      ...side(from, to, colour === 'white' ? 'grey' : colour),
      ...side(to, from, colour === 'white' ? 'grey' : colour),
    ];
  });
}

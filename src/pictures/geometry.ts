import type { Layout } from '../core/diagram.ts';
import { hasRows, roleOf } from '../core/places.ts';
import type { Spot } from './svg.ts';

/** The distance between neighbouring points, in pixels. */
export const UNIT = 60;

const BORDER = 3;
const COORDINATE_MARGIN = 20;
/** From the centre of a hexagon to a corner, where opposite sides are one unit apart. */
const HEXAGON_RADIUS = 1 / Math.sqrt(3);

/** The width of a gap between two cells, where gaps are points. */
const GAP = 0.22 * UNIT;

/** Where things are in the picture of a board, in pixels. */
export interface BoardGeometry {
  readonly width: number;
  readonly height: number;
  /** The centre of each of the layout's points. */
  readonly centres: readonly Spot[];
  /** The width of the room that each point has to itself: `UNIT`, or less where points are close. */
  readonly pitch: number;
}

export interface BoardViewpoint {
  /** Letters and numbers along a grid, or the names of a graph's points. By default they are shown. */
  readonly coordinates?: boolean;
  /** Turned half way round. */
  readonly flipped?: boolean;
}

function leastDistance({ points }: Layout): number {
  let least = 1;
  points.forEach((point, i) => {
    for (let j = 0; j < i; j++) {
      least = Math.min(least, Math.hypot(point.x - points[j].x, point.y - points[j].y) || 1);
    }
  });
  return least;
}

/** From the centre of a cell to its highest point. */
export function halfHeightOf({ style }: Layout, pitch: number): number {
  return pitch * (style === 'hexagons' ? HEXAGON_RADIUS : 0.5);
}

export function boardGeometry(
  layout: Layout,
  { coordinates = true, flipped }: BoardViewpoint = {},
): BoardGeometry {
  const sign = flipped ? -UNIT : UNIT;
  const [xs, ys] = [layout.points.map(({ x }) => sign * x), layout.points.map(({ y }) => sign * y)];
  const pitch = layout.between ? UNIT - GAP : UNIT * leastDistance(layout);
  const margin = coordinates && hasRows(layout) && !layout.hasStores ? COORDINATE_MARGIN : 0;
  const titleMargin = layout.places?.some(([, , layer]) => layer > 0) ? margin : 0;
  const across = BORDER + pitch / 2 + (layout.hasStores ? pitch : 0);
  const down = BORDER + halfHeightOf(layout, pitch);
  const [left, top] = [Math.min(...xs) - across - margin, Math.min(...ys) - down - titleMargin];
  return {
    width: Math.max(...xs) + across - left,
    height: Math.max(...ys) + down + margin - top,
    centres: xs.map((x, point) => ({ x: x - left, y: ys[point] - top })),
    pitch,
  };
}

/** The width and height of the rectangle that belongs to a point: a cell, a gap or a crossing. */
export function sizeAt(layout: Layout, { pitch }: BoardGeometry, point: number): [number, number] {
  const role = roleOf(layout, point);
  return [
    role === 'cell' || role === 'horizontal' ? pitch : GAP,
    role === 'cell' || role === 'vertical' ? pitch : GAP,
  ];
}

/** The corners of the hexagon or rectangle that belongs to a point, or of one that lies `inset` within it. */
export function outlineOf(layout: Layout, geometry: BoardGeometry, point: number, inset = 0): Spot[] {
  const [corners, radius] = layout.style === 'hexagons' ? [6, HEXAGON_RADIUS] : [4, Math.SQRT1_2];
  const [width, height] = sizeAt(layout, geometry, point).map((size) => Math.max(1, size - 2 * inset));
  const { x, y } = geometry.centres[point];
  return Array.from({ length: corners }, (_, corner) => {
    const angle = ((2 * corner + 1) * Math.PI) / corners;
    return { x: x + width * radius * Math.cos(angle), y: y + height * radius * Math.sin(angle) };
  });
}

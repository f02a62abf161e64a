import type { Layout } from '../core/diagram.ts';
import type { Spot } from './svg.ts';

/** The distance between neighbouring points, in pixels. */
export const UNIT = 60;

const BORDER = 3;
const COORDINATE_MARGIN = 20;
/** From the centre of a hexagon to a corner, where opposite sides are one unit apart. */
const HEXAGON_RADIUS = 1 / Math.sqrt(3);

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

export function boardGeometry(
  layout: Layout,
  { coordinates = true, flipped }: BoardViewpoint = {},
): BoardGeometry {
  const sign = flipped ? -UNIT : UNIT;
  const [xs, ys] = [layout.points.map(({ x }) => sign * x), layout.points.map(({ y }) => sign * y)];
  const pitch = UNIT * leastDistance(layout);
  const margin = coordinates && layout.grid ? COORDINATE_MARGIN : 0;
  const across = BORDER + pitch / 2;
  const down = BORDER + pitch * (layout.style === 'hexagons' ? HEXAGON_RADIUS : 0.5);
  const [left, top] = [Math.min(...xs) - across - margin, Math.min(...ys) - down];
  return {
    width: Math.max(...xs) + across - left,
    height: Math.max(...ys) + down + margin - top,
    centres: xs.map((x, point) => ({ x: x - left, y: ys[point] - top })),
    pitch,
  };
}

/** The corners of the region that belongs to a point: a hexagon or a square. */
export function outlineOf(layout: Layout, { centres, pitch }: BoardGeometry, point: number): Spot[] {
  const [corners, radius] = layout.style === 'hexagons' ? [6, HEXAGON_RADIUS] : [4, Math.SQRT1_2];
  return Array.from({ length: corners }, (_, corner) => {
    const angle = ((2 * corner + 1) * Math.PI) / corners;
    const { x, y } = centres[point];
    return { x: x + pitch * radius * Math.cos(angle), y: y + pitch * radius * Math.sin(angle) };
  });
}

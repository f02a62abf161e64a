// A board of dots, whose points are the segments between them.
import type { Layout, Piece } from '../core/diagram.ts';
import { paint } from './colours.ts';
import { UNIT, type Geometry } from './geometry.ts';
import { circle, line, type Spot } from './svg.ts';

/** Whether a piece on a segment is shown by drawing that segment. Any other stands on it. */
export function drawsSegment({ owner, glyph }: Piece): boolean {
  return owner === undefined && glyph === undefined;
}

function endsOf({ x, y }: Spot, direction: 'horizontal' | 'vertical'): [Spot, Spot] {
  const [across, down] = direction === 'horizontal' ? [UNIT, 0] : [0, UNIT];
  return [
    { x: x - across, y: y - down },
    { x: x + across, y: y + down },
  ];
}

export function segmentsMarkup(
  { points }: Layout,
  { centres }: Geometry,
  contents: readonly (Piece | undefined)[],
): string[] {
  const dots = new Map<string, Spot>();
  const lines = points.flatMap(({ segment }, point) => {
    if (!segment) return [];
    const ends = endsOf(centres[point], segment);
    for (const end of ends) dots.set(`${Math.round(end.x)},${Math.round(end.y)}`, end);
    const isDrawn = contents[point] && drawsSegment(contents[point]);
    return [line(...ends, isDrawn ? paint(undefined, 'slate', 12) : paint(undefined, 'rule', 2))];
  });
  return [...lines, ...[...dots.values()].map((dot) => circle(dot, 10, paint('ink')))];
}

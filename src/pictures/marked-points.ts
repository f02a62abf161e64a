// The points that the rules have marked. Marks differ in their dashes as well as in colour, so grey print tells them apart.
import { markLabel, type Layout, type MarkedPoints } from '../core/diagram.ts';
import { paint } from './colours.ts';
import { outlineOf, type BoardGeometry } from './geometry.ts';
import {
  box,
  circle,
  element,
  placed,
  pointList,
  text,
  textWidth,
  type Attributes,
  type Picture,
} from './svg.ts';

const MARK_COLOURS = ['orange', 'purple', 'green', 'red', 'blue'] as const;
const DASHES = [undefined, '6 3', '2 3', '8 3 2 3'];
/** How far within its cell a mark lies, and each further mark within the last, in pixels. */
const INSET = 3;
const LEGEND_ROW = 20;

function styleOf(index: number): Attributes {
  const colour = MARK_COLOURS[index % MARK_COLOURS.length];
  const painted = paint(colour, colour, 2);
  return {
    ...painted,
    class: `${painted.class} marked`,
    'fill-opacity': 0.16,
    'stroke-dasharray': DASHES[index % DASHES.length],
  };
}

export function marksMarkup(
  layout: Layout,
  geometry: BoardGeometry,
  marks: readonly MarkedPoints[],
): string[] {
  const insets = layout.points.map(() => 0);
  return marks.flatMap(({ points }, index) =>
    points.map((point) => {
      const inset = (insets[point] += INSET);
      return layout.style === 'graph'
        ? circle(geometry.centres[point], Math.max(1, geometry.pitch / 2 - inset), styleOf(index))
        : element('polygon', {
            points: pointList(outlineOf(layout, geometry, point, inset)),
            ...styleOf(index),
          });
    }),
  );
}

/** A small square in the style of the mark with this index. */
export function markSwatch(index: number): Picture {
  const middle = { x: LEGEND_ROW / 2, y: LEGEND_ROW / 2 };
  return { width: LEGEND_ROW, height: LEGEND_ROW, body: box(middle, 13, 13, styleOf(index)) };
}

/** A line below the board for each mark that is on it. */
export function withMarkLegend(
  board: Picture,
  marks: readonly MarkedPoints[],
  players: readonly string[],
): Picture {
  return marks.reduce((picture, mark, index) => {
    if (mark.points.length === 0) return picture;
    const { width, height, body } = picture;
    const label = markLabel(mark, players);
    const entry =
      placed(markSwatch(index), { x: 0, y: height }) +
      text({ x: LEGEND_ROW + 4, y: height + LEGEND_ROW / 2 }, label, { anchor: 'start' });
    return {
      width: Math.max(width, LEGEND_ROW + 8 + textWidth(label)),
      height: height + LEGEND_ROW,
      body: body + entry,
    };
  }, board);
}

// Series differ in their dashes or their fill as well as in colour, so that they survive grey print.
import { fitScale, frameOf, type Axis } from './axes.ts';
import { paint, type Colour } from './colours.ts';
import { titled, type Heading } from './sheet.ts';
import {
  box,
  circle,
  element,
  line,
  pointList,
  text,
  textWidth,
  tooltip,
  type Attributes,
  type Picture,
  type Spot,
} from './svg.ts';

export interface Datum {
  readonly x: number;
  readonly y: number;
  /** Shown on hovering. */
  readonly note?: string;
  /** In a line chart, a short text beside the point. */
  readonly label?: string;
}

export interface Series {
  /** Series with names get a legend. */
  readonly name?: string;
  readonly colour?: Colour;
  readonly points: readonly Datum[];
}

export interface Chart extends Heading {
  readonly series: readonly Series[];
  readonly x?: Axis;
  readonly y?: Axis;
  /** In pixels, without the heading. By default 600 by 320. */
  readonly width?: number;
  readonly height?: number;
}

const SERIES_COLOURS: readonly Colour[] = ['blue', 'orange', 'green', 'purple', 'red', 'grey'];
const DASHES = [undefined, '7 3', '2 3', '9 3 2 3', '4 4', '12 4'];
const MAX_DOTS = 80;

function colourOf({ colour }: Series, index: number): Colour {
  return colour ?? SERIES_COLOURS[index % SERIES_COLOURS.length];
}

/** The legend in rows across the top, and the height at which the plot can begin. */
function legendOf(
  series: readonly Series[],
  width: number,
  key: (at: Spot, index: number) => string,
): [string, number] {
  let [markup, x, y] = ['', 0, 7];
  series.forEach(({ name }, index) => {
    if (name === undefined) return;
    const length = 46 + textWidth(name);
    if (x > 0 && x + length > width) [x, y] = [0, y + 18];
    markup += key({ x: x + 12, y }, index) + text({ x: x + 29, y }, name, { anchor: 'start' });
    x += length;
  });
  return [markup, markup === '' ? 8 : y + 22];
}

function drawable({ x, y }: Chart, { points }: Series): Datum[] {
  const fits = (number: number, axis?: Axis): boolean =>
    Number.isFinite(number) && (!axis?.log || number > 0);
  return points.filter((point) => fits(point.x, x) && fits(point.y, y));
}

export function lineChart(chart: Chart): Picture {
  const { series, width = 600, height = 320 } = chart;
  const stroke = (index: number): Attributes => ({
    ...paint(undefined, colourOf(series[index], index), 2),
    'stroke-dasharray': DASHES[index % DASHES.length],
    'stroke-linejoin': 'round',
  });
  const [legend, top] = legendOf(series, width, ({ x, y }, i) =>
    line({ x: x - 12, y }, { x: x + 12, y }, stroke(i)),
  );
  const data = series.map((one) => drawable(chart, one));
  const [across, up] = (['x', 'y'] as const).map((axis) =>
    fitScale(
      chart[axis] ?? {},
      data.flat().map((point) => point[axis]),
    ),
  );
  const frame = frameOf(across, up, width, top, height);
  const lines = data.map((points, index) => {
    const spots = points.map(({ x, y }) => ({ x: frame.x(x), y: frame.y(y) }));
    const dots = points.map(({ note, label }, i) => {
      if (points.length > MAX_DOTS && !label) return '';
      const beside = {
        x: spots[i].x,
        y: spots[i].y + (spots[i].y > (spots[i - 1]?.y ?? Infinity) ? 12 : -12),
      };
      const dot = circle(spots[i], label ? 4 : 2.6, paint(colourOf(series[index], index)));
      return element('g', {}, tooltip(note), dot, label ? text(beside, label, { size: 11, bold: true }) : '');
    });
    return element('polyline', { points: pointList(spots), ...stroke(index) }) + dots.join('');
  });
  return titled({ width, height, body: legend + frame.body + lines.join('') }, chart);
}

/** Bars stand at whole numbers `x`, side by side where series share one. `categories` names the numbers from 0. */
export function barChart(chart: Chart & { readonly categories?: readonly string[] }): Picture {
  const { series, categories, width = 600, height = 320 } = chart;
  const fill = (index: number): Attributes => {
    const colour = colourOf(series[index], index);
    return { ...paint(colour, colour, 0.8), 'fill-opacity': [1, 0.3, 0.6][index % 3] };
  };
  const [legend, top] = legendOf(series, width, (at, index) => box(at, 20, 11, fill(index)));
  const bars = series.flatMap((one, index) => drawable(chart, one).map((point) => ({ ...point, index })));
  const xs = (categories ? [...categories.keys()] : bars.map(({ x }) => x)).sort((a, b) => a - b);
  const named = categories && { ticks: xs, format: (x: number) => categories[x] };
  const across = fitScale({ from: (xs[0] ?? 0) - 0.7, to: (xs.at(-1) ?? 0) + 0.7, ...named, ...chart.x }, xs);
  // On a logarithmic axis, a bar of 1 needs a floor below 1.
  const isCounts = chart.y?.log && bars.every(({ y }) => y >= 1);
  const heights = bars.map(({ y }) => y);
  const up = fitScale(
    { ...(isCounts && { from: 0.5 }), ...chart.y },
    chart.y?.log ? heights : [0, ...heights],
  );
  const frame = frameOf(across, up, width, top, height);
  const floor = chart.y?.log ? frame.bottom : Math.min(frame.bottom, frame.y(0));
  const isShared = new Set(bars.map(({ x }) => x)).size < bars.length;
  const thickness = Math.min(48, (0.78 * (frame.x(1) - frame.x(0))) / (isShared ? series.length : 1));
  const drawn = bars.map(({ x, y, note, index }) => {
    const shift = isShared ? (index - (series.length - 1) / 2) * thickness : 0;
    const centre = { x: frame.x(x) + shift, y: (floor + frame.y(y)) / 2 };
    const bar = (look: Attributes): string => box(centre, thickness, Math.abs(floor - frame.y(y)), look);
    // A pale bar is laid on paper, or the grid would show through it.
    return element('g', {}, tooltip(note), index % 3 === 0 ? '' : bar(paint('paper')), bar(fill(index)));
  });
  return titled({ width, height, body: legend + frame.body + drawn.join('') }, chart);
}

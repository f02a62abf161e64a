import { formatCount } from '../text/words.ts';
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

export interface ChartAxis {
  readonly label?: string;
  /** Logarithmic. Numbers that are not positive are not drawn. */
  readonly log?: boolean;
  /** By default the axis covers the data, in round numbers. */
  readonly from?: number;
  readonly to?: number;
  readonly ticks?: readonly number[];
  readonly format?: (tick: number) => string;
}

/** An axis fitted to its data. `share` runs from 0 at one end to 1 at the other. */
export interface Scale {
  readonly label: string | undefined;
  readonly ticks: readonly { readonly share: number; readonly label: string }[];
  share(number: number): number;
}

const MAX_TICKS = 8;

function formatTick(tick: number): string {
  if (Number.isInteger(tick)) return tick < 0 ? `−${formatCount(-tick)}` : formatCount(tick);
  return String(Number(tick.toPrecision(6))).replace('-', '−');
}

function formatPower(tick: number): string {
  const exponent = Math.round(Math.log10(tick));
  if (Math.abs(exponent) < 3) return formatTick(tick);
  return `10${String(exponent).replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻')}`;
}

function roundStep(span: number, isWhole: boolean): number {
  const power = 10 ** Math.floor(Math.log10(span / MAX_TICKS));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => span / size <= MAX_TICKS)!;
  return isWhole ? Math.max(1, step) : step;
}

export function fitScale(axis: ChartAxis, data: readonly number[]): Scale {
  const stretch = axis.log ? Math.log10 : (number: number): number => number;
  const values = data.map(stretch).filter(Number.isFinite);
  const least =
    axis.from === undefined ? values.reduce((a, b) => Math.min(a, b), values[0] ?? 0) : stretch(axis.from);
  const largest = axis.to === undefined ? values.reduce((a, b) => Math.max(a, b), least) : stretch(axis.to);
  const step = roundStep(largest - least || 1, axis.log === true || data.every(Number.isInteger));
  const low = axis.from === undefined ? Math.floor(least / step) * step : least;
  const rounded = axis.to === undefined ? Math.ceil(largest / step - 1e-9) * step : largest;
  const high = rounded > low ? rounded : low + step;
  const share = (number: number): number => (stretch(number) - low) / (high - low);
  const round: number[] = [];
  for (let i = Math.ceil(low / step - 1e-9); i * step <= high + 1e-9 * step; i++) {
    round.push(axis.log ? 10 ** (i * step) : i * step);
  }
  const format = axis.format ?? (axis.log && !axis.ticks ? formatPower : formatTick);
  const ticks = (axis.ticks ?? round).map((tick) => ({ share: share(tick), label: format(tick) }));
  return { label: axis.label, ticks, share };
}

/** The axes of a chart, and where numbers fall between them, in pixels. */
export interface PlotArea {
  readonly body: string;
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  x(number: number): number;
  y(number: number): number;
}

function frameOf(across: Scale, up: Scale, width: number, top: number, height: number): PlotArea {
  const left = (up.label ? 22 : 0) + 8 + Math.max(0, ...up.ticks.map(({ label }) => textWidth(label, 11)));
  const right = width - Math.max(6, textWidth(across.ticks.at(-1)?.label ?? '', 11) / 2);
  const bottom = height - (across.label ? 40 : 20);
  const xAt = (share: number): number => left + share * (right - left);
  const yAt = (share: number): number => bottom + share * (top - bottom);
  const parts = [
    ...up.ticks.flatMap(({ share, label }) => [
      line({ x: left, y: yAt(share) }, { x: right, y: yAt(share) }, paint(undefined, 'rule')),
      text({ x: left - 7, y: yAt(share) }, label, { size: 11, anchor: 'end', colour: 'muted' }),
    ]),
    ...across.ticks.flatMap(({ share, label }) => [
      line({ x: xAt(share), y: bottom }, { x: xAt(share), y: bottom + 4 }, paint(undefined, 'muted')),
      text({ x: xAt(share), y: bottom + 13 }, label, { size: 11, colour: 'muted' }),
    ]),
    line({ x: left, y: bottom }, { x: right, y: bottom }, paint(undefined, 'muted')),
    across.label ? text({ x: xAt(0.5), y: height - 7 }, across.label) : '',
    up.label ? text({ x: 7, y: yAt(0.5) }, up.label, { upright: true }) : '',
  ];
  const x = (number: number): number => xAt(across.share(number));
  return { body: parts.join(''), left, right, bottom, x, y: (number) => yAt(up.share(number)) };
}

// Series differ in their dashes or their fill as well as in colour, so that they survive grey print.

export interface Datum {
  readonly x: number;
  readonly y: number;
  /** Shown on hovering. */
  readonly note?: string;
  /** In a line chart, a short text beside the point. */
  readonly label?: string;
  /** The interval of `y`, which is drawn as a line through the point. */
  readonly range?: { readonly low: number; readonly high: number };
}

function rangeLine(frame: PlotArea, x: number, { range }: Datum, colour: Colour): string {
  return range
    ? line({ x, y: frame.y(range.low) }, { x, y: frame.y(range.high) }, paint(undefined, colour, 1.5))
    : '';
}

export interface Series {
  /** Series with names get a legend. */
  readonly name?: string;
  readonly colour?: Colour;
  readonly points: readonly Datum[];
}

export interface Chart extends Heading {
  readonly series: readonly Series[];
  readonly x?: ChartAxis;
  readonly y?: ChartAxis;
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
  const fits = (number: number, axis?: ChartAxis): boolean =>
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
      const range = rangeLine(frame, spots[i].x, points[i], colourOf(series[index], index));
      return element(
        'g',
        {},
        tooltip(note),
        range,
        dot,
        label ? text(beside, label, { size: 11, bold: true }) : '',
      );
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
  const drawn = bars.map((datum) => {
    const { x, y, note, index } = datum;
    const shift = isShared ? (index - (series.length - 1) / 2) * thickness : 0;
    const centre = { x: frame.x(x) + shift, y: (floor + frame.y(y)) / 2 };
    const bar = (look: Attributes): string => box(centre, thickness, Math.abs(floor - frame.y(y)), look);
    // A pale bar gets an opaque backing, so that the grid does not show through it.
    return element(
      'g',
      {},
      tooltip(note),
      index % 3 === 0 ? '' : bar(paint('paper')),
      bar(fill(index)),
      rangeLine(frame, centre.x, datum, 'ink'),
    );
  });
  return titled({ width, height, body: legend + frame.body + drawn.join('') }, chart);
}

import { formatCount } from '../text/words.ts';
import { paint } from './colours.ts';
import { line, text, textWidth } from './svg.ts';

export interface Axis {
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

export function fitScale(axis: Axis, data: readonly number[]): Scale {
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
export interface Frame {
  readonly body: string;
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  x(number: number): number;
  y(number: number): number;
}

export function frameOf(across: Scale, up: Scale, width: number, top: number, height: number): Frame {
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

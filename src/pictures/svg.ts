// SVG as strings. Whatever is passed as an attribute or as the content of `text` or `tooltip` is escaped.
import { paint, type Colour } from './colours.ts';

/** A drawing with its top left corner at the origin, in pixels. Pictures nest with `placed`. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Markup. */
  readonly body: string;
}

export interface Spot {
  readonly x: number;
  readonly y: number;
}

export type Attributes = Readonly<Record<string, string | number | undefined>>;

const FONTS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif";

/** Makes text safe in SVG and HTML. Characters that XML forbids even when escaped become U+FFFD. */
export function escapeMarkup(content: string): string {
  return content
    .replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`)
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
}

function rounded(number: number): number {
  return Math.round(number * 100) / 100;
}

/** `children` are markup. Attributes that are undefined are left out. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  let opening = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    opening += ` ${key}="${typeof value === 'number' ? rounded(value) : escapeMarkup(value)}"`;
  }
  return children.length === 0 ? `<${opening}/>` : `<${opening}>${children.join('')}</${name}>`;
}

export interface TextStyle {
  readonly size?: number;
  readonly anchor?: 'start' | 'middle' | 'end';
  readonly colour?: Colour;
  readonly bold?: boolean;
  /** Rotated to read from bottom to top. */
  readonly upright?: boolean;
}

/** One line, centred vertically on the spot. */
export function text({ x, y }: Spot, content: string, style: TextStyle = {}): string {
  const { size = 12, anchor = 'middle', colour = 'ink', bold, upright } = style;
  // Many converters to PDF ignore `dominant-baseline`.
  const attributes = {
    x,
    y: y + 0.35 * size,
    'font-size': size,
    'font-weight': bold ? 'bold' : undefined,
    'text-anchor': anchor,
    transform: upright ? `rotate(-90 ${rounded(x)} ${rounded(y)})` : undefined,
  };
  return element('text', { ...attributes, ...paint(colour) }, escapeMarkup(content));
}

/** An estimate of a text's width in pixels, which errs on the wide side. */
export function textWidth(content: string, size = 12): number {
  let ems = 0;
  for (const letter of content) {
    ems += /[ .,:;'!|ijl()]/.test(letter)
      ? 0.3
      : /[A-Zmw#%@]/.test(letter)
        ? 0.76
        : letter > '\u2e7f'
          ? 1
          : 0.57;
  }
  return ems * size;
}

/** What a browser shows on hovering over the parent element. */
export function tooltip(content: string | undefined): string {
  return content === undefined ? '' : element('title', {}, escapeMarkup(content));
}

export function line(from: Spot, to: Spot, attributes: Attributes): string {
  return element('line', { x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...attributes });
}

export function circle({ x, y }: Spot, r: number, attributes: Attributes): string {
  return element('circle', { cx: x, cy: y, r, ...attributes });
}

/** A rectangle around its centre. */
export function box({ x, y }: Spot, width: number, height: number, attributes: Attributes): string {
  return element('rect', { x: x - width / 2, y: y - height / 2, width, height, ...attributes });
}

/** The `points` attribute of a polygon or a polyline. */
export function pointList(spots: readonly Spot[]): string {
  return spots.map(({ x, y }) => `${rounded(x)},${rounded(y)}`).join(' ');
}

/** The spot at `distance` from `from` on the way to `to`, and `aside` to the right of that way. */
export function toward(from: Spot, to: Spot, distance: number, aside = 0): Spot {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [across, down] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return { x: from.x + across * distance - down * aside, y: from.y + down * distance + across * aside };
}

export function arrowhead(from: Spot, tip: Spot, size: number, colour: Colour): string {
  const corners = [tip, toward(tip, from, size, size / 2), toward(tip, from, size, -size / 2)];
  return element('polygon', { points: pointList(corners), ...paint(colour) });
}

/** A picture's markup, moved to a spot in another. */
export function placed({ body }: Picture, { x, y }: Spot, scale = 1): string {
  const transform = `translate(${rounded(x)} ${rounded(y)})${scale === 1 ? '' : ` scale(${scale.toFixed(4)})`}`;
  return element('g', { transform }, body);
}

/** A complete `<svg>`, fit for a file or a page. `label` is its title, and what a screen reader says. */
export function toSvg({ width, height, body }: Picture, label: string): string {
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    viewBox: `0 0 ${rounded(width)} ${rounded(height)}`,
    width,
    height,
    role: 'img',
    'aria-label': label,
    'font-family': FONTS,
  };
  return element(
    'svg',
    attributes,
    tooltip(label),
    element('rect', { width, height, ...paint('paper') }),
    body,
  );
}

import { wrapped } from '../text/words.ts';
import { placed, text, textWidth, type Picture } from './svg.ts';

const MARGIN = 14;
const GAP = 20;
const LINE_HEIGHT = 17;

export interface Heading {
  readonly title?: string;
  /** It may have several lines, and long ones are broken. */
  readonly subtitle?: string;
}

/** A picture with a margin, and its heading above it. */
export function titled(picture: Picture, { title, subtitle }: Heading): Picture {
  const parts: string[] = [];
  let y = MARGIN;
  if (title) {
    parts.push(text({ x: MARGIN, y: y + 9 }, title, { size: 16, anchor: 'start', bold: true }));
    y += 22;
  }
  const lines = subtitle
    ? subtitle.split('\n').flatMap((line) => wrapped(line, Math.max(80, picture.width / 6)))
    : [];
  for (const line of lines) {
    parts.push(text({ x: MARGIN, y: y + 8 }, line, { anchor: 'start', colour: 'muted' }));
    y += 18;
  }
  if (parts.length > 0) y += 8;
  const width = Math.max(picture.width, textWidth(title ?? '', 17), ...lines.map((line) => textWidth(line)));
  const body = parts.join('') + placed(picture, { x: MARGIN, y });
  return { width: width + 2 * MARGIN, height: y + picture.height + MARGIN, body };
}

export interface Panel {
  readonly picture: Picture;
  /** Lines under the picture. All but the first are quieter. */
  readonly caption?: readonly string[];
}

export interface SheetOptions extends Heading {
  /** By default, as many as suit a page. */
  readonly columns?: number;
  /** The width to which the widest picture is scaled. By default 170, or less if it is smaller. */
  readonly panelWidth?: number;
}

function most<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return items.reduce((largest, item) => Math.max(largest, measure(item)), 0);
}

/** Captioned pictures in rows, all at one scale. */
export function sheetPicture(panels: readonly Panel[], options: SheetOptions = {}): Picture {
  const widest = most(panels, ({ picture }) => picture.width) || 1;
  const scale = (options.panelWidth ?? Math.min(170, widest)) / widest;
  const width = Math.max(
    widest * scale,
    most(panels, ({ caption = [] }) => most(caption, (line) => textWidth(line))),
  );
  const suited = panels.length <= 5 ? panels.length : panels.length <= 6 || panels.length === 9 ? 3 : 4;
  const columns = Math.max(1, Math.min(panels.length, options.columns ?? suited));
  const parts: string[] = [];
  let top = 0;
  for (let first = 0; first < panels.length; first += columns) {
    const row = panels.slice(first, first + columns);
    const foot = top + scale * most(row, ({ picture }) => picture.height);
    row.forEach(({ picture, caption = [] }, column) => {
      const x = column * (width + GAP) + width / 2;
      parts.push(
        placed(picture, { x: x - (scale * picture.width) / 2, y: foot - scale * picture.height }, scale),
      );
      caption.forEach((line, i) =>
        parts.push(text({ x, y: foot + 11 + i * LINE_HEIGHT }, line, { colour: i === 0 ? 'ink' : 'muted' })),
      );
    });
    top = foot + LINE_HEIGHT * most(row, ({ caption = [] }) => caption.length) + GAP;
  }
  const size = { width: columns * (width + GAP) - GAP, height: Math.max(0, top - GAP) };
  return titled({ ...size, body: parts.join('') }, options);
}

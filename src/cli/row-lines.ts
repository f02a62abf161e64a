// A board whose points lie in rows, as lines of text.
//
//      3 .        2 . . | . .       2  .   .
//     2 . .       1 . X | . .         -------
//    1 . X .        a b   c d       1  X | .
//       a b c                          a   b
import type { Layout } from '../core/diagram.ts';
import { columnLabel, extentOf, groupedBy, layerLetter, placesOf, rowLabel } from '../core/places.ts';
import { sideBySide, visibleLength } from './columns.ts';
import { styled, terminalWidth } from './output.ts';

/** The characters that a cell takes up where there are gaps between cells, and so the length of a wall beside it. */
export const WALL_LENGTH = 3;

/** One layer. Its rows have a text for each column, or none where the board has no point. */
type Rows = readonly (readonly (string | undefined)[])[];

/** A board has coordinates in its margins. A key, which has the names of the points, needs none. */
export type Purpose = 'board' | 'key';

/** `before` is the share of the spaces that go in front. */
function padded(text: string, width: number, before: number): string {
  const spaces = Math.max(0, width - visibleLength(text));
  return ' '.repeat(Math.floor(before * spaces)) + text + ' '.repeat(Math.ceil((1 - before) * spaces));
}

function widestOf(texts: readonly (string | undefined)[]): number {
  return Math.max(...texts.map((text = '') => visibleLength(text)));
}

function squareLines(layout: Layout, rows: Rows, purpose: Purpose): string[] {
  const { between, blocks } = layout;
  const spacing = between ? 2 : 1;
  const widths = rows[0].map((_, column) =>
    Math.max(
      between && column % 2 === 0 ? WALL_LENGTH : columnLabel(layout, column).length,
      widestOf(rows.map((row) => row[column])),
    ),
  );
  const beginsBlock = (index: number, size = Infinity): boolean => index > 0 && index % size === 0;
  const joined = (texts: Rows[number], divider: string, space = between ? '' : ' '): string =>
    texts
      .map((text = '', column) => {
        const separator = column === 0 ? '' : beginsBlock(column, blocks?.width) ? divider : space;
        return separator + padded(text, widths[column], between ? 0.5 : Number(purpose === 'key'));
      })
      .join('');
  const margin = String(Math.ceil(rows.length / spacing)).length;
  const labelled = (label: string, line: string): string =>
    purpose === 'key' ? line : `${styled('dim', label.padStart(margin))} ${line}`;
  const dashes = widths.map((width) => '-'.repeat(width));
  const lines = rows.flatMap((texts, row) => [
    ...(beginsBlock(row, blocks?.height) ? [labelled('', styled('dim', joined(dashes, '-+-', '-')))] : []),
    labelled(
      row % spacing ? '' : rowLabel(layout, row / spacing, Math.ceil(rows.length / spacing)),
      joined(texts, styled('dim', ' | ')),
    ),
  ]);
  const files = widths.map((_, column) => (column % spacing ? '' : columnLabel(layout, column / spacing)));
  return purpose === 'key' ? lines : [...lines, labelled('', styled('dim', joined(files, '   ').trimEnd()))];
}

/** Each row lies half a cell to the right of the last. A column's letter stands where its next cell would. */
function hexagonLines(layout: Layout, rows: Rows, purpose: Purpose): string[] {
  const half = Math.ceil((widestOf(rows.flat()) + 1) / 2);
  const lettered = [...rows, rows[0].map(() => undefined)].map((texts, row) =>
    texts.map((text, column) => {
      const isEnd = purpose === 'board' && rows[row - 1]?.[column] !== undefined;
      return text ?? (isEnd ? styled('dim', columnLabel(layout, column)) : undefined);
    }),
  );
  const indents = lettered.map(
    (texts, row) => half * (2 * texts.findIndex((text) => text !== undefined) + row),
  );
  const leftmost = Math.min(...indents.slice(0, -1));
  const margin = String(rows.length).length;
  return lettered.slice(0, purpose === 'key' ? -1 : undefined).map((texts, row) => {
    const rank = row < rows.length ? rowLabel(layout, row, rows.length) : '';
    const cells = texts.flatMap((text) =>
      text === undefined ? [] : padded(text, 2 * half - 1, Number(purpose === 'key')),
    );
    const label = purpose === 'key' ? [] : [styled('dim', rank.padStart(margin))];
    return ' '.repeat(indents[row] - leftmost) + [...label, ...cells].join(' ');
  });
}

/** A text on each point of a board that has rows. Layers stand side by side, as many as the terminal has room for. */
export function rowLines(layout: Layout, texts: readonly string[], purpose: Purpose): string[] {
  const places = placesOf(layout)!;
  const [width, height] = extentOf(places);
  const layers = groupedBy(places, ([, , layer]) => layer).map((points) => {
    const rows = Array.from({ length: height }, () => Array<string | undefined>(width).fill(undefined));
    for (const point of points) rows[places[point][1]][places[point][0]] = texts[point];
    return layout.style === 'hexagons'
      ? hexagonLines(layout, rows, purpose)
      : squareLines(layout, rows, purpose);
  });
  if (layers.length === 1) return layers[0];
  const panels = layers.map((lines, layer) => [styled('dim', `Layer ${layerLetter(layer)}`), ...lines]);
  return sideBySide(panels, terminalWidth()).slice(0, -1);
}

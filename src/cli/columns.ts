import { stripVTControlCharacters } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';
import { wrapped } from '../text/words.ts';
import { styled, type Style } from './output.ts';

const PANEL_GAP = '    ';

/**
 * The columns that text takes in a terminal: two for a letter such as "将", and none for a combining accent. string-width
 * would also join emoji, but it loads `Intl`, which takes longer than a probe.
 */
export function visibleLength(text: string): number {
  const plain = stripVTControlCharacters(text);
  if (/^[ -~]*$/.test(plain)) return plain.length;
  let columns = 0;
  for (const letter of plain.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, ''))
    columns += eastAsianWidth(letter.codePointAt(0)!);
  return columns;
}

/** Rows of cells as aligned lines. `alignments` has an "r" for each column that is set flush right. */
export function alignColumns(rows: readonly (readonly string[])[], alignments = '', gap = '  '): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, visibleLength(cell))));
  const padded = (cell: string, i: number): string => {
    const padding = ' '.repeat(widths[i] - visibleLength(cell));
    return alignments[i] === 'r' ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(padded).join(gap).trimEnd());
}

/** Blocks of lines in rows that fit in `width` characters. An empty line follows each row. */
export function sideBySide(panels: readonly (readonly string[])[], width: number): string[] {
  const widest = panels.flat().reduce((most, line) => Math.max(most, visibleLength(line)), 0);
  const across = Math.max(1, Math.floor((width + PANEL_GAP.length) / (widest + PANEL_GAP.length)));
  const lines: string[] = [];
  for (let begin = 0; begin < panels.length; begin += across) {
    const row = panels.slice(begin, begin + across);
    const height = Math.max(...row.map((panel) => panel.length));
    const cells = Array.from({ length: height }, (_, line) => row.map((panel) => panel[line] ?? ''));
    lines.push(...alignColumns([...cells, row.map(() => ' '.repeat(widest))], '', PANEL_GAP));
  }
  return lines;
}

/** Terms in one column, and the paragraphs about each in a second, which is wrapped to fit `width`. */
export function glossary(entries: readonly (readonly string[])[], width: number): string[] {
  const room = Math.max(20, width - 2 - Math.max(...entries.map(([term]) => visibleLength(term))));
  return alignColumns(
    entries.flatMap(([term, ...paragraphs]) =>
      paragraphs.flatMap((text) => wrapped(text, room)).map((line, i) => [i === 0 ? term : '', line]),
    ),
  );
}

/** Aligned rows, of which the first holds the column headings. */
export function tableLines(
  rows: readonly (readonly string[])[],
  alignments = '',
  style: Style = 'dim',
): string[] {
  return alignColumns(rows, alignments).map((line, row) => (row === 0 ? styled(style, line) : line));
}

/** Replaces control characters, so that text from a file cannot send commands to the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

export type Cell = string | number | boolean | null | undefined;

function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // A spreadsheet would run such text as a formula.
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** csv-stringify takes about twice as long for the millions of rows of an export, and would replace only `csvCell`. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(',')}\n`;
}

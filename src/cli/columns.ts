import { stripVTControlCharacters } from 'node:util';

export function visibleLength(text: string): number {
  return stripVTControlCharacters(text).length;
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

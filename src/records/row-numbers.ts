// A spreadsheet numbers its rows without full stops, and such numbers look like drops.
import type { Line } from './lines.ts';

const ROW_NUMBER = /^"?(\d+)"?(?:$|[\s,;|]+(?=\S))/;

function numberOf(line: Line | undefined): number {
  return line?.kind === 'moves' ? Number(ROW_NUMBER.exec(line.text)?.[1]) : NaN;
}

function cellsOf({ text }: Line): string[] {
  return text
    .replace(/(?<=\d) +(?=-)|(?<=-) +/g, '')
    .split(/[\s,;|"]+/)
    .filter(Boolean);
}

/** Whether a line could be a number and one turn's moves, with or without remarks. */
function isRow(line: Line): boolean {
  const cells = cellsOf(line);
  return (
    cells.length > 1 && !(cells.length > 3 && cells.slice(0, 4).every((cell) => /^\p{L}?\d/u.test(cell)))
  );
}

/** The rows from `first` on whose first cells count up from 1, if they go on to the end of their paragraph. */
function countedRows(lines: readonly Line[], first: number): Line[] {
  let end = first;
  while (numberOf(lines[end]) === end - first + 1 && isRow(lines[end])) end++;
  const goesOn = end > first && numberOf(lines[end]) > 1 && lines[end].number === lines[end - 1].number + 1;
  return goesOn ? [] : lines.slice(first, end);
}

/** Gives row numbers their full stops, and a warning where they might have been moves. */
export function withRowsNumbered(lines: readonly Line[]): Line[] {
  const candidates = lines.filter(({ kind }) => kind === 'moves' || kind === 'heading');
  const rewritten = new Map<Line, Line>();
  for (let first = 0; first < candidates.length; first++) {
    const rows = countedRows(candidates, first);
    const isPairs = rows.every((row) => /^\d+ \d+$/.test(cellsOf(row).join(' ')));
    if (rows.length < (isPairs ? 4 : 2)) continue;
    const doubt = `the first column was read as the numbers 1 to ${rows.length}, not as moves.`;
    for (const row of rows) {
      const warning = row === rows[0] && (isPairs || rows.length === 2) ? doubt : undefined;
      rewritten.set(row, { ...row, kind: 'moves', text: row.text.replace(ROW_NUMBER, '$1. '), warning });
    }
    first += rows.length - 1;
  }
  return lines.map((line) => rewritten.get(line) ?? line);
}

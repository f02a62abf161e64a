import type { Sweep, SweepRow } from '../../analysis/sweep/sweep.ts';
import {
  figureRows,
  gridsOf,
  isSolved,
  remedyRows,
  resultText,
  type Grid,
} from '../../analysis/sweep/words.ts';
import { settingsText } from '../../core/options.ts';
import { alignColumns } from '../columns.ts';
import { csvLine, type Cell } from '../csv.ts';
import { OUTCOME_STYLES, styled } from '../output.ts';

/** How the parts of a report are set. A table's first row holds its heads. */
interface Typesetting {
  heading(text: string): string;
  sentence(text: string): string;
  table(rows: readonly (readonly string[])[]): string;
  result(text: string, row: SweepRow): string;
}

const TERMINAL: Typesetting = {
  heading: (text) => styled('bold', text),
  sentence: (text) => text,
  table: (rows) =>
    alignColumns(rows)
      .map((line, row) => (row === 0 ? styled('dim', line) : line))
      .join('\n'),
  result: (text, row) => (isSolved(row) ? styled(OUTCOME_STYLES[row.value], text) : styled('dim', text)),
};

function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|&]/g, '\\$&').replace(/\s+/g, ' ');
}

const MARKDOWN: Typesetting = {
  heading: (text) => `**${escapeMarkdown(text)}**`,
  sentence: escapeMarkdown,
  table([heads, ...rows]) {
    const cells = [heads, heads.map(() => '---'), ...rows].map((row) => ['', ...row.map(escapeMarkdown), '']);
    return alignColumns(cells, '', ' | ')
      .map((line) => line.trim())
      .join('\n');
  },
  result: (text) => text,
};

function gridBlocks(sweep: Sweep, { facet, down, across, cells }: Grid, set: Typesetting): string[] {
  const rows = cells.map((line, i) => [
    down.settings[i],
    ...line.map((row) => set.result(resultText(sweep, row), row)),
  ]);
  const table = set.table([
    [down.option, ...across.settings.map((setting) => `${across.option}=${setting}`)],
    ...rows,
  ]);
  return Object.keys(facet).length === 0 ? [table] : [set.heading(settingsText(facet)), table];
}

function remedyBlocks(sweep: Sweep, set: Typesetting): string[] {
  const remedies = remedyRows(sweep);
  if (remedies.length > 0)
    return [set.table([['Unfair variant', 'Smallest changes here that make it a draw'], ...remedies])];
  const isUnfair = sweep.rows.some((row) => isSolved(row) && row.remedies);
  return isUnfair ? [set.sentence('None of these variants is a draw.')] : [];
}

function report(sweep: Sweep, set: Typesetting): string {
  const fixed = settingsText(sweep.fixed);
  const games = sweep.rows.filter(isSolved).at(0)?.fallible?.games;
  const notes = [
    'Distances are in plies. "Drawn" is the share of all legal positions.',
    ...(sweep.rows.some((row) => isSolved(row) && row.firstMoveDictated)
      ? [`† ${sweep.players[1]} picks the first move. The starts win and lose for ${sweep.players[0]}.`]
      : []),
    ...(games === undefined
      ? []
      : [`The wins are of ${games} games between players who slip, with 95% intervals.`]),
  ];
  const blocks = [
    set.heading(fixed ? `${sweep.title} (${fixed})` : sweep.title),
    ...gridsOf(sweep).flatMap((grid) => gridBlocks(sweep, grid, set)),
    set.table(figureRows(sweep)),
    notes.map(set.sentence.bind(set)).join('\n'),
    ...remedyBlocks(sweep, set),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function csvCells(row: SweepRow): Record<string, Cell> {
  if (!isSolved(row)) return { error: row.error };
  const { value, plies, firstMoves, positions, drawnShare, longestWin, remedies = [], fallible } = row;
  const rates = (['firstWins', 'secondWins', 'draws'] as const).flatMap((name): [string, number][] =>
    fallible
      ? [
          [name, fallible[name].share],
          [`${name}Low`, fallible[name].low],
          [`${name}High`, fallible[name].high],
        ]
      : [],
  );
  return {
    value,
    plies,
    winningMoves: firstMoves.win.join('; '),
    drawingMoves: firstMoves.draw.join('; '),
    losingMoves: firstMoves.loss.join('; '),
    positions,
    drawnShare,
    longestWin,
    remedies: remedies.map((change) => settingsText(change, ',')).join('; '),
    ...Object.fromEntries(rates),
  };
}

function csv({ rows }: Sweep): string {
  const cells = rows.map(csvCells);
  const heads = [...new Set(cells.flatMap((row) => Object.keys(row)))].sort(
    (a, b) => Number(a === 'error') - Number(b === 'error'),
  );
  const lines = rows.map(({ options }, i) => [
    ...Object.values(options),
    ...heads.map((head) => cells[i][head]),
  ]);
  return [[...Object.keys(rows[0].options), ...heads], ...lines].map(csvLine).join('');
}

export const SWEEP_FORMATS = {
  table: (sweep: Sweep) => report(sweep, TERMINAL),
  markdown: (sweep: Sweep) => report(sweep, MARKDOWN),
  csv,
  json: (sweep: Sweep) => `${JSON.stringify(sweep)}\n`,
};

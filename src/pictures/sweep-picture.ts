import type { Sweep, SweepRow } from '../analysis/sweep/sweep.ts';
import { gridsOf, isSolved, resultText, unitSentence } from '../analysis/sweep/words.ts';
import { settingsText } from '../core/options.ts';
import { paint } from './colours.ts';
import { sheetPicture } from './sheet.ts';
import { box, text, textWidth, type Picture } from './svg.ts';

const ROW = 22;

interface GridLabels {
  readonly name: string;
  readonly settings: readonly string[];
}

function widest(texts: readonly string[]): number {
  return texts.reduce((most, one) => Math.max(most, textWidth(one, 12.5)), 0);
}

function gridPicture(
  sweep: Sweep,
  down: GridLabels,
  across: GridLabels,
  cells: readonly (readonly SweepRow[])[],
): Picture {
  const left = 12 + widest([down.name, ...down.settings]);
  const column = 20 + widest([...across.settings, ...sweep.rows.map((row) => resultText(sweep, row))]);
  const top = across.name ? 2 * ROW : ROW;
  const xOf = (i: number): number => left + (i + 0.5) * column;
  const yOf = (i: number): number => top + (i + 0.5) * ROW;
  const cell = (row: SweepRow, x: number, y: number): string => {
    const outcome = isSolved(row) ? row.value : undefined;
    const isDecided = outcome === 'win' || outcome === 'loss';
    const fill = outcome ? (`${outcome}-tint` as const) : 'paper';
    return (
      box({ x, y }, column - 2, ROW - 2, paint(fill)) +
      text({ x, y }, resultText(sweep, row), { bold: isDecided, colour: isDecided ? 'ink' : 'muted' })
    );
  };
  const parts = [
    text({ x: xOf((across.settings.length - 1) / 2), y: yOf(-2) }, across.name, { bold: true }),
    text({ x: left - 8, y: yOf(-1) }, down.name, { anchor: 'end', bold: true }),
    ...across.settings.map((setting, i) => text({ x: xOf(i), y: yOf(-1) }, setting)),
    ...down.settings.map((setting, i) => text({ x: left - 8, y: yOf(i) }, setting, { anchor: 'end' })),
    ...cells.flatMap((line, i) => line.map((row, j) => cell(row, xOf(j), yOf(i)))),
  ];
  return {
    width: left + across.settings.length * column,
    height: top + cells.length * ROW + 4,
    body: parts.join(''),
  };
}

/** The results as grids of tinted cells, or as one column where fewer than two options vary. */
export function sweepPicture(sweep: Sweep): Picture {
  const { rows, title, fixed } = sweep;
  const panels = gridsOf(sweep).map(({ facet, down, across, cells }) => ({
    picture: gridPicture(sweep, { ...down, name: down.option }, { ...across, name: across.option }, cells),
    caption: [settingsText(facet)].filter(Boolean),
  }));
  if (panels.length === 0) {
    const variants = { name: 'variant', settings: rows.map(({ options }) => settingsText(options)) };
    panels.push({
      picture: gridPicture(
        sweep,
        variants,
        { name: '', settings: ['result'] },
        rows.map((row) => [row]),
      ),
      caption: [],
    });
  }
  const caution = rows.some((row) => !isSolved(row) && row.estimate) ? ' A leaning is only an estimate.' : '';
  const subtitle = [settingsText(fixed), unitSentence({ rows }) + caution].filter(Boolean).join('. ');
  return sheetPicture(panels, {
    title,
    subtitle,
    columns: panels.length === 4 ? 2 : 3,
    panelWidth: panels[0].picture.width,
  });
}

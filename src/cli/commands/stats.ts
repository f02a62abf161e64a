import { stripVTControlCharacters } from 'node:util';
import { stats, type Stats } from '../../analysis/stats.ts';
import { outcomeOfMargin } from '../../core/value.ts';
import { loadGame } from '../../node/load-game.ts';
import { openTable } from '../../node/solve.ts';
import { depthChart, marginChart } from '../../pictures/result-charts.ts';
import { counted, formatCount, wrapped } from '../../text/words.ts';
import { alignColumns } from '../columns.ts';
import { textual, type CommandSpec, type FlagsOf } from '../command.ts';
import {
  coverageNote,
  describeSelection,
  LIMIT_FLAGS,
  MATERIAL_FLAG,
  nameWithMaterial,
  limitedName,
  SELECTION_FLAGS,
  selectionOf,
  solveOptionsOf,
  SOLVING_FLAGS,
} from '../flags.ts';
import { savePicture } from '../output-file.ts';
import { OUTCOME_STYLES, styled, terminalWidth } from '../output.ts';
import { report, variantTitle } from '../report.ts';

const MAX_HISTOGRAM_ROWS = 60;
const BAR_WIDTH = 44;
/** Bars for wins and losses use different characters, so that they can be told apart without colour. */
const [SOLID, SHADED, SLIVER] = ['█', '▒', '▏'];

type CountsByKey = Readonly<Record<string, number>>;

/** A percentage that shows as 0% or 100% only if it is exactly that. */
function percentage(count: number, total: number): string {
  const rounded = ((100 * count) / total).toFixed(1);
  if (rounded === '0.0' && count > 0) return '<0.1%';
  return rounded === '100.0' && count < total ? '>99.9%' : `${rounded}%`;
}

/** A bar for a count. Any count above 0 gets at least a sliver. */
function bar(count: number, most: number, glyph: string): string {
  return glyph.repeat(Math.round((BAR_WIDTH * count) / most)) || (count > 0 ? SLIVER : '');
}

/** Adds up series of counts over ranges of whole numbers: ranges of 1, 2, 5, 10, 20… whichever first fits a screen. */
function inRanges(...series: CountsByKey[]): { label: string; counts: number[] }[] {
  const entries = series.map((counts) => Object.entries(counts).filter(([key]) => /^\d/.test(key)));
  const last = Math.max(...entries.map((list) => Number(list.at(-1)?.[0] ?? -1)));
  let width = 1;
  for (let step = 0; last >= width * MAX_HISTOGRAM_ROWS; step++) width *= step % 3 === 1 ? 2.5 : 2;
  const ranges = Array.from({ length: Math.floor(last / width) + 1 }, (_, row) => {
    const [from, to] = [row * width, Math.min(last, (row + 1) * width - 1)];
    return {
      label: from === to ? formatCount(from) : `${formatCount(from)}–${formatCount(to)}`,
      counts: series.map(() => 0),
    };
  });
  entries.forEach((list, which) => {
    for (const [key, count] of list) ranges[Math.floor(Number(key) / width)].counts[which] += count;
  });
  return ranges.filter(({ counts }) => counts.some((count) => count > 0));
}

function depthLines({ winByPlies, lossByPlies }: Stats): string[] {
  const ranges = inRanges(winByPlies, lossByPlies);
  if (ranges.length === 0) return [];
  const most = Math.max(...ranges.map(({ counts: [wins, losses] }) => wins + losses));
  const rows = ranges.map(({ label, counts: [wins, losses] }) => [
    label,
    ...[wins, losses].map((count) => (count === 0 ? '' : formatCount(count))),
    styled(OUTCOME_STYLES.win, bar(wins, most, SOLID)) +
      styled(OUTCOME_STYLES.loss, bar(losses, most, SHADED)),
  ]);
  const head = [
    'Plies',
    `${styled(OUTCOME_STYLES.win, SOLID)} Wins`,
    `${styled(OUTCOME_STYLES.loss, SHADED)} Losses`,
  ];
  return ['', ...alignColumns([head, ...rows], 'rrr')];
}

function grundyLines({ byGrundy }: Stats): string[] {
  if (!byGrundy) return [];
  const ranges = [
    ...inRanges(byGrundy),
    ...(byGrundy.infinite ? [{ label: '∞', counts: [byGrundy.infinite] }] : []),
  ];
  const most = Math.max(...ranges.map(({ counts }) => counts[0]));
  const rows = ranges.map(({ label, counts: [count] }) => [
    label,
    formatCount(count),
    styled('blue', bar(count, most, SOLID)),
  ]);
  return ['', ...alignColumns([['Grundy value', 'Count'], ...rows], 'rr')];
}

function marginLines({ byMargin }: Stats): string[] {
  if (!byMargin) return [];
  const counts = Object.entries(byMargin).sort(([a], [b]) => Number(b) - Number(a));
  const most = Math.max(...Object.values(byMargin));
  const rows = counts.map(([margin, count]) => [
    margin,
    formatCount(count),
    styled(
      OUTCOME_STYLES[outcomeOfMargin(Number(margin))],
      bar(count, most, Number(margin) < 0 ? SHADED : SOLID),
    ),
  ]);
  const note = 'Positions are counted with nothing banked, so a margin is what is still to be gained.';
  return ['', ...alignColumns([['Margin', 'Count'], ...rows], 'rr'), '', note];
}

function cursedLines({ win, loss, cursedWin, cursedLoss = 0 }: Stats): string[] {
  if (cursedWin === undefined) return [];
  const share = (cursed: number, kept: number, name: string): string =>
    `${formatCount(cursed)} of ${counted(cursed + kept, name)}${cursed > 0 ? ` (${percentage(cursed, cursed + kept)})` : ''}`;
  return [
    '',
    `The limit spoils ${share(cursedWin, win, 'win')}, and saves ${share(cursedLoss, loss, 'loss')}.`,
    'Distances run to the next reset of the clock, or the end.',
  ];
}

/** `subject` says what was counted, such as "reachable positions". */
function statsLines(stats: Stats, subject: string): string[] {
  if (stats.positions === 0) return [`There are no ${subject}.`];
  const longest = { win: stats.longestWin, loss: stats.longestLoss, draw: null };
  const rows = (['win', 'loss', 'draw'] as const).map((outcome) => [
    `  ${styled(OUTCOME_STYLES[outcome], outcome)}`,
    formatCount(stats[outcome]),
    percentage(stats[outcome], stats.positions),
    longest[outcome] === null ? '' : `longest ${counted(longest[outcome], 'ply')}`,
  ]);
  const what = stats.positions === 1 ? subject.replace(/(position|class)e?s/, '$1') : subject;
  return [
    `${formatCount(stats.positions)} ${what}, valued for the player to move:`,
    '',
    ...alignColumns(rows, 'lrr'),
    ...cursedLines(stats),
    ...depthLines(stats),
    ...grundyLines(stats),
    ...marginLines(stats),
  ];
}

const FLAGS = {
  ...SELECTION_FLAGS,
  svg: textual('<file>', 'also draw the histogram'),
  ...MATERIAL_FLAG,
  ...LIMIT_FLAGS,
  ...SOLVING_FLAGS,
};

type StatsFlags = FlagsOf<typeof FLAGS>;

async function run(name: string, flags: StatsFlags): Promise<void> {
  const game = await loadGame(limitedName(nameWithMaterial(name, flags), flags));
  const [selection, options] = [selectionOf(game, flags), solveOptionsOf(flags)];
  const table = await openTable(game, options);
  const counts = await stats(table, selection, options);
  const note = selection.reachable ? undefined : coverageNote(table.space);
  if (flags.svg) {
    const subtitle = `${formatCount(counts.positions)} ${describeSelection(game, selection)}, of which ${formatCount(counts.draw)} are drawn`;
    const chart = (game.score ? marginChart : depthChart)(
      counts,
      { title: stripVTControlCharacters(variantTitle(game)), subtitle },
      selection.classes ? 'Classes' : 'Positions',
    );
    await savePicture(
      flags.svg,
      chart,
      `The ${game.score ? 'margins' : 'depth of wins and losses'} in ${game.title}`,
    );
  }
  report(game, flags, counts, () => [
    ...statsLines(counts, describeSelection(game, selection)),
    ...(note ? ['', ...wrapped(note, terminalWidth())] : []),
  ]);
}

export const command: CommandSpec = {
  usage: 'stats <game>',
  description: 'Count wins, losses and draws, with a histogram of their depth or their margin.',
  examples: ['stats tic-tac-toe --reachable --classes', 'stats teeko --phase move --side black'],
  flags: FLAGS,
  run,
};

import type { Balance } from '../../analysis/estimate/figures.ts';
import { USUAL_CAP, USUAL_GAMES } from '../../analysis/sweep/figures.ts';
import { setUpSweep, type Sweep, type SweepRow } from '../../analysis/sweep/sweep.ts';
import {
  estimateRows,
  figureRows,
  gridsOf,
  grundyOf,
  isSolved,
  leastLimitSentences,
  remedyRows,
  resultText,
  unitSentence,
  type Grid,
} from '../../analysis/sweep/words.ts';
import { grundyText } from '../../core/game.ts';
import { settingsText } from '../../core/options.ts';
import { sweep } from '../../node/sweep.ts';
import { sweepPicture } from '../../pictures/sweep-picture.ts';
import { alignColumns, csvLine, tableLines, type Cell } from '../columns.ts';
import {
  numberBetween,
  parsed,
  seedNumber,
  textual,
  wholeNumber,
  type CommandSpec,
  type FlagsOf,
} from '../command.ts';
import { EFFORT_FLAGS } from '../effort-flags.ts';
import {
  CLUSTER_FLAG,
  LIMIT_FLAGS,
  MATERIAL_FLAG,
  nameWithMaterial,
  nameWithLimit,
  SEARCH_FLAG,
  solveOnCluster,
  solveOptionsOf,
  SOLVING_FLAGS,
  searchSecondsOf,
} from '../flags.ts';
import { checkOutputs, deliver, formatFlags, formatOf, savePicture } from '../output-file.ts';
import { EXIT, OUTCOME_STYLES, printError, printWarning, styled } from '../output.ts';

/** How headings, lines and tables are written in one output format. A table's first row holds its column headings. */
interface Typesetting {
  heading(text: string): string;
  sentence(text: string): string;
  table(rows: readonly (readonly string[])[]): string;
  result(text: string, row: SweepRow): string;
}

const TERMINAL: Typesetting = {
  heading: (text) => styled('bold', text),
  sentence: (text) => text,
  table: (rows) => tableLines(rows).join('\n'),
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

function estimateBlocks(sweep: Sweep, set: Typesetting): string[] {
  const rows = estimateRows(sweep);
  const heading = 'Estimates from games between strong players, with 95% intervals. They prove nothing.';
  return rows.length === 0 ? [] : [set.sentence(heading), set.table(rows)];
}

function typeset(sweep: Sweep, set: Typesetting): string {
  const fixed = settingsText(sweep.fixed);
  const games = sweep.rows.filter(isSolved).at(0)?.fallible?.games;
  const notes = [
    `${unitSentence(sweep)} "Drawn" is the share of the positions that "stats" counts.`,
    ...(sweep.rows.some((row) => 'cursed' in row)
      ? ['Under a quiet limit they run to the next reset of the clock.']
      : []),
    ...leastLimitSentences(sweep),
    ...(sweep.rows.some((row) => isSolved(row) && row.firstMoveDictated)
      ? [`† ${sweep.players[1]} picks the first move. The starts win and lose for ${sweep.players[0]}.`]
      : []),
    ...(sweep.rows.some((row) => !isSolved(row) && row.fallible === null)
      ? ['Games between players who slip need a table, so a variant that was searched has none.']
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
    ...estimateBlocks(sweep, set),
    ...remedyBlocks(sweep, set),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function estimateCells(estimate: Balance): Record<string, Cell> {
  const names = {
    win: 'estimatedFirst',
    loss: 'estimatedSecond',
    draw: 'estimatedDrawn',
    unfinished: 'estimatedCutOff',
  };
  const shares = (Object.keys(names) as (keyof typeof names)[]).flatMap((kind): [string, number][] => [
    [names[kind], estimate[kind]],
    [`${names[kind]}Low`, estimate.intervals[kind].low],
    [`${names[kind]}High`, estimate.intervals[kind].high],
  ]);
  return { favours: estimate.favours, estimatedGames: estimate.games, ...Object.fromEntries(shares) };
}

function csvCells(row: SweepRow): Record<string, Cell> {
  const grundy = grundyOf(row);
  const grundyCell = grundy !== undefined && {
    grundy: typeof grundy === 'number' ? grundy : grundyText(grundy),
  };
  if (!isSolved(row))
    return {
      ...(row.searched && { value: row.searched.value, plies: row.searched.plies }),
      ...(row.searched?.margin !== undefined && { margin: row.searched.margin }),
      ...grundyCell,
      ...(row.estimate && estimateCells(row.estimate)),
      error: row.error,
    };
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
    ...(row.margin !== undefined && { margin: row.margin, fairHandicap: row.fairHandicap }),
    ...('cursed' in row && { cursed: String(row.cursed) }),
    winningMoves: firstMoves.win.join('; '),
    drawingMoves: firstMoves.draw.join('; '),
    losingMoves: firstMoves.loss.join('; '),
    positions,
    drawnShare,
    longestWin,
    remedies: remedies.map((change) => settingsText(change, ',')).join('; '),
    ...Object.fromEntries(rates),
    ...grundyCell,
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

const SWEEP_FORMATS = {
  table: (sweep: Sweep) => typeset(sweep, TERMINAL),
  markdown: (sweep: Sweep) => typeset(sweep, MARKDOWN),
  csv,
  json: (sweep: Sweep) =>
    `${JSON.stringify({ ...sweep, rows: sweep.rows.map((row) => (isSolved(row) ? row : { ...row, ...row.searched })) })}\n`,
};

type SweepFormat = keyof typeof SWEEP_FORMATS;
const FORMATS = Object.keys(SWEEP_FORMATS) as SweepFormat[];

const FLAGS = {
  over: textual<string[]>(
    '<option...>',
    'an option to vary: goals for all its settings, or ban=none,centre, or size=3..5',
  ),
  errorRate: parsed(
    '<p>',
    'also play games in which each move is random with this chance',
    numberBetween(0, 1),
  ),
  games: parsed(
    '<n>',
    `how many for each variant (default: ${USUAL_GAMES}, or 200 for an estimate)`,
    wholeNumber(1, 1e9),
  ),
  cap: parsed(
    '<plies>',
    `such a game is drawn after so many plies (default: ${USUAL_CAP})`,
    wholeNumber(1, 1e6),
  ),
  seed: parsed('<n>', 'for those games, and for estimates (default: 1)', seedNumber),
  level: {
    ...EFFORT_FLAGS.level,
    about: 'where nothing is proved, estimate with players of this level, from 1 to 6 (default: 3)',
  },
  ...formatFlags(FORMATS),
  svg: textual('<file>', 'also draw the results as a grid'),
  ...SEARCH_FLAG,
  ...MATERIAL_FLAG,
  ...LIMIT_FLAGS,
  ...SOLVING_FLAGS,
  ...CLUSTER_FLAG,
};

type SweepFlags = FlagsOf<typeof FLAGS>;

async function run(typed: string, flags: SweepFlags): Promise<void> {
  const name = nameWithLimit(nameWithMaterial(typed, flags), flags);
  const format = formatOf(flags, FORMATS);
  const { over, errorRate, seed, games, cap, level } = flags;
  const searchTime = searchSecondsOf(flags);
  checkOutputs(name, flags.out, flags.svg);
  const options = solveOptionsOf(flags);
  if (flags.cluster !== undefined)
    await solveOnCluster(
      flags.cluster,
      name,
      options,
      (definition, base) => setUpSweep(definition, { base, over }).variants,
    );
  const result = await sweep(name, {
    ...options,
    over,
    errorRate,
    seed,
    games,
    cap,
    level,
    searchTime,
    estimates: true,
  });
  if (errorRate === undefined && result.rows.every(isSolved))
    for (const [flag, value] of Object.entries({ games, cap, seed }))
      if (value !== undefined) printWarning(`--${flag} has no effect without --error-rate.`);
  await deliver(flags.out, (write) => write(SWEEP_FORMATS[format](result)));
  if (flags.svg) await savePicture(flags.svg, sweepPicture(result), `Variants of ${result.title}`);
  for (const row of result.rows) {
    if (isSolved(row)) continue;
    const unplayed = errorRate === undefined ? '' : ', and has no games for --error-rate, which need a table';
    const instead = row.searched
      ? ` It was searched${row.estimate ? ' and estimated' : ''} instead${unplayed}.`
      : '';
    printError(`${result.game}:${settingsText(row.options, ',')}: ${row.error}${instead}`);
    if (!row.searched) process.exitCode = EXIT.badInput;
  }
}

export const command: CommandSpec = {
  usage: 'sweep <game>',
  description: 'Solve and compare variants. Without --over: the game, and each smallest change to it.',
  examples: [
    'sweep teeko --over goals --over dictated',
    'sweep teeko:goals=58',
    'sweep tapatan --over ban --error-rate 0.1 --seed 7',
  ],
  flags: FLAGS,
  run,
};

import {
  MAX_CAP,
  MAX_GAMES,
  PLAYERS,
  USUAL_CAP,
  USUAL_GAMES,
  USUAL_SECONDS,
  type Estimate,
} from '../../analysis/estimate/estimate.ts';
import {
  balanceRows,
  endingRows,
  leaningText,
  methodSentence,
  openingRows,
} from '../../analysis/estimate/words.ts';
import { estimateNamed } from '../../node/estimate.ts';
import { loadGame } from '../../node/load-game.ts';
import { counted, formatCount } from '../../text/words.ts';
import { alignColumns, printable, tableLines } from '../columns.ts';
import {
  choice,
  numberBetween,
  parsed,
  seedNumber,
  textual,
  toggle,
  wholeNumber,
  type CommandSpec,
  type FlagsOf,
} from '../command.ts';
import { EFFORT_FLAGS } from '../effort-flags.ts';
import { LIMIT_FLAGS, limitedName, MACHINE_FLAGS, supervision } from '../flags.ts';
import { printWarning, styled } from '../output.ts';
import { report, reportIfStopped } from '../report.ts';
import { deadlineOf } from '../supervision.ts';

/** Of a longer list of endings or openings, only so many are shown. */
const MAX_ROWS = 10;

const FLAGS = {
  players: choice('<kind>', 'strong players search, and random ones pick evenly (default: strong)', PLAYERS),
  games: parsed(
    '<n>',
    `how many to play (default: ${USUAL_GAMES.strong}, or ${formatCount(USUAL_GAMES.random)} random ones, within ${USUAL_SECONDS} s)`,
    wholeNumber(1, MAX_GAMES),
  ),
  ...EFFORT_FLAGS,
  seed: parsed('<n>', 'fixes the games (default: 1)', seedNumber),
  cap: parsed(
    '<plies>',
    `cut a game off after so many plies (default, unless it must end: ${USUAL_CAP.strong}, or ${formatCount(USUAL_CAP.random)} if random)`,
    wholeNumber(1, MAX_CAP),
  ),
  timeLimit: parsed('<seconds>', 'report the games that are over by then', numberBetween(0.1, 1e9)),
  all: toggle(`list all openings and endings, and not just the first ${MAX_ROWS}`),
  svg: textual('<file>', 'draw the results, the lengths, the choices and the openings'),
  ...LIMIT_FLAGS,
  ...MACHINE_FLAGS,
  // Every command that searches takes these two, though an estimate neither reads nor stores a table.
  tables: { ...MACHINE_FLAGS.tables, hidden: true },
  save: toggle('store nothing', { negated: true, hidden: true }),
};

type EstimateFlags = FlagsOf<typeof FLAGS>;

function listLines([heads, ...rows]: string[][], all: boolean | undefined): string[] {
  if (rows.length === 0) return [];
  const shown = all ? rows : rows.slice(0, MAX_ROWS);
  const more =
    shown.length < rows.length
      ? [styled('dim', `and ${formatCount(rows.length - shown.length)} more (--all)`)]
      : [];
  return ['', ...tableLines([heads, ...shown].map((row) => row.map(printable))), ...more];
}

function toLines(result: Estimate, { all }: EstimateFlags): string[] {
  if (result.games === 0) return ['No game was finished in time.', ...listLines(openingRows(result), all)];
  const leaning = leaningText(result, result.sides);
  return [
    methodSentence(result),
    `It ${result.favours === 'unclear' ? 'is ' : ''}${styled('cyan', leaning)}. That is not a proof.`,
    '',
    ...alignColumns(balanceRows(result)),
    ...listLines(endingRows(result), all),
    ...listLines(openingRows(result), all),
  ];
}

async function run(typed: string, words: string[], flags: EstimateFlags): Promise<void> {
  const name = limitedName(typed, flags);
  const { players, games, level, playouts, seed, cap, timeLimit, threads, maxMemory, svg } = flags;
  const files = svg === undefined ? undefined : await import('../output-file.ts');
  files?.checkOutputs(name, svg);
  if (players === 'random' && (level ?? playouts) !== undefined)
    printWarning(`--${level ? 'level' : 'playouts'} has no effect with --players random.`);
  const game = await loadGame(name);
  const text = words.length === 0 ? undefined : words.join(' ');
  const start = text === undefined ? game.start : game.notation.parse(text);
  const position = game.notation.format(start);
  reportIfStopped(game, flags, { position, games: 0 }, () => []);
  const result = await estimateNamed(
    game,
    start,
    { name, position: text },
    {
      players,
      games,
      level,
      playouts,
      seed,
      cap,
      timeLimit,
      threads,
      maxMemory,
      ...supervision(),
      deadline: deadlineOf(timeLimit),
    },
  );
  report(game, flags, { position, ...result }, () => toLines(result, flags));
  if (result.games < result.wanted)
    printWarning(
      `the time ran out after ${formatCount(result.games)} of ${counted(result.wanted, 'game')}. Raise --time-limit${result.playouts ? ', or lower --level' : ''}.`,
    );
  if (!files) return;
  const { estimatePicture } = await import('../../pictures/estimate-charts.ts');
  await files.savePicture(svg!, estimatePicture(result, game.title), `An estimate of ${game.title}`);
}

export const command: CommandSpec = {
  usage: 'estimate <game> [position...]',
  description:
    'Play many games from a position (by default the start), and report the balance, the length, the endings and the openings. It is for games too large to solve, and proves nothing.',
  examples: [
    'estimate hex:size=7 --svg hex.svg',
    'estimate breakthrough:width=8,height=8 --players random --games 50000',
  ],
  flags: FLAGS,
  run,
};

import { InputError } from '../../../core/errors.ts';
import { traceChart } from '../../../pictures/result-charts.ts';
import { DEFAULT_TOLERANCE, finishChances, type FinishChances } from '../../../studies/progress/chain.ts';
import type { WinGraph } from '../../../studies/progress/graph.ts';
import {
  DEFAULT_CAP,
  DEFAULT_GAMES,
  DEFENDER_HABITS,
  MAX_CAP,
  MAX_GAMES,
  runPlayouts,
  traceWinners,
  WINNER_HABITS,
  type Playouts,
  type PoolFigures,
} from '../../../studies/progress/playouts.ts';
import { counted, formatCount } from '../../../text/words.ts';
import { alignColumns, tableLines } from '../../columns.ts';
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
} from '../../command.ts';
import { LIMIT_FLAGS, quietLimitOf } from '../../flags.ts';
import { checkOutputs, savePicture } from '../../output-file.ts';
import { styled } from '../../output.ts';
import {
  indented,
  intervalText,
  openSubject,
  shareText,
  SUBJECT_FLAGS,
  type SelectedWins,
} from './subject.ts';

const HABIT_WORDS = {
  outcome: 'reads only outcomes',
  distance: 'reads distances',
  longest: 'resists longest',
  random: 'moves at random',
};

const FLAGS = {
  winner: choice('<name>', 'what the winner reads', WINNER_HABITS, { default: 'outcome' }),
  defender: choice('<name>', 'how the defender replies', DEFENDER_HABITS, { default: 'longest' }),
  games: parsed('<n>', 'the number of games', wholeNumber(1, MAX_GAMES), { default: DEFAULT_GAMES }),
  cap: parsed('<moves>', 'give a game up after so many moves', wholeNumber(1, MAX_CAP), {
    default: DEFAULT_CAP,
  }),
  minDepth: parsed(
    '<moves>',
    'start from wins at least so deep (default: 3/5 of the deepest)',
    wholeNumber(1),
  ),
  seed: parsed('<n>', 'the seed of the random choices', seedNumber, { default: 1 }),
  exact: toggle('compute the chances from the Markov chain, and play no games', { ignores: ['games'] }),
  tolerance: parsed(
    '<share>',
    'with --exact on a large graph, the relative error that is allowed',
    numberBetween(0, 1),
    { default: DEFAULT_TOLERANCE, needs: ['exact'] },
  ),
  svg: textual('<file>', 'also draw distance against move number for both winners'),
  ...LIMIT_FLAGS,
  ...SUBJECT_FLAGS,
};

type PlayoutsFlags = FlagsOf<typeof FLAGS>;

function settingLines(
  subject: SelectedWins,
  { winner, defender }: PlayoutsFlags,
  figures: PoolFigures,
): string[] {
  const { pool, minDepth, meanDepth } = figures;
  return [
    `A winner who ${HABIT_WORDS[winner]}, against a defender who ${HABIT_WORDS[defender]}.`,
    `Games start from ${subject.describe(pool)}, at least ${counted(minDepth, 'move')} deep ` +
      `(${meanDepth.toFixed(1)} on average).`,
    '',
  ];
}

function finishedWithin(moves: number): string {
  return `finished within ${counted(moves, 'move')}`;
}

function sampleLines(playouts: Playouts, seed: number): string[] {
  const { games, cap, finished, withinFifty, outOfTime, median, medianInterval } = playouts;
  const rows = [
    [`${counted(games, 'game')}, seed ${seed}`, '', '', '95% interval'],
    [
      finishedWithin(cap),
      formatCount(finished),
      shareText(finished / games),
      intervalText(playouts.finishInterval, shareText),
    ],
  ];
  if (cap > 50)
    rows.push([
      finishedWithin(50),
      formatCount(withinFifty),
      shareText(withinFifty / games),
      intervalText(playouts.withinFiftyInterval, shareText),
    ]);
  if (outOfTime !== undefined)
    rows.push(['drawn by the quiet limit', formatCount(outOfTime), shareText(outOfTime / games), '']);
  if (median !== null)
    rows.push([
      'median moves, if finished',
      formatCount(median),
      '',
      medianInterval ? intervalText(medianInterval, formatCount) : '',
    ]);
  return indented(tableLines(rows, 'lrrl'));
}

function chanceText(chance: number): string {
  if (chance === 0 || chance === 1) return String(chance);
  return chance < 1e-4 ? chance.toExponential(3) : chance > 0.9999 ? 'over 0.9999' : chance.toPrecision(4);
}

function chanceLines({
  cap,
  finishChance,
  withinFiftyChance,
  median,
  extrapolated,
}: FinishChances): string[] {
  const rows = [[finishedWithin(cap), chanceText(finishChance)]];
  if (cap > 50) rows.push([finishedWithin(50), chanceText(withinFiftyChance)]);
  if (median !== null) rows.push(['median moves, if finished', formatCount(median)]);
  const lines = indented([styled('dim', 'Chances, from the Markov chain'), ...alignColumns(rows, 'lr')]);
  if (!extrapolated) return lines;
  return [
    ...lines,
    '',
    `The first ${formatCount(extrapolated.afterMoves)} moves were computed and the rest extrapolated, with a relative ` +
      `error near ${extrapolated.error.toExponential(0)}.`,
    'With --tolerance 0, every move is computed.',
  ];
}

async function drawTraces(
  { game, title: variant }: SelectedWins,
  graph: WinGraph,
  { defender, seed }: PlayoutsFlags,
  file: string,
): Promise<void> {
  const traces = traceWinners(graph, { defender, seed });
  const title = `${variant}: two winners with one table`;
  const subtitle = `From ${game.notation.format(traces.start)}, against a defender who ${HABIT_WORDS[defender]}`;
  await savePicture(file, traceChart(traces, { title, subtitle }), title);
}

async function run(name: string, flags: PlayoutsFlags): Promise<void> {
  const { winner, defender, games, cap, minDepth, seed, tolerance } = flags;
  const [quietLimit, { clock }] = [quietLimitOf(flags), flags];
  if (quietLimit === undefined && clock !== undefined)
    throw new InputError('bad-argument', '--clock needs --quiet-limit or --fifty.');
  if (quietLimit !== undefined && flags.exact)
    throw new InputError(
      'bad-argument',
      '--exact does not go with a quiet limit: the Markov chain has no clock.',
    );
  checkOutputs(name, flags.svg);
  const subject = await openSubject(name, flags);
  const graph = await subject.graph();
  if (flags.svg) await drawTraces(subject, graph, flags, flags.svg);
  const options = { winner, defender, cap, minDepth, onProgress: subject.options.onProgress };
  if (flags.exact) {
    const chances = await finishChances(graph, { ...options, tolerance });
    subject.report({ winner, defender, ...chances }, () => [
      ...settingLines(subject, flags, chances),
      ...chanceLines(chances),
    ]);
  } else {
    const playouts = await runPlayouts(graph, { ...options, games, seed, quietLimit, clock });
    subject.report({ winner, defender, seed, ...playouts }, () => [
      ...settingLines(subject, flags, playouts),
      ...sampleLines(playouts, seed),
    ]);
  }
}

export const playoutsCommand: CommandSpec = {
  usage: 'playouts <game>',
  description: 'Let a winner who reads only outcomes try to finish deep wins.',
  examples: [
    'progress playouts chess:KRK --defender random --svg wander.svg',
    'progress playouts chess:KQK --exact',
  ],
  flags: FLAGS,
  run,
};

import type { Command } from 'commander';
import { USUAL_CAP, USUAL_GAMES, type FallibleOptions } from '../../analysis/sweep/fallible.ts';
import { planSweep } from '../../analysis/sweep/sweep.ts';
import { isSolved } from '../../analysis/sweep/words.ts';
import { InputError } from '../../core/errors.ts';
import { settingsText } from '../../core/options.ts';
import { sweep } from '../../node/sweep.ts';
import { sweepPicture } from '../../pictures/sweep-picture.ts';
import { addClusterFlag, solveOnCluster, type ClusterFlag } from '../cluster-flag.ts';
import {
  addCommand,
  addSolvingFlags,
  numberBetween,
  seedNumber,
  solveOptionsOf,
  wholeNumber,
  type SolvingFlags,
} from '../flags.ts';
import { addFormatFlags, deliver, formatOf, type FormatFlags } from '../format-flags.ts';
import { checkOutputFile, savePicture } from '../output-file.ts';
import { EXIT, printError } from '../output.ts';
import { SWEEP_FORMATS } from '../sweep/text.ts';

type Format = keyof typeof SWEEP_FORMATS;
const FORMATS = Object.keys(SWEEP_FORMATS) as Format[];

interface Flags extends SolvingFlags, ClusterFlag, FormatFlags<Format>, FallibleOptions {
  readonly over?: readonly string[];
  readonly svg?: string;
}

async function run(name: string, flags: Flags): Promise<void> {
  const format = formatOf(flags, FORMATS);
  const { over, errorRate, seed, games, cap } = flags;
  if (errorRate === undefined && (games ?? cap) !== undefined)
    throw new InputError('bad-argument', '--games and --cap need --error-rate.');
  for (const path of [flags.out, flags.svg]) if (path !== undefined && path !== '-') checkOutputFile(path);
  const options = solveOptionsOf(flags);
  if (flags.cluster !== undefined)
    await solveOnCluster(
      flags.cluster,
      name,
      options,
      (definition, base) => planSweep(definition, { base, over }).variants,
    );
  const result = await sweep(name, { ...options, over, errorRate, seed, games, cap });
  await deliver(flags.out, (write) => write(SWEEP_FORMATS[format](result)));
  if (flags.svg) await savePicture(flags.svg, sweepPicture(result), `Variants of ${result.title}`);
  for (const row of result.rows) {
    if (isSolved(row)) continue;
    printError(`${result.game}:${settingsText(row.options, ',')}: ${row.error}`);
    process.exitCode = EXIT.badInput;
  }
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'sweep <game>',
    'Solve and compare variants. Without --over: the game, and each smallest change to it.',
    'sweep teeko --over goals --over dictated',
    'sweep teeko:goals=58',
    'sweep tapatan --over ban --error-rate 0.1 --seed 7',
  )
    .option(
      '--over <option...>',
      'an option to vary: goals for all its settings, or ban=none,centre, or size=3..5',
    )
    .option(
      '--error-rate <p>',
      'also play games in which each move is random with this chance',
      numberBetween(0, 1),
    )
    .option('--games <n>', `how many for each variant (default: ${USUAL_GAMES})`, wholeNumber(1, 1e9))
    .option(
      '--cap <plies>',
      `such a game is drawn after so many plies (default: ${USUAL_CAP})`,
      wholeNumber(1, 1e6),
    )
    .option('--seed <n>', 'for those games (default: 1)', seedNumber);
  addFormatFlags(command, FORMATS).option('--svg <file>', 'also draw the results as a grid');
  addClusterFlag(addSolvingFlags(command)).action(run);
}

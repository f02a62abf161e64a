import { Option, type Command } from 'commander';
import {
  DEFAULT_TIME_LIMIT,
  findClasses,
  type ProgressClasses,
} from '../../analysis/progress/classes/find.ts';
import { labellingLines } from '../../analysis/progress/classes/labelling-file.ts';
import { MOST_SEED } from '../../analysis/random.ts';
import type { Game } from '../../core/game.ts';
import { counted, formatCount } from '../../core/words.ts';
import { alignColumns } from '../columns.ts';
import { addCommand, numberBetween, wholeNumber } from '../flags.ts';
import { deliver, protectInput } from '../format-flags.ts';
import type { Write } from '../output-file.ts';
import { styled } from '../output.ts';
import { indented } from './figures.ts';
import { replay } from './replay.ts';
import { addSubjectFlags, openSubject, type Subject, type SubjectFlags } from './subject.ts';

interface Flags extends SubjectFlags {
  readonly timeLimit: number;
  readonly goal?: number;
  readonly seed: number;
  readonly out?: string;
  readonly check?: string;
}

const MOST_SECONDS = 10_000_000;
const CHARACTERS_PER_WRITE = 65_536;
const MOST_SIZES = 20;

function classesLines(found: ProgressClasses, out: string | undefined): string[] {
  const { classes, lowerBound, search, attempt, sizes } = found;
  const missed =
    attempt && `${attempt.classes} left ${formatCount(attempt.astray)} of the winner's positions astray`;
  const rows = [
    ['strict: one for each distance', formatCount(found.strict)],
    ['adjacent distances merged', formatCount(found.merged)],
    ['greedy', formatCount(found.greedy)],
    [
      'local search',
      search === null ? '-' : formatCount(search),
      styled('dim', missed ?? (search === null ? 'not run' : '')),
    ],
  ];
  return [
    `${counted(classes, 'class suffices', 'classes suffice')}: a winner who always moves into the lowest class available must win.`,
    '',
    ...indented(alignColumns(rows, 'lr')),
    '',
    classes === lowerBound
      ? `This upper bound meets the lower bound of ${lowerBound}, so it is the least.`
      : `This is an upper bound: fewer may suffice. The lower bound is ${lowerBound}, since keeping the win can go round in a circle.`,
    `The longest play takes ${counted(found.longestPlay, 'move')}.`,
    ...(classes <= MOST_SIZES
      ? [`Positions with each label from 0, up to symmetry: ${sizes.map(formatCount).join(' / ')}.`]
      : []),
    ...(out === undefined ? [] : [`The labelling is in ${out}.`]),
  ];
}

function writeLabelling(game: Game, found: ProgressClasses, write: Write): void {
  let pending = '';
  for (const line of labellingLines(game, found.labelling())) {
    pending += line;
    if (pending.length < CHARACTERS_PER_WRITE) continue;
    write(pending);
    pending = '';
  }
  write(pending);
}

/** The time limit counts from the start of the process. Ctrl-C ends the search early, and keeps its result. */
async function search(subject: Subject, { timeLimit, goal, seed }: Flags): Promise<ProgressClasses> {
  const graph = await subject.graph();
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  process.once('SIGINT', stop);
  try {
    const { onProgress } = subject.options;
    const left = Math.max(0, timeLimit - process.uptime());
    return await findClasses(graph, { timeLimit: left, goal, seed, onProgress, stop: stopper.signal });
  } finally {
    process.off('SIGINT', stop);
  }
}

async function run(name: string, flags: Flags): Promise<void> {
  const { out, check } = flags;
  const subject = await openSubject(name, flags);
  if (check !== undefined) return replay(subject, check);
  let found!: ProgressClasses;
  protectInput(name, out);
  // The file is opened first, so that a path which cannot be written wastes no search.
  await deliver(out, async (write) => {
    found = await search(subject, flags);
    if (out !== undefined) writeLabelling(subject.game, found, write);
  });
  if (out !== '-') subject.report({ ...found, seed: flags.seed }, () => classesLines(found, out));
}

export function addClasses(progress: Command): void {
  const command = addCommand(
    progress,
    'classes <game>',
    'Find few classes of lost positions such that always moving into the lowest one wins.',
    'progress classes chess:KQK --time-limit 60 --out kqk.tsv',
    'progress classes chess:KQK --check kqk.tsv',
  )
    .option(
      '--time-limit <seconds>',
      'end the local search after so long; 0 skips it',
      numberBetween(0, MOST_SECONDS),
      DEFAULT_TIME_LIMIT,
    )
    .option('--goal <classes>', 'end the local search once so few classes suffice', wholeNumber(1))
    .option('--seed <n>', 'the seed of the local search', wholeNumber(0, MOST_SEED), 1)
    .option('--out <file>', 'write the labelling, as lines of position, tab and label')
    .addOption(
      new Option('--check <file>', 'search for nothing, but replay this labelling').conflicts([
        'out',
        'goal',
      ]),
    );
  addSubjectFlags(command).action(run);
}

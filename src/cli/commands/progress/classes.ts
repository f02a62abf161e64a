// `progress classes --check FILE`.
import type { Game } from '../../../core/game.ts';
import { readInput } from '../../../node/files.ts';
import {
  DEFAULT_TIME_LIMIT,
  findClasses,
  type ProgressClasses,
} from '../../../studies/progress/classes/find.ts';
import { labellingLines, MAX_LABELLING_BYTES } from '../../../studies/progress/classes/labelling-file.ts';
import { checkLabelling, type LabellingCheck } from '../../../studies/progress/classes/replay.ts';
import { MAX_SEARCHED_CLASSES } from '../../../studies/progress/classes/search.ts';
import { loadSelection } from '../../../studies/progress/positions.ts';
import { counted, formatCount } from '../../../text/words.ts';
import { alignColumns } from '../../columns.ts';
import {
  numberBetween,
  parsed,
  seedNumber,
  textual,
  wholeNumber,
  type CommandSpec,
  type FlagsOf,
} from '../../command.ts';
import { checkOutputs, deliver, writeLines } from '../../output-file.ts';
import { giveVerdict, styled } from '../../output.ts';
import { reportIfStopped } from '../../report.ts';
import { secondsLeft } from '../../supervision.ts';
import { indented, loopLines, movesOf, openSubject, SUBJECT_FLAGS, type SelectedWins } from './subject.ts';

function checkLines(game: Game, { classes, labelled, longestPlay, cycle }: LabellingCheck): string[] {
  const size = `It sorts ${counted(labelled, 'position')} into ${counted(classes, 'class')}`;
  if (!cycle)
    return [
      `${styled('green', 'The labelling wins.')} ${size}, and its longest play takes ${counted(longestPlay!, 'move')}.`,
    ];
  const loop = cycle.map(({ position }) => position);
  const labelAt = (index: number): string =>
    cycle[index].label === null ? '' : `into class ${cycle[index].label}`;
  return [
    `${styled('red', 'The labelling does not win.')} ${size}, and allows this cycle:`,
    '',
    ...loopLines(game, loop, labelAt),
  ];
}

async function replay(subject: SelectedWins, path: string): Promise<void> {
  const { game, table, options } = subject;
  const { text, file } = await readInput(path, MAX_LABELLING_BYTES);
  const check = await checkLabelling(table, text, { ...options, file });
  const cycle = check.cycle && {
    position: game.notation.format(check.cycle[0].position),
    moves: movesOf(
      game,
      check.cycle.map(({ position }) => position),
    ),
    labels: check.cycle.slice(1).map(({ label }) => label),
  };
  giveVerdict(check.wins);
  subject.report({ ...check, cycle }, () => checkLines(game, check));
}

const MAX_SECONDS = 10_000_000;
const MAX_SIZES = 20;

function searchCells({ classes, lowerBound, search, attempt }: ProgressClasses, goal = 1): string[] {
  if (search !== null)
    return [formatCount(search), attempt ? styled('dim', `stopped while trying ${attempt.classes}`) : ''];
  const obstacle = classes > MAX_SEARCHED_CLASSES ? 'too many classes' : 'no time within --time-limit';
  return ['-', styled('dim', classes <= Math.max(goal, lowerBound) ? 'not needed' : obstacle)];
}

function boundLines({ classes, lowerBound }: ProgressClasses): string[] {
  const reason = lowerBound > 1 ? ', since a winner who only keeps the win can go round in a circle' : '';
  return [
    classes === lowerBound
      ? 'This upper bound meets the lower bound, so it is the least.'
      : 'This is an upper bound: fewer may suffice.',
    `The lower bound is ${lowerBound}${reason}.`,
  ];
}

const FLAGS = {
  timeLimit: parsed(
    '<seconds>',
    'for the whole command; 0 only skips the local search',
    numberBetween(0, MAX_SECONDS),
    { default: DEFAULT_TIME_LIMIT },
  ),
  goal: parsed('<classes>', 'end the local search once so few classes suffice', wholeNumber(1)),
  seed: parsed('<n>', 'the seed of the local search', seedNumber, { default: 1 }),
  out: textual('<file>', 'write the labelling, as lines of position, tab and label'),
  check: textual('<file>', 'search for nothing, but replay this labelling', {
    conflicts: ['out', 'goal'],
    ignores: ['seed'],
  }),
  ...SUBJECT_FLAGS,
};

type ClassesFlags = FlagsOf<typeof FLAGS>;

function classesLines(found: ProgressClasses, { goal, out }: ClassesFlags): string[] {
  const { classes, sizes, longestPlay } = found;
  const rows = [
    ['strict: one for each distance', formatCount(found.strict)],
    ['adjacent distances merged', formatCount(found.merged)],
    ['greedy', formatCount(found.greedy)],
    ['local search', ...searchCells(found, goal)],
  ];
  const lines = [
    `${counted(classes, 'class suffices', 'classes suffice')}: a winner who always moves into the lowest class available must win.`,
    '',
    ...indented(alignColumns(rows, 'lr')),
    '',
    ...boundLines(found),
    `The longest play takes ${counted(longestPlay, 'move')}.`,
  ];
  if (classes <= MAX_SIZES)
    lines.push(`Positions by label, up to symmetry: ${sizes.map(formatCount).join(' / ')}.`);
  if (out !== undefined) lines.push(`The labelling is in ${out}.`);
  return lines;
}

/** The time limit is for the whole command. Ctrl-C ends the search early, and keeps its result. */
async function search(
  subject: SelectedWins,
  { timeLimit, goal, seed }: ClassesFlags,
): Promise<ProgressClasses> {
  await loadSelection(subject.table, subject.options);
  const loaded = process.uptime();
  const graph = await subject.graph();
  // Checking and writing the labelling take about as long as building the graph did.
  const reserve = process.uptime() - loaded;
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  process.once('SIGINT', stop);
  try {
    const { onProgress } = subject.options;
    const left = secondsLeft(timeLimit - reserve);
    return await findClasses(graph, { timeLimit: left, goal, seed, onProgress, stop: stopper.signal });
  } finally {
    process.off('SIGINT', stop);
  }
}

async function run(name: string, flags: ClassesFlags): Promise<void> {
  const { out, check } = flags;
  const subject = await openSubject(name, flags);
  if (check !== undefined) return replay(subject, check);
  checkOutputs(name, out);
  reportIfStopped(subject.game, flags, { classes: null }, () => ['No labelling was completed.']);
  const found = await search(subject, flags);
  if (out !== undefined)
    await deliver(out, (write) => writeLines(write, labellingLines(subject.game, found.labelling())));
  if (out !== '-') subject.report({ ...found, seed: flags.seed }, () => classesLines(found, flags));
}

export const classesCommand: CommandSpec = {
  usage: 'classes <game>',
  description: 'Find few classes of lost positions such that always moving into the lowest one wins.',
  examples: [
    'progress classes chess:KQK --time-limit 60 --out kqk.tsv',
    'progress classes chess:KQK --check kqk.tsv',
  ],
  flags: FLAGS,
  run,
};

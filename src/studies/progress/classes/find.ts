import { Random } from '../../../analysis/random.ts';
import { between, checkArguments, whole } from '../../../core/arguments.ts';
import { Timer, type Supervision } from '../../../core/supervision.ts';
import { groupedBy, largest } from '../arcs.ts';
import type { WinGraph } from '../graph.ts';
import { bytesOf, requireRoom } from '../room.ts';
import { choicesOf, type Choices } from './choices.ts';
import { endingTargets, longestPlayOf } from './ends.ts';
import { labelGreedily } from './greedy.ts';
import type { Labelled } from './labelling-file.ts';
import { mergeDepths } from './merge.ts';
import { MAX_SEARCHED_CLASSES, Search } from './search.ts';

export interface ClassesOptions extends Supervision {
  /** In seconds, 20 by default. Only the local search is cut short. */
  readonly timeLimit?: number;
  /** The search stops once it needs no more classes than this. */
  readonly goal?: number;
  /** By default 1. With the same seed, the search passes through the same labellings. */
  readonly seed?: number;
  /** Ends the search as the time limit does, with the best labelling so far. */
  readonly stop?: AbortSignal;
}

export interface ProgressClasses<P = unknown> {
  /** The fewest that any method reached: an upper bound on the true number. */
  readonly classes: number;
  /** 2 if a winner who keeps the win can go round in a circle, and otherwise 1. */
  readonly lowerBound: number;
  /** The classes needed if each move of the winner must reach a lower one than the last: one for each distance. */
  readonly strict: number;
  /** The fewest that are runs of adjacent distances. */
  readonly merged: number;
  readonly greedy: number;
  /** Null if the search did not begin. */
  readonly search: number | null;
  /**
   * Where the search was cut short: the classes that it was trying, and the fewest positions that it left
   * astray, if it came to count them. A position of the winner is astray if it has moves only into the top
   * class, and one from which play may not end.
   */
  readonly attempt: { readonly classes: number; readonly astray: number | null } | null;
  /** The most moves that the winner can take under the labelling. */
  readonly longestPlay: number;
  /** For each label, the number of classes of positions that have it. */
  readonly sizes: readonly number[];
  /** One position of each class that is lost, or that a winning move leads to. */
  labelling(): Iterable<Labelled<P>>;
}

export const DEFAULT_TIME_LIMIT = 20;
const FOOTPRINT = { nodes: 200, arcs: 16 };
const TARGETS_PER_TICK = 8192;

/** The same order of labels, with no gaps. */
function compacted(labels: Uint32Array): Uint32Array {
  const { first } = groupedBy(labels);
  let count = 0;
  const numbers = first.map((begin, label) => (first[label + 1] > begin ? count++ : 0));
  return labels.map((label) => numbers[label]);
}

function classCount(labels: Uint32Array): number {
  return largest(labels) + 1;
}

interface Hunt {
  readonly choices: Choices;
  readonly safe: Uint32Array;
  readonly random: Random;
  /** Reports what is being done, and says whether there is time to go on. */
  readonly goesOn: (task: string) => Promise<boolean>;
}

/** Does `work` on ranges of the numbers below `count`, and says whether there was time for all. */
async function inRanges(
  count: number,
  goesOn: () => Promise<boolean>,
  work: (begin: number, end: number) => void,
): Promise<boolean> {
  for (let begin = 0; begin < count; begin += TARGETS_PER_TICK) {
    if (!(await goesOn())) return false;
    work(begin, Math.min(count, begin + TARGETS_PER_TICK));
  }
  return true;
}

/** Tries to do with one class fewer. Returns the labels, or else how few choices were left astray, if that is known. */
async function dropOneClass(hunt: Hunt, labels: Uint32Array): Promise<Uint32Array | number | null> {
  const { choices, safe, random } = hunt;
  const classes = classCount(labels) - 1;
  const goesOn = (): Promise<boolean> => hunt.goesOn(`trying ${classes} classes`);
  const search = new Search(choices, safe, classes, random);
  const adopt = (targets: Uint32Array, labelOf: (target: number) => number): Promise<boolean> =>
    inRanges(targets.length, goesOn, (begin, end) => {
      for (const target of targets.subarray(begin, end)) search.adopt(target, labelOf(target));
    });
  if (!(await adopt(safe, () => 0))) return null;
  if (!(await adopt(endingTargets(choices, labels), (target) => labels[target]))) return null;
  let fewest = search.review();
  while (fewest > 0) {
    if (!(await inRanges(choices.targetCount, goesOn, (begin, end) => search.sweep(begin, end))))
      return fewest;
    fewest = Math.min(fewest, search.review());
  }
  return compacted(search.labels());
}

function* labellingOf<P>(
  graph: WinGraph<P>,
  targetNodes: Uint32Array,
  labels: Uint32Array,
): Generator<Labelled<P>> {
  for (const target of groupedBy(labels).to)
    for (const position of graph.positionsAt(targetNodes[target])) yield { position, label: labels[target] };
}

/** Labels the lost positions with few classes, so that a winner who always moves into the lowest one must win. */
export async function findClasses<P>(
  graph: WinGraph<P>,
  options: ClassesOptions = {},
): Promise<ProgressClasses<P>> {
  const { timeLimit = DEFAULT_TIME_LIMIT, goal = 1, seed = 1, stop } = options;
  checkArguments(options, { timeLimit: between(0), goal: whole(1) });
  const size = { nodes: graph.kinds.length, arcs: graph.arcs.to.length };
  requireRoom(graph.table.game, size, bytesOf(size, FOOTPRINT), graph.maxMemory);
  const random = new Random(seed);
  const timer = new Timer(timeLimit, options);
  const goesOn = async (task: string): Promise<boolean> => (await timer.goesOn(task)) && !stop?.aborted;

  const choices = choicesOf(graph);
  const safe = endingTargets(choices, new Uint8Array(choices.targetCount));
  const lowerBound = safe.length === choices.targetCount ? 1 : 2;
  const depths = choices.targetNodes.map((node) => graph.depths[node]);
  const merged = compacted(mergeDepths(choices, depths));
  const greedy = compacted(await labelGreedily(choices, safe, () => timer.goesOn('labelling greedily')));

  let labels = classCount(merged) < classCount(greedy) ? merged : greedy;
  let search: number | null = null;
  let attempt: ProgressClasses['attempt'] = null;
  const isSearchable = classCount(labels) <= MAX_SEARCHED_CLASSES;
  while (
    isSearchable &&
    !attempt &&
    classCount(labels) > Math.max(goal, lowerBound) &&
    (await goesOn('searching'))
  ) {
    const result = await dropOneClass({ choices, safe, random, goesOn }, labels);
    if (result instanceof Uint32Array) labels = result;
    else attempt = { classes: classCount(labels) - 1, astray: result };
    search = classCount(labels);
  }

  const { first } = groupedBy(labels);
  const { targetNodes } = choices;
  return {
    classes: classCount(labels),
    lowerBound,
    strict: classCount(compacted(depths)),
    merged: classCount(merged),
    greedy: classCount(greedy),
    search,
    attempt,
    longestPlay: longestPlayOf(graph, choices, labels),
    sizes: Array.from(first.subarray(1), (end, label) => end - first[label]),
    labelling: () => labellingOf(graph, targetNodes, labels),
  };
}

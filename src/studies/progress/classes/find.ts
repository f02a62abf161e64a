import { Random } from '../../../analysis/random.ts';
import { between, checkArguments, whole } from '../../../core/arguments.ts';
import { Timer, type Supervision } from '../../../core/supervision.ts';
import { groupedBy, type Digraph } from '../../../graph/digraph.ts';
import { largest } from '../../../graph/list.ts';
import type { WinGraph } from '../graph.ts';
import { bytesOf, requireRoom } from '../positions.ts';
import { choicesOf, endingTargets, longestPlayOf, lowestLabel, type Choices } from './choices.ts';
import { labelGreedily } from './greedy.ts';
import type { Labelled } from './labelling-file.ts';
import { MAX_SEARCHED_CLASSES, LabelSearch } from './search.ts';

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
  /** The fewest classes that any method reached, which is an upper bound on the true minimum. */
  readonly classes: number;
  /** 2 if a winner who keeps the win can go round in a circle, and otherwise 1. */
  readonly lowerBound: number;
  /** The classes needed if each move of the winner must reach a lower one than the last: one for each distance. */
  readonly strict: number;
  /** The fewest classes if each must be a run of adjacent distances. */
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
  const { starts } = groupedBy(labels);
  let count = 0;
  const numbers = starts.map((begin, label) => (starts[label + 1] > begin ? count++ : 0));
  return labels.map((label) => numbers[label]);
}

function classCount(labels: Uint32Array): number {
  return largest(labels) + 1;
}

interface SearchSetup {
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
async function dropOneClass(setup: SearchSetup, labels: Uint32Array): Promise<Uint32Array | number | null> {
  const { choices, safe, random } = setup;
  const classes = classCount(labels) - 1;
  const goesOn = (): Promise<boolean> => setup.goesOn(`trying ${classes} classes`);
  const search = new LabelSearch(choices, safe, classes, random);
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
  for (const target of groupedBy(labels).targets)
    for (const position of graph.positionsAt(targetNodes[target])) yield { position, label: labels[target] };
}

/** Labels the lost positions with few classes, so that a winner who always moves into the lowest one must win. */
export async function findClasses<P>(
  graph: WinGraph<P>,
  options: ClassesOptions = {},
): Promise<ProgressClasses<P>> {
  const { timeLimit = DEFAULT_TIME_LIMIT, goal = 1, seed = 1, stop } = options;
  checkArguments(options, { timeLimit: between(0), goal: whole(1) });
  const size = { nodes: graph.kinds.length, arcs: graph.arcs.targets.length };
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

  const { starts } = groupedBy(labels);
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
    sizes: Array.from(starts.subarray(1), (end, label) => end - starts[label]),
    labelling: () => labellingOf(graph, targetNodes, labels),
  };
}

/** Returns a test of whether the depths from `low` to `high` can share a class without a cycle inside it. */
function mergingTest(
  choices: Choices,
  depths: Uint32Array,
  byDepth: Digraph,
): (low: number, high: number) => boolean {
  const { choiceCount, replies, choosers, sources } = choices;
  const lowest = new Uint32Array(choiceCount).map((_, choice) => lowestLabel(choices, depths, choice));
  const openOptions = new Uint32Array(choiceCount);
  const openReplies = new Uint32Array(depths.length);

  /** Adds `change` to the count of each choice that plays into the class at this target. */
  function count(target: number, low: number, change: number, onZero?: (choice: number) => void): void {
    for (let arc = choosers.starts[target]; arc < choosers.starts[target + 1]; arc++) {
      const choice = choosers.targets[arc];
      if (lowest[choice] >= low && (openOptions[choice] += change) === 0) onZero?.(choice);
    }
  }

  return (low, high) => {
    const targets = byDepth.targets.subarray(byDepth.starts[low], byDepth.starts[high + 1]);
    const ended: number[] = [];
    for (const target of targets) {
      count(target, low, 1);
      openReplies[target] = 0;
      for (let arc = replies.starts[target]; arc < replies.starts[target + 1]; arc++)
        if (lowest[replies.targets[arc]] >= low) openReplies[target]++;
      if (openReplies[target] === 0) ended.push(target);
    }
    function close(choice: number): void {
      for (let arc = sources.starts[choice]; arc < sources.starts[choice + 1]; arc++) {
        const source = sources.targets[arc];
        if (depths[source] <= high && --openReplies[source] === 0) ended.push(source);
      }
    }
    for (const target of ended) count(target, low, -1, close);
    for (const target of targets) if (openReplies[target] > 0) count(target, low, -1);
    return ended.length === targets.length;
  };
}

/**
 * The fewest classes that are runs of adjacent depths. Play never climbs out of such a class, so each can be
 * tested alone; and any part of a sound run is sound, so it is best to make each run as long as it can be.
 */
function mergeDepths(choices: Choices, depths: Uint32Array): Uint32Array {
  const byDepth = groupedBy(depths);
  const depthCount = byDepth.starts.length - 1;
  const canMerge = mergingTest(choices, depths, byDepth);
  const classOf = new Uint32Array(depthCount);
  for (let [low, label] = [0, 0]; low < depthCount; label++) {
    let [high, stride] = [low, 1];
    const extend = (): boolean => high + stride < depthCount && canMerge(low, high + stride);
    for (; extend(); stride *= 2) high += stride;
    for (stride >>= 1; stride > 0; stride >>= 1) if (extend()) high += stride;
    classOf.fill(label, low, high + 1);
    low = high + 1;
  }
  return depths.map((depth) => classOf[depth]);
}

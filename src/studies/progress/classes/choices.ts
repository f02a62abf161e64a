import { RetrosolveError } from '../../../core/errors.ts';
import { DigraphBuilder, reversed, type Digraph } from '../../../graph/digraph.ts';
import { numbersWhere } from '../../../graph/list.ts';
import { DEFENDER, OVER, WINNER, type WinGraph } from '../graph.ts';

/**
 * The graph in two layers. At a *choice* the winner picks among *targets*, which are what gets a label.
 *
 *     choice ──options──▶ target ──replies──▶ choice
 *     choice ◀─choosers── target ◀─sources─── choice
 *
 * Where one player chooses twice running, a node is both: a target whose only reply is itself, or a choice
 * whose only option is itself. No arc is repeated, and a finished game is a target with no reply.
 */
export interface Choices {
  readonly choiceCount: number;
  readonly targetCount: number;
  readonly options: Digraph;
  readonly replies: Digraph;
  readonly choosers: Digraph;
  readonly sources: Digraph;
  readonly choiceNodes: Uint32Array;
  readonly targetNodes: Uint32Array;
}

/** The nodes of one layer: those that `belongs` accepts, and those of `kind` that follow their own kind. */
function layerOf(
  { kinds, arcs }: WinGraph,
  belongs: (kind: number) => boolean,
  repeating: number,
): Uint32Array {
  const isMember = kinds.map((kind) => (belongs(kind) ? 1 : 0));
  kinds.forEach((kind, node) => {
    if (kind !== repeating) return;
    for (let arc = arcs.starts[node]; arc < arcs.starts[node + 1]; arc++)
      if (kinds[arcs.targets[arc]] === kind) isMember[arcs.targets[arc]] = 1;
  });
  return numbersWhere(kinds.length, (node) => isMember[node] === 1);
}

/** The arcs from one layer to the other. Nodes of kind `mover` have their own arcs, and the rest lead to themselves. */
function arcsBetween(
  { kinds, arcs }: WinGraph,
  from: Uint32Array,
  into: Uint32Array,
  mover: number,
): Digraph {
  const numbers = new Int32Array(kinds.length).fill(-1);
  into.forEach((node, number) => (numbers[node] = number));
  const lastFrom = new Int32Array(into.length).fill(-1);
  const between = new DigraphBuilder(
    from.length,
    from.reduce((sum, node) => sum + 1 + arcs.starts[node + 1] - arcs.starts[node], 0),
  );
  from.forEach((node, number) => {
    if (kinds[node] === mover) {
      for (let arc = arcs.starts[node]; arc < arcs.starts[node + 1]; arc++) {
        const next = numbers[arcs.targets[arc]];
        if (next < 0 || lastFrom[next] === number) continue;
        lastFrom[next] = number;
        between.add(next);
      }
    } else if (kinds[node] !== OVER) between.add(numbers[node]);
    between.endVertex();
  });
  return between.finish();
}

export function choicesOf(graph: WinGraph): Choices {
  const choiceNodes = layerOf(graph, (kind) => kind === WINNER, DEFENDER);
  const targetNodes = layerOf(graph, (kind) => kind !== WINNER, WINNER);
  const [choiceCount, targetCount] = [choiceNodes.length, targetNodes.length];
  const options = arcsBetween(graph, choiceNodes, targetNodes, WINNER);
  const replies = arcsBetween(graph, targetNodes, choiceNodes, DEFENDER);
  return {
    choiceCount,
    targetCount,
    options,
    replies,
    choiceNodes,
    targetNodes,
    choosers: reversed(options, targetCount),
    sources: reversed(replies, choiceCount),
  };
}

export function replyCounts({ targetCount, replies: { starts } }: Choices): Uint32Array {
  const counts = new Uint32Array(targetCount);
  for (let target = 0; target < targetCount; target++) counts[target] = starts[target + 1] - starts[target];
  return counts;
}

type Labels = Uint8Array | Uint32Array;

/** The lowest label among a choice's options. */
export function lowestLabel({ options }: Choices, labels: Labels, choice: number): number {
  let lowest = Infinity;
  for (let arc = options.starts[choice]; arc < options.starts[choice + 1]; arc++)
    lowest = Math.min(lowest, labels[options.targets[arc]]);
  return lowest;
}

/**
 * The targets from which every play ends under a labelling, each after all that play can reach from it. The
 * labelling wins if that is all of them.
 */
export function endingTargets(choices: Choices, labels: Labels): Uint32Array {
  const { choiceCount, targetCount, options, choosers, sources } = choices;
  const lowest = new Uint32Array(choiceCount);
  const openOptions = new Uint32Array(choiceCount);
  for (let choice = 0; choice < choiceCount; choice++) {
    let least = labels[options.targets[options.starts[choice]]];
    let ties = 0;
    for (let arc = options.starts[choice]; arc < options.starts[choice + 1]; arc++) {
      const label = labels[options.targets[arc]];
      if (label > least) continue;
      ties = label < least ? 1 : ties + 1;
      least = label;
    }
    lowest[choice] = least;
    openOptions[choice] = ties;
  }
  const openReplies = replyCounts(choices);
  const order = new Uint32Array(targetCount);
  let count = 0;
  for (let target = 0; target < targetCount; target++) if (openReplies[target] === 0) order[count++] = target;
  for (let head = 0; head < count; head++) {
    const target = order[head];
    for (let arc = choosers.starts[target]; arc < choosers.starts[target + 1]; arc++) {
      const choice = choosers.targets[arc];
      if (lowest[choice] !== labels[target] || --openOptions[choice] > 0) continue;
      for (let back = sources.starts[choice]; back < sources.starts[choice + 1]; back++)
        if (--openReplies[sources.targets[back]] === 0) order[count++] = sources.targets[back];
    }
  }
  return order.subarray(0, count);
}

/** The most moves that the winner can take from a selected position, under a labelling that wins. */
export function longestPlayOf({ kinds, weights }: WinGraph, choices: Choices, labels: Labels): number {
  const { choiceCount, options, replies, choiceNodes, targetNodes } = choices;
  const order = endingTargets(choices, labels);
  if (order.length < labels.length)
    throw new RetrosolveError('internal', 'the labelling that was found has a cycle.');
  const afterTarget = new Int32Array(labels.length);
  const afterChoice = new Int32Array(choiceCount).fill(-1);
  function lengthFrom(choice: number): number {
    if (afterChoice[choice] >= 0) return afterChoice[choice];
    const lowest = lowestLabel(choices, labels, choice);
    let most = 0;
    for (let arc = options.starts[choice]; arc < options.starts[choice + 1]; arc++)
      if (labels[options.targets[arc]] === lowest) most = Math.max(most, afterTarget[options.targets[arc]]);
    return (afterChoice[choice] = most + (kinds[choiceNodes[choice]] === WINNER ? 1 : 0));
  }
  let longest = 0;
  for (const target of order) {
    for (let arc = replies.starts[target]; arc < replies.starts[target + 1]; arc++)
      afterTarget[target] = Math.max(afterTarget[target], lengthFrom(replies.targets[arc]));
    if (targetNodes[target] < weights.length) longest = Math.max(longest, afterTarget[target]);
  }
  for (let choice = 0; choiceNodes[choice] < weights.length; choice++)
    longest = Math.max(longest, lengthFrom(choice));
  return longest;
}

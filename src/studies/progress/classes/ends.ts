import { RetrosolveError } from '../../../core/errors.ts';
import { WINNER, type WinGraph } from '../graph.ts';
import { replyCounts, type Choices } from './choices.ts';

type Labels = Uint8Array | Uint32Array;

/** The lowest label among a choice's options. */
export function lowestLabel({ options }: Choices, labels: Labels, choice: number): number {
  let lowest = Infinity;
  for (let arc = options.first[choice]; arc < options.first[choice + 1]; arc++)
    lowest = Math.min(lowest, labels[options.to[arc]]);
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
    let least = labels[options.to[options.first[choice]]];
    let ties = 0;
    for (let arc = options.first[choice]; arc < options.first[choice + 1]; arc++) {
      const label = labels[options.to[arc]];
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
    for (let arc = choosers.first[target]; arc < choosers.first[target + 1]; arc++) {
      const choice = choosers.to[arc];
      if (lowest[choice] !== labels[target] || --openOptions[choice] > 0) continue;
      for (let back = sources.first[choice]; back < sources.first[choice + 1]; back++)
        if (--openReplies[sources.to[back]] === 0) order[count++] = sources.to[back];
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
    for (let arc = options.first[choice]; arc < options.first[choice + 1]; arc++)
      if (labels[options.to[arc]] === lowest) most = Math.max(most, afterTarget[options.to[arc]]);
    return (afterChoice[choice] = most + (kinds[choiceNodes[choice]] === WINNER ? 1 : 0));
  }
  let longest = 0;
  for (const target of order) {
    for (let arc = replies.first[target]; arc < replies.first[target + 1]; arc++)
      afterTarget[target] = Math.max(afterTarget[target], lengthFrom(replies.to[arc]));
    if (targetNodes[target] < weights.length) longest = Math.max(longest, afterTarget[target]);
  }
  for (let choice = 0; choiceNodes[choice] < weights.length; choice++)
    longest = Math.max(longest, lengthFrom(choice));
  return longest;
}

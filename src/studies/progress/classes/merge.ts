import { groupedBy, type Arcs } from '../arcs.ts';
import type { Choices } from './choices.ts';
import { lowestLabel } from './ends.ts';

/** Returns a test of whether the depths from `low` to `high` can share a class without a cycle inside it. */
function mergingTest(
  choices: Choices,
  depths: Uint32Array,
  byDepth: Arcs,
): (low: number, high: number) => boolean {
  const { choiceCount, replies, choosers, sources } = choices;
  const lowest = new Uint32Array(choiceCount).map((_, choice) => lowestLabel(choices, depths, choice));
  const openOptions = new Uint32Array(choiceCount);
  const openReplies = new Uint32Array(depths.length);

  /** Adds `change` to the count of each choice that plays into the class at this target. */
  function count(target: number, low: number, change: number, onZero?: (choice: number) => void): void {
    for (let arc = choosers.first[target]; arc < choosers.first[target + 1]; arc++) {
      const choice = choosers.to[arc];
      if (lowest[choice] >= low && (openOptions[choice] += change) === 0) onZero?.(choice);
    }
  }

  return (low, high) => {
    const targets = byDepth.to.subarray(byDepth.first[low], byDepth.first[high + 1]);
    const ended: number[] = [];
    for (const target of targets) {
      count(target, low, 1);
      openReplies[target] = 0;
      for (let arc = replies.first[target]; arc < replies.first[target + 1]; arc++)
        if (lowest[replies.to[arc]] >= low) openReplies[target]++;
      if (openReplies[target] === 0) ended.push(target);
    }
    function close(choice: number): void {
      for (let arc = sources.first[choice]; arc < sources.first[choice + 1]; arc++) {
        const source = sources.to[arc];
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
export function mergeDepths(choices: Choices, depths: Uint32Array): Uint32Array {
  const byDepth = groupedBy(depths);
  const depthCount = byDepth.first.length - 1;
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

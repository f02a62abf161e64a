// The rules' goals as the kernel's chain of tests.
import type { Goal, Pattern } from '../../core/placement.ts';
import { endingTests, impossibleGoals, outcomeOf } from '../../rules/goals.ts';
import type { Layer } from '../../rules/layers.ts';
import type { Rules } from '../../rules/model.ts';
import { ANYTHING } from '../../rules/patterns.ts';
import { maskOf, symbolOf, type PlacementKernel } from './layout.ts';

/** The edges of the board, sorted by the difference between the numbers of their points. */
function shiftsOf({ neighbours }: Rules): number[] {
  const byDistance = new Map<number, number>();
  neighbours.forEach((points, from) => {
    for (const to of points) byDistance.set(to - from, (byDistance.get(to - from) ?? 0) | (1 << from));
  });
  return [...byDistance].flat();
}

/** The patterns of a goal that a holder with so many tokens could match. */
function patternsOf(goal: Goal, onBoard: number, inHand: number): readonly Pattern[] {
  if (goal.kind === 'fewer') return onBoard + inHand < goal.than ? [ANYTHING] : [];
  return goal.kind === 'patterns' ? goal.patterns.filter(({ own }) => own.length <= onBoard) : [];
}

/** The address of a layer's first test, or 0 if it needs none. */
export function uploadTests(kernel: PlacementKernel, rules: Rules, layer: Layer): number {
  const span = (words: number[]): [number, number] => {
    const address = kernel.upload(Int32Array.from(words));
    return [address, address + 4 * words.length];
  };
  const tests = [
    ...impossibleGoals(rules, layer.side).map((goal) => ({
      goal,
      ofMover: true,
      symbol: symbolOf('impossible'),
    })),
    ...endingTests(rules, layer.side).map((test) => ({
      goal: test.goal,
      ofMover: test.ofMover || rules.shared,
      symbol: symbolOf(outcomeOf(test)),
    })),
  ];
  return tests.reduceRight((next, { goal, ofMover, symbol }) => {
    const possible = ofMover
      ? patternsOf(goal, layer.mover, layer.moverHand)
      : patternsOf(goal, layer.opponent, layer.opponentHand);
    const ends = goal.kind === 'connections' ? goal.connections : [];
    if (possible.length + ends.length === 0) return next;
    const [patterns, patternsEnd] = span(
      possible.flatMap(({ own, enemy, empty }) => [[...own, ...enemy, ...empty], own, enemy].map(maskOf)),
    );
    const [connections, connectionsEnd] = span(ends.flatMap(({ from, to }) => [maskOf(from), maskOf(to)]));
    const [shifts, shiftsEnd] = span(shiftsOf(rules));
    return kernel.uploadRecord({
      next,
      symbol,
      ofMover: Number(ofMover),
      patterns,
      patternsEnd,
      connections,
      connectionsEnd,
      shifts,
      shiftsEnd,
    });
  }, 0);
}

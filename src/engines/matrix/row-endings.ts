// The rules' goals as a guard for each of the mover's sets.
import { dependsOnHolderAlone, type Goal, type Pattern } from '../../core/placement.ts';
import { endingTests, goalMatcher, impossibleGoals, outcomeOf } from '../../rules/goals.ts';
import type { Layer } from '../../rules/layers.ts';
import type { Rules } from '../../rules/model.ts';
import { lowestBit, setOf } from '../../rules/point-set.ts';
import type { Guards } from './guards.ts';
import { ALWAYS, NEVER } from './links.ts';
import type { Sets } from './sets.ts';

export interface RowEnding {
  readonly verdict: 'impossible' | 'win' | 'loss';
  /** For each row, the guard under which the verdict holds. */
  readonly guards: Int32Array;
}

/** The fewest tokens with which a goal of own tokens alone could be held. */
function leastTokens(goal: Goal): number {
  return goal.kind === 'patterns'
    ? goal.patterns.reduce((least, { own }) => Math.min(least, own.length), Infinity)
    : 1;
}

/** A guard that always holds in the rows that match one of some patterns of own tokens, and never elsewhere. */
function rowsHolding(
  { family, containing, containingWords }: Sets,
  patterns: readonly Pattern[],
): Int32Array {
  const guards = new Int32Array(family.size).fill(NEVER);
  for (const { own } of patterns) {
    for (let word = 0; word < containingWords; word++) {
      let bits = -1;
      for (let i = 0; i < own.length && bits !== 0; i++) bits &= containing[own[i] * containingWords + word];
      for (; bits !== 0; bits &= bits - 1) guards[32 * word + lowestBit(bits)] = ALWAYS;
    }
  }
  return guards;
}

/** The tests of a layer's positions, in order. */
export function listRowEndings(rules: Rules, layer: Layer, rows: Sets, guards: Guards): RowEnding[] {
  const everyRow = (guard: number): Int32Array => new Int32Array(rows.family.size).fill(guard);
  const byRow = (guardOf: (row: number) => number): Int32Array =>
    everyRow(NEVER).map((_, row) => guardOf(row));
  const nobody = setOf(rules.neighbours.length, []);
  const impossible = impossibleGoals(rules, layer.side)
    .filter((goal) => leastTokens(goal) <= layer.mover)
    .map((goal): RowEnding => {
      if (goal.kind === 'patterns')
        return { verdict: 'impossible', guards: rowsHolding(rows, goal.patterns) };
      const holds = goalMatcher(rules, goal);
      return {
        verdict: 'impossible',
        guards: byRow((row) => (holds(rows.setAt(row), nobody, 0) ? ALWAYS : NEVER)),
      };
    });
  const endings = endingTests(rules, layer.side).flatMap((test): RowEnding[] => {
    const { goal, ofMover } = test;
    const verdict = outcomeOf(test);
    if (goal.kind === 'fewer') {
      const tokens = ofMover ? layer.mover + layer.moverHand : layer.opponent + layer.opponentHand;
      return tokens < goal.than ? [{ verdict, guards: everyRow(ALWAYS) }] : [];
    }
    if (goal.kind === 'patterns' && !dependsOnHolderAlone(goal)) {
      const guardFor = guards.ofPatterns(goal.patterns, ofMover);
      return [{ verdict, guards: byRow((row) => guardFor(rows.setAt(row))) }];
    }
    if (leastTokens(goal) > layer.opponent) return [];
    if (goal.kind === 'patterns')
      return [
        { verdict, guards: everyRow(guards.add(goal.patterns.map(({ own }) => ({ has: own, lacks: [] })))) },
      ];
    const holds = goalMatcher(rules, goal);
    return [{ verdict, guards: everyRow(guards.add((opponent) => holds(opponent, nobody, 0))) }];
  });
  return [...impossible, ...endings];
}

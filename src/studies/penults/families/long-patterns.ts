// Foreseeing the cost of goals such as full lines, whose own diagram is small and says little about it.
//
// A long pattern seldom rules out another. So at each level, every one that is half decided and shares no point
// with the others multiplies what must be remembered: how many of its points are empty, and how many may be.
import { isOwnOnly, type PlacementRules } from '../../../core/placement.ts';
import type { Order } from './order.ts';

const LONG = 6;
/** The least factors measured, by the goals' result. */
const STATES_PER_PATTERN = { win: 5.2, loss: 3.5 };

/** How many patterns, no two of them sharing a point, have two points above this level and two from it on. */
function openApart(patterns: readonly (readonly number[])[], level: number): number {
  const taken = new Set<number>();
  let count = 0;
  for (const levels of patterns) {
    if (levels[1] >= level || levels.at(-2)! < level || levels.some((other) => taken.has(other))) continue;
    for (const other of levels) taken.add(other);
    count++;
  }
  return count;
}

/** The nodes to expect at each level. Empty unless tokens are dropped freely and every goal is of long patterns. */
export function widthsOfLongPatterns({ goals, hand, gravity }: PlacementRules, { levelOf }: Order): number[] {
  const patterns = goals.flatMap((goal) => (goal.kind === 'patterns' ? goal.patterns : []));
  const areLong = patterns.every((pattern) => isOwnOnly(pattern) && pattern.own.length >= LONG);
  if (!areLong || gravity || hand < levelOf.length || goals.some(({ kind }) => kind !== 'patterns'))
    return [];
  const states = STATES_PER_PATTERN[goals.some(({ result }) => result === 'loss') ? 'loss' : 'win'];
  // Patterns of one direction have one span, and are taken together: a single row would shut out every column.
  const bySpan = new Map<number, number[][]>();
  for (const { own } of patterns) {
    const levels = own.map((point) => levelOf[point]).sort((a, b) => a - b);
    const span = levels.at(-1)! - levels[0];
    if (!bySpan.has(span)) bySpan.set(span, []);
    bySpan.get(span)!.push(levels);
  }
  return levelOf.map(
    (_, level) => states ** Math.max(0, ...[...bySpan.values()].map((alike) => openApart(alike, level))),
  );
}

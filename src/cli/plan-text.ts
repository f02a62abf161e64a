import { counted, formatBytes, formatCount, formatDuration } from '../text/words.ts';
import type { Plan } from '../solve/solve.ts';
import { alignColumns } from './columns.ts';
import { styled } from './output.ts';

const MAX_ROWS = 40;

export function positionsIn({ tiers }: Plan): number {
  return tiers.reduce((sum, { positions }) => sum + positions, 0);
}

export function planLines(plan: Plan): string[] {
  const { tiers, bytes, seconds, obstacle } = plan;
  if (tiers.length === 0) return ['Every tier is stored: there is nothing to solve.'];
  const largest = new Set(tiers.toSorted((a, b) => b.positions - a.positions).slice(0, MAX_ROWS));
  const rows = tiers
    .filter((tier) => largest.has(tier))
    .map((tier) => [tier.name, formatCount(tier.positions), tier.engine ?? 'none', formatBytes(tier.bytes)]);
  const heading = ['Tier', 'Positions', 'Engine', 'Memory'].map((title) => styled('bold', title));
  const work = `${counted(positionsIn(plan), 'position')} in ${counted(tiers.length, 'tier')} to solve`;
  const cost = `about ${formatBytes(bytes)} of memory and ${formatDuration(seconds)} of processor time`;
  return [
    '',
    ...alignColumns([heading, ...rows], 'lrlr'),
    ...(tiers.length > MAX_ROWS ? [`and ${counted(tiers.length - MAX_ROWS, 'smaller tier')}`] : []),
    '',
    ...(obstacle === null ? [`${work}, with ${cost}.`] : [`${work}.`, styled('red', obstacle)]),
  ];
}

// The records that both placement solvers hand to the kernel. Their other side is kernels/placement/layout.ts.
import type { TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import { bitCount, lowestBit } from '../../rules/point-set.ts';
import { Subsets } from '../../rules/space/families.ts';
import type { Crew, Job } from '../crew.ts';
import { SYMBOLS, type ExitScale } from '../exit-scale.ts';

export type PlacementCrew = Crew<{
  listColourings: Job;
  solveColourings: Job;
  markRepresentatives: Job;
  countRepresentatives: Job;
  listRepresentatives: Job;
  solveSets: Job;
}>;

/** A set of points is one small integer. */
export const MOST_POINTS = 30;

export function maskOf(points: Iterable<number>): number {
  let mask = 0;
  for (const point of points) mask |= 1 << point;
  return mask;
}

/** No entry here is an overlap, so the kernel works with the symbols as they are delivered. */
export function symbolOf(verdict: keyof typeof SYMBOLS): number {
  return SYMBOLS[verdict] - 1;
}

export function paletteOf(scale: ExitScale): (Value | undefined)[] {
  return scale.palette.slice(1);
}

function uploadRanking(crew: PlacementCrew, bits: number, tokens: number): number {
  const { weights } = new Subsets(bits, tokens);
  const weightOf = (point: number, ordinal: number): number =>
    ordinal >= 1 && ordinal <= tokens ? weights[(ordinal - 1) * bits + point] : 0;
  const lowBits = bits >> 1;
  const [low, high] = [new Uint32Array(2 ** lowBits), new Uint32Array(2 ** (bits - lowBits))];
  for (let mask = 1; mask < low.length; mask++) {
    const highest = 31 - Math.clz32(mask);
    low[mask] = low[mask ^ (1 << highest)] + weightOf(highest, bitCount(mask));
  }
  for (let mask = 1; mask < high.length; mask++)
    high[mask] = high[mask & (mask - 1)] + weightOf(lowBits + lowestBit(mask), tokens - bitCount(mask) + 1);
  return crew.uploadRecord({ lowBits, low: crew.upload(low), high: crew.upload(high) });
}

/** The tier into which drops lead, whose masks have `tokens` of their `bits` set. */
export function uploadDestination(
  crew: PlacementCrew,
  values: TierValues,
  scale: ExitScale,
  { bits, tokens }: { bits: number; tokens: number },
): number {
  return crew.uploadRecord({
    symbols: crew.upload(values.symbols),
    translation: crew.upload(scale.translation(values).map((symbol) => Math.max(0, symbol - 1))),
    ranking: uploadRanking(crew, bits, tokens),
  });
}

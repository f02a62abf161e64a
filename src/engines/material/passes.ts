// The passes over the range that the kernel holds.
import * as layout from '../../generated/material-layout.ts';
import type { TierLayout } from './tier-layout.ts';

const SIZE_WORTH_THREADS = 2 ** 18;
/** For each thread, the indexes that are opened and those that are searched for a frontier between two ticks. */
const PER_TICK = { opened: 2 ** 20, searched: 2 ** 23 };

/** Is given the share of a pass that is done. */
export type PassTick = (fraction: number) => Promise<void>;

/** The kernel's fault, or 0. */
export function faultOf({ memory, range }: TierLayout): number {
  // Threads that take the last symbols at the same time do not notice each other.
  return memory.tier.get('fault') || (range.spareSymbols < 0 ? layout.TOO_MANY_VALUES : 0);
}

/** Runs a function of the kernel over the numbers below `end`, so many for each thread at a time, until there is a fault. */
export async function runPass(
  tier: TierLayout,
  name: 'openPositions' | 'unmoveDecided' | 'unmoveListed' | 'settleDraws',
  [end, perTick]: readonly [number, number],
  tick: PassTick,
  ...values: number[]
): Promise<void> {
  const { kernel, tier: struct } = tier.memory;
  const { pool } = kernel;
  if (tier.range.size >= SIZE_WORTH_THREADS) pool.startWorkers();
  for (let begin = 0, step = perTick * pool.size; begin < end && faultOf(tier) === 0; begin += step) {
    await tick(begin / end);
    pool.run(name, begin, Math.min(end, begin + step), struct.address, ...values);
  }
}

export function openAll(tier: TierLayout, tick: PassTick): Promise<void> {
  return runPass(tier, 'openPositions', [tier.range.size, PER_TICK.opened], tick);
}

export function unmoveAll(tier: TierLayout, symbol: number, tick: PassTick): Promise<void> {
  return runPass(
    tier,
    'unmoveDecided',
    [tier.range.markWords, PER_TICK.searched / layout.INDEXES_PER_WORD],
    tick,
    symbol,
  );
}

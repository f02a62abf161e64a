// Which tiers the material engine takes, and what they cost it.
import { canCompile, Compilation } from '../../compile/compilation.ts';
import { GIB, MIB } from '../../core/memory.ts';
import type { Tier } from '../../core/space.ts';
import { MAX_POINTS } from '../../generated/material-layout.ts';
import { memoised } from '../../program/geometry.ts';
import { hasNormalPlay } from '../../program/program.ts';
import type { KnownProgram } from '../../program/source.ts';
import { RankedIndex } from '../../spaces/material/ranked-index.ts';
import { MaterialTier } from '../../spaces/material/tier.ts';
import type { Estimate } from '../engine.ts';
import { codesOf } from './differences.ts';
import { needsFloors } from './held-range.ts';
import { lastStratum, UNOPENED } from './strata.ts';
import { keyWeights, type IndexedTier } from './targets.ts';

/** For each index: in all, more for each stratum or window of the tiers below, and more for the rounds on a disk and for each shard. */
const SECONDS = { solving: 1.7e-7, stratum: 1e-8, window: 7e-8, rounds: 2e-7, shard: 4e-8 };
/** The tables of a tier, and its marks. */
const [TABLE_BYTES, MARK_SHARE] = [24 * MIB, 1 / 16];
/** The rest of a kernel's memory is left to its tables and its threads. */
const MAX_VALUE_BYTES = 3 * GIB;
export const MAX_SIZE = 2 ** 31 - 2 ** 20;
const MAX_SHARD_SIZE = 2 ** 29;
const LEAST_WINDOW_BYTES = 2 ** 10;
/** The pieces of files that are in memory at once. */
const PIECE_BYTES = 48 * MIB;
const MAX_CODE = 2 ** 14;
const SIZE_WORTH_STAYING = 2 ** 26;

/** The kernel finds no Grundy values, and has a byte for a point and a word for all the fields. */
const canTake = memoised(({ program, facts }: KnownProgram): boolean => {
  if (hasNormalPlay(program) || !canCompile(facts.index()) || program.size > MAX_POINTS) return false;
  return new Compilation(program, facts.index()).fieldWords === 1 && Math.max(...codesOf(program)) < MAX_CODE;
});

export function indexedTier(tier: Tier): IndexedTier | undefined {
  return tier instanceof MaterialTier && tier.index instanceof RankedIndex
    ? { plan: tier.plan, index: tier.index }
    : undefined;
}

function sizeBelow(tier: Tier): number {
  return tier.dependencies().reduce((sum, { size }) => sum + size, 0);
}

/** Whether the result is left in the kernel's memory, which then serves no other tier. */
export function staysInKernel(tier: Tier): boolean {
  return tier.size >= SIZE_WORTH_STAYING && sizeBelow(tier) < MARK_SHARE * tier.size;
}

/** The tier and those below it, if the engine can take it at all. */
function fittingTiers(tier: Tier, quietLimit: number | undefined): IndexedTier[] | undefined {
  const tiers = [tier, ...tier.dependencies()].map(indexedTier);
  if (!tiers.every((one) => one !== undefined) || !canTake(tiers[0].plan.source) || !keyWeights(tiers))
    return undefined;
  if (tiers.some(({ index }) => index.parts.some(({ row }) => row.size >= 2 ** 32 - 1))) return undefined;
  if (quietLimit === undefined || tier.resetsInto) return tiers;
  return tier.resetsAreFinal && lastStratum(tiers[0].plan) < UNOPENED ? tiers : undefined;
}

export function estimateOf(tier: Tier, quietLimit: number | undefined): Estimate | undefined {
  const tiers = fittingTiers(tier, quietLimit);
  if (!tiers) return undefined;
  const { size } = tier;
  const strata = quietLimit === undefined ? 0 : lastStratum(tiers[0].plan);
  const arrays = 1 + Number(needsFloors(tiers, quietLimit)) + Number(strata > 0);
  const working = (arrays + MARK_SHARE) * size + sizeBelow(tier);
  if (size > MAX_SIZE || working > MAX_VALUE_BYTES) return undefined;
  return {
    seconds: size * (SECONDS.solving + strata * SECONDS.stratum),
    bytes: TABLE_BYTES + working + (staysInKernel(tier) ? 0 : size),
  };
}

/** How much of the tiers below is held beside a shard. */
export function windowBytes(tier: Tier, shardSize: number): number {
  return Math.max(LEAST_WINDOW_BYTES, 2 * Math.min(sizeBelow(tier), shardSize));
}

/** A tier that leaves out classes of its lead is never cut, since it may have to be begun again with all of them. */
export function estimateInShards(
  tier: Tier,
  wanted: number,
  quietLimit: number | undefined,
): Estimate | undefined {
  const tiers = fittingTiers(tier, quietLimit);
  if (!tiers || tiers[0].plan.leadClasses || (quietLimit !== undefined && !tier.resetsInto)) return undefined;
  const { size } = tier;
  const shardSize = Math.min(wanted, size, MAX_SHARD_SIZE);
  const arrays = 1 + Number(needsFloors(tiers, quietLimit));
  const windows = sizeBelow(tier) / windowBytes(tier, shardSize);
  return {
    seconds:
      size *
      (SECONDS.solving + SECONDS.rounds + windows * SECONDS.window + (size / shardSize) * SECONDS.shard),
    bytes: TABLE_BYTES + PIECE_BYTES + (2 * arrays + MARK_SHARE) * shardSize + windowBytes(tier, shardSize),
    shardSize,
    scratchBytes: (arrays + 2) * size,
  };
}

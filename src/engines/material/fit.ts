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
import { codesOf } from './module.ts';
import { keyWeights, type IndexedTier } from './tier-layout.ts';

const SECONDS_PER_INDEX = 4e-7;
/** The tables of a tier, and its marks. */
const [TABLE_BYTES, MARK_SHARE] = [24 * MIB, 1 / 16];
/** The rest of a kernel's memory is left to its tables and its threads. */
const MAX_VALUE_BYTES = 3 * GIB;
export const MAX_SIZE = 2 ** 31 - 2 ** 20;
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

export function estimateOf(tier: Tier): Estimate | undefined {
  const tiers = [tier, ...tier.dependencies()].map(indexedTier);
  const { size } = tier;
  if (!tiers.every((one) => one !== undefined) || !canTake(tiers[0].plan.source) || !keyWeights(tiers))
    return undefined;
  const working = (1 + MARK_SHARE) * size + sizeBelow(tier);
  if (size > MAX_SIZE || working > MAX_VALUE_BYTES) return undefined;
  return {
    seconds: size * SECONDS_PER_INDEX,
    bytes: TABLE_BYTES + working + (staysInKernel(tier) ? 0 : size),
  };
}

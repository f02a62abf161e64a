// Solves a tier that the kernel holds whole: a first pass forwards, and then ply by ply backwards.
import { afterReset } from '../../core/quiet-limit.ts';
import type { TierValues } from '../../core/space.ts';
import { makeValue } from '../../core/value.ts';
import * as layout from '../../generated/material-layout.ts';
import { paletteOf } from './held-range.ts';
import type { MaterialMemory } from './memory.ts';
import { faultOf, openAll, runPass, unmoveAll, type PassTick } from './passes.ts';
import { lastStratum, uploadStrata } from './strata.ts';
import type { IndexedTier } from './targets.ts';
import { TierLayout } from './tier-layout.ts';
import { learntPatterns, prepareUnmoves } from './unmoves.ts';

/** The share of the time that goes into the first pass. */
const OPENING_SHARE = 0.5;
/** The plies are not known beforehand. Half of their time is taken to be over after so many. */
const TYPICAL_PLIES = 16;
const SETTLED_PER_TICK = 2 ** 26;

/** The values of a tier as they count for a move into it. Under a quiet limit, every such move resets the clock. */
export function seenFromAbove(
  palette: TierValues['palette'],
  quietLimit: number | undefined,
): TierValues['palette'] {
  return quietLimit === undefined ? palette : palette.map((value) => value && afterReset(value, quietLimit));
}

/** Opens the positions of the stratum in hand, and decides all that can be. */
async function solveStratum(tier: TierLayout, tick: PassTick): Promise<void> {
  const { range, memory } = tier;
  await openAll(tier, (done) => tick(OPENING_SHARE * done));
  if (faultOf(tier) !== 0 || memory.tier.get('patternCount') === 0) return;
  if (!prepareUnmoves(tier, learntPatterns(tier)))
    return memory.tier.set({ fault: layout.TOO_MANY_PATTERNS });
  for (let ply = range.nextPly(0); ply < Infinity && faultOf(tier) === 0; ply = range.nextPly(ply + 1)) {
    const done = 1 - ((1 - OPENING_SHARE) * TYPICAL_PLIES) / (TYPICAL_PLIES + ply);
    for (const outcome of ['loss', 'win'] as const) {
      const symbol = range.symbolOf(makeValue(outcome, ply));
      if (symbol !== 0) await unmoveAll(tier, symbol, () => tick(done));
    }
  }
}

async function solveStrata(
  tier: TierLayout,
  count: number,
  quietLimit: number,
  tick: PassTick,
): Promise<void> {
  const { range, memory, own } = tier;
  uploadStrata(tier);
  const top = memory.kernel.allocate(0);
  for (let stratum = 0; stratum < count && faultOf(tier) === 0; stratum++) {
    const { shift, mostMoves, decided } = range.legend();
    const palette = [...seenFromAbove(paletteOf(decided), quietLimit)];
    // What is left of a count is a draw.
    for (const limit = 256 ** (1 + shift); mostMoves > 0 && palette.length < limit;)
      palette.push(makeValue('draw', 0));
    memory.kernel.release(top);
    memory.tier.set({ stratum });
    range.markAll(false);
    tier.showAt(own, palette, 0, range.size, memory.tier.get('symbols'), shift);
    await solveStratum(tier, (done) => tick((stratum + done) / count));
  }
}

export interface WholeTier {
  readonly own: IndexedTier;
  readonly below: ReadonlyMap<IndexedTier, TierValues>;
  readonly quietLimit: number | undefined;
  readonly tick: PassTick;
}

/** The values, whose symbols point into the kernel's memory, or else the kernel's fault. `shift` is 1 for symbols of two bytes. */
export async function solveWhole(
  memory: MaterialMemory,
  { own, below, quietLimit, tick }: WholeTier,
  shift: number,
): Promise<TierValues | number> {
  const { size } = own.index;
  const tier = new TierLayout(memory, own, [...below.keys()], { capacity: size, shift, quietLimit });
  tier.range.begin(0, size, { shift, mostMoves: 0, decided: new Uint16Array() });
  for (const [other, { palette, symbols }] of below)
    tier.show(other, seenFromAbove(palette, quietLimit), 0, symbols);
  const strata = quietLimit === undefined ? 1 : 1 + lastStratum(own.plan);
  await (strata === 1 ? solveStratum(tier, tick) : solveStrata(tier, strata, quietLimit!, tick));
  await runPass(tier, 'settleDraws', [size, SETTLED_PER_TICK], () => tick(1));
  return (
    faultOf(tier) || { palette: paletteOf(tier.range.legend().decided), symbols: tier.range.array('symbols') }
  );
}

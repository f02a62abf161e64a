// The tiers to which the moves of one tier lead, itself included, as the kernel finds them: by a hash table of their materials.
import { bitsFor } from '../../compile/bits.ts';
import * as layout from '../../generated/material-layout.ts';
import { placedCounts, twinOf, type Material } from '../../spaces/material/material.ts';
import type { TierPlan } from '../../spaces/material/plan.ts';
import type { RankedIndex } from '../../spaces/material/ranked-index.ts';
import { Struct, type Fields } from '../../wasm/struct.ts';
import type { MaterialMemory } from './memory.ts';

export interface IndexedTier {
  readonly plan: TierPlan;
  readonly index: RankedIndex;
}

/** A tier as it is, and then any with the colours exchanged. Each has a part for every material. */
export interface Target {
  readonly views: readonly Struct<typeof layout.View>[];
  readonly parts: readonly Fields<typeof layout.Part>[];
}

/**
 * For each entry of `placedCounts`, what one adds to the key of a material. An un-move can at most double a count, so
 * each has a bit to spare. Undefined if a key would not fit in 64 bits.
 */
export function keyWeights(tiers: readonly IndexedTier[]): bigint[] | undefined {
  const { program, facts } = tiers[0].plan.source;
  const own = tiers.flatMap(({ plan }) => plan.materials);
  const counts = [...own, ...(facts.index().colourSwap ? own.map((one) => twinOf(program, one)) : [])].map(
    placedCounts,
  );
  let at = 0;
  const weights = counts[0].map((_, set) => {
    const weight = 1n << BigInt(at);
    at += bitsFor(2 * counts.reduce((most, some) => Math.max(most, some[set]), 0));
    return weight;
  });
  return at <= 64 ? weights : undefined;
}

export function keyOf(material: Material, weights: readonly bigint[]): bigint {
  return placedCounts(material).reduce((key, count, set) => key + BigInt(count) * weights[set], 0n);
}

/** A material of a tier as the moves that lead to it leave it. */
export function arrivalOf({ isOwnTwin, source }: TierPlan, material: Material): Material {
  return isOwnTwin ? twinOf(source.program, material) : material;
}

export function classAddress(memory: MaterialMemory, { index }: IndexedTier, number: number): number {
  return memory.addressOf(index.lead) + number * layout.LeadClass.bytes;
}

/** Its views show no values yet. */
export function uploadTarget(memory: MaterialMemory, tier: IndexedTier, weights: readonly bigint[]): Target {
  const { kernel, contents, source } = memory;
  const { symmetries, colourSwap } = source.facts.index();
  const { lead, parts, numbers } = tier.index;
  const entries = new Uint32Array(3 * lead.row.size);
  lead.classOf.forEach((number, rank) => {
    if (numbers[number] >= 0)
      entries.set([classAddress(memory, tier, number), numbers[number], lead.symmetryOf[rank]], 3 * rank);
  });
  const placings = kernel.upload(entries);
  const swaps = colourSwap ? [undefined, colourSwap] : [undefined];
  const views = swaps.map((swap) => {
    const seen = (table: readonly number[]): number =>
      memory.bytes(table.map((_, content) => table[swap ? contents.counterpartOf(content) : content]));
    const view = kernel.allocateStruct(layout.View);
    view.set({
      leadRow: lead.row.choices().length === 0 ? 0 : memory.addressOf(lead.row),
      placings,
      images: memory.bytes(
        symmetries.flatMap((one) => memory.imagesUnder(swap ? swap.map((point) => one[point]) : one)),
      ),
      tops: seen(lead.topOf),
      rests: seen(lead.restOf),
    });
    return view;
  });
  return {
    views,
    parts: swaps.flatMap((swap, i) =>
      parts.map(({ material: kept, offset, row }) => {
        const material = swap ? twinOf(source.program, kept) : kept;
        return {
          key: keyOf(material, weights),
          fields: memory.fieldsOf(material),
          arrivalFields: memory.fieldsOf(arrivalOf(tier.plan, material)),
          offset: BigInt(offset),
          row: memory.addressOf(row),
          view: views[i].address,
          mostPoints: 0,
          sources: 0,
          unmoves: 0,
        };
      }),
    ),
  };
}

/** The table never wraps round: it has room at its end for all of them. */
export function uploadHashed(
  memory: MaterialMemory,
  parts: Target['parts'],
): { targets: number; targetShift: number } {
  const targetShift = 32 - bitsFor(4 * parts.length);
  const address = memory.zeros((2 ** (32 - targetShift) + parts.length + 1) * layout.Part.bytes);
  const taken = new Set<number>();
  for (const part of parts) {
    const mixed = BigInt.asUintN(64, BigInt(part.key) * BigInt(layout.TARGET_MIX) + BigInt(part.fields));
    let slot =
      Math.imul(Number(BigInt.asUintN(32, mixed ^ (mixed >> 32n))), layout.TARGET_MIX) >>> targetShift;
    while (taken.has(slot)) slot++;
    taken.add(slot);
    new Struct(memory.kernel.memory, layout.Part, address + slot * layout.Part.bytes).set(part);
  }
  return { targets: address, targetShift };
}

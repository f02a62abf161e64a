// Lays a tier out in the kernel's memory, with the values of the tiers to which its moves lead.
import { bitsFor } from '../../compile/bits.ts';
import { utility16Of, valueOfUtility16 } from '../../core/ordering.ts';
import type { TierValues } from '../../core/space.ts';
import { DRAW, makeValue, type Value } from '../../core/value.ts';
import * as layout from '../../generated/material-layout.ts';
import { upTo } from '../../program/geometry.ts';
import { placedCounts, twinOf, type Material } from '../../spaces/material/material.ts';
import type { TierPlan } from '../../spaces/material/plan.ts';
import type { RankedIndex } from '../../spaces/material/ranked-index.ts';
import { packStructs, Struct, type Fields } from '../../wasm/struct.ts';
import type { MaterialMemory } from './memory.ts';

export interface IndexedTier {
  readonly plan: TierPlan;
  readonly index: RankedIndex;
}

/** A word of marks stands for so many indexes. */
export const INDEXES_PER_WORD = 32 << layout.BLOCK_BITS;
const UTILITIES = 2 ** 16;

const FIXED_VALUES = new Map<number, Value | undefined>([
  [0, undefined],
  [layout.SETTLED_LOSS, makeValue('loss', 0)],
  [layout.SETTLED_WIN, makeValue('win', 0)],
  [layout.WIN_IN_ONE, makeValue('win', 1)],
]);
const FIXED_PALETTE = upTo(layout.FIRST_DECIDED).map((symbol) =>
  FIXED_VALUES.has(symbol) ? FIXED_VALUES.get(symbol) : DRAW,
);

function utilitiesOf(palette: TierValues['palette']): Uint16Array {
  return Uint16Array.from(palette, (value) => (value ? utility16Of(value) : 0));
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

export class TierLayout {
  readonly memory: MaterialMemory;
  readonly own: IndexedTier;
  /** By content. */
  readonly weights: readonly bigint[];
  readonly parts: readonly Struct<typeof layout.Part>[];
  readonly markWords: number;
  readonly #setWeights: readonly bigint[];
  readonly #shift: number;

  /** `shift` is 1 for symbols of two bytes. */
  constructor(
    memory: MaterialMemory,
    own: IndexedTier,
    below: ReadonlyMap<IndexedTier, TierValues>,
    shift: number,
  ) {
    const { kernel, contents, source } = memory;
    const tiers = [own, ...below.keys()];
    const { lead, parts, size, classes } = own.index;
    this.memory = memory;
    this.own = own;
    this.markWords = Math.ceil(size / INDEXES_PER_WORD);
    this.#shift = shift;
    this.#setWeights = keyWeights(tiers)!;
    this.weights = contents.needs.map((needs) => needs.reduce((sum, set) => sum + this.#setWeights[set], 0n));
    memory.keep(
      tiers.flatMap(({ index }) => index.parts.map(({ row }) => row)),
      tiers.map(({ index }) => index.lead),
    );
    const allocated = (this.markWords * INDEXES_PER_WORD) << shift;
    const symbols = kernel.allocate(allocated >>> 0);
    new Uint8Array(kernel.buffer, symbols, allocated >>> 0).fill(0, size * 2 ** shift);
    const utilities = memory.zeros(2 * UTILITIES);
    new Uint16Array(kernel.buffer, utilities, UTILITIES).set(utilitiesOf(FIXED_PALETTE));
    const targets = this.#targetsIn(own, { isInner: 1, symbols, shift, utilities });
    const [view, arrivalView] = [targets[0].view, targets[own.plan.isOwnTwin ? parts.length : 0].view];
    const firstPart = kernel.upload(packStructs(layout.Part, targets.slice(0, parts.length)));
    this.parts = parts.map(
      (_, i) => new Struct(kernel.memory, layout.Part, firstPart + i * layout.Part.bytes),
    );
    for (const [tier, values] of below)
      targets.push(
        ...this.#targetsIn(tier, {
          isInner: 0,
          symbols: kernel.upload(values.symbols),
          shift: values.symbols.BYTES_PER_ELEMENT - 1,
          utilities: kernel.upload(utilitiesOf(values.palette)),
        }),
      );
    const joined = new Uint8Array(256 * contents.count).fill(layout.CLASH);
    for (const top of new Set(lead.topOf))
      for (const rest of new Set(lead.restOf))
        joined[256 * top + rest] = lead.joined(top, rest) ?? layout.CLASH;
    const patternBytes = layout.FLIPS + 2 * memory.unit.stateBytes;
    memory.tier.set({
      ...this.#hashed(targets),
      size,
      view,
      arrivalView,
      weights: kernel.upload(BigUint64Array.from(this.weights)),
      parts: firstPart,
      partCount: parts.length,
      classes: memory.words(classes.map(({ number }) => this.#classAddress(own, number))),
      joined: kernel.upload(joined),
      listsWins: Number(below.size > 0 && source.program.sides.some(({ goals }) => goals.length > 0)),
      hasGaps: Number(classes.length < lead.classes.length),
      fault: 0,
      symbols,
      shift,
      symbolCount: layout.FIRST_DECIDED,
      utilities,
      symbolOf: memory.zeros(2 * UTILITIES),
      marks: memory.zeros(256 * 4 * this.markWords),
      markWords: this.markWords,
      patternSlots: memory.zeros(4 * layout.PATTERN_SLOTS),
      patterns: kernel.allocate(layout.MAX_PATTERNS * patternBytes),
      patternBytes,
      patternCount: 0,
    });
  }

  keyOf(material: Material): bigint {
    return placedCounts(material).reduce(
      (key, count, set) => key + BigInt(count) * this.#setWeights[set],
      0n,
    );
  }

  /** A material of the tier as the moves that lead to it leave it. */
  arrivalOf(material: Material): Material {
    return this.own.plan.isOwnTwin ? twinOf(this.memory.source.program, material) : material;
  }

  #classAddress({ index }: IndexedTier, number: number): number {
    return this.memory.addressOf(index.lead) + number * layout.LeadClass.bytes;
  }

  /** The parts of a tier, and then any with the colours exchanged. */
  #targetsIn(
    tier: IndexedTier,
    values: Pick<Fields<typeof layout.View>, 'isInner' | 'symbols' | 'shift' | 'utilities'>,
  ): Fields<typeof layout.Part>[] {
    const { memory } = this;
    const { kernel, contents, source } = memory;
    const { symmetries, colourSwap } = source.facts.index();
    const { lead, parts, numbers } = tier.index;
    const entries = new Uint32Array(3 * lead.row.size);
    lead.classOf.forEach((number, rank) => {
      if (numbers[number] >= 0)
        entries.set([this.#classAddress(tier, number), numbers[number], lead.symmetryOf[rank]], 3 * rank);
    });
    const placings = kernel.upload(entries);
    return (colourSwap ? [undefined, colourSwap] : [undefined]).flatMap((swap) => {
      const seen = (table: readonly number[]): number =>
        memory.bytes(table.map((_, content) => table[swap ? contents.counterpartOf(content) : content]));
      const view = kernel.uploadStruct(layout.View, {
        ...values,
        leadRow: lead.row.choices().length === 0 ? 0 : memory.addressOf(lead.row),
        placings,
        images: memory.bytes(
          symmetries.flatMap((one) => memory.imagesUnder(swap ? swap.map((point) => one[point]) : one)),
        ),
        tops: seen(lead.topOf),
        rests: seen(lead.restOf),
      });
      return parts.map(({ material: kept, offset, row }) => {
        const material = swap ? twinOf(source.program, kept) : kept;
        return {
          key: this.keyOf(material),
          fields: memory.fieldsOf(material),
          arrivalFields: memory.fieldsOf(this.arrivalOf(material)),
          offset,
          row: memory.addressOf(row),
          view,
          sources: 0,
          unmoves: 0,
        };
      });
    });
  }

  /** The table never wraps round: it has room at its end for all of them. */
  #hashed(targets: readonly Fields<typeof layout.Part>[]): { targets: number; targetShift: number } {
    const { kernel } = this.memory;
    const targetShift = 32 - bitsFor(4 * targets.length);
    const address = this.memory.zeros((2 ** (32 - targetShift) + targets.length + 1) * layout.Part.bytes);
    const taken = new Set<number>();
    for (const target of targets) {
      const mixed = BigInt.asUintN(
        64,
        BigInt(target.key) * BigInt(layout.TARGET_MIX) + BigInt(target.fields),
      );
      let slot =
        Math.imul(Number(BigInt.asUintN(32, mixed ^ (mixed >> 32n))), layout.TARGET_MIX) >>> targetShift;
      while (taken.has(slot)) slot++;
      taken.add(slot);
      new Struct(kernel.memory, layout.Part, address + slot * layout.Part.bytes).set(target);
    }
    return { targets: address, targetShift };
  }

  /** The utilities of the wins and losses so far, by symbol from `FIRST_DECIDED`. */
  decided(): Uint16Array {
    const { kernel, tier } = this.memory;
    return new Uint16Array(kernel.buffer, tier.get('utilities'), tier.get('symbolCount')).slice(
      layout.FIRST_DECIDED,
    );
  }

  /** The symbols point into the kernel's memory. */
  values(): TierValues {
    const { kernel, tier } = this.memory;
    const Symbols = this.#shift === 0 ? Uint8Array : Uint16Array;
    return {
      palette: [...FIXED_PALETTE, ...Array.from(this.decided(), valueOfUtility16)],
      symbols: new Symbols(kernel.buffer, tier.get('symbols'), this.own.index.size),
    };
  }
}

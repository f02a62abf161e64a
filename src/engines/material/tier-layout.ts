// Lays a tier out in the kernel's memory, and shows it the values of the tiers to which its moves lead.
import type { Symbols, TierValues } from '../../core/space.ts';
import * as layout from '../../generated/material-layout.ts';
import { placedCounts, sumOf } from '../../spaces/material/material.ts';
import { packStructs, Struct } from '../../wasm/struct.ts';
import { HeldRange, needsFloors, utilitiesOf } from './held-range.ts';
import type { MaterialMemory } from './memory.ts';
import {
  classAddress,
  keyWeights,
  uploadHashed,
  uploadTarget,
  type IndexedTier,
  type Target,
} from './targets.ts';

export interface LayoutOptions {
  /** The most indexes that are held at a time. */
  readonly capacity: number;
  /** 1 if their symbols may have two bytes. */
  readonly shift: number;
  readonly quietLimit: number | undefined;
}

export class TierLayout {
  readonly memory: MaterialMemory;
  readonly own: IndexedTier;
  /** As `keyWeights`. */
  readonly setWeights: readonly bigint[];
  /** The same by content. */
  readonly weights: readonly bigint[];
  readonly parts: readonly Struct<typeof layout.Part>[];
  readonly range: HeldRange;
  readonly #targets: ReadonlyMap<IndexedTier, Target>;
  /** What is allocated after this belongs to one pass. */
  readonly #top: number;

  constructor(
    memory: MaterialMemory,
    own: IndexedTier,
    below: readonly IndexedTier[],
    options: LayoutOptions,
  ) {
    const { kernel, contents } = memory;
    const tiers = [own, ...below];
    const { lead, parts, classes } = own.index;
    this.memory = memory;
    this.own = own;
    this.setWeights = keyWeights(tiers)!;
    this.weights = contents.needs.map((needs) => needs.reduce((sum, set) => sum + this.setWeights[set], 0n));
    memory.keep(
      tiers.flatMap(({ index }) => index.parts.map(({ row }) => row)),
      tiers.map(({ index }) => index.lead),
    );
    this.range = new HeldRange(
      memory,
      options.capacity,
      options.shift,
      needsFloors(tiers, options.quietLimit),
    );
    this.#targets = new Map(tiers.map((tier) => [tier, uploadTarget(memory, tier, this.setWeights)]));
    const { views, parts: ownParts } = this.#targets.get(own)!;
    for (const view of views) view.set({ isInner: 1 });
    const firstPart = kernel.upload(packStructs(layout.Part, ownParts.slice(0, parts.length)));
    this.parts = parts.map(
      (_, i) => new Struct(kernel.memory, layout.Part, firstPart + i * layout.Part.bytes),
    );
    const joined = new Uint8Array(256 * contents.count).fill(layout.CLASH);
    for (const top of new Set(lead.topOf))
      for (const rest of new Set(lead.restOf))
        joined[256 * top + rest] = lead.joined(top, rest) ?? layout.CLASH;
    // Where classes are left out, each pattern is looked at anew for each class, so its lead can be watched.
    const hasGaps = classes.length < lead.classes.length;
    const patternBytes = layout.FLIPS + 2 * memory.unit.stateBytes;
    memory.tier.set({
      ...uploadHashed(
        memory,
        [...this.#targets.values()].flatMap((target) => target.parts),
      ),
      view: views[0].address,
      arrivalView: views[Number(own.plan.isOwnTwin)].address,
      weights: kernel.upload(BigUint64Array.from(this.weights)),
      parts: firstPart,
      partCount: parts.length,
      classes: memory.words(classes.map(({ number }) => classAddress(memory, own, number))),
      joined: kernel.upload(joined),
      listsWins: Number(options.quietLimit !== undefined),
      hasGaps: Number(hasGaps),
      shortcuts:
        memory.shortcutBytes > 0 && options.quietLimit === undefined ? memory.zeros(memory.shortcutBytes) : 0,
      unwatched: kernel.upload(
        BigUint64Array.from(memory.unit.isUsed, (_, set) => (hasGaps && lead.counts[set] > 0 ? 0n : -1n)),
      ),
      mostPieces: Math.max(...own.plan.materials.map((material) => sumOf(placedCounts(material)))),
      isReopened: 0,
      strata: 0,
      stratum: 0,
      patternSlots: memory.zeros(4 * layout.PATTERN_SLOTS),
      patterns: kernel.allocate(layout.MAX_PATTERNS * patternBytes),
      patternBytes,
      patternCount: 0,
    });
    this.#top = kernel.allocate(0);
  }

  /** Shows the values of so many indexes of a tier, from one of them. Their symbols are at an address. */
  showAt(
    tier: IndexedTier,
    palette: TierValues['palette'],
    first: number,
    size: number,
    symbols: number,
    shift: number,
  ): void {
    const utilities = this.memory.kernel.upload(utilitiesOf(palette));
    for (const view of this.#targets.get(tier)!.views)
      view.set({ first: BigInt(first), size, symbols, shift, utilities });
  }

  /** As `showAt`, with a copy of the symbols. */
  show(tier: IndexedTier, palette: TierValues['palette'], first: number, symbols: Symbols): void {
    this.showAt(
      tier,
      palette,
      first,
      symbols.length,
      this.memory.kernel.upload(symbols),
      symbols.BYTES_PER_ELEMENT - 1,
    );
  }

  /** Frees the values that are shown, and the tables of un-moves. */
  clear(): void {
    for (const { views } of this.#targets.values()) for (const view of views) view.set({ size: 0 });
    this.memory.kernel.release(this.#top);
  }
}

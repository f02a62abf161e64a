// The range of a tier that the kernel holds, which is all of it or a shard. kernel/symbols.ts says what its symbols mean.
import { utility16Of, valueOfUtility16 } from '../../core/ordering.ts';
import type { TierValues } from '../../core/space.ts';
import { DRAW, makeValue, type Value } from '../../core/value.ts';
import * as layout from '../../generated/material-layout.ts';
import type { MaterialMemory } from './memory.ts';
import type { IndexedTier } from './targets.ts';

export const UTILITIES = 2 ** 16;

/** Whether a position can have a move that is not counted and yet loses more slowly than the last counted one. */
export function needsFloors(
  [{ plan }, ...below]: readonly IndexedTier[],
  quietLimit: number | undefined,
): boolean {
  const isWonAtStandstill = plan.source.program.sides.some(({ standstills }) =>
    standstills.some(({ outcome }) => outcome === 'win'),
  );
  return below.length > 0 || quietLimit !== undefined || isWonAtStandstill;
}

/** The values of the symbols before `FIRST_DECIDED`. */
const FIXED_PALETTE = Object.assign(Array<Value | undefined>(layout.FIRST_DECIDED).fill(DRAW), {
  0: undefined,
  [layout.SETTLED_LOSS]: makeValue('loss', 0),
  [layout.SETTLED_WIN]: makeValue('win', 0),
  [layout.WIN_IN_ONE]: makeValue('win', 1),
});

export function utilitiesOf(palette: TierValues['palette']): Uint16Array {
  return Uint16Array.from(palette, (value) => (value ? utility16Of(value) : 0));
}

/** `decided` has the utilities of the symbols from `FIRST_DECIDED` on. */
export function paletteOf(decided: Iterable<number>): TierValues['palette'] {
  return [...FIXED_PALETTE, ...Array.from(decided, valueOfUtility16)];
}

/** What the symbols of a range mean. */
export interface Legend {
  /** 1 if a symbol has two bytes. */
  readonly shift: number;
  readonly mostMoves: number;
  readonly decided: Uint16Array;
}

export class HeldRange {
  readonly hasFloors: boolean;
  readonly #memory: MaterialMemory;

  /** It has room for so many indexes, whose symbols have at most this shift. */
  constructor(memory: MaterialMemory, capacity: number, shift: number, hasFloors: boolean) {
    const words = Math.ceil(capacity / layout.INDEXES_PER_WORD);
    const bytes = words * layout.INDEXES_PER_WORD * 2 ** shift;
    const { kernel } = memory;
    this.hasFloors = hasFloors;
    this.#memory = memory;
    memory.tier.set({
      symbols: kernel.allocate(bytes),
      floors: hasFloors ? kernel.allocate(bytes) : 0,
      utilities: kernel.allocate(2 * UTILITIES),
      symbolOf: kernel.allocate(2 * UTILITIES),
      marks: kernel.allocate(256 * 4 * words),
    });
  }

  get size(): number {
    return this.#memory.tier.get('size');
  }

  get markWords(): number {
    return this.#memory.tier.get('markWords');
  }

  /** It points into the kernel's memory. */
  array(name: 'symbols' | 'floors', length = this.size): Uint8Array | Uint16Array {
    const { kernel, tier } = this.#memory;
    return new (tier.get('shift') === 0 ? Uint8Array : Uint16Array)(kernel.buffer, tier.get(name), length);
  }

  #table(name: 'utilities' | 'symbolOf'): Uint16Array {
    return new Uint16Array(this.#memory.kernel.buffer, this.#memory.tier.get(name), UTILITIES);
  }

  /** Turns to a range. Its symbols are then to be written. */
  begin(first: number, size: number, { shift, mostMoves, decided }: Legend): void {
    const markWords = Math.ceil(size / layout.INDEXES_PER_WORD);
    const symbolCount = layout.FIRST_DECIDED + decided.length;
    this.#memory.tier.set({ first: BigInt(first), size, markWords, shift, mostMoves, symbolCount, fault: 0 });
    this.array('symbols', markWords * layout.INDEXES_PER_WORD).fill(0, size);
    this.#table('utilities')
      .fill(utility16Of(DRAW))
      .set(utilitiesOf(paletteOf(decided)));
    const symbolOf = this.#table('symbolOf').fill(0);
    decided.forEach((utility, i) => (symbolOf[utility] ||= layout.FIRST_DECIDED + i));
    this.markAll(false);
  }

  /** Says of every block that it may have any symbol, or that it has none. */
  markAll(isMarked: boolean): void {
    const { kernel, tier } = this.#memory;
    new Uint32Array(kernel.buffer, tier.get('marks'), 256 * this.markWords).fill(isMarked ? 2 ** 32 - 1 : 0);
  }

  legend(): Legend {
    const { tier } = this.#memory;
    const decided = this.#table('utilities').slice(layout.FIRST_DECIDED, tier.get('symbolCount'));
    return { shift: tier.get('shift'), mostMoves: tier.get('mostMoves'), decided };
  }

  /** How many more wins and losses can have a symbol. */
  get spareSymbols(): number {
    const { tier } = this.#memory;
    return 256 ** (1 + tier.get('shift')) - tier.get('symbolCount') - tier.get('mostMoves');
  }

  /** 0 if no position has had that value. */
  symbolOf(value: Value): number {
    return this.#table('symbolOf')[utility16Of(value)];
  }

  /** The fewest plies, of at least so many, that a win or a loss has. Infinity if there is none. */
  nextPly(least: number): number {
    const plies = Array.from(this.legend().decided, (utility) => valueOfUtility16(utility).plies!);
    return plies.reduce((fewest, some) => (some >= least ? Math.min(fewest, some) : fewest), Infinity);
  }
}

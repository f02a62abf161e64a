// The work on one shard of a tier.
import { afterReset } from '../../core/quiet-limit.ts';
import type { TierReader, TierValues } from '../../core/space.ts';
import { BLOCK_ENTRIES, ExitTarget, LANES, RoundTask, ShardMemory } from '../../generated/ranked-layout.ts';
import { asRulesTier, type Part, type RulesTier } from '../../spaces/tokens/space.ts';
import type { Fields } from '../../wasm/struct.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { WorkingPalette, type Round } from './palette.ts';
import { ResetValues } from './reset-values.ts';
import {
  READ_BYTES,
  exitsOf,
  isCyclic,
  mostMoves,
  resetsWithin,
  type RankedExit,
  type Shard,
} from './shards.ts';
import { Tables, successorsPerRow, pitchOf, type RankedKernel } from './tables.ts';

/** So many entries are worked on between two ticks. */
const ENTRIES_PER_TICK = 2 ** 25;
/** The share of the time that a tier with cycles spends before its first round. */
const OPENING_SHARE = 0.3;

/** A stretch of the kernel's memory. */
export interface MemoryRange {
  readonly address: number;
  readonly bytes: number;
}

/** A shard in the kernel's memory. */
export interface Resident extends Shard {
  /** The address of its struct. */
  readonly address: number;
  readonly symbols: MemoryRange;
  /** The rest of what must last from one round to the next: the bitmap `refuted`, and `pending`. */
  readonly marks: MemoryRange;
  readonly incoming: MemoryRange;
  readonly successors: ReadonlyMap<StreamedExit, MemoryRange>;
}

interface StreamedExit extends RankedExit {
  readonly from: Part;
  /** The values of its target as they count for the mover. */
  readonly palette: TierValues['palette'];
  /** Undefined for the tier's own reset values. */
  readonly reader: TierReader | undefined;
}

/**
 * A step that is done to every shard before the next step begins. An iteration opens the shards and decides its rounds. Where
 * another iteration may follow, it then compares the reset values with those of the last.
 */
export type Stage = {
  readonly iteration: number;
  /** The share of the tier's time that is over once this share of the stage is. */
  readonly progress: (fraction: number) => number;
} & ({ readonly kind: 'open' | 'compare' } | { readonly kind: 'decide'; readonly round: Round });

const SAMPLES = 8;
const SAMPLE_LENGTH = 256;

/** The commonest symbol in a sample of some indexes. */
async function usualSymbol(reader: TierReader, first: number, size: number): Promise<number> {
  const counts = new Uint32Array(reader.palette.length);
  for (let sample = 0.5; sample < SAMPLES; sample++) {
    const begin = Math.floor((size * sample) / SAMPLES);
    for (const symbol of await reader.read(first + begin, first + Math.min(size, begin + SAMPLE_LENGTH)))
      counts[symbol]++;
  }
  return counts.indexOf(Math.max(...counts));
}

export class TierSolver {
  readonly kernel: RankedKernel;
  readonly tier: RulesTier;
  readonly working: WorkingPalette;
  /** Only for a tier in which steps reset the clock. */
  readonly resetValues: ResetValues | undefined;
  readonly iterates: boolean;
  /** The address of each part's struct. */
  readonly #layers = new Map<Part, number>();
  /** The first fields of the struct of each exit's target. */
  readonly #targets = new Map<
    StreamedExit,
    Record<'left' | 'entries' | 'opponents' | 'translation', number>
  >();

  private constructor(
    kernel: RankedKernel,
    tier: RulesTier,
    exits: readonly StreamedExit[],
    scale: ExitScale,
    working: WorkingPalette,
    resetValues: ResetValues | undefined,
  ) {
    this.kernel = kernel;
    this.tier = tier;
    this.working = working;
    this.resetValues = resetValues;
    this.iterates = exits.some(({ reader }) => !reader);
    kernel.release();
    const tables = new Tables(kernel, tier.space);
    for (const part of tier.parts) this.#layers.set(part, tables.layer(part.layer, working));
    for (const exit of exits) {
      const { mover, opponent } = exit.target.layer;
      this.#targets.set(exit, {
        left: tables.classes(opponent),
        entries: tables.subsets(mover, opponent),
        opponents: tables.subsets(exit.from.layer.opponent, opponent),
        translation: kernel.upload(scale.translation(exit)),
      });
    }
  }

  /** Takes over the kernel's memory. Undefined if a byte cannot tell apart the values of the exits. */
  static async open<P>(kernel: RankedKernel, task: Task<P>): Promise<TierSolver | undefined> {
    const tier = asRulesTier(task.tier);
    const limit = task.quietLimit;
    const resetValues = limit && resetsWithin(tier) !== 'none' ? new ResetValues(limit) : undefined;
    const exits: StreamedExit[] = [];
    for (const from of tier.parts) {
      for (const { target, kind } of exitsOf(tier, from.layer, limit !== undefined)) {
        const reader = target.tier === tier ? undefined : await task.readerOf(target.tier as Task<P>['tier']);
        const resets = limit && (kind !== 'quiet' || from.layer.moverHand > 0);
        const seen = (palette: StreamedExit['palette']): StreamedExit['palette'] =>
          resetValues?.of(palette) ??
          palette.map((value) => (value && resets ? afterReset(value, limit) : value));
        exits.push({
          from,
          target,
          kind,
          reader,
          palette: reader ? seen(reader.palette) : resetValues!.palette,
        });
      }
    }
    const scale = ExitScale.of(tier, exits);
    const longest = limit && (resetValues?.cursed ?? limit) + 2;
    const working = new WorkingPalette(
      scale,
      tier.space.rules.stuck,
      isCyclic(tier) ? mostMoves(tier) : 0,
      longest,
    );
    return scale.fitsInBytes && working.fitsInBytes
      ? new TierSolver(kernel, tier, exits, scale, working, resetValues)
      : undefined;
  }

  /**
   * Yields each stage. The caller sends back its count: the positions that a round decided, or the reset values that changed.
   * It returns false if the symbols run out.
   */
  *stages(): Generator<Stage, boolean, number> {
    const opening = isCyclic(this.tier) ? OPENING_SHARE : 1;
    for (let iteration = 0, number = 0; ; iteration++) {
      const overall = (share: number): number =>
        this.iterates ? 1 - (1 - share / 2) / 2 ** iteration : share;
      yield { kind: 'open', iteration, progress: (fraction) => overall(opening * fraction) };
      const first = number;
      const rounds = this.working.rounds(number++);
      let next = rounds.next();
      for (; !next.done; number++) {
        // The number of rounds is not known in advance, but the first are by far the dearest.
        const share = overall(opening + ((1 - opening) * (number - first)) / (number - first + 25));
        next = rounds.next(yield { kind: 'decide', iteration, round: next.value, progress: () => share });
      }
      if (!next.value || !this.iterates) return next.value;
      const changes = yield { kind: 'compare', iteration, progress: () => overall(1) };
      if (iteration > 0 && changes === 0) return true;
      number++;
    }
  }

  /** The palette of the result, once the stages are over. */
  get palette(): TierValues['palette'] {
    return this.resetValues && !this.iterates
      ? this.resetValues.atOnce(this.working.palette)
      : this.working.palette;
  }

  allocate(bytes: number): MemoryRange {
    return { address: this.kernel.allocate(bytes), bytes };
  }

  view({ address, bytes }: MemoryRange): Uint8Array {
    return new Uint8Array(this.kernel.buffer, address, bytes);
  }

  fill(region: MemoryRange, byte = 0): MemoryRange {
    const lines = region.address % 64 === 0 ? Math.floor(region.bytes / 64) : 0;
    this.kernel.pool.run('fillLines', 0, lines, region.address, byte);
    this.view(region).fill(byte, 64 * lines);
    return region;
  }

  allocateBitmap({ part, rows }: Shard): MemoryRange {
    return this.allocate(64 * Math.ceil(rows / 64) + (rows * pitchOf(part.arrangements.inner.size)) / 8);
  }

  /** Writes a shard's struct, and returns its address. Without `memory` it serves only to read a frontier of the shard. */
  describe({ part, firstRow, rows }: Shard, memory: Partial<Fields<typeof ShardMemory>> = {}): number {
    const struct = this.kernel.allocateStruct(ShardMemory);
    struct.set({ layer: this.#layers.get(part)!, firstRow, rows, ...memory });
    return struct.address;
  }

  /** Allocates the memory of a shard. With `symbolsAt`, its symbols have their memory already. */
  place(shard: Shard, iteration: number, symbolsAt?: number): Resident {
    const { part, rows } = shard;
    const entries = part.arrangements.inner.size;
    const hasCycles = isCyclic(this.tier);
    const symbols = { address: symbolsAt ?? this.kernel.allocate(rows * entries), bytes: rows * entries };
    const bits = hasCycles ? rows * pitchOf(entries) : 0;
    const marks = this.allocate(bits / 8 + bits / BLOCK_ENTRIES);
    const incoming = hasCycles ? this.fill(this.allocateBitmap(shard)) : this.allocate(0);
    const successors = new Map<StreamedExit, MemoryRange>();
    const addresses = { quiet: 0, captures: 0, resets: 0 };
    for (const exit of this.#targets.keys()) {
      if (exit.from !== part || (!exit.reader && iteration === 0)) continue;
      // In a tier with cycles, a row's captures are read before its symbols are written over them.
      const range =
        hasCycles && exit.kind === 'captures'
          ? symbols
          : this.allocate(LANES * Math.ceil(rows / LANES) * successorsPerRow(this.tier.space, part.layer));
      successors.set(exit, range);
      addresses[exit.kind] = range.address;
    }
    const address = this.describe(shard, {
      symbols: symbols.address,
      pending: marks.address + bits / 8,
      refuted: marks.address,
      incoming: incoming.address,
      ...addresses,
    });
    return { ...shard, address, symbols, marks, incoming, successors };
  }

  async #readSuccessors(
    shard: Resident,
    exit: StreamedExit,
    reader: TierReader,
    tick: (fraction: number) => Promise<void>,
  ): Promise<void> {
    const { kernel } = this;
    const { target, kind } = exit;
    const successors = shard.successors.get(exit)!;
    const fields = this.#targets.get(exit)!;
    const { outer, inner, size } = target.arrangements;
    const rows = Math.max(1, Math.floor(READ_BYTES / inner.size));
    const usual = kind === 'captures' ? 0 : await usualSymbol(reader, target.offset, size);
    this.fill(successors, this.view({ address: fields.translation + usual, bytes: 1 })[0]);
    const struct = kernel.uploadStruct(ExitTarget, { ...fields, usual, successors: successors.address });
    for (let first = 0; first < outer.count; first += rows) {
      const end = Math.min(outer.count, first + rows);
      const uploaded = kernel.upload(
        await reader.read(target.offset + first * inner.size, target.offset + end * inner.size),
      );
      kernel.pool.run('readSuccessors', first, end, shard.address, struct, uploaded, first);
      kernel.release(uploaded);
      await tick(end / outer.count);
    }
    kernel.release(struct);
  }

  /** Runs a kernel over the rows of a shard, with pauses, and sums its results. */
  async #overRows(
    { part, rows }: Shard,
    run: (begin: number, end: number) => number,
    tick: (fraction: number) => Promise<void>,
  ): Promise<number> {
    const step = LANES * Math.ceil(ENTRIES_PER_TICK / LANES / part.arrangements.inner.size);
    let total = 0;
    for (let first = 0; first < rows; first += step) {
      total += run(first, Math.min(rows, first + step));
      await tick(first / rows);
    }
    return total;
  }

  /** Gives each position its first symbol. `resetValues` are those of the last iteration. `tick` hears the share of that work that is done. */
  async open(
    shard: Resident,
    resetValues: TierReader | undefined,
    tick: (fraction: number) => Promise<void>,
  ): Promise<void> {
    const { kernel, working } = this;
    const exits = [...shard.successors.keys()];
    const stage = (number: number) => (fraction: number) => tick((number + fraction) / (exits.length + 1));
    for (const [number, exit] of exits.entries())
      await this.#readSuccessors(shard, exit, exit.reader ?? resetValues!, stage(number));
    this.fill(shard.marks);
    const ofExits = kernel.upload(working.ofExits);
    const run = (begin: number, end: number): number =>
      isCyclic(this.tier)
        ? kernel.pool.run('openRows', begin, end, shard.address, ofExits, working.lastCounter)
        : kernel.pool.run('solveGroups', begin / LANES, Math.ceil(end / LANES), shard.address, ofExits);
    await this.#overRows(shard, run, stage(exits.length));
    kernel.release(ofExits);
  }

  /** Whether the moves of one shard can lead into the other. */
  leadsInto({ part }: Shard, other: Shard): boolean {
    return this.tier.parts.length === 1 || part !== other.part;
  }

  /** Tells a shard of the frontier of a shard with the struct at `sourceAt`. That frontier is left empty. */
  async receive(
    shard: Resident,
    source: Shard,
    sourceAt: number,
    frontier: MemoryRange,
    tick: () => Promise<void>,
  ): Promise<void> {
    const run = (begin: number, end: number): number =>
      this.kernel.pool.run('transposeFrontier', begin, end, sourceAt, frontier.address, shard.address);
    await this.#overRows(source, run, tick);
  }

  /** Fills an empty frontier, and returns the number of its positions. */
  async decide(
    shard: Resident,
    { symbol, isPending, refutes, changes }: Round,
    frontier: MemoryRange,
    tick: () => Promise<void>,
  ): Promise<number> {
    const { kernel } = this;
    const table = kernel.upload(changes);
    const round = kernel.uploadStruct(RoundTask, {
      symbol,
      isPending: Number(isPending),
      refutes: Number(refutes),
      changes: table,
    });
    const run = (begin: number, end: number): number =>
      kernel.pool.run('decideRows', begin, end, shard.address, round, frontier.address);
    const count = await this.#overRows(shard, run, tick);
    kernel.release(table);
    return count;
  }
}

// The work on one shard of a tier.
import { afterReset } from '../../core/quiet-limit.ts';
import type { TierReader, TierValues } from '../../core/space.ts';
import { asRulesTier, type Part, type RulesTier } from '../../spaces/tokens/space.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { Codes, type Round } from './codes.ts';
import { Worths } from './passes.ts';
import {
  READ_BYTES,
  exitsOf,
  isCyclic,
  mostMoves,
  resetsWithin,
  type RankedExit,
  type Shard,
} from './shards.ts';
import { BLOCK_ENTRIES, LANES, Tables, arrivalsPerRow, pitchOf, type RankedKernel } from './tables.ts';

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
  /** Of its record. */
  readonly address: number;
  readonly codes: MemoryRange;
  /** What else lasts from one round to the next. */
  readonly marks: MemoryRange;
  readonly arrived: MemoryRange;
  readonly arrivals: ReadonlyMap<StreamedExit, MemoryRange>;
}

interface StreamedExit extends RankedExit {
  readonly from: Part;
  /** The values of its target as they count for the mover. */
  readonly palette: TierValues['palette'];
  /** Undefined for the tier's own worths. */
  readonly reader: TierReader | undefined;
}

/** What is done to all the shards before the next thing is. A pass opens them, decides its rounds and, if another may follow, is compared. */
export type Stage = {
  readonly pass: number;
  /** The share of the tier's time that is over once this share of the stage is. */
  readonly progress: (fraction: number) => number;
} & ({ readonly kind: 'open' | 'compare' } | { readonly kind: 'decide'; readonly round: Round });

const [SAMPLES, SAMPLE_LENGTH] = [8, 256];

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
  readonly codes: Codes;
  /** Only for a tier in which steps reset the clock. */
  readonly worths: Worths | undefined;
  readonly hasPasses: boolean;
  /** The address of each part's record. */
  readonly #layers = new Map<Part, number>();
  /** The first fields of the record of each exit's target. */
  readonly #targets = new Map<StreamedExit, Record<string, number>>();

  private constructor(
    kernel: RankedKernel,
    tier: RulesTier,
    exits: readonly StreamedExit[],
    scale: ExitScale,
    codes: Codes,
    worths: Worths | undefined,
  ) {
    [this.kernel, this.tier, this.codes, this.worths] = [kernel, tier, codes, worths];
    this.hasPasses = exits.some(({ reader }) => !reader);
    kernel.release();
    const tables = new Tables(kernel, tier.space);
    for (const part of tier.parts) this.#layers.set(part, tables.layer(part.layer, codes));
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
    const [tier, limit] = [asRulesTier(task.tier), task.quietLimit];
    const worths = limit && resetsWithin(tier) !== 'none' ? new Worths(limit) : undefined;
    const exits: StreamedExit[] = [];
    for (const from of tier.parts) {
      for (const { target, kind } of exitsOf(tier, from.layer, limit !== undefined)) {
        const reader = target.tier === tier ? undefined : await task.readerOf(target.tier as Task<P>['tier']);
        const resets = limit && (kind !== 'quiet' || from.layer.moverHand > 0);
        const seen = (palette: StreamedExit['palette']): StreamedExit['palette'] =>
          worths?.of(palette) ?? palette.map((value) => (value && resets ? afterReset(value, limit) : value));
        exits.push({ from, target, kind, reader, palette: reader ? seen(reader.palette) : worths!.palette });
      }
    }
    const scale = ExitScale.of(tier, exits);
    const longest = limit && (worths?.spoiled ?? limit) + 2;
    const codes = new Codes(scale, tier.space.rules.stuck, isCyclic(tier) ? mostMoves(tier) : 0, longest);
    return scale.fitsInBytes && codes.fitInBytes
      ? new TierSolver(kernel, tier, exits, scale, codes, worths)
      : undefined;
  }

  /** Is told the count of each stage: what a round decided, or the worths that changed. Returns false if the codes run out. */
  *stages(): Generator<Stage, boolean, number> {
    const opening = isCyclic(this.tier) ? OPENING_SHARE : 1;
    for (let pass = 0, number = 0; ; pass++) {
      const overall = (share: number): number => (this.hasPasses ? 1 - (1 - share / 2) / 2 ** pass : share);
      yield { kind: 'open', pass, progress: (fraction) => overall(opening * fraction) };
      const [first, rounds] = [number, this.codes.rounds(number++)];
      let next = rounds.next();
      for (; !next.done; number++) {
        // The number of rounds is not known in advance, but the first are by far the dearest.
        const share = overall(opening + ((1 - opening) * (number - first)) / (number - first + 25));
        next = rounds.next(yield { kind: 'decide', pass, round: next.value, progress: () => share });
      }
      if (!next.value || !this.hasPasses) return next.value;
      const changes = yield { kind: 'compare', pass, progress: () => overall(1) };
      if (pass > 0 && changes === 0) return true;
      number++;
    }
  }

  /** Of the codes, once the stages are over. */
  get palette(): TierValues['palette'] {
    return this.worths && !this.hasPasses ? this.worths.atOnce(this.codes.palette) : this.codes.palette;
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

  /** Enough of a record to read a frontier of the shard. */
  describe({ part, firstRow, rows }: Shard, memory: Record<string, number> = {}): number {
    return this.kernel.uploadRecord({ layer: this.#layers.get(part)!, firstRow, rows, ...memory });
  }

  /** Finds room for a shard. Its codes may have theirs already. */
  place(shard: Shard, pass: number, codesAt?: number): Resident {
    const { part, rows } = shard;
    const [entries, hasCycles] = [part.arrangements.inner.size, isCyclic(this.tier)];
    const codes = { address: codesAt ?? this.kernel.allocate(rows * entries), bytes: rows * entries };
    const bits = hasCycles ? rows * pitchOf(entries) : 0;
    const marks = this.allocate(bits / 8 + bits / BLOCK_ENTRIES);
    const arrived = hasCycles ? this.fill(this.allocateBitmap(shard)) : this.allocate(0);
    const arrivals = new Map<StreamedExit, MemoryRange>();
    const addresses = { quiet: 0, captures: 0, resets: 0 };
    for (const exit of this.#targets.keys()) {
      if (exit.from !== part || (!exit.reader && pass === 0)) continue;
      // In a tier with cycles, a row's captures are read before its codes are written over them.
      const range =
        hasCycles && exit.kind === 'captures'
          ? codes
          : this.allocate(LANES * Math.ceil(rows / LANES) * arrivalsPerRow(this.tier.space, part.layer));
      arrivals.set(exit, range);
      addresses[exit.kind] = range.address;
    }
    const address = this.describe(shard, {
      states: codes.address,
      pending: marks.address + bits / 8,
      refuted: marks.address,
      arrived: arrived.address,
      ...addresses,
    });
    return { ...shard, address, codes, marks, arrived, arrivals };
  }

  async #readArrivals(
    shard: Resident,
    exit: StreamedExit,
    reader: TierReader,
    tick: (fraction: number) => Promise<void>,
  ): Promise<void> {
    const { kernel } = this;
    const [{ target, kind }, arrivals, fields] = [exit, shard.arrivals.get(exit)!, this.#targets.get(exit)!];
    const { outer, inner, size } = target.arrangements;
    const rows = Math.max(1, Math.floor(READ_BYTES / inner.size));
    const usual = kind === 'captures' ? 0 : await usualSymbol(reader, target.offset, size);
    this.fill(arrivals, this.view({ address: fields.translation + usual, bytes: 1 })[0]);
    const record = kernel.uploadRecord({ ...fields, usual, arrivals: arrivals.address });
    for (let first = 0; first < outer.count; first += rows) {
      const end = Math.min(outer.count, first + rows);
      const symbols = kernel.upload(
        await reader.read(target.offset + first * inner.size, target.offset + end * inner.size),
      );
      kernel.pool.run('readArrivals', first, end, shard.address, record, symbols, first);
      kernel.release(symbols);
      await tick(end / outer.count);
    }
    kernel.release(record);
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

  /** Gives each position its first code. `worths` are those of the last pass. `tick` hears the share of that work that is done. */
  async open(
    shard: Resident,
    worths: TierReader | undefined,
    tick: (fraction: number) => Promise<void>,
  ): Promise<void> {
    const { kernel, codes } = this;
    const exits = [...shard.arrivals.keys()];
    const stage = (number: number) => (fraction: number) => tick((number + fraction) / (exits.length + 1));
    for (const [number, exit] of exits.entries())
      await this.#readArrivals(shard, exit, exit.reader ?? worths!, stage(number));
    this.fill(shard.marks);
    const ofExits = kernel.upload(codes.ofExits);
    const run = (begin: number, end: number): number =>
      isCyclic(this.tier)
        ? kernel.pool.run('openRows', begin, end, shard.address, ofExits, codes.lastCounter)
        : kernel.pool.run('solveGroups', begin / LANES, Math.ceil(end / LANES), shard.address, ofExits);
    await this.#overRows(shard, run, stage(exits.length));
    kernel.release(ofExits);
  }

  /** Whether the moves of one shard can lead into the other. */
  leadsInto({ part }: Shard, other: Shard): boolean {
    return this.tier.parts.length === 1 || part !== other.part;
  }

  /** Tells a shard of the frontier of a shard with the record at `sourceAt`. That frontier is left empty. */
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
    { code, isPending, refutes, changes }: Round,
    frontier: MemoryRange,
    tick: () => Promise<void>,
  ): Promise<number> {
    const { kernel } = this;
    const table = kernel.upload(changes);
    const round = kernel.uploadRecord({
      code,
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

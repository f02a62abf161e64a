// The work on one shard of a tier, and the solve of a tier that is wholly in memory.
import type { Tier, TierReader } from '../../core/space.ts';
import { asRulesTier, type Part, type RulesTier } from '../../rules/space/space.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { Codes, type Round } from './codes.ts';
import { READ_BYTES, exitsOf, isCyclic, mostMoves, shardsOf, type RankedExit, type Shard } from './shards.ts';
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
  /** For quiet moves, and for captures. */
  readonly arrivals: readonly (MemoryRange | undefined)[];
}

export function progressAfter({ number }: Round): number {
  // The number of rounds is not known in advance, but the first are by far the dearest.
  return OPENING_SHARE + ((1 - OPENING_SHARE) * number) / (number + 25);
}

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
  readonly #readers: ReadonlyMap<Tier, TierReader>;
  /** The address of each part's record. */
  readonly #layers = new Map<Part, number>();
  /** The first fields of the record of each part into which moves lead. */
  readonly #targets = new Map<Part, Record<string, number>>();

  private constructor(
    kernel: RankedKernel,
    tier: RulesTier,
    readers: Map<Tier, TierReader>,
    scale: ExitScale,
    codes: Codes,
  ) {
    [this.kernel, this.tier, this.codes, this.#readers] = [kernel, tier, codes, readers];
    kernel.release();
    const tables = new Tables(kernel, tier.space);
    for (const part of tier.parts) {
      this.#layers.set(part, tables.layer(part.layer, codes));
      for (const { target } of exitsOf(tier, part.layer)) {
        this.#targets.set(target, {
          left: tables.classes(target.layer.opponent),
          entries: tables.subsets(target.layer.mover, target.layer.opponent),
          opponents: tables.subsets(part.layer.opponent, target.layer.opponent),
          translation: kernel.upload(scale.translation(readers.get(target.tier)!)),
        });
      }
    }
  }

  /** Takes over the kernel's memory. Undefined if a byte cannot tell apart the values of the exits. */
  static async open<P>(kernel: RankedKernel, task: Task<P>): Promise<TierSolver | undefined> {
    const tier = asRulesTier(task.tier);
    const readers = new Map<Tier, TierReader>();
    for (const dependency of task.tier.dependencies())
      readers.set(dependency, await task.readerOf(dependency));
    const scale = ExitScale.of(tier, [...readers.values()]);
    const codes = new Codes(scale, tier.space.rules.stuck, isCyclic(tier) ? mostMoves(tier) : 0);
    return scale.fitsInBytes && codes.fitInBytes
      ? new TierSolver(kernel, tier, readers, scale, codes)
      : undefined;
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
  place(shard: Shard, codesAt?: number): Resident {
    const { part, rows } = shard;
    const [entries, hasCycles] = [part.arrangements.inner.size, isCyclic(this.tier)];
    const codes = { address: codesAt ?? this.kernel.allocate(rows * entries), bytes: rows * entries };
    const bits = hasCycles ? rows * pitchOf(entries) : 0;
    const marks = this.allocate(bits / 8 + bits / BLOCK_ENTRIES);
    const arrived = hasCycles ? this.fill(this.allocateBitmap(shard)) : this.allocate(0);
    const arrivals: (MemoryRange | undefined)[] = [];
    // In a tier with cycles, a row's captures are read before its codes are written over them.
    for (const { captures } of exitsOf(this.tier, part.layer))
      arrivals[Number(captures)] = hasCycles
        ? codes
        : this.allocate(LANES * Math.ceil(rows / LANES) * arrivalsPerRow(this.tier.space, part.layer));
    const address = this.describe(shard, {
      states: codes.address,
      pending: marks.address + bits / 8,
      refuted: marks.address,
      arrived: arrived.address,
      quiet: arrivals[0]?.address ?? 0,
      captures: arrivals[1]?.address ?? 0,
    });
    return { ...shard, address, codes, marks, arrived, arrivals };
  }

  async #readArrivals(
    shard: Resident,
    { target, captures }: RankedExit,
    tick: (fraction: number) => Promise<void>,
  ): Promise<void> {
    const { kernel } = this;
    const { outer, inner } = target.arrangements;
    const [reader, rows] = [
      this.#readers.get(target.tier)!,
      Math.max(1, Math.floor(READ_BYTES / inner.size)),
    ];
    const fields = this.#targets.get(target)!;
    const usual = captures ? 0 : await usualSymbol(reader, target.offset, target.arrangements.size);
    this.fill(
      shard.arrivals[Number(captures)]!,
      this.view({ address: fields.translation + usual, bytes: 1 })[0],
    );
    const record = kernel.uploadRecord({ ...fields, usual });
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

  /** Gives each position its first code. `tick` hears the share of that work that is done. */
  async open(shard: Resident, tick: (fraction: number) => Promise<void>): Promise<void> {
    const { kernel, codes } = this;
    const exits = exitsOf(this.tier, shard.part.layer);
    const stage = (number: number) => (fraction: number) => tick((number + fraction) / (exits.length + 1));
    for (const [number, exit] of exits.entries()) await this.#readArrivals(shard, exit, stage(number));
    this.fill(shard.marks);
    const ofExits = kernel.upload(codes.ofExits);
    const run = (begin: number, end: number): number =>
      isCyclic(this.tier)
        ? kernel.pool.run('openRows', begin, end, shard.address, ofExits, codes.lastCounter)
        : kernel.pool.run('solveGroups', begin / LANES, Math.ceil(end / LANES), shard.address, ofExits);
    await this.#overRows(shard, run, stage(exits.length));
    kernel.release(ofExits);
  }

  /** The share of the whole tier's time that opening it takes. */
  get openingShare(): number {
    return isCyclic(this.tier) ? OPENING_SHARE : 1;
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

/** The values stay in the kernel's memory, and last until its next task. Undefined if the codes run out. */
export async function solveInMemory(
  solver: TierSolver,
  tick: Task<unknown>['tick'],
): Promise<TierReader | undefined> {
  const { tier, codes } = solver;
  const whole = solver.allocate(tier.size);
  const shards = shardsOf(tier).map((shard) => solver.place(shard, whole.address + shard.part.offset));
  for (const [number, shard] of shards.entries())
    await solver.open(shard, (fraction) => tick((solver.openingShare * (number + fraction)) / shards.length));
  const chains = isCyclic(tier)
    ? [0, 1].map(() => shards.map((shard) => solver.fill(solver.allocateBitmap(shard))))
    : [];
  const rounds = codes.rounds();
  let next = rounds.next();
  while (!next.done) {
    const round = next.value;
    const [frontiers, pause] = [chains[round.chain], (): Promise<void> => tick(progressAfter(round))];
    for (const [number, source] of round.source ? shards.entries() : [])
      await solver.receive(
        shards.find((shard) => solver.leadsInto(shard, source))!,
        source,
        source.address,
        frontiers[number],
        pause,
      );
    let count = 0;
    for (const [number, shard] of shards.entries())
      count += await solver.decide(shard, round, frontiers[number], pause);
    next = rounds.next(count);
  }
  if (!next.value) return undefined;
  if (isCyclic(tier))
    solver.kernel.pool.run('settleLines', 0, Math.ceil(tier.size / 64), whole.address, codes.lastCounter);
  return {
    palette: codes.palette,
    size: tier.size,
    read: async (begin, end) => solver.view(whole).subarray(begin, end),
  };
}

import type { Game } from '../../core/game.ts';
import { MemoryBudget } from '../../core/memory.ts';
import type { Section, Symbols } from '../../core/space.ts';
import { makeTick, type Supervision, type Tick } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import type { Value } from '../../core/value.ts';
import { counted } from '../../text/words.ts';
import { Random } from '../random.ts';
import { classOf, Selector, type SelectedSection } from '../selection.ts';
import { criteriaOf, type Criterion, type Query } from './query.ts';

/** The most indexes that are skipped, and the most that are looked into, between two ticks. */
const STRIDE = 2 ** 20;
const BATCH = 1024;

/** Puts into `found` the next indexes whose symbols are wanted, and returns where it stopped. */
function scan(
  symbols: Symbols,
  first: number,
  isWanted: Uint8Array,
  begin: number,
  end: number,
  found: number[],
): number {
  for (let at = begin - first, last = end - first; at < last; at++) {
    if (isWanted[symbols[at]] === 1 && found.push(first + at) === BATCH) return first + at + 1;
  }
  return end;
}

/** Applies criteria to the indexes of a table. */
class IndexFilter<P> {
  readonly #game: Game<P>;
  readonly #classes: boolean;
  readonly #tick: Tick;
  readonly #ofValue: ((value: Value) => boolean)[];
  readonly #shortlists: NonNullable<Criterion<P>['shortlist']>[];
  readonly #ofClass: ((position: P, value: Value) => boolean)[];
  readonly #ofPosition: ((position: P, value: Value) => boolean)[];

  constructor(game: Game<P>, criteria: readonly Criterion<P>[], classes: boolean, tick: Tick) {
    this.#game = game;
    this.#classes = classes;
    this.#tick = tick;
    this.#ofValue = criteria.flatMap(({ ofValue }) => ofValue ?? []);
    this.#shortlists = criteria.flatMap(({ shortlist }) => shortlist ?? []);
    this.#ofClass = criteria.flatMap(({ ofClass }) => ofClass ?? []);
    this.#ofPosition = criteria.flatMap(({ ofPosition }) => ofPosition ?? []);
  }

  /** Adds a condition on values. It may grow stricter during a search, so candidates may fail it. */
  narrow(test: (value: Value) => boolean): void {
    this.#ofValue.push(test);
  }

  wants(value: Value | undefined): value is Value {
    return value !== undefined && this.#ofValue.every((test) => test(value));
  }

  /** The indexes of a section that have a wanted value, in batches. `progress` maps a share of it to one of the job. */
  async *candidates(
    { section, values, begin, end, first }: SelectedSection<P>,
    progress: (share: number) => number,
  ): AsyncGenerator<number[]> {
    const { tier } = section;
    let isWanted = new Uint8Array();
    // A shortlist takes memory for a whole section, so it is not used where the section is read in windows to save
    // memory.
    let shortlists: (Uint8Array | undefined)[] | undefined = end - begin < sizeOf(section) ? [] : undefined;
    for (let [index, renewal] = [begin, begin]; index < end;) {
      await this.#tick(`searching ${tier.name}`, progress((index - begin) / (end - begin)));
      if (index >= renewal) {
        isWanted = Uint8Array.from(values.palette, (value) => Number(this.wants(value)));
        if (!isWanted.includes(1)) return;
        // `narrow` may be called during a search. Testing a long palette again is slow, so it is done only now and
        // then.
        renewal = index + 64 * isWanted.length;
      }
      shortlists ??= await Promise.all(this.#shortlists.map((make) => make(section)));
      if (index === begin && shortlists.some((marks) => marks?.includes(1) === false)) return;
      let batch: number[] = [];
      index = scan(values.symbols, first, isWanted, index, Math.min(end, index + STRIDE), batch);
      for (const marks of shortlists) if (marks) batch = batch.filter((at) => marks[at - begin] === 1);
      if (batch.length > 0) yield batch;
    }
  }

  /** How many positions an index gives, given that its value is wanted. */
  countAt(part: SelectedSection<P>, index: number): number {
    return this.#ofPosition.length > 0 ? this.positionsAt(part, index).length : this.#weightAt(part, index);
  }

  /** The positions that an index gives, given that its value is wanted. */
  positionsAt(part: SelectedSection<P>, index: number): P[] {
    if (this.#weightAt(part, index) === 0) return [];
    const selected = part.positionsAt(index);
    if (this.#ofPosition.length === 0) return selected;
    const value = valueAt(part, index)!;
    const members = this.#classes ? classOf(this.#game, selected[0]) : selected;
    const fitting = members.filter((position) => this.#ofPosition.every((test) => test(position, value)));
    return this.#classes ? fitting.slice(0, 1) : fitting;
  }

  #weightAt(part: SelectedSection<P>, index: number): number {
    const weight = part.weightAt(index);
    if (weight === 0 || this.#ofClass.length === 0) return weight;
    const [position, value] = [part.section.positionAt(index), valueAt(part, index)!];
    return this.#ofClass.every((test) => test(position, value)) ? weight : 0;
  }
}

function valueAt<P>(
  { values: { palette, symbols }, first }: SelectedSection<P>,
  index: number,
): Value | undefined {
  return palette[symbols[index - first]];
}

export interface Found<P = unknown> extends Value {
  readonly position: P;
}

/** A query, ready to run over its sections. */
interface PreparedQuery<P> {
  readonly search: IndexFilter<P>;
  readonly selector: Selector<P>;
  /** How many indexes its sections have. */
  readonly size: number;
}

/** A sample is first sought by random draws, up to one for every so many indexes. */
const INDEXES_PER_DRAW = 16;
const DRAWS_PER_TICK = 1024;
const BYTES_PER_SAMPLED = 600;

function sizeOf({ begin, end }: { begin: number; end: number }): number {
  return end - begin;
}

async function* candidates<P>({
  search,
  selector,
  size,
}: PreparedQuery<P>): AsyncGenerator<[SelectedSection<P>, number[]]> {
  let done = 0;
  for await (const part of selector.parts(true)) {
    const progress = (share: number): number => (done + share * sizeOf(part)) / size;
    for await (const batch of search.candidates(part, progress)) yield [part, batch];
    done += sizeOf(part);
  }
}

/** Narrows the query to the greatest distance at which it finds any position. */
async function narrowToLongest<P>(job: PreparedQuery<P>): Promise<void> {
  const { search } = job;
  let [longest, isSettled] = [-1, false];
  search.narrow(({ plies }) => plies !== null && (isSettled ? plies === longest : plies > longest));
  for await (const [part, batch] of candidates(job)) {
    for (const index of batch) {
      const plies = valueAt(part, index)!.plies!;
      if (plies > longest && search.countAt(part, index) > 0) longest = plies;
    }
  }
  isSettled = true;
}

async function prepare<P>(
  table: Table<P>,
  query: Query<P>,
  supervision: Supervision,
): Promise<PreparedQuery<P>> {
  const selector = new Selector(table, query, supervision);
  const size = selector.sections.reduce((sum, section) => sum + sizeOf(section), 0);
  const search = new IndexFilter(
    table.game,
    await criteriaOf(table, query),
    query.classes ?? false,
    makeTick(supervision),
  );
  if (query.longest) await narrowToLongest({ search, size, selector });
  return { search, size, selector };
}

function foundAt<P>(search: IndexFilter<P>, part: SelectedSection<P>, index: number): Found<P>[] {
  return search.positionsAt(part, index).map((position) => ({ position, ...valueAt(part, index)! }));
}

async function* everyFound<P>(job: PreparedQuery<P>): AsyncGenerator<Found<P>[]> {
  for await (const [part, batch] of candidates(job))
    yield batch.flatMap((index) => foundAt(job.search, part, index));
}

/**
 * Samples by drawing an index and a number below `images`, which picks a member of its class. Every position then has
 * the same chance.
 */
async function sampleByDraws<P>(
  job: PreparedQuery<P>,
  count: number,
  images: number,
  random: Random,
  supervision: Supervision,
): Promise<Found<P>[]> {
  const { search, size, selector } = job;
  const wholes = new Map<Section<P>, SelectedSection<P>>();
  const tick = makeTick(supervision);
  const drawn = new Map<string, Found<P>>();
  for (let draw = 0; drawn.size < count && draw < size / INDEXES_PER_DRAW; draw++) {
    if (draw % DRAWS_PER_TICK === 0) await tick('drawing a sample', drawn.size / count);
    let left = random.below(size);
    const section = selector.sections.find((one) => (left -= sizeOf(one)) < 0)!;
    const [index, image] = [section.begin + random.below(sizeOf(section)), random.below(images)];
    if (selector.holdsOneSection) return [];
    const reader = await selector.readerOf(section);
    if (!reader && !wholes.has(section)) wholes.set(section, await selector.part(section));
    const part = wholes.get(section) ?? (await selector.part(section, reader, index, index + 1));
    const found = search.wants(valueAt(part, index)) ? foundAt(search, part, index).at(image) : undefined;
    if (found) drawn.set(`${selector.sections.indexOf(section)} ${index} ${image}`, found);
  }
  return [...drawn.values()];
}

/**
 * Samples by reservoir sampling over a full scan. It serves where matches are too rare to draw at random, or where
 * random access is slow.
 */
async function sampleByScan<P>(job: PreparedQuery<P>, count: number, random: Random): Promise<Found<P>[]> {
  const kept: Found<P>[] = [];
  let seen = 0;
  for await (const batch of everyFound(job)) {
    for (const found of batch) {
      const place = ++seen <= count ? seen - 1 : random.below(seen);
      if (place < count) kept[place] = found;
    }
  }
  return random.shuffle(kept);
}

async function* sample<P>(
  table: Table<P>,
  job: PreparedQuery<P>,
  query: Query<P>,
  supervision: Supervision,
): AsyncGenerator<Found<P>[]> {
  const { sample: count = 0, seed = 1, classes } = query;
  new MemoryBudget(table.maxMemory ?? Infinity).require(
    `a sample of ${counted(count, 'position')}`,
    BYTES_PER_SAMPLED * Math.min(count, job.size * table.game.symmetries.length),
  );
  const random = new Random(seed);
  const images = classes || !table.space.bySymmetry ? 1 : table.game.symmetries.length;
  const drawn = await sampleByDraws(job, count, images, random, supervision);
  const found = drawn.length === count ? drawn : await sampleByScan(job, count, random);
  for (let at = 0; at < found.length; at += BATCH) yield found.slice(at, at + BATCH);
}

/** As `find`, some thousands at a time, which is faster where millions are found. */
export async function* findInBatches<P>(
  table: Table<P>,
  query: Query<P> = {},
  supervision: Supervision = {},
): AsyncGenerator<Found<P>[]> {
  const job = await prepare(table, query, supervision);
  let room = query.limit ?? Infinity;
  for await (const batch of query.sample === undefined
    ? everyFound(job)
    : sample(table, job, query, supervision)) {
    if (batch.length > 0 && room > 0) yield batch.slice(0, room);
    if ((room -= batch.length) <= 0) return;
  }
}

/** The positions that meet a query, in the order of the table's index, or of the draw for a sample. */
export async function* find<P>(
  table: Table<P>,
  query: Query<P> = {},
  supervision: Supervision = {},
): AsyncGenerator<Found<P>> {
  for await (const batch of findInBatches(table, query, supervision)) yield* batch;
}

/** How many positions `find` would give. */
export async function countFound<P>(
  table: Table<P>,
  query: Query<P> = {},
  supervision: Supervision = {},
): Promise<number> {
  const job = await prepare(table, query, supervision);
  const most = Math.min(query.limit ?? Infinity, query.sample ?? Infinity);
  let count = 0;
  for await (const [part, batch] of candidates(job)) {
    for (const index of batch) count += job.search.countAt(part, index);
    if (count >= most) return most;
  }
  return count;
}

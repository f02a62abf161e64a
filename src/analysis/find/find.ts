import { makeTick, type Supervision } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import type { Value } from '../../core/value.ts';
import { Random } from '../random.ts';
import { select, selectedSections, type SelectedSection } from '../selection.ts';
import { criteriaOf, type Query } from './query.ts';
import { Search, valueAt } from './search.ts';

export interface Found<P = unknown> extends Value {
  readonly position: P;
}

type Parts<P> = AsyncIterable<SelectedSection<P>> | readonly SelectedSection<P>[];

/** A query, ready to run over its sections. */
interface Job<P> {
  readonly search: Search<P>;
  readonly parts: Parts<P>;
  /** How many indexes they have. */
  readonly size: number;
}

/** A sample is first sought by random draws, up to one for every so many indexes. */
const INDEXES_PER_DRAW = 16;
const DRAWS_PER_TICK = 1024;

function sizeOf({ begin, end }: { begin: number; end: number }): number {
  return end - begin;
}

async function* candidates<P>({
  search,
  parts,
  size,
}: Job<P>): AsyncGenerator<[SelectedSection<P>, number[]]> {
  let done = 0;
  for await (const part of parts) {
    const progress = (share: number): number => (done + share * sizeOf(part.section)) / size;
    for await (const batch of search.candidates(part, progress)) yield [part, batch];
    done += sizeOf(part.section);
  }
}

/** Leaves only the greatest distance at which the search finds anything. */
async function narrowToLongest<P>(job: Job<P>): Promise<void> {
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

async function prepare<P>(table: Table<P>, query: Query<P>, supervision: Supervision): Promise<Job<P>> {
  const size = selectedSections(table, query).reduce((sum, section) => sum + sizeOf(section), 0);
  const search = new Search(
    table.game,
    await criteriaOf(table, query),
    query.classes ?? false,
    makeTick(supervision),
  );
  if (!query.longest && query.sample === undefined)
    return { search, size, parts: select(table, query, supervision) };
  const parts = [];
  for await (const part of select(table, query, supervision)) parts.push(part);
  if (query.longest) await narrowToLongest({ search, size, parts });
  return { search, size, parts };
}

function foundAt<P>(search: Search<P>, part: SelectedSection<P>, index: number): Found<P>[] {
  return search.positionsAt(part, index).map((position) => ({ position, ...valueAt(part, index)! }));
}

async function* everyFound<P>(job: Job<P>): AsyncGenerator<Found<P>[]> {
  for await (const [part, batch] of candidates(job))
    yield batch.flatMap((index) => foundAt(job.search, part, index));
}

/** Draws an index and one of the `images` places in it, so that every position has the same chance. */
async function sampleByDraws<P>(
  job: Job<P>,
  count: number,
  images: number,
  random: Random,
  supervision: Supervision,
): Promise<Found<P>[]> {
  const { search, size } = job;
  const parts = job.parts as readonly SelectedSection<P>[];
  const tick = makeTick(supervision);
  const drawn = new Map<string, Found<P>>();
  for (let draw = 0; drawn.size < count && draw < size / INDEXES_PER_DRAW; draw++) {
    if (draw % DRAWS_PER_TICK === 0) await tick('drawing a sample', drawn.size / count);
    let left = random.below(size);
    const part = parts.find(({ section }) => (left -= sizeOf(section)) < 0)!;
    const [index, image] = [part.section.begin + random.below(sizeOf(part.section)), random.below(images)];
    const found = search.wants(valueAt(part, index)) ? foundAt(search, part, index).at(image) : undefined;
    if (found) drawn.set(`${parts.indexOf(part)} ${index} ${image}`, found);
  }
  return [...drawn.values()];
}

/** For what is too rare to be hit upon: looks at everything, and keeps a reservoir. */
async function sampleByScan<P>(job: Job<P>, count: number, random: Random): Promise<Found<P>[]> {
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

async function sample<P>(
  table: Table<P>,
  job: Job<P>,
  query: Query<P>,
  supervision: Supervision,
): Promise<Found<P>[]> {
  const { sample: count = 0, seed = 1, classes } = query;
  const random = new Random(seed);
  const images = classes || !table.space.bySymmetry ? 1 : table.game.symmetries.length;
  const drawn = await sampleByDraws(job, count, images, random, supervision);
  return drawn.length === count ? drawn : sampleByScan(job, count, random);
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
    : [await sample(table, job, query, supervision)]) {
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

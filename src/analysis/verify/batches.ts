// The indexes of a tier that are looked at, cut into batches.
import type { TierValues } from '../../core/space.ts';
import type { Random } from '../random.ts';

/** A sample stops at this many draws for each position asked for, even if most fell on holes. */
export const MAX_DRAWS = 100;

/** A range of indexes, or a list of them. */
export type IndexBatch = { readonly begin: number; readonly end: number } | Float64Array;

export function* rangesOf(size: number, batchSize: number): Generator<IndexBatch> {
  for (let begin = 0; begin < size; begin += batchSize)
    yield { begin, end: Math.min(size, begin + batchSize) };
}

/** Holes that are drawn are checked too, but do not count. */
export function* samplesOf(
  { symbols }: TierValues,
  count: number,
  batchSize: number,
  random: Random,
): Generator<IndexBatch> {
  let drawn: number[] = [];
  for (let [found, draws] = [0, 0]; found < count && draws < MAX_DRAWS * count; draws++) {
    const index = random.below(symbols.length);
    if (symbols[index] !== 0) found++;
    if (drawn.push(index) < batchSize) continue;
    yield Float64Array.from(drawn);
    drawn = [];
  }
  yield Float64Array.from(drawn);
}

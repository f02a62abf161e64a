// Derives values without holding any tier: each batch lists the indexes that it needs, and reads just their blocks.
import type { Symbols, Tier, TierReader, TierValues } from '../../core/space.ts';
import type { StoredTier } from '../../core/store.ts';
import type { Random } from '../random.ts';
import { MAX_DRAWS } from './batches.ts';
import type { EvidenceSource } from './cycles.ts';
import { deriveBatch } from './derive-batch.ts';
import type { Subject } from './derive.ts';
import { joinFindings, noFindings, type Findings } from './findings.ts';
import { imagesAt } from './unlisted.ts';

const BATCH_SIZE = 2 ** 12;
/** Indexes that lie closer than this are read together. */
const NEAR = 2 ** 14;

/** For the tier and each of its dependencies, the indexes that deriving these positions will look at. */
export function indexesFor<P>(
  { game, space, tier }: Subject<P>,
  positions: readonly P[],
): Map<Tier<P>, number[]> {
  const wanted = new Map([tier, ...tier.dependencies()].map((one) => [one, [] as number[]]));
  function want(position: P, depth: number): void {
    const home = space.tierOf(position);
    if (home) wanted.get(home)?.push(home.indexOf(position));
    if (depth > 0) for (const next of game.moves(position)) want(next, depth - 1);
  }
  // Grundy values are tested against the replies too.
  for (const position of positions) want(position, game.normalPlay ? 2 : 1);
  return wanted;
}

/** Values whose symbols are there at these indexes alone. */
async function valuesAt(reader: TierReader, indexes: readonly number[]): Promise<TierValues> {
  const symbols: Record<number, number> = {};
  const sorted = Float64Array.from(indexes).sort();
  for (let at = 0; at < sorted.length;) {
    const begin = sorted[at] - (sorted[at] % NEAR);
    const range = await reader.read(begin, Math.min(reader.size, begin + NEAR));
    for (; sorted[at] < begin + NEAR; at++) symbols[sorted[at]] = range[sorted[at] - begin];
  }
  return { palette: reader.palette, symbols: symbols as Symbols };
}

export async function sourceInFiles<P>(
  subject: Subject<P>,
  stored: ReadonlyMap<Tier<P>, StoredTier>,
): Promise<EvidenceSource<P>> {
  const { tier } = subject;
  const readers = new Map<Tier<P>, TierReader>();
  for (const one of [tier, ...tier.dependencies()]) readers.set(one, await stored.get(one)!.reader!());
  return {
    reader: readers.get(tier)!,
    async evidenceFor(batch) {
      const positions = [...batch].flatMap((index) => {
        const position = tier.positionAt(index);
        return position === undefined ? [] : [position, ...imagesAt(subject, index, position)];
      });
      const values = new Map<Tier<P>, TierValues>();
      for (const [one, indexes] of indexesFor(subject, positions))
        values.set(one, await valuesAt(readers.get(one)!, one === tier ? [...indexes, ...batch] : indexes));
      return { ...subject, values };
    },
  };
}

/** Derives `count` positions of a tier, drawn at random, or all if that is its size. */
export async function deriveFromFiles<P>(
  source: EvidenceSource<P>,
  count: number,
  random: Random,
  tick: (done: number) => Promise<void>,
): Promise<Findings> {
  const { size } = source.reader;
  let total = noFindings();
  for (let drawn = 0, left = count; left > 0 && drawn < MAX_DRAWS * count;) {
    const batch = new Float64Array(Math.min(BATCH_SIZE, left)).map((_, i) =>
      count < size ? random.below(size) : drawn + i,
    );
    const findings = deriveBatch(await source.evidenceFor(batch), batch);
    total = joinFindings(total, findings);
    drawn += batch.length;
    left -= count < size ? findings.checked : batch.length;
    await tick(count - left);
  }
  return total;
}

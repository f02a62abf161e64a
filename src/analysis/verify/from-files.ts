// Derives values without holding any tier: each batch lists the indexes that it needs, and reads just their blocks.
import type { Symbols, Tier, TierReader, TierValues } from '../../core/space.ts';
import type { StoredTier } from '../../core/store.ts';
import type { Random } from '../random.ts';
import { deriveBatch, MAX_DRAWS, MAX_EXAMPLES, type Evidence, type Findings } from './derive.ts';

const BATCH_SIZE = 2 ** 12;
/** Indexes that lie closer than this are read together. */
const NEAR = 2 ** 14;

type TierInQuestion<P> = Omit<Evidence<P>, 'values'>;

/** For each tier, the indexes that deriving these will look at. */
function indexesFor<P>(
  { game, space, tier }: TierInQuestion<P>,
  batch: Float64Array,
): Map<Tier<P>, number[]> {
  const wanted = new Map([tier, ...tier.dependencies()].map((one) => [one, one === tier ? [...batch] : []]));
  function want(position: P, depth: number): void {
    const home = space.tierOf(position);
    if (home) wanted.get(home)?.push(home.indexOf(position));
    if (depth > 0) for (const next of game.moves(position)) want(next, depth - 1);
  }
  for (const index of batch) {
    const position = tier.positionAt(index);
    // Grundy values are tested against the replies too.
    if (position !== undefined) want(position, game.normalPlay ? 2 : 1);
  }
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

/** Derives `count` positions of a tier, drawn at random, or all if that is its size. */
export async function deriveFromFiles<P>(
  subject: TierInQuestion<P>,
  stored: ReadonlyMap<Tier<P>, StoredTier>,
  count: number,
  random: Random,
  tick: (done: number) => Promise<void>,
): Promise<Findings> {
  const { size } = subject.tier;
  const readers = new Map<Tier<P>, TierReader>();
  const total = { checked: 0, wrong: 0, examples: [] as string[] };
  for (let drawn = 0, left = count; left > 0 && drawn < MAX_DRAWS * count;) {
    const batch = new Float64Array(Math.min(BATCH_SIZE, left)).map((_, i) =>
      count < size ? random.below(size) : drawn + i,
    );
    const values = new Map<Tier<P>, TierValues>();
    for (const [tier, indexes] of indexesFor(subject, batch)) {
      if (!readers.has(tier)) readers.set(tier, await stored.get(tier)!.reader!());
      values.set(tier, await valuesAt(readers.get(tier)!, indexes));
    }
    const { checked, wrong, examples } = deriveBatch({ ...subject, values }, batch);
    total.checked += checked;
    total.wrong += wrong;
    total.examples = [...total.examples, ...examples].slice(0, MAX_EXAMPLES);
    drawn += batch.length;
    left -= count < size ? checked : batch.length;
    await tick(count - left);
  }
  return total;
}

// The start and the positions that play reaches first, derived as they stand. They come from the moves and not from the
// index, so this holds even for an index that gives a position the value of one that it never lists as its image.
import type { Game, Key } from '../../core/game.ts';
import type { Clocked } from '../../core/quiet-limit.ts';
import type { Space, Symbols, Tier, TierValues } from '../../core/space.ts';
import type { StoredTier } from '../../core/store.ts';
import type { Value } from '../../core/value.ts';
import { expand, faultOf, storedValue, type Subject } from './derive.ts';
import { noFindings, notePosition, type Findings } from './findings.ts';
import { indexesFor } from './from-files.ts';
import { evidentFault } from './unlisted.ts';

/** The walk ends when it has made so many moves. */
const MAX_MOVES = 2 ** 12;

/** Up to `most` positions, breadth first, by tier. One with an evident value counts for the tier from which it is reached. */
export function openingOf<P>(game: Game<P>, space: Space<P>, most: number): Map<Tier<P>, P[]> {
  const atClockZero = (position: P): P =>
    game.quietLimit ? ({ ...(position as Clocked), clock: 0 } as P) : position;
  const byTier = new Map<Tier<P>, P[]>();
  const queue: { position: P; from?: Tier<P> }[] = [{ position: atClockZero(game.start) }];
  const seen = new Set<Key>([game.key(queue[0].position)]);
  for (let [at, made] = [0, 0]; at < Math.min(most, queue.length) && made < MAX_MOVES; at++) {
    const { position, from } = queue[at];
    const isEvident = space.evident?.(position) !== undefined;
    const tier = (isEvident ? from : undefined) ?? space.tierOf(position);
    if (!tier) continue;
    if (!byTier.has(tier)) byTier.set(tier, []);
    byTier.get(tier)!.push(position);
    for (const next of isEvident ? [] : game.moves(position).map(atClockZero)) {
      made++;
      if (seen.size < seen.add(game.key(next)).size) queue.push({ position: next, from: tier });
    }
  }
  return byTier;
}

/** Values that are there at these indexes alone. */
async function valuesAt(stored: StoredTier, indexes: readonly number[]): Promise<TierValues> {
  const palette: (Value | undefined)[] = [undefined];
  const symbols: Record<number, number> = {};
  for (const index of Float64Array.from(new Set(indexes)).sort())
    symbols[index] = palette.push(await stored.value(index)) - 1;
  return { palette, symbols: symbols as Symbols };
}

export async function deriveOpening<P>(
  subject: Subject<P>,
  positions: readonly P[],
  stored: ReadonlyMap<Tier<P>, StoredTier>,
): Promise<Findings> {
  const values = new Map<Tier<P>, TierValues>();
  for (const [tier, indexes] of indexesFor(subject, positions))
    values.set(tier, await valuesAt(stored.get(tier)!, indexes));
  const [evidence, findings] = [{ ...subject, values }, noFindings()];
  for (const position of positions) {
    const fault = subject.space.evident?.(position)
      ? evidentFault(subject, position)
      : faultOf(evidence, expand(evidence, position, storedValue(evidence, position)));
    notePosition(findings, subject.game, position, fault);
  }
  return findings;
}

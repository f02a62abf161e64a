// The graph of wins knows a position by its tier and its index. One whose value is evident, as at the end of a game, may have neither.
import type { Key } from '../../core/game.ts';
import type { Tier, TierValues } from '../../core/space.ts';
import type { LoadedTable } from '../../core/table.ts';

export const EVIDENT_TIER = 'evident';

/** The same table, in which each class of such positions is a tier of one index. */
export function withEvidentTiers<P>(table: LoadedTable<P>): LoadedTable<P> {
  const { game, space } = table;
  if (!space.evident) return table;
  const tiers = new Map<Key, Tier<P>>();
  const values = new Map<Tier<P>, TierValues>();
  function evidentTier(position: P): Tier<P> | undefined {
    const key = game.key(position);
    const value = tiers.has(key) ? undefined : space.evident!(position);
    if (!value) return tiers.get(key);
    const tier: Tier<P> = {
      name: EVIDENT_TIER,
      size: 1,
      definition: () => undefined,
      dependencies: () => [],
      indexOf: () => 0,
      positionAt: () => position,
    };
    values.set(tier, { palette: [undefined, value], symbols: Uint8Array.of(1) });
    for (const symmetry of game.symmetries) tiers.set(game.key(symmetry.apply(position)), tier);
    return tier;
  }
  return {
    game,
    space: {
      bySymmetry: space.bySymmetry,
      coverage: space.coverage,
      sections: () => space.sections(),
      tierOf: (position) => space.tierOf(position) ?? evidentTier(position),
    },
    value: (position) => table.value(position),
    tierValues: (tier) => values.get(tier) ?? table.tierValues(tier),
  };
}

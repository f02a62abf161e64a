// A task's tiers may be a game's own, around those of the index.
import type { Tier } from '../../core/space.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';

/** Only for a tier whose structure is of the kind "kings". */
export function kingsTierOf<P>({ structure }: Tier<P>): KingsTier<P> {
  return (structure as KingsTier<P>['structure']).tier;
}

/** Whether the dependencies of a tier have the same index, as the engine needs. */
export function isAllKings<P>(tier: Tier<P>): boolean {
  return [tier, ...tier.dependencies()].every(({ structure }) => structure?.kind === 'kings');
}

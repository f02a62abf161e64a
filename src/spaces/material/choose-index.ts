import { kingsIndex } from '../kings/material-index.ts';
import type { MaterialIndex, TierPlan } from './plan.ts';
import { RankedIndex } from './ranked-index.ts';

/** The index of a tier. It must depend on the plan alone, so that a stored table is found again. */
export function indexFor(plan: TierPlan): MaterialIndex {
  return kingsIndex(plan) ?? new RankedIndex(plan);
}

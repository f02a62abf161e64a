// Under a quiet limit, a step that cannot be taken back resets the clock. A tier with such steps is solved a *stratum* at a time: the
// positions whose pieces have equally many of them to go. They lead to strata that are solved already, like the moves out of a tier.
import { MAX_POINTS } from '../../generated/material-layout.ts';
import { stepsToGoOf } from '../../spaces/material/tier.ts';
import { sumOf } from '../../spaces/material/material.ts';
import type { TierPlan } from '../../spaces/material/plan.ts';
import type { TierLayout } from './tier-layout.ts';

/** In the kernel's byte for each index: it is not opened yet. */
export const UNOPENED = 255;

/** The highest stratum that a tier can have. */
export function lastStratum({ source, materials }: TierPlan): number {
  const most = stepsToGoOf(source.program).map((byPoint) => Math.max(...byPoint));
  return Math.max(...materials.map(({ onBoard }) => sumOf(onBoard.map((count, type) => count * most[type]))));
}

export function uploadStrata({ memory, range }: TierLayout): void {
  const { kernel, contents, source, unit } = memory;
  const toGo = stepsToGoOf(source.program);
  const table = new Uint8Array(MAX_POINTS * contents.count);
  contents.sets.forEach(([type], content) => {
    for (const point of type === undefined ? [] : source.program.inPlay)
      table[MAX_POINTS * content + unit.board.bitOf[point]] = toGo[type][point];
  });
  const strata = kernel.allocate(range.size);
  new Uint8Array(kernel.buffer, strata, range.size).fill(UNOPENED);
  memory.tier.set({ stepsToGo: kernel.upload(table), strata });
}

// Solves one tier: scans its moves, unless exploring has recorded them, and then works backward.
import { inSolvingOrder, type TierValues } from '../../core/space.ts';
import type { Task } from '../engine.ts';
import { reversed, type Arcs } from './arcs.ts';
import { faultAt } from './fault.ts';
import { parentsByUnmoves, rememberedParents } from './parents.ts';
import { takeRecording } from './recording.ts';
import { scanTier } from './scan.ts';

/** The share of the time that goes into the scan. */
const SCAN_SHARE = 0.7;

/** Such a move would never be decided, and would pass for a way to draw. */
function refuseMovesToHoles<P>(
  { game, tier }: Task<P>,
  { starts, links }: Arcs,
  { symbols }: TierValues,
): void {
  for (let hole = symbols.indexOf(0); hole >= 0 && hole < symbols.length; hole++) {
    if (symbols[hole] !== 0 || starts[hole] === starts[hole + 1]) continue;
    const parent = tier.positionAt(links[starts[hole]] >>> 1)!;
    throw faultAt(game, parent, `has a move to index ${hole}, which does not give that position back`);
  }
}

export async function solveByCounting<P>(task: Task<P>): Promise<TierValues> {
  const { tier, tick } = task;
  const { retrograde, moves, grundy, originals } =
    takeRecording(tier) ?? (await scanTier(task, (fraction) => tick(SCAN_SHARE * fraction)));
  const backward = moves && reversed(moves);
  await retrograde.propagate(backward ? rememberedParents(backward) : parentsByUnmoves(task), (fraction) =>
    tick(SCAN_SHARE + (1 - SCAN_SHARE) * fraction),
  );
  let values = retrograde.values();
  if (backward) refuseMovesToHoles(task, backward, values);
  if (grundy) {
    // A tier has at most one round for each position.
    const countersBelow = (): number =>
      inSolvingOrder(tier.dependencies()).reduce((sum, { size }) => sum + size, 0);
    values = await grundy.solve(values, backward!, countersBelow, () => tick(1));
  }
  originals?.forEach((original, index) => {
    if (original !== 0) values.symbols[index] = values.symbols[original - 1];
  });
  return values;
}

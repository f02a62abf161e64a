// Solves one tier: scans its moves, unless exploring has recorded them, and then works backward.
import { inSolvingOrder, type TierValues } from '../../core/space.ts';
import { reversed, type Digraph } from '../../graph/digraph.ts';
import type { Engine, Task } from '../engine.ts';
import { parentsByUnmoves, rememberedParents, usesUnmoves } from './retrograde.ts';
import { BYTES_PER_MOVE, faultAt, GUESSED_MOVES, recordedMoves, scanTier, takeRecording } from './scan.ts';

/** The share of the time that goes into the scan. */
const SCAN_SHARE = 0.7;

/** A move to a hole would never be decided, so its position would wrongly come out as a draw. */
function refuseMovesToHoles<P>(
  { game, tier }: Task<P>,
  { starts, targets }: Digraph,
  { symbols }: TierValues,
): void {
  for (let hole = symbols.indexOf(0); hole >= 0 && hole < symbols.length; hole++) {
    if (symbols[hole] !== 0 || starts[hole] === starts[hole + 1]) continue;
    const parent = tier.positionAt(targets[starts[hole]] >>> 1)!;
    throw faultAt(game, parent, `has a move to index ${hole}, which does not give that position back`);
  }
}

async function solveByCounting<P>(task: Task<P>): Promise<TierValues> {
  const { tier, tick, quietLimit } = task;
  if (quietLimit) return (await import('./limited.ts')).solveUnderLimit(task, quietLimit);
  const { retrograde, moves, grundy, originals } =
    takeRecording(tier) ?? (await scanTier(task, (fraction) => tick(SCAN_SHARE * fraction)));
  const backward = moves && reversed(moves, moves.size, 1);
  await retrograde.propagate(backward ? rememberedParents(backward) : parentsByUnmoves(task), (fraction) =>
    tick(SCAN_SHARE + (1 - SCAN_SHARE) * fraction),
  );
  let values = retrograde.values();
  if (backward) refuseMovesToHoles(task, backward, values);
  if (grundy) {
    // A tier has at most one round for each position.
    const countersBelow = (): number =>
      inSolvingOrder(tier.dependencies()).reduce((sum, { size }) => sum + size, 0);
    values = await grundy.solve(values, { moves: moves!, parents: backward! }, countersBelow, () => tick(1));
  }
  originals?.forEach((original, index) => {
    if (original !== 0) values.symbols[index] = values.symbols[original - 1];
  });
  return values;
}

/** The working memory for each index, not counting the moves that are remembered. */
const BYTES_PER_INDEX = { counting: 26, grundy: 40 };

/** Solves any tier of any game, through its plain move generator. The other engines are tested against it. */
export const generalEngine: Engine = {
  name: 'general',
  countsQuietPlies: true,
  estimate(game, tier, quietLimit) {
    const { size } = tier;
    const { counting, grundy } = BYTES_PER_INDEX;
    const recorded = quietLimit ? undefined : recordedMoves(tier);
    const moves = BYTES_PER_MOVE * (recorded === undefined ? GUESSED_MOVES : recorded / size);
    const bytesPerIndex = quietLimit
      ? 2 * counting + moves
      : counting + (usesUnmoves(game) ? 0 : moves) + (game.normalPlay ? grundy : 0);
    return size < 2 ** 31 ? { seconds: size * 5e-6, bytes: size * bytesPerIndex } : undefined;
  },
  open: () => Promise.resolve({ solve: solveByCounting, close() {} }),
};

// Solves the tiers of a game with a score: one pass over the moves, and then the graph of those that stay in the tier.
import { explained } from '../../compile/move-generator.ts';
import { NoTableFits } from '../../core/errors.ts';
import { endlessScoring } from '../../core/score.ts';
import type { Tier, TierValues } from '../../core/space.ts';
import type { KeyTier } from '../../spaces/keys/key-tier.ts';
import { formatCount } from '../../text/words.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import type { Engine, Task } from '../engine.ts';
import { MarginGraph } from './graph.ts';
import { bytesPerKey, KeyScanner } from './key-scan.ts';
import { plainScanner } from './plain-scan.ts';

const POSITIONS_PER_TICK = { keys: 2 ** 15, plain: 2 ** 10 };
const SECONDS_PER_POSITION = { keys: 3e-7, plain: 5e-6 };
/** The ranks, the search for components and the symbols. */
const BYTES_PER_INDEX = 60;
/** A move within the tier is held forwards and backwards, and once more while its list grows. */
const BYTES_PER_MOVE = 24;
/** So many of them are allowed for in the estimate for each position. */
const GUESSED_MOVES = 2;
const SCAN_SHARE = 0.8;
/** The hash table lies in a kernel's memory. */
const MAX_HASHED_BYTES = MAX_ARENA_BYTES - 2 ** 28;

function keysOf<P>(tier: Tier<P>): KeyTier | undefined {
  return tier.structure?.kind === 'keys' ? (tier as Tier as KeyTier) : undefined;
}

async function solve<P>(
  task: Task<P>,
  scannerOf: (tier: KeyTier) => Promise<KeyScanner>,
): Promise<TierValues> {
  const { game, tier, tick, valuesOf, spareBytes = Infinity } = task;
  const graph = new MarginGraph(tier.size);
  const keys = keysOf(tier);
  for (const one of keys ? [keys, ...keys.below] : []) await one.fetch();
  const scan = keys
    ? (await scannerOf(keys)).scanOf(keys, (dependency) => valuesOf(dependency as Tier as Tier<P>), graph)
    : plainScanner(task, graph);
  const stride = POSITIONS_PER_TICK[keys ? 'keys' : 'plain'];
  for (let begin = 0; begin < tier.size; begin += stride) {
    try {
      scan(begin, Math.min(tier.size, begin + stride));
    } catch (error) {
      throw explained(error);
    }
    if (BYTES_PER_MOVE * (graph.innerMoves - GUESSED_MOVES * tier.size) > spareBytes) {
      const cause = `tier ${tier.name} has more than ${formatCount(graph.innerMoves)} moves, which do not fit in the memory`;
      throw new NoTableFits(`${game.title} is too large to solve: ${cause}. Raise it with --max-memory.`);
    }
    await tick((SCAN_SHARE * begin) / tier.size);
  }
  return graph.solve(
    (fraction) => tick(SCAN_SHARE + (1 - SCAN_SHARE) * fraction),
    (index) => {
      throw endlessScoring(game, tier.positionAt(index)!);
    },
  );
}

export const marginsEngine: Engine = {
  name: 'margins',
  estimate(_, tier) {
    const { size } = tier;
    const keys = keysOf(tier);
    const hashed = keys ? bytesPerKey(keys) * keys.below.reduce((sum, one) => sum + one.size, size) : 0;
    const bytes = size * (BYTES_PER_INDEX + GUESSED_MOVES * BYTES_PER_MOVE) + hashed;
    return size < 2 ** 31 && hashed < MAX_HASHED_BYTES
      ? { seconds: size * SECONDS_PER_POSITION[keys ? 'keys' : 'plain'], bytes }
      : undefined;
  },
  open() {
    let scanner: KeyScanner | undefined;
    const scannerOf = async ({ context: { rules } }: KeyTier): Promise<KeyScanner> =>
      scanner?.rules === rules ? scanner : (scanner = await KeyScanner.open(rules));
    return Promise.resolve({
      solve: (task) => solve(task, scannerOf),
      close: () => void (scanner = undefined),
    });
  },
};

import { hasPawns, menIn } from '../../games/chess/material.ts';
import { CELL_SIZE, ChessTier } from '../../games/chess/space.ts';
import type { Engine } from '../engine.ts';
import { estimateInRegions, LONGEST_NARROW_LIMIT } from './regions.ts';

const SECONDS_PER_POSITION = 2e-8;
/** A byte and three bits for each position of a batch, and its lists. */
const BYTES_PER_POSITION = 1.5;
/** A pawn about to promote needs four solved nodes for each two of its own. */
const EXIT_BYTES_PER_POSITION = 2.5;
/** With more men, there are too many cells for a link to name, and mates are too long for a byte. */
const MAX_MEN_IN_MEMORY = 5;

/** Solves chess endings, 128 positions an instruction. Those of six men never fit in memory, and are always solved in shards. */
export const chessEngine: Engine = {
  name: 'chess',
  countsQuietPlies: true,
  estimate(_, tier, quietLimit) {
    if (!(tier instanceof ChessTier) || menIn(tier.material) > MAX_MEN_IN_MEMORY) return undefined;
    const { size, material } = tier;
    const working = hasPawns(material)
      ? 2 * 64 ** (menIn(material) - 3) * CELL_SIZE * (BYTES_PER_POSITION + EXIT_BYTES_PER_POSITION)
      : size * BYTES_PER_POSITION;
    // Under a limit there is one more bit, and under a long one the values may be widened to two bytes.
    const extra = quietLimit ? working / 12 + (quietLimit > LONGEST_NARROW_LIMIT ? 2 * size : 0) : 0;
    return { seconds: size * SECONDS_PER_POSITION, bytes: size + working + extra };
  },
  estimateStreaming: (_, tier, shardSize, quietLimit) =>
    tier instanceof ChessTier && shardSize !== undefined
      ? estimateInRegions(tier, shardSize, quietLimit)
      : undefined,
  open: async (threads) => (await import('./solver.ts')).openSolver(threads),
};

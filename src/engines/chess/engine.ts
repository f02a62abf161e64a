import { hasPawns, menIn } from '../../games/chess/material.ts';
import { CELL_SIZE, ChessTier } from '../../games/chess/space.ts';
import type { Engine } from '../engine.ts';

const SECONDS_PER_POSITION = 2e-8;
/** A byte and three bits for each position of a batch, and its lists. */
const BYTES_PER_POSITION = 1.5;
/** A pawn about to promote needs four solved nodes for each two of its own. */
const EXIT_BYTES_PER_POSITION = 2.5;

/** Solves chess endings, 128 positions an instruction. docs/chess.md says how. */
export const chessEngine: Engine = {
  name: 'chess',
  estimate(_, tier) {
    if (!(tier instanceof ChessTier)) return undefined;
    const { size, material } = tier;
    const working = hasPawns(material)
      ? 2 * 64 ** (menIn(material) - 3) * CELL_SIZE * (BYTES_PER_POSITION + EXIT_BYTES_PER_POSITION)
      : size * BYTES_PER_POSITION;
    return { seconds: size * SECONDS_PER_POSITION, bytes: size + working };
  },
  open: async (threads) => (await import('./solver.ts')).openSolver(threads),
};

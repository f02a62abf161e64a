import type { Engine } from '../engine.ts';
import { usesUnmoves } from './parents.ts';
import { solveByCounting } from './tier-solver.ts';

/** Remembered moves are guessed at ten for each position. */
const BYTES_PER_INDEX = { counting: 26, moves: 100, grundy: 40 };

/** Solves any tier of any game, through its plain move generator. The other engines are tested against it. */
export const generalEngine: Engine = {
  name: 'general',
  estimate(game, { size }) {
    const { counting, moves, grundy } = BYTES_PER_INDEX;
    const bytesPerIndex = counting + (usesUnmoves(game) ? 0 : moves) + (game.normalPlay ? grundy : 0);
    return size < 2 ** 31 ? { seconds: size * 5e-6, bytes: size * bytesPerIndex } : undefined;
  },
  open: () => Promise.resolve({ solve: solveByCounting, close() {} }),
};

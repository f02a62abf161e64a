import type { Engine } from '../engine.ts';
import { solveByCounting } from './retrograde.ts';

/** Solves any tier of any game, through its plain move generator. The other engines are tested against it. */
export const generalEngine: Engine = {
  name: 'general',
  estimate(game, { size }) {
    const bytesPerIndex = game.unmoves ? 22 : 100;
    return size < 2 ** 31 ? { seconds: size * 5e-6, bytes: size * bytesPerIndex } : undefined;
  },
  open: () => Promise.resolve({ solve: solveByCounting, close() {} }),
};

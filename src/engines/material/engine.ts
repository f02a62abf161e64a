import type { Tier } from '../../core/space.ts';
import type { Engine } from '../engine.ts';
import { estimateOf } from './fit.ts';

/** Solves a tier of the index by material in a byte for each position, with un-moves and no stored graph. */
export const materialEngine: Engine = {
  name: 'material',
  estimate: (_, tier) => estimateOf(tier as Tier),
  open: async (threads) => new (await import('./solver.ts')).MaterialSolver(threads),
};

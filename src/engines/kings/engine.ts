import type { Engine } from '../engine.ts';
import { estimateInMemory, estimateInRegions } from './estimates.ts';
import { isAllKings, kingsTierOf } from './tiers.ts';

/** Solves the endings of games of two kings, 128 positions an instruction. Users know it by the name of the first such game. */
export const kingsEngine: Engine = {
  name: 'chess',
  countsQuietPlies: true,
  estimate: (_, tier, quietLimit) =>
    isAllKings(tier) ? estimateInMemory(kingsTierOf(tier), quietLimit) : undefined,
  estimateStreaming: (_, tier, shardSize, quietLimit) =>
    shardSize !== undefined && isAllKings(tier)
      ? estimateInRegions(kingsTierOf(tier), shardSize, quietLimit)
      : undefined,
  open: async (threads) => (await import('./solver.ts')).openSolver(threads),
};

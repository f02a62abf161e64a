import type { Tier } from '../../core/space.ts';
import type { Engine } from '../engine.ts';
import { estimateInShards, estimateOf } from './fit.ts';

/** Solves a tier of the index by material in a byte for each position, with un-moves and no stored graph. */
export const materialEngine: Engine = {
  name: 'material',
  countsQuietPlies: true,
  estimate: (_, tier, quietLimit) => estimateOf(tier as Tier, quietLimit),
  estimateStreaming: (_, tier, shardSize, quietLimit) =>
    shardSize === undefined ? undefined : estimateInShards(tier as Tier, shardSize, quietLimit),
  open: async (threads) => new (await import('./solver.ts')).MaterialSolver(threads),
};

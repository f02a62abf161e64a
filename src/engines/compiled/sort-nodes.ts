import type { Tick } from '../../core/supervision.ts';
import type { GraphMemory } from './graph-memory.ts';

const BUCKETS = 256;
const WARM_UP_CALLS = 24;
/** A range with more nodes than this is split before it is sorted, so that threads can share it and progress can be reported. */
const NODES_PER_RANGE = 2 ** 20;

/** Sorts the nodes by level and key. Their former numbers take the place of the hash table. */
export async function sortNodes(memory: GraphMemory, tick: Tick): Promise<void> {
  const { kernel, graph } = memory;
  const count = memory.get('count');
  memory.set({ order: memory.get('table') });
  kernel.pool.run('numberNodes', 0, count, graph);
  const ends = kernel.allocate(8 * (BUCKETS + 1));
  const sortRange = async (begin: number, end: number): Promise<void> => {
    kernel.exports.split(graph, begin, end, ends + 4);
    const bounds = [begin, ...memory.words(ends + 4, BUCKETS)];
    for (let first = 0, last = 0; first < BUCKETS; first = last) {
      while (last < BUCKETS && bounds[last + 1] - bounds[first] <= NODES_PER_RANGE) last++;
      memory.words(ends, BUCKETS + 1).set(bounds);
      if (last > first) kernel.pool.run('sortRanges', first, last, graph, ends);
      else await sortRange(bounds[first], bounds[++last]);
      await tick('sorting', bounds[last] / count);
    }
  };
  // V8 switches to optimised code only between calls, and the first split is the longest, so a few small ones come before it.
  for (let call = 0; count > NODES_PER_RANGE && call < WARM_UP_CALLS; call++)
    kernel.exports.split(graph, 0, NODES_PER_RANGE / 16, ends + 4);
  if (count > 1) await sortRange(0, count);
  kernel.release(ends);
}

import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { Ledger, scratchInMemory } from '../../src/engines/ledger.ts';
import { readerOfShards } from '../../src/engines/range-reader.ts';

const ledgerOf = (scratch, shardSize = 10) => Ledger.ofTier(scratch, { name: '3v3' }, shardSize);
const fail = () => Promise.reject(new Error('interrupted'));

describe('the ledger of a tier', () => {
  it('has a job done once for each size of shard, whichever process asks', async () => {
    const scratch = scratchInMemory();
    const work = vi.fn<() => Promise<number[]>>(async () => [2 ** 40, 7]);
    expect(await ledgerOf(scratch).once('job', 2, work)).toEqual([2 ** 40, 7]);
    expect(await ledgerOf(scratch).once('job', 2, work)).toEqual([2 ** 40, 7]);
    expect(work).toHaveBeenCalledTimes(1);
    expect(await ledgerOf(scratch, 20).find('job', 2)).toBeUndefined();
  });

  it('keeps the input of a job that fails', async () => {
    const ledger = ledgerOf(scratchInMemory());
    const clearInput = vi.fn<() => Promise<void>>(async () => {});
    await expect(ledger.once('job', 1, fail, clearInput)).rejects.toThrow('interrupted');
    expect(clearInput).not.toHaveBeenCalled();
    await expect(ledger.entryOf('job', 1)).rejects.toMatchObject({ code: 'lost-scratch' });
    expect(await ledger.once('job', 1, async () => [5], clearInput)).toEqual([5]);
    expect(clearInput).toHaveBeenCalledTimes(1);
  });

  it('accepts the entry of another process that finishes first and clears the input', async () => {
    const scratch = scratchInMemory();
    const overtaken = () =>
      ledgerOf(scratch)
        .once('job', 1, async () => [5])
        .then(fail);
    expect(await ledgerOf(scratch).once('job', 1, overtaken)).toEqual([5]);
  });
});

describe('a reader of shards', () => {
  it('gives any ranges in any order, though each shard overwrites the last', async () => {
    const size = 60;
    const all = Uint8Array.from({ length: size }, (_, index) => index);
    const bound = fc.nat(size);
    const property = fc.asyncProperty(
      fc.uniqueArray(fc.integer({ min: 1, max: size - 1 }), { maxLength: 8 }),
      fc.array(fc.tuple(bound, bound), { maxLength: 8 }),
      async (cuts, ranges) => {
        const starts = [0, ...cuts.sort((a, b) => a - b)];
        const room = new Uint8Array(size);
        const reader = readerOfShards({ palette: Array(size), size }, starts, async (shard, length) => {
          room.set(all.subarray(starts[shard], starts[shard] + length));
          return room.subarray(0, length);
        });
        for (const [begin, end] of ranges.map((ends) => ends.sort((a, b) => a - b)))
          expect(await reader.read(begin, end)).toEqual(all.subarray(begin, end));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

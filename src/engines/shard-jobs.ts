// What the engines with shards have in common.
import { allocateSymbols, type Symbols, type TierReader } from '../core/space.ts';
import { StoreError } from '../core/store.ts';
import type { ShardedTier } from './engine.ts';

/** Reads a tier whose shards begin at these indexes. Only the one that `load` gave last is in memory. */
export function readerOfShards(
  { palette, size }: Pick<TierReader, 'palette' | 'size'>,
  starts: readonly number[],
  load: (shard: number, length: number) => Promise<Symbols>,
): TierReader {
  let held: { number: number; symbols: Symbols } | undefined;
  let range = allocateSymbols(palette.length, 0);
  async function read(begin: number, end: number): Promise<Symbols> {
    if (range.length < end - begin) range = allocateSymbols(palette.length, end - begin);
    for (let at = begin; at < end;) {
      const number = starts.findLastIndex((start) => start <= at);
      if (held?.number !== number)
        held = { number, symbols: await load(number, (starts[number + 1] ?? size) - starts[number]) };
      const piece = held.symbols.subarray(at - starts[number], end - starts[number]);
      range.set(piece, at - begin);
      at += piece.length;
    }
    return range.subarray(0, end - begin);
  }
  return { palette, size, read };
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** What a job returns, which is `known` once it is done. Another process that does the same job then clears its input away. */
export async function unlessDone(
  known: () => Promise<number | undefined>,
  job: () => Promise<number>,
): Promise<number> {
  return (
    (await known()) ??
    job().catch(async (error: unknown) => (await known()) ?? Promise.reject(error as Error))
  );
}

export function lostScratch(tierName: string): StoreError {
  return new StoreError('lost-scratch', `the unfinished work on tier ${tierName} is damaged or missing.`);
}

/** Does every job in this process, and returns the history. */
export async function runRounds(sharded: ShardedTier): Promise<number[]> {
  const history: number[] = [];
  while (!sharded.isOver(history)) {
    let sum = 0;
    for (let shard = 0; shard < sharded.shards; shard++) sum += await sharded.work(shard, history);
    history.push(sum);
  }
  return history;
}

import { describe, expect, it } from 'vitest';
import { nodeCodec } from '../../src/node/codec.ts';
import { loadGame, planSolve } from '../../src/node/index.ts';
import { joinBytes, memorySource } from '../../src/store/folder.ts';
import { packTier } from '../../src/store/pack-tier.ts';
import { TierFile } from '../../src/store/tier-file.ts';
import { allocateSymbols } from '../../src/core/space.ts';
import { DeflatePool } from '../../src/node/deflate-pool.ts';
import { scratchFolder } from '../command-line.ts';

const NAME = { game: 'sample', title: 'Sample', options: {}, tier: 'all', fingerprint: '0'.repeat(32) };

function noisyTier(values, size) {
  const palette = [undefined, ...Array.from({ length: values }, (_, plies) => ({ value: 'win', plies }))];
  const symbols = allocateSymbols(palette.length, size);
  for (let index = 0, state = 7; index < size; index++) {
    state = Math.imul(state, 1_664_525) + 1_013_904_223;
    symbols[index] = (state >>> 16) % palette.length;
  }
  return { palette, symbols };
}

const bytesOf = (symbols) => Buffer.from(symbols.buffer, symbols.byteOffset, symbols.byteLength);

describe('a codec with threads', () => {
  const pool = new DeflatePool(3, 0);
  const [plain, threaded] = [nodeCodec(), nodeCodec(pool)];

  it.each([40, 300])('writes and reads a tier of %i values as one without them does', async (values) => {
    const tier = noisyTier(values, 5_000_003);
    const file = joinBytes(await packTier(NAME, tier, threaded));
    expect(Buffer.compare(file, joinBytes(await packTier(NAME, tier, plain)))).toBe(0);
    const open = (codec) => TierFile.open({ source: memorySource(file), codec, subject: 'the tier' });
    const truth = await (await open(plain)).values();
    expect(truth.palette[truth.symbols.at(-1)]).toEqual(tier.palette[tier.symbols.at(-1)]);
    expect(bytesOf((await (await open(threaded)).values()).symbols).equals(bytesOf(truth.symbols))).toBe(
      true,
    );
    const reader = await (await open(threaded)).reader();
    for (const [begin, end] of [
      [70_001, 4_900_000],
      [5, 9],
      [1_000_000, 5_000_003],
    ])
      expect(bytesOf(await reader.read(begin, end)).equals(bytesOf(truth.symbols.subarray(begin, end)))).toBe(
        true,
      );
  });

  it('refuses just the block that cannot be unpacked, and goes on after losing all its threads', async () => {
    const sound = await plain.deflate(new Uint8Array(2 ** 17).fill(5));
    const blocks = Array.from({ length: 40 }, (_, i) => (i % 8 === 2 ? Uint8Array.of(255, 255) : sound));
    for (let round = 0; round < 3; round++) {
      const results = await Promise.allSettled(blocks.map((block) => threaded.inflate(block, 2 ** 17)));
      expect(results.map(({ value }) => value?.at(-1))).toEqual(
        blocks.map((block) => (block === sound ? 5 : undefined)),
      );
    }
  });
});

it('does without a second thread whose memory would force a tier into shards', async () => {
  const game = await loadGame('nine-mens-morris:tokens=6');
  const plan = (threads, mebibytes) =>
    planSolve(game, { tables: scratchFolder(), threads, maxMemory: mebibytes * 2 ** 20 });
  expect(await plan(2, 400)).toEqual(await plan(1, 400));
  expect((await plan(2, 1000)).bytes).toBeGreaterThan((await plan(1, 1000)).bytes);
});

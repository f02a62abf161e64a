import { crc32, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allocateSymbols } from '../../src/core/space.ts';
import { StoreError, webCodec } from '../../src/index.ts';
import { nodeCodec } from '../../src/node/codec.ts';
import { joinBytes, memorySource } from '../../src/store/folder.ts';
import { packTier } from '../../src/store/pack-tier.ts';
import { TierFile } from '../../src/store/tier-file.ts';
import { flipped, forged, partsOf } from './shelf.ts';

const SEEDED = { seed: Number(process.env.SEED ?? 1999), numRuns: Number(process.env.RUNS ?? 1000) };
const NAME = { game: 'sample', title: 'Sample', options: {}, tier: 'all', fingerprint: '0'.repeat(32) };
const codec = nodeCodec();

function tierOf(palette, symbols) {
  const held = allocateSymbols(palette.length + 1, symbols.length);
  held.set(symbols);
  return { palette: [undefined, ...palette], symbols: held };
}

const spelledOut = ({ palette, symbols }) => Array.from(symbols, (symbol) => palette[symbol]);
const pack = async (values, blockSize, using = codec) =>
  joinBytes(await packTier(NAME, values, using, { blockSize }));
const open = (source, using = codec) => TierFile.open({ source, codec: using, subject: 'the tier' });
const wins = (count) => Array.from({ length: count }, (_, plies) => ({ value: 'win', plies }));

const SAMPLE = tierOf(
  wins(9),
  Array.from({ length: 100 }, (_, index) => (index * index + (index >> 3)) % 10),
);
const TRUTH = spelledOut(SAMPLE);
const SOUND = await pack(SAMPLE, 32);

/** What each way of reading makes of a file: 'refused', or its result. No reading may ask for more than the file has. */
async function readings(bytes) {
  const source = memorySource(bytes);
  const read = (offset, length) => {
    if (offset + length > bytes.length) overreach.push(length);
    return source.read(offset, length);
  };
  const overreach = [];
  const attempt = (use) =>
    open({ size: bytes.length, read })
      .then(use)
      .catch((error) => (error instanceof StoreError ? 'refused' : Promise.reject(error)));
  const results = {
    check: await attempt((file) => file.check()),
    values: await attempt(async (file) => spelledOut(await file.values())),
    probes: await Promise.all(
      [0, 40, 70, 99].map(async (index) => [index, await attempt((file) => file.value(index))]),
    ),
  };
  expect(overreach).toEqual([]);
  return results;
}

async function expectNoticed(bytes) {
  const { check, values, probes } = await readings(bytes);
  expect([check, values]).toEqual(['refused', 'refused']);
  for (const [index, value] of probes) if (value !== 'refused') expect(value).toEqual(TRUTH[index]);
}

describe('a tier file', () => {
  const anyValue = fc
    .tuple(
      fc.oneof(
        fc.constant({ value: 'draw', plies: null }),
        fc.record({ value: fc.constantFrom('win', 'loss'), plies: fc.nat(100_000) }),
      ),
      fc.record(
        {
          grundy: fc.oneof(fc.nat(300), fc.record({ infinite: fc.subarray([0, 1, 2, 10]) })),
          counter: fc.nat(),
        },
        { requiredKeys: [] },
      ),
    )
    .map((parts) => Object.assign({}, ...parts));
  const anyTier = fc
    .array(anyValue, { maxLength: 20 })
    .chain((palette) =>
      fc
        .array(fc.nat(palette.length), { maxLength: 200, size: 'max' })
        .map((symbols) => tierOf(palette, symbols)),
    );

  it('gives back any values, whole and one at a time', async () => {
    await fc.assert(
      fc.asyncProperty(
        anyTier,
        fc.integer({ min: 1, max: 250 }),
        fc.nat(),
        async (values, blockSize, pick) => {
          const file = await open(memorySource(await pack(values, blockSize)));
          const index = pick % (values.symbols.length + 1);
          expect(await file.value(index)).toEqual(spelledOut(values)[index]);
          expect(spelledOut(await file.values())).toEqual(spelledOut(values));
        },
      ),
      { ...SEEDED, numRuns: 150 },
    );
  });

  it.each([255, 256, 65_535, 65_536])('holds %i different values', async (count) => {
    const values = tierOf(
      wins(count),
      Array.from({ length: count + 1 }, (_, index) => count - index),
    );
    const file = await open(memorySource(await pack(values)));
    expect(await file.value(0)).toEqual({ value: 'win', plies: count - 1 });
    expect(JSON.stringify(spelledOut(await file.values()))).toBe(JSON.stringify(spelledOut(values)));
  });

  it('has a digest that depends on the values alone', async () => {
    const digestOf = async (...given) => partsOf(await pack(...given)).header.digest;
    const shuffled = tierOf(
      [...wins(300).toReversed(), ...wins(9)],
      Array.from(SAMPLE.symbols, (symbol, index) => symbol && (index % 2 ? 301 - symbol : 300 + symbol)),
    );
    expect(await digestOf(shuffled, 7)).toBe(await digestOf(SAMPLE, 32));
    expect(await digestOf(tierOf(wins(9), SAMPLE.symbols.with(50, 9)), 32)).not.toBe(
      await digestOf(SAMPLE, 32),
    );
  });

  it('reads just one block for a probe', async () => {
    const bytes = await pack(
      tierOf(
        wins(200),
        Array.from({ length: 2 ** 20 }, (_, index) => crc32(String(index)) % 200),
      ),
    );
    let total = 0;
    const read = (offset, length) => ((total += length), memorySource(bytes).read(offset, length));
    expect(await (await open({ size: bytes.length, read })).value(500_000)).toMatchObject({ value: 'win' });
    expect(bytes.length).toBeGreaterThan(1_000_000);
    expect(total).toBeLessThan(20_000);
  });
});

describe('the reader of tier files', () => {
  it('notices any one flipped bit', async () => {
    for (let bit = 0; bit < 8 * SOUND.length; bit++) await expectNoticed(flipped(SOUND, bit));
  });

  it('notices a cut at any length', async () => {
    for (let length = 0; length < SOUND.length; length++) await expectNoticed(SOUND.subarray(0, length));
  });

  it('refuses or is right, whatever is spliced into a file', async () => {
    const splice = fc.tuple(fc.nat(SOUND.length), fc.nat(40), fc.uint8Array({ maxLength: 40 }), fc.boolean());
    await fc.assert(
      fc.asyncProperty(fc.array(splice, { minLength: 1, maxLength: 3 }), async (splices) => {
        const bytes = [...SOUND];
        for (const [at, removed, added, overwrites] of splices)
          bytes.splice(at, overwrites ? added.length : removed, ...added);
        fc.pre(!Buffer.from(bytes).equals(SOUND));
        await expectNoticed(Uint8Array.from(bytes));
      }),
      SEEDED,
    );
  });

  it('refuses a whole file or is right, whatever a header with a sound checksum says', async () => {
    const field = fc.constantFrom(...Object.keys(partsOf(SOUND).header));
    const content = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.nat(200),
      fc.maxSafeNat(),
      fc.constantFrom(undefined, 'W1', 'D D'),
    );
    await fc.assert(
      fc.asyncProperty(fc.dictionary(field, content, { maxKeys: 2 }), async (fields) => {
        const { values } = await readings(forged(SOUND, { fields }));
        if (values !== 'refused') expect(values).toEqual(TRUTH);
      }),
      SEEDED,
    );
  });

  /** A file of equal blocks, all of whose checksums are right. */
  function withBlocks(count, block, fields) {
    const index = Buffer.alloc(8 * count);
    for (let at = 0; at < index.length; at += 8) {
      index.writeUInt32LE(block.length, at);
      index.writeUInt32LE(crc32(block), at + 4);
    }
    const body = Buffer.concat([index, ...Array(count).fill(block)]);
    return forged(SOUND, { fields: { ...fields, indexCrc: crc32(index) }, body });
  }

  it('stops unpacking a block that swells past its size', async () => {
    const swelling = deflateRawSync(Buffer.alloc(2 ** 24));
    await expect(codec.inflate(swelling, 100)).rejects.toThrow('larger than 100 bytes');
    expect((await readings(withBlocks(1, swelling, { blockSize: 100 }))).values).toBe('refused');
  });

  it('allocates nothing for a size that the file is too small to hold', async () => {
    const boast = withBlocks(2 ** 14, Buffer.alloc(0), { blockSize: 2 ** 20, size: 2 ** 34 });
    expect(await readings(boast)).toMatchObject({ check: 'refused', values: 'refused' });
  });
});

describe("a browser's codec", () => {
  it("reads Node's files, and writes files that Node reads", async () => {
    const web = await webCodec();
    expect(spelledOut(await (await open(memorySource(SOUND), web)).values())).toEqual(TRUTH);
    expect((await readings(await pack(SAMPLE, 32, web))).values).toEqual(TRUTH);
    await expect(web.inflate(deflateRawSync(Buffer.alloc(2 ** 20)), 100)).rejects.toThrow(
      'more than 100 bytes',
    );
  });
});

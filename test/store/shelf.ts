// A table directory in memory, whose files a test can look at and spoil.
import { crc32 } from 'node:zlib';
import { allTiers } from '../../src/solve/solve.ts';
import { fileStore, memoryFolder, solve } from '../../src/index.ts';
import { nodeCodec } from '../../src/node/codec.ts';
import { fingerprintOf } from '../../src/store/fingerprint.ts';

const HEADER_AT = 24;

/** `adapt` may put something between the store and its files. */
export function shelfOf(given = new Map(), adapt = (folder) => folder) {
  const files = new Map([...given].map(([name, bytes]) => [name, Buffer.from(bytes)]));
  const [warnings, solved] = [[], []];
  /** For one run of a program, which remembers nothing of the run before. */
  const options = (more = {}) => ({
    store: fileStore(adapt(memoryFolder(files)), nodeCodec()),
    onWarning: (message) => warnings.push(message),
    onPlan: ({ tiers }) => solved.push(...tiers.map(({ name }) => name)),
    ...more,
  });
  return { files, warnings, solved, options };
}

export async function filesOf(game, options = {}) {
  const shelf = shelfOf();
  await solve(game, shelf.options(options));
  return shelfOf(shelf.files).files;
}

export function tierNamed(game, name: string) {
  return allTiers(game, game.space).find((tier) => tier.name === name);
}

export function fileOf(game, name: string) {
  return `${fingerprintOf(tierNamed(game, name))}.tier`;
}

/** The value of every index, by tier. */
export async function valuesOf(table) {
  const values = {};
  for (const tier of allTiers(table.game, table.space)) {
    const { palette, symbols } = await table.tierValues(tier);
    values[tier.name] = Array.from(symbols, (symbol) => palette[symbol]);
  }
  return values;
}

export function flipped(bytes: Uint8Array, bit: number) {
  const copy = Buffer.from(bytes);
  copy[bit >> 3] ^= 1 << (bit & 7);
  return copy;
}

export function partsOf(given: Uint8Array) {
  const bytes = Buffer.from(given);
  const bodyAt = HEADER_AT + bytes.readUInt32LE(16);
  return { header: JSON.parse(bytes.toString('utf8', HEADER_AT, bodyAt)), body: bytes.subarray(bodyAt) };
}

/** The file with another version, header or body, and an opening whose checksums are right. */
export function forged(bytes: Uint8Array, { version = 1, fields = {}, body = partsOf(bytes).body }) {
  const text = Buffer.from(JSON.stringify({ ...partsOf(bytes).header, ...fields }));
  const opening = Buffer.from(bytes.subarray(0, HEADER_AT));
  opening.writeUInt32LE(version, 8);
  opening.writeUInt32LE(crc32(opening.subarray(0, 12)), 12);
  opening.writeUInt32LE(text.length, 16);
  opening.writeUInt32LE(crc32(text), 20);
  return Buffer.concat([opening, text, body]);
}

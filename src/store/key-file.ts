// The file that says which positions a table has, for a game whose index is the order of the keys that play reaches.
// docs/internals/table-format.md is the specification.
import type { Coverage } from '../core/space.ts';
import {
  KEYS_PER_BLOCK,
  StoreError,
  type KeySource,
  type Label,
  type KeyTable,
  type StoredKeyList,
} from '../core/store.ts';
import type { Codec } from './codec.ts';
import {
  damaged,
  makeEnvelope,
  readEnvelope,
  readExactly,
  unreadable,
  viewOf,
  type OpenFile,
} from './envelope.ts';
import { isFingerprint } from './fingerprint.ts';
import { isLabel } from './manifest.ts';
import type { PackOptions } from './pack-tier.ts';

export const KEYS_EXTENSION = '.keys';
const KEYS_MAGIC = 'RETROKEY';
const BLOCKS_PER_BATCH = 64;
/** An entry of the index has a block's packed length, its unpacked length, its CRC and its first key. */
const ENTRY_WORDS = 3;
const MAX_WIDTH = 1024;
/** The longest varint, at seven bits a byte. The largest number is a 32-bit word times the width of a key. */
const MAX_NUMBER_BYTES = 6;

export interface KeysHeader extends Label {
  readonly fingerprint: string;
  readonly coverage: Coverage;
  readonly width: number;
  readonly blockSize: number;
  readonly indexCrc: number;
  readonly lists: readonly {
    readonly level: number;
    readonly reached: readonly number[];
    readonly split: number;
    readonly size: number;
  }[];
}

function isKeysHeader(header: Partial<KeysHeader>): boolean {
  const { fingerprint, coverage, width, blockSize, lists } = header;
  const isCount = (number: unknown, most: number): boolean =>
    Number.isInteger(number) && (number as number) >= 1 && (number as number) <= most;
  return (
    isLabel(header) &&
    isFingerprint(fingerprint) &&
    ['all', 'reachable', 'undecided'].includes(coverage!) &&
    isCount(width, MAX_WIDTH) &&
    isCount(blockSize, 2 ** 20) &&
    Array.isArray(lists) &&
    (lists as KeysHeader['lists']).every(
      (list) => Number.isInteger(list.level) && Array.isArray(list.reached) && isCount(list.size, 2 ** 31),
    )
  );
}

/**
 * Delta-encodes sorted keys. For each key after the first, it writes how much the highest differing word rose, together
 * with that word's number, and then all the lower words.
 */
function encodeBlock(keys: Uint32Array, width: number, bytes: Uint8Array): Uint8Array {
  let length = 0;
  function write(number: number): void {
    for (; number >= 128; number = Math.floor(number / 128)) bytes[length++] = 128 + (number % 128);
    bytes[length++] = number;
  }
  for (let at = width; at < keys.length; at += width) {
    let word = width - 1;
    while (keys[at + word] === keys[at + word - width]) word--;
    write((keys[at + word] - keys[at + word - width]) * width + word);
    while (word-- > 0) write(keys[at + word]);
  }
  return bytes.slice(0, length);
}

/** Undefined unless the bytes hold just so many keys. */
function decodeBlock(bytes: Uint8Array, first: Uint32Array, count: number): Uint32Array | undefined {
  const width = first.length;
  const keys = new Uint32Array(count * width);
  let next = 0;
  function read(): number {
    let [number, scale] = [0, 1];
    for (; bytes[next] >= 128; scale *= 128) number += (bytes[next++] - 128) * scale;
    return number + bytes[next++] * scale;
  }
  keys.set(first);
  for (let at = width; at < keys.length; at += width) {
    const rise = read();
    let word = rise % width;
    for (let same = word; same < width; same++) keys[at + same] = keys[at + same - width];
    keys[at + word] += (rise - word) / width;
    while (word-- > 0) keys[at + word] = read();
  }
  return next === bytes.length ? keys : undefined;
}

/** The file, in parts. */
export async function packKeys(
  name: Label & { fingerprint: string },
  { coverage, width, lists }: KeyTable<KeySource>,
  codec: Codec,
  { tick, spill }: PackOptions = {},
): Promise<Uint8Array[]> {
  const blocks = lists.flatMap(({ keys }) =>
    Array.from({ length: Math.ceil(keys.size / KEYS_PER_BLOCK) }, (_, i) => () => keys.block(i)),
  );
  const index = new Uint32Array(blocks.length * (ENTRY_WORDS + width));
  const buffer = new Uint8Array(KEYS_PER_BLOCK * width * MAX_NUMBER_BYTES);
  const parts: Uint8Array[] = [];
  async function pack(keys: Uint32Array, number: number): Promise<Uint8Array> {
    const [bytes, first] = [encodeBlock(keys, width, buffer), keys.slice(0, width)];
    const packed = await codec.deflate(bytes);
    index.set([packed.length, bytes.length, codec.crc32(packed), ...first], number * (ENTRY_WORDS + width));
    return packed;
  }
  for (let first = 0; first < blocks.length; first += BLOCKS_PER_BATCH) {
    await tick?.(first / blocks.length);
    const packing: Promise<Uint8Array>[] = [];
    for (const [i, read] of blocks.slice(first, first + BLOCKS_PER_BATCH).entries())
      packing.push(pack(await read(), first + i));
    const batch = await Promise.all(packing);
    if (spill) await spill(batch);
    else parts.push(...batch);
  }
  const indexBytes = new Uint8Array(index.buffer);
  const sizes = lists.map(({ level, reached, split, keys }) => ({
    level,
    reached,
    split,
    size: keys.size,
  }));
  const header: KeysHeader = {
    ...name,
    coverage,
    width,
    blockSize: KEYS_PER_BLOCK,
    indexCrc: codec.crc32(indexBytes),
    lists: sizes,
  };
  return [...makeEnvelope(KEYS_MAGIC, header, codec), indexBytes, ...parts];
}

export function readKeysHeader(file: OpenFile): Promise<{ header: KeysHeader; bodyAt: number }> {
  return readEnvelope<KeysHeader>(file, KEYS_MAGIC, isKeysHeader);
}

interface KeyBlock {
  readonly at: number;
  readonly packed: number;
  readonly unpacked: number;
  readonly crc: number;
}

function listOf(
  file: OpenFile,
  name: string,
  list: Omit<StoredKeyList, 'block'>,
  blocks: readonly KeyBlock[],
): StoredKeyList {
  const [{ source, codec }, { size, blockSize, firstKeys }] = [file, list];
  const width = firstKeys.length / blocks.length;
  function checked(number: number, bytes: Uint8Array): Uint8Array {
    if (codec.crc32(bytes) === blocks[number].crc) return bytes;
    throw damaged(file, `block ${number} of ${name} fails its checksum`);
  }
  function decoded(number: number, plain: Uint8Array | undefined): Uint32Array {
    const first = firstKeys.subarray(number * width, (number + 1) * width);
    const keys = plain && decodeBlock(plain, first, Math.min(blockSize, size - number * blockSize));
    if (!keys) throw damaged(file, `block ${number} of ${name} cannot be unpacked`);
    return keys;
  }
  const read = async (number: number): Promise<Uint8Array> =>
    checked(number, await readExactly(file, blocks[number].at, blocks[number].packed));
  function blockNow(number: number): Uint32Array {
    const { at, packed, unpacked } = blocks[number];
    try {
      return decoded(number, codec.inflateNow!(checked(number, source.readNow!(at, packed)), unpacked + 1));
    } catch (error) {
      throw error instanceof StoreError ? error : unreadable(file.subject, error);
    }
  }
  return {
    ...list,
    // A block of one key unpacks to nothing, and a codec takes no limit of 0.
    block: async (number) =>
      decoded(
        number,
        await codec.inflate(await read(number), blocks[number].unpacked + 1).catch(() => undefined),
      ),
    ...(source.readNow && codec.inflateNow && { blockNow }),
    async check(tick) {
      for (const number of blocks.keys()) await read(number).then(() => tick?.(number / blocks.length));
    },
  };
}

/** Reads the header and the index. A block is read when it is asked for. */
export async function openKeys(file: OpenFile, fingerprint: string): Promise<KeyTable<StoredKeyList>> {
  const { header, bodyAt } = await readKeysHeader(file);
  const { coverage, width, blockSize, indexCrc } = header;
  if (header.fingerprint !== fingerprint) throw damaged(file, 'the file holds the keys of another game');
  const counts = header.lists.map(({ size }) => Math.ceil(size / blockSize));
  const entryBytes = 4 * (ENTRY_WORDS + width);
  const index = await readExactly(file, bodyAt, entryBytes * counts.reduce((sum, count) => sum + count, 0));
  if (file.codec.crc32(index) !== indexCrc) throw damaged(file, 'its index fails its checksum');
  const view = viewOf(index);
  let [entry, offset] = [0, bodyAt + index.length];
  const lists = header.lists.map(({ level, reached, split, size }, list) => {
    const firstKeys = new Uint32Array(counts[list] * width);
    const blocks = Array.from({ length: counts[list] }, (_, number) => {
      const [packed, unpacked, crc, ...key] = Array.from({ length: ENTRY_WORDS + width }, (__, word) =>
        view.getUint32(entry + 4 * word, true),
      );
      firstKeys.set(key, number * width);
      [entry, offset] = [entry + entryBytes, offset + packed];
      return { at: offset - packed, packed, unpacked, crc };
    });
    const keys = listOf(file, `level ${level}`, { size, blockSize, firstKeys }, blocks);
    return { level, reached, split, keys };
  });
  if (offset !== file.source.size)
    throw damaged(file, offset > file.source.size ? 'it is cut short' : 'it goes on after its last block');
  return { coverage, width, lists };
}

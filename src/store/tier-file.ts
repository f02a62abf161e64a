import {
  allocateSymbols,
  rangesOf,
  readerOf,
  type Symbols,
  type TierReader,
  type TierValues,
} from '../core/space.ts';
import type { FractionTick, StoredTier } from '../core/store.ts';
import type { Value } from '../core/value.ts';
import { Cache } from './cache.ts';
import type { Codec, Hasher } from './codec.ts';
import { damaged, makeEnvelope, readEnvelope, readExactly, viewOf, type OpenFile } from './envelope.ts';
import { isFingerprint } from './fingerprint.ts';
import { isLabel, type Label } from './manifest.ts';
import { canonicalValues, valueOfWord } from './palette.ts';

export const TIER_MAGIC = 'RETROTBL';
export const TIER_EXTENSION = '.tier';
/** The index has, for each block, its packed length and its CRC. */
const INDEX_ENTRY_BYTES = 8;
const MAX_BLOCK_SIZE = 2 ** 20;

/** docs/table-format.md explains each field. */
export interface TierHeader extends Label {
  readonly tier: string;
  readonly fingerprint: string;
  readonly size: number;
  readonly blockSize: number;
  readonly indexCrc: number;
  readonly digest: string;
  readonly palette: string;
}

function isTierHeader(header: Partial<TierHeader>): boolean {
  const { tier, fingerprint, size, blockSize, indexCrc, digest, palette } = header;
  const isBetween = (number: unknown, least: number, most: number): boolean =>
    typeof number === 'number' && Number.isInteger(number) && number >= least && number <= most;
  return (
    isLabel(header) &&
    isFingerprint(fingerprint) &&
    [tier, digest, palette].every((text) => typeof text === 'string') &&
    isBetween(size, 0, Number.MAX_SAFE_INTEGER) &&
    isBetween(blockSize, 1, MAX_BLOCK_SIZE) &&
    isBetween(indexCrc, 0, 2 ** 32 - 1)
  );
}

/** The digest of a tier covers its palette, a line feed, and then all its symbols. */
async function beginDigest(palette: string, codec: Codec): Promise<Hasher> {
  const hasher = await codec.sha256();
  hasher.update(new TextEncoder().encode(`${palette}\n`));
  return hasher;
}

/** When a whole file is read, this many blocks are asked for at a time. */
const BLOCKS_PER_READ = 128;
/** Deflate packs no better than this, which bounds the memory that a file can ask for. */
const MAX_BYTES_PER_PACKED_BYTE = 1032;

/** Begins the work on each item before it waits for the one before, so that a codec's threads do not run dry. */
async function* oneAhead<Item, Result>(
  items: AsyncIterable<Item>,
  begin: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  let last: Promise<Result> | undefined;
  for await (const item of items) {
    const next = begin(item);
    // Its failure is heard when its turn comes, or not at all after an earlier one.
    next.catch(() => {});
    if (last) yield last;
    last = next;
  }
  if (last) yield last;
}

interface Block {
  readonly number: number;
  readonly offset: number;
  readonly length: number;
  readonly crc: number;
}

/** Where a file's blocks are, in 16 bytes for each: a large tier has millions. */
class BlockIndex {
  readonly length: number;
  /** Where the last block ends. */
  readonly end: number;
  readonly #entries: DataView;
  readonly #offsets: Float64Array;

  constructor(index: Uint8Array, firstOffset: number) {
    this.length = index.length / INDEX_ENTRY_BYTES;
    this.#entries = viewOf(index);
    this.#offsets = new Float64Array(this.length + 1).fill(firstOffset, 0, 1);
    for (let number = 0; number < this.length; number++)
      this.#offsets[number + 1] =
        this.#offsets[number] + this.#entries.getUint32(number * INDEX_ENTRY_BYTES, true);
    this.end = this.#offsets[this.length];
  }

  at(number: number): Block {
    const [offset, crc] = [
      this.#offsets[number],
      this.#entries.getUint32(number * INDEX_ENTRY_BYTES + 4, true),
    ];
    return { number, offset, length: this.#offsets[number + 1] - offset, crc };
  }
}

/** Unpacked blocks, for any number of files. */
export type BlockCache = Cache<Block, Symbols>;

/** One tier's file. Nothing in it is believed before its checksum has been tested. */
export class TierFile implements StoredTier {
  readonly header: TierHeader;
  readonly #origin: OpenFile;
  readonly #indexAt: number;
  readonly #cache: BlockCache;
  /** Only probes keep these, so that a solve does not hold the index of every tier that it has read. */
  #index: BlockIndex | undefined;
  readonly #probed = new Map<number, Block>();
  #palette: readonly (Value | undefined)[] | undefined;

  private constructor(origin: OpenFile, header: TierHeader, indexAt: number, cache: BlockCache) {
    this.header = header;
    this.#origin = origin;
    this.#indexAt = indexAt;
    this.#cache = cache;
  }

  /** Reads the header alone. */
  static async open(origin: OpenFile, cache: BlockCache = new Cache(0)): Promise<TierFile> {
    const { header, bodyAt } = await readEnvelope(origin, TIER_MAGIC, isTierHeader);
    return new TierFile(origin, header, bodyAt, cache);
  }

  async value(index: number): Promise<Value | undefined> {
    const { blockSize } = this.header;
    const [blocks, number] = [(this.#index ??= await this.#readIndex()), Math.floor(index / blockSize)];
    if (!(index >= 0 && number < blocks.length)) return undefined;
    let block = this.#probed.get(number);
    if (!block) this.#probed.set(number, (block = blocks.at(number)));
    const symbols = this.#cache.get(block) ?? (await this.#readBlock(block));
    const palette = this.#readPalette();
    if (symbols[index % blockSize] >= palette.length) throw damaged(this.#origin, 'a symbol has no value');
    return palette[symbols[index % blockSize]];
  }

  async values(tick?: FractionTick): Promise<TierValues> {
    const { size, digest } = this.header;
    const index = await this.#readIndex();
    const palette = this.#readPalette();
    const symbols = allocateSymbols(palette.length, size);
    const hasher = await beginDigest(this.header.palette, this.#origin.codec);
    for await (const bytes of this.#unpackInto(symbols, index, tick)) hasher.update(bytes);
    if (hasher.digest() !== digest) throw damaged(this.#origin, 'its values do not match their digest');
    return { palette, symbols };
  }

  /** Each block is tested against its checksum. The digest covers the whole, and is left to `values`. */
  async reader(): Promise<TierReader> {
    const { size, blockSize } = this.header;
    const index = await this.#readIndex();
    const palette = this.#readPalette();
    let symbols = allocateSymbols(palette.length, 0);
    const read = async (begin: number, end: number): Promise<Symbols> => {
      const [first, last] = [Math.floor(begin / blockSize), Math.ceil(end / blockSize)];
      if (symbols.length < (last - first) * blockSize)
        symbols = allocateSymbols(
          palette.length,
          (last - first + 1) * blockSize,
          this.#origin.codec.allocate,
        );
      for await (const _ of this.#unpackInto(symbols, index, undefined, first, last));
      return symbols.subarray(begin - first * blockSize, end - first * blockSize);
    };
    return { palette, size, read };
  }

  async check(tick?: FractionTick): Promise<void> {
    for await (const _ of this.#checkedRuns(await this.#readIndex(), tick));
  }

  #readPalette(): readonly (Value | undefined)[] {
    if (this.#palette) return this.#palette;
    const values = this.header.palette === '' ? [] : this.header.palette.split(' ').map(valueOfWord);
    if (values.includes(undefined)) throw damaged(this.#origin, 'its palette makes no sense');
    return (this.#palette = [undefined, ...values]);
  }

  #symbolBytes(): number {
    return allocateSymbols(this.#readPalette().length, 0).BYTES_PER_ELEMENT;
  }

  async #readIndex(): Promise<BlockIndex> {
    if (this.#index) return this.#index;
    const { size, blockSize, indexCrc } = this.header;
    const origin = this.#origin;
    const index = await readExactly(origin, this.#indexAt, Math.ceil(size / blockSize) * INDEX_ENTRY_BYTES);
    if (origin.codec.crc32(index) !== indexCrc) throw damaged(origin, 'its index fails its checksum');
    const blocks = new BlockIndex(index, this.#indexAt + index.length);
    const offset = blocks.end;
    if (offset !== origin.source.size)
      throw damaged(
        origin,
        offset > origin.source.size ? 'it is cut short' : 'it goes on after its last block',
      );
    if (size * this.#symbolBytes() > MAX_BYTES_PER_PACKED_BYTE * offset)
      throw damaged(origin, 'it is too short to hold its values');
    return blocks;
  }

  #checked(block: Block, packed: Uint8Array): Uint8Array {
    if (this.#origin.codec.crc32(packed) === block.crc) return packed;
    throw damaged(this.#origin, `block ${block.number} fails its checksum`);
  }

  /** The blocks with their packed bytes, as many at a time as are read together. */
  async *#checkedRuns(
    index: BlockIndex,
    tick: FractionTick | undefined,
    from = 0,
    to = Infinity,
  ): AsyncGenerator<[Block, Uint8Array][]> {
    const count = Math.min(to, index.length) - from;
    for (let first = 0; first < count; first += BLOCKS_PER_READ) {
      if (first > 0) await tick?.(first / count);
      const run = Array.from({ length: Math.min(BLOCKS_PER_READ, count - first) }, (_, i) =>
        index.at(from + first + i),
      );
      const [begin, last] = [run[0].offset, run[run.length - 1]];
      const bytes = await readExactly(this.#origin, begin, last.offset + last.length - begin);
      yield run.map((block) => {
        const at = block.offset - begin;
        return [block, this.#checked(block, bytes.subarray(at, at + block.length))];
      });
    }
  }

  /** Unpacks some blocks into the beginning of `symbols`, and gives their bytes in order as they are ready. */
  async *#unpackInto(
    symbols: Symbols,
    index: BlockIndex,
    tick: FractionTick | undefined,
    from = 0,
    to?: number,
  ): AsyncGenerator<Uint8Array> {
    const blockBytes = this.header.blockSize * symbols.BYTES_PER_ELEMENT;
    const unpack = ([block, packed]: [Block, Uint8Array]): Promise<Uint8Array> =>
      this.#unpack(block, packed, symbols.buffer, (block.number - from) * blockBytes);
    for await (const run of oneAhead(this.#checkedRuns(index, tick, from, to), (some) =>
      Promise.all(some.map(unpack)),
    ))
      yield* run;
  }

  #sizeOf({ number }: Block): number {
    const { size, blockSize } = this.header;
    return Math.min(blockSize, size - number * blockSize);
  }

  async #unpack(
    block: Block,
    packed: Uint8Array,
    buffer: ArrayBufferLike,
    offset: number,
  ): Promise<Uint8Array> {
    const into = new Uint8Array(buffer, offset, this.#sizeOf(block) * this.#symbolBytes());
    const bytes = await this.#origin.codec.inflate(packed, into.length, into).catch(() => undefined);
    if (bytes?.length !== into.length)
      throw damaged(this.#origin, `block ${block.number} cannot be unpacked`);
    if (bytes.buffer !== buffer) into.set(bytes);
    return into;
  }

  async #readBlock(block: Block): Promise<Symbols> {
    const packed = this.#checked(block, await readExactly(this.#origin, block.offset, block.length));
    const symbols = allocateSymbols(this.#readPalette().length, this.#sizeOf(block));
    await this.#unpack(block, packed, symbols.buffer, 0);
    this.#cache.set(block, symbols, symbols.byteLength);
    return symbols;
  }
}

/** A probe unpacks one block. Larger blocks pack hardly any better. */
const BLOCK_SIZE = 2 ** 14;
const SIZE_WORTH_HURRYING = 2 ** 24;
/** These are packed side by side, if the codec has threads. */
const BLOCKS_PER_BATCH = 128;

export interface TierName extends Label {
  readonly tier: string;
  readonly fingerprint: string;
}

export interface PackOptions {
  readonly tick?: FractionTick;
  readonly blockSize?: number;
  /** Takes the blocks as they are made. They are then left out of the result, which goes before them. */
  readonly spill?: (blocks: readonly Uint8Array[]) => Promise<void>;
}

/** The file of a tier, in parts. */
export async function packTier(
  name: TierName,
  values: TierValues | TierReader,
  codec: Codec,
  { tick, blockSize = BLOCK_SIZE, spill }: PackOptions = {},
): Promise<Uint8Array[]> {
  const reader = readerOf(values);
  const { size } = reader;
  const canonical = await canonicalValues(reader, tick);
  const palette = canonical.words.join(' ');
  const hasher = await beginDigest(palette, codec);
  const index = new Uint8Array(Math.ceil(size / blockSize) * INDEX_ENTRY_BYTES);
  const [entries, blocks] = [viewOf(index), [] as Uint8Array[]];
  const batchSize = BLOCKS_PER_BATCH * blockSize;
  const batches = [0, 1].map(() =>
    allocateSymbols(canonical.words.length + 1, Math.min(size, batchSize), codec.allocate),
  );
  function pack([begin, symbols]: [number, Symbols]): Promise<Uint8Array[]> {
    const packing: Promise<Uint8Array>[] = [];
    for (let at = 0; at < symbols.length; at += blockSize) {
      const end = Math.min(symbols.length, at + blockSize);
      const block = batches[(begin / batchSize) % 2].subarray(at, end);
      canonical.translate(symbols.subarray(at, end), block);
      const bytes = new Uint8Array(block.buffer, block.byteOffset, block.byteLength);
      hasher.update(bytes);
      packing.push(codec.deflate(bytes, size > SIZE_WORTH_HURRYING));
    }
    return Promise.all(packing);
  }
  let done = 0;
  for await (const batch of oneAhead(rangesOf(reader, batchSize), pack)) {
    if (done > 0) await tick?.((done * blockSize) / size);
    for (const block of batch) {
      entries.setUint32(done * INDEX_ENTRY_BYTES, block.length, true);
      entries.setUint32(done++ * INDEX_ENTRY_BYTES + 4, codec.crc32(block), true);
    }
    if (spill) await spill(batch);
    else blocks.push(...batch);
  }
  const header: TierHeader = {
    ...name,
    size,
    blockSize,
    indexCrc: codec.crc32(index),
    digest: hasher.digest(),
    palette,
  };
  return [...makeEnvelope(TIER_MAGIC, header, codec), index, ...blocks];
}

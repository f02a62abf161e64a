import { allocateSymbols, type Symbols, type TierReader, type TierValues } from '../core/space.ts';
import type { FractionTick, StoredTier } from '../core/store.ts';
import type { Value } from '../core/value.ts';
import { Cache } from './cache.ts';
import { oneAhead } from './codec.ts';
import { damaged, readEnvelope, readExactly, viewOf, type OpenFile } from './envelope.ts';
import { valueOfWord } from './palette.ts';
import { beginDigest, INDEX_ENTRY_BYTES, isTierHeader, TIER_MAGIC, type TierHeader } from './tier-header.ts';

/** When a whole file is read, this many blocks are asked for at a time. */
const BLOCKS_PER_READ = 128;
/** Deflate packs no better than this, which bounds the memory that a file can ask for. */
const MAX_BYTES_PER_PACKED_BYTE = 1032;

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
  /** Only probes cache the block index. Otherwise a solve would hold that of every tier that it has read. */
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

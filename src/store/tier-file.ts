import { allocateSymbols, type Symbols, type TierValues } from '../core/space.ts';
import type { FractionTick, StoredTier } from '../core/store.ts';
import type { Value } from '../core/value.ts';
import { Cache } from './cache.ts';
import { damaged, readEnvelope, readExactly, viewOf, type Origin } from './envelope.ts';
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

/** Unpacked blocks, for any number of files. */
export type BlockCache = Cache<Block, Symbols>;

/** One tier's file. Nothing in it is believed before its checksum has been tested. */
export class TierFile implements StoredTier {
  readonly header: TierHeader;
  readonly #origin: Origin;
  readonly #indexAt: number;
  readonly #cache: BlockCache;
  #blocks: readonly Block[] | undefined;
  #palette: readonly (Value | undefined)[] | undefined;

  private constructor(origin: Origin, header: TierHeader, indexAt: number, cache: BlockCache) {
    this.header = header;
    this.#origin = origin;
    this.#indexAt = indexAt;
    this.#cache = cache;
  }

  /** Reads the header alone. */
  static async open(origin: Origin, cache: BlockCache = new Cache(0)): Promise<TierFile> {
    const { header, bodyAt } = await readEnvelope(origin, TIER_MAGIC, isTierHeader);
    return new TierFile(origin, header, bodyAt, cache);
  }

  async value(index: number): Promise<Value | undefined> {
    const { blockSize } = this.header;
    const block = (this.#blocks ?? (await this.#readIndex())).at(Math.floor(index / blockSize));
    if (!block || !(index >= 0)) return undefined;
    const symbols = this.#cache.get(block) ?? (await this.#readBlock(block));
    const palette = this.#readPalette();
    if (symbols[index % blockSize] >= palette.length) throw damaged(this.#origin, 'a symbol has no value');
    return palette[symbols[index % blockSize]];
  }

  async values(tick?: FractionTick): Promise<TierValues> {
    const { size, blockSize, digest } = this.header;
    await this.#readIndex();
    const palette = this.#readPalette();
    const symbols = allocateSymbols(palette.length, size);
    const whole = new Uint8Array(symbols.buffer);
    const hasher = await beginDigest(this.header.palette, this.#origin.codec);
    for await (const [block, packed] of this.#checkedBlocks(tick)) {
      const bytes = await this.#unpack(block, packed);
      hasher.update(bytes);
      whole.set(bytes, block.number * blockSize * symbols.BYTES_PER_ELEMENT);
    }
    if (hasher.digest() !== digest) throw damaged(this.#origin, 'its values do not match their digest');
    return { palette, symbols };
  }

  async check(tick?: FractionTick): Promise<void> {
    for await (const _ of this.#checkedBlocks(tick));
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

  async #readIndex(): Promise<readonly Block[]> {
    if (this.#blocks) return this.#blocks;
    const { size, blockSize, indexCrc } = this.header;
    const origin = this.#origin;
    const index = await readExactly(origin, this.#indexAt, Math.ceil(size / blockSize) * INDEX_ENTRY_BYTES);
    if (origin.codec.crc32(index) !== indexCrc) throw damaged(origin, 'its index fails its checksum');
    const view = viewOf(index);
    const blocks: Block[] = [];
    let offset = this.#indexAt + index.length;
    for (let at = 0; at < index.length; at += INDEX_ENTRY_BYTES) {
      const length = view.getUint32(at, true);
      blocks.push({ number: blocks.length, offset, length, crc: view.getUint32(at + 4, true) });
      offset += length;
    }
    if (offset !== origin.source.size)
      throw damaged(
        origin,
        offset > origin.source.size ? 'it is cut short' : 'it goes on after its last block',
      );
    if (size * this.#symbolBytes() > MAX_BYTES_PER_PACKED_BYTE * offset)
      throw damaged(origin, 'it is too short to hold its values');
    return (this.#blocks ??= blocks);
  }

  #checked(block: Block, packed: Uint8Array): Uint8Array {
    if (this.#origin.codec.crc32(packed) === block.crc) return packed;
    throw damaged(this.#origin, `block ${block.number} fails its checksum`);
  }

  async *#checkedBlocks(tick: FractionTick | undefined): AsyncGenerator<[Block, Uint8Array]> {
    const blocks = await this.#readIndex();
    for (let first = 0; first < blocks.length; first += BLOCKS_PER_READ) {
      if (first > 0) await tick?.(first / blocks.length);
      const run = blocks.slice(first, first + BLOCKS_PER_READ);
      const [begin, last] = [run[0].offset, run[run.length - 1]];
      const bytes = await readExactly(this.#origin, begin, last.offset + last.length - begin);
      for (const block of run) {
        const at = block.offset - begin;
        yield [block, this.#checked(block, bytes.subarray(at, at + block.length))];
      }
    }
  }

  #sizeOf({ number }: Block): number {
    const { size, blockSize } = this.header;
    return Math.min(blockSize, size - number * blockSize);
  }

  async #unpack(block: Block, packed: Uint8Array): Promise<Uint8Array> {
    const length = this.#sizeOf(block) * this.#symbolBytes();
    const bytes = await this.#origin.codec.inflate(packed, length).catch(() => undefined);
    if (bytes?.length !== length) throw damaged(this.#origin, `block ${block.number} cannot be unpacked`);
    return bytes;
  }

  async #readBlock(block: Block): Promise<Symbols> {
    const packed = this.#checked(block, await readExactly(this.#origin, block.offset, block.length));
    const bytes = await this.#unpack(block, packed);
    const symbols = allocateSymbols(this.#readPalette().length, this.#sizeOf(block));
    new Uint8Array(symbols.buffer).set(bytes);
    this.#cache.set(block, symbols, bytes.length);
    return symbols;
  }
}

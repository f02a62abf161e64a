import {
  allocateSymbols,
  rangesOf,
  readerOf,
  type Symbols,
  type TierReader,
  type TierValues,
} from '../core/space.ts';
import type { FractionTick, Label } from '../core/store.ts';
import { oneAhead, type Codec } from './codec.ts';
import { makeEnvelope, viewOf } from './envelope.ts';
import { canonicalValues } from './palette.ts';
import { beginDigest, INDEX_ENTRY_BYTES, TIER_MAGIC, type TierHeader } from './tier-header.ts';

/** A probe unpacks one block. Larger blocks pack hardly any better. */
const BLOCK_SIZE = 2 ** 14;
const SIZE_WORTH_HURRYING = 2 ** 24;
/** This many blocks are packed at once, in parallel if the codec has threads. */
const BLOCKS_PER_BATCH = 128;

export interface TierName extends Label {
  readonly tier: string;
  readonly fingerprint: string;
}

export interface PackOptions {
  readonly tick?: FractionTick;
  readonly blockSize?: number;
  /**
   * Receives the packed blocks as they are made. The result then has only the header and the index, which go before the
   * blocks in the file.
   */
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
  // One batch is filled while the codec reads the other.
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

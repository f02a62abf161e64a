import type { TierValues } from '../core/space.ts';
import type { FractionTick } from '../core/store.ts';
import type { Codec } from './codec.ts';
import { makeEnvelope, viewOf } from './envelope.ts';
import type { Label } from './label.ts';
import { canonicalValues } from './palette.ts';
import { beginDigest, INDEX_ENTRY_BYTES, TIER_MAGIC, type TierHeader } from './tier-header.ts';

/** A probe unpacks one block. Larger blocks pack hardly any better. */
const BLOCK_SIZE = 2 ** 14;
/** These are packed side by side, if the codec has threads. */
const BLOCKS_PER_BATCH = 128;

export interface TierName extends Label {
  readonly tier: string;
  readonly fingerprint: string;
}

function indexOf(blocks: readonly Uint8Array[], codec: Codec): Uint8Array {
  const index = new Uint8Array(blocks.length * INDEX_ENTRY_BYTES);
  const view = viewOf(index);
  blocks.forEach((block, number) => {
    view.setUint32(number * INDEX_ENTRY_BYTES, block.length, true);
    view.setUint32(number * INDEX_ENTRY_BYTES + 4, codec.crc32(block), true);
  });
  return index;
}

/** The file of a tier, in parts. */
export async function packTier(
  name: TierName,
  values: TierValues,
  codec: Codec,
  { tick, blockSize = BLOCK_SIZE }: { tick?: FractionTick; blockSize?: number } = {},
): Promise<Uint8Array[]> {
  const size = values.symbols.length;
  const canonical = await canonicalValues(values, tick);
  const palette = canonical.words.join(' ');
  const hasher = await beginDigest(palette, codec);
  const blocks: Uint8Array[] = [];
  for (let begin = 0; begin < size;) {
    if (begin > 0) await tick?.(begin / size);
    const batch: Promise<Uint8Array>[] = [];
    for (; begin < size && batch.length < BLOCKS_PER_BATCH; begin += blockSize) {
      const bytes = canonical.bytesOf(begin, begin + blockSize);
      hasher.update(bytes);
      batch.push(codec.deflate(bytes));
    }
    blocks.push(...(await Promise.all(batch)));
  }
  const index = indexOf(blocks, codec);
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

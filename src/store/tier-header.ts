// What the reader and the writer of a tier's file agree on.
import type { Label } from '../core/store.ts';
import type { Codec, Hasher } from './codec.ts';
import { isFingerprint } from './fingerprint.ts';
import { isLabel } from './manifest.ts';

export const TIER_MAGIC = 'RETROTBL';
export const TIER_EXTENSION = '.tier';
/** The index has, for each block, its packed length and its CRC. */
export const INDEX_ENTRY_BYTES = 8;
const MAX_BLOCK_SIZE = 2 ** 20;

/** docs/internals/table-format.md explains each field. */
export interface TierHeader extends Label {
  readonly tier: string;
  readonly fingerprint: string;
  readonly size: number;
  readonly blockSize: number;
  readonly indexCrc: number;
  readonly digest: string;
  readonly palette: string;
}

export function isTierHeader(header: Partial<TierHeader>): boolean {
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
export async function beginDigest(palette: string, codec: Codec): Promise<Hasher> {
  const hasher = await codec.sha256();
  hasher.update(new TextEncoder().encode(`${palette}\n`));
  return hasher;
}

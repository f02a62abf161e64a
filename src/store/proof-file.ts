// The file in which a search keeps its dearest results. docs/internals/table-format.md is the specification.
import type { Label } from '../core/store.ts';
import type { Codec } from './codec.ts';
import { damaged, makeEnvelope, readEnvelope, readExactly, type OpenFile } from './envelope.ts';
import { isFingerprint } from './fingerprint.ts';
import { isLabel } from './manifest.ts';

export const PROOFS_EXTENSION = '.proofs';
const PROOFS_MAGIC = 'RETROPRF';

interface ProofsHeader extends Label {
  readonly fingerprint: string;
  readonly crc: number;
}

export function packProofs(name: Omit<ProofsHeader, 'crc'>, results: Uint8Array, codec: Codec): Uint8Array[] {
  return [...makeEnvelope(PROOFS_MAGIC, { ...name, crc: codec.crc32(results) }, codec), results];
}

export function readProofsHeader(origin: OpenFile): Promise<{ header: ProofsHeader; bodyAt: number }> {
  return readEnvelope<ProofsHeader>(
    origin,
    PROOFS_MAGIC,
    (header) => isLabel(header) && isFingerprint(header.fingerprint),
  );
}

export async function readProofs(origin: OpenFile, fingerprint: string): Promise<Uint8Array> {
  const { header, bodyAt } = await readProofsHeader(origin);
  if (header.fingerprint !== fingerprint) throw damaged(origin, 'the file belongs to other rules');
  const results = await readExactly(origin, bodyAt, origin.source.size - bodyAt);
  if (origin.codec.crc32(results) !== header.crc) throw damaged(origin, 'it fails its checksum');
  return results;
}

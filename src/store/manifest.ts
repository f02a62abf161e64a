// A manifest lists the tiers that were stored for one variant. No value depends on it: it tells a tier that was
// lost from one that was never solved, and tells which variants share a tier.
import type { Codec } from './codec.ts';
import { damaged, makeEnvelope, readEnvelope, type Origin } from './envelope.ts';
import { isFingerprint } from './fingerprint.ts';
import { isLabel, isObjectOf, type Label } from './label.ts';

const MANIFEST_MAGIC = 'RETROVAR';
export const MANIFEST_EXTENSION = '.variant';

export interface Manifest extends Label {
  /** From each tier's name to its fingerprint. */
  readonly tiers: Readonly<Record<string, string>>;
}

export function packManifest(manifest: Manifest, codec: Codec): Uint8Array[] {
  return makeEnvelope(MANIFEST_MAGIC, manifest, codec);
}

export async function readManifest(origin: Origin): Promise<Manifest> {
  const isManifest = (fields: Partial<Manifest>): boolean =>
    isLabel(fields) && isObjectOf(fields.tiers, isFingerprint);
  const { header, bodyAt } = await readEnvelope(origin, MANIFEST_MAGIC, isManifest);
  if (bodyAt !== origin.source.size) throw damaged(origin, 'it goes on after its end');
  return header;
}

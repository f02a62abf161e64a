// A manifest lists the tiers that were stored for one variant. No value depends on it: it tells a tier that was
// lost from one that was never solved, and tells which variants share a tier.
import type { Game } from '../core/game.ts';
import type { Label } from '../core/store.ts';
import { CLOCK_OPTION } from '../core/quiet-limit.ts';
import type { Codec } from './codec.ts';
import { damaged, makeEnvelope, readEnvelope, type OpenFile } from './envelope.ts';
import { fingerprintOfText, isFingerprint } from './fingerprint.ts';
import type { Folder } from './folder.ts';

export function labelOf<P>({ name, title, options, quietLimit }: Game<P>): Label {
  // The clock is left out of the label, because one table serves every setting of it.
  const kept = Object.entries(options).filter(([option]) => !quietLimit || option !== CLOCK_OPTION);
  return { game: name, title, options: Object.fromEntries(kept) };
}

/** Equal for two labels exactly when they name the same variant. */
export function labelKey({ game, options }: Label): string {
  return JSON.stringify([game, Object.entries(options)]);
}

/** Whether this is an object whose values all pass the test. */
function isObjectOf(given: unknown, test: (value: unknown) => boolean): boolean {
  return typeof given === 'object' && given !== null && Object.values(given).every(test);
}

export function isLabel({ game, title, options }: Partial<Label>): boolean {
  const isText = (value: unknown): boolean => typeof value === 'string';
  return isText(game) && isText(title) && isObjectOf(options, isText);
}

const MANIFEST_MAGIC = 'RETROVAR';
export const MANIFEST_EXTENSION = '.variant';

export interface Manifest extends Label {
  /** From each tier's name to its fingerprint. */
  readonly tiers: Readonly<Record<string, string>>;
}

/** `rules` is text that changes whenever the rules do. */
export function manifestName(label: Label, rules: string): string {
  return fingerprintOfText(`${labelKey(label)}\n${rules}`) + MANIFEST_EXTENSION;
}

export function packManifest(manifest: Manifest, codec: Codec): Uint8Array[] {
  return makeEnvelope(MANIFEST_MAGIC, manifest, codec);
}

export async function readManifest(origin: OpenFile): Promise<Manifest> {
  const isManifest = (fields: Partial<Manifest>): boolean =>
    isLabel(fields) && isObjectOf(fields.tiers, isFingerprint);
  const { header, bodyAt } = await readEnvelope(origin, MANIFEST_MAGIC, isManifest);
  if (bodyAt !== origin.source.size) throw damaged(origin, 'it goes on after its end');
  return header;
}

/** The manifests of a folder that can be read, by the names of their files. */
export async function manifestsIn(folder: Folder, codec: Codec): Promise<Map<string, Manifest>> {
  const manifests = new Map<string, Manifest>();
  for (const file of (await folder.list?.().catch(() => undefined)) ?? []) {
    if (!file.endsWith(MANIFEST_EXTENSION)) continue;
    const manifest = await folder
      .open(file)
      .then((source) => source && readManifest({ source, codec, subject: file }))
      .catch(() => undefined);
    if (manifest) manifests.set(file, manifest);
  }
  return manifests;
}

// What a table directory holds, told from its files alone.
import { StoreError, type Label } from '../core/store.ts';
import type { Codec } from './codec.ts';
import { damaged, unreadable, type OpenFile } from './envelope.ts';
import type { Folder } from './folder.ts';
import { KEYS_EXTENSION, readKeysHeader } from './key-file.ts';
import { labelKey, MANIFEST_EXTENSION, readManifest, type Manifest } from './manifest.ts';
import { PROOFS_EXTENSION, readProofsHeader } from './proof-file.ts';
import { TierFile } from './tier-file.ts';
import { TIER_EXTENSION } from './tier-header.ts';

export interface ListedTier {
  readonly name: string;
  readonly file: string;
  readonly positions: number;
  readonly bytes: number;
  /** The hash of the tier's values. It is the same for any engine, thread count and machine. */
  readonly digest: string;
}

/** What is stored for one variant. Variants may share tiers. */
export interface ListedTable extends Label {
  readonly tiers: readonly ListedTier[];
  /** The tiers that were stored once, and are now gone or cannot be opened. */
  readonly missing: readonly string[];
  readonly bytes: number;
  /** The hash of the digests of its tiers. */
  readonly digest: string;
  /** Null for tiers that no manifest lists, as after a solve that was killed. */
  readonly manifest: string | null;
  /** The files that list its positions, in a game whose positions are found by exploring. */
  readonly keyFiles: readonly string[];
}

export interface Inventory {
  readonly tables: readonly ListedTable[];
  /** The files that cannot be opened. */
  readonly faults: readonly { readonly file: string; readonly code: string; readonly message: string }[];
  /** The size of all the files. A file that several tables share counts once. */
  readonly bytes: number;
}

/** Whether a file of this name is the store's. */
export function isTableFile(name: string): boolean {
  return (
    /^[0-9a-f]{32}$/.test(name.slice(0, 32)) &&
    [TIER_EXTENSION, MANIFEST_EXTENSION, KEYS_EXTENSION, PROOFS_EXTENSION].includes(name.slice(32))
  );
}

interface FolderContents {
  readonly tiers: Map<string, { label: Label; tier: ListedTier }>;
  readonly manifests: Map<string, Manifest>;
  readonly keys: { label: Label; file: string; bytes: number }[];
}

async function readInto(
  { tiers, manifests, keys }: FolderContents,
  file: string,
  origin: OpenFile,
): Promise<void> {
  if (file.endsWith(MANIFEST_EXTENSION)) return void manifests.set(file, await readManifest(origin));
  if (!file.endsWith(TIER_EXTENSION)) {
    const { game, title, options } = (
      await (file.endsWith(KEYS_EXTENSION) ? readKeysHeader : readProofsHeader)(origin)
    ).header;
    return void keys.push({ label: { game, title, options }, file, bytes: origin.source.size });
  }
  const { header } = await TierFile.open(origin);
  const { tier: name, size: positions, digest, fingerprint } = header;
  if (file !== fingerprint + TIER_EXTENSION) throw damaged(origin, 'the file holds another tier');
  const label = { game: header.game, title: header.title, options: header.options };
  tiers.set(fingerprint, { label, tier: { name, file, positions, bytes: origin.source.size, digest } });
}

/** A manifest for each variant that wrote tiers which no manifest lists. */
function unlisted({ tiers, manifests, keys }: FolderContents): Manifest[] {
  const listed = new Set([...manifests.values()].flatMap((manifest) => Object.values(manifest.tiers)));
  const groups: { label: Label; entries: Map<string, string> }[] = [];
  for (const [fingerprint, { label, tier }] of tiers) {
    if (listed.has(fingerprint)) continue;
    const group = groups.find(
      (one) => labelKey(one.label) === labelKey(label) && !one.entries.has(tier.name),
    );
    if (group) group.entries.set(tier.name, fingerprint);
    else groups.push({ label, entries: new Map([[tier.name, fingerprint]]) });
  }
  for (const { label } of keys)
    if (
      ![...manifests.values(), ...groups.map((group) => group.label)].some(
        (other) => labelKey(other) === labelKey(label),
      )
    )
      groups.push({ label, entries: new Map() });
  return groups.map(({ label, entries }) => ({ ...label, tiers: Object.fromEntries(entries) }));
}

async function tableOf(
  manifest: Manifest,
  file: string | null,
  contents: FolderContents,
  codec: Codec,
): Promise<ListedTable> {
  const { game, title, options } = manifest;
  const [tiers, missing]: [ListedTier[], string[]] = [[], []];
  for (const [name, fingerprint] of Object.entries(manifest.tiers)) {
    const found = contents.tiers.get(fingerprint);
    if (found) tiers.push({ ...found.tier, name });
    else missing.push(name);
  }
  const hasher = await codec.sha256();
  for (const line of tiers.map(({ digest }) => `${digest}\n`).sort())
    hasher.update(new TextEncoder().encode(line));
  const keys = contents.keys.filter(({ label }) => labelKey(label) === labelKey(manifest));
  const bytes = [...tiers, ...keys].reduce((sum, one) => sum + one.bytes, 0);
  const keyFiles = keys.map((one) => one.file);
  return { game, title, options, bytes, digest: hasher.digest(), manifest: file, keyFiles, missing, tiers };
}

/** Reads the headers of these files. */
export async function takeInventory(
  folder: Folder,
  files: readonly string[],
  codec: Codec,
): Promise<Inventory> {
  const contents: FolderContents = { tiers: new Map(), manifests: new Map(), keys: [] };
  const faults: Inventory['faults'][number][] = [];
  let bytes = 0;
  for (const file of files.filter(isTableFile).sort()) {
    const subject = folder.locate?.(file) ?? file;
    try {
      const source = await folder.open(file);
      bytes += source?.size ?? 0;
      if (source) await readInto(contents, file, { source, codec, subject });
    } catch (error) {
      const { code, message } = error instanceof StoreError ? error : unreadable(subject, error);
      faults.push({ file, code, message });
    }
  }
  const tables: ListedTable[] = [];
  for (const [file, manifest] of contents.manifests)
    tables.push(await tableOf(manifest, file, contents, codec));
  for (const manifest of unlisted(contents)) tables.push(await tableOf(manifest, null, contents, codec));
  return { tables: tables.sort((a, b) => (labelKey(a) < labelKey(b) ? -1 : 1)), faults, bytes };
}

/** The files that only these tables use. Manifests come first, so that no tier seems lost while they are removed. */
export function filesOnlyOf(some: readonly ListedTable[], { tables }: Inventory): string[] {
  const filesOf = (table: ListedTable): string[] => [
    ...table.tiers.map(({ file }) => file),
    ...table.keyFiles,
  ];
  const used = new Set(tables.filter((table) => !some.includes(table)).flatMap(filesOf));
  const manifests = some.flatMap(({ manifest }) => manifest ?? []);
  return [...manifests, ...new Set(some.flatMap(filesOf).filter((file) => !used.has(file)))];
}

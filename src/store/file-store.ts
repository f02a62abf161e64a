import { messageOf } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Tier, TierReader, TierValues } from '../core/space.ts';
import {
  StoreError,
  type Disk,
  type FractionTick,
  type KeySource,
  type KeyTable,
  type Scratch,
  type Store,
  type StoredKeyList,
  type StoredTable,
  type StoredTier,
} from '../core/store.ts';
import { Cache } from './cache.ts';
import type { Codec } from './codec.ts';
import { checkVersion, damaged, unreadable, type OpenFile } from './envelope.ts';
import { fingerprintOf, fingerprintOfText } from './fingerprint.ts';
import { WriteError, type Folder } from './folder.ts';
import { KEYS_EXTENSION, openKeys, packKeys } from './key-file.ts';
import { labelOf, manifestName, manifestsIn, packManifest, readManifest, type Manifest } from './manifest.ts';
import { packProofs, PROOFS_EXTENSION, readProofs } from './proof-file.ts';
import { packTier, type PackOptions } from './pack-tier.ts';
import { TierFile, type BlockCache } from './tier-file.ts';
import { TIER_EXTENSION, TIER_MAGIC } from './tier-header.ts';

const CACHE_BYTES = 2 ** 25;
/** A tier with more indexes than this is written to its file block by block, and not packed in memory first. */
const MAX_PACKED_IN_MEMORY = 2 ** 24;

function isNewer(error: unknown): boolean {
  return error instanceof StoreError && error.code === 'newer-table';
}

class FileTable<P> implements StoredTable<P> {
  readonly offloads: boolean;
  readonly disk: Disk<P> | undefined;
  readonly #game: Game<P>;
  readonly #folder: Folder;
  readonly #codec: Codec;
  readonly #cache: BlockCache;
  readonly #manifests: () => Promise<Map<string, Manifest>>;
  /** The fingerprints of the tiers that were found or saved, by name. */
  readonly #present = new Map<string, string>();
  /** The fingerprints in the manifest, when it was first needed. */
  #listed: Promise<Set<string>> | undefined;

  constructor(
    game: Game<P>,
    folder: Folder,
    codec: Codec,
    cache: BlockCache,
    manifests: () => Promise<Map<string, Manifest>>,
  ) {
    this.offloads = folder.write !== undefined;
    this.#game = game;
    this.#folder = folder;
    this.#codec = codec;
    this.#cache = cache;
    this.#manifests = manifests;
    const { disk } = folder;
    const scratch = (name: string | undefined): Scratch | undefined =>
      name === undefined ? undefined : disk!.scratch(name, labelOf(game));
    this.disk = disk && {
      place: disk.place,
      freeBytes: () => disk.freeBytes(),
      scratch: (tier) => scratch(fingerprintOf(tier)),
      keysScratch: (definition) => scratch(fingerprintOfText(definition))!,
      save: (tier, values, tick) => this.save(tier, values, tick),
    };
  }

  #subject(what: string, file: string): string {
    return `${what} of ${this.#game.title} (${this.#folder.locate?.(file) ?? file})`;
  }

  async #open(what: string, file: string): Promise<OpenFile | undefined> {
    const subject = this.#subject(what, file);
    const source = await this.#folder.open(file).catch((error: unknown) => {
      throw unreadable(subject, error);
    });
    return source && { source, subject, codec: this.#codec };
  }

  #notSaved(what: string, file: string, cause: unknown): never {
    const message = `${this.#subject(what, file)} cannot be saved: ${messageOf(cause)}.`;
    throw new StoreError('not-saved', `${message} The answer is not affected.`, { cause });
  }

  async find(tier: Tier<P>): Promise<StoredTier | undefined> {
    const fingerprint = fingerprintOf(tier);
    if (fingerprint === undefined) return undefined;
    const [what, name] = [`tier ${tier.name}`, fingerprint + TIER_EXTENSION];
    let origin = await this.#open(what, name);
    if (!origin) {
      if (!(await this.#wasStored(fingerprint))) return undefined;
      // Another process may have written both the tier and the manifest since the first look.
      origin = await this.#open(what, name);
      if (!origin) throw new StoreError('missing-table', `${this.#subject(what, name)} is missing.`);
    }
    const file = await TierFile.open(origin, this.#cache);
    if (file.header.fingerprint !== fingerprint || file.header.size !== tier.size)
      throw damaged(origin, 'the file holds another tier');
    this.#present.set(tier.name, fingerprint);
    return file;
  }

  async save(
    tier: Tier<P>,
    values: TierValues | TierReader,
    tick?: FractionTick,
  ): Promise<StoredTier | undefined> {
    const fingerprint = this.#folder.write && fingerprintOf(tier);
    if (fingerprint === undefined) return undefined;
    const [what, file] = [`tier ${tier.name}`, fingerprint + TIER_EXTENSION];
    const existing = this.#open(what, file).then((origin) => origin && checkVersion(origin, TIER_MAGIC));
    if (await existing.catch(isNewer)) return undefined;
    const name = { ...labelOf(this.#game), tier: tier.name, fingerprint };
    await this.#write(what, file, tier.size, (spill) => packTier(name, values, this.#codec, { tick, spill }));
    await this.#folder.disk?.scratch(fingerprint).remove();
    return this.find(tier);
  }

  /** `bytes` is about how large the file is before it is packed. */
  async #write(
    what: string,
    file: string,
    bytes: number,
    pack: (spill?: PackOptions['spill']) => Promise<Uint8Array[]>,
  ): Promise<void> {
    const { disk } = this.#folder;
    const refuse = (error: unknown): never => this.#notSaved(what, file, error);
    if (!disk || bytes <= MAX_PACKED_IN_MEMORY) return this.#folder.write!(file, await pack()).catch(refuse);
    await disk
      .writeLarge(file, pack)
      .catch((error: unknown) =>
        error instanceof WriteError ? refuse(error) : Promise.reject(error as Error),
      );
  }

  async findKeys(definition: string): Promise<KeyTable<StoredKeyList> | undefined> {
    const fingerprint = fingerprintOfText(definition);
    const file = await this.#open('the list of positions', fingerprint + KEYS_EXTENSION);
    return file && openKeys(file, fingerprint);
  }

  async saveKeys(definition: string, keys: KeyTable<KeySource>, tick?: FractionTick): Promise<void> {
    if (!this.#folder.write) return;
    const name = { ...labelOf(this.#game), fingerprint: fingerprintOfText(definition) };
    const bytes = keys.lists.reduce((sum, list) => sum + 4 * keys.width * list.keys.size, 0);
    await this.#write('the list of positions', name.fingerprint + KEYS_EXTENSION, bytes, (spill) =>
      packKeys(name, keys, this.#codec, { tick, spill }),
    );
  }

  async findProofs(definition: string): Promise<Uint8Array | undefined> {
    const fingerprint = fingerprintOfText(definition);
    const file = await this.#open('the search', fingerprint + PROOFS_EXTENSION);
    return file && readProofs(file, fingerprint);
  }

  async saveProofs(definition: string, results: () => Uint8Array): Promise<void> {
    const fingerprint = fingerprintOfText(definition);
    const file = fingerprint + PROOFS_EXTENSION;
    await this.#folder
      .write?.(file, packProofs({ ...labelOf(this.#game), fingerprint }, results(), this.#codec))
      .catch((error: unknown) => this.#notSaved('the search', file, error));
  }

  /** Edited rules get a manifest of their own, since the fingerprint of their start differs. */
  #manifestName(): string {
    const { space, start, identity } = this.#game;
    const first = space?.tierOf(start);
    return manifestName(labelOf(this.#game), (first && fingerprintOf(first)) ?? identity ?? '');
  }

  async notedTiers(): Promise<string[]> {
    const { identity = '' } = this.#game;
    const own = await this.#readManifest().catch(() => new Map<string, string>());
    if (own.size > 0) return [...own.keys()];
    return [...(await this.#manifests())].flatMap(([file, manifest]) =>
      file === manifestName(manifest, identity) ? Object.keys(manifest.tiers) : [],
    );
  }

  async #readManifest(): Promise<Map<string, string>> {
    const origin = await this.#open('the manifest', this.#manifestName());
    return new Map(origin && Object.entries((await readManifest(origin)).tiers));
  }

  async #wasStored(fingerprint: string): Promise<boolean> {
    this.#listed ??= this.#readManifest().then(
      (tiers) => new Set(tiers.values()),
      () => new Set(),
    );
    return (await this.#listed).has(fingerprint);
  }

  async checkManifest(): Promise<void> {
    await this.#readManifest();
  }

  async saveManifest(): Promise<void> {
    if (!this.#folder.write || this.#present.size === 0) return;
    let fault: StoreError | undefined;
    const listed = await this.#readManifest().catch((error: unknown) => {
      // A manifest that could not be read may list other tiers, so it is not overwritten. Only a damaged one is.
      if (!(error instanceof StoreError) || error.code !== 'damaged-table') throw error;
      fault = error;
      return new Map<string, string>();
    });
    if ([...this.#present].every(([name, fingerprint]) => listed.get(name) === fingerprint)) return;
    const tiers = Object.fromEntries(
      [...listed, ...this.#present].sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0)),
    );
    const file = this.#manifestName();
    await this.#folder
      .write(file, packManifest({ ...labelOf(this.#game), tiers }, this.#codec))
      .catch((error: unknown) => this.#notSaved('the manifest', file, error));
    if (fault) throw new StoreError(fault.code, `${fault.message} It was written again.`);
  }
}

/** A store that has a file for each tier, in any folder: a directory, a web server, a browser's database. */
export function fileStore(folder: Folder, codec: Codec): Store {
  const cache: BlockCache = new Cache(CACHE_BYTES);
  let listed: Promise<Map<string, Manifest>> | undefined;
  const manifests = (): Promise<Map<string, Manifest>> => (listed ??= manifestsIn(folder, codec));
  return { open: (game) => new FileTable(game, folder, codec, cache, manifests) };
}

import { RetrosolveError } from './errors.ts';
import type { Game } from './game.ts';
import type { Coverage, Tier, TierReader, TierValues } from './space.ts';
import type { Value } from './value.ts';

export type StoreErrorCode =
  'damaged-table' | 'missing-table' | 'newer-table' | 'unreadable-table' | 'not-saved' | 'lost-scratch';

/** Something stored cannot be used, or something cannot be stored. The message names it and gives the cause. */
export class StoreError extends RetrosolveError {
  override name = 'StoreError';
  declare readonly code: StoreErrorCode;

  constructor(code: StoreErrorCode, message: string, options?: ErrorOptions) {
    super(code, message, options);
  }
}

/** Which variant a file was written for. It is for people: tiers are found by fingerprint alone. */
export interface Label {
  readonly game: string;
  readonly title: string;
  readonly options: Readonly<Record<string, string>>;
}

/** Awaited now and then during long reading or writing, with the share that is done. It may reject, to stop the work. */
export type FractionTick = (fraction: number) => Promise<void>;

/** One tier in a store. Each method gives the right answer or rejects with a `StoreError`. */
export interface StoredTier {
  /** Reads no more than it must. Undefined at a hole. */
  value(index: number): Promise<Value | undefined>;
  values(tick?: FractionTick): Promise<TierValues>;
  reader?(): Promise<TierReader>;
  /** Tests every checksum, and unpacks nothing. */
  check(tick?: FractionTick): Promise<void>;
}

/** Files that hold the unfinished work on one tier. They outlast the process, and others may share them. */
export interface Scratch {
  /** False unless the file is there, whole, and of just this length. */
  read(name: string, into: Uint8Array): Promise<boolean>;
  /** Rejects with a `StoreError`. */
  write(name: string, bytes: Uint8Array): Promise<void>;
  /** Without a name, removes all. */
  remove(name?: string): Promise<void>;
}

/** What a store on a disk offers for tiers that do not fit in memory. */
export interface Disk<P = unknown> {
  /** Where it is, for messages. */
  readonly place: string;
  freeBytes(): number;
  /** Undefined for a tier that cannot be stored. */
  scratch(tier: Tier<P>): Scratch | undefined;
  /** For finding the keys that have this definition. */
  keysScratch(definition: string): Scratch;
  /** As `StoredTable.save`. It removes the tier's scratch files, and what it returns has a `reader`. */
  save(tier: Tier<P>, values: TierReader, tick?: FractionTick): Promise<StoredTier | undefined>;
}

/** The size of the blocks in which keys are saved. */
export const KEYS_PER_BLOCK = 2 ** 14;

/** Ascending keys. A block lasts until the next is asked for. */
export interface KeySource {
  readonly size: number;
  readonly blockSize: number;
  block(number: number): Promise<Uint32Array>;
}

/** Ascending keys that are read a block at a time. */
export interface StoredKeyList extends KeySource {
  /** The first key of each block. */
  readonly firstKeys: Uint32Array;
  /** Where a block can be read without waiting, so that none need be held. */
  blockNow?(number: number): Uint32Array;
  /** Tests every checksum, and unpacks nothing. */
  check?(tick?: FractionTick): Promise<void>;
}

/** Which positions a table has, where they were found by exploring: a list of keys for each tier. */
export interface KeyTable<Keys> {
  readonly coverage: Coverage;
  /** The 32-bit words of a key, the least significant first. */
  readonly width: number;
  readonly lists: readonly {
    readonly level: number;
    /** The other levels into which its moves lead. */
    readonly reached: readonly number[];
    /** How many keys come before those with the second player to move. */
    readonly split: number;
    readonly keys: Keys;
  }[];
}

/** A store as one variant sees it. Each method may reject with a `StoreError`. */
export interface StoredTable<P = unknown> {
  /** Whether saving a tier takes it out of memory. */
  readonly offloads: boolean;
  readonly disk?: Disk<P>;

  /** Undefined for a tier that was never stored. */
  find(tier: Tier<P>): Promise<StoredTier | undefined>;
  /** Undefined where the store does not take the tier. */
  save(tier: Tier<P>, values: TierValues, tick?: FractionTick): Promise<StoredTier | undefined>;
  /** Notes that the tiers found and saved so far belong to the variant, so that their loss will be noticed. */
  saveManifest(): Promise<void>;
  /** Tests that note. */
  checkManifest(): Promise<void>;
  /** For a game without a space: the names of the tiers that were noted for its rules, even under another name of the game. */
  notedTiers?(): Promise<readonly string[]>;
  /** `definition` is everything on which the keys depend. */
  findKeys?(definition: string): Promise<KeyTable<StoredKeyList> | undefined>;
  saveKeys?(definition: string, keys: KeyTable<KeySource>, tick?: FractionTick): Promise<void>;
  /** What a search has proved. `definition` is everything on which the meaning of the bytes depends. */
  findProofs?(definition: string): Promise<Uint8Array | undefined>;
  saveProofs?(definition: string, results: () => Uint8Array): Promise<void>;
}

/** Where solved tiers are kept. They are found by what they depend on, so variants share them. */
export interface Store {
  open<P>(game: Game<P>): StoredTable<P>;
}

/** Whether the game has a stored table that was numbered by exploring, and none by keys. */
export async function isStoredAsExplored<P>(game: Game<P>, store: Store | undefined): Promise<boolean> {
  const names = (await store?.open(game).notedTiers?.()) ?? [];
  return names.length > 0 && names.every((name) => name === 'explored');
}

import { checkArguments, whole } from '../../core/arguments.ts';
import type { Game } from '../../core/game.ts';
import type { Space, Tier } from '../../core/space.ts';
import { isStoredAsExplored, type Store, type StoredTable } from '../../core/store.ts';
import { makeTick } from '../../core/supervision.ts';
import { allTiers, spaceOf } from '../../solve/solve.ts';
import { withPlainMoves } from './derive.ts';
import { deriveBatch } from './derive-batch.ts';
import {
  rethrow,
  TableVerifier,
  type Deriver,
  type TableFault,
  type VerifiedTier,
  type VerifyOptions,
} from './table-verifier.ts';

export type { Deriver, TableFault, VerifiedTier, VerifyOptions };

export interface Verification {
  /** Something is stored, and no fault was found in it. */
  readonly sound: boolean;
  /** Every tier of the game is stored. */
  readonly complete: boolean;
  readonly sampled: boolean;
  readonly checked: number;
  readonly faults: readonly TableFault[];
  readonly tiers: readonly VerifiedTier[];
}

export function deriverOnThisThread<P>(): Deriver<P> {
  return { concurrency: 1, batchSize: 2 ** 11, prepare: (values) => values, derive: deriveBatch };
}

/** The game's space, from its stored keys if it has any. Where they cannot be used, they are found again and not stored. */
async function storedSpace<P>(
  game: Game<P>,
  table: StoredTable<P>,
  options: VerifyOptions,
): Promise<{ space: Space<P>; keyFaults: TableFault[]; lacksKeys: boolean }> {
  const keyFaults: TableFault[] = [];
  let lacksKeys = false;
  const findKeys: StoredTable['findKeys'] = async (definition) => {
    const keys = await table.findKeys?.(definition).catch(rethrow);
    lacksKeys ||= table.findKeys !== undefined && keys === undefined;
    return keys;
  };
  if (game.plain && !game.space && (await isStoredAsExplored(game, options.store))) {
    const space = await spaceOf(game, { ...options, store: undefined, engine: 'general' });
    return { space, keyFaults, lacksKeys };
  }
  const space = await spaceOf(game, {
    ...options,
    store: {
      open: () =>
        ({
          findKeys,
          notedTiers: table.notedTiers?.bind(table),
          find: (tier) => table.find(tier as Tier<P>).catch(() => undefined),
        }) as StoredTable<never>,
    } as Store,
    onWarning: (message) => keyFaults.push({ tier: null, code: 'damaged-table', message }),
  });
  await space.prepare?.();
  return {
    space,
    keyFaults,
    lacksKeys: lacksKeys && space.tierOf(game.start)?.structure?.kind !== 'material',
  };
}

async function verifyOwnIndex<P>(
  game: Game<P>,
  options: VerifyOptions,
  deriver: Deriver<P>,
): Promise<Verification> {
  const table = options.store.open(game);
  const { space, keyFaults, lacksKeys } = await storedSpace(game, table, options);
  const verifier = new TableVerifier(withPlainMoves(game), space, options, deriver);
  verifier.faults.push(...keyFaults);
  const all = allTiers(game, space);
  await verifier.attempt(undefined, () => table.checkManifest());
  for (const tier of all) {
    const stored = await verifier.attempt(tier, () => table.find(tier));
    if (stored) verifier.readable.set(tier, stored);
  }
  if (lacksKeys && verifier.readable.size > 0) {
    const message = `the list of positions of ${game.title} is missing, and its tiers are numbered by it.`;
    verifier.faults.push({ tier: null, code: 'missing-table', message });
  }
  verifier.noteLostDependencies();
  verifier.checkMemory();
  const report = makeTick(options);
  const total = [...verifier.readable.keys()].reduce((sum, tier) => sum + verifier.workOf(tier), 1);
  const tiers: VerifiedTier[] = [];
  let before = 0;
  for (const tier of all) {
    const work = verifier.readable.has(tier) ? verifier.workOf(tier) : 0;
    tiers.push(await verifier.inspect(tier, (done) => report(tier.name, (before + done) / total)));
    before += work;
  }
  return {
    sound: verifier.faults.length === 0 && tiers.some(({ state }) => state === 'sound'),
    complete: tiers.length > 0 && tiers.every(({ state }) => state !== 'unsolved'),
    sampled: all.some((tier) => verifier.workOf(tier) < tier.size),
    checked: tiers.reduce((sum, { checked }) => sum + checked, 0),
    faults: verifier.faults,
    tiers,
  };
}

/** The game in its former index, if a table of it is stored there. */
async function formerlyStored<P>(game: Game<P>, options: VerifyOptions): Promise<Game | undefined> {
  const former = game.former?.()?.game;
  if (!former) return undefined;
  const { FormerTable } = await import('../../solve/former-table.ts');
  const noted = (await options.store.open(former).notedTiers?.()) ?? [];
  return noted.length > 0 || (await FormerTable.open(game, options)) ? former : undefined;
}

/** `verify`, with a deriver of the caller's. A table in a former index is in use until the game's own is complete. */
export async function verifyWith<P>(
  game: Game<P>,
  options: VerifyOptions,
  deriver: Deriver<P>,
): Promise<Verification> {
  checkArguments(options, { sample: whole(0) });
  const own = await verifyOwnIndex(game, options, deriver);
  const former = own.complete ? undefined : await formerlyStored(game, options);
  if (!former) return own;
  const earlier = await verifyOwnIndex(former, options, deriverOnThisThread());
  const stored = own.tiers.filter(({ state }) => state !== 'unsolved');
  const faults = [...earlier.faults, ...own.faults];
  return {
    sound: faults.length === 0 && (earlier.sound || own.sound),
    complete: earlier.complete,
    sampled: earlier.sampled || (stored.length > 0 && own.sampled),
    checked: earlier.checked + own.checked,
    faults,
    tiers: [...earlier.tiers, ...stored],
  };
}

/** Tests every checksum of a stored table, and derives its values again from their moves. It changes nothing. */
export function verify<P>(game: Game<P>, options: VerifyOptions): Promise<Verification> {
  return verifyWith(game, options, deriverOnThisThread());
}

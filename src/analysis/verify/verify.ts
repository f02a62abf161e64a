import { checkArguments, whole } from '../../core/arguments.ts';
import type { Game } from '../../core/game.ts';
import { makeTick } from '../../core/supervision.ts';
import { allTiers, spaceOf } from '../../solve/solve.ts';
import { deriveBatch } from './derive.ts';
import {
  Inspection,
  type Deriver,
  type TableFault,
  type VerifiedTier,
  type VerifyOptions,
} from './inspection.ts';

export type { TableFault, VerifiedTier, VerifyOptions };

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
  return { lanes: 1, batchSize: 2 ** 11, prepare: (values) => values, derive: deriveBatch };
}

/** `verify`, with a deriver of the caller's. */
export async function verifyWith<P>(
  game: Game<P>,
  options: VerifyOptions,
  deriver: Deriver<P>,
): Promise<Verification> {
  checkArguments(options, { sample: whole(0) });
  const space = await spaceOf(game, options);
  const inspection = new Inspection(game, space, options, deriver);
  const table = options.store.open(game);
  const all = allTiers(game, space);
  await inspection.attempt(undefined, () => table.checkManifest());
  for (const tier of all) {
    const stored = await inspection.attempt(tier, () => table.find(tier));
    if (stored) inspection.readable.set(tier, stored);
  }
  inspection.noteLostDependencies();
  inspection.checkMemory();
  const report = makeTick(options);
  const total = [...inspection.readable.keys()].reduce((sum, tier) => sum + inspection.workOf(tier), 1);
  const tiers: VerifiedTier[] = [];
  let before = 0;
  for (const tier of all) {
    const work = inspection.readable.has(tier) ? inspection.workOf(tier) : 0;
    tiers.push(await inspection.inspect(tier, (done) => report(tier.name, (before + done) / total)));
    before += work;
  }
  return {
    sound: inspection.faults.length === 0 && tiers.some(({ state }) => state === 'sound'),
    complete: tiers.length > 0 && tiers.every(({ state }) => state !== 'unsolved'),
    sampled: all.some((tier) => inspection.workOf(tier) < tier.size),
    checked: tiers.reduce((sum, { checked }) => sum + checked, 0),
    faults: inspection.faults,
    tiers,
  };
}

/** Tests every checksum of a stored table, and derives its values again from their moves. It changes nothing. */
export function verify<P>(game: Game<P>, options: VerifyOptions): Promise<Verification> {
  return verifyWith(game, options, deriverOnThisThread());
}

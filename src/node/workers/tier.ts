import workerpool from 'workerpool';
import { variantOf, type GameSource } from '../../core/definition.ts';
import { InputError, RetrosolveError } from '../../core/errors.ts';
import type { Settings } from '../../core/options.ts';
import type { Progress } from '../../core/supervision.ts';
import { keysDefinitionOf } from '../../engines/compiled/engine.ts';
import { ALL_TIERS, allTiers, spaceOf } from '../../solve/solve.ts';
import type { DealtTier } from '../../solve/shards.ts';
import { SolvingTable } from '../../solve/solving-table.ts';
import { fingerprintOf, fingerprintOfText } from '../../store/fingerprint.ts';
import { quoted } from '../../text/words.ts';
import { loadDefinition } from '../load-game.ts';
import { collectGarbage, divertConsole, exposeCollector } from '../machine.ts';
import { portableOptions, type NodeSolveOptions } from '../solve.ts';

/** One tier of one variant, as plain data. */
export interface TierRequest {
  readonly source: GameSource;
  readonly settings: Settings;
  readonly tier: string;
  readonly fingerprint: string;
  /** For a tier in shards: one job of a round or, without `shard`, the beginning of one. */
  readonly round?: {
    readonly shardSize: number;
    readonly history: readonly number[];
    readonly shard?: number;
  };
}

export interface TierResult {
  /** Absent where a round has only been begun. */
  readonly event?: 'solved' | 'found';
  /** What the activity returns. */
  readonly count: number;
}

/** The tier in shards that this thread last worked on. Opening one takes longer than most of its jobs. */
let shared: { key: string; opened: Promise<DealtTier | undefined> } | undefined;

async function leaveShared(): Promise<void> {
  const opened = await shared?.opened.catch(() => undefined);
  shared = undefined;
  opened?.close();
}

/** Undefined if the round is the tier's last, but the engine could not hold it after all. */
async function workOnRound(
  opened: DealtTier,
  { history, shard }: NonNullable<TierRequest['round']>,
): Promise<TierResult | undefined> {
  if (shard !== undefined) return { event: 'solved', count: await opened.sharded.work(shard, history) };
  if (!opened.sharded.isOver(history)) return { count: opened.sharded.shards };
  return (await opened.store(history)) ? { event: 'solved', count: 0 } : undefined;
}

/** Solves and stores the tier, or does its share of that, unless the table directory has a sound file of it. */
export async function storeTier(
  { source, settings, tier: name, fingerprint, round }: TierRequest,
  given: NodeSolveOptions,
): Promise<TierResult> {
  const game = variantOf(await loadDefinition(source), settings);
  const options = await portableOptions({ ...given, retain: false });
  const space = await spaceOf(game, options);
  const tiers = allTiers(game, space).filter((one) => name === ALL_TIERS || one.name === name);
  if (
    fingerprint !==
    (name === ALL_TIERS ? fingerprintOfText(keysDefinitionOf(game)) : tiers[0] && fingerprintOf(tiers[0]))
  ) {
    const cause = 'Do all the machines run the same release of Retrosolve?';
    throw new InputError(
      'not-applicable',
      `tier ${quoted(name)} of ${game.title} has other rules here. ${cause}`,
    );
  }
  let lastWarning = `tier ${name} of ${game.title} was not saved.`;
  const onWarning = (message: string): void => options.onWarning?.((lastWarning = message));
  const table = new SolvingTable(game, space, { ...options, onWarning });
  const isStored = async (): Promise<boolean> =>
    (await Promise.all(tiers.map((tier) => table.notStored(tier)))).flat().length === 0;
  await table.check(tiers);
  const key = round && `${fingerprint} ${round.shardSize}`;
  if (shared?.key !== key) await leaveShared();
  if (await isStored()) return { event: 'found', count: 0 };
  if (round) {
    const opened = await (shared ??= { key: key!, opened: table.share(tiers[0], round.shardSize) }).opened;
    const result = opened && (await workOnRound(opened, round));
    if (result && (round.shard !== undefined || result.count > 0)) return result;
    await leaveShared();
    if (result) return result;
  }
  await table.provide(tiers, []);
  if (!(await isStored())) throw new RetrosolveError('not-saved', lastWarning);
  return { event: 'solved', count: 0 };
}

export type TierEvent = { readonly progress: Progress } | { readonly warning: string };

function emit(event: TierEvent): void {
  workerpool.workerEmit(event);
}

divertConsole();
exposeCollector();
workerpool.worker({
  // A tier's memory is given back at once, since the next may need all that is allowed.
  storeTier: (request: TierRequest, options: NodeSolveOptions) =>
    storeTier(request, {
      ...options,
      onProgress: (progress) => emit({ progress }),
      onWarning: (warning) => emit({ warning }),
    })
      .catch((error: unknown) => leaveShared().then(() => Promise.reject(error as Error)))
      .finally(() => shared ?? collectGarbage()),
});

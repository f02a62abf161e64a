import workerpool from 'workerpool';
import { variantOf, type GameSource } from '../../core/definition.ts';
import { InputError, RetrosolveError } from '../../core/errors.ts';
import type { Settings } from '../../core/options.ts';
import type { Progress } from '../../core/supervision.ts';
import { keysDefinition } from '../../engines/compiled/space.ts';
import { ALL_TIERS, allTiers, spaceOf } from '../../solve/solve.ts';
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
}

/** Solves and stores the tier, unless the table directory has a sound file of it. False if there was one already. */
export async function storeTier(
  { source, settings, tier: name, fingerprint }: TierRequest,
  given: NodeSolveOptions,
): Promise<boolean> {
  const game = variantOf(await loadDefinition(source), settings);
  const options = await portableOptions({ ...given, retain: false });
  const space = await spaceOf(game, options);
  const tiers = allTiers(game, space).filter((one) => name === ALL_TIERS || one.name === name);
  if (
    fingerprint !==
    (name === ALL_TIERS ? fingerprintOfText(keysDefinition(game)) : tiers[0] && fingerprintOf(tiers[0]))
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
  if (await isStored()) return false;
  await table.provide(tiers, []);
  if (!(await isStored())) throw new RetrosolveError('not-saved', lastWarning);
  return true;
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
    }).finally(collectGarbage),
});

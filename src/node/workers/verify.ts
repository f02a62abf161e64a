import workerpool from 'workerpool';
import { withPlainMoves } from '../../analysis/verify/derive.ts';
import { deriveBatch } from '../../analysis/verify/derive-batch.ts';
import type { Findings } from '../../analysis/verify/findings.ts';
import { variantOf } from '../../core/definition.ts';
import type { Game } from '../../core/game.ts';
import type { Tier } from '../../core/space.ts';
import { allTiers } from '../../solve/solve.ts';
import { divertConsole } from '../machine.ts';
import { loadDefinition } from '../load-game.ts';
import type { DerivingJob } from '../verify.ts';

/** A thread serves one game for all its life. */
let loaded: { game: Game; tiers: Map<string, Tier> } | undefined;

async function derive({
  source,
  settings,
  tier,
  extraPerIndex,
  values,
  batch,
}: DerivingJob): Promise<Findings> {
  if (!loaded) {
    const game = withPlainMoves(variantOf(await loadDefinition(source), settings));
    loaded = { game, tiers: new Map(allTiers(game, game.space!).map((one) => [one.name, one])) };
  }
  const { game, tiers } = loaded;
  const byTier = new Map(values.map(([name, held]) => [tiers.get(name)!, held]));
  return deriveBatch(
    { game, space: game.space!, tier: tiers.get(tier)!, extraPerIndex, values: byTier },
    batch,
  );
}

divertConsole();
workerpool.worker({ derive });

// Chooses between exploring a game and numbering all its arrangements. Where play goes nearly everywhere the two take about
// as long, and the index a tenth of the memory. Elsewhere exploring has far fewer positions to solve.
import type { Game } from '../core/game.ts';
import { inSolvingOrder, tiersOf, type Space } from '../core/space.ts';
import { exploredRules, keysDefinitionOf } from '../engines/compiled/engine.ts';
import { LEAST_SIZE, mayBeLarge, spreadsWidely, wholeSpace } from '../engines/material/whole-game.ts';
import { hasExploredTable } from '../engines/stored-index.ts';
import { SolvingTable } from './solving-table.ts';
import type { SolveOptions } from './tier-supply.ts';

/** The space by material, if it is asked for, stored, or better than exploring. With `onlyStored`, only in the second case. */
export async function spaceByMaterial<P>(
  game: Game<P>,
  options: SolveOptions,
  onlyStored = false,
): Promise<Space<P> | undefined> {
  const { engine, store, shardSize } = options;
  if (engine === 'material' && !onlyStored) return wholeSpace(game);
  if (engine !== undefined || (onlyStored && !store) || !exploredRules(game)) return undefined;
  const [stored, isCandidate] = [store?.open(game), mayBeLarge(game)];
  if (!isCandidate && !(await stored?.notedTiers?.())?.length) return undefined;
  const keys = await stored?.findKeys?.(keysDefinitionOf(game)).catch(() => true);
  const space = keys ? undefined : await wholeSpace(game);
  if (!space) return undefined;
  const table = new SolvingTable(game, space, { ...options, onWarning: undefined });
  if ((await table.notStored(space.tierOf(game.start))).length === 0) return space;
  const tiers = inSolvingOrder(tiersOf(space));
  const size = tiers.reduce((sum, tier) => sum + tier.size, 0);
  if (onlyStored || !isCandidate || size < LEAST_SIZE || shardSize !== undefined) return undefined;
  if (await hasExploredTable(game, options)) return undefined;
  const plan = await table.plan(tiers, []);
  const isSlow = plan.tiers.some((tier) => tier.engine === 'general' && tier.positions > size / 100);
  return plan.obstacle === null && !isSlow && spreadsWidely(game, size) ? space : undefined;
}

// Chooses between exploring a game and numbering all its arrangements. Exploring is the quicker while its graph fits in memory,
// and several times slower on a disk. The index takes a byte for each class that there is, whether or not play reaches it.
import type { Game } from '../core/game.ts';
import { inSolvingOrder, tiersOf, type Space } from '../core/space.ts';
import { graphBytes } from '../engines/compiled/discover.ts';
import { keysDefinitionOf } from '../engines/compiled/engine.ts';
import { LEAST_SIZE, mayBeLarge, spreadsWidely, wholeSpace } from '../engines/material/whole-game.ts';
import { hasExploredTable } from '../engines/stored-index.ts';
import { SolvingTable } from './solving-table.ts';
import type { SolveOptions } from './tier-supply.ts';

/** What the graph of a game takes for each of its indexes, where play goes nearly everywhere. */
const GRAPH_BYTES_PER_INDEX = 16;

/** The space by material, if it is asked for, stored, or better than exploring. With `onlyStored`, only in the second case. */
export async function spaceByMaterial<P>(
  game: Game<P>,
  options: SolveOptions,
  onlyStored = false,
): Promise<Space<P> | undefined> {
  const { engine, store, shardSize } = options;
  if (engine === 'material' && !onlyStored) return wholeSpace(game);
  if (engine !== undefined || (onlyStored && !store) || !mayBeLarge(game)) return undefined;
  const keys = await store
    ?.open(game)
    .findKeys?.(keysDefinitionOf(game))
    .catch(() => true);
  const space = keys ? undefined : await wholeSpace(game);
  if (!space) return undefined;
  const table = new SolvingTable(game, space, { ...options, onWarning: undefined });
  if ((await table.notStored(space.tierOf(game.start))).length === 0) return space;
  const tiers = inSolvingOrder(tiersOf(space));
  const size = tiers.reduce((sum, tier) => sum + tier.size, 0);
  if (onlyStored || size < LEAST_SIZE || shardSize !== undefined) return undefined;
  if (size * GRAPH_BYTES_PER_INDEX <= graphBytes(options)) return undefined;
  if (await hasExploredTable(game, options)) return undefined;
  const plan = await table.plan(tiers, []);
  const isSlow = plan.tiers.some((tier) => tier.engine === 'general' && tier.positions > size / 100);
  return plan.obstacle === null && !isSlow && spreadsWidely(game, size) ? space : undefined;
}

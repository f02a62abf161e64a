import { between, checkArguments, oneOf, whole } from '../core/arguments.ts';
import type { Game } from '../core/game.ts';
import { inSolvingOrder, tiersOf, type Space, type Tier } from '../core/space.ts';
import type { Table } from '../core/table.ts';
import { finderFor, watchedSpace } from '../engines/choose-finder.ts';
import { isUnexplored, type Unexplored } from '../engines/space-finder.ts';
import { ENGINE_NAMES } from './choose.ts';
import { againstClock } from './limited-table.ts';
import type { Plan, UnexploredPlan } from './plan.ts';
import type { Solvers } from './run.ts';
import { SolvingTable } from './solving-table.ts';
import type { SolveOptions } from './tier-supply.ts';

export type { Plan, SolveOptions, UnexploredPlan };

/** A game under a quiet limit has no `endings`, and is explored: only the compiled engine is quick to follow its resets. */
async function byMaterial<P>(game: Game<P>, options: SolveOptions): Promise<Space<P> | undefined> {
  const space = game.endings && (await (await import('./by-material.ts')).spaceByMaterial(game, options));
  return space && watchedSpace(game, space);
}

/** The game's own index, the one by material, or the one that exploring it gives. */
export async function spaceOf<P>(game: Game<P>, options: SolveOptions): Promise<Space<P>> {
  checkSolveOptions(options);
  const { space, quietLimit } = game;
  if (space) return watchedSpace(game, space);
  const indexed = await byMaterial(game, options);
  if (indexed) return indexed;
  const finder = await finderFor(game, options);
  return quietLimit
    ? quietLimit.spaceOver(await finder.find(quietLimit.base, options))
    : finder.find(game, options);
}

/** As `spaceOf`, where that takes no more than a brief look at the game. */
export async function previewSpace<P>(game: Game<P>, options: SolveOptions): Promise<Space<P> | Unexplored> {
  checkSolveOptions(options);
  const { space, quietLimit } = game;
  if (space) return space;
  const indexed = await byMaterial(game, options);
  if (indexed) return indexed;
  const finder = await finderFor(game, options);
  if (!quietLimit) return finder.preview(game, options);
  const found = await finder.preview(quietLimit.base, options);
  return isUnexplored(found) ? found : quietLimit.spaceOver(found);
}

/** The name of a cluster's job for a game whose tiers share one explored graph, so that they are solved together. */
export const ALL_TIERS = 'all tiers';

/** Every tier of a game, each after its dependencies. */
export function allTiers<P>({ start }: Game<P>, space: Space<P>): Tier<P>[] {
  return inSolvingOrder([...tiersOf(space), space.tierOf(start)].filter((tier) => tier !== undefined));
}

/** A table that reads or solves each tier when it is first needed. */
export async function openTable<P>(game: Game<P>, options: SolveOptions = {}): Promise<Table<P>> {
  return againstClock(new SolvingTable(game, await spaceOf(game, options), options));
}

/** Solves every position of a game. Stored tiers are reused, once their checksums have been tested. */
export function solve<P>(game: Game<P>, options: SolveOptions = {}): Promise<Table<P>> {
  return solveWith(undefined, game, options);
}

/** As `solve`. Many small solves are faster if they share their engines' memory and threads. */
export async function solveWith<P>(
  solvers: Solvers | undefined,
  game: Game<P>,
  options: SolveOptions,
): Promise<Table<P>> {
  const table = new SolvingTable(game, await spaceOf(game, options), options, solvers);
  if (await table.isFormerlySolved()) return againstClock(table);
  const tiers = allTiers(game, table.space);
  await table.check(tiers);
  await table.provide(tiers, await table.keptAtStart());
  return againstClock(table);
}

/** Says what `solve` would do, without solving anything. */
export async function planSolve<P>(
  game: Game<P>,
  options: SolveOptions = {},
): Promise<Plan | UnexploredPlan> {
  const found = await previewSpace(game, options);
  if (!isUnexplored(found)) return planIn(game, found, options);
  const { engine, positionsFound, obstacle = null } = found;
  const unknown = { bytes: null, seconds: null };
  return {
    tiers: [{ name: 'reachable', positions: null, engine, ...unknown }],
    ...unknown,
    positionsFound,
    obstacle,
  };
}

/** The same, for a game whose space is at hand. */
export async function planIn<P>(game: Game<P>, space: Space<P>, options: SolveOptions): Promise<Plan> {
  const table = new SolvingTable(game, space, options);
  if (await table.isFormerlySolved()) return table.plan([], []);
  return table.plan(allTiers(game, space), await table.keptAtStart());
}

export function checkSolveOptions(options: SolveOptions): void {
  checkArguments(options, {
    engine: oneOf(ENGINE_NAMES),
    maxMemory: between(0),
    maxPositions: whole(1),
    shardSize: whole(1),
  });
}

import { between, checkArguments, oneOf, whole } from '../core/arguments.ts';
import type { Game } from '../core/game.ts';
import { inSolvingOrder, tiersOf, type Space, type Tier } from '../core/space.ts';
import type { Table } from '../core/table.ts';
import { ENGINE_NAMES } from './choose.ts';
import { againstClock } from './limited-table.ts';
import type { Solvers } from './run.ts';
import { SolvingTable, type Plan, type SolveOptions } from './solving-table.ts';

export type { Plan, SolveOptions };

/** The game's own index, or the one that exploring it gives. */
export async function spaceOf<P>(game: Game<P>, options: SolveOptions): Promise<Space<P>> {
  checkSolveOptions(options);
  if (game.quietLimit && !game.space)
    return game.quietLimit.spaceOver(await spaceOf(game.quietLimit.base, options));
  return (
    game.space ??
    (await (await import('../engines/compiled/engine.ts')).compiledSpace(game, options)) ??
    (await import('../engines/general/explore.ts')).explore(game, options)
  );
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
  const tiers = allTiers(game, table.space);
  await table.check(tiers);
  await table.provide(tiers, await table.keptAtStart());
  return againstClock(table);
}

/** What `solve` would do, which is not done. */
export async function planSolve<P>(game: Game<P>, options: SolveOptions = {}): Promise<Plan> {
  checkSolveOptions(options);
  const { quietLimit } = game;
  const { spaceOrForecast } = game.space ? {} : await import('../engines/compiled/engine.ts');
  const found = await spaceOrForecast?.<unknown>(quietLimit?.base ?? game, options);
  if (found && 'obstacle' in found) {
    const { positions, isOnDisk, bytes, seconds, obstacle = null } = found;
    return {
      tiers: [
        { name: 'reachable', positions, engine: isOnDisk ? 'compiled-shards' : 'compiled', bytes, seconds },
      ],
      bytes,
      seconds,
      obstacle,
      isGuess: true,
    };
  }
  const space = found ? (quietLimit?.spaceOver(found) ?? (found as Space<P>)) : await spaceOf(game, options);
  const table = new SolvingTable(game, space, options);
  return table.plan(allTiers(game, table.space), await table.keptAtStart());
}

export function checkSolveOptions(options: SolveOptions): void {
  checkArguments(options, {
    engine: oneOf(ENGINE_NAMES),
    maxMemory: between(0),
    maxPositions: whole(1),
    shardSize: whole(1),
  });
}

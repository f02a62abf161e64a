// A game with pieces can have a table in two indexes: by its keys, or in the order in which the general engine explores it.
// A table is read in the index that it has, so the choice between them depends on what is stored.
import { NoTableFits } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { tiersOf, type Space } from '../core/space.ts';
import { isStoredAsExplored } from '../core/store.ts';
import { wasExplored } from '../spaces/keys/definition.ts';
import { compiledSpace, exploredRules, keysDefinitionOf } from './compiled/engine.ts';
import type { ExploreOptions, SpaceFinder } from './space-finder.ts';

const baseOf = <P>(game: Game<P>): Game => game.quietLimit?.base ?? game;

/** The space of the game without its quiet limit, if its keys are stored and can be read. */
export async function storedKeySpace<P>(game: Game<P>, options: ExploreOptions): Promise<Space | undefined> {
  const base = baseOf(game);
  const finding = exploredRules(base) && options.store?.open(base).findKeys?.(keysDefinitionOf(base));
  return (await finding?.catch(() => undefined)) && compiledSpace(base, options);
}

/** The same, if every tier is stored too. */
export async function solvedKeySpace<P>(game: Game<P>, options: ExploreOptions): Promise<Space | undefined> {
  const space = await storedKeySpace(game, options);
  if (!space) return undefined;
  const table = options.store!.open(game);
  for (const tier of tiersOf(game.quietLimit?.spaceOver(space) ?? (space as Space<P>)))
    if (!(await table.find(tier).catch(() => undefined))) return undefined;
  return space;
}

/** Whether release 0.1.0 solved these rules by exploring, and such a table is all that is stored. */
export async function hasExploredTable<P>(game: Game<P>, { store }: ExploreOptions): Promise<boolean> {
  const rules = exploredRules(baseOf(game));
  return rules !== undefined && wasExplored(rules) && isStoredAsExplored(game, store);
}

/** A finder that has its answer already. */
function finderOf(space: Space): SpaceFinder {
  const find = <P>(): Promise<Space<P>> => Promise.resolve(space as Space<P>);
  return { find, preview: find };
}

/** Reads a whole table by keys where there is one. Whatever must be solved, it explores with the plain moves. */
async function plainFinder<P>(game: Game<P>, options: ExploreOptions): Promise<SpaceFinder> {
  const { generalFinder, extendedPlainly } = await import('./general/explore.ts');
  const space = await solvedKeySpace(game, options);
  return space ? finderOf(extendedPlainly(baseOf(game), space, options)) : generalFinder;
}

export async function finderByStore<P>(
  game: Game<P>,
  compiled: SpaceFinder,
  options: ExploreOptions & { readonly engine?: string },
): Promise<SpaceFinder> {
  if (options.engine === 'general') return plainFinder(game, options);
  if (options.engine !== undefined || !(await hasExploredTable(game, options))) return compiled;
  const { generalFinder } = await import('./general/explore.ts');
  return {
    ...generalFinder,
    // The table may have been made under wider limits than the present ones.
    find: (base, given) =>
      generalFinder.find(base, given).catch((error: unknown) => {
        if (error instanceof NoTableFits) return compiled.find(base, given);
        throw error;
      }),
  };
}

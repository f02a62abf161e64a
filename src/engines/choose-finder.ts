import type { Game } from '../core/game.ts';
import type { Space } from '../core/space.ts';
import { watchSymmetries } from '../program/facts/watch.ts';
import { hasProgram, programOf } from '../program/source.ts';
import type { ExploreOptions, SpaceFinder } from './space-finder.ts';

/** A game's own index rests on its symmetries. Where those were derived from a rules file, they are tested first. */
export function watchedSpace<P>(game: Game<P>, space: Space<P>): Space<P> {
  if (hasProgram(game)) watchSymmetries(game);
  return space;
}

/**
 * The engine that explores a game without an index or, if it has a quiet limit, the game without that. It is the compiled one
 * for rules that it can compile, unless the general one is preferred or a table is stored in its index.
 */
export async function finderFor<P>(
  game: Game<P>,
  options: ExploreOptions & { readonly engine?: string },
): Promise<SpaceFinder> {
  const base = game.quietLimit?.base ?? game;
  const compiled = programOf(base) && (await import('./compiled/finder.ts')).compiledFinderFor(base);
  if (!compiled) return (await import('./general/explore.ts')).generalFinder;
  return (await import('./stored-index.ts')).finderByStore(game, compiled, options);
}

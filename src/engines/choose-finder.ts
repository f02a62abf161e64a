import { MATERIAL_OPTION } from '../core/definition.ts';
import type { Game } from '../core/game.ts';
import type { Space } from '../core/space.ts';
import { watchIndex, watchSymmetries } from '../program/facts/watch.ts';
import { hasProgram, programOf } from '../program/source.ts';
import type { ExploreOptions, SpaceFinder } from './space-finder.ts';

/** A game's own index rests on its symmetries. Where those were derived from a rules file, they are tested first. */
export function watchedSpace<P>(game: Game<P>, space: Space<P>): Space<P> {
  // An ending's engine may need no compiled moves, and compiling them takes longer than the sample does.
  const source = game.options[MATERIAL_OPTION] === undefined ? undefined : programOf(game);
  if (source) watchIndex(source);
  else if (hasProgram(game)) watchSymmetries(game);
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

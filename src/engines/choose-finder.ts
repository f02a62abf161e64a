import type { Game } from '../core/game.ts';
import type { Space } from '../core/space.ts';
import { watchSymmetries } from '../program/facts/watch.ts';
import { hasProgram, programOf } from '../program/source.ts';
import type { SpaceFinder } from './space-finder.ts';

/** A game's own index rests on its symmetries. Where those were derived from a rules file, they are tested first. */
export function watchedSpace<P>(game: Game<P>, space: Space<P>): Space<P> {
  if (hasProgram(game)) watchSymmetries(game);
  return space;
}

/**
 * The engine that explores a game without an index: the compiled one for rules that it can compile, unless the general
 * one is preferred. Only that engine is loaded.
 */
export async function finderFor<P>(game: Game<P>, preferred?: string): Promise<SpaceFinder> {
  const compiled =
    preferred !== 'general' && programOf(game)
      ? (await import('./compiled/finder.ts')).compiledFinderFor(game)
      : undefined;
  return compiled ?? (await import('./general/explore.ts')).generalFinder;
}

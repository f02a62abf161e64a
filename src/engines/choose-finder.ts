import type { Game } from '../core/game.ts';
import { programOf } from '../program/source.ts';
import type { SpaceFinder } from './space-finder.ts';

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

// How the compiled engine gets the space of a game with pieces.
import { CompiledRules } from '../../compile/compiled-rules.ts';
import type { Game } from '../../core/game.ts';
import type { Space } from '../../core/space.ts';
import type { ExploreOptions, SpaceFinder, Unexplored } from '../space-finder.ts';
import { BYTES_PER_POSITION, SMALL_BYTES, graphBytes, hopelessCount, tooLarge } from './discover.ts';
import { compiledSpace, exploredRules, keysDefinitionOf } from './engine.ts';
import { guessLeastPositions } from './sampling.ts';

/** The sample of a preview makes at most so many moves, which takes a few seconds. */
const PREVIEW_MOVES = 80_000_000;

async function preview<P>(
  game: Game<P>,
  options: ExploreOptions,
  enough?: number,
): Promise<Space<P> | Unexplored> {
  let positionsFound = 0;
  const onOverflow = (count: number): void => void (positionsFound = count);
  const space = await compiledSpace(game, { ...options, onOverflow }, SMALL_BYTES);
  if (space) return space;
  const rules = exploredRules(game)!;
  const compiled = new CompiledRules(rules);
  const hasDisk = options.store?.open(game).disk !== undefined;
  const hopeless = hopelessCount(options, hasDisk);
  const sampled = guessLeastPositions(
    compiled,
    compiled.keyOf(rules.program.start).slice(),
    enough ?? hopeless,
    PREVIEW_MOVES,
  );
  const sampledBound = Math.max(sampled, positionsFound);
  const isRefused = sampledBound > hopeless || graphBytes(options) <= SMALL_BYTES;
  const needsDisk = hasDisk && !isRefused && sampledBound * BYTES_PER_POSITION > graphBytes(options);
  return {
    positionsFound,
    sampledBound,
    engine: 'compiled',
    ...(needsDisk && { streams: true }),
    obstacle: isRefused
      ? tooLarge(game.title, sampledBound, options, hasDisk, sampled > positionsFound).message
      : undefined,
  };
}

const compiledFinder: SpaceFinder = {
  find: async (game, options) => (await compiledSpace(game, options))!,
  preview,
  definition: keysDefinitionOf,
};

/** Undefined for a game whose rules cannot be compiled. */
export function compiledFinderFor<P>(game: Game<P>): SpaceFinder | undefined {
  return exploredRules(game) && compiledFinder;
}

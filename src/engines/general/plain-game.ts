// The game as the general engine and the plain search see it when they are asked for by name.
import type { Game } from '../../core/game.ts';
import { tiersOf, type Space } from '../../core/space.ts';
import { compareImages, imageMapsOf } from '../../program/facts/watch.ts';

/** A larger game keeps its own move generator if that has un-moves. With the interpreter, every move would have to be held. */
const MAX_INTERPRETED_INDEXES = 2 ** 20;
/** The `first` positions are all tested, and after those one in `stride`. */
const TESTED = { first: 2 ** 12, stride: 251 };

/** A game whose index is by classes, with that index tested against the interpreter as moves are asked for. */
function withTestedClasses<P>(game: Game<P>, space: Space): Game<P> {
  const indexes = tiersOf(space).reduce((sum, { size }) => sum + size, 0);
  const plain = game.plain!();
  const source = game.unmoves && indexes > MAX_INTERPRETED_INDEXES ? game : plain;
  // The identity is among them, and compares the moves themselves with the interpreter's.
  const maps = imageMapsOf(game, game.symmetries);
  let asked = 0;
  return {
    ...source,
    moves(position) {
      const moves = source.moves(position);
      if (++asked <= TESTED.first || asked % TESTED.stride === 0) compareImages(plain, maps, position, moves);
      return moves;
    },
    plain: undefined,
  };
}

/** The game for a table that is solved in this space with this engine. */
export function gameForEngine<P>(game: Game<P>, space: Space, engine: string | undefined): Game<P> {
  if (engine !== 'general' || !game.plain) return game;
  if (game.quietLimit) return game.quietLimit.over(gameForEngine(game.quietLimit.base, space, engine));
  return space.bySymmetry ? withTestedClasses(game, space) : game.plain();
}

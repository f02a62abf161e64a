import type { Game } from '../../core/game.ts';
import { areSame, differenceInPlay, firstFault, shown, strayAmong, type Test } from './test.ts';

const SYMMETRIES_PER_POSITION = 2;
const MAX_COMPOSED = 16;

export function symmetryTest<P>(game: Game<P>): Test<P> | undefined {
  const { symmetries } = game;
  if (symmetries.length === 1) return undefined;
  const numbers = [...symmetries.keys()].slice(1);
  return ({ position, moves, some }) => {
    const images = symmetries.map((symmetry) => symmetry.apply(position));
    const chosen = some(numbers, SYMMETRIES_PER_POSITION);
    const falsehood = firstFault(chosen, (which) => {
      const claim = `symmetry ${which} turns it into ${shown(game, images[which])}`;
      if (game.turn?.(images[which]) !== game.turn?.(position))
        return `${claim}, where the other player is to move`;
      const expected = moves.map((next) => symmetries[which].apply(next));
      const difference = differenceInPlay(game, position, expected, images[which]);
      return difference && `${claim}, which does not play the same: ${difference}`;
    });
    if (falsehood) return falsehood;
    return firstFault(chosen.slice(0, MAX_COMPOSED), (which) => {
      const further = images.map((image) => symmetries[which].apply(image));
      const stray = strayAmong(game, further, images);
      if (stray !== undefined)
        return `two symmetries in turn give ${shown(game, stray)}, but no single one does: list the whole group`;
      return strayAmong(game, images, further) === undefined
        ? undefined
        : `symmetry ${which} merges two of its images`;
    });
  };
}

export function colourTest<P>(game: Game<P>): Test<P> | undefined {
  if (!game.swapColours) return undefined;
  return ({ position, moves }) => {
    const swapped = game.swapColours!(position);
    if (swapped === undefined) return undefined;
    const claim = `with colours exchanged it is ${shown(game, swapped)}`;
    if (game.turn && game.turn(swapped) === game.turn(position))
      return `${claim}, where the same player is to move`;
    const back = game.swapColours!(swapped);
    if (back === undefined || !areSame(game, back, position))
      return `${claim}, and a second exchange does not bring it back`;
    const expected = moves.map((next) => game.swapColours!(next)).filter((next) => next !== undefined);
    if (expected.length < moves.length) return `${claim}, but one of its moves has no such counterpart`;
    const difference = differenceInPlay(game, position, expected, swapped);
    return difference && `${claim}, which does not play the same: ${difference}`;
  };
}

// What the tests of `checkGame` have in common.
import { gainOf, leadAt, type Game, type Key } from '../../core/game.ts';
import { previewOf, quoted } from '../../text/words.ts';
import type { SampledIndex } from './sample.ts';

export interface CheckedGame<P> extends SampledIndex<P> {
  readonly position: P;
  readonly moves: readonly P[];
  /** The whole sample. */
  readonly entries: ReadonlyMap<Key, SampledIndex<P>>;
  /**
   * All the items if the sample is the whole game. Otherwise at most `most` of them, and different ones at each
   * position, since testing more positions finds more faults.
   */
  readonly some: <Item>(items: readonly Item[], most: number) => readonly Item[];
}

/** Returns what is wrong at a position, as a sentence without its full stop. */
export type AspectTest<P> = (subject: CheckedGame<P>) => string | undefined;

/** The first fault among some items. */
export function firstFault<Item>(
  items: Iterable<Item>,
  faultOf: (item: Item) => string | undefined,
): string | undefined {
  for (const item of items) {
    const fault = faultOf(item);
    if (fault !== undefined) return fault;
  }
  return undefined;
}

/** A position's notation or, if formatting it throws, its structure as JSON. */
export function textOf<P>(game: Game<P>, position: P): string {
  try {
    return game.notation.format(position);
  } catch {
    return previewOf(position);
  }
}

export function shown<P>(game: Game<P>, position: P): string {
  return quoted(textOf(game, position));
}

export function areSame<P>(game: Game<P>, a: P, b: P): boolean {
  return game.key(a) === game.key(b);
}

/** A position of `some` that is not among `others`. */
export function strayAmong<P>(game: Game<P>, some: readonly P[], others: readonly P[]): P | undefined {
  const keys = new Set(others.map((position) => game.key(position)));
  return some.find((position) => !keys.has(game.key(position)));
}

/** How `other` plays differently from a position whose moves, seen from `other`, would be `expected`. */
export function differenceInPlay<P>(
  game: Game<P>,
  position: P,
  expected: readonly P[],
  other: P,
): string | undefined {
  const actual = game.moves(other);
  const lacking = strayAmong(game, expected, actual);
  if (lacking !== undefined) return `it lacks the move to ${shown(game, lacking)}`;
  const extra = strayAmong(game, actual, expected);
  if (extra !== undefined) return `it has a further move, to ${shown(game, extra)}`;
  if (actual.length > 0) {
    return game.dictated?.(position) === game.dictated?.(other)
      ? undefined
      : 'the other player chooses its move';
  }
  const [result, otherResult] = [position, other].map((end) => {
    const { outcome, margin } = game.ending(end);
    return margin === undefined ? outcome : `margin of ${margin}`;
  });
  return result === otherResult ? undefined : `it ends in a ${otherResult} and not a ${result}`;
}

const SYMMETRIES_PER_POSITION = 2;
const MAX_COMPOSED = 16;

export function symmetryTest<P>(game: Game<P>): AspectTest<P> | undefined {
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

export function colourTest<P>(game: Game<P>): AspectTest<P> | undefined {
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

export function scoreTest<P>(game: Game<P>): AspectTest<P> | undefined {
  const { score } = game;
  if (!score) return undefined;
  /** What each move gains and leads to, or else what the final count gains. */
  function prospectsOf(from: P): string {
    const moves = game.moves(from).map((to) => `${gainOf(game, from, to)} ${game.key(score!.unbanked(to))}`);
    return moves.length === 0
      ? String(game.ending(from).margin! - leadAt(game, from))
      : [...new Set(moves)].sort().join('\n');
  }
  return ({ position }) => {
    const unbanked = score.unbanked(position);
    const claim = `with nothing banked it is ${shown(game, unbanked)}`;
    if (score.banked(unbanked).some((points) => points !== 0)) return `${claim}, which has banked points`;
    const isAlike =
      game.turn!(unbanked) === game.turn!(position) && prospectsOf(unbanked) === prospectsOf(position);
    return isAlike ? undefined : `${claim}, which does not play or score the same`;
  };
}

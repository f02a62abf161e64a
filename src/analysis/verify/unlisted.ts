// The positions that have no index of their own, although the table answers for them: the images that share an index
// under a symmetry, and the positions whose value is taken to be evident. Deriving one position for each index would trust
// those claims, so these are derived in their own right.
import { movesAgain, type Game } from '../../core/game.ts';
import type { Clocked } from '../../core/quiet-limit.ts';
import { backUp, makeValue, type Value } from '../../core/value.ts';
import { valueText, type Subject } from './derive.ts';

/** The extra positions that a table of any size may have derived, unless only a sample is asked for. */
const LEAST_EXTRA = 2 ** 13;
/** A larger table has this many derived for each index. */
const EXTRA_PER_INDEX = 0.25;

/** The `extraPerIndex` for a table of which this many indexes are derived. */
export function extraPerIndexOf(indexes: number, isSample: boolean): number {
  return Math.max(EXTRA_PER_INDEX, isSample ? 0 : LEAST_EXTRA / indexes);
}

/**
 * Whether unlisted position `number` of an index is derived, where deriving all of them would cost as much as `cost` ordinary
 * positions. A hash decides, so the choice is the same in every run and follows no pattern of the index.
 */
export function isChosen<P>(
  { extraPerIndex }: Subject<P>,
  index: number,
  number: number,
  cost: number,
): boolean {
  let hash = Math.imul(index ^ (index >>> 16), 0x9e3779b1) + Math.imul(number + 1, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  return (((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32) * cost < extraPerIndex;
}

/** The chosen images of the position at a canonical index, of those that are given its value. */
export function imagesAt<P>(subject: Subject<P>, index: number, position: P): P[] {
  const { game, space, tier } = subject;
  const symmetries = game.symmetriesAt?.(position) ?? game.symmetries;
  const images: P[] = [];
  const count = symmetries.length * (game.swapColours ? 2 : 1);
  for (let number = 1; number < count; number++) {
    if (!isChosen(subject, index, number, count - 1)) continue;
    const turned = symmetries[number % symmetries.length].apply(position);
    const image = number < symmetries.length ? turned : game.swapColours!(turned);
    if (image !== undefined && space.tierOf(image) === tier && tier.indexOf(image) === index)
      images.push(image);
  }
  return images;
}

/** The value of a position that is over or won in one ply, by the moves alone. */
function immediateValue<P>(game: Game<P>, position: P): Value | undefined {
  const moves = game.moves(position);
  if (moves.length === 0) return makeValue(game.ending(position).outcome, 0);
  const wanted = game.dictated?.(position) ? 'loss' : 'win';
  const decides = (next: P): boolean =>
    game.moves(next).length === 0 &&
    backUp(makeValue(game.ending(next).outcome, 0), movesAgain(game, position, next)).value === wanted;
  return moves.some(decides) ? makeValue(wanted, 1) : undefined;
}

/** What is wrong with the value that the space takes to be evident for a position, if it has one. */
export function evidentFault<P>(
  { game, space }: Pick<Subject<P>, 'game' | 'space'>,
  position: P,
): string | undefined {
  const evident = space.evident?.(position);
  if (!evident) return undefined;
  // An evident value is held for the clock at 0, and so is that of the game without a limit.
  const derived = game.quietLimit
    ? immediateValue(game.quietLimit.base, (position as Clocked).position)
    : immediateValue(game, position);
  const isRight = derived?.value === evident.value && derived.plies === evident.plies;
  return isRight ? undefined : `is taken to be ${valueText(evident)}, which its moves do not bear out`;
}

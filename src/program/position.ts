// Positions of a Program: reading them, and seeing them through a symmetry.
import { InputError } from '../core/errors.ts';
import type { Permutation } from '../core/diagram.ts';
import { otherPlayer } from '../core/value.ts';
import { formatCount } from '../text/words.ts';
import { MAX_TURNS } from './limits.ts';
import { imageOf, pointsOf, setOf, sizeOf, type PointSet } from './point-set.ts';
import { EMPTY, counterpartSet, type Content, type Position, type Program } from './program.ts';

export function tooManyTurns(): InputError {
  return new InputError(
    'too-large',
    `a position has more than ${formatCount(MAX_TURNS)} ways to play a turn.`,
  );
}

const HALF_WORD = 15;
/** Stored proofs may have keys of another form, all of which begin with a lower character. */
const FIRST_CHARACTER = 64;
const characters: number[] = [];

/** Text that is equal for two positions of one game exactly when they are the same. */
export function keyOf({ side, sets, hands, counters }: Position): string {
  let length = 0;
  characters[length++] = FIRST_CHARACTER + side;
  for (const set of sets) {
    for (const word of set) {
      characters[length++] = word & (2 ** HALF_WORD - 1);
      characters[length++] = word >>> HALF_WORD;
    }
  }
  for (const count of hands) characters[length++] = count;
  for (const count of counters) characters[length++] = count;
  if (characters.length !== length) characters.length = length;
  return String.fromCharCode.apply(null, characters);
}

/** The result has 30 bits, so that it is a small integer to any JavaScript engine. */
function mixed(hash: number, word: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1) >> 2;
}

function hashOf({ sets, counters }: Position): number {
  let hash = 0;
  for (const set of sets) for (const word of set) hash = mixed(hash, word);
  for (const count of counters) hash = mixed(hash, count);
  return hash;
}

/** The first of each that are the same. Their keys take long to make, so they are compared only where hashes meet. */
export function distinctPositions(positions: Position[]): Position[] {
  if (new Set(positions.map(hashOf)).size === positions.length) return positions;
  return [...new Map(positions.map((position) => [keyOf(position), position])).values()];
}

/** The type on top of each point, or `EMPTY`. */
export function cellsOf({ size, types }: Pick<Program, 'size' | 'types'>, { sets }: Position): number[] {
  const cells = Array<number>(size).fill(EMPTY);
  types.forEach((rules, type) => {
    if (rules.depth === 0) for (const point of pointsOf(sets[type])) cells[point] = type;
  });
  return cells;
}

/** For each point, the uncovered types of its pieces from the top down. */
export function stacksOf({ size, types }: Pick<Program, 'size' | 'types'>, { sets }: Position): number[][] {
  const stacks = Array.from({ length: size }, (): number[] => []);
  types.forEach(({ depth, uncovered }, type) =>
    pointsOf(sets[type]).forEach((point) => (stacks[point][depth] = uncovered)),
  );
  return stacks;
}

/** The points of each type, from the types on each point. */
export function setsOf(types: number, stacks: readonly Content[]): PointSet[] {
  const points = Array.from({ length: types }, (): number[] => []);
  stacks.forEach((stack, point) => stack.forEach((type) => type !== EMPTY && points[type].push(point)));
  return points.map((some) => setOf(stacks.length, some));
}

export function countOn({ sets }: Pick<Position, 'sets'>, types: Content): number {
  return types.reduce((sum, type) => sum + sizeOf(sets[type]), 0);
}

export function permuted({ side, sets, hands, counters }: Position, permutation: Permutation): Position {
  return { side, sets: sets.map((set) => imageOf(set, permutation)), hands, counters };
}

/** The board in a mirror, with each player in the place of the other. The same side is to move. */
export function exchanged(
  program: Program,
  { side, sets, hands, counters }: Position,
  mirror: Permutation,
): Position {
  return {
    side,
    sets: sets.map((_, set) => imageOf(sets[counterpartSet(program, set)], mirror)),
    hands: program.types.map(({ counterpart }) => hands[counterpart]),
    counters: program.counters.map(({ counterpart }) => counters[counterpart]),
  };
}

export function withColoursSwapped(program: Program, position: Position, mirror: Permutation): Position {
  return { ...exchanged(program, position, mirror), side: otherPlayer(position.side) };
}

export function unbanked({ scoring }: Pick<Program, 'scoring'>, position: Position): Position {
  const counters = position.counters.map((value, counter) => (scoring?.banks.includes(counter) ? 0 : value));
  return { ...position, counters };
}

// A position's *level* is a sum of weights, one for each piece and −1 for each seed, which no move lowers and every symmetry
// keeps. The positions of one level make a tier.
import { upTo } from '../geometry.ts';
import { mostSeeds } from '../piles.ts';
import type { Content, Program } from '../program.ts';
import type { Change, Material } from './material.ts';
import type { Symmetries } from './symmetries.ts';

export interface Levels {
  /** By type and point. */
  readonly weights: readonly (readonly number[])[];
  /** By type. */
  readonly handWeights: readonly number[];
  /** Added, so that no level is negative. */
  readonly base: number;
  readonly highest: number;
}

/**
 * `toGo` has, for a type that has a way forward, a number for each point that no move raises. Stored tables are cut into
 * tiers by these levels: see docs/internals/table-format.md before making them finer.
 */
export function levelsOf(
  { types, size, counters }: Program,
  changes: readonly Change[],
  toGo: readonly (readonly number[] | undefined)[],
  { most, mostInHand }: Material,
  { symmetries, colourSwap }: Symmetries,
): Levels {
  const all = upTo(types.length);
  const [boardWeights, handWeights] = [all.map(() => 0), all.map(() => 0)];
  /** Counts some types on the board, in hand or both, if the count only ever rises or only ever falls. */
  function addIfSteady(counted: Content, onBoard: number, inHand: number): void {
    const weight = (type: number, isInHand?: boolean): number =>
      counted.includes(type) ? (isInHand ? inHand : onBoard) : 0;
    const senses = new Set(
      changes.map(({ from, to, fromHand, toHand }) => Math.sign(weight(to, toHand) - weight(from, fromHand))),
    );
    if (senses.has(1) === senses.has(-1)) return;
    const sense = senses.has(1) ? 1 : -1;
    for (const type of counted) {
      boardWeights[type] += sense * onBoard;
      handWeights[type] += sense * inHand;
    }
  }
  const kinds = all
    .filter((type) => type <= types[type].counterpart)
    .map((type) => [...new Set([type, types[type].counterpart])]);
  for (const counted of kinds.length > 1 ? [all, ...kinds] : [all]) {
    addIfSteady(counted, 1, 1);
    if (counted.some((type) => mostInHand[type] > 0)) addIfSteady(counted, 0, 1);
    if (changes.some(({ isFirstInHand }) => isFirstInHand)) addIfSteady(counted, 1, 0);
  }
  // A piece that is made anew could begin further back.
  const advances = all.map((type) => (changes.some(({ to }) => to === type) ? undefined : toGo[type]));
  const isKept = (type: number, image: number, permutation: readonly number[]): boolean =>
    advances[type] === undefined ||
    permutation.every((to, from) => advances[image]?.[to] === advances[type]![from]);
  const areKept = all.every(
    (type) =>
      symmetries.every((symmetry) => isKept(type, type, symmetry)) &&
      (!colourSwap || isKept(type, types[type].counterpart, colourSwap)),
  );
  const weights = all.map((type) =>
    upTo(size).map((point) => boardWeights[type] - (areKept ? (advances[type]?.[point] ?? 0) : 0)),
  );
  const extreme = (pick: (...numbers: number[]) => number): number =>
    all.reduce((sum, type) => sum + most[type] * pick(0, handWeights[type], ...weights[type]), 0);
  const base = mostSeeds(counters) - extreme(Math.min);
  return { weights, handWeights, base, highest: base + extreme(Math.max) };
}

// The positions of one material, as sections of its tier. A tier may have more symmetries than its game, as an ending without
// pawns has. It is then listed several times, each time turned another way.
import type { Run, Section } from '../../core/space.ts';
import type { Player } from '../../core/value.ts';
import { compose, FLIP, MIRROR, symmetriesIn, symmetrySetOf, TRANSPOSE, type SymmetrySet } from './board.ts';
import { isBlackStronger, type Material } from './material.ts';
import { NO_POINT, type KingRules } from './rules.ts';
import type { Endings, KingsTier } from './tier.ts';

const ROTATIONS_FIRST = [0, MIRROR | FLIP, TRANSPOSE | MIRROR, TRANSPOSE | FLIP, MIRROR, FLIP, TRANSPOSE, 7];

/** All that results from one of `first`, then `turn`, and then one of `last`. */
function products(first: SymmetrySet, turn: number, last: SymmetrySet): SymmetrySet {
  return symmetrySetOf(
    symmetriesIn(first).flatMap((before) =>
      symmetriesIn(last).map((after) => compose(compose(before, turn), after)),
    ),
  );
}

function turned(rules: KingRules, men: readonly number[], turn: number, swapped: boolean): number[] {
  const { board, pointBits } = rules;
  return men.map((_, slot) => {
    const man = men[swapped && slot < 2 ? 1 - slot : slot];
    const type = swapped ? rules.typeOf(man >> pointBits).counterpart : man >> pointBits;
    return (type << pointBits) | board.imageOf(turn, man & ((1 << pointBits) - 1));
  });
}

/** A cell is counted whole, with its repeats, unless several sections share out its positions. */
function runsOf<P>(tier: KingsTier<P>, section: Section<P>, isSplit: boolean): Run[] {
  const { cellSize, placements } = tier;
  const runs: { begin: number; end: number; weight: number }[] = [];
  const add = (begin: number, length: number, weight: number): void => {
    const last = runs.at(-1);
    if (last?.weight === weight) last.end += length;
    else runs.push({ begin, end: begin + length, weight });
  };
  for (let cell = 0, first = section.begin; first < section.end; cell++, first += cellSize) {
    const stabiliser = placements.stabilisers[cell];
    if (stabiliser === 1) add(first, cellSize, section.classSize(first));
    else if (!isSplit) add(first, cellSize, placements.symmetries.length / symmetriesIn(stabiliser).length);
    else for (let index = first; index < first + cellSize; index++) add(index, 1, section.classSize(index));
  }
  return runs.filter(({ weight }) => weight > 0);
}

/** `symmetries` are the game's, which every position of the material must have. */
export function sectionsOf<P>(
  endings: Endings<P>,
  material: Material,
  symmetries: SymmetrySet,
): Section<P>[] {
  const { rules } = endings;
  const tier = endings.tierWith(material);
  const swapped = isBlackStronger(rules, material);
  const swap = swapped ? rules.colourSwap! : 0;
  // Each turn takes the tier's positions to the material's, and no symmetry of the game makes one turn into another.
  const turns: number[] = [];
  for (const turn of ROTATIONS_FIRST.map((one) => compose(swap, one)))
    if (
      tier.placements.symmetries.includes(compose(turn, swap)) &&
      (products(1, turn, symmetries) & symmetrySetOf(turns)) === 0
    )
      turns.push(turn);
  return ([0, 1] as const).flatMap((side: Player) =>
    turns.map((turn, number) => {
      const stored = swapped ? 1 - side : side;
      /** By the stabiliser of a position. */
      const classSizes = new Int8Array(256).fill(-1, 1);
      let runs: Run[] | undefined;
      const section: Section<P> = {
        tier,
        begin: tier.firstIndexOf(stored, 0),
        end: tier.firstIndexOf(stored, tier.placements.ordinaryCount),
        side,
        phase: 'move',
        positionAt(index) {
          const men = tier.menAt(index);
          return rules.positionOf(
            swapped || turn !== 0 ? turned(rules, men, turn, swapped) : men,
            side,
            NO_POINT,
          );
        },
        classSize(index) {
          const stabiliser = tier.stabiliserAt(index);
          if (classSizes[stabiliser] < 0) {
            const images = products(stabiliser, turn, symmetries);
            const isListed = images & symmetrySetOf(turns.slice(0, number));
            classSizes[stabiliser] = isListed
              ? 0
              : symmetriesIn(images).length / symmetriesIn(stabiliser).length;
          }
          return classSizes[stabiliser];
        },
        runs: () => (runs ??= runsOf(tier, section, turns.length > 1)),
      };
      return section;
    }),
  );
}

// Piles of seeds as text, "4,4,0/5,4,1", and as pieces.
import type { Piece } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import { memoised, upTo } from '../../program/geometry.ts';
import { mostSeeds, pilesOf } from '../../program/piles.ts';
import type { Position, Program } from '../../program/program.ts';
import { counted } from '../../text/words.ts';
import { writeBoard } from '../board-text.ts';
import type { LoweredRules } from '../lowered.ts';

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

export function hasPiles({ program }: LoweredRules): boolean {
  return mostSeeds(program.counters) > 0;
}

/** By point. */
export function seedsIn({ size, counters }: Program, position: Position): number[] {
  const seeds = Array<number>(size).fill(0);
  for (const { counter, point } of pilesOf(counters)) seeds[point] = position.counters[counter];
  return seeds;
}

/** The piles of 1, 2 and more seeds. */
export const pilePieces = memoised(({ counters }: Program): Piece[] =>
  upTo(mostSeeds(counters)).map((i) => ({
    owner: undefined,
    letter: String(i + 1),
    mark: String(i + 1),
    look: { shape: 'seeds', rank: i + 1 },
    name: counted(i + 1, 'seed'),
  })),
);

export function writePiles({ program, rules }: LoweredRules, position: Position): string {
  const cells = seedsIn(program, position).map((seeds) => ({ letter: `${seeds},` }));
  return writeBoard(rules.layout, cells).replace(/,(?=\/|$)/g, '');
}

/** The start, with these seeds on its points. */
export function withPiles({ program, rules }: LoweredRules, seeds: readonly number[]): Position {
  const { start, size, counters } = program;
  const total = seeds.reduce((sum, count) => sum + count, 0);
  if (seeds.length !== size)
    refuse(
      `the board has ${counted(size, 'pile')}, and the position gives ${seeds.length}. Put commas between them.`,
    );
  if (total > mostSeeds(counters))
    refuse(`there are ${counted(total, 'seed')}, and the game gives only ${mostSeeds(counters)}.`);
  const stray = seeds.findIndex((count, point) => count > 0 && !rules.inPlay.has(point));
  if (stray >= 0) refuse(`point ${rules.layout.points[stray].name} is not in play, and has seeds.`);
  return {
    ...start,
    counters: counters.map(({ point }, counter) =>
      point === undefined ? start.counters[counter] : seeds[point],
    ),
  };
}

/** The piles with which the words of a position begin, and how many words they take. */
export function readPiles(lowered: LoweredRules, words: readonly string[]): [Position, number] {
  const count = [...words, ''].findIndex((word) => !/^[\d,./|]+$/.test(word));
  const cells =
    words
      .slice(0, count)
      .join(' ')
      .match(/\d+|\./g) ?? [];
  return [
    withPiles(
      lowered,
      cells.map((cell) => Number(cell) || 0),
    ),
    count,
  ];
}

import type { Connection, Pattern } from './model.ts';
import { WORD_BITS, lowestBit, setOf, wordsFor, type PointSet } from './point-set.ts';

/** Whether a condition holds for the player with the tokens `own`. */
export type Matcher = (own: PointSet, enemy: PointSet) => boolean;

/** Holds when any of the patterns does. */
export function patternMatcher(boardSize: number, patterns: readonly Pattern[]): Matcher {
  const words = wordsFor(boardSize);
  const [owns, enemies, empties] = (['own', 'enemy', 'empty'] as const).map((role) =>
    Int32Array.from(patterns.flatMap((pattern) => setOf(boardSize, pattern[role]))),
  );
  const fitsWord = (at: number, own: number, enemy: number): boolean =>
    (owns[at] & ~own) === 0 && (enemies[at] & ~enemy) === 0 && (empties[at] & (own | enemy)) === 0;
  return (own, enemy) => {
    const [firstOwn, firstEnemy] = [own[0], enemy[0]];
    for (let at = 0; at < owns.length; at += words) {
      if (!fitsWord(at, firstOwn, firstEnemy)) continue;
      let word = 1;
      while (word < words && fitsWord(at + word, own[word], enemy[word])) word++;
      if (word === words) return true;
    }
    return false;
  };
}

/** Holds when own tokens make any of the connections. It floods outward from one end. */
export function connectionMatcher(
  neighbours: readonly (readonly number[])[],
  connections: readonly Connection[],
): Matcher {
  const boardSize = neighbours.length;
  const words = wordsFor(boardSize);
  const around = Int32Array.from(neighbours.flatMap((points) => setOf(boardSize, points)));
  const ends = connections.map(({ from, to }) => ({
    from: setOf(boardSize, from),
    to: setOf(boardSize, to),
  }));
  const [unreached, frontier] = [new Int32Array(words), new Int32Array(words)];
  const connects = (own: PointSet, from: PointSet, to: PointSet): boolean => {
    for (let word = 0; word < words; word++) {
      frontier[word] = own[word] & from[word];
      unreached[word] = own[word] & ~from[word];
    }
    for (let word = 0; word < words; word++) {
      if (frontier[word] === 0) continue;
      if ((frontier[word] & to[word]) !== 0) return true;
      const point = word * WORD_BITS + lowestBit(frontier[word]);
      frontier[word] &= frontier[word] - 1;
      for (let other = 0; other < words; other++) {
        const found = around[point * words + other] & unreached[other];
        frontier[other] |= found;
        unreached[other] ^= found;
      }
      word = -1;
    }
    return false;
  };
  return (own) => ends.some(({ from, to }) => connects(own, from, to));
}

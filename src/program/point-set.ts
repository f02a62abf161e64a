/**
 * A set of points, 30 to a word so that every word is a small integer to any JavaScript engine. Point 34 is
 * bit 4 of word 1. All sets of one board have the same length, and a set is never changed.
 */
export type PointSet = readonly number[];

export const WORD_BITS = 30;

export function wordsFor(boardSize: number): number {
  return Math.ceil(boardSize / WORD_BITS);
}

/** The set of `count` of the `points`, from `first` on. */
export function setOf(
  boardSize: number,
  points: ArrayLike<number>,
  first = 0,
  count = points.length,
): PointSet {
  const set = [0];
  for (let word = wordsFor(boardSize); word > 1; word--) set.push(0);
  for (let i = first; i < first + count; i++)
    set[(points[i] / WORD_BITS) | 0] |= 1 << (points[i] % WORD_BITS);
  return set;
}

export function has(set: PointSet, point: number): boolean {
  return (set[(point / WORD_BITS) | 0] & (1 << (point % WORD_BITS))) !== 0;
}

/** The set with `point` added or removed, and `other` too unless it is negative. */
export function toggled(set: PointSet, point: number, other = -1): PointSet {
  if (set.length === 1) return [set[0] ^ (1 << point) ^ (other < 0 ? 0 : 1 << other)];
  const result = set.slice();
  result[(point / WORD_BITS) | 0] ^= 1 << (point % WORD_BITS);
  if (other >= 0) result[(other / WORD_BITS) | 0] ^= 1 << (other % WORD_BITS);
  return result;
}

export function union(a: PointSet, b: PointSet): PointSet {
  if (a.length === 1) return [a[0] | b[0]];
  const result = a.slice();
  for (let i = 0; i < a.length; i++) result[i] |= b[i];
  return result;
}

export function difference(a: PointSet, b: PointSet): PointSet {
  if (a.length === 1) return [a[0] & ~b[0]];
  const result = a.slice();
  for (let i = 0; i < a.length; i++) result[i] &= ~b[i];
  return result;
}

export function isSubset(a: PointSet, b: PointSet): boolean {
  for (let i = 0; i < a.length; i++) if ((a[i] & ~b[i]) !== 0) return false;
  return true;
}

export function isDisjoint(a: PointSet, b: PointSet): boolean {
  for (let i = 0; i < a.length; i++) if ((a[i] & b[i]) !== 0) return false;
  return true;
}

export function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function sizeOf(set: PointSet): number {
  let size = 0;
  for (let i = 0; i < set.length; i++) size += bitCount(set[i]);
  return size;
}

/** Writes the points in ascending order, and returns how many there are. */
export function writePoints(set: PointSet, into: Int32Array): number {
  let count = 0;
  for (let i = 0; i < set.length; i++) {
    for (let word = set[i]; word !== 0; word &= word - 1) into[count++] = i * WORD_BITS + lowestBit(word);
  }
  return count;
}

/** The lowest point, or -1 if there is none. */
export function firstPoint(set: PointSet): number {
  for (let i = 0; i < set.length; i++) if (set[i] !== 0) return i * WORD_BITS + lowestBit(set[i]);
  return -1;
}

export function pointsOf(set: PointSet): number[] {
  const points: number[] = [];
  for (let i = 0; i < set.length; i++) {
    for (let word = set[i]; word !== 0; word &= word - 1) points.push(i * WORD_BITS + lowestBit(word));
  }
  return points;
}

export function imageOf(set: PointSet, permutation: ArrayLike<number>): PointSet {
  const image = set.length === 1 ? [0] : set.map(() => 0);
  for (let i = 0; i < set.length; i++) {
    for (let word = set[i]; word !== 0; word &= word - 1) {
      const point = permutation[i * WORD_BITS + lowestBit(word)];
      image[(point / WORD_BITS) | 0] |= 1 << (point % WORD_BITS);
    }
  }
  return image;
}

export function intersection(a: PointSet, b: PointSet): PointSet {
  if (a.length === 1) return [a[0] & b[0]];
  const result = a.slice();
  for (let i = 0; i < a.length; i++) result[i] &= b[i];
  return result;
}

export function isEmpty(set: PointSet): boolean {
  for (let i = 0; i < set.length; i++) if (set[i] !== 0) return false;
  return true;
}

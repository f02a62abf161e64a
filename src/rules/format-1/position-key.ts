// The keys by which the plain search of format 1 stored what it had proved: a character for the side, the ply and the passes,
// then one for each hand, then one for each point.
import type { Key } from '../../core/game.ts';
import { setsOf } from '../../program/position.ts';
import type { Position, Program } from '../../program/program.ts';

/** The first character is side + 2 × ply + 8 × passes, which is less than this. */
const HEADS = 32;

/** Undefined for a key of any other form. */
export function positionOfFirstFormatKey({ types, counters }: Program, key: Key): Position | undefined {
  if (typeof key !== 'string' || key.charCodeAt(0) >= HEADS) return undefined;
  const [head, ...rest] = Array.from(key, (character) => character.charCodeAt(0));
  const cells = rest.slice(types.length).map((content) => [content - 1]);
  return {
    side: head % 2 === 0 ? 0 : 1,
    sets: setsOf(types.length, cells),
    hands: rest.slice(0, types.length),
    counters: counters.map(({ name }) => (name === 'ply' ? (head >> 1) & 3 : head >> 3)),
  };
}

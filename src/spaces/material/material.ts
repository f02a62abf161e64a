// A position's *material* is all of it but where things stand.
import type { Piece } from '../../core/diagram.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { sizeOf } from '../../program/point-set.ts';
import type { Position, Program } from '../../program/program.ts';

export interface Material {
  readonly side: Player;
  /** By type. A covered piece counts under the type that it has on top. */
  readonly onBoard: readonly number[];
  readonly hands: readonly number[];
  /** How many points each mark has. */
  readonly marks: readonly number[];
  readonly counters: readonly number[];
}

export function materialOf({ types }: Program, { side, sets, hands, counters }: Position): Material {
  const onBoard = types.map(() => 0);
  for (let type = 0; type < types.length; type++) onBoard[types[type].uncovered] += sizeOf(sets[type]);
  return { side, onBoard, hands, marks: sets.slice(types.length).map(sizeOf), counters };
}

/** Text that is equal for equal materials of one game. It sorts by side, and then by the counts. */
export function keyOfMaterial({ side, onBoard, hands, marks, counters }: Material): string {
  return String.fromCharCode(side, ...onBoard, ...hands, ...marks, ...counters);
}

/** Each player has what the other had. The same side is to move. */
export function exchangedMaterial({ types, marks, counters }: Program, material: Material): Material {
  return {
    side: material.side,
    onBoard: types.map(({ counterpart }) => material.onBoard[counterpart]),
    hands: types.map(({ counterpart }) => material.hands[counterpart]),
    marks: marks.map(({ counterpart }) => material.marks[counterpart]),
    counters: counters.map(({ counterpart }) => material.counters[counterpart]),
  };
}

/** The material of the same positions with colours and turn exchanged. */
export function twinOf(program: Program, material: Material): Material {
  return { ...exchangedMaterial(program, material), side: otherPlayer(material.side) };
}

/** What has to be placed on the board: the pieces by type, and then the points of each mark. */
export function placedCounts({ onBoard, marks }: Material): number[] {
  return [...onBoard, ...marks];
}

/** Such as "KRvK". The pieces that nobody owns stand with the first player's. */
export function materialName(pieces: readonly Piece[], counts: readonly number[]): string {
  const lettersOf = (side: Player): string =>
    pieces
      .map(({ letter, owner = 0 }, type) => (owner === side ? letter.toUpperCase().repeat(counts[type]) : ''))
      .join('');
  return `${lettersOf(0)}v${lettersOf(1)}`;
}

export function sumOf(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

// Numbers the ways to place some pieces on a line of *slots*, with no gaps.
//
// A *row* stands for the pieces that are still to be placed. Going along the slots, each one that is not empty adds an offset
// from the row in hand, and leads to the row of what is then left:
//
//     slot       0    1    2    3    4
//     content    .    K    .    m    .         rank = Km.offset(1, K) + m.offset(3, m)
//
// So a rank takes one lookup for each occupied slot, whatever the size of the board.
import { lazily } from '../../program/geometry.ts';
import type { Contents } from './contents.ts';

/** Something that can come first in a placing. The placings that begin with it have the ranks from `offset` on. */
export interface Choice {
  readonly offset: number;
  readonly slot: number;
  readonly content: number;
}

export class Row {
  /** By content: the row of what is left after it. Undefined if this row does not have its pieces. */
  readonly next: readonly (Row | undefined)[];
  /** The number of placings. */
  readonly size: number;
  /** In the order of their offsets. There is none if nothing is left to place. */
  readonly choices: () => readonly Choice[];
  /** By slot × the number of contents + content. */
  readonly offsets: () => Float64Array;
  /** By slot: the number of placings on that slot and the later ones. */
  readonly #placings: Float64Array;

  constructor(rows: Rows, counts: readonly number[]) {
    const { contents, slots } = rows;
    this.next = contents.needs.map((needs) => {
      if (needs.length === 0 || needs.some((set) => counts[set] === 0)) return undefined;
      const left = [...counts];
      return needs.every((set) => left[set]-- > 0) ? rows.rowOf(left) : undefined;
    });
    const present = [...this.next.keys()].filter((content) => this.next[content]);
    const count = (note?: (choice: Choice) => void): Float64Array => {
      const placings = new Float64Array(slots + 1);
      let offset = (placings[slots] = Number(counts.every((left) => left === 0)));
      for (let slot = slots - 1; slot >= 0; placings[slot--] = offset) {
        for (const content of present) {
          const more = rows.allows(slot, content) ? this.next[content]!.#placings[slot + 1] : 0;
          if (more > 0) note?.({ offset, slot, content });
          offset += more;
        }
      }
      return placings;
    };
    this.#placings = count();
    this.size = this.#placings[0];
    this.choices = lazily(() => {
      const choices: Choice[] = [];
      count((choice) => choices.push(choice));
      return choices;
    });
    this.offsets = lazily(() => {
      const offsets = new Float64Array(slots * contents.count);
      for (const { offset, slot, content } of this.choices())
        offsets[slot * contents.count + content] = offset;
      return offsets;
    });
  }
}

/** `cells` has the content of each slot. */
export function rankIn(first: Row, cells: readonly number[]): number {
  let [row, rank] = [first, 0];
  for (let slot = 0; slot < cells.length; slot++) {
    const content = cells[slot];
    if (content === 0) continue;
    rank += row.offsets()[slot * row.next.length + content];
    row = row.next[content]!;
  }
  return rank;
}

/** The position in a list, ascending by `offset`, of the last item whose offset is at most a number. */
export function lastAtMost(list: readonly { readonly offset: number }[], number: number): number {
  let [low, high] = [0, list.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (list[middle].offset <= number) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The inverse of `rankIn`: the occupied slots, in ascending order. */
export function placingAt(first: Row, rank: number): Choice[] {
  const placing: Choice[] = [];
  for (let [row, rest] = [first, rank]; row.choices().length > 0;) {
    const choice = row.choices()[lastAtMost(row.choices(), rest)];
    placing.push(choice);
    rest -= choice.offset;
    row = row.next[choice.content]!;
  }
  return placing;
}

/** The rows of one line of slots. */
export class Rows {
  readonly contents: Contents;
  readonly slots: number;
  readonly allows: (slot: number, content: number) => boolean;
  readonly #rows = new Map<string, Row>();

  constructor(contents: Contents, slots: number, allows: Rows['allows']) {
    this.contents = contents;
    this.slots = slots;
    this.allows = allows;
  }

  /** `counts` are as `placedCounts` gives them. */
  rowOf(counts: readonly number[]): Row {
    const key = String.fromCharCode(...counts);
    if (!this.#rows.has(key)) this.#rows.set(key, new Row(this, counts));
    return this.#rows.get(key)!;
  }
}

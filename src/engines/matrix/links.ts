// Lists that lead from each row to other rows. The format is described in kernel/layout.ts.
import { LINE } from './layout.ts';

/** The guard that holds in every column, and the one that holds in none. */
export const [ALWAYS, NEVER] = [0, -1];

export type Links = Uint32Array;

/** Collects links row by row. */
export class LinkWriter {
  #words: Uint32Array;
  #length: number;
  #row = 0;
  /** The pairs of the present row, which come after its plain links. */
  readonly #guarded: number[] = [];

  constructor(rows: number, expectedLinks: number) {
    this.#length = 2 * rows + 1;
    this.#words = new Uint32Array(this.#length + Math.ceil(expectedLinks) + 1);
    this.#words[0] = this.#length;
  }

  #push(word: number): void {
    if (this.#length === this.#words.length) {
      const longer = new Uint32Array(2 * this.#length);
      longer.set(this.#words);
      this.#words = longer;
    }
    this.#words[this.#length++] = word;
  }

  add(offset: number, guard: number): void {
    if (guard === ALWAYS) this.#push(offset);
    else if (guard !== NEVER) this.#guarded.push(offset, guard);
  }

  endRow(): void {
    this.#words[2 * this.#row + 1] = this.#length;
    if (this.#guarded.length > 0) for (const word of this.#guarded.splice(0)) this.#push(word);
    this.#words[2 * ++this.#row] = this.#length;
  }

  finish(): Links {
    return this.#words.subarray(0, this.#length);
  }
}

export function hasLinks(links: Links): boolean {
  return links.length > links[0];
}

/** From each row to itself. */
export function selfLinks(rows: number): Links {
  const writer = new LinkWriter(rows, rows);
  for (let row = 0; row < rows; row++) {
    writer.add(row * LINE, ALWAYS);
    writer.endRow();
  }
  return writer.finish();
}

/** The same links, each from its target back to its row. By default there are as many targets as rows. */
export function reversed(links: Links, targets = (links[0] - 1) / 2): Links {
  const parts = links[0] - 1;
  const result = new Uint32Array(2 * targets + links.length - parts);
  /** Calls `visit` with the part of the result to which each link belongs. Odd parts hold pairs. */
  const forEachLink = (visit: (part: number, at: number, row: number) => void): void => {
    for (let part = 0; part < parts; part++) {
      for (let at = links[part]; at < links[part + 1]; at += 1 + (part & 1))
        visit((2 * links[at]) / LINE + (part & 1), at, part >> 1);
    }
  };
  result[0] = 2 * targets + 1;
  forEachLink((part) => (result[part + 1] += 1 + (part & 1)));
  for (let part = 0; part < 2 * targets; part++) result[part + 1] += result[part];
  const next = result.slice(0, 2 * targets);
  forEachLink((part, at, row) => {
    result[next[part]++] = row * LINE;
    if (part & 1) result[next[part]++] = links[at + 1];
  });
  return result;
}

// The sizes of the matrices, and the links between their rows. kernel/layout.ts draws both.
import { BLOCK, COLUMNS_PER_STRIP, LINE, type Exports } from '../../generated/matrix-layout.ts';
import { NumberList } from '../../graph/list.ts';
import type { SetClasses } from '../../spaces/tokens/set-classes.ts';
import type { Kernel } from '../../wasm/kernel.ts';

export { BLOCK, COLUMNS_PER_STRIP, LINE };

export type MatrixKernel = Kernel<Exports>;

/** The number of rows in a matrix for these sets: one more than there are sets, rounded up to a multiple of 16. */
export function heightOf({ family }: SetClasses): number {
  return 16 * Math.ceil((family.size + 1) / 16);
}

export function stripsOf({ count }: SetClasses): number {
  return Math.ceil(count / COLUMNS_PER_STRIP);
}

export function linesOf(rows: SetClasses, columns: SetClasses): number {
  return heightOf(rows) * stripsOf(columns);
}

// Lists that lead from each row to other rows. The format is described in kernel/layout.ts.

/** The guard that holds in every column, and the one that holds in none. */
export const [ALWAYS, NEVER] = [0, -1];

export type Links = Uint32Array;

/** Collects links row by row. */
export class LinkWriter {
  readonly #words: NumberList;
  #row = 0;
  /** The guarded links of the current row, each a target and a guard. They are written after its plain links. */
  readonly #guarded: number[] = [];

  constructor(rows: number, expectedLinks: number) {
    this.#words = new NumberList(2 * rows + 1 + expectedLinks);
    this.#words.length = 2 * rows + 1;
    this.#words.add(0, 2 * rows + 1);
  }

  add(offset: number, guard: number): void {
    if (guard === ALWAYS) this.#words.push(offset);
    else if (guard !== NEVER) this.#guarded.push(offset, guard);
  }

  endRow(): void {
    const words = this.#words;
    words.add(2 * this.#row + 1, words.length);
    if (this.#guarded.length > 0) for (const word of this.#guarded.splice(0)) words.push(word);
    words.add(2 * ++this.#row, words.length);
  }

  finish(): Links {
    return this.#words.items();
  }
}

export function hasLinks(links: Links): boolean {
  return links.length > links[0];
}

/** Links that lead from each row to itself. */
export function selfLinks(rows: number): Links {
  const writer = new LinkWriter(rows, rows);
  for (let row = 0; row < rows; row++) {
    writer.add(row * LINE, ALWAYS);
    writer.endRow();
  }
  return writer.finish();
}

/** The same links, each from its target back to its row. By default there are as many targets as rows. */
export function reversedLinks(links: Links, targets = (links[0] - 1) / 2): Links {
  const lists = links[0] - 1;
  const result = new Uint32Array(2 * targets + links.length - lists);
  /** Calls `visit` with the list of the result to which each link belongs. Each row has two lists, of which the odd one holds pairs. */
  const forEachLink = (visit: (list: number, at: number, row: number) => void): void => {
    for (let list = 0; list < lists; list++) {
      for (let at = links[list]; at < links[list + 1]; at += 1 + (list & 1))
        visit((2 * links[at]) / LINE + (list & 1), at, list >> 1);
    }
  };
  result[0] = 2 * targets + 1;
  forEachLink((list) => (result[list + 1] += 1 + (list & 1)));
  for (let list = 0; list < 2 * targets; list++) result[list + 1] += result[list];
  const next = result.slice(0, 2 * targets);
  forEachLink((list, at, row) => {
    result[next[list]++] = row * LINE;
    if (list & 1) result[next[list]++] = links[at + 1];
  });
  return result;
}

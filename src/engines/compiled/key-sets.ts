// Sets of keys on a disk. A *run* is a list of keys in ascending order, and a set is a few runs, each less than half as
// long as the one before.
import { KEYS_PER_BLOCK, type KeySource } from '../../core/store.ts';
import type { ScratchLists, WordList } from './scratch-lists.ts';

const KEYS_PER_BUFFER = 2 ** 16;

/** Some keys, of which those from the word `at` on are yet to be read or written. */
interface Cursor {
  words: Uint32Array;
  at: number;
}

/**
 * Merges `a` and `b` into `out` until one of the three reaches its end. With `unites` it writes the keys of both, and
 * otherwise only the keys of `a` that `b` lacks.
 */
function combineSome(a: Cursor, b: Cursor, out: Cursor, width: number, unites: boolean): void {
  const first = a.words;
  const second = b.words;
  const result = out.words;
  let i = a.at;
  let j = b.at;
  let k = out.at;
  while (i < first.length && j < second.length && k < result.length) {
    let word = width - 1;
    while (word > 0 && first[i + word] === second[j + word]) word--;
    const order = first[i + word] - second[j + word];
    if (order < 0) for (word = 0; word < width; word++) result[k++] = first[i + word];
    else if (unites) for (word = 0; word < width; word++) result[k++] = second[j + word];
    if (order <= 0) i += width;
    if (order >= 0) j += width;
  }
  a.at = i;
  b.at = j;
  out.at = k;
}

export class KeySets {
  /** The runs that have been merged into others. */
  readonly spent: WordList[] = [];
  readonly #lists: ScratchLists;
  readonly #width: number;
  readonly #tick: () => Promise<void>;
  readonly #buffers: readonly Uint32Array[];

  constructor(lists: ScratchLists, width: number, tick: () => Promise<void>) {
    this.#lists = lists;
    this.#width = width;
    this.#tick = tick;
    this.#buffers = [0, 1, 2].map(() => new Uint32Array(KEYS_PER_BUFFER * width));
  }

  async #combine(runs: readonly [WordList, WordList], unites: boolean): Promise<WordList> {
    const writer = this.#lists.writer();
    const read = [0, 0];
    const [a, b, out] = this.#buffers.map((words): Cursor => ({ words, at: words.length }));
    for (let isOver = false; !isOver;) {
      for (const [i, cursor] of [a, b].entries()) {
        if (cursor.at < cursor.words.length) continue;
        cursor.words = await this.#lists.read(runs[i], read[i], this.#buffers[i]);
        cursor.at = 0;
        read[i] += cursor.words.length;
      }
      out.at = 0;
      combineSome(a, b, out, this.#width, unites);
      await writer.append(out.words.subarray(0, out.at));
      const rest = b.words.length === 0 ? a : a.words.length === 0 && unites ? b : undefined;
      if (rest) await writer.append(rest.words.subarray(rest.at));
      if (rest) rest.at = rest.words.length;
      isOver = a.words.length === 0 && (!unites || b.words.length === 0);
      await this.#tick();
    }
    this.spent.push(...runs.slice(0, unites ? 2 : 1));
    return writer.finish();
  }

  async #uniteLast(set: WordList[]): Promise<void> {
    set.push(await this.#combine([set.pop()!, set.pop()!], true));
  }

  async add(set: WordList[], run: WordList): Promise<void> {
    set.push(run);
    while (set.length > 1 && 2 * set.at(-1)!.length >= set.at(-2)!.length) await this.#uniteLast(set);
  }

  /** Merges a set, which must not be empty, into one run, leaving out the keys of `other`. */
  async difference(set: WordList[], other: readonly WordList[] = []): Promise<WordList> {
    while (set.length > 1) await this.#uniteLast(set);
    let [run] = set;
    for (const known of other) run = await this.#combine([run, known], false);
    return run;
  }

  sourceOf(run: WordList): KeySource {
    const buffer = this.#buffers[0].subarray(0, KEYS_PER_BLOCK * this.#width);
    return {
      size: run.length / this.#width,
      blockSize: KEYS_PER_BLOCK,
      block: (number) => this.#lists.read(run, number * buffer.length, buffer),
    };
  }
}

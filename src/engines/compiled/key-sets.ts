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

/** Goes on until one of the three is at its end. Without `unites`, it writes only the keys of `a` that `b` lacks. */
function combineSome(a: Cursor, b: Cursor, out: Cursor, width: number, unites: boolean): void {
  const [first, second, result] = [a.words, b.words, out.words];
  let [i, j, k] = [a.at, b.at, out.at];
  while (i < first.length && j < second.length && k < result.length) {
    let word = width - 1;
    while (word > 0 && first[i + word] === second[j + word]) word--;
    const order = first[i + word] - second[j + word];
    if (order < 0) for (word = 0; word < width; word++) result[k++] = first[i + word];
    else if (unites) for (word = 0; word < width; word++) result[k++] = second[j + word];
    if (order <= 0) i += width;
    if (order >= 0) j += width;
  }
  [a.at, b.at, out.at] = [i, j, k];
}

export class KeySets {
  /** The runs that have been merged into others. */
  readonly spent: WordList[] = [];
  readonly #lists: ScratchLists;
  readonly #width: number;
  readonly #tick: () => Promise<void>;
  readonly #buffers: readonly Uint32Array[];

  constructor(lists: ScratchLists, width: number, tick: () => Promise<void>) {
    [this.#lists, this.#width, this.#tick] = [lists, width, tick];
    this.#buffers = [0, 1, 2].map(() => new Uint32Array(KEYS_PER_BUFFER * width));
  }

  async #combine(runs: readonly [WordList, WordList], unites: boolean): Promise<WordList> {
    const [writer, read] = [this.#lists.writer(), [0, 0]];
    const [a, b, out] = this.#buffers.map((words): Cursor => ({ words, at: words.length }));
    for (let isOver = false; !isOver;) {
      for (const [i, cursor] of [a, b].entries()) {
        if (cursor.at < cursor.words.length) continue;
        [cursor.words, cursor.at] = [await this.#lists.read(runs[i], read[i], this.#buffers[i]), 0];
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

  /** One run with the keys of a set that is not empty, but for those of another. */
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

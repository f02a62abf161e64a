// Lists of 32-bit words that are too long for memory, each in a series of scratch files. A list has a random name and never
// changes, so two processes that do the same job cannot mix their work.
import type { Ledger } from '../ledger.ts';

const WORDS_PER_FILE = 2 ** 17;

export interface WordList {
  readonly id: number;
  readonly length: number;
}

export interface ListWriter {
  append(words: Uint32Array): Promise<void>;
  finish(): Promise<WordList>;
}

export class ScratchLists {
  readonly #ledger: Ledger;
  /** The file that was last read in part. */
  readonly #held = { name: '', words: new Uint32Array(WORDS_PER_FILE) };
  /** The buffers of the writers that have finished, for the next writers to use. */
  readonly #buffers: Uint32Array[] = [];

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  writer(): ListWriter {
    const buffer = this.#buffers.pop() ?? new Uint32Array(WORDS_PER_FILE);
    const id = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    let length = 0;
    const flush = (): Promise<void> =>
      this.#ledger.write(
        `${id}-${Math.ceil(length / WORDS_PER_FILE) - 1}`,
        buffer.subarray(0, length % WORDS_PER_FILE || WORDS_PER_FILE),
      );
    return {
      async append(words) {
        for (let at = 0; at < words.length;) {
          const some = words.subarray(at, at + WORDS_PER_FILE - (length % WORDS_PER_FILE));
          buffer.set(some, length % WORDS_PER_FILE);
          at += some.length;
          length += some.length;
          if (length % WORDS_PER_FILE === 0) await flush();
        }
      },
      finish: async () => {
        if (length % WORDS_PER_FILE > 0) await flush();
        this.#buffers.push(buffer);
        return { id, length };
      },
    };
  }

  async write(words: Uint32Array): Promise<WordList> {
    const writer = this.writer();
    await writer.append(words);
    return writer.finish();
  }

  /** Fills as much of `buffer` as the list has from `begin` on, and returns that part. */
  async read({ id, length }: WordList, begin: number, buffer: Uint32Array): Promise<Uint32Array> {
    const into = buffer.subarray(0, length - begin);
    const held = this.#held;
    for (let at = 0; at < into.length;) {
      const file = Math.floor((begin + at) / WORDS_PER_FILE);
      const offset = (begin + at) % WORDS_PER_FILE;
      const name = `${id}-${file}`;
      const size = Math.min(WORDS_PER_FILE, length - file * WORDS_PER_FILE);
      const wanted = into.subarray(at, at + size - offset);
      if (wanted.length === size) await this.#ledger.read(name, wanted);
      else {
        if (held.name !== name) {
          held.name = '';
          await this.#ledger.read(name, held.words.subarray(0, size));
          held.name = name;
        }
        wanted.set(held.words.subarray(offset, offset + wanted.length));
      }
      at += wanted.length;
    }
    return into;
  }

  async remove({ id, length }: WordList): Promise<void> {
    for (let file = 0; file * WORDS_PER_FILE < length; file++) await this.#ledger.remove(`${id}-${file}`);
  }
}

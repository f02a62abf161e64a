// A set of keys in typed arrays, so that millions of them cost the garbage collector nothing.
//
//   slots   open addressing: where a key's record starts, or 0 for an empty slot
//   words   0 │ number, header, content… │ number, header, content… │ scratch for the key being sought
//
// The header is `8 * length + kind`, with the length of the key in characters.
import type { Key } from './game.ts';
import { withRoom } from './typed-arrays.ts';

const [INTEGER, FLOAT, NARROW_TEXT, WIDE_TEXT, BIG_INTEGER] = [0, 1, 2, 3, 4];

function contentWords(header: number): number {
  const kind = header & 7;
  if (kind === INTEGER || kind === FLOAT) return kind === INTEGER ? 1 : 2;
  return kind === WIDE_TEXT ? ((header >>> 3) + 1) >>> 1 : ((header >>> 3) + 3) >>> 2;
}

/** Numbers keys from 0, in the order in which they are added. */
export class KeySet {
  #size = 0;
  #slots: Uint32Array = new Uint32Array(64);
  #words: Uint32Array = new Uint32Array(64);
  /** Where each record starts; the one after the last is the scratch. */
  #starts: Uint32Array = Uint32Array.of(1);
  readonly #float = new Float64Array(1);
  readonly #floatWords = new Uint32Array(this.#float.buffer);

  get size(): number {
    return this.#size;
  }

  /** The memory that the keys themselves take. */
  get bytes(): number {
    return 4 * this.#starts[this.#size];
  }

  /** The number of a key, or -1. */
  find(key: Key): number {
    const start = this.#slots[this.#slotOf(this.#write(key))];
    return start === 0 ? -1 : this.#words[start];
  }

  /** The number of a key, which is the old `size` if the key is new. */
  add(key: Key): number {
    const start = this.#write(key);
    const slot = this.#slotOf(start);
    if (this.#slots[slot] !== 0) return this.#words[this.#slots[slot]];
    const number = this.#size++;
    this.#slots[slot] = start;
    this.#words[start] = number;
    this.#starts = withRoom(this.#starts, this.#size + 1);
    this.#starts[this.#size] = start + 2 + contentWords(this.#words[start + 1]);
    if (2 * this.#size > this.#slots.length) this.#rehash(2 * this.#slots.length);
    return number;
  }

  keyAt(number: number): Key {
    const start = this.#starts[number];
    const [header, words] = [this.#words[start + 1], this.#words];
    if (header === INTEGER) return words[start + 2] | 0;
    if (header === FLOAT) {
      this.#floatWords.set(words.subarray(start + 2, start + 4));
      return this.#float[0];
    }
    const bits = (header & 7) === WIDE_TEXT ? 16 : 8;
    let text = '';
    for (let bit = 0; bit < bits * (header >>> 3); bit += bits) {
      text += String.fromCharCode((words[start + 2 + (bit >>> 5)] >>> (bit & 31)) & ((1 << bits) - 1));
    }
    return (header & 7) === BIG_INTEGER ? BigInt(text) : text;
  }

  /** Forgets all but the first `size` keys. */
  truncate(size: number): void {
    this.#size = size;
    this.#rehash(this.#slots.length);
  }

  /** Writes a key's record into the scratch, and returns where it starts. */
  #write(key: Key): number {
    const start = this.#starts[this.#size];
    if (typeof key !== 'number') {
      const text = String(key);
      const isNarrow = this.#writeText(start, text, typeof key === 'string' ? NARROW_TEXT : BIG_INTEGER);
      if (!isNarrow) this.#writeText(start, text, WIDE_TEXT);
      return start;
    }
    const words = (this.#words = withRoom(this.#words, start + 4));
    if ((key | 0) === key) {
      words[start + 1] = INTEGER;
      words[start + 2] = key;
    } else {
      this.#float[0] = key;
      words[start + 1] = FLOAT;
      words[start + 2] = this.#floatWords[0];
      words[start + 3] = this.#floatWords[1];
    }
    return start;
  }

  /** Returns whether every character fits in a byte. */
  #writeText(start: number, text: string, kind: number): boolean {
    const words = (this.#words = withRoom(this.#words, start + 3 + (text.length >>> 1)));
    const bits = kind === WIDE_TEXT ? 16 : 8;
    words[start + 1] = 8 * text.length + kind;
    let all = 0;
    for (let i = 0, at = start + 2; i < text.length; at++) {
      let word = 0;
      for (let shift = 0; shift < 32 && i < text.length; shift += bits) {
        const code = text.charCodeAt(i++);
        all |= code;
        word |= code << shift;
      }
      words[at] = word;
    }
    return all < 256;
  }

  /** The slot of the record equal to the one at `start`, or else the empty slot where it belongs. */
  #slotOf(start: number): number {
    const words = this.#words;
    const slots = this.#slots;
    const length = 2 + contentWords(words[start + 1]);
    let hash = 0;
    for (let i = 1; i < length; i++) {
      hash = Math.imul(hash ^ words[start + i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const mask = slots.length - 1;
    for (let slot = Math.imul(hash, 0x85ebca6b) >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      const other = slots[slot];
      if (other === 0) return slot;
      let i = 1;
      while (i < length && words[other + i] === words[start + i]) i++;
      if (i === length) return slot;
    }
  }

  #rehash(slotCount: number): void {
    this.#slots = new Uint32Array(slotCount);
    for (let number = 0; number < this.#size; number++) {
      this.#slots[this.#slotOf(this.#starts[number])] = this.#starts[number];
    }
  }
}

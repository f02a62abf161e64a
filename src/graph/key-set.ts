// A set of keys in typed arrays, so that millions of them cost the garbage collector nothing.
//
//   slots   open addressing, three words each:   tag │ the number's 64 bits
//                                          or:   tag │ the text's hash │ where its record starts
//   words   a record for each key:   header, content… │ header, content… │ scratch for the text being sought
//
// The tag is `2 * (number + 1)`, plus 1 for text, and 0 in an empty slot. The header is `4 * length + kind`,
// with the length in characters. A numeric key is found by reading its slot alone: one cache miss, not two.
import type { Key } from '../core/game.ts';
import { withRoom } from './list.ts';

const [NUMBER, NARROW_TEXT, WIDE_TEXT, BIG_INTEGER] = [0, 1, 2, 3];
const SLOT_WORDS = 3;
const MAX_LOAD = 0.7;

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

function recordWords(header: number): number {
  const kind = header & 3;
  if (kind === NUMBER) return 3;
  return 1 + (kind === WIDE_TEXT ? ((header >>> 2) + 1) >>> 1 : ((header >>> 2) + 3) >>> 2);
}

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Numbers keys from 0, in the order in which they are added. */
export class KeySet {
  #size = 0;
  /** There are `2 ** (32 - shift)` slots. */
  #shift = 26;
  #slots = new Int32Array(SLOT_WORDS << 6);
  #words: Uint32Array = new Uint32Array(64);
  /** Where each record starts; the one after the last is the scratch. */
  #starts: Uint32Array = new Uint32Array(64);
  /** The hash of the text in the scratch. */
  #hash = 0;

  get size(): number {
    return this.#size;
  }

  /** The memory that the keys themselves take. */
  get bytes(): number {
    return 4 * this.#starts[this.#size];
  }

  /** The most memory that it has taken, with its slots and with the arrays that it has outgrown. */
  get peakBytes(): number {
    return 2 * this.bytes + 60 * this.#size;
  }

  /** The number of a key, or -1. */
  find(key: Key): number {
    const slot = typeof key === 'number' ? this.#slotOfNumber(key) : this.#slotOfText(key);
    return (this.#slots[slot] >>> 1) - 1;
  }

  /** The number of a key, which is the old `size` if the key is new. */
  add(key: Key): number {
    const slot = typeof key === 'number' ? this.#slotOfNumber(key) : this.#slotOfText(key);
    const tag = this.#slots[slot];
    return tag === 0 ? this.#fill(slot, typeof key !== 'number') : (tag >>> 1) - 1;
  }

  keyAt(number: number): Key {
    const words = this.#words;
    const start = this.#starts[number];
    const header = words[start];
    if (header === NUMBER) {
      floatWords[0] = words[start + 1];
      floatWords[1] = words[start + 2];
      return float[0];
    }
    const bits = (header & 3) === WIDE_TEXT ? 16 : 8;
    let text = '';
    for (let bit = 0; bit < bits * (header >>> 2); bit += bits) {
      text += String.fromCharCode((words[start + 1 + (bit >>> 5)] >>> (bit & 31)) & ((1 << bits) - 1));
    }
    return (header & 3) === BIG_INTEGER ? BigInt(text) : text;
  }

  /** Forgets all but the first `size` keys, and lets go of their memory. */
  truncate(size: number): void {
    this.#size = size;
    this.#starts = this.#starts.slice(0, size + 1);
    this.#words = this.#words.slice(0, this.#starts[size]);
    this.#rehash(Math.min(26, Math.clz32(2 * size)));
  }

  #firstSlot(hash: number): number {
    return SLOT_WORDS * (Math.imul(hash, 0x85ebca6b) >>> this.#shift);
  }

  #nextSlot(slot: number): number {
    return slot + SLOT_WORDS === this.#slots.length ? 0 : slot + SLOT_WORDS;
  }

  /** The key's slot, or else the empty one where it belongs. Leaves the key in `float`. */
  #slotOfNumber(key: number): number {
    // Adding zero makes one key of 0 and -0.
    float[0] = key + 0;
    const slots = this.#slots;
    const low = floatWords[0];
    const high = floatWords[1];
    for (let slot = this.#firstSlot(mixed(mixed(0, low), high)); ; slot = this.#nextSlot(slot)) {
      const tag = slots[slot];
      if (tag === 0 || (slots[slot + 1] === low && slots[slot + 2] === high && (tag & 1) === 0)) return slot;
    }
  }

  /** The key's slot, or else the empty one where it belongs. Leaves the key in the scratch. */
  #slotOfText(key: string | bigint): number {
    const start = this.#starts[this.#size];
    const text = String(key);
    const isNarrow = this.#writeText(start, text, typeof key === 'string' ? NARROW_TEXT : BIG_INTEGER);
    if (!isNarrow) this.#writeText(start, text, WIDE_TEXT);
    const slots = this.#slots;
    for (let slot = this.#firstSlot(this.#hash); ; slot = this.#nextSlot(slot)) {
      const tag = slots[slot];
      if (tag === 0) return slot;
      if (slots[slot + 1] === this.#hash && (tag & 1) === 1 && this.#areEqual(start, slots[slot + 2]))
        return slot;
    }
  }

  /** Returns whether every character fits in a byte. */
  #writeText(start: number, text: string, kind: number): boolean {
    const words = (this.#words = withRoom(this.#words, start + 2 + (text.length >>> 1)));
    const bits = kind === WIDE_TEXT ? 16 : 8;
    let hash = (words[start] = 4 * text.length + kind);
    let all = 0;
    for (let i = 0, at = start + 1; i < text.length; at++) {
      let word = 0;
      for (let shift = 0; shift < 32 && i < text.length; shift += bits) {
        const code = text.charCodeAt(i++);
        all |= code;
        word |= code << shift;
      }
      words[at] = word;
      hash = mixed(hash, word);
    }
    this.#hash = hash;
    return all < 256;
  }

  #areEqual(start: number, other: number): boolean {
    const words = this.#words;
    const length = recordWords(words[start]);
    for (let i = 0; i < length; i++) if (words[start + i] !== words[other + i]) return false;
    return true;
  }

  /** Gives an empty slot to the key that was last sought, and returns its number. */
  #fill(slot: number, isText: boolean): number {
    const number = this.#size++;
    const start = this.#starts[number];
    if (!isText) {
      this.#words = withRoom(this.#words, start + 3);
      this.#words[start] = NUMBER;
      this.#words[start + 1] = floatWords[0];
      this.#words[start + 2] = floatWords[1];
    }
    this.#slots[slot] = 2 * this.#size + (isText ? 1 : 0);
    this.#slots[slot + 1] = isText ? this.#hash : floatWords[0];
    this.#slots[slot + 2] = isText ? start : floatWords[1];
    this.#starts = withRoom(this.#starts, this.#size + 1);
    this.#starts[this.#size] = start + recordWords(this.#words[start]);
    if (SLOT_WORDS * this.#size > MAX_LOAD * this.#slots.length) this.#rehash(this.#shift - 1);
    return number;
  }

  /** Slots are chosen by the high bits of a hash, so this reads and writes memory in order. */
  #rehash(shift: number): void {
    const [old, slots] = [this.#slots, new Int32Array(SLOT_WORDS * 2 ** (32 - shift))];
    [this.#shift, this.#slots] = [shift, slots];
    for (let from = 0; from < old.length; from += SLOT_WORDS) {
      const tag = old[from];
      if (tag === 0 || tag >>> 1 > this.#size) continue;
      let to = this.#firstSlot(tag & 1 ? old[from + 1] : mixed(mixed(0, old[from + 1]), old[from + 2]));
      while (slots[to] !== 0) to = this.#nextSlot(to);
      for (let i = 0; i < SLOT_WORDS; i++) slots[to + i] = old[from + i];
    }
  }
}

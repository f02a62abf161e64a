import { withRoom } from './list.ts';

/** Numbers tuples of one width from 0, in the order in which they are added. */
export class TupleSet {
  readonly width: number;
  /** Tuples that agree in this many leading words are the same, and the first one is kept. */
  readonly #keyWidth: number;
  #size = 0;
  #words: Int32Array;
  /** Open addressing: a tuple's number plus 1, or 0 for an empty slot. */
  #slots = new Int32Array(32);

  constructor(width: number, keyWidth = width) {
    this.width = width;
    this.#keyWidth = keyWidth;
    this.#words = new Int32Array(16 * width);
  }

  get size(): number {
    return this.#size;
  }

  get bytes(): number {
    return this.#words.byteLength + this.#slots.byteLength;
  }

  /** The number of a tuple, which is the old `size` if the tuple is new. */
  add(tuple: Int32Array): number {
    const slot = this.#slotOf(tuple, 0);
    if (this.#slots[slot] !== 0) return this.#slots[slot] - 1;
    for (let i = 0; i < this.width; i++) this.#words[this.#size * this.width + i] = tuple[i];
    this.#slots[slot] = ++this.#size;
    if (2 * this.#size === this.#slots.length) this.#grow();
    return this.#size - 1;
  }

  read(number: number, into: Int32Array): void {
    for (let i = 0; i < this.width; i++) into[i] = this.#words[number * this.width + i];
  }

  #slotOf(source: Int32Array, start: number): number {
    const words = this.#words;
    const slots = this.#slots;
    const length = this.#keyWidth;
    let mixed = 0;
    for (let i = 0; i < length; i++)
      mixed = Math.imul(mixed ^ (mixed >>> 16) ^ source[start + i], 0x9e3779b1);
    const mask = slots.length - 1;
    let slot = mixed >>> Math.clz32(mask);
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const other = (slots[slot] - 1) * this.width;
      let agreed = 0;
      while (agreed < length && words[other + agreed] === source[start + agreed]) agreed++;
      if (agreed === length) break;
    }
    return slot;
  }

  #grow(): void {
    const old = this.#words;
    this.#words = withRoom(old, 2 * old.length);
    this.#slots = new Int32Array(2 * this.#slots.length);
    for (let number = 0; number < this.#size; number++)
      this.#slots[this.#slotOf(old, number * this.width)] = number + 1;
  }
}

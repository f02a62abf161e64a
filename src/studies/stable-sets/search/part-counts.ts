import { FREE } from './assignment.ts';

const LARGEST_PART = 4096;
const MAX_BYTES = 2 ** 28;
const BYTES_PER_ENTRY = 80;

/** The counts of parts already searched. When they fill their room, all are forgotten. */
export class PartCounts {
  readonly #states: Uint8Array;
  readonly #counts = new Map<string, bigint>();
  #bytes = 0;

  constructor(states: Uint8Array) {
    this.#states = states;
  }

  /**
   * The vertices in order, as gaps of seven bits a character, with whether each is free. This is no hash:
   * two parts never share a key. Undefined for a part so large that it is unlikely to recur.
   */
  keyOf(vertices: Uint32Array): string | undefined {
    if (vertices.length > LARGEST_PART) return undefined;
    const codes: number[] = [];
    vertices.sort();
    for (let place = 0, previous = 0; place < vertices.length; previous = vertices[place++]) {
      let gap = 2 * (vertices[place] - previous) + (this.#states[vertices[place]] === FREE ? 0 : 1);
      for (; gap >= 128; gap >>>= 7) codes.push(128 | (gap & 127));
      codes.push(gap);
    }
    return String.fromCharCode(...codes);
  }

  get(key: string | undefined): bigint | undefined {
    return key === undefined ? undefined : this.#counts.get(key);
  }

  set(key: string | undefined, count: bigint): void {
    if (key === undefined) return;
    this.#bytes += key.length + BYTES_PER_ENTRY;
    if (this.#bytes > MAX_BYTES) {
      this.#counts.clear();
      this.#bytes = 0;
    }
    this.#counts.set(key, count);
  }
}

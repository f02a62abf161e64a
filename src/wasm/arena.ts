import { RetrosolveError } from '../core/errors.ts';

const PAGE_BYTES = 65_536;
/** One WebAssembly memory holds at most this. */
export const MAX_ARENA_BYTES = 2 ** 32;
/** The first page is left to the kernel's own constants. */
export const FIRST_FREE = PAGE_BYTES;
const CACHE_LINE = 64;

/** A WebAssembly memory that is allocated and released like a stack. */
export class Arena {
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
  #firstFree = FIRST_FREE;
  /** Nothing below this is ever released. */
  #floor = FIRST_FREE;
  /** The buffers of what `keep` has returned. */
  readonly #kept = new WeakSet<ArrayBufferLike>();

  constructor(shared: boolean) {
    this.memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_ARENA_BYTES / PAGE_BYTES, shared });
    this.isShared = shared;
  }

  /** The memory's present buffer. Views of it do not survive `allocate`. */
  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  /** The address of `bytes` bytes, aligned to a cache line. They hold whatever was there before. */
  allocate(bytes: number): number {
    const address = this.#firstFree;
    const end = address + Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    if (end > MAX_ARENA_BYTES)
      throw new RetrosolveError('out-of-memory', 'a kernel needs more than its 4 GiB of memory.');
    const missing = end - this.buffer.byteLength;
    if (missing > 0) {
      // Each growth is slow and stops all threads, while pages that are never touched cost nothing.
      const room = MAX_ARENA_BYTES - this.buffer.byteLength;
      this.memory.grow(Math.ceil(Math.min(room, missing + 2 ** 24) / PAGE_BYTES));
    }
    this.#firstFree = end;
    return address;
  }

  /** Allocates bytes for good, in an empty arena. Its memory must be shared, since a view of any other would not last. */
  keep(bytes: number): Uint8Array {
    const address = this.allocate(bytes);
    this.#floor = this.#firstFree;
    this.#kept.add(this.buffer);
    return new Uint8Array(this.buffer, address, bytes);
  }

  /** The address of an array, which is copied into new memory unless it is kept here. */
  upload(array: ArrayBufferView): number {
    if (this.#kept.has(array.buffer)) return array.byteOffset;
    const address = this.allocate(array.byteLength);
    new Uint8Array(this.buffer, address, array.byteLength).set(
      new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
    );
    return address;
  }

  /** Writes one of the kernel's records, whose fields are 32-bit words in the order of its class. */
  uploadRecord(fields: Readonly<Record<string, number>>): number {
    return this.upload(Uint32Array.from(Object.values(fields)));
  }

  /** The words that a kernel writes at the address that it is given: as many as it returns, or else `most`. */
  collect(most: number, write: (address: number) => number | undefined): Uint32Array {
    const address = this.allocate(4 * most);
    const length = write(address) ?? most;
    this.release(address);
    return new Uint32Array(this.buffer, address, length).slice();
  }

  /** Frees what was allocated at `address` and after it; by default, all that is not kept. */
  release(address = this.#floor): void {
    this.#firstFree = address;
  }
}

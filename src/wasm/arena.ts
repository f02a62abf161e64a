import { RetrosolveError } from '../core/errors.ts';
import { packStructs, Struct, type Fields, type StructLayout } from './struct.ts';
import { formatBytes } from '../text/words.ts';

const PAGE_BYTES = 65_536;
/** One WebAssembly memory holds at most this. */
export const MAX_ARENA_BYTES = 2 ** 32;
/** The first page is left to the kernel's own constants. */
export const FIRST_FREE = PAGE_BYTES;
const CACHE_LINE = 64;

const LEAST_ARENA_BYTES = 2 ** 28;

/** A memory reserves its maximum at once if it is shared, and a phone refuses to reserve much. This takes what it can get. */
function largestMemory(
  shared: boolean,
  bytes = MAX_ARENA_BYTES,
): { memory: WebAssembly.Memory; bytes: number } {
  try {
    return { memory: new WebAssembly.Memory({ initial: 1, maximum: bytes / PAGE_BYTES, shared }), bytes };
  } catch (error) {
    if (!(error instanceof RangeError) || bytes <= LEAST_ARENA_BYTES) throw error;
    return largestMemory(shared, bytes / 2);
  }
}

/** A WebAssembly memory that is allocated and released like a stack. */
export class Arena {
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
  readonly #mostBytes: number;
  #firstFree = FIRST_FREE;
  /** Nothing below this is ever released. */
  #floor = FIRST_FREE;
  /** The buffers of what `keep` has returned. */
  readonly #kept = new WeakSet<ArrayBufferLike>();

  constructor(shared: boolean) {
    ({ memory: this.memory, bytes: this.#mostBytes } = largestMemory(shared));
    this.isShared = shared;
  }

  /** The memory's present buffer. Views of it do not survive `allocate`. */
  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  /** Returns the address of so many bytes, aligned to a cache line. They are not cleared. */
  allocate(bytes: number): number {
    const address = this.#firstFree;
    const end = address + Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    if (end > this.#mostBytes)
      throw new RetrosolveError(
        'out-of-memory',
        `a kernel needs more than its ${formatBytes(this.#mostBytes)} of memory.`,
      );
    const missing = end - this.buffer.byteLength;
    if (missing > 0) {
      // Each growth is slow and stops all threads, while pages that are never touched cost nothing.
      const room = this.#mostBytes - this.buffer.byteLength;
      this.memory.grow(Math.ceil(Math.min(room, missing + 2 ** 24) / PAGE_BYTES));
    }
    this.#firstFree = end;
    return address;
  }

  /**
   * Allocates bytes that `release` never frees. Nothing else may be allocated at the time. The memory must be shared,
   * because growing any other memory would detach the view that this returns.
   */
  keep(bytes: number): Uint8Array {
    const address = this.allocate(bytes);
    this.#floor = this.#firstFree;
    this.#kept.add(this.buffer);
    return new Uint8Array(this.buffer, address, bytes);
  }

  /** Copies an array into new memory, and returns its address. An array from `keep` is here already, and is not copied. */
  upload(array: ArrayBufferView): number {
    if (this.#kept.has(array.buffer)) return array.byteOffset;
    const address = this.allocate(array.byteLength);
    new Uint8Array(this.buffer, address, array.byteLength).set(
      new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
    );
    return address;
  }

  /** Allocates a struct whose fields are all 0. */
  allocateStruct<Layout extends StructLayout>(layout: Layout): Struct<Layout> {
    return new Struct(this.memory, layout, this.upload(new Uint8Array(layout.bytes)));
  }

  /** Writes a struct into new memory, and returns its address. */
  uploadStruct<Layout extends StructLayout>(layout: Layout, fields: Fields<Layout>): number {
    return this.upload(packStructs(layout, [fields]));
  }

  /** Lends `write` room for `most` words, and returns a copy of them. If `write` returns a count, only so many are copied. */
  collect(most: number, write: (address: number) => number | void): Uint32Array {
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

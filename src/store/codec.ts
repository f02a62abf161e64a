import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { joinBytes } from './folder.ts';

export interface Hasher {
  update(bytes: Uint8Array): unknown;
  /** In hexadecimal. */
  digest(): string;
}

/** The standard algorithms of the table format, which each platform has in its own fast form. */
export interface Codec {
  /** Raw deflate. Several calls may be under way at once. With `hurries`, time counts for more than size. */
  deflate(bytes: Uint8Array, hurries?: boolean): Promise<Uint8Array>;
  /** Rejects as soon as there are more than `most` bytes. It may put them in `into`, and return a view of that. */
  inflate(bytes: Uint8Array, most: number, into?: Uint8Array): Promise<Uint8Array>;
  /** Memory that the codec's threads reach without a copy. */
  readonly allocate?: (bytes: number) => ArrayBufferLike;
  /** `inflate` as a synchronous call, on a platform that has one. */
  inflateNow?(bytes: Uint8Array, most: number): Uint8Array;
  crc32(bytes: Uint8Array): number;
  sha256(): Promise<Hasher>;
}

/**
 * Yields the results in order, but begins the work on the next item before it awaits the current one. That keeps a
 * codec's threads busy.
 */
export async function* oneAhead<Item, Result>(
  items: AsyncIterable<Item>,
  begin: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  let last: Promise<Result> | undefined;
  for await (const item of items) {
    const next = begin(item);
    // A rejection is thrown when this promise is awaited in its turn. Until then it must not count as unhandled.
    next.catch(() => {});
    if (last) yield last;
    last = next;
  }
  if (last) yield last;
}

async function transform(bytes: Uint8Array, stream: CompressionStream, most: number): Promise<Uint8Array> {
  // A `Blob` would be shorter to write, but its stream passes through another process of the browser.
  const source = new ReadableStream<Uint8Array<ArrayBuffer>>({
    start(controller) {
      controller.enqueue(bytes.slice());
      controller.close();
    },
  });
  const reader = source.pipeThrough(stream).getReader();
  const parts: Uint8Array[] = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    length += part.value.length;
    if (length <= most) continue;
    await reader.cancel();
    throw new RangeError(`there are more than ${most} bytes`);
  }
  return joinBytes(parts);
}

/** The codec for a browser, or anywhere else that has compression streams and WebAssembly. */
export async function webCodec(): Promise<Codec> {
  const { createCRC32 } = await import('./web-hashes.ts');
  const crc = await createCRC32();
  return {
    deflate: (bytes) => transform(bytes, new CompressionStream('deflate-raw'), Infinity),
    inflate: (bytes, most) => transform(bytes, new DecompressionStream('deflate-raw'), most),
    crc32: (bytes) => parseInt(crc.init().update(bytes).digest(), 16),
    async sha256() {
      const hash = sha256.create();
      return { update: (bytes) => hash.update(bytes), digest: () => bytesToHex(hash.digest()) };
    },
  };
}

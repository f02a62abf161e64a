import type { Codec } from './codec.ts';
import { joinBytes } from './folder.ts';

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
  const { createCRC32, createSHA256 } = await import('./web-hashes.ts');
  const crc = await createCRC32();
  return {
    deflate: (bytes) => transform(bytes, new CompressionStream('deflate-raw'), Infinity),
    inflate: (bytes, most) => transform(bytes, new DecompressionStream('deflate-raw'), most),
    crc32: (bytes) => parseInt(crc.init().update(bytes).digest(), 16),
    sha256: createSHA256,
  };
}

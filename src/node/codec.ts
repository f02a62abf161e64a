import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { constants, crc32, deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Codec } from '../store/codec.ts';

/** Values are noisy, and short matches cost more than they save. Higher levels gain a few percent in twice the time. */
const PACKING = { level: 4, strategy: constants.Z_FILTERED };

const deflateInPool = promisify(deflateRaw);

/** With more than one thread, blocks are packed in Node's thread pool. */
export function nodeCodec(threads = 1): Codec {
  return {
    async deflate(bytes) {
      const packed = threads === 1 ? deflateRawSync(bytes, PACKING) : await deflateInPool(bytes, PACKING);
      // zlib returns a view of a larger buffer, which must not be kept alive.
      return new Uint8Array(packed);
    },
    async inflate(bytes, most) {
      return inflateRawSync(bytes, { maxOutputLength: most, chunkSize: most + constants.Z_MIN_CHUNK });
    },
    crc32: (bytes) => crc32(bytes),
    async sha256() {
      // A probe needs no digest, and loading this module takes longer than the probe.
      const { createHash } = createRequire(import.meta.url)('node:crypto') as typeof import('node:crypto');
      const hash = createHash('sha256');
      return { update: (bytes) => hash.update(bytes), digest: () => hash.digest('hex') };
    },
  };
}

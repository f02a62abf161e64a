import { createRequire } from 'node:module';
import { constants, crc32, deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Codec } from '../store/codec.ts';

const LEVELS = { quick: 4, thorough: 9 };

/** With more than one thread, blocks are packed in Node's thread pool. */
export function nodeCodec(threads = 1): Codec {
  return {
    async deflate(bytes, thorough) {
      const options = { level: thorough ? LEVELS.thorough : LEVELS.quick };
      if (threads === 1) return deflateRawSync(bytes, options);
      return new Promise((resolve, reject) =>
        deflateRaw(bytes, options, (error, packed) => (error ? reject(error) : resolve(packed))),
      );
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

import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import type { Codec } from '../store/codec.ts';
import type { DeflatePool } from './deflate-pool.ts';
import { inflateNow, runBlockJob, type BlockJob } from './deflate.ts';

/** With a pool, the blocks that are asked for together are packed and unpacked side by side. */
export function nodeCodec(pool?: DeflatePool): Codec {
  const run = async (job: BlockJob): Promise<Uint8Array> => pool?.run(job) ?? runBlockJob(job);
  return {
    deflate: (bytes, hurries) => run({ bytes, hurries }),
    inflate: (bytes, most, into) =>
      run({ bytes, most, into: into?.buffer instanceof SharedArrayBuffer ? into : undefined }),
    ...(pool && { allocate: (bytes) => new SharedArrayBuffer(bytes) }),
    inflateNow,
    crc32: (bytes) => crc32(bytes),
    async sha256() {
      // `node:crypto` is loaded on demand: a probe needs no digest, and loading it takes longer than the probe.
      const { createHash } = createRequire(import.meta.url)('node:crypto') as typeof import('node:crypto');
      const hash = createHash('sha256');
      return { update: (bytes) => hash.update(bytes), digest: () => hash.digest('hex') };
    },
  };
}

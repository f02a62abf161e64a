// The calls are synchronous: one takes microseconds, and a trip through Node's thread pool many times that.
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writevSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { constants, crc32, deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Store } from '../core/store.ts';
import type { Codec } from '../store/codec.ts';
import { fileStore } from '../store/file-store.ts';
import type { ByteSource, Folder } from '../store/folder.ts';
import { causeOf, codeOf } from './files.ts';

/** Only files this large are flushed to disk: solving a smaller tier again after a power cut is quicker than flushing. */
const BYTES_WORTH_FLUSHING = 2 ** 20;
const PARTS_PER_WRITE = 512;
/** "NAME.HOST.PROCESS.RANDOM.part" is a file that is being written. */
const PART = /^[0-9a-f]{32}\.[a-z]+\.([\w-]*)\.(\d+)\.\w*\.part$/;
const MILLISECONDS_BEFORE_ABANDONED = 24 * 3600 * 1000;

function thisHost(): string {
  return hostname().replace(/[^\w-]/g, '-');
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

/** Removes what writers that were killed have left half written. */
export function removeAbandonedParts(directory: string): void {
  for (const name of readdirSync(directory)) {
    const [, host, processId] = PART.exec(name) ?? [];
    if (processId === undefined) continue;
    try {
      const isOld = Date.now() - statSync(join(directory, name)).mtimeMs > MILLISECONDS_BEFORE_ABANDONED;
      if (isOld || (host === thisHost() && !isRunning(Number(processId)))) rmSync(join(directory, name));
    } catch {
      // Its writer has just finished, or it is another user's to remove.
    }
  }
}

function withFile<Result>(path: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, flags);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function plainly<Result>(work: () => Result): Promise<Result> {
  try {
    return Promise.resolve(work());
  } catch (error) {
    return Promise.reject(new Error(causeOf(error), { cause: error }));
  }
}

function readRange(descriptor: number, offset: number, length: number): Uint8Array {
  const bytes = Buffer.allocUnsafeSlow(length);
  let done = 0;
  for (let got = 1; got > 0 && done < length; done += got)
    got = readSync(descriptor, bytes, done, length - done, offset + done);
  return bytes.subarray(0, done);
}

/** The file is opened for each read, so that a table needs no closing however many tiers it has. */
function fileSource(path: string): ByteSource | undefined {
  let stats;
  try {
    stats = statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) !== 'ENOTDIR') throw error;
  }
  if (stats && !stats.isFile()) throw new Error('it is not an ordinary file');
  return (
    stats && {
      size: stats.size,
      read: (offset, length) => plainly(() => withFile(path, 'r', (file) => readRange(file, offset, length))),
    }
  );
}

function writeParts(descriptor: number, parts: readonly Uint8Array[]): void {
  const rest = parts.filter((part) => part.length > 0);
  for (let first = 0; first < rest.length;) {
    let written = writevSync(descriptor, rest.slice(first, first + PARTS_PER_WRITE));
    while (first < rest.length && written >= rest[first].length) written -= rest[first++].length;
    if (written > 0) rest[first] = rest[first].subarray(written);
  }
  if (parts.reduce((bytes, part) => bytes + part.length, 0) >= BYTES_WORTH_FLUSHING) fsyncSync(descriptor);
}

function writeAtomically(path: string, parts: readonly Uint8Array[]): void {
  const draft = `${path}.${thisHost()}.${process.pid}.${Math.random().toString(36).slice(2, 10)}.part`;
  try {
    withFile(draft, 'wx', (descriptor) => writeParts(descriptor, parts));
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** A directory, which is made when it is first written to. Any number of processes may share it. */
export function diskFolder(directory: string, writable: boolean): Folder {
  const locate = (name: string): string => join(directory, name);
  let isTidy = false;
  function write(name: string, parts: readonly Uint8Array[]): void {
    mkdirSync(directory, { recursive: true });
    if (!isTidy) removeAbandonedParts(directory);
    isTidy = true;
    writeAtomically(locate(name), parts);
  }
  return {
    locate,
    open: (name) => plainly(() => fileSource(locate(name))),
    write: writable ? (name, parts) => plainly(() => write(name, parts)) : undefined,
  };
}

/** Symbols repeat little, so short matches cost more than they save. Higher levels gain a few percent in twice the time. */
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

/** The store in a table directory. */
export function diskStore(directory: string, { save = true, threads = 1 } = {}): Store {
  return fileStore(diskFolder(directory, save), nodeCodec(threads));
}

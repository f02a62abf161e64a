// The calls are synchronous: one takes microseconds, and a trip through Node's thread pool many times that.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statfsSync,
  statSync,
  writevSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { StoreError, type Scratch, type Store } from '../core/store.ts';
import { fileStore } from '../store/file-store.ts';
import { WriteError, type ByteSource, type Folder, type FolderDisk } from '../store/folder.ts';
import { nodeCodec } from './codec.ts';
import { sharedPool } from './deflate-pool.ts';
import { causeOf, codeOf } from './files.ts';

/** Only files this large are flushed to disk: solving a smaller tier again after a power cut is quicker than flushing. */
const BYTES_WORTH_FLUSHING = 2 ** 20;
/** A directory of unfinished work has the name of its tier's file, with this ending. */
export const SCRATCH_EXTENSION = '.scratch';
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
    return Promise.reject(new WriteError(causeOf(error), { cause: error }));
  }
}

/** One call reads or writes no more than this. */
const BYTES_PER_CALL = 2 ** 30;

/** The bytes that were there to be read. */
function readInto(descriptor: number, offset: number, bytes: Uint8Array): Uint8Array {
  let done = 0;
  for (let got = 1; got > 0 && done < bytes.length; done += got)
    got = readSync(descriptor, bytes.subarray(done, done + BYTES_PER_CALL), { position: offset + done });
  return bytes.subarray(0, done);
}

function readRange(descriptor: number, offset: number, length: number): Uint8Array {
  return readInto(descriptor, offset, Buffer.allocUnsafeSlow(length));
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
  const readNow = (offset: number, length: number): Uint8Array =>
    withFile(path, 'r', (file) => readRange(file, offset, length));
  return stats && { size: stats.size, read: (...range) => plainly(() => readNow(...range)), readNow };
}

function writeParts(descriptor: number, parts: readonly Uint8Array[]): void {
  const rest = parts.filter((part) => part.length > 0);
  for (let first = 0; first < rest.length;) {
    let written = writevSync(descriptor, rest.slice(first, first + PARTS_PER_WRITE));
    while (first < rest.length && written >= rest[first].length) written -= rest[first++].length;
    if (written > 0) rest[first] = rest[first].subarray(written);
  }
}

function draftOf(path: string): string {
  return `${path}.${thisHost()}.${process.pid}.${Math.random().toString(36).slice(2, 10)}.part`;
}

/** `write` returns whether the file is worth flushing. */
function writeAtomically(path: string, write: (descriptor: number) => boolean): void {
  const draft = draftOf(path);
  try {
    withFile(draft, 'wx', (descriptor) => write(descriptor) && fsyncSync(descriptor));
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

const COPIED_BYTES = 2 ** 22;

function copyInto(target: number, source: number): void {
  const buffer = new Uint8Array(COPIED_BYTES);
  for (let at = 0, piece; (piece = readInto(source, at, buffer)).length > 0; at += piece.length)
    writeParts(target, [piece]);
}

function piecesOf(bytes: Uint8Array): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / BYTES_PER_CALL) }, (_, i) =>
    bytes.subarray(i * BYTES_PER_CALL, (i + 1) * BYTES_PER_CALL),
  );
}

function checksumOf(bytes: Uint8Array): Buffer {
  return Buffer.from(Uint32Array.of(piecesOf(bytes).reduce((sum, piece) => crc32(piece, sum), 0)).buffer);
}

/** The files are not flushed, since most are gone within seconds. Each ends with a checksum, which a power cut would spoil. */
function diskScratch(directory: string): Scratch {
  function read(name: string, into: Uint8Array): boolean {
    return withFile(join(directory, name), 'r', (file) =>
      checksumOf(readInto(file, 0, into)).equals(readRange(file, into.length, 5)),
    );
  }
  function write(name: string, bytes: Uint8Array): void {
    mkdirSync(directory, { recursive: true });
    writeAtomically(join(directory, name), (file) => {
      for (const piece of [...piecesOf(bytes), checksumOf(bytes)]) writeParts(file, [piece]);
      return false;
    });
  }
  return {
    read: (name, into) => plainly(() => read(name, into)).catch(() => false),
    write: (name, bytes) =>
      plainly(() => write(name, bytes)).catch((error: Error) => {
        const advice = 'What is done is kept, and the same command will go on from there.';
        throw new StoreError('not-saved', `cannot write in ${directory}: ${error.message}. ${advice}`, {
          cause: error,
        });
      }),
    // This fails where another process is writing, and that one clears up in its turn.
    remove: (name = '') =>
      plainly(() => rmSync(join(directory, name), { recursive: true, force: true })).catch(() => {}),
  };
}

function freeBytes(directory: string): number {
  if (!existsSync(directory)) return freeBytes(dirname(directory));
  const { bavail, bsize } = statfsSync(directory);
  return bavail * bsize;
}

/** A directory, which is made when it is first written to. Any number of processes may share it. */
export function diskFolder(directory: string, writable: boolean): Folder {
  const locate = (name: string): string => join(directory, name);
  let isTidy = false;
  function prepare(): void {
    mkdirSync(directory, { recursive: true });
    if (!isTidy) removeAbandonedParts(directory);
    isTidy = true;
  }
  function write(name: string, parts: readonly Uint8Array[], end?: number): void {
    prepare();
    writeAtomically(locate(name), (file) => {
      writeParts(file, parts);
      if (end !== undefined) copyInto(file, end);
      return (
        end !== undefined || parts.reduce((bytes, part) => bytes + part.length, 0) >= BYTES_WORTH_FLUSHING
      );
    });
  }
  const disk: FolderDisk = {
    place: directory,
    freeBytes: () => freeBytes(directory),
    scratch: (name) => diskScratch(locate(name + SCRATCH_EXTENSION)),
    async writeLarge(name, make) {
      const draft = draftOf(locate(name));
      const end = await plainly(prepare).then(() => plainly(() => openSync(draft, 'wx+')));
      try {
        const beginning = await make((parts) => plainly(() => writeParts(end, parts)));
        await plainly(() => write(name, beginning, end));
      } finally {
        closeSync(end);
        rmSync(draft, { force: true });
      }
    },
  };
  return {
    locate,
    open: (name) => plainly(() => fileSource(locate(name))),
    ...(writable && { write: (name, parts) => plainly(() => write(name, parts)), disk }),
  };
}

/** The store in a table directory. */
export function diskStore(directory: string, { save = true, threads = 1 } = {}): Store {
  return fileStore(diskFolder(directory, save), nodeCodec(threads > 1 ? sharedPool(threads) : undefined));
}

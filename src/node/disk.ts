// Reading and writing whole ranges of files. The calls are synchronous: one takes microseconds, and a trip through
// Node's thread pool many times that.
import { closeSync, fsyncSync, openSync, readSync, renameSync, rmSync, writevSync } from 'node:fs';
import { draftOf } from './drafts.ts';
import { codeOf } from './files.ts';

/** One call reads or writes no more than this. */
export const BYTES_PER_CALL = 2 ** 30;
const PARTS_PER_WRITE = 512;
const COPIED_BYTES = 2 ** 22;

/** The errors of a network file system that may be gone when the file is opened again. */
const TRANSIENT_ERRORS = ['ESTALE', 'EIO', 'EAGAIN', 'EINTR', 'ETIMEDOUT'];
const MILLISECONDS_BEFORE_RETRIES = [1, 20, 200];

/** Calls `read`, which opens and reads a file, and calls it again after a transient error. */
export function withRetries<Result>(read: () => Result): Result {
  for (const milliseconds of MILLISECONDS_BEFORE_RETRIES) {
    try {
      return read();
    } catch (error) {
      if (!TRANSIENT_ERRORS.includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    }
  }
  return read();
}

export function withFile<Result>(path: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, flags);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Returns how many bytes were read, which is fewer than asked for if the file ends early. */
export function readInto(descriptor: number, offset: number, bytes: Uint8Array): Uint8Array {
  let done = 0;
  for (let got = 1; got > 0 && done < bytes.length; done += got)
    got = readSync(descriptor, bytes.subarray(done, done + BYTES_PER_CALL), { position: offset + done });
  return bytes.subarray(0, done);
}

export function readRange(descriptor: number, offset: number, length: number): Uint8Array {
  return readInto(descriptor, offset, Buffer.allocUnsafeSlow(length));
}

export function writeParts(descriptor: number, parts: readonly Uint8Array[]): void {
  const rest = parts.filter((part) => part.length > 0);
  for (let first = 0; first < rest.length;) {
    let written = writevSync(descriptor, rest.slice(first, first + PARTS_PER_WRITE));
    while (first < rest.length && written >= rest[first].length) written -= rest[first++].length;
    if (written > 0) rest[first] = rest[first].subarray(written);
  }
}

/** Writes a draft and renames it to `path`. `write` returns whether to flush the file to the disk first. */
export function writeAtomically(path: string, write: (descriptor: number) => boolean): void {
  const draft = draftOf(path);
  try {
    withFile(draft, 'wx', (descriptor) => write(descriptor) && fsyncSync(descriptor));
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

export function copyInto(target: number, source: number): void {
  const buffer = new Uint8Array(COPIED_BYTES);
  for (let at = 0, piece; (piece = readInto(source, at, buffer)).length > 0; at += piece.length)
    writeParts(target, [piece]);
}

import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, statfsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Store } from '../core/store.ts';
import { fileStore } from '../store/file-store.ts';
import { WriteError, type ByteSource, type Folder, type FolderDisk } from '../store/folder.ts';
import { isTableFile } from '../store/inventory.ts';
import { nodeCodec } from './codec.ts';
import { sharedPool } from './deflate-pool.ts';
import { copyInto, readRange, withFile, withRetries, writeAtomically, writeParts } from './disk.ts';
import { draftOf, removeAbandonedDrafts } from './drafts.ts';
import { causeOf, statusOf } from './files.ts';
import { diskScratch, SCRATCH_EXTENSION } from './scratch.ts';

/** Only files this large are flushed to disk: solving a smaller tier again after a power cut is quicker than flushing. */
const BYTES_WORTH_FLUSHING = 2 ** 20;

function plainly<Result>(work: () => Result): Promise<Result> {
  try {
    return Promise.resolve(work());
  } catch (error) {
    return Promise.reject(new WriteError(causeOf(error), { cause: error }));
  }
}

/** The file is opened for each read, so that a table needs no closing however many tiers it has. */
function fileSource(path: string): ByteSource | undefined {
  const stats = withRetries(() => statusOf(path));
  if (stats && !stats.isFile()) throw new Error('it is not an ordinary file');
  const readNow = (offset: number, length: number): Uint8Array =>
    withRetries(() => withFile(path, 'r', (file) => readRange(file, offset, length)));
  return stats && { size: stats.size, read: (...range) => plainly(() => readNow(...range)), readNow };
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
    if (!isTidy) removeAbandonedDrafts(directory, isTableFile);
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
    scratch: (name, label) => diskScratch(locate(name + SCRATCH_EXTENSION), label),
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
    list: () => plainly(() => readdirSync(directory)),
    ...(writable && { write: (name, parts) => plainly(() => write(name, parts)), disk }),
  };
}

/** The store in a table directory. */
export function diskStore(directory: string, { save = true, threads = 1 } = {}): Store {
  return fileStore(diskFolder(directory, save), nodeCodec(threads > 1 ? sharedPool(threads) : undefined));
}

// The directories that hold unfinished work, each named after the file that the work is for.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { StoreError, type Label, type Scratch } from '../core/store.ts';
import {
  BYTES_PER_CALL,
  readInto,
  readRange,
  withFile,
  withRetries,
  writeAtomically,
  writeParts,
} from './disk.ts';
import { hasEnded, thisWriter, type Writer } from './drafts.ts';
import { causeOf, codeOf, isMissing } from './files.ts';

export const SCRATCH_EXTENSION = '.scratch';
/** Each process that writes in a directory leaves "HOST.PROCESS.writer" there, which holds the variant's label. */
const WRITER_FILE = /^([\w-]*)\.(\d+)\.writer$/;
/** No job takes so long, so a directory that has not changed in that time is not being worked in. */
const MILLISECONDS_BEFORE_IDLE = 3600 * 1000;
const ADVICE = 'What is done is kept, and the same command will go on from there.';

function piecesOf(bytes: Uint8Array): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / BYTES_PER_CALL) }, (_, i) =>
    bytes.subarray(i * BYTES_PER_CALL, (i + 1) * BYTES_PER_CALL),
  );
}

function checksumOf(bytes: Uint8Array): Buffer {
  return Buffer.from(Uint32Array.of(piecesOf(bytes).reduce((sum, piece) => crc32(piece, sum), 0)).buffer);
}

/** The files are not flushed, since most are gone within seconds. Each ends with a checksum, which a power cut would spoil. */
export function diskScratch(directory: string, label?: Label): Scratch {
  let isSigned = false;
  function read(name: string, into: Uint8Array): boolean {
    return withFile(join(directory, name), 'r', (file) =>
      checksumOf(readInto(file, 0, into)).equals(readRange(file, into.length, 5)),
    );
  }
  function writeFile(name: string, pieces: readonly Uint8Array[]): void {
    writeAtomically(join(directory, name), (file) => {
      for (const piece of pieces) writeParts(file, [piece]);
      return false;
    });
  }
  function write(name: string, bytes: Uint8Array): void {
    const isNew = mkdirSync(directory, { recursive: true }) !== undefined;
    if (label && (isNew || !isSigned)) {
      const { host, processId } = thisWriter();
      writeFile(`${host}.${processId}.writer`, [Buffer.from(JSON.stringify(label))]);
      isSigned = true;
    }
    writeFile(name, [...piecesOf(bytes), checksumOf(bytes)]);
  }
  return {
    async read(name, into) {
      try {
        return withRetries(() => read(name, into));
      } catch (cause) {
        // Callers discard their work and start again when a file is missing, so any other failure must be thrown.
        if (isMissing(cause)) return false;
        const message = `cannot read ${join(directory, name)}: ${causeOf(cause)}. ${ADVICE}`;
        throw new StoreError('unreadable-table', message, { cause });
      }
    },
    async write(name, bytes) {
      try {
        write(name, bytes);
      } catch (cause) {
        const message = `cannot write in ${directory}: ${causeOf(cause)}. ${ADVICE}`;
        throw new StoreError('not-saved', message, { cause });
      }
    },
    async remove(name = '') {
      try {
        rmSync(join(directory, name), { recursive: true, force: true });
      } catch {
        // Removing fails if another process is still writing here. That process removes the directory when it finishes.
      }
    },
  };
}

function labelIn(path: string): Label[] {
  const text = withRetries(() => readFileSync(path, 'utf8'));
  try {
    const { game, title, options } = JSON.parse(text) as Label;
    return typeof game === 'string' && options ? [{ game, title, options }] : [];
  } catch {
    // A power cut may leave the file empty.
    return [];
  }
}

/**
 * The variants whose work a directory holds, and whether another process is still working in it. Undefined if the
 * directory is gone.
 */
export function inspectScratch(directory: string): { labels: Label[]; isInUse: boolean } | undefined {
  const own = thisWriter();
  const isOther = ({ host, processId }: Writer): boolean => host !== own.host || processId !== own.processId;
  try {
    const files = readdirSync(directory).flatMap((name) => {
      const [, host, processId] = WRITER_FILE.exec(name) ?? [];
      return host === undefined ? [] : [{ name, host, processId: Number(processId) }];
    });
    const isRecent = Date.now() - statSync(directory).mtimeMs < MILLISECONDS_BEFORE_IDLE;
    return {
      labels: files.flatMap(({ name }) => labelIn(join(directory, name))),
      isInUse: isRecent && files.some((writer) => isOther(writer) && !hasEnded(writer)),
    };
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** A solve that has just begun may write in the directory meanwhile. What it writes then stays. */
export function removeScratch(directory: string): void {
  try {
    rmSync(directory, { recursive: true, force: true });
  } catch (error) {
    if (!['ENOTEMPTY', 'EEXIST'].includes(codeOf(error) ?? '')) throw error;
  }
}

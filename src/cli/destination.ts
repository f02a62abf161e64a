// Writes a file that the user named, so that it holds either what it held before or all of the new output.
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';
import { copyInto } from '../node/disk.ts';
import { draftOf, removeAbandonedDrafts } from '../node/drafts.ts';
import { causeOf, codeOf, statusOf } from '../node/files.ts';
import { writeTo } from './output.ts';

export type Write = (data: string | Uint8Array) => void;

/** Where a path leads: to something that this process has open already, to a device or a pipe, or to an ordinary file. */
type Destination =
  | { readonly kind: 'open'; readonly descriptor: number }
  | { readonly kind: 'device'; readonly path: string; readonly isPipe: boolean }
  | { readonly kind: 'file'; readonly path: string; readonly mode?: number };

const OPEN_FILE = new RegExp(`^/(?:dev|proc/${process.pid}(?:/task/\\d+)?)/fd/(\\d+)$`);
const STANDARD_STREAMS = [1, 2];
const STOPPING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The end of a chain of symbolic links, or the first of them that names a descriptor, as `/dev/stdout` does. */
function followLinks(given: string): string {
  const path = join(realpathSync.native(dirname(given)), basename(given));
  const isLink = !OPEN_FILE.test(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(dirname(path), readlinkSync(path))) : path;
}

function isSameFile(one: Stats, other: Stats): boolean {
  return one.dev === other.dev && one.ino === other.ino;
}

/** A file that the shell has opened for this process is written where it stands, so that `>> log` adds to the log. */
function destinationOf(given: string): Destination {
  // This comes first, because it refuses links that go round in a circle.
  const existing = statusOf(given);
  if (existing && !existing.isFile() && !existing.isSocket())
    return { kind: 'device', path: given, isPipe: existing.isFIFO() };
  const path = followLinks(given);
  const descriptor =
    OPEN_FILE.exec(path)?.[1] ??
    STANDARD_STREAMS.find((one) => existing && isSameFile(existing, fstatSync(one)));
  if (descriptor !== undefined && existing) return { kind: 'open', descriptor: Number(descriptor) };
  if (existing) accessSync(path, constants.W_OK);
  return { kind: 'file', path, mode: existing?.mode };
}

/** Opens a file beside `path` and removes its name at once, so that nothing is left of it however the process ends. */
function openNameless(path: string): number {
  const draft = draftOf(path);
  const descriptor = openSync(draft, 'wx+', 0o600);
  rmSync(draft);
  return descriptor;
}

/** A signal that comes during the work takes effect after it. */
async function withoutInterruption(work: () => void): Promise<void> {
  let caught: NodeJS.Signals | undefined;
  const note = (signal: NodeJS.Signals): void => void (caught ??= signal);
  for (const signal of STOPPING_SIGNALS) process.on(signal, note);
  try {
    work();
  } finally {
    // Signals are delivered in the phase of the event loop that lies between two immediates.
    await setImmediate();
    await setImmediate();
    for (const signal of STOPPING_SIGNALS) process.off(signal, note);
    if (caught) process.kill(process.pid, caught);
  }
}

/** Node cannot give a name back to an unlinked file, so its contents are copied to a draft, which is then renamed. */
function replaceFile(path: string, mode: number | undefined, source: number): void {
  const draft = draftOf(path);
  try {
    const descriptor = openSync(draft, 'wx', mode);
    try {
      copyInto(descriptor, source);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  try {
    removeAbandonedDrafts(dirname(path), (name) => name === basename(path));
  } catch {
    // A folder may allow writing and forbid listing.
  }
}

function open(path: string, { keepsPipeClosed = false } = {}): { to: Destination; descriptor?: number } {
  try {
    const to = destinationOf(path);
    if (to.kind === 'file') return { to, descriptor: openNameless(to.path) };
    if (to.kind === 'open' || (to.isPipe && keepsPipeClosed)) return { to };
    return { to, descriptor: openSync(to.path, 'w') };
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'its folder does not exist' : causeOf(error);
    throw new InputError(
      'bad-file',
      `the file cannot be written: ${cause}.`,
      { file: path },
      { cause: error },
    );
  }
}

/**
 * Refuses, before any long work, a file that could not be written after it. Returns whether writing will replace what is
 * there, as against adding to a stream.
 */
export function checkOutputFile(path: string): boolean {
  // A named pipe is not opened for this test, since closing it again would give its reader an end of file.
  const { to, descriptor } = open(path, { keepsPipeClosed: true });
  if (descriptor !== undefined) closeSync(descriptor);
  return to.kind === 'file';
}

/** Writes a file that the user named. What it held before stays until `produce` has succeeded. */
export async function writeOutputFile(
  path: string,
  produce: (write: Write) => void | Promise<void>,
): Promise<void> {
  const { to, descriptor } = open(path);
  if (to.kind === 'open') return produce((data) => writeTo(to.descriptor, data));
  try {
    await produce((data) => writeTo(descriptor!, data));
    if (to.kind === 'file') await withoutInterruption(() => replaceFile(to.path, to.mode, descriptor!));
  } finally {
    closeSync(descriptor!);
  }
}

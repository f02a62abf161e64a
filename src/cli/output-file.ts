import {
  closeSync,
  existsSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { InputError } from '../core/errors.ts';
import { causeOf, codeOf } from '../node/files.ts';
import { toSvg, type Picture } from '../pictures/svg.ts';

export type Write = (data: string | Uint8Array) => void;

function refusal(path: string, error: unknown): InputError {
  const cause = codeOf(error) === 'ENOENT' ? 'its folder does not exist' : causeOf(error);
  return new InputError(
    'bad-file',
    `the file cannot be written: ${cause}.`,
    { file: path },
    { cause: error },
  );
}

/** A device or a pipe is written in place, and a file through a draft beside it. */
function openOutput(path: string): { descriptor: number; target: string; draft?: string } {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) return { descriptor: openSync(path, 'w'), target: path };
    const target = existing ? realpathSync(path) : path;
    const draft = `${target}.${process.pid}.part`;
    return { descriptor: openSync(draft, 'w', existing?.mode), target, draft };
  } catch (error) {
    throw refusal(path, error);
  }
}

/** Refuses, before any long work, a file that could not be written after it. */
export function checkOutputFile(path: string): void {
  // Opening a pipe would end its reader.
  if (existsSync(path) && statSync(path).isFIFO()) return;
  const { descriptor, draft } = openOutput(path);
  closeSync(descriptor);
  if (draft) rmSync(draft);
}

/** Writes a file that the user named. What it held before stays until `produce` has succeeded. */
export async function writeOutputFile(
  path: string,
  produce: (write: Write) => void | Promise<void>,
): Promise<void> {
  const { descriptor, target, draft } = openOutput(path);
  // The watchdog may end the process in the middle.
  const discard = (): void => void (draft && rmSync(draft, { force: true }));
  process.once('exit', discard);
  try {
    try {
      await produce((data) => writeFileSync(descriptor, data));
    } finally {
      closeSync(descriptor);
    }
    if (draft) renameSync(draft, target);
  } finally {
    process.off('exit', discard);
    discard();
  }
}

/** What `--svg FILE` does. `label` is what a screen reader says. */
export function savePicture(path: string, picture: Picture, label: string): Promise<void> {
  return writeOutputFile(path, (write) => write(`${toSvg(picture, label)}\n`));
}

import { readFileSync, statSync } from 'node:fs';
import { InputError, messageOf } from '../core/errors.ts';
import { decodeText } from '../core/text.ts';
import { formatBytes } from '../core/words.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a directory, not a file',
  EACCES: 'permission to read it is denied',
};

/** A user's text file, in whichever encoding it was saved. */
export function readTextFile(path: string, mostBytes: number): string {
  let size: number;
  try {
    size = statSync(path).size;
    if (size <= mostBytes) return decodeText(readFileSync(path));
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new InputError('bad-file', `${cause}.`, { file: path }, { cause: error });
  }
  throw new InputError(
    'too-large',
    `the file has ${formatBytes(size)}; the limit is ${formatBytes(mostBytes)}.`,
    { file: path },
  );
}

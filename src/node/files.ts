import { readFileSync, statSync } from 'node:fs';
import { InputError, messageOf } from '../core/errors.ts';
import { decodeText } from '../text/decode.ts';
import { formatBytes } from '../text/words.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a directory, not a file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOTDIR: 'a file stands where a directory should be',
  EEXIST: 'a file is in the way',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than is allowed',
};

/** How the files of office programs begin: Zip, the older compound files, RTF and PDF. */
const DOCUMENT_SIGNATURES = ['PK\x03\x04', '\xd0\xcf\x11\xe0', '{\\rtf', '%PDF-'];

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Why a call to the file system failed, as a clause. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
}

function textOf(bytes: Buffer): string {
  const beginning = bytes.toString('latin1', 0, 8);
  if (DOCUMENT_SIGNATURES.some((signature) => beginning.startsWith(signature)))
    throw new Error(
      'this is a formatted document or an archive. Save it as plain text, or a spreadsheet as CSV',
    );
  return decodeText(bytes);
}

/** A user's text file, in whichever encoding it was saved. */
export function readTextFile(path: string, mostBytes: number): string {
  let size: number;
  try {
    size = statSync(path).size;
    if (size <= mostBytes) return textOf(readFileSync(path));
  } catch (error) {
    throw new InputError('bad-file', `${causeOf(error)}.`, { file: path }, { cause: error });
  }
  throw new InputError(
    'too-large',
    `the file has ${formatBytes(size)}; the limit is ${formatBytes(mostBytes)}.`,
    { file: path },
  );
}

/** All of standard input, in whichever encoding it comes. */
export async function readStandardInput(mostBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > mostBytes)
      throw new InputError('too-large', `the limit is ${formatBytes(mostBytes)}.`, {
        file: 'standard input',
      });
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

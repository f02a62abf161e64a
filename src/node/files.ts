import { readFileSync, statSync, type Stats } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from '../core/errors.ts';
import { decodeText } from '../text/decode.ts';
import { formatBytes, formatCount } from '../text/words.ts';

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
  ESTALE: 'the file server has lost track of the file',
  EIO: 'the disk gave an error',
  EFBIG: 'the file would be larger than is allowed',
};

/** How the files of office programs begin: Zip, the older compound files, RTF and PDF. */
const DOCUMENT_SIGNATURES = ['PK\x03\x04', '\xd0\xcf\x11\xe0', '{\\rtf', '%PDF-'];

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Whether a call failed because there is no such file. Any other failure says nothing about that. */
export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

/** Undefined if there is no such file. Unlike `existsSync`, it throws where it cannot tell. */
export function statusOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Why a call to the file system failed, as a clause. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
}

/** Refuses what is not plain text. */
function textOf(bytes: Buffer, file: string): string {
  const refuse = (reason: string): never => {
    throw new InputError('bad-file', reason, { file });
  };
  const beginning = bytes.toString('latin1', 0, 8);
  if (DOCUMENT_SIGNATURES.some((signature) => beginning.startsWith(signature)))
    refuse('this is a formatted document or an archive. Save it as plain text, or a spreadsheet as CSV.');
  const text = decodeText(bytes);
  if (text.slice(0, 8).includes('\0'))
    refuse('this is not text, or is UTF-16 without a byte order mark. Save it as UTF-8.');
  return text;
}

/** A user's text file, in whichever encoding it was saved. */
export function readTextFile(path: string, mostBytes: number): string {
  let size: number;
  let bytes: Buffer | undefined;
  try {
    size = statSync(path).size;
    if (size <= mostBytes) bytes = readFileSync(path);
  } catch (error) {
    throw new InputError('bad-file', `${causeOf(error)}.`, { file: path }, { cause: error });
  }
  if (bytes) return textOf(bytes, path);
  throw new InputError(
    'too-large',
    `the file has ${formatBytes(size)}; the limit is ${formatBytes(mostBytes)}.`,
    { file: path },
  );
}

/** All of standard input, in whichever encoding it comes. */
async function readStandardInput(mostBytes: number): Promise<string> {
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
  return textOf(Buffer.concat(chunks), 'standard input');
}

/** A file, or standard input for "-", with its name for messages. */
export async function readInput(path: string, mostBytes: number): Promise<{ text: string; file: string }> {
  return path === '-'
    ? { text: await readStandardInput(mostBytes), file: 'standard input' }
    : { text: readTextFile(path, mostBytes), file: path };
}

const LONGEST_LINE = 100_000;

/** Standard input as it arrives, in strings of one character for each byte. UTF-16 is recoded as UTF-8, so that it splits into lines. */
async function* pieces(): AsyncGenerator<string> {
  let head: Buffer | undefined = Buffer.alloc(0);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (let bytes of process.stdin as AsyncIterable<Buffer>) {
    if (head) {
      bytes = head = Buffer.concat([head, bytes]);
      if (head.length < 2) continue;
      const encoding = getBOMEncoding(head);
      if (encoding) decoder = new TextDecoder(encoding);
      head = undefined;
    }
    yield (decoder ? Buffer.from(decoder.decode(bytes, { stream: true })) : bytes).toString('latin1');
  }
  if (head) yield head.toString('latin1');
}

/** The lines of standard input, each as soon as it is complete, in any encoding that `decodeText` reads. */
export async function* inputLines(): AsyncGenerator<string> {
  const decoded = (line: string): string =>
    /[\x80-\xff]/.test(line) ? decodeText(Buffer.from(line, 'latin1')) : line;
  let [rest, count, followsReturn] = ['', 0, false];
  for await (const piece of pieces()) {
    const lines: string[] = (rest + (followsReturn ? piece.replace(/^\n/, '') : piece)).split(/\r+\n?|\n/);
    [rest, followsReturn] = [lines.pop()!, piece.endsWith('\r')];
    for (const line of lines) yield decoded(line);
    count += lines.length;
    if (rest.length > LONGEST_LINE) {
      const reason = `the line has more than ${formatCount(LONGEST_LINE)} bytes.`;
      throw new InputError('too-large', reason, { file: 'standard input', line: count + 1 });
    }
  }
  if (rest !== '') yield decoded(rest);
}

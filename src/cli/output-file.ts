// The files that a command writes: where they go, and in which format.
import { extname } from 'node:path';
import { splitGameName } from '../core/definition.ts';
import { InputError } from '../core/errors.ts';
import { statusOf } from '../node/files.ts';
import { toSvg, type Picture } from '../pictures/svg.ts';
import { listed } from '../text/words.ts';
import { choice, textual, type FlagsOf } from './command.ts';
import { checkOutputFile, writeOutputFile, type Write } from './destination.ts';
import { printWarning, write } from './output.ts';

/** What `--svg FILE` does. `label` is what a screen reader says. */
export function savePicture(path: string, picture: Picture, label: string): Promise<void> {
  return writeOutputFile(path, (write) => write(`${toSvg(picture, label)}\n`));
}

const WRITE_LENGTH = 2 ** 16;

/** Writes many short lines in a few large pieces. */
export function writeLines(write: Write, lines: Iterable<string>): void {
  let pending = '';
  for (const line of lines) {
    pending += line;
    if (pending.length < WRITE_LENGTH) continue;
    write(pending);
    pending = '';
  }
  write(pending);
}

export function saveLines(path: string, lines: Iterable<string>): Promise<void> {
  return writeOutputFile(path, (write) => writeLines(write, lines));
}

/** Refuses, before any long work, outputs that could not be written after it, or that would replace the game's file. */
export function checkOutputs(game: string, ...outputs: (string | undefined)[]): void {
  protectInput(splitGameName(game).name, ...outputs);
  for (const path of outputs) if (path !== undefined && path !== '-') checkOutputFile(path);
}

// `--format` and `--out`, for commands whose output comes in several forms.

const EXTENSIONS: Readonly<Record<string, string>> = { md: 'markdown', htm: 'html', ndjson: 'jsonl' };
const ESCAPES = new RegExp(`${String.fromCharCode(27)}\\[\\d+m`, 'g');

/** The first format is the default. */
export function formatFlags<Format extends string>(formats: readonly Format[]) {
  return {
    format: choice('<name>', `the form of the output, by default ${formats[0]}`, formats),
    out: textual('<file>', 'write to this file, in the format that its extension names'),
  };
}

export function formatOf<Format extends string>(
  { json, format, out }: FlagsOf<ReturnType<typeof formatFlags<Format>>>,
  formats: readonly Format[],
): Format {
  if (json && format !== undefined && format !== 'json')
    throw new InputError('bad-argument', `--json and --format ${format} ask for different formats.`);
  const extension = extname(out ?? '')
    .slice(1)
    .toLowerCase();
  const wanted = json ? 'json' : (format ?? EXTENSIONS[extension] ?? extension);
  const named = formats.find((name) => name === wanted);
  if (named === undefined && !['', 'txt'].includes(wanted))
    printWarning(
      `${out}: the extension names no format, so it gets text. --format takes ${listed(formats, 'or')}.`,
    );
  return named ?? formats[0];
}

/** Refuses an output file that is one of the command's inputs. */
export function protectInput(input: string, ...outputs: (string | undefined)[]): void {
  const identity = (path: string): string | undefined => {
    const status = statusOf(path);
    return status?.isFile() ? `${status.dev} ${status.ino}` : undefined;
  };
  const clash = outputs.find(
    (path) => path !== undefined && identity(path) && identity(path) === identity(input),
  );
  if (clash !== undefined)
    throw new InputError('bad-argument', 'the output would replace the input.', { file: clash });
}

/** Sends output to the file of `--out`, without colours, or else to standard output. */
export async function deliver(
  out: string | undefined,
  produce: (write: Write) => void | Promise<void>,
): Promise<void> {
  if (out === undefined || out === '-') return produce(write);
  return writeOutputFile(out, (toFile) =>
    produce((data) => toFile(typeof data === 'string' ? data.replace(ESCAPES, '') : data)),
  );
}

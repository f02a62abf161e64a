// `--format` and `--out`, for commands whose output comes in several forms.
import { statSync } from 'node:fs';
import { extname } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import { listed } from '../text/words.ts';
import { choiceFlag, type JsonFlag } from './flags.ts';
import { writeOutputFile, type Write } from './output-file.ts';
import { printWarning, write } from './output.ts';

export interface FormatFlags<Format extends string> extends JsonFlag {
  readonly format?: Format;
  readonly out?: string;
}

const EXTENSIONS: Readonly<Record<string, string>> = { md: 'markdown', htm: 'html', ndjson: 'jsonl' };
const ESCAPES = new RegExp(`${String.fromCharCode(27)}\\[\\d+m`, 'g');

/** The first format is the default. */
export function addFormatFlags(command: Command, formats: readonly string[]): Command {
  return command
    .addOption(choiceFlag('--format <name>', `the form of the output, by default ${formats[0]}`, formats))
    .option('--out <file>', 'write to this file, in the format that its extension names');
}

export function formatOf<Format extends string>(
  { json, format, out }: FormatFlags<Format>,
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
    const status = statSync(path, { throwIfNoEntry: false });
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

// A labelling as text: `position<TAB>label` lines, one position of each class.
import { attempt, InputError, succeeds } from '../../../core/errors.ts';
import type { Game } from '../../../core/game.ts';
import { decodeText } from '../../../text/decode.ts';
import { formatCount, quoted } from '../../../text/words.ts';

export interface Labelled<P = unknown> {
  readonly position: P;
  readonly label: number;
}

export const MAX_LABELLING_BYTES = 500 * 2 ** 20;
const MAX_LABEL = 1_000_000_000;
const MAX_LINE_LENGTH = 10_000;
const HEADING = /^"?position"?[\s,;]+"?(label|class)"?[,;]*$/i;

/** The lines of a labelling's file, each with its line end. */
export function* labellingLines<P>(game: Game<P>, labelling: Iterable<Labelled<P>>): Generator<string> {
  for (const { position, label } of labelling) {
    const text = game.notation.format(position);
    yield `${/^[",;\s]|[\t\n\r]|\s$|^$/.test(text) ? JSON.stringify(text) : text}\t${label}\n`;
  }
}

/** Takes off the quotes of `labellingLines`, or of a spreadsheet. */
function unquoted(field: string): string {
  const text = field.trim();
  if (text.length < 2 || !text.startsWith('"') || !text.endsWith('"')) return text;
  try {
    return JSON.parse(text) as string;
  } catch {
    return text.slice(1, -1).replaceAll('""', '"');
  }
}

/** Editors turn tabs into spaces, and spreadsheets into commas or semicolons. */
function fieldsOf<P>(game: Game<P>, line: string): string[] {
  if (line.includes('\t')) return line.split(/\t+/);
  // In a notation that ends in a number, such as FEN, the last number may be the position's own.
  const label = succeeds(() => game.notation.parse(line))
    ? null
    : /[\s,;]("?[-+\d.][-+\d.e]{0,30}"?)[,;]{0,99}$/i.exec(line);
  return label ? [line.slice(0, label.index).trimEnd().replace(/[,;]$/, ''), label[1]] : [line];
}

function readLine<P>(game: Game<P>, line: string): Labelled<P> | undefined {
  if (line.length > MAX_LINE_LENGTH)
    throw new InputError('bad-file', `the line has more than ${formatCount(MAX_LINE_LENGTH)} characters.`);
  if (/^[,;]*$/.test(line) || HEADING.test(line)) return undefined;
  const fields = fieldsOf(game, line).map(unquoted);
  // Some boards are written with "#" too.
  const isComment =
    line.startsWith('#') &&
    !/^[#./]{2,}\s*\w?$/.test(fields[0]) &&
    !succeeds(() => game.notation.parse(fields[0]));
  if (isComment) return undefined;
  if (fields.length !== 2)
    throw new InputError('bad-file', `expected a position, a tab and a label, but found ${quoted(line)}.`);
  const label = /^\d+(\.\d*)?(e[-+]?\d+)?$/i.test(fields[1]) ? Number(fields[1]) : NaN;
  if (!Number.isInteger(label) || label > MAX_LABEL) {
    const range = `a whole number from 0 to ${formatCount(MAX_LABEL)}`;
    throw new InputError('bad-file', `the label ${quoted(fields[1])} is not ${range}.`);
  }
  return { position: game.notation.parse(fields[0]), label };
}

/** The entries of a labelling's file, one at a time, with their line numbers. */
export function* readLabelling<P>(
  game: Game<P>,
  contents: string | Uint8Array,
  file: string,
): Generator<Labelled<P> & { line: number }> {
  const text = decodeText(contents);
  for (let begin = 0, line = 1; begin < text.length; line++) {
    const end = (text.indexOf('\n', begin) + 1 || text.length + 1) - 1;
    const entry = attempt(() => readLine(game, text.slice(begin, end).trim()));
    if (entry instanceof InputError)
      throw new InputError('bad-file', entry.reason, { file, line }, { cause: entry });
    if (entry) yield { position: entry.position, label: entry.label, line };
    begin = end + 1;
  }
}

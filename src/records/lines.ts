// The first pass over a record file: what each line is, as far as that can be told without playing the moves.
import type { Game } from '../core/game.ts';
import { decodeText } from '../text/decode.ts';
import { withBoardsJoined, withSheetsRead, type TypedLine } from './sheets.ts';
import { plainText, type Vocabulary } from './vocabulary.ts';

export type RecordLine = TypedLine &
  (
    | {
        /**
         * A heading always begins a game. A comment has a sign such as `#`, and prose is a line of words without one.
         */
        readonly kind: 'blank' | 'heading' | 'comment' | 'prose';
      }
    | { readonly kind: 'tag'; readonly name: string }
    | { readonly kind: 'moves' }
  );

const TAG_NAMES = ['Title', 'Event', 'Site', 'Date', 'Round', 'Result', 'Annotator', 'Variant', 'Format'];
const START_NAME = /^(start(ing)?( position)?|position|fen)$/i;
const HEADING = /^game\s*(?:$|(?:no\.?|number|#)?\s*\d+(?=$|[\s:.,;)(-])|:)/i;
const BLANK = /^(?!\*$)([-=_*~|:+\s",;]*|sep=.?)$/;
/** Steele's output, copied from a page that lost its line ends, has its moves on the line of its title. */
const FLATTENED = /^(#.{0,200}?\S)[ \t]+game[ \t]+(?=\S+ [!?= ]*(?:Draw|\S+ in \d))(.*)/;
const MAX_COMMENT_LINES = 50;

/** The closing bracket that is still awaited at the end of a line, if any. */
function closerOf(text: string): string | undefined {
  const bare = text.replace(/\{[^{}]*\}/g, '').replace(/(^|\s)(#|\/\/).*/, '');
  return bare.includes('{') ? '}' : bare.lastIndexOf('(') > bare.lastIndexOf(')') ? ')' : undefined;
}

/** The last line of a comment in brackets that begins on line `first`, or of any that then follow it. */
function lastLineOf(raw: readonly string[], first: number): number {
  let last = first;
  for (let closer = closerOf(raw[last]); closer; closer = closerOf(raw[last])) {
    const ahead = raw.slice(last + 1, last + 1 + MAX_COMMENT_LINES);
    const next = ahead.findIndex((text) => (closer === '}' ? /[{}]/ : /[()]/).test(text));
    const bracket =
      next < 0
        ? undefined
        : /^\s*\d+\) |[{}]|[()]/.exec(closer === '}' ? ahead[next].replace(/[()]/g, '') : ahead[next]);
    if (bracket?.[0] !== closer) break;
    last += next + 1;
  }
  return last;
}

/** The lines of a file. Those over which a comment in brackets runs count as one. */
function* logicalLines(text: string): Generator<TypedLine> {
  const raw = text.split('\n');
  for (let first = 0, last = 0; first < raw.length; first = last + 1) {
    last = lastLineOf(raw, first);
    const whole = raw.slice(first, last + 1).join('\n');
    const [, title, moves] = FLATTENED.exec(whole.replaceAll('\n', ' ')) ?? [];
    for (const part of title ? [title, 'game', moves] : [whole]) yield { number: first + 1, text: part };
  }
}

function trimmed(line: TypedLine): TypedLine {
  return { ...line, text: line.text.replace(/^[\s,;|]+/, '').replace(/(?<![\s,;|])[\s,;|]+$/, '') };
}

function unquoted(text: string): string {
  return /^".*"$/.test(text) ? text.slice(1, -1).replace(/\\(["\\])/g, '$1') : text;
}

/** `[Name "text"]`, or `Name: text` for the names that are known. */
function tagOf<P>(
  game: Game<P>,
  words: Vocabulary,
  line: string,
): { name: string; text: string } | undefined {
  const bracketed = /^\[(\p{L}[^"\]]{0,40}?)\s+(".*")\s*\]$/u.exec(line);
  const [, typed, value] = bracketed ?? /^(\p{L}[\p{L}\d ]{0,40}?)\s*[:=][\s,;]*(.+)$/u.exec(line) ?? [];
  if (typed === undefined) return undefined;
  const text = unquoted(value);
  if (START_NAME.test(typed)) return { name: 'Start', text };
  const isNamed = (name: string): boolean => name.toLowerCase() === typed.toLowerCase();
  // "Black: Scarne" names a player, and "Black: 13" is a move.
  const side = words.isProse(text) || bracketed ? game.players.find(isNamed) : undefined;
  const name = TAG_NAMES.find(isNamed) ?? side ?? (bracketed ? typed : undefined);
  return name === undefined ? undefined : { name, text };
}

function classify<P>(
  game: Game<P>,
  words: Vocabulary,
  { number, text: typed, warning }: TypedLine,
): RecordLine {
  const text = /^"[^"]*"$/.test(typed) ? unquoted(typed) : typed;
  if (words.isPosition(text)) return { number, kind: 'tag', name: 'Start', text };
  if (BLANK.test(text)) return { number, kind: 'blank', text: '' };
  const comment = /^(?:#+|\/\/+|%+)\s*(.*)/s.exec(text)?.[1];
  const tag = tagOf(game, words, comment ?? text);
  if (tag) return { number, kind: 'tag', ...tag };
  if (HEADING.test(comment ?? text)) return { number, kind: 'heading', text: comment ?? text };
  if (comment !== undefined) return { number, kind: 'comment', text: comment };
  return words.isProse(plainText(text))
    ? { number, kind: 'prose', text }
    : { number, kind: 'moves', text: plainText(text), warning };
}

export function readLines<P>(game: Game<P>, words: Vocabulary, contents: string | Uint8Array): RecordLine[] {
  // Pasted text may bring a terminal's colour codes, Markdown fences and bold type with it.
  const text = decodeText(contents)
    .replace(/\p{Cf}|\p{Cc}\[[\d;]*m/gu, '')
    .replace(/^ *```\w*$/gm, '')
    .replace(/\*\*(?=\S)([^*\n]{1,200})\*\*/g, '$1')
    .replace(/[\f\v\x85\u2028\u2029]/g, '\n');
  const lines = Array.from(withSheetsRead(game, logicalLines(text)), trimmed);
  return withBoardsJoined(game, lines).map((line) => classify(game, words, line));
}

// A spreadsheet numbers its rows without full stops, and such numbers look like drops.

const ROW_NUMBER = /^"?(\d+)"?(?:$|[\s,;|]+(?=\S))/;

function numberOf(line: RecordLine | undefined): number {
  return line?.kind === 'moves' ? Number(ROW_NUMBER.exec(line.text)?.[1]) : NaN;
}

function cellsOf({ text }: RecordLine): string[] {
  return text
    .replace(/(?<=\d) +(?=-)|(?<=-) +/g, '')
    .split(/[\s,;|"]+/)
    .filter(Boolean);
}

/** Whether a line could be a number and one turn's moves, with or without remarks. */
function isRow(line: RecordLine): boolean {
  const cells = cellsOf(line);
  return (
    cells.length > 1 && !(cells.length > 3 && cells.slice(0, 4).every((cell) => /^\p{L}?\d/u.test(cell)))
  );
}

/** The rows from `first` on whose first cells count up from 1, if they go on to the end of their paragraph. */
function countedRows(lines: readonly RecordLine[], first: number): RecordLine[] {
  let end = first;
  while (numberOf(lines[end]) === end - first + 1 && isRow(lines[end])) end++;
  const goesOn = end > first && numberOf(lines[end]) > 1 && lines[end].number === lines[end - 1].number + 1;
  return goesOn ? [] : lines.slice(first, end);
}

/** Rewrites row numbers as move numbers, such as "3.", and adds a warning where they could have been moves. */
export function withRowsNumbered(lines: readonly RecordLine[]): RecordLine[] {
  const candidates = lines.filter(({ kind }) => kind === 'moves' || kind === 'heading');
  const rewritten = new Map<RecordLine, RecordLine>();
  for (let first = 0; first < candidates.length; first++) {
    const rows = countedRows(candidates, first);
    const isPairs = rows.every((row) => /^\d+ \d+$/.test(cellsOf(row).join(' ')));
    if (rows.length < (isPairs ? 4 : 2)) continue;
    const doubt = `the first column was read as the numbers 1 to ${rows.length}, not as moves.`;
    for (const row of rows) {
      const warning = row === rows[0] && (isPairs || rows.length === 2) ? doubt : undefined;
      rewritten.set(row, { ...row, kind: 'moves', text: row.text.replace(ROW_NUMBER, '$1. '), warning });
    }
    first += rows.length - 1;
  }
  return lines.map((line) => rewritten.get(line) ?? line);
}

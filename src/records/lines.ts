// The first pass over a record file: what each line is, as far as that can be told without playing the moves.
import type { Game } from '../core/game.ts';
import { decodeText } from '../core/text.ts';
import type { Vocabulary } from './vocabulary.ts';

export type Line = { readonly number: number; readonly text: string } & (
  | {
      /** A heading always begins a game. A comment is marked as one, and prose only looks like one. */
      readonly kind: 'blank' | 'heading' | 'comment' | 'prose';
    }
  | { readonly kind: 'tag'; readonly name: string }
  | { readonly kind: 'moves'; readonly warning?: string }
);

const TAG_NAMES = ['Title', 'Event', 'Site', 'Date', 'Round', 'Result', 'Annotator', 'Variant', 'Format'];
const START_NAME = /^(start(ing)?( position)?|position|fen|from)$/i;
const HEADING = /^game\s*(?:$|(?:no\.?|number|#)?\s*\d+(?=$|[\s:.,;)(-])|:)/i;
const MOST_COMMENT_LINES = 50;

/** A bracket that is still open at the end of the text. */
function isOpen(text: string): boolean {
  const bare = text.replace(/\{[^{}]*\}/g, '').replace(/(^|\s)(#|\/\/).*/g, '');
  return bare.includes('{') || bare.split('(').length > bare.split(')').length;
}

/** A comment in brackets may run over several lines, which then count as one. */
function logicalLines(text: string): { number: number; text: string }[] {
  const raw = text.split('\n');
  const lines = [];
  for (let first = 0; first < raw.length; first++) {
    let last = first;
    const joined = (): string => raw.slice(first, last + 1).join('\n');
    while (isOpen(joined()) && last - first <= MOST_COMMENT_LINES) last++;
    if (last - first > MOST_COMMENT_LINES) last = first;
    // Steele's output, copied from a page that lost its line ends, has its moves on the line of its title.
    const flattened = /^(#.*\S)[ \t]+game[ \t]+(?=\S+ [!?= ]*(?:Draw|\S+ in \d))(.*)/.exec(raw[first]);
    for (const part of flattened ? [flattened[1], 'game', flattened[2]] : [joined()]) {
      lines.push({
        number: first + 1,
        text: part.replace(/^[\s,;|]+/, '').replace(/(?<![\s,;|])[\s,;|]+$/, ''),
      });
    }
    first = last;
  }
  return lines;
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

function classify<P>(game: Game<P>, words: Vocabulary, number: number, typed: string): Line {
  const text = /^"[^"]*"$/.test(typed) ? unquoted(typed) : typed;
  if (
    /^[^\s/]*[.#][^\s/]*(\/[^\s/]+)+( \S+)?$/.test(text) &&
    !/[\d:]|^\/|[^.#]{9}/.test(text.replaceAll('/', '.'))
  )
    return { number, kind: 'tag', name: 'Start', text };
  if (/^([-=_*~|:+\s",;]*|sep=.?)$/.test(text) && text !== '*') return { number, kind: 'blank', text: '' };
  const comment = /^(?:#+|\/\/+|%+)\s*(.*)/s.exec(text)?.[1];
  const tag = tagOf(game, words, comment ?? text);
  if (tag) return { number, kind: 'tag', ...tag };
  if (HEADING.test(comment ?? text)) return { number, kind: 'heading', text: comment ?? text };
  if (comment !== undefined) return { number, kind: 'comment', text: comment };
  return { number, kind: words.isProse(text) ? 'prose' : 'moves', text };
}

const ROW_NUMBER = /^"?(\d+)"?(?:$|[\s,;|]+(?=\S))/;

/** A spreadsheet numbers its rows without full stops. Rows that count up from 1 to the end of a game get them. */
function markRowNumbers(lines: Line[]): void {
  const moveLines = [...lines.keys()].filter((i) => ['moves', 'heading'].includes(lines[i].kind));
  const cellsOf = (at: number): string[] => lines[at].text.split(/[\s,;|"]+/).filter(Boolean);
  const numberOf = (at?: number): number =>
    at === undefined ? NaN : Number(ROW_NUMBER.exec(lines[at].text)?.[1]);
  for (let first = 0; first < moveLines.length; first++) {
    let count = 0;
    while (numberOf(moveLines[first + count]) === count + 1 && cellsOf(moveLines[first + count]).length > 1)
      count++;
    const rows = moveLines.slice(first, first + count);
    const goesOn = numberOf(moveLines[first + count]) > 1 && moveLines[first + count] === rows[count - 1] + 1;
    const isPairs = rows.every((at) => cellsOf(at).length === 2 && /^\d+$/.test(cellsOf(at)[1]));
    if (goesOn || count < (isPairs ? 4 : 2)) continue;
    for (const at of rows) {
      const warning =
        isPairs && at === rows[0]
          ? `the first column was read as the numbers 1 to ${count}, not as moves.`
          : undefined;
      lines[at] = {
        number: lines[at].number,
        kind: 'moves',
        text: lines[at].text.replace(ROW_NUMBER, '$1. '),
        warning,
      };
    }
    first += count - 1;
  }
}

export function readLines<P>(game: Game<P>, words: Vocabulary, contents: string | Uint8Array): Line[] {
  const text = decodeText(contents)
    .replace(/\p{Cf}/gu, '')
    .replace(/[\f\v\x85\u2028\u2029]/g, '\n');
  const lines = logicalLines(text).map(({ number, text: typed }) => classify(game, words, number, typed));
  markRowNumbers(lines);
  return lines;
}

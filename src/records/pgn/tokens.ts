// The tokens of PGN, and its numeric annotation glyphs, in which "!" is $1.

import { decodeText } from '../../text/decode.ts';
import { quoted } from '../../text/words.ts';

const GLYPH_SYMBOLS: Readonly<Record<string, number>> = {
  '!': 1,
  '?': 2,
  '!!': 3,
  '??': 4,
  '?=': 4,
  '!?': 5,
  '?!': 6,
  '□': 7,
  '=': 10,
  '∞': 13,
  '⩲': 14,
  '+=': 14,
  '+/=': 14,
  '⩱': 15,
  '=+': 15,
  '=/+': 15,
  '±': 16,
  '+/-': 16,
  '∓': 17,
  '-/+': 17,
  '+-': 18,
  '-+': 19,
  N: 146,
};

/** The glyphs that judge the move, rather than the position, as marks. */
export const GLYPH_MARKS: readonly (string | undefined)[] = [
  undefined,
  '!',
  '?',
  '!!',
  '??',
  '!?',
  '?!',
  '□',
  '□',
  '??',
];

/** The nearest glyph to a mark such as "!" or "?=!". */
export function glyphOf(mark: string): number {
  return GLYPH_SYMBOLS[mark.slice(0, 2)] ?? GLYPH_SYMBOLS[mark[0]];
}

// Cuts PGN into tokens. It takes what programs write and what people type, and never fails: whatever it does not
// know is a move, and the game says why that cannot be played.

export interface PgnToken {
  readonly kind: 'tag' | 'comment' | 'result' | 'number' | 'glyph' | 'open' | 'close' | 'move' | 'fault';
  /** A tag's value, a comment's words, a fault's cause, or else the token as PGN spells it. */
  readonly text: string;
  readonly line: number;
  /** Its range in the text. */
  readonly begin: number;
  readonly end: number;
  /** Of a tag. */
  readonly name?: string;
}

type Lexeme = Omit<PgnToken, 'line' | 'begin' | 'end'> | undefined;

const DASH = '[-‐-―−]';
const END = String.raw`(?![^\s(){}\[\];,$])`;
const TAG = String.raw`\[[ \t]*(\w{1,255})[ \t]*["“”]((?:\\.|[^\\\n]){0,4000}?)\\?["“”][ \t]*\]`;
/** What people write among the moves without braces. */
const REMARK = String.raw`(?:and )?(?:(?:[Ww]hite|[Bb]lack) )?(?:[Rr]esign(?:s|ed)|[Ww](?:ins|on)|[Dd]rawn?(?: agreed)?|(?:[Cc]heck|[Ss]tale)?[Mm]ates?|[Cc]h(?:eck)?|etc)`;
const TAG_LINE = new RegExp(`^[ \\t]*${TAG}`, 'm');

const tag = (name: string, value: string): Lexeme => ({ kind: 'tag', name, text: value.trim() });
const comment = (words: string): Lexeme => ({ kind: 'comment', text: words.replace(/\s+/g, ' ').trim() });
const fault = (text: string): Lexeme => ({ kind: 'fault', text });
const drawOr = (text: string): string => (/^[01].[01]$/.test(text) ? `${text[0]}-${text[2]}` : '1/2-1/2');

type Rule = [string, (...match: string[]) => Lexeme];
type CompiledRule = readonly [RegExp, Rule[1]];

function compiled(rules: readonly Rule[]): CompiledRule[] {
  return rules.map(([pattern, make]) => [new RegExp(pattern, 'uy'), make]);
}

/** The patterns of the tokens. The first that matches is taken. */
const PGN_RULES = compiled([
  [String.raw`(?<=^|\n)%.*|\s+|[,.…]+|e\.?p\.?${END}`, () => undefined],
  [TAG, (_, name, value) => tag(name, value.replace(/\\(["\\])/g, '$1'))],
  [String.raw`\[[ \t]*(\w{1,255})[ \t]+([^"\]\n]{1,4000})\]`, (_, name, value) => tag(name, value)],
  [String.raw`\[.*`, (text) => fault(`${quoted(text)} is not a tag, which is written [Name "value"]`)],
  [
    String.raw`(?:\w{1,8}/){7}\w{1,8}(?: +[wb](?: +(?:-|[KQkq]{1,4})(?: +(?:-|[a-h][36]))?)?(?: +\d+ +\d+)?)?(?!\S)`,
    (fen) => tag('FEN', fen),
  ],
  [
    String.raw`(${REMARK})[.!]?${END}|\((${REMARK})[.!]?\)`,
    (_, bare, bracketed) => comment(bare ?? bracketed),
  ],
  [';(.*)', (_, words) => comment(words)],
  [String.raw`[\]}]`, (text) => fault(`this "${text}" closes nothing`)],
  [String.raw`\(`, (text) => ({ kind: 'open', text })],
  [String.raw`\)`, (text) => ({ kind: 'close', text })],
  [String.raw`\*`, (text) => ({ kind: 'result', text })],
  [
    String.raw`(?:1(?:${DASH}|:)0|0(?:${DASH}|:)1|(?:1/2|½|0\.5)(?: ?(?:${DASH}|:) ?(?:1/2|½|0\.5))?)\.?${END}`,
    (text) => ({ kind: 'result', text: drawOr(text.replace(/\.$/, '')) }),
  ],
  [
    String.raw`(\d+)(?: ?([.…][.… ]*)|${END})`,
    (_, number, dots = '') => ({ kind: 'number', text: number + (/^\.? *$/.test(dots) ? '.' : '...') }),
  ],
  [String.raw`\$\d{1,3}(?!\d)`, (text) => ({ kind: 'glyph', text })],
  [String.raw`[!?]+=?!?`, (text) => ({ kind: 'glyph', text: `$${glyphOf(text)}` })],
  [
    String.raw`(?:[-+=]/?[-+=]|[=±∓⩲⩱∞□N])${END}`,
    (text) =>
      Object.hasOwn(GLYPH_SYMBOLS, text)
        ? { kind: 'glyph', text: `$${GLYPH_SYMBOLS[text]}` }
        : { kind: 'move', text },
  ],
  [
    String.raw`(?:[A-Z]\*(?=\w\w))?[^][^\s(){}\[\];,$!?*.]*(?:\.p\.?|(?<=[18])\([QRBN]\))?[+#]*`,
    (text) => ({ kind: 'move', text }),
  ],
]);

/** PDN has results of its own, spaces within moves, and marks in parentheses. */
const PDN_RULES = [
  ...compiled([
    [String.raw`(2-0|0-2|1-1|0-0)${END}`, (text) => ({ kind: 'result', text })],
    [
      String.raw`(?![01](?:${DASH}|:)[01](?!\d))\d+(?: *(?:${DASH}|[xX×:]) *\d+)+\*?`,
      (text) => ({ kind: 'move', text: text.replace(/[ *]/g, '').replace(/[X×:]/g, 'x') }),
    ],
    [String.raw`\(([!?]+)\)`, (_, mark) => ({ kind: 'glyph', text: `$${glyphOf(mark)}` })],
    [String.raw`[BW]:[BW][\dK,-]*:[BW][\dK,-]*`, (fen) => tag('FEN', fen)],
    [
      String.raw`/FEN[^/]*/`,
      () => fault('a position is set up among the moves, so the game cannot be followed further'),
    ],
  ]),
  ...PGN_RULES,
];

/**
 * The comment that opens at `start`, and where it ends. One that is never closed stops at the next game's tags,
 * rather than swallow that game.
 */
function bracedComment(text: string, start: number): [Lexeme, number] {
  const untilBrace = /[^{}]*/y;
  for (let at = start; at < text.length; at = untilBrace.lastIndex) {
    untilBrace.lastIndex = at + 1;
    const [words] = untilBrace.exec(text)!;
    if (text[untilBrace.lastIndex] === '}')
      return [comment(text.slice(start + 1, untilBrace.lastIndex)), untilBrace.lastIndex + 1];
    const tags = words.search(TAG_LINE);
    if (tags >= 0) return [fault('this "{" is never closed'), at + 1 + tags];
  }
  return [fault('this "{" is never closed'), text.length];
}

function tokenAt(rules: readonly CompiledRule[], text: string, at: number): [Lexeme, number] {
  if (text[at] === '{') return bracedComment(text, at);
  for (const [pattern, make] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return [make(...match), pattern.lastIndex];
  }
  return [undefined, text.length];
}

/** The text of a PGN file, without invisible characters and a terminal's colour codes. */
export function pgnTextOf(contents: string | Uint8Array): string {
  return decodeText(contents).replace(/\p{Cf}|[^\P{Cc}\s](\[[\d;]*m)?/gu, '');
}

export function* tokensOf(text: string, format: 'pgn' | 'pdn'): Generator<PgnToken> {
  for (let at = 0, line = 1; at < text.length;) {
    const [found, end] = tokenAt(format === 'pdn' ? PDN_RULES : PGN_RULES, text, at);
    if (found) yield { ...found, line, begin: at, end };
    for (; at < end; at++) if (text[at] === '\n') line++;
  }
}

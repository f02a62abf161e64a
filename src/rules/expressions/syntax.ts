// The text of an expression as a tree. It has a parser of its own because names have hyphens in them, `own king` is
// one name, and every part must know its place.
import { MAX_EXPRESSION_LENGTH, MAX_NESTING } from '../../program/limits.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { formatCount, quoted } from '../../text/words.ts';
import { RulesFault, type Path } from '../language/fault.ts';

/** From the loosest to the tightest. `not` comes between `and` and the comparisons. */
const PRECEDENCE = [
  ['or'],
  ['and'],
  [],
  ['==', '!=', '<', '<=', '>', '>=', 'in'],
  ['|'],
  ['&'],
  ['+', '-'],
  ['*', '/', '%'],
] as const;
const [NOT_LEVEL, COMPARISON_LEVEL] = [2, 3];

export type BinaryOperator = (typeof PRECEDENCE)[number][number];

/** `path` leads to the text in the file, and `at` counts characters from its start. Names are in plain spelling. */
export type Syntax = { readonly path: Path; readonly at: number } & (
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'option'; readonly name: string }
  | { readonly kind: 'name'; readonly name: string; readonly owner?: 'own' | 'enemy' }
  | { readonly kind: 'call'; readonly name: string; readonly values: readonly Syntax[] }
  | { readonly kind: 'unary'; readonly operator: 'not' | '~' | '-'; readonly of: Syntax }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Syntax;
      readonly right: Syntax;
    }
);

interface Token {
  readonly text: string;
  readonly at: number;
}

/** A hyphen is part of a name only if a letter follows it. */
const NAME = /[\p{L}\p{N}_]+(?:-\p{L}[\p{L}\p{N}_]*)*/u;
const TOKEN = new RegExp(`\\$?${NAME.source}|[=!<>]=|&&|\\|\\||\\S`, 'gu');
const WORD_OPERATORS = ['and', 'or', 'not', 'in'];
const OTHER_SIGNS: Record<string, string> = { '≠': '!=', '≤': '<=', '≥': '>=', '×': '*', '−': '-', '–': '-' };
const HINTS: Record<string, string> = {
  '=': 'Write == to compare.',
  '&&': 'Write "and" between conditions, or & between sets.',
  '||': 'Write "or" between conditions, or | between sets.',
  '!': 'Write "not" before a condition, or ~ before a set.',
  '[': 'Join several with |, as in a1 | h1.',
};

export function faultAt({ path, at }: Pick<Syntax, 'path' | 'at'>, reason: string): RulesFault {
  return new RulesFault(path, reason, false, at);
}

export function isName(text: string): boolean {
  return (
    NAME.exec(text)?.[0] === text && !/^\d+$/.test(text) && !WORD_OPERATORS.includes(plainSpelling(text))
  );
}

function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: word, index }) => ({
    text: Object.hasOwn(OTHER_SIGNS, word) ? OTHER_SIGNS[word] : plainSpelling(word),
    at: index,
  }));
}

/** The words of a text, whether or not it is an expression. */
export function wordsIn(text: string): string[] {
  return tokensOf(text).map((token) => token.text);
}

class Parser {
  readonly #tokens: Token[];
  readonly #path: Path;
  #next = 0;
  #depth = 0;

  constructor(text: string, path: Path) {
    this.#tokens = [...tokensOf(text), { text: '', at: text.trimEnd().length }];
    this.#path = path;
  }

  get #token(): Token {
    return this.#tokens[this.#next];
  }

  #takes(text: string): boolean {
    return this.#token.text === text && ++this.#next > 0;
  }

  #refuse(expected: string): never {
    const { text, at } = this.#token;
    const reason =
      text === ''
        ? `the expression ends where it needs ${expected}.`
        : `${quoted(text)} stands where the expression needs ${expected}.`;
    throw faultAt({ path: this.#path, at }, Object.hasOwn(HINTS, text) ? `${reason} ${HINTS[text]}` : reason);
  }

  #nested(parse: () => Syntax): Syntax {
    if (++this.#depth > MAX_NESTING)
      throw faultAt(
        { path: this.#path, at: this.#token.at },
        `the expression is nested more than ${MAX_NESTING} levels deep.`,
      );
    const syntax = parse();
    this.#depth--;
    return syntax;
  }

  #values(): Syntax[] {
    const values: Syntax[] = [];
    if (this.#takes(')')) return values;
    do values.push(this.#nested(() => this.#binary(0)));
    while (this.#takes(','));
    return this.#takes(')') ? values : this.#refuse('a comma or a closing bracket');
  }

  #operand(): Syntax {
    const { text, at } = this.#token;
    const place = { path: this.#path, at };
    if (this.#takes('~') || this.#takes('-'))
      return {
        ...place,
        kind: 'unary',
        operator: text as '~' | '-',
        of: this.#nested(() => this.#operand()),
      };
    if (this.#takes('(')) {
      const inner = this.#nested(() => this.#binary(0));
      return this.#takes(')') ? inner : this.#refuse('an operator or a closing bracket');
    }
    if (!/^\d+$|^\$./.test(text) && !isName(text)) this.#refuse('a name, a number or an opening bracket');
    this.#next++;
    if (text.startsWith('$')) return { ...place, kind: 'option', name: text.slice(1) };
    if (/^\d{10,}$/.test(text)) throw faultAt(place, 'a number has at most nine digits.');
    if (/^\d+$/.test(text)) return { ...place, kind: 'number', value: Number(text) };
    if (this.#takes('(')) return { ...place, kind: 'call', name: text, values: this.#values() };
    if ((text !== 'own' && text !== 'enemy') || !isName(this.#token.text))
      return { ...place, kind: 'name', name: text };
    const named = this.#tokens[this.#next++];
    return { ...place, at: named.at, kind: 'name', name: named.text, owner: text };
  }

  #binary(level: number): Syntax {
    const place = { path: this.#path, at: this.#token.at };
    if (level === PRECEDENCE.length) return this.#operand();
    if (level === NOT_LEVEL && this.#takes('not'))
      return { ...place, kind: 'unary', operator: 'not', of: this.#nested(() => this.#binary(level)) };
    const operators: readonly string[] = PRECEDENCE[level];
    let left = this.#binary(level + 1);
    for (let count = 0; operators.includes(this.#token.text); count++) {
      const { text, at } = this.#tokens[this.#next++];
      if (level === COMPARISON_LEVEL && count > 0)
        throw faultAt({ ...place, at }, 'comparisons cannot be chained. Join them with "and".');
      left = {
        ...place,
        at,
        kind: 'binary',
        operator: text as BinaryOperator,
        left,
        right: this.#binary(level + 1),
      };
    }
    return left;
  }

  whole(): Syntax {
    const syntax = this.#binary(0);
    return this.#token.text === '' ? syntax : this.#refuse('an operator');
  }
}

export function parseExpression(text: string, path: Path): Syntax {
  if (text.length > MAX_EXPRESSION_LENGTH)
    throw new RulesFault(
      path,
      `an expression has at most ${formatCount(MAX_EXPRESSION_LENGTH)} characters. Name its parts under define.`,
    );
  return new Parser(text, path).whole();
}

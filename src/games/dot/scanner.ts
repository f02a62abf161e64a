// The words and signs of the DOT language.
import { InputError, type InputErrorCode } from '../../core/errors.ts';
import { quoted } from '../../text/words.ts';

const KEYWORD = /^(?:strict|graph|digraph|subgraph|node|edge)$/i;
const BLANK = /\s+|\/\/.*|#.*|\/\*[^]*?\*\//y;
const SIGN = /->|--|[{}[\];,:=+]/y;
const BARE_NAME = /[\w.\u00a1-\u1fff\u2100-\u218f\u2200-\u2fff\u3001-\uffff]+|-(?:\d+\.?\d*|\.\d+)/y;
const QUOTE_OR_ESCAPE = /"|\\[^]/g;

/** Looks at one token at a time. */
export class DotScanner {
  /** A keyword in lower case, a sign, "name", or "end". */
  kind = '';
  /** The name, without its quotes. */
  text = '';
  readonly #source: string;
  readonly #file: string;
  #start = 0;
  #end = 0;

  constructor(source: string, file: string) {
    this.#source = source;
    this.#file = file;
    this.advance();
  }

  /** Consumes the token if it is of this kind. */
  accept(kind: string): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  /** Consumes the token, which must be of this kind, and returns its text. */
  expect(kind: string, wanted = `"${kind}"`): string {
    const { text } = this;
    if (this.accept(kind)) return text;
    const hint = KEYWORD.test(this.kind) && kind === 'name' ? ' Put that name in quotes.' : '';
    throw this.error(
      `expected ${wanted}, but found ${this.kind === 'end' ? 'the end of the file' : quoted(text)}.${hint}`,
    );
  }

  /** An error at the token. */
  error(reason: string, code: InputErrorCode = 'bad-file'): InputError {
    const before = this.#source.slice(0, this.#start);
    const place = {
      file: this.#file,
      line: before.split('\n').length,
      column: before.length - before.lastIndexOf('\n'),
    };
    return new InputError(code, reason, place);
  }

  advance(): void {
    while (this.#match(BLANK));
    this.#start = this.#end;
    const first = this.#source.charAt(this.#start);
    if (first === '') this.kind = 'end';
    else if (first === '"' || first === '<') this.#readEnclosed(first);
    else if (this.#match(SIGN)) this.kind = this.text;
    else if (this.#match(BARE_NAME)) this.kind = KEYWORD.test(this.text) ? this.text.toLowerCase() : 'name';
    else if (this.#source.startsWith('/*', this.#start)) throw this.error('this comment is never closed.');
    else
      throw this.error(
        `unexpected ${quoted(first)}. An arc is written a -> b, and a name with signs in it needs straight quotes.`,
      );
  }

  #match(pattern: RegExp): boolean {
    pattern.lastIndex = this.#end;
    if (!pattern.test(this.#source)) return false;
    this.text = this.#source.slice(this.#end, pattern.lastIndex);
    this.#end = pattern.lastIndex;
    return true;
  }

  /** A name in quotes, or in angle brackets, which nest. */
  #readEnclosed(opener: string): void {
    const marks = opener === '"' ? QUOTE_OR_ESCAPE : /[<>]/g;
    marks.lastIndex = this.#start + 1;
    for (let depth = 1; depth > 0;) {
      const mark = marks.exec(this.#source)?.[0];
      if (mark === undefined) throw this.error(`this ${opener} is never closed.`);
      if (mark.length === 1) depth += mark === '<' ? 1 : -1;
    }
    this.#end = marks.lastIndex;
    this.kind = 'name';
    this.text = this.#source
      .slice(this.#start + 1, this.#end - 1)
      .replaceAll('\\\n', '')
      .replaceAll('\\"', '"');
  }
}

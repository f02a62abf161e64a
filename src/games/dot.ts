// Reads the vertices and arcs of a DOT file. Of the attributes only `dir` counts: arcs go as they are drawn.
import { InputError, type InputErrorCode } from '../core/errors.ts';
import { formatCount, quoted } from '../text/words.ts';

export interface DotGraph {
  readonly title: string | undefined;
  /** The number of each vertex, in order of first mention. */
  readonly vertices: ReadonlyMap<string, number>;
  /** Where the arcs of each vertex lead. Some may be repeated. */
  readonly arcs: readonly (readonly number[])[];
}

/** What holds between a pair of braces. */
interface DotScope {
  readonly depth: number;
  readonly members: Set<number> | undefined;
  /** The `dir` of edges that state none. */
  direction: string;
}

class DotReader {
  readonly #scanner: DotScanner;
  readonly #vertices = new Map<string, number>();
  readonly #arcs: number[][] = [];
  #arrow = '->';
  #arcCount = 0;

  constructor(scanner: DotScanner) {
    this.#scanner = scanner;
  }

  read(): DotGraph {
    const scanner = this.#scanner;
    scanner.accept('strict');
    if (scanner.accept('graph')) this.#arrow = '--';
    else scanner.expect('digraph', '"digraph {" at the start');
    const title = scanner.kind === 'name' ? this.#name() : undefined;
    this.#statements({ depth: 0, members: undefined, direction: this.#arrow === '->' ? 'forward' : 'none' });
    scanner.accept(';');
    if (this.#arcs.length === 0) throw scanner.error('the graph has no vertex, so the game has no start.');
    scanner.expect('end', 'the end of the file after its one graph');
    return { title, vertices: this.#vertices, arcs: this.#arcs };
  }

  #statements(scope: DotScope): void {
    const scanner = this.#scanner;
    if (scope.depth > MAX_DEPTH)
      throw scanner.error(`subgraphs nest more than ${MAX_DEPTH} deep.`, 'too-large');
    scanner.expect('{');
    while (!scanner.accept('}')) {
      const { kind } = scanner;
      if (kind === 'end') scanner.expect('}');
      if (scanner.accept('edge') || scanner.accept('node') || scanner.accept('graph')) {
        if (scanner.kind !== '[')
          throw scanner.error(
            `expected "[" after the keyword "${kind}". A vertex of that name needs quotes.`,
          );
        const direction = this.#attributes();
        if (kind === 'edge') scope.direction = direction ?? scope.direction;
      } else if (!scanner.accept(';')) this.#chain(scope);
    }
  }

  /** `a`, `a -> b -> {c d} [attributes]`, or the graph's attribute `a = b`. */
  #chain(scope: DotScope): void {
    const scanner = this.#scanner;
    const first = scanner.kind === 'name' ? this.#name() : undefined;
    if (first !== undefined && scanner.accept('=')) return void this.#name('a value');
    const ends = [this.#end(scope, first)];
    while (scanner.accept(this.#arrow)) ends.push(this.#end(scope));
    if (scanner.kind === '->') throw scanner.error('"->" needs a file that begins with "digraph".');
    if (scanner.kind === '--')
      throw scanner.error('a digraph has "->". For a move each way, write a -> b [dir=both].');
    const direction = this.#attributes() ?? scope.direction;
    for (let link = 1; link < ends.length; link++) {
      if (direction !== 'back') this.#join(ends[link - 1], ends[link]);
      if (['back', 'both', 'none'].includes(direction)) this.#join(ends[link], ends[link - 1]);
    }
  }

  /** The vertices at one end of an edge: a subgraph, or names with commas between them. */
  #end(scope: DotScope, first?: string): number[] {
    const scanner = this.#scanner;
    let vertices: number[];
    if (first === undefined && (scanner.kind === 'subgraph' || scanner.kind === '{')) {
      if (scanner.accept('subgraph') && scanner.kind !== '{') this.#name('"{"');
      const members = new Set<number>();
      this.#statements({ depth: scope.depth + 1, members, direction: scope.direction });
      vertices = [...members];
    } else {
      vertices = [this.#vertex(first ?? this.#name())];
      while (scanner.accept(',')) vertices.push(this.#vertex(this.#name()));
    }
    for (const vertex of vertices) scope.members?.add(vertex);
    return vertices;
  }

  #vertex(name: string): number {
    while (this.#scanner.accept(':')) this.#name('a port');
    let vertex = this.#vertices.get(name);
    if (vertex === undefined) this.#vertices.set(name, (vertex = this.#arcs.push([]) - 1));
    return vertex;
  }

  #join(sources: readonly number[], targets: readonly number[]): void {
    this.#arcCount += sources.length * targets.length;
    if (this.#arcCount > MAX_ARCS)
      throw this.#scanner.error(`the graph has more than ${formatCount(MAX_ARCS)} arcs.`, 'too-large');
    for (const source of sources) for (const target of targets) this.#arcs[source].push(target);
  }

  /** Passes any lists of attributes, and returns their `dir`. */
  #attributes(): string | undefined {
    const scanner = this.#scanner;
    let direction: string | undefined;
    while (scanner.accept('[')) {
      while (!scanner.accept(']')) {
        const name = this.#name('an attribute or "]"');
        const value = scanner.accept('=') ? this.#name('a value') : '';
        if (name.toLowerCase() === 'dir') direction = value.toLowerCase();
        if (!scanner.accept(',')) scanner.accept(';');
      }
    }
    return direction;
  }

  #name(wanted = 'a vertex'): string {
    let name = this.#scanner.expect('name', wanted);
    while (this.#scanner.accept('+')) name += this.#scanner.expect('name', 'more of the name');
    return name.normalize();
  }
}

export function readDot(text: string, file: string): DotGraph {
  return new DotReader(new DotScanner(text, file)).read();
}

// The words and signs of the DOT language.

const KEYWORD = /^(?:strict|graph|digraph|subgraph|node|edge)$/i;
const BLANK = /\s+|\/\/.*|#.*|\/\*[^]*?\*\//y;
const SIGN = /->|--|[{}[\];,:=+]/y;
const BARE_NAME = /[\w.\u00a1-\u1fff\u2100-\u218f\u2200-\u2fff\u3001-\uffff]+|-(?:\d+\.?\d*|\.\d+)/y;
const QUOTE_OR_ESCAPE = /"|\\[^]/g;

/** Looks at one token at a time. */
class DotScanner {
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

  /** Passes the token if it is of this kind. */
  accept(kind: string): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  /** Passes the token, which must be of this kind, and returns its text. */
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

const MAX_ARCS = 10_000_000;

const MAX_DEPTH = 100;

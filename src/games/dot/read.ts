// Reads the vertices and arcs of a DOT file. Arcs go as Graphviz draws them.
//
// @ts-graphviz/ast is not used: it refuses legal DOT such as `a, b -> c` and `a -> {b -> c}`, takes several times as long on a
// large graph, and gives only the syntax, which would leave most of this folder in place.
import { formatCount } from '../../text/words.ts';
import { DotEdges, type EdgeAttributes } from './edges.ts';
import { DotScanner } from './scanner.ts';

const MAX_ARCS = 10_000_000;
const MAX_DEPTH = 100;

export interface DotGraph {
  readonly title: string | undefined;
  /** The number of each vertex, in order of first mention. */
  readonly vertices: ReadonlyMap<string, number>;
  /** Where the arcs of each vertex lead. Some may be repeated. */
  readonly arcs: readonly (readonly number[])[];
  /**
   * Whether the arcs may depend on a subgraph that is named again, on an edge that is stated again, or on a `dir` that
   * names no direction. This is part of the table format, since it chooses the game's identity.
   */
  readonly isIntricate: boolean;
}

/** The graph or a subgraph. One that is named again, within the same parent, goes on as it was left. */
interface Subgraph {
  readonly parent?: Subgraph;
  readonly depth: number;
  readonly members: Set<number>;
  readonly children: Map<string, Subgraph>;
  /** The `dir` of edges that state none. Without it, that of the parent holds. */
  direction?: string;
  isReopened?: boolean;
}

function subgraphOf(parent?: Subgraph): Subgraph {
  return { parent, depth: parent ? parent.depth + 1 : 0, members: new Set(), children: new Map() };
}

function defaultDirection({ direction, parent }: Subgraph): string | undefined {
  return direction ?? (parent && defaultDirection(parent));
}

class DotReader {
  readonly #scanner: DotScanner;
  readonly #vertices = new Map<string, number>();
  readonly #arrow: '->' | '--';
  readonly #edges: DotEdges;
  #isIntricate = false;

  constructor(scanner: DotScanner) {
    this.#scanner = scanner;
    const isStrict = scanner.accept('strict');
    const isDirected = !scanner.accept('graph');
    if (isDirected) scanner.expect('digraph', '"digraph {" at the start');
    this.#arrow = isDirected ? '->' : '--';
    this.#edges = new DotEdges({ isStrict, isDirected });
  }

  read(): DotGraph {
    const scanner = this.#scanner;
    const title = scanner.kind === 'name' ? this.#name() : undefined;
    this.#statements(subgraphOf());
    scanner.accept(';');
    if (this.#vertices.size === 0) throw scanner.error('the graph has no vertex, so the game has no start.');
    scanner.expect('end', 'the end of the file after its one graph');
    return {
      title,
      vertices: this.#vertices,
      arcs: this.#edges.arcs(this.#vertices.size),
      isIntricate: this.#isIntricate || this.#edges.isIntricate,
    };
  }

  #statements(scope: Subgraph): void {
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
        const { direction } = this.#attributes();
        if (kind === 'edge') scope.direction = direction ?? scope.direction;
      } else if (!scanner.accept(';')) this.#chain(scope);
    }
  }

  /** `a`, `a -> b -> {c d} [attributes]`, or the graph's attribute `a = b`. */
  #chain(scope: Subgraph): void {
    const scanner = this.#scanner;
    const first = scanner.kind === 'name' ? this.#name() : undefined;
    if (first !== undefined && scanner.accept('=')) return void this.#name('a value');
    const ends = [this.#end(scope, first)];
    while (scanner.accept(this.#arrow)) ends.push(this.#end(scope));
    if (scanner.kind === '->') throw scanner.error('"->" needs a file that begins with "digraph".');
    if (scanner.kind === '--')
      throw scanner.error('a digraph has "->". For a move each way, write a -> b [dir=both].');
    const stated = this.#attributes();
    if (ends.length === 1) return;
    // A subgraph stands for the members that it has when the whole statement has been read.
    const lists = ends.map((end) => (Array.isArray(end) ? end : [...end.members].sort((a, b) => a - b)));
    this.#isIntricate ||= ends.some((end) => !Array.isArray(end) && end.isReopened);
    const inherited = defaultDirection(scope);
    for (let link = 1; link < lists.length; link++) {
      const [tails, heads] = [lists[link - 1], lists[link]];
      if (this.#edges.stated + tails.length * heads.length > MAX_ARCS)
        throw scanner.error(`the graph has more than ${formatCount(MAX_ARCS)} arcs.`, 'too-large');
      for (const tail of tails) for (const head of heads) this.#edges.add(tail, head, stated, inherited);
    }
  }

  /** One end of an edge: a subgraph, or names with commas between them. */
  #end(scope: Subgraph, first?: string): Subgraph | number[] {
    const scanner = this.#scanner;
    if (first === undefined && (scanner.kind === 'subgraph' || scanner.kind === '{'))
      return this.#subgraph(scope);
    const vertices = [this.#vertex(first ?? this.#name(), scope)];
    while (scanner.accept(',')) vertices.push(this.#vertex(this.#name(), scope));
    return vertices;
  }

  #subgraph(parent: Subgraph): Subgraph {
    const scanner = this.#scanner;
    const name = scanner.accept('subgraph') && scanner.kind !== '{' ? this.#name('"{"') : undefined;
    const known = name === undefined ? undefined : parent.children.get(name);
    const subgraph = known ?? subgraphOf(parent);
    if (name !== undefined) parent.children.set(name, subgraph);
    subgraph.isReopened = known !== undefined;
    this.#isIntricate ||= known?.direction !== undefined;
    this.#statements(subgraph);
    return subgraph;
  }

  #vertex(name: string, scope: Subgraph): number {
    while (this.#scanner.accept(':')) this.#name('a port');
    let vertex = this.#vertices.get(name);
    if (vertex === undefined) this.#vertices.set(name, (vertex = this.#vertices.size));
    for (let within = scope; within.parent; within = within.parent) within.members.add(vertex);
    return vertex;
  }

  /** Reads any lists of attributes, and returns those that affect moves. */
  #attributes(): EdgeAttributes {
    const scanner = this.#scanner;
    const found: EdgeAttributes = {};
    while (scanner.accept('[')) {
      while (!scanner.accept(']')) {
        const name = this.#name('an attribute or "]"');
        const value = scanner.accept('=') ? this.#name('a value') : '';
        if (name.toLowerCase() === 'dir') found.direction = value.toLowerCase();
        if (name === 'key') found.key = value;
        if (!scanner.accept(',')) scanner.accept(';');
      }
    }
    return found;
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

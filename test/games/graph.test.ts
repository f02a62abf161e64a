import { describe, expect, it } from 'vitest';
import { openTable, readGraph, variantOf } from '../../src/index.ts';

const gameOf = (text: string) => variantOf(readGraph(text, 'g.dot'));

/** Each vertex with the ends of its arcs. */
function arcsOf(text: string) {
  const game = gameOf(text);
  const { space, notation } = game;
  const names = (vertices) => vertices.map((vertex) => notation.format(vertex)).join(',');
  return Array.from(
    { length: space.sections()[0].end },
    (_, vertex) => `${names([vertex])}>${names(game.moves(vertex))}`,
  ).join(' ');
}

describe('a graph file', () => {
  it.each([
    ['chains and repeated arcs', 'digraph { a -> b -> c; a -> b }', 'a>b b>c c>'],
    ['the first vertex as the start', 'digraph G { node [shape=box]; rankdir=LR; z; a -> z }', 'z> a>z'],
    [
      'subgraphs as ends',
      'strict DiGraph { a -> subgraph s { b -> c } -> {d; e} }',
      'a>b,c b>c,d,e c>d,e d> e>',
    ],
    ['lists and ports', 'digraph { a, b:p:n -> c }', 'a>c b>c c>'],
    ['comments', '# x\ndigraph { a /* -> x */ -> b // -> y\n}', 'a>b b>'],
    [
      'any name',
      'digraph { "a \\"1\\"" + " b" -> <x<i>y</i>> -> -1.5 -> 名 -> nodes }',
      'a "1" b>x<i>y</i> x<i>y</i>>-1.5 -1.5>名 名>nodes nodes>',
    ],
    ['undirected edges', 'graph { a--b--c }', 'a>b b>a,c c>b'],
    [
      'arcs as they are drawn',
      'digraph { a -> b [w=1][dir=both]; { edge [dir=back] c -> d } c -> a }',
      'a>b b>a c>a d>c',
    ],
    ['a BOM and CRLF', '\uFEFFdigraph {\r\n\ta -> b\r\n}\r\n', 'a>b b>'],
  ])('has %s', (_, text, arcs) => expect(arcsOf(text)).toBe(arcs));

  const editionOf = (text: string) => gameOf(text).identity.split('\n')[0];

  it.each([
    ['digraph { s; subgraph ends { a b }; s -> subgraph ends {} }', 's>a,b a> b>'],
    ['digraph { subgraph x { { a } }; subgraph x { b } -> c }', 'a>c b>c c>'],
    ['digraph { subgraph x { a } -> subgraph x { b } }', 'a>a,b b>a,b'],
    ['digraph { subgraph x { edge [dir=back] } subgraph x { a -> b } }', 'a> b>a'],
    ['strict digraph { a -> b; a -> b [dir=back] }', 'a> b>a'],
    ['strict digraph { a -> b [dir=back]; a -> b }', 'a> b>a'],
    ['strict digraph { a -> b; edge [dir=both]; a -> b }', 'a>b b>'],
    ['strict graph { a -- b; b -- a [dir=forward] }', 'a>b b>'],
    ['digraph { a -> b [key=k]; a -> b [key=k dir=back] }', 'a> b>a'],
    ['graph { a -- b [dir=""] }', 'a>b b>a'],
    ['graph { edge [dir=sideways]; a -- b }', 'a>b b>a'],
  ])('reads %s as Graphviz does, and shares no table with its earlier reading', (text, arcs) => {
    expect([arcsOf(text), editionOf(text)]).toEqual([arcs, 'graph 2']);
  });

  it.each([
    ['digraph { subgraph x { a } subgraph x { b } a -> b }', 'a>b b>'],
    ['digraph { subgraph x { a } { s -> subgraph x { b } } }', 'a> s>b b>'],
    ['strict graph { a -- b; b -- a }', 'a>b b>a'],
    ['digraph { edge [dir=both]; a -> b [dir=""] }', 'a>b b>'],
  ])('keeps the table of %s', (text, arcs) => {
    expect([arcsOf(text), editionOf(text)]).toEqual([arcs, 'graph 1']);
  });

  it.each([
    ['', 'g.dot:1:1: expected "digraph {" at the start, but found the end of the file.'],
    ['digraph {}', 'the graph has no vertex'],
    ['digraph {\n  a -> \n}', 'g.dot:3:1: expected a vertex, but found "}".'],
    ['digraph { a -> b', 'expected "}", but found the end of the file.'],
    ['digraph { a -- b }', 'g.dot:1:13: a digraph has "->"'],
    ['digraph { a → b }', 'g.dot:1:13: unexpected "→"'],
    ['digraph { a -> edge }', 'Put that name in quotes.'],
    ['digraph { "a -> b }', 'g.dot:1:11: this " is never closed.'],
    ['digraph { a } digraph { b }', 'after its one graph'],
    [`digraph ${'{'.repeat(200)}`, 'nest more than 100 deep'],
    [
      `digraph { ${[0, 1].map(() => `{${[...Array(4000).keys()].join(' ')}}`).join('->')} }`,
      'more than 10,000,000 arcs',
    ],
  ])('is refused with a place and a cause: case %#', (text, message) =>
    expect(() => gameOf(text)).toThrow(message),
  );

  it('is drawn if it is small, with arrows on the arcs that go one way', () => {
    const diagramOf = (text) => gameOf(`digraph { ${text} }`).diagram;
    const diagram = diagramOf('a -> b -> a -> c -> c');
    expect(diagram.layout.edges).toEqual([
      { from: 0, to: 1, oneWay: false },
      { from: 0, to: 2, oneWay: true },
    ]);
    expect(diagram.caption(1)).toBe('The token is on b. A move may stay on c.');
    expect(diagramOf([...Array(17).keys()].join(' -> '))).toBeUndefined();
  });

  it('finds a vertex in other letter case, unless that is ambiguous', () => {
    const { notation } = gameOf('digraph { Start -> aB; Ab }');
    expect([notation.parse('start'), notation.parse('Ab')]).toEqual([0, 2]);
    expect(() => notation.parse('ab')).toThrow('it could be "aB" or "Ab"');
    expect(() => notation.parse('Strat')).toThrow('Did you mean "Start"?');
  });

  it('values vertices on loops, and those that the start does not reach', async () => {
    const game = gameOf('digraph { a -> b; a -> z; b -> b; b -> y; c -> b; y -> z }');
    const table = await openTable(game);
    expect(
      await Promise.all(['a', 'b', 'c', 'y'].map((name) => table.value(game.notation.parse(name)))),
    ).toEqual([
      { value: 'win', plies: 1, grundy: 1, counter: 1 },
      { value: 'draw', plies: null, grundy: { infinite: [1] } },
      { value: 'draw', plies: null, grundy: { infinite: [] } },
      { value: 'win', plies: 1, grundy: 1 },
    ]);
  });
});

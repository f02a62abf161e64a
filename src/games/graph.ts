// A graph as a game: one token moves along the arcs, and a player who cannot move it loses.
import type { GameDefinition } from '../core/definition.ts';
import { didYouMean } from '../text/spelling.ts';
import { decodeText } from '../text/decode.ts';
import { counted, listed, quoted } from '../text/words.ts';
import { graphDiagram } from './graph/diagram.ts';
import { readDot } from './graph/dot.ts';
import { describedDefinition } from './module.ts';

const MAX_SUGGESTIONS_TRIED = 2000;

/** A name in other letter case will do, where only one vertex has it. */
function vertexNamed(vertices: ReadonlyMap<string, number>, typed: string): number {
  const text = typed.normalize();
  const exact = vertices.get(text) ?? vertices.get(text.replace(/^"(.*)"$/s, '$1'));
  if (exact !== undefined) return exact;
  const names = [...vertices.keys()];
  const alike = names.filter((name) => name.trim().toLowerCase() === text.toLowerCase());
  if (alike.length === 1) return vertices.get(alike[0])!;
  if (alike.length > 1) throw new Error(`it could be ${listed(alike.slice(0, 5).map(quoted), 'or')}`);
  throw new Error(`the graph has no such vertex.${didYouMean(text, names.slice(0, MAX_SUGGESTIONS_TRIED))}`);
}

/** The game of a graph in the DOT language. Its positions are the numbers of the vertices, and the first is the start. */
export function readGraph(text: string, name = 'graph'): GameDefinition<number> {
  const source = decodeText(text);
  const { title, vertices, arcs } = readDot(source, name);
  const names = [...vertices.keys()];
  const itself = (vertex: number): number => vertex;
  return describedDefinition<number>(
    {
      title,
      summary: `A graph of ${counted(names.length, 'vertex', 'vertices')}.`,
      rules: ['The players take turns to move one token along an arc.', 'A player who cannot move loses.'],
      impartial: true,
      start: 0,
      moves: (vertex) => (arcs[vertex].length < 2 ? [...arcs[vertex]] : [...new Set(arcs[vertex])]),
      key: itself,
      index: { size: names.length, indexOf: itself, positionAt: itself },
      diagram: graphDiagram(names, arcs),
      format: (vertex) => names[vertex],
      parse: (typed) => vertexNamed(vertices, typed),
    },
    { name, identity: `graph 1\n${source}` },
  );
}

// A graph as a game: one token moves along the arcs, and a player who cannot move it loses.
import type { GameDefinition } from '../core/definition.ts';
import type { Diagram, Piece } from '../core/diagram.ts';
import { decodeText } from '../text/decode.ts';
import { didYouMean } from '../text/spelling.ts';
import { counted, listed, quoted } from '../text/words.ts';
import { readDot } from './dot/read.ts';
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
  const { title, vertices, arcs, isIntricate } = readDot(source, name);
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
    // Release 0.1.0 read some arcs of an intricate graph wrongly, so the tables that it stored under "graph 1" must not
    // be used.
    { name, identity: `graph ${isIntricate ? 2 : 1}\n${source}` },
  );
}

// A small graph is drawn on a circle, where no arc passes through a vertex.

const MAX_VERTICES = 16;
const SHORT_NAME = /^\P{C}{1,12}$/u;
/** The distance between neighbours on the circle, which leaves room for an arrowhead. */
const SPACING = 1.5;
const TOKEN: Piece = { owner: undefined, letter: '#', name: 'token' };

function graphDiagram(
  names: readonly string[],
  arcs: readonly (readonly number[])[],
): Diagram<number> | undefined {
  const count = names.length;
  if (count < 2 || count > MAX_VERTICES || !names.every((name) => SHORT_NAME.test(name))) return undefined;
  const radius = SPACING / 2 / Math.sin(Math.PI / count);
  const points = names.map((name, vertex) => {
    const angle = (Math.PI * (2 * vertex - 1)) / count;
    return { name, x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
  const edges = arcs.flatMap((targets, from) =>
    [...new Set(targets)]
      .map((to) => ({ from, to, oneWay: !arcs[to].includes(from) }))
      .filter(({ to, oneWay }) => oneWay || from < to),
  );
  const looping = names.filter((_, vertex) => arcs[vertex].includes(vertex));
  const loops = looping.length === 0 ? '' : ` A move may stay on ${listed(looping, 'or')}.`;
  return {
    layout: { style: 'graph', points, edges },
    pieces: [TOKEN],
    contents: (vertex) => names.map((_, point) => (point === vertex ? TOKEN : undefined)),
    gesture: (from, to) => (from === to ? { to } : { from, to }),
    caption: (vertex) => `The token is on ${names[vertex]}.${loops}`,
  };
}

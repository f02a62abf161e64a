// A small graph is drawn on a circle, where no arc passes through a vertex.
import type { Diagram, Piece } from '../../core/diagram.ts';
import { listed } from '../../text/words.ts';

const MAX_VERTICES = 16;
const SHORT_NAME = /^\P{C}{1,12}$/u;
/** The distance between neighbours on the circle, which leaves room for an arrowhead. */
const SPACING = 1.5;
const TOKEN: Piece = { owner: undefined, letter: '#', name: 'token' };

export function graphDiagram(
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

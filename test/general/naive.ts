// Values straight from their definitions, by iteration, sharing no code with the engine.
import fc from 'fast-check';
import { defineGame } from '../../src/index.ts';

/** Vertices in layers. No arc leads to a later layer, so the layers can serve as tiers. */
export const randomGraphs = fc.integer({ min: 1, max: 14 }).chain((size) =>
  fc
    .array(
      fc.record({
        arcs: fc.array(fc.nat(size - 1), { maxLength: 4 }),
        layer: fc.nat(2),
        turn: fc.constantFrom(0, 1),
        dictated: fc.constantFrom(false, false, true),
        ending: fc.constantFrom('loss', 'loss', 'win', 'draw'),
      }),
      { minLength: size, maxLength: size },
    )
    .map((graph) =>
      graph.map((vertex) => ({
        ...vertex,
        arcs: vertex.arcs.filter((to) => graph[to].layer <= vertex.layer),
      })),
    ),
);

/** One graph as a game in each of the ways that the engine can be given it. */
export function presentations(graph, rules) {
  const vertices = graph.map((_, vertex) => vertex);
  const base = { start: 0, moves: (vertex) => graph[vertex].arcs, key: (vertex) => vertex, ...rules };
  const unmoves = (vertex) => vertices.filter((before) => graph[before].arcs.includes(vertex));
  const tiers = [0, 1, 2].map((layer) => ({
    name: `${layer}`,
    size: graph.length,
    leadsTo: ['0', '1'].slice(0, layer),
    indexOf: (vertex) => vertex,
    positionAt: (vertex) => (graph[vertex].layer === layer ? vertex : undefined),
  }));
  const tiered = { ...base, tiers, tierOf: (vertex) => `${graph[vertex].layer}` };
  return [
    base,
    { ...base, unmoves },
    { ...base, roots: () => vertices, fromKey: Number },
    tiered,
    { ...tiered, unmoves },
  ].map((description) => defineGame(description));
}

/** After `n` rounds, exactly the positions that are decided within `n` plies have a value. */
export function naiveValues(graph) {
  const draw = { value: 'draw', plies: null };
  let values = graph.map(({ arcs, ending }) =>
    arcs.length > 0 || ending === 'draw' ? draw : { value: ending, plies: 0 },
  );
  for (let plies = 1; plies <= graph.length; plies++) {
    const known = values;
    values = graph.map(({ arcs, turn, dictated }, vertex) => {
      if (known[vertex].plies !== null || arcs.length === 0) return known[vertex];
      const flip = { win: 'loss', loss: 'win', draw: 'draw' };
      const results = arcs.map((to) =>
        turn !== undefined && graph[to].turn === turn ? known[to].value : flip[known[to].value],
      );
      const wanted = dictated ? 'loss' : 'win';
      if (results.includes(wanted)) return { value: wanted, plies };
      return results.includes('draw') ? draw : { value: flip[wanted], plies };
    });
  }
  return values;
}

/** Normal play on the sum of two graphs. The pair (a, b) is vertex `a * right.length + b`. */
export function productOf(left, right) {
  return left.flatMap((one, a) =>
    right.map((other, b) => ({
      arcs: [
        ...one.arcs.map((to) => to * right.length + b),
        ...other.arcs.map((to) => a * right.length + to),
      ],
      ending: 'loss',
    })),
  );
}

/** A position has the Grundy value `n` if it is lost beside a Nim heap of `n`, and an infinite one if it never is. */
export function naiveGrundy(graph) {
  const heaps = Array.from({ length: 6 }, (_, heap) => ({ arcs: [...Array(heap).keys()] }));
  const values = naiveValues(productOf(graph, heaps));
  const finite = graph.map((_, vertex) =>
    heaps.findIndex((_, heap) => values[vertex * heaps.length + heap].value === 'loss'),
  );
  return graph.map(({ arcs }, vertex) =>
    finite[vertex] >= 0
      ? finite[vertex]
      : { infinite: [0, 1, 2, 3, 4].filter((grundy) => arcs.some((to) => finite[to] === grundy)) },
  );
}

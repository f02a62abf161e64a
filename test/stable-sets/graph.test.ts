import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findComponents } from '../../src/graph/components.ts';
import { isBipartite, shortestOddCycle } from '../../src/studies/stable-sets/odd-cycles.ts';
import { cycles, digraphOf, randomSuccessors } from './digraphs.ts';

const RUNS = { seed: 1, numRuns: 400 };
const noTick = async () => {};

/** For each length up to the number of vertices, where the walks of that length from a vertex end. */
function walksFrom(successors: number[][], source: number) {
  const ends = [new Set([source])];
  for (const _ of successors) ends.push(new Set([...ends.at(-1)].flatMap((vertex) => successors[vertex])));
  return ends;
}

describe('on random small digraphs', () => {
  it('puts vertices in one component exactly when each leads to the other', () => {
    const property = fc.property(randomSuccessors(10), (successors) => {
      const { componentOf } = findComponents(digraphOf(successors));
      const leadsTo = (from, to) => walksFrom(successors, from).some((ends) => ends.has(to));
      const last = successors.length - 1;
      successors.forEach((targets, vertex) => {
        expect(componentOf[vertex] === componentOf[last]).toBe(
          leadsTo(vertex, last) && leadsTo(last, vertex),
        );
        expect(targets.filter((target) => componentOf[target] > componentOf[vertex])).toEqual([]);
      });
    });
    fc.assert(property, RUNS);
  });

  it('calls a graph bipartite exactly when two colours suffice', () => {
    const property = fc.property(randomSuccessors(8), (successors) => {
      const isProper = (colours) =>
        successors.every((targets, from) => targets.every((to) => ((colours >> from) ^ (colours >> to)) & 1));
      expect(isBipartite(digraphOf(successors))).toBe(
        [...Array(2 ** successors.length).keys()].some(isProper),
      );
    });
    fc.assert(property, RUNS);
  });

  it('finds an odd cycle as short as any closed walk of odd length', async () => {
    const lengths = new Set();
    const property = fc.asyncProperty(randomSuccessors(30), async (successors) => {
      const shortest = successors
        .map((_, source) =>
          walksFrom(successors, source).findIndex((ends, length) => length % 2 && ends.has(source)),
        )
        .filter((length) => length > 0)
        .sort((a, b) => a - b)[0];
      const { vertices } = (await shortestOddCycle(digraphOf(successors), noTick)) ?? {};
      expect(vertices?.length).toBe(shortest);
      vertices?.forEach((vertex, place) => expect(successors[vertices.at(place - 1)]).toContain(vertex));
      lengths.add(shortest);
    });
    await fc.assert(property, RUNS);
    expect([...lengths]).toEqual(expect.arrayContaining([undefined, 1, 3, 5]));
  });
});

describe('a digraph', () => {
  it('keeps an arc once, however many a vertex has', () => {
    const many = [...Array(200).keys()];
    expect(digraphOf([[...many, ...many], ...cycles(1, 199)]).starts[1]).toBe(200);
  });
});

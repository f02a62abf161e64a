import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defineGame, solve, sumOf } from '../../src/index.ts';
import { naiveGrundy, naiveValues, presentations, productOf, randomGraphs } from './naive.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.RUNS ?? 150) };

async function allValues(game, graph) {
  const table = await solve(game);
  return Promise.all(graph.map((_, vertex) => table.value(vertex)));
}

describe('the general engine', () => {
  it('agrees with value iteration on graphs with extra turns and dictated moves', () =>
    fc.assert(
      fc.asyncProperty(randomGraphs, async (graph) => {
        const rules = {
          turn: (vertex) => graph[vertex].turn,
          dictated: (vertex) => graph[vertex].dictated,
          outcome: (vertex) => (graph[vertex].arcs.length === 0 ? graph[vertex].ending : undefined),
        };
        for (const game of presentations(graph, rules))
          expect(await allValues(game, graph)).toEqual(naiveValues(graph));
      }),
      RUNS,
    ));

  it('has no cap on distance', async () => {
    const table = await solve(
      defineGame({
        start: { left: 200_001 },
        moves: ({ left }) => (left > 0 ? [{ left: left - 1 }] : []),
        key: ({ left }) => left,
      }),
    );
    expect(await table.value({ left: 200_001 })).toEqual({ value: 'win', plies: 200_001 });
    expect(await table.value({ left: 65_536 })).toEqual({ value: 'loss', plies: 65_536 });
  });

  it.each([
    ['is out of range', { indexOf: (heap) => heap - 1 }, /position "0" has the index -1, which is outside/],
    [
      'has a hole where a move leads',
      { positionAt: (heap) => (heap === 1 ? undefined : heap) },
      /"2" has a move to index 1/,
    ],
  ])('refuses an index that %s', async (_, fault, message) => {
    const index = { size: 3, indexOf: (heap) => heap, positionAt: (heap) => heap, ...fault };
    const game = defineGame({
      start: 2,
      moves: (heap) => (heap > 0 ? [heap - 1] : []),
      key: (heap) => heap,
      index,
    });
    await expect(solve(game)).rejects.toThrow(message);
  });
});

describe('Grundy values', () => {
  it('name the Nim heap beside which a position is lost, across tiers and on loops', () =>
    fc.assert(
      fc.asyncProperty(randomGraphs, async (graph) => {
        const expected = naiveGrundy(graph);
        for (const game of presentations(graph, { impartial: true })) {
          expect((await allValues(game, graph)).map(({ grundy }) => grundy)).toEqual(expected);
        }
      }),
      RUNS,
    ));

  it('have a counter that falls when a raised value is restored', () =>
    fc.assert(
      fc.asyncProperty(randomGraphs, async (graph) => {
        for (const game of presentations(graph, { impartial: true })) {
          const values = await allValues(game, graph);
          for (const [vertex, { grundy, counter }] of values.entries()) {
            if (counter === undefined) continue;
            for (const to of graph[vertex].arcs.filter((next) => !(values[next].grundy < grundy))) {
              const replies = graph[to].arcs
                .map((reply) => values[reply])
                .filter((reply) => reply.grundy === grundy);
              expect(Math.min(...replies.map((reply) => reply.counter ?? 0))).toBeLessThan(counter);
            }
          }
        }
      }),
      RUNS,
    ));
});

describe('a sum of positions', () => {
  it('has the outcome of the product graph, and its best moves win against any defence', () =>
    fc.assert(
      fc.asyncProperty(randomGraphs, randomGraphs, async (left, right) => {
        const tables = [
          await solve(presentations(left, { impartial: true })[3]),
          await solve(presentations(right, { impartial: true })[0]),
        ];
        const product = productOf(left, right);
        const expected = naiveValues(product);
        for (const [vertex, node] of product.entries()) {
          const pair = [Math.floor(vertex / right.length), vertex % right.length];
          const { value, best } = await sumOf(tables.map((table, part) => ({ table, position: pair[part] })));
          expect(value).toBe(expected[vertex].value);
          if (value === 'loss') continue;
          const [a, b] = pair.with(best.part, best.position);
          node.arcs = [a * right.length + b];
        }
        // Held to the one move that it was given, neither winner nor drawer is any worse off.
        expect(naiveValues(product).map(({ value }) => value)).toEqual(expected.map(({ value }) => value));
      }),
      { ...RUNS, numRuns: RUNS.numRuns / 2 },
    ));

  it('is refused for a game without Grundy values', async () => {
    const table = await solve(
      defineGame({ start: 0, moves: () => [], key: String, impartial: true, stuck: 'win' }),
    );
    await expect(sumOf([{ table }])).rejects.toThrow(/not an impartial game in normal play/);
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { withReverse } from '../../src/graph/digraph.ts';
import { findUnstableVertex } from '../../src/studies/stable-sets/search/assignment.ts';
import { SearchClock } from '../../src/studies/stable-sets/search/sat.ts';
import { countStableSets } from '../../src/studies/stable-sets/search/count.ts';
import { searchLocally } from '../../src/studies/stable-sets/search/local-search.ts';
import { searchStableSets } from '../../src/studies/stable-sets/search/search.ts';
import { bruteForce, cycles, digraphOf, randomSuccessors } from './digraphs.ts';

const timeLimit = Infinity;

function forRandomDigraphs(numRuns: number, check: (graph, expected: string[]) => Promise<void>) {
  const property = fc.asyncProperty(randomSuccessors(14), (successors) =>
    check(digraphOf(successors), bruteForce(successors)),
  );
  return fc.assert(property, { seed: 1, numRuns });
}

describe('on random small digraphs', () => {
  it('counts as brute force does, by every route', async () => {
    const routes = new Set();
    await forRandomDigraphs(400, async (graph, expected) => {
      const { exists, count, atLeast, settledBy } = await searchStableSets(graph, { timeLimit });
      const size = BigInt(expected.length);
      expect({ exists, count, atLeast }).toEqual({ exists: size > 0, count: size, atLeast: size });
      routes.add(`${settledBy} ${exists}`);
    });
    expect([...routes]).toEqual(
      expect.arrayContaining([
        'propagation true',
        'propagation false',
        'no-odd-cycle true',
        'sat true',
        'sat false',
      ]),
    );
  });

  it('lists the sets that brute force does', () =>
    forRandomDigraphs(150, async (graph, expected) => {
      const { sets } = await searchStableSets(graph, { timeLimit, list: 10_000 });
      expect(sets.map((set) => set.join('')).sort()).toEqual(expected);
    }));

  it('counts the same when every dead end goes to the SAT solver', async () => {
    let calls = 0;
    await forRandomDigraphs(300, async (graph, expected) => {
      if (expected.length === 0) return;
      const budget = new SearchClock(timeLimit, {});
      const count = await countStableSets(
        withReverse(graph),
        Uint8Array.from(expected[0], Number),
        budget,
        0,
      );
      expect(count).toEqual({ atLeast: BigInt(expected.length), isExact: true });
      calls += budget.effort.solverCalls;
    });
    expect(calls).toBeGreaterThan(10);
  });

  it('finds a set by local search alone, or shows that there is none', () =>
    forRandomDigraphs(200, async (graph, expected) => {
      const { exists, sets } = await searchStableSets(graph, { timeLimit, searcher: 'local' });
      expect(exists).toBe(expected.length > 0);
      if (exists) expect(expected).toContain(sets[0].join(''));
    }));
});

describe('the search', () => {
  it('counts past 2⁵³ exactly', async () => {
    expect((await searchStableSets(digraphOf(cycles(70, 4)), { timeLimit })).count).toBe(2n ** 70n);
  });

  it('follows a cycle longer than the call stack is deep', async () => {
    expect((await searchStableSets(digraphOf(cycles(1, 50_000)), { timeLimit })).count).toBe(2n);
  });

  it('is undecided when it has no time, unless a shortcut applies', async () => {
    const undecided = { exists: null, count: null, atLeast: 0n };
    expect(await searchStableSets(digraphOf(cycles(1, 5)), { timeLimit: 0 })).toMatchObject(undecided);
    const shortcut = { exists: true, count: null, atLeast: 2n };
    expect(await searchStableSets(digraphOf(cycles(3, 4)), { timeLimit: 0 })).toMatchObject(shortcut);
  });

  it('mends an odd cycle by changing its exit', async () => {
    // The triangle needs vertex 3 in the set, which relaxing alone has no reason to prefer to vertex 4.
    const graph = digraphOf([[1, 3], [2], [0], [4], [3]]);
    const budgets = [1, 2, 3, 4, 5, 6].map(() => new SearchClock(timeLimit, {}));
    for (const [seed, budget] of budgets.entries()) {
      const finding = await searchLocally(graph, new Random(seed), budget);
      expect(findUnstableVertex(graph, finding.set)).toBeUndefined();
    }
    expect(budgets.some(({ effort }) => effort.repaired > 0)).toBe(true);
  });

  it('stops when it is aborted', async () => {
    const signal = AbortSignal.abort(new Error('enough'));
    await expect(searchStableSets(digraphOf(cycles(1, 5)), { signal })).rejects.toThrow('enough');
  });

  it.each([{ timeLimit: NaN }, { list: 0 }, { known: Uint8Array.of(1, 1) }])(
    'refuses %o',
    async (options) => {
      await expect(searchStableSets(digraphOf(cycles(1, 2)), options)).rejects.toMatchObject({
        code: 'bad-argument',
      });
    },
  );
});

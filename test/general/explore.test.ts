import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { KeySet } from '../../src/graph/key-set.ts';
import { defineGame, openTable, stats } from '../../src/index.ts';

describe('a key set', () => {
  it('numbers keys of every type as a Map would, and gives them back', () => {
    const keys = fc.oneof(
      fc.integer({ min: -3, max: 3 }),
      fc.maxSafeInteger(),
      fc.bigInt(),
      fc.constantFrom(0.5, 1n, '1', '', '\0', '\0\0', 'Ā', '\0\x01'),
      fc.string({ unit: 'binary' }),
      fc.string(),
    );
    fc.assert(
      fc.property(fc.array(keys, { maxLength: 200, size: 'max' }), (list) => {
        const [set, map] = [new KeySet(), new Map()];
        for (const key of list) {
          expect(set.find(key)).toBe(map.get(key) ?? -1);
          if (!map.has(key)) map.set(key, map.size);
          expect(set.add(key)).toBe(map.get(key));
        }
        expect([...map.values()].map((number) => set.keyAt(number))).toEqual([...map.keys()]);
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe('exploring', () => {
  it('rebuilds positions that have left the cache, from a few moves each', async () => {
    const width = 70_000;
    let calls = 0;
    const moves = ({ lane, depth }) => {
      calls++;
      if (depth === 0) return Array.from({ length: width }, (_, next) => ({ lane: next, depth: 1 }));
      return depth < 3 ? [{ lane, depth: depth + 1 }] : [];
    };
    const game = defineGame({
      start: { lane: 0, depth: 0 },
      moves,
      key: ({ lane, depth }) => 4 * lane + depth,
    });
    const [{ tier }] = (await openTable(game)).space.sections();
    expect(tier.size).toBe(3 * width + 1);
    const misplaced = Array.from({ length: tier.size }, (_, index) => index).filter(
      (index) => tier.indexOf(tier.positionAt(index)) !== index,
    );
    expect(misplaced).toEqual([]);
    expect(calls).toBeLessThan(5 * tier.size);
  });

  it('asks for the moves of each position once, solving included', async () => {
    const asked = [];
    const moves = (left) => (asked.push(left), [left - 1, left - 2].filter((next) => next >= 0));
    const table = await openTable(defineGame({ start: 4, moves, key: Number }));
    expect([await table.value(4), asked]).toEqual([{ value: 'win', plies: 3 }, [4, 3, 2, 1, 0]]);
  });

  it('refuses a key without the side to move, and moves that change their position', async () => {
    const taking = ({ left, side }) =>
      [1, 2].filter((n) => n <= left).map((n) => ({ left: left - n, side: 1 - side }));
    const base = { start: { left: 4, side: 0 }, key: ({ left }) => left };
    await expect(openTable(defineGame({ ...base, moves: taking, turn: ({ side }) => side }))).rejects.toThrow(
      'position "2" has the same key whichever player is to move',
    );
    const spoiling = (position) => (position.left-- > 0 ? [position] : []);
    await expect(openTable(defineGame({ ...base, moves: spoiling }))).rejects.toThrow('must leave unchanged');
  });

  const countdown = defineGame({
    start: 3,
    moves: (left) => (left === 0 ? [] : [left - 1]),
    key: (left) => left,
  });

  it('values positions that the start does not reach, also when asked at once, without counting them', async () => {
    const table = await openTable(countdown);
    expect(
      (await Promise.all([9, 6, 12].map((left) => table.value(left)))).map(({ plies }) => plies),
    ).toEqual([9, 6, 12]);
    expect((await stats(table)).positions).toBe(4);
  });

  it('is unharmed by a search that met its limit', async () => {
    const table = await openTable(countdown, { maxPositions: 100 });
    await expect(table.value(-1)).rejects.toThrow('limit of 100 positions');
    expect(await table.value(50)).toEqual({ value: 'loss', plies: 50 });
  });

  it('stops a list of moves that never ends, and keys that grow for ever', async () => {
    function* endless() {
      for (;;) yield 0;
    }
    await expect(openTable(defineGame({ start: 0, moves: endless, key: Number }))).rejects.toThrow(
      'more than 1,000,000 positions',
    );
    await expect(
      openTable(defineGame({ start: 'a', moves: (text) => [`${text}a`], key: String })),
    ).rejects.toThrow('a key of more than 10,000 characters');
  });
});

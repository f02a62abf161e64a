import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { select } from '../../src/analysis/selection.ts';
import { countFound, find, loadGame, openTable, probe } from '../../src/index.ts';

const tableOf = async (name) => openTable(await loadGame(name));
const tapatan = await tableOf('tapatan');

async function texts(table, query) {
  const found = [];
  for await (const { position } of find(table, query)) found.push(table.game.notation.format(position));
  return found;
}

/** Every position, with all that a query can ask, worked out the slow way. */
async function everything(table) {
  const { game } = table;
  const all = [];
  for await (const { section, weightAt, positionsAt } of select(table)) {
    for (let index = section.begin; index < section.end; index++) {
      for (const position of weightAt(index) > 0 ? positionsAt(index) : []) {
        const { value, plies, moves } = await probe(table, position);
        const images = game.symmetries.map((symmetry) => game.notation.format(symmetry.apply(position)));
        all.push({
          text: images[0],
          leader: images.sort()[0],
          value,
          plies,
          stuck: moves.length === 0 && game.ending(position).stuck,
          onlyMove:
            value !== 'loss' && moves.length > 1 && moves.filter((move) => move.value === value).length === 1,
        });
      }
    }
  }
  return all;
}

describe.each([
  ['tapatan', { 'W??/???/??.': /^W.{9}\./, 'WB/.?': /WB..\./, 'B/B b': /B...B.* B$/ }],
  ['mu-torere', { 'BB?????W?': /^BB.....W/ }],
  ['hare-and-hounds', { '?????H?????': /^.....H/ }],
])('in %s', (name, patterns) => {
  it('finds what a plain filter finds', async () => {
    const table = await tableOf(name);
    const all = await everything(table);
    const leaders = new Map(all.map(({ text, leader }) => [text, leader]));
    const queries = fc.record(
      {
        value: fc.constantFrom('win', 'loss', 'draw'),
        plies: fc.record({ from: fc.nat(4), to: fc.nat(12) }),
        pattern: fc.constantFrom(...Object.keys(patterns)),
        longest: fc.boolean(),
        onlyMove: fc.boolean(),
        stuck: fc.constantFrom(false, false, false, true),
        classes: fc.boolean(),
      },
      { requiredKeys: [] },
    );
    let nonEmpty = 0;
    const property = fc.asyncProperty(queries, async (query) => {
      let wanted = all
        .filter(({ value }) => value === (query.value ?? value))
        .filter(
          ({ plies }) =>
            !query.plies || (plies !== null && plies >= query.plies.from && plies <= query.plies.to),
        )
        .filter(({ text }) => !query.pattern || patterns[query.pattern].test(text))
        .filter(({ stuck, onlyMove }) => (stuck || !query.stuck) && (onlyMove || !query.onlyMove));
      const longest = Math.max(...wanted.map(({ plies }) => plies ?? -1));
      if (query.longest) wanted = wanted.filter(({ plies }) => plies === longest);
      const found = await texts(table, query);
      const named = (some) => (query.classes ? some.map((text) => leaders.get(text)) : some).toSorted();
      const wantedTexts = new Set(wanted.map(({ text }) => text));
      expect(named(found)).toEqual([...new Set(named([...wantedTexts]))]);
      expect(found.filter((text) => !wantedTexts.has(text))).toEqual([]);
      expect(await countFound(table, query)).toBe(found.length);
      nonEmpty += Number(found.length > 0);
    });
    await fc.assert(property, { seed: 3, numRuns: 40 });
    expect(nonEmpty).toBeGreaterThan(8);
  }, 60_000);
});

describe('find', () => {
  it('takes a predicate and a limit', async () => {
    const where = (position, { plies }) => plies === 3 && tapatan.game.moves(position).length === 5;
    const all = await texts(tapatan, { where });
    expect(all.length).toBeGreaterThan(3);
    expect(await texts(tapatan, { where, limit: 3 })).toEqual(all.slice(0, 3));
  });

  it('draws the same sample for a seed, without repeats', async () => {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => texts(tapatan, { value: 'win', sample: 9, seed })),
    );
    expect(new Set(first).size).toBe(9);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it('gives all there are to a sample that is too large', async () => {
    const all = await texts(tapatan, { longest: true });
    const sample = await texts(tapatan, { longest: true, sample: 5000 });
    expect([sample.length, new Set(sample)]).toEqual([all.length, new Set(all)]);
  });

  it('gives a position of a small class the same chance as any other', async () => {
    const { game } = tapatan;
    const isSymmetric = (position) =>
      game.symmetries.slice(1).some((symmetry) => game.key(symmetry.apply(position)) === game.key(position));
    const share = (await countFound(tapatan, { where: isSymmetric })) / (await countFound(tapatan));
    let hits = 0;
    for (let seed = 0; seed < 200; seed++)
      for await (const { position } of find(tapatan, { sample: 10, seed }))
        hits += Number(isSymmetric(position));
    expect(Math.abs(hits / 2000 - share)).toBeLessThan(0.025);
  });

  it.each([
    ['WW/W', 'its rows must be equally long'],
    ['WWWW', 'it is 4×1, and the board is 3×3'],
    ['W?Z', '"Z" is not W, B, . (empty) or ? (anything)'],
    ['W W W', 'only the side to move may follow'],
  ])('refuses the pattern %s', (pattern, cause) =>
    expect(texts(tapatan, { pattern })).rejects.toThrow(cause),
  );
});

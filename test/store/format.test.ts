// fixtures/format-1 and fixtures/programs-1 hold what `retrosolve solve` wrote for each of these games. Users have such files too, so
// they are never written again. If a test here fails, an index or a fingerprint has changed: see docs/internals/table-format.md.
import { describe, expect, it } from 'vitest';
import { listTables, loadGame, planSolve, solve, verify } from '../../src/node/index.ts';
import { scratchFolder } from '../command-line.ts';

const FIXTURE = 'test/store/fixtures/format-1';
/** Each with its fast engine. */
const GAMES = {
  tapatan: 'matrix',
  'mu-torere': 'matrix',
  'connect-four:width=3,height=3': 'placement',
  notakto: 'placement',
  'chess:KQvK': 'chess',
  'subtract:take=1+2,heap=600': null,
  'test/store/fixtures/loops.dot': null,
  'test/store/fixtures/take-away.ts': null,
};

async function digestsAfter(name, options) {
  const tables = scratchFolder();
  await solve(await loadGame(name), { tables, threads: 1, ...options });
  return digestsOf((await listTables({ tables })).tables[0]);
}

const digestsOf = ({ tiers }) => Object.fromEntries(tiers.map(({ file, digest }) => [file, digest]));

describe('tables in format 1', () => {
  it.each(Object.keys(GAMES))('are still found for %s, and are still right', async (name) => {
    const game = await loadGame(name);
    expect((await planSolve(game, { tables: FIXTURE, save: false })).tiers).toEqual([]);
    expect(await verify(game, { tables: FIXTURE, sample: 2000 })).toMatchObject({
      sound: true,
      complete: true,
    });
  });

  it.each(Object.keys(GAMES))('have the digests that %s gets today, from any engine', async (name) => {
    const { name: game } = await loadGame(name);
    const stored = (await listTables({ tables: FIXTURE })).tables.find((table) => table.game === game);
    for (const engine of ['general', GAMES[name]].filter(Boolean))
      expect(await digestsAfter(name, { engine }), engine).toEqual(digestsOf(stored));
  });
});

describe('tables of rules that are known by their Program', () => {
  const tables = 'test/store/fixtures/programs-1';

  it.each([
    'kalah:pits=2,seeds=2',
    'go:width=2,height=2',
    'nogo:width=2,height=3',
    'checkers:material=KvM',
    'fairy-chess:width=4,height=4,material=KRvK',
  ])('are still found for %s, and are still right', async (name) => {
    const game = await loadGame(name);
    expect((await planSolve(game, { tables, save: false })).tiers).toEqual([]);
    expect(await verify(game, { tables, sample: 300 })).toMatchObject({ sound: true, complete: true });
  });
});

describe('a digest', () => {
  it.each([
    ['teeko', '2b185f1ae26a3371105cd9bab1839ff1354ff6dd4924819da2a32fc5126cc89f', 4_000_000],
    ['six-mens-morris', '6d2434b8b6fdbc99a2ac62ee06a54495a2d9a711738ee4a3b3b734de0d264f48', 1_600_000],
  ])(
    'of %s is on three threads what it is on one, and the table is small',
    async (name, digest, mostBytes) => {
      const tables = scratchFolder();
      await solve(await loadGame(name), { tables, threads: 3 });
      const inventory = await listTables({ tables });
      expect(inventory.tables).toMatchObject([{ digest }]);
      expect(inventory.bytes).toBeLessThan(mostBytes);
    },
  );
});

import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { tiersOf } from '../../src/core/space.ts';
import { StoreError } from '../../src/core/store.ts';
import { diskStore } from '../../src/node/disk-store.ts';
import {
  countFound,
  find,
  listTables,
  loadGame,
  openTable,
  planSolve,
  solve,
  stats,
  verify,
} from '../../src/node/index.ts';
import { COMMAND, scratchFolder } from '../command-line.ts';
import { gameOf, randomRules, withOwnMoves } from '../random-rules.ts';
import { startRetrosolve } from '../running.ts';

const morris = await loadGame('nine-mens-morris:tokens=3');
const MEBIBYTE = 2 ** 20;

const indexesOf = (game) => tiersOf(game.space).reduce((sum, { size }) => sum + size, 0);
const digestsIn = async (tables) => (await listTables({ tables })).tables.map(({ digest }) => digest);
const scratchIn = (tables) =>
  existsSync(tables) ? readdirSync(tables).filter((name) => /\.(scratch|part)$/.test(name)) : [];

async function digestsOf(game, options) {
  const tables = options.tables ?? scratchFolder();
  await solve(game, { tables, threads: 1, ...options });
  expect(scratchIn(tables)).toEqual([]);
  return digestsIn(tables);
}

const expected = await digestsOf(morris, { engine: 'matrix' });

/** A table directory whose disk is changed. */
function storeWith(tables, change) {
  const store = diskStore(tables);
  return {
    open(game) {
      const table = store.open(game);
      return Object.assign(table, { disk: { ...table.disk, ...change(table.disk) } });
    },
  };
}

/** Solves until so many files of shards have been written, and the disk is full. */
function solveUntilFull(tables, room, game = morris) {
  const store = storeWith(tables, (disk) => ({
    scratch(tier) {
      const scratch = disk.scratch(tier);
      const full = () => Promise.reject(new StoreError('not-saved', 'the disk is full.'));
      return { ...scratch, write: (name, bytes) => (room-- > 0 ? scratch.write(name, bytes) : full()) };
    },
  }));
  return solve(game, { store, threads: 1, shardSize: 60_000 });
}

describe('a tier in shards', () => {
  it.each([true, false])(
    'has the same table for any size of shard and number of threads, on random rules (moves: %s)',
    async (moves) => {
      let sharded = 0;
      await fc.assert(
        fc.asyncProperty(
          randomRules({ moves }).filter((text) => moves || indexesOf(gameOf(text)) < 8000),
          fc.integer({ min: 2, max: 9 }),
          fc.integer({ min: 1, max: 3 }),
          async (text, parts, threads) => {
            const game = gameOf(text);
            const largest = Math.max(
              ...(await planSolve(game, { save: false })).tiers.map(({ positions }) => positions),
            );
            const onPlan = ({ tiers }) => (sharded += tiers.filter(({ shardSize }) => shardSize).length);
            expect(await digestsOf(game, { shardSize: Math.ceil(largest / parts), threads, onPlan })).toEqual(
              await digestsOf(withOwnMoves(game), { engine: 'general' }),
            );
          },
        ),
        {
          seed: Number(process.env.SEED ?? 1996),
          numRuns: Number(process.env.RUNS ?? 30),
          endOnFailure: true,
        },
      );
      expect(sharded).toBeGreaterThan(30);
    },
  );

  it('has the same table when threads share each shard', async () => {
    const game = await loadGame('teeko');
    expect(await digestsOf(game, { shardSize: 6_000_000, threads: 3 })).toEqual(await digestsOf(game, {}));
  });

  it('goes on from the shards of a placement game that are written', async () => {
    const [game, tables] = [await loadGame('connect-four'), scratchFolder()];
    await expect(solveUntilFull(tables, 4, game)).rejects.toThrow('the disk is full');
    expect(scratchIn(tables)).toHaveLength(1);
    expect(await digestsOf(game, { tables, shardSize: 60_000 })).toEqual(await digestsOf(game, {}));
  });

  it('keeps its work when the disk fills, and goes on from there', async () => {
    const tables = scratchFolder();
    await expect(solveUntilFull(tables, 120)).rejects.toThrow('the disk is full');
    const count = () =>
      readdirSync(join(tables, scratchIn(tables)[0])).filter((name) => name.endsWith('.done')).length;
    const done = count();
    await expect(solveUntilFull(tables, 20)).rejects.toThrow('the disk is full');
    expect(count()).toBeGreaterThan(done);
    expect(await digestsOf(morris, { tables, shardSize: 70_000 })).toEqual(expected);
  });

  it('is begun again if its unfinished work is damaged', async () => {
    const [tables, warnings] = [scratchFolder(), []];
    await expect(solveUntilFull(tables, 60)).rejects.toThrow('the disk is full');
    const folder = join(tables, scratchIn(tables)[0]);
    for (const name of readdirSync(folder).filter((one) => one.endsWith('.symbols')))
      writeFileSync(join(folder, name), 'x', { flag: 'r+' });
    expect(
      await digestsOf(morris, { tables, shardSize: 60_000, onWarning: (text) => warnings.push(text) }),
    ).toEqual(expected);
    expect(warnings).toEqual([
      'the unfinished work on tier 3v3 is damaged or missing. The tier is begun again.',
    ]);
  });

  it.each([60_000, 45_000])('is solved by two at once, one with shards of %i', async (shardSize) => {
    const [tables, warnings] = [scratchFolder(), []];
    const options = { tables, threads: 1, onWarning: (text) => warnings.push(text) };
    let writes = 0;
    const store = storeWith(tables, (disk) => ({
      scratch(tier) {
        const scratch = disk.scratch(tier);
        async function write(name, bytes) {
          if (++writes === 50) await solve(morris, { ...options, shardSize });
          return scratch.write(name, bytes);
        }
        return { ...scratch, write };
      },
    }));
    await solve(morris, { ...options, store, shardSize: 60_000 });
    expect(writes).toBeGreaterThanOrEqual(50);
    expect([await digestsIn(tables), scratchIn(tables), warnings]).toEqual([expected, [], []]);
  });

  it('is finished after a kill', async () => {
    const tables = scratchFolder();
    const run = startRetrosolve([
      'solve',
      'nine-mens-morris:tokens=3',
      '--tables',
      tables,
      '--shard-size',
      '5000',
    ]);
    await vi.waitUntil(() => scratchIn(tables).some((name) => name.endsWith('.scratch')), {
      timeout: 60_000,
      interval: 5,
    });
    expect((await run.kill()).signal).toBe('SIGKILL');
    expect(await digestsOf(morris, { tables, shardSize: 60_000 })).toEqual(expected);
  });
});

describe('a long solve', () => {
  it('is refused at the start if the disk is too small', async () => {
    const store = storeWith(scratchFolder(), () => ({ freeBytes: () => 50 * MEBIBYTE }));
    await expect(solve(await loadGame('nine-mens-morris:tokens=6'), { store })).rejects.toThrow(
      /too large to store. It needs about 1\d\d MiB of disk, and .* has 50 MiB free/,
    );
  });

  it('keeps the whole process within --max-memory, though a tier does not fit', () => {
    const [folder, limit] = [scratchFolder(), 165];
    writeFileSync(
      join(folder, 'peak.cjs'),
      `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`,
    );
    const run = (...args) =>
      spawnSync(
        process.execPath,
        [
          '-r',
          join(folder, 'peak.cjs'),
          COMMAND,
          ...args,
          'nine-mens-morris:tokens=5',
          '--tables',
          folder,
          '--max-memory',
          `${limit}M`,
          '--json',
        ],
        { encoding: 'utf8' },
      );
    expect(
      JSON.parse(run('solve', '--dry-run').stdout).tiers.find(({ name }) => name === '5v5').shardSize,
    ).toBeGreaterThan(0);
    for (const command of [
      ['solve'],
      ['stats'],
      ['find', '--longest', '--value', 'win'],
      ['verify', '--sample', '20'],
    ]) {
      const { status, stderr } = run(...command);
      expect(status, stderr).toBe(0);
      expect(Number(/peak (\d+)/.exec(stderr)![1]) / 1024, command[0]).toBeLessThan(limit);
    }
  });
});

describe('a table that is read in windows', () => {
  it('gives the same statistics and finds the same positions', async () => {
    const [game, tables] = [await loadGame('nine-mens-morris:tokens=4'), scratchFolder()];
    await solve(game, { tables });
    const [whole, windowed] = await Promise.all(
      [undefined, 100 * MEBIBYTE].map((maxMemory) => openTable(game, { tables, maxMemory })),
    );
    expect(await windowed.reader!(game.space.tierOf(game.start))).toBeDefined();
    const answers = async (table) => {
      const found = [];
      for (const query of [{ longest: true }, { sample: 20, value: 'loss' }])
        for await (const one of find(table, query)) found.push(one);
      return [
        found,
        await stats(table),
        await stats(table, { phase: 'move', side: 1, classes: true }),
        await countFound(table, { value: 'loss' }),
      ];
    };
    expect(await answers(windowed)).toEqual(await answers(whole));
    expect(await verify(game, { tables, sample: 50, maxMemory: 100 * MEBIBYTE })).toMatchObject({
      sound: true,
      complete: true,
    });
  });
});

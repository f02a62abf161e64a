// Games with pieces beyond memory: their keys are found on a disk, and their tiers are solved in shards.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withQuietLimit } from '../../src/core/quiet-limit.ts';
import { StoreError } from '../../src/core/store.ts';
import { countArrangements } from '../../src/engines/compiled/arrangements.ts';
import { CompiledRules } from '../../src/compile/compiled-rules.ts';
import { SMALL_BYTES, discover } from '../../src/engines/compiled/discover.ts';
import { DiskExplorer } from '../../src/engines/compiled/disk-explorer.ts';
import { compiledSpace, exploredRules } from '../../src/engines/compiled/engine.ts';
import { scratchInMemory } from '../../src/engines/ledger.ts';
import { diskStore } from '../../src/node/disk-store.ts';
import { find, listTables, loadGame, solve, stats } from '../../src/node/index.ts';
import { portableOptions } from '../../src/node/solve.ts';
import { allTiers, spaceOf } from '../../src/solve/solve.ts';
import { SolvingTable } from '../../src/solve/solving-table.ts';
import { COMMAND, scratchFolder } from '../command-line.ts';
import { randomPieceRules } from '../random-pieces.ts';
import { gameOf } from '../random-rules.ts';

const settings = (runs: number) => ({
  seed: Number(process.env.SEED ?? 2026),
  numRuns: Number(process.env.RUNS ?? runs),
  endOnFailure: true,
});
/** Leaves a graph little more than the least that it can have. */
const TIGHT = 146 * 2 ** 20;

const scratchIn = (tables) => readdirSync(tables).filter((name) => /\.(scratch|part)$/.test(name));
const keysIn = (tables) =>
  readdirSync(tables)
    .filter((name) => name.endsWith('.keys'))
    .map((name) => crc32(readFileSync(join(tables, name))));

/** Has the general engine solve the tiers that the compiled one has found. */
async function solveByPlainMoves(game, given) {
  const options = await portableOptions(given);
  const space = await spaceOf(game, options);
  await new SolvingTable(game, space, { ...options, engine: 'general' }).provide(allTiers(game, space), []);
}

async function filesOf(game, options, solver = solve) {
  const tables = options.tables ?? scratchFolder();
  await solver(game, { tables, threads: 1, ...options });
  expect(scratchIn(tables)).toEqual([]);
  return { keys: keysIn(tables), digests: (await listTables({ tables })).tables.map(({ digest }) => digest) };
}

async function contentsOf({ coverage, lists }) {
  const all = [];
  for (const { keys, ...list } of lists) {
    const blocks = [];
    for (let block = 0; block * keys.blockSize < keys.size; block++)
      blocks.push((await keys.block(block)).join());
    all.push({ ...list, blocks });
  }
  return { coverage, all };
}

describe('keys that are found on a disk', () => {
  it('are those that are found in memory, on random rules', async () => {
    const seen = { all: 0, reachable: 0, undecided: 0 };
    const coverages = fc.constantFrom(...Object.keys(seen));
    const property = fc.asyncProperty(randomPieceRules(), coverages, async (text, coverage) => {
      const rules = exploredRules(gameOf(text));
      fc.pre(rules !== undefined);
      const compiled = new CompiledRules(rules);
      fc.pre(coverage !== 'all' || countArrangements(compiled) < 50_000);
      const root = compiled.keyOf(rules.program.start).slice();
      const found = await discover(compiled, { title: '', root, coverage }, {}, SMALL_BYTES);
      fc.pre(found !== undefined);
      const expected = await contentsOf(found.keys);
      const explorer = new DiskExplorer(found.memory, scratchInMemory(), 2 ** 22, coverage, async () => {});
      expect(await contentsOf(await explorer.explore(root, Infinity))).toEqual(expected);
      seen[coverage] += explorer.count;
    });
    await fc.assert(property, settings(45));
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(500);
  });
});

describe('a tier of a game with pieces, in shards', () => {
  it.each([undefined, 3])(
    'has the same table for any size of shard and number of threads, on random rules (quiet limit: %s)',
    async (limit) => {
      let sharded = 0;
      const [parts, threads] = [fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 3 })];
      const property = fc.asyncProperty(randomPieceRules(), parts, threads, async (text, part, count) => {
        const base = gameOf(text);
        const sizes = (await compiledSpace(base, {}, SMALL_BYTES))?.sections().map(({ tier }) => tier.size);
        fc.pre(sizes !== undefined && sizes.reduce((a, b) => a + b) < 6000);
        const game = limit ? withQuietLimit(base, limit) : base;
        const onPlan = ({ tiers }) =>
          (sharded += tiers.filter((one) => one.shardSize < one.positions).length);
        const shardSize = Math.ceil(Math.max(...sizes) / part);
        expect(await filesOf(game, { shardSize, threads: count, onPlan })).toEqual(
          await filesOf(game, {}, solveByPlainMoves),
        );
      });
      await fc.assert(property, settings(25));
      expect(sharded).toBeGreaterThan(20);
    },
  );
});

describe('a game whose graph does not fit', async () => {
  const NAME = 'clobber:width=6,height=3';
  const game = await loadGame(NAME);
  const roomy = scratchFolder();
  const expected = await filesOf(game, { tables: roomy });

  /** Solves until so many scratch files have been written, and the disk is full. */
  async function solveUntilFull(tables, room) {
    const store = diskStore(tables);
    const full = () => Promise.reject(new StoreError('not-saved', 'the disk is full.'));
    const limited = (scratch) => ({
      ...scratch,
      write: (...file) => (room-- > 0 ? scratch.write(...file) : full()),
    });
    function open(variant) {
      const table = store.open(variant);
      const real = table.disk;
      const disk = {
        scratch: (tier) => limited(real.scratch(tier)),
        keysScratch: (text) => limited(real.keysScratch(text)),
      };
      return Object.assign(table, { disk: { ...table.disk, ...disk } });
    }
    const options = { store: { open }, threads: 1, maxMemory: TIGHT };
    await solve(game, options).catch(({ message }) => expect(message).toBe('the disk is full.'));
  }

  it('goes on with its search after the disk was full, and gets the same files', async () => {
    const tables = scratchFolder();
    let attempts = 0;
    for (; keysIn(tables).length === 0 && attempts < 20; attempts++) await solveUntilFull(tables, 100);
    expect([attempts > 1, keysIn(tables)]).toEqual([true, expected.keys]);
    expect(await filesOf(game, { tables, maxMemory: 180 * 2 ** 20 })).toEqual(expected);
  });

  it('keeps the whole process within --max-memory, with the same counts', async () => {
    const [folder, limit] = [scratchFolder(), 180];
    writeFileSync(
      join(folder, 'peak.cjs'),
      `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`,
    );
    for (const command of [['solve'], ['verify', '--sample', '20'], ['stats']]) {
      const flags = ['--tables', folder, '--max-memory', `${limit}M`, '--json'];
      const args = ['-r', join(folder, 'peak.cjs'), COMMAND, ...command, NAME, ...flags];
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
      expect(status, stderr).toBe(0);
      expect(Number(/peak (\d+)/.exec(stderr)[1]) / 1024, command[0]).toBeLessThan(limit);
      if (command[0] === 'stats')
        expect(JSON.parse(stdout)).toMatchObject(await stats(await solve(game, { tables: roomy })));
    }
  });

  it('counts the same a section at a time', async () => {
    const small = await loadGame('clobber:width=4,height=3');
    const table = new SolvingTable(small, await compiledSpace(small, { maxMemory: 2 ** 14 }), {});
    expect(await table.reachable({})).toHaveProperty('prepare', expect.any(Function));
    expect(await stats(table)).toEqual(await stats(await solve(small, { save: false })));
    const sample = [];
    for await (const found of find(table, { sample: 5 })) sample.push(found);
    expect(sample).toHaveLength(5);
  });

  it('is refused beyond the limit on positions, and leaves nothing behind', async () => {
    const tables = scratchFolder();
    await expect(
      solve(game, { tables, maxMemory: TIGHT, maxPositions: 500_000 }).then(() => 'solved'),
    ).rejects.toThrow(/too large to solve.*On disk, --max-positions allows 500,000/);
    expect(readdirSync(tables)).toEqual([]);
  });
});

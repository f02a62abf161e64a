// Stored work is not lost to a read that fails, or to the removal of another table.
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diskStore } from '../../src/node/disk-store.ts';
import { loadGame, removeTables } from '../../src/node/index.ts';
import { retrosolve, scratchFolder } from '../command-line.ts';

const staleDisk = (STALE: string) => ({
  STALE,
  NODE_OPTIONS: `--import=${new URL('fixtures/stale-disk.mjs', import.meta.url).href}`,
});
const run = (tables: string, command: string, env = {}) =>
  retrosolve([...command.split(' '), '--tables', tables], { env });
const scratchIn = (tables: string) => readdirSync(tables).filter((name) => name.endsWith('.scratch'));

const IN_SHARDS = 'solve tapatan --shard-size 100 --threads 1';

describe('a read that fails', () => {
  it('is tried again', () => {
    expect(run(scratchFolder(), IN_SHARDS, staleDisk('.symbols 1'))).toMatchObject({ status: 0, stderr: '' });
    const tables = scratchFolder();
    run(tables, 'solve tapatan');
    expect(run(tables, 'solve tapatan', staleDisk('.tier 1'))).toMatchObject({ status: 0, stderr: '' });
  });

  it('ends a solve in shards if it goes on failing, and the work is kept', () => {
    const tables = scratchFolder();
    const { status, stderr } = run(tables, IN_SHARDS, staleDisk('.symbols Infinity'));
    expect([status, stderr]).toEqual([3, expect.stringMatching(/^retrosolve: cannot read .* is kept/)]);
    expect(readdirSync(join(tables, scratchIn(tables)[0]))).toContainEqual(expect.stringMatching(/symbols$/));
    expect(run(tables, IN_SHARDS)).toMatchObject({ status: 0, stderr: '' });
  });

  it('stops a removal that might take tiers which another table shares', () => {
    const tables = scratchFolder();
    for (const game of ['tapatan', 'tapatan:ban=centre']) run(tables, `solve ${game}`);
    const files = readdirSync(tables);
    const manifest = JSON.parse(run(tables, 'tables tapatan:ban=none --json').stdout).tables[0].manifest;
    const { status } = run(tables, 'tables --remove tapatan:ban=centre', staleDisk(`${manifest} Infinity`));
    expect([status, readdirSync(tables)]).toEqual([3, files]);
  });
});

describe('removing tables', () => {
  async function withWorkOn(name: string) {
    const [game, tables] = [await loadGame(name), scratchFolder()];
    const scratch = diskStore(tables).open(game).disk.scratch(game.space.tierOf(game.start));
    await scratch.write('shard', new Uint8Array(9));
    return tables;
  }
  const isGame =
    (name: string) =>
    ({ game }) =>
      game === name;

  it('takes the unfinished work of the chosen game alone', async () => {
    const tables = await withWorkOn('achi');
    await removeTables(isGame('tapatan'), { tables });
    expect(scratchIn(tables)).toHaveLength(1);
    await removeTables(isGame('achi'), { tables });
    expect(scratchIn(tables)).toEqual([]);
  });

  it('leaves the work of a process that is running', async () => {
    const tables = await withWorkOn('achi');
    expect(run(tables, 'tables --remove --all')).toMatchObject({ status: 0, stderr: '' });
    expect(scratchIn(tables)).toHaveLength(1);
  });

  it('takes work that does not say whose it is', async () => {
    const tables = scratchFolder();
    mkdirSync(join(tables, `${'a'.repeat(32)}.scratch`));
    await removeTables(() => true, { tables });
    expect(readdirSync(tables)).toEqual([]);
  });
});

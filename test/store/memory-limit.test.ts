import { describe, expect, it } from 'vitest';
import { find, loadGame, openTable, stats } from '../../src/node/index.ts';
import { scratchFolder } from '../command-line.ts';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const within = (mebibytes) => ({ tables: scratchFolder(), threads: 1, maxMemory: mebibytes * 2 ** 20 });

describe('under a limit on memory', () => {
  it.each([
    ['teeko', 200],
    ['teeko:quiet-limit=4', 200],
    ['chess:KQvKR', 150],
  ])('refuses to find the reachable positions of %s in %i MiB', async (name, mebibytes) => {
    const table = await openTable(await loadGame(name), within(mebibytes));
    await expect(stats(table, { reachable: true })).rejects.toThrow(
      /finding the reachable positions .* needs/,
    );
  });

  it('refuses a sample that would not fit, and draws one that does', async () => {
    const table = await openTable(await loadGame('six-mens-morris'), within(200));
    await expect(find(table, { sample: 1e6 }).next()).rejects.toThrow(
      'a sample of 1,000,000 positions needs',
    );
    expect((await find(table, { sample: 100 }).next()).done).toBe(false);
  });

  it('stops exploring a module', async () => {
    const file = join(scratchFolder(), 'ladder.mjs');
    writeFileSync(
      file,
      'export default { start: 0, key: (n) => n, moves: (n) => (n < 1e6 ? [n + 1] : []) };',
    );
    await expect(openTable(await loadGame(file), within(130))).rejects.toThrow(
      'exploring met the memory limit of 130 MiB',
    );
  });
});

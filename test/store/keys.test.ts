// fixtures/keys-1 holds what `retrosolve solve` wrote for two games with pieces. It is never written again.
import { describe, expect, it } from 'vitest';
import { solve, stats } from '../../src/index.ts';
import { listTables, loadGame, planSolve, verify } from '../../src/node/index.ts';
import { filesOf, flipped, forged, shelfOf, valuesOf } from './shelf.ts';

const FIXTURE = 'test/store/fixtures/keys-1';

describe('keys in format 1', () => {
  it.each(['hexapawn', 'amazons:width=3,height=2'])(
    'are still found for %s, and are still right',
    async (name) => {
      const game = await loadGame(name);
      expect((await planSolve(game, { tables: FIXTURE, save: false })).tiers).toEqual([]);
      expect(await verify(game, { tables: FIXTURE })).toMatchObject({ sound: true, complete: true });
      const { keyFiles } = (await listTables({ tables: FIXTURE })).tables.find(
        (table) => table.game === game.name,
      );
      expect([...(await filesOf(game)).keys()].filter((file) => file.endsWith('.keys'))).toEqual(keyFiles);
    },
  );
});

describe('a file of keys', async () => {
  const game = await loadGame('hexapawn');
  const files = await filesOf(game);
  const name = [...files.keys()].find((file) => file.endsWith('.keys'));
  const [sound, expected] = [files.get(name), await valuesOf(await solve(game))];
  const shelfWith = (bytes) => shelfOf(new Map([...files, [name, bytes]]));

  it('spares a second solve all work', async () => {
    const shelf = shelfOf(files);
    expect(await stats(await solve(game, shelf.options()))).toMatchObject({ positions: 135 });
    expect([shelf.solved, shelf.warnings]).toEqual([[], []]);
  });

  it('is written again if it is lost, and the tiers are kept', async () => {
    const shelf = shelfOf(files);
    shelf.files.delete(name);
    await solve(game, shelf.options());
    expect([shelf.solved, Buffer.from(shelf.files.get(name))]).toEqual([[], sound]);
  });

  it.each([
    ['a flipped bit in its header', flipped(sound, 8 * 40)],
    ['a flipped bit in its index', flipped(sound, 8 * (30 + sound.readUInt32LE(16)))],
    ['a flipped bit in a block', flipped(sound, 8 * (sound.length - 1))],
    ['its end cut off', sound.subarray(0, -1)],
    ['the name of another game', forged(sound, { fields: { fingerprint: '0'.repeat(32) } })],
  ])('is replaced, with a warning, if it has %s', async (_, bytes) => {
    const shelf = shelfWith(bytes);
    const table = await solve(game, shelf.options());
    expect(await stats(table)).toMatchObject({ positions: 135, win: 55 });
    expect(await valuesOf(table)).toEqual(expected);
    expect(shelf.warnings).toEqual([expect.stringContaining('The positions are found again.')]);
    expect(Buffer.from(shelf.files.get(name))).toEqual(sound);
  });

  it('is not repaired by verify, which reports the damage', async () => {
    const shelf = shelfWith(sound.subarray(0, -1));
    expect(await verify(game, shelf.options())).toMatchObject({
      sound: false,
      faults: [{ code: 'damaged-table' }],
    });
    expect(shelf.files.get(name)).toHaveLength(sound.length - 1);
  });

  it('is left alone if it is from a newer release, and the game is solved in memory', async () => {
    const newer = forged(sound, { version: 2 });
    const shelf = shelfWith(newer);
    expect(await valuesOf(await solve(game, shelf.options()))).toEqual(expected);
    expect(shelf.warnings).toEqual([expect.stringContaining('format 2')]);
    expect(shelf.files.get(name)).toEqual(newer);
    await expect(verify(game, shelf.options())).rejects.toMatchObject({ code: 'bad-file' });
  });
});

import { describe, expect, it } from 'vitest';
import { loadGame, openTable, solve, verify } from '../../src/index.ts';
import { fileOf, filesOf, flipped, forged, shelfOf, valuesOf } from './shelf.ts';

const game = await loadGame('tapatan');
const sound = await filesOf(game);
const truth = await valuesOf(await solve(game));
const [LAST, MIDDLE, FIRST] = ['3v3', '2v2-first', '0v0-first'].map((name) => fileOf(game, name));
const MANIFEST = [...sound.keys()].find((name) => name.endsWith('.variant'));

const DAMAGE = {
  'a flipped bit in its magic': (bytes) => flipped(bytes, 3),
  'a flipped bit in its version': (bytes) => flipped(bytes, 8 * 8 + 1),
  'a flipped bit in its header': (bytes) => flipped(bytes, 8 * 100),
  'a flipped bit in its block': (bytes) => flipped(bytes, 8 * (bytes.length - 10)),
  'its end cut off': (bytes) => bytes.subarray(0, -1),
  'a byte too many': (bytes) => Buffer.concat([bytes, Buffer.alloc(1)]),
  'no bytes': () => Buffer.alloc(0),
  'only zeros': (bytes) => Buffer.alloc(bytes.length),
  'the bytes of another tier': () => sound.get(LAST),
};

describe('a damaged tier', () => {
  it.each(Object.keys(DAMAGE))('with %s is named, and it alone is solved again', async (kind) => {
    const shelf = shelfOf(sound);
    shelf.files.set(MIDDLE, DAMAGE[kind](sound.get(MIDDLE)));
    expect(await verify(game, shelf.options())).toMatchObject({
      sound: false,
      faults: [{ tier: '2v2-first', code: 'damaged-table' }],
    });
    expect(await valuesOf(await solve(game, shelf.options()))).toEqual(truth);
    expect(shelf.warnings).toEqual([
      expect.stringMatching(`tier 2v2-first of Tapatan \\(${MIDDLE}\\) is damaged`),
    ]);
    expect(shelf.solved).toEqual(['2v2-first']);
    expect(shelfOf(shelf.files).files).toEqual(sound);
  });

  it('is mended by the probe that meets it, and so is a damaged tier beneath it', async () => {
    const shelf = shelfOf(sound);
    for (const name of [FIRST, fileOf(game, '1v0-second')])
      shelf.files.set(name, flipped(sound.get(name), 8 * sound.get(name).length - 9));
    expect(await (await openTable(game, shelf.options())).value(game.start)).toEqual({
      value: 'win',
      plies: 9,
    });
    expect(shelf.warnings).toHaveLength(2);
    expect(shelfOf(shelf.files).files).toEqual(sound);
  });

  it('is not solved for ever on a disk that spoils all it is given', async () => {
    const spoiling = (folder) => ({
      ...folder,
      write: (name, parts) => folder.write(name, [...parts.slice(0, -1), flipped(parts.at(-1), 0)]),
    });
    const shelf = shelfOf(new Map(), spoiling);
    expect(await valuesOf(await solve(game, shelf.options()))).toEqual(truth);
    expect(shelf.warnings[0]).toContain('is damaged');
  });
});

describe('a deleted file', () => {
  it.each([LAST, MIDDLE, FIRST])('is named as missing, and solved again', async (name) => {
    const shelf = shelfOf(sound);
    shelf.files.delete(name);
    expect((await verify(game, shelf.options())).faults).toMatchObject([{ code: 'missing-table' }]);
    await solve(game, shelf.options());
    expect(shelf.warnings).toEqual([expect.stringContaining(`(${name}) is missing`)]);
    expect(shelf.solved).toHaveLength(1);
    expect(shelfOf(shelf.files).files).toEqual(sound);
  });

  it('is noticed without the manifest, if another tier rests on it', async () => {
    const shelf = shelfOf(sound);
    for (const name of [MANIFEST, MIDDLE]) shelf.files.delete(name);
    expect((await verify(game, shelf.options())).faults).toMatchObject([
      { tier: '2v2-first', code: 'missing-table' },
    ]);
  });
});

describe('a damaged manifest', () => {
  it('costs no tier, and is written again', async () => {
    const shelf = shelfOf(sound);
    shelf.files.set(MANIFEST, flipped(sound.get(MANIFEST), 300));
    expect((await verify(game, shelf.options())).faults).toMatchObject([{ tier: null }]);
    await solve(game, shelf.options());
    expect(shelf.warnings).toEqual([expect.stringContaining('It was written again')]);
    expect(shelf.solved).toEqual([]);
    expect(shelfOf(shelf.files).files).toEqual(sound);
  });
});

describe('a file from a newer format', () => {
  it.each([LAST, FIRST, MANIFEST])(
    'is refused and left alone, and the answer is still given',
    async (name) => {
      const newer = new Map(sound).set(name, forged(sound.get(name), { version: 2 }));
      const shelf = shelfOf(newer);
      await expect(verify(game, shelf.options())).rejects.toThrow('is in format 2');
      expect(await valuesOf(await solve(game, shelf.options()))).toEqual(truth);
      expect(shelf.warnings).toEqual([expect.stringMatching(/is in format 2.*left alone/)]);
      expect(shelfOf(shelf.files).files).toEqual(newer);
    },
  );
});

describe('a disk that fails', () => {
  it.each([0, 1, 4, 7])(
    'after %i writes gives the answer with one warning, and keeps what it took',
    async (room) => {
      let writes = 0;
      const filling = (folder) => ({
        ...folder,
        write: (...file) =>
          writes++ < room ? folder.write(...file) : Promise.reject(new Error('the disk is full')),
      });
      const full = shelfOf(new Map(), filling);
      expect(await valuesOf(await solve(game, full.options()))).toEqual(truth);
      expect(full.warnings).toEqual([expect.stringContaining('cannot be saved: the disk is full')]);

      const later = shelfOf(full.files);
      await solve(game, later.options());
      expect(later.warnings).toEqual([]);
      expect(later.solved).toHaveLength(7 - room);
      expect(shelfOf(later.files).files).toEqual(sound);
    },
  );

  it('to read a tier gives the answer with a warning', async () => {
    const failing = (folder) => ({
      ...folder,
      open: async (name) =>
        name === MIDDLE
          ? { size: 500, read: () => Promise.reject(new Error('bad sector')) }
          : folder.open(name),
    });
    const shelf = shelfOf(sound, failing);
    expect(await valuesOf(await solve(game, shelf.options()))).toEqual(truth);
    expect(shelf.warnings[0]).toMatch(/2v2-first .* cannot be read: bad sector/);
  });
});

describe('an aborted solve', () => {
  it('rejects with the reason, keeps its finished tiers and resumes', async () => {
    const stopping = new AbortController();
    const onProgress = ({ task }) => task === '2v2-first' && stopping.abort(new Error('enough'));
    const stopped = shelfOf();
    await expect(solve(game, stopped.options({ signal: stopping.signal, onProgress }))).rejects.toThrow(
      'enough',
    );
    expect(await verify(game, stopped.options())).toMatchObject({ sound: true, complete: false });

    const resumed = shelfOf(stopped.files);
    await solve(game, resumed.options());
    expect(resumed.solved).toEqual(['2v2-first', '2v1-second', '1v1-first', '1v0-second', '0v0-first']);
    expect(resumed.warnings).toEqual([]);
    expect(shelfOf(resumed.files).files).toEqual(sound);
  });
});

// fixtures/pieces-1 holds what release 0.1.0 stored for three rules files, with no quiet limit and with one of 2 plies. It is
// never written again. The files were named without their folder then.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkCertificate, planSolve, prove, solve, stats, withQuietLimit } from '../../src/index.ts';
import { loadGame, verify } from '../../src/node/index.ts';
import { flipped, shelfOf } from './shelf.ts';

const FIXTURE = 'test/store/fixtures/pieces-1';

const released = (folder = 'tables') =>
  shelfOf(
    new Map(
      readdirSync(`${FIXTURE}/${folder}`).map((file) => [file, readFileSync(`${FIXTURE}/${folder}/${file}`)]),
    ),
  );

async function gameOf(name, limit?) {
  const game = await loadGame(`${FIXTURE}/${name}.yaml`);
  return limit ? withQuietLimit(game, limit) : game;
}

/** The values of the positions of the first three plies. */
async function openingValues(table, game) {
  const positions = [0, 1, 2].reduce(
    (found) => [game.start, ...found.flatMap((one) => game.moves(one))],
    [game.start],
  );
  const values = [];
  for (const position of positions) values.push(await table.value(position));
  return values.map(({ value, plies }) => `${value} ${plies}`);
}

describe.each([
  ['wide', 0],
  ['wide', 2],
  ['idle-key', 0],
  ['idle-key', 2],
  ['one-way', 0],
])('the released table of %s, with a limit of %i,', (name, limit) => {
  it('answers without a solve, even for the general engine', async () => {
    const [game, shelf] = [await gameOf(name, limit), released()];
    const expected = await openingValues(await solve(game), game);
    expect((await planSolve(game, shelf.options())).tiers).toEqual([]);
    for (const engine of [undefined, 'general'])
      expect(await openingValues(await solve(game, shelf.options({ engine })), game)).toEqual(expected);
    expect([shelf.solved, shelf.warnings]).toEqual([[], []]);
  });

  it('is verified', async () => {
    const verification = await verify(await gameOf(name, limit), released().options({ sample: 50 }));
    expect(verification).toMatchObject({ sound: true, complete: true });
  });
});

describe('the released table of a game of over 64 points', () => {
  it('gives the counts that a new one does', async () => {
    const [game, shelf] = [await gameOf('wide'), released()];
    const { win, loss } = await stats(await solve(game, shelf.options()), { reachable: true });
    expect(shelf.solved).toEqual([]);
    expect(await stats(await solve(game), { reachable: true })).toMatchObject({ win, loss });
    expect(win).toBeGreaterThan(0);
  });

  it('gives way to a compiled one, once that has been asked for', async () => {
    const [game, shelf] = [await gameOf('wide'), released()];
    await solve(game, shelf.options({ engine: 'compiled' }));
    expect((await solve(game, shelf.options())).space.bySymmetry).toBe(true);
  });
});

describe('the released table of a file that is now a game of tokens', () => {
  it('leaves a position that play does not reach to the index of tokens', async () => {
    const [game, shelf] = [await gameOf('idle-key'), released()];
    const banned = game.notation.parse('.B./.../... W');
    const table = await solve(game, shelf.options());
    expect(await table.value(banned)).toEqual(await (await solve(game)).value(banned));
  });

  it('is replaced by one in that index if it is damaged', async () => {
    const [game, shelf] = [await gameOf('idle-key'), released()];
    for (const [file, bytes] of shelf.files)
      if (file.endsWith('.tier')) shelf.files.set(file, flipped(bytes, 8 * bytes.length - 1));
    expect((await verify(game, shelf.options())).sound).toBe(false);
    await solve(game, shelf.options());
    expect(await verify(game, shelf.options({ sample: 5 }))).toMatchObject({ sound: true, complete: true });
  });
});

describe('a released quiet-limit table whose clock missed a step with no way back', () => {
  it('is not used', async () => {
    const [game, shelf] = [await gameOf('one-way', 2), released()];
    await solve(game, shelf.options());
    expect(shelf.solved).not.toEqual([]);
    expect(shelf.warnings).toEqual([]);
  });
});

describe('what the released plain search proved', () => {
  it.each([
    ['wide', 0],
    ['wide', 2],
    ['idle-key', 0],
  ])('shortens the search of %s, with a limit of %i', async (name, limit) => {
    const game = await gameOf(name, limit);
    const fresh = await prove(game, game.start, { useTables: false });
    const { value, plies, nodes } = await prove(
      game,
      game.start,
      released('proofs').options({ useTables: false }),
    );
    expect([value, plies]).toEqual([fresh.value, fresh.plies]);
    expect(nodes).toBeLessThan(fresh.nodes / 2);
  });
});

describe('a released certificate', () => {
  it.each(['wide', 'idle-key'])('holds for %s', async (name) => {
    const check = await checkCertificate(await gameOf(name), readFileSync(`${FIXTURE}/${name}.txt`, 'utf8'));
    expect(check.sound).toBe(true);
  });
});

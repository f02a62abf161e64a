// The games with pieces, as their users meet them.
import { describe, expect, it } from 'vitest';
import { allTiers } from '../../src/solve/solve.ts';
import {
  annotate,
  loadGame,
  openTable,
  positionPicture,
  proveMirror,
  solve,
  stats,
} from '../../src/node/index.ts';
import { retrosolve, retrosolveJson } from '../command-line.ts';

const UNSAVED = { save: false, threads: 1 };

describe('a table of reachable positions', () => {
  it('is called so by stats and find', () => {
    expect(retrosolveJson('stats', 'hexapawn')).toMatchObject({ positions: 135, coverage: 'reachable' });
    expect(retrosolve(['stats', 'hexapawn']).stdout).toContain('only the positions that play can reach');
    expect(retrosolve(['find', 'hexapawn']).stderr).toContain('only the positions that play can reach');
  });

  it('still values a position that play never reaches', () => {
    expect(retrosolveJson('probe', 'hexapawn', '..B/W../W.. W')).toMatchObject({ value: 'win', plies: 1 });
    expect(retrosolveJson('probe', 'clobber', 'WWB./..../..../BW.. W')).toMatchObject({
      value: 'win',
      plies: 3,
    });
  });
});

it('marks the move that throws Hexapawn away', async () => {
  const table = await openTable(await loadGame('hexapawn'), UNSAVED);
  const { games } = await annotate(table, '1. b1-b2 a3-a2');
  expect(games[0].moves[1]).toMatchObject({
    move: '1-4',
    mark: expect.stringContaining('?'),
    after: { value: 'win' },
  });
});

it.each([
  ['width=4,height=4', true, 1],
  ['width=4,height=3', true, 0],
  ['width=3,height=3', false, 1],
])('wins Cram with %s by mirroring: %s', async (size, holds, side) => {
  expect(await proveMirror(await loadGame(`cram:${size}`), 'origin')).toMatchObject({ holds, side });
});

it.each([['dobutsu', 'l../.../.../..L S Ge', ['L', 'L', 'E', 'G']]])(
  'draws the kinds and hands of %s with their letters',
  async (name, position, letters) => {
    const game = await loadGame(name);
    const { body } = positionPicture(game, game.notation.parse(position), { coordinates: false });
    expect([...body.matchAll(/>([A-Z#])<\/text>/g)].map(([, letter]) => letter)).toEqual(letters);
  },
);

describe('a chess ending as a rules file', () => {
  const fenOf = (text: string) =>
    `${text.replace(/\.+/g, ({ length }) => `${length}`).replace(/ .$/, (side) => side.toLowerCase())} - - 0 1`;

  it.each([
    { material: 'KRK', stride: 1, longestLoss: 32 },
    { material: 'KBNK', stride: 97, longestLoss: 66 },
  ])(
    'has the values of the built-in $material',
    { timeout: 300_000 },
    async ({ material, stride, longestLoss }) => {
      const [game, chess] = await Promise.all(
        [`examples/${material.toLowerCase()}.yaml`, 'chess'].map((name) => loadGame(name)),
      );
      const [table, builtIn] = [await solve(game, UNSAVED), await openTable(chess, UNSAVED)];
      const [wrong, losses] = [[], []];
      for (const tier of allTiers(game, table.space)) {
        const { palette, symbols } = await table.tierValues(tier);
        losses.push(...palette.filter((one) => one?.value === 'loss').map(({ plies }) => plies));
        for (let index = 0; index < tier.size; index += stride) {
          const fen = fenOf(game.notation.format(tier.positionAt(index)));
          const [{ value, plies }, expected] = [
            palette[symbols[index]],
            await builtIn.value(chess.notation.parse(fen)),
          ];
          if (value !== expected.value || plies !== expected.plies) wrong.push(fen);
        }
      }
      expect([wrong, Math.max(...losses)]).toEqual([[], longestLoss]);
    },
  );

  it('has every won position of KRK', async () => {
    const counts = await stats(await solve(await loadGame('examples/krk.yaml'), UNSAVED));
    expect(counts.winByPlies).toEqual(
      (await stats(await solve(await loadGame('chess:KRK'), UNSAVED))).winByPlies,
    );
  });
});

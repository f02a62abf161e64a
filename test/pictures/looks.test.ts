// Boards and pieces that look like their games.
import { describe, expect, it, vi } from 'vitest';
import { boardLines } from '../../src/cli/board-text.ts';
import { boardContents } from '../../src/core/diagram.ts';
import { loadGame, positionPicture, readRules, variantOf } from '../../src/index.ts';
import { dominoesOf } from '../../src/pictures/dominoes.ts';
import { pieceMarkup } from '../../src/pictures/pieces.ts';
import { situationAt, replay } from '../../src/web/worker/situation.ts';

vi.stubEnv('NO_COLOR', '1');

describe('pieces', () => {
  it.each(['checkers', 'dobutsu', 'xiangqi', 'amazons', 'quarto', 'gobblet-gobblers:sizes=3', 'chess'])(
    'of %s are all drawn differently',
    async (name) => {
      const { diagram, players } = await loadGame(name);
      const drawings = diagram.pieces.map((piece) => pieceMarkup(piece, { x: 0, y: 0 }, 60, players));
      expect(new Set(drawings).size).toBe(diagram.pieces.length);
    },
  );

  it('of checkers bear no letter', async () => {
    const game = await loadGame('checkers');
    const position = game.notation.parse('B:WK12:B1');
    expect(positionPicture(game, position, { coordinates: false }).body).not.toContain('<text');
    expect(boardLines(game, position).join('')).toMatch(/♔.*●/);
  });

  it('of shogi face forward and show their moves', async () => {
    const { diagram } = await loadGame('dobutsu');
    expect(diagram.pieces.find(({ letter }) => letter === 'c').look).toMatchObject({
      forward: { y: 1 },
      reach: [{ x: 0, y: 1, slides: false }],
    });
  });

  it('may not be given a look for an unknown kind', () => {
    const rules = 'board: { grid: 3 }\ndrop: 1\nlook: { pieces: { tokn: stone } }';
    expect(() => variantOf(readRules(rules))).toThrow(/3:\d+: unknown kind of piece "tokn". Did you mean/);
  });
});

it('pairs the cells of dominoes as they were laid, or else as they could have been', async () => {
  const game = await loadGame('cram');
  const [positions] = replay(game, { game: 'cram', moves: ['1+2', '6+7'] });
  expect(dominoesOf(game.diagram.layout, situationAt(game, positions, 2))).toEqual([
    [0, 1],
    [5, 6],
  ]);
  expect(boardLines(game, game.notation.parse('###../#..../...../.....')).slice(0, 2)).toEqual([
    '4 ^ < > . .',
    '3 v . . . .',
  ]);
});

it.each([
  ['tic-tac-toe', '1 4 2 5 3', [0, 1, 2]],
  ['tic-tac-toe', '1 4 2 5', []],
  ['hex:swap=true', '1 2 4 3 9 5 7', [0, 3, 6]],
  ['los-alamos', 'k1R3/6/1K4/6/6/6 b - - 0 1', [0]],
  ['los-alamos', 'k1R3/6/6/6/6/K5 b - - 0 1', []],
])('marks what ended %s at %s', async (name, text, points) => {
  const game = await loadGame(name);
  expect(boardContents(game.diagram, game.notation.parse(text)).decisive).toEqual(points);
});

it('counts the discs, and keeps the sides of Hex under the swap rule', async () => {
  const [othello, hex] = await Promise.all([loadGame('othello'), loadGame('hex:swap=true')]);
  expect(othello.diagram.caption(othello.notation.parse('b1'))).toBe('Black 4, White 1');
  expect(hex.diagram.layout.sides.map(({ owner }) => owner)).toEqual([0, 1]);
});

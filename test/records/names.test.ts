// The names that players give to points and moves, and the forms of a position.
import { readFileSync } from 'node:fs';
import { Chess } from 'chess.js';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { parseStoredMove } from '../../src/core/move-lists.ts';
import { loadGame, readRecords, readRules, variantOf } from '../../src/index.ts';

const checkers = await loadGame('checkers:width=8,height=8,rows=3');
const draughts = await loadGame('draughts:width=10,height=10,rows=4');
const othello = await loadGame('othello:width=8,height=8');
const minishogi = await loadGame('minishogi');
const chess = variantOf(readRules(readFileSync(new URL('../../examples/chess.yaml', import.meta.url))));

const movesAt = ({ notation, start, moves }, text?: string) => {
  const from = text === undefined ? start : notation.parse(text);
  return moves(from)
    .map((to) => notation.formatMove(from, to))
    .sort();
};
const reread = ({ notation }, text: string) => notation.format(notation.parse(text));
const named = ({ notation }, position: string, move: string) =>
  notation.formatMove(notation.parse(position), notation.parseMove(notation.parse(position), move));

describe('the names of moves', () => {
  it('are those of the players', async () => {
    expect(movesAt(checkers).join(' ')).toBe('10-14 10-15 11-15 11-16 12-16 9-13 9-14');
    expect(movesAt(draughts)).toContain('32-28');
    expect(movesAt(othello).join(' ')).toBe('c4 d3 e6 f5');
    expect(movesAt(await loadGame('connect-four'), '33').join(' ')).toBe('1 2 3 4 5');
    expect(movesAt(await loadGame('dobutsu')).join(' ')).toBe('Cxb3 Gc2 La2 Lc2');
    expect(movesAt(await loadGame('kalah'), '0,3,3,3/3,3,3,3 N').join(' ')).toBe('1 2 3');
    expect(movesAt(await loadGame('nogo:width=9,height=1')).at(-1)).toBe('j1');
  });

  it.each(['checkers', 'othello', 'connect-four', 'dobutsu'])(
    'leave the rules of %s as they are',
    async (name) => {
      const [players, cells] = await Promise.all([loadGame(name), loadGame(`${name}:names=cells`)]);
      const fingerprints = ({ identity, space, start }) => [identity, space?.tierOf(start).definition()];
      expect(fingerprints(players)).toEqual(fingerprints(cells));
      expect(fingerprints(players).some(Boolean)).toBe(true);
    },
  );

  it('take a capture by its ends, unless two routes have them', () => {
    expect(named(checkers, 'B:W23,22:BK19', '19x17')).toBe('19x26x17');
    expect(() => named(checkers, 'B:W6,7,14,15:B2', '2x18')).toThrow(
      /could mean (2x9x18|2x11x18) or (2x9x18|2x11x18)/,
    );
    expect(named(checkers, 'B:W6,7,14,15:BK2', '2x2')).toMatch(/^2x(9x18x11|11x18x9)x2$/);
  });

  it('agree with chess.js on SAN and FEN', () => {
    const random = new Random(3);
    const fens = [
      'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1',
      'r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1',
      '1k6/8/8/3pP3/4Q2Q/8/8/K6Q w - d6 0 1',
    ];
    for (const fen of fens) {
      const oracle = new Chess(fen);
      for (let ply = 0; ply < 6 && !oracle.isGameOver(); ply++) {
        expect(movesAt(chess, oracle.fen())).toEqual(oracle.moves().sort());
        const written = (chess.recordFormat as { formatFen }).formatFen(chess.notation.parse(oracle.fen()));
        expect(written.split(' ').slice(0, 4)).toEqual(oracle.fen().split(' ').slice(0, 4));
        const { san, lan, before } = oracle.move(random.pick(oracle.moves()));
        expect([san, lan].map((text) => named(chess, before, text))).toEqual([san, san]);
      }
    }
  });

  it('are read by their destination alone among walls', async () => {
    const [{ moves, error }] = readRecords(await loadGame('quoridor'), '1. b1 d3 2. a2h e3');
    expect([moves.length, error]).toEqual([4, undefined]);
    expect(named(await loadGame('quoridor'), 'c2', 'c1')).toBe('c3-c1');
  });

  it('are read as USI writes them', () => {
    expect(named(minishogi, 'rbsgk/4p/5/P4/KGSBR b - 1', '1e1b')).toBe('Rxe4+');
    const position = '4k/S4/5/5/K4 b P 1';
    expect(['5b5a+', '5b5a', 'P*3c'].map((move) => named(minishogi, position, move))).toEqual([
      'Sa5=V',
      'Sa5',
      'P@c3',
    ]);
  });
});

describe('a position', () => {
  it.each([
    ['tic-tac-toe', '5 1', 'O../.X./... X'],
    ['tic-tac-toe', 'b2a3', 'O../.X./... X'],
    ['tic-tac-toe', '1. 5 1 2. 9', 'O../.X./..X O'],
    ['tic-tac-toe', 'O2/1X1/3', 'O../.X./... X'],
    ['tic-tac-toe', '4X4', '.../.X./... O'],
    ['connect-four', '3 3', '...../...../..Y../..R.. R'],
    ['l-game', 'c4c3c2d2', 'N.R./.BR./.BRR/.BBN B'],
    ['l-game', 'N1R1/1BR1/1BRR/1BBN B', 'N.R./.BR./.BRR/.BBN B'],
    ['kalah', '213', '4,0,3,3/1,1,5,5 S score=1,1'],
    ['othello', 'B1A1', 'WB../.WB./.BW./.... B'],
    ['checkers', 'W:WK1,11-12:B6', '.m.m../....../.M..../....k. W'],
    ['dobutsu', '1l1/1+C1/3/1L1[Ggee] b - - 0 1', '.l./.H./.../.L. G Ggee'],
    ['minishogi', 'sfen 4k/+R4/5/5/K4 w 2Pb 7', '....k/D..../...../...../K.... G PPb'],
  ])('of %s may be %s', async (name, text, own) => {
    expect(reread(await loadGame(name), text)).toBe(own);
  });

  it.each([
    ['tic-tac-toe', '5 5', /at move 2 .* 5 is occupied/],
    ['tic-tac-toe', '3/3/4', /3 rows of 3/],
    ['checkers', 'W:W13:B1', /no square 13/],
    ['checkers', 'W:W3:B3', /twice/],
    ['los-alamos', 'rnqknr/pppppp/6/6/PPPPPP/RNQKNR w KQ - 0 1', /no castling/],
    ['los-alamos', 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1', /character "b"/],
  ])('of %s may not be %s', async (name, text, cause) => {
    const game = await loadGame(name);
    expect(() => game.notation.parse(text)).toThrow(cause);
  });

  it('has the clock of its FEN', async () => {
    const { notation, quietLimit } = await loadGame('los-alamos:quiet-limit=20');
    expect(quietLimit.clockOf(notation.parse('k5/6/6/6/6/KR4 w - - 7 9'))).toBe(7);
  });
});

describe('moves that were stored by the numbers of cells', () => {
  it.each(['checkers', 'checkers:width=4,height=6,rows=2', 'othello', 'connect-four', 'dobutsu'])(
    'mean the same in %s',
    async (name) => {
      const game = await loadGame(name);
      const { notation } = await loadGame(`${name}${name.includes(':') ? ',' : ':'}names=cells`);
      const [random, stored, own] = [new Random(1), [] as string[], [] as string[]];
      for (let from = game.start; stored.length < 40 && game.moves(from).length > 0;) {
        const to = random.pick(game.moves(from));
        stored.push(notation.formatMove(from, to));
        own.push(game.notation.formatMove(from, to));
        for (const text of [stored.at(-1), own.at(-1)])
          expect(game.key(parseStoredMove(game, from, text))).toBe(game.key(to));
        from = to;
      }
      for (const head of ['[Format "1"]\n', '[Event "Typed"]\n', '']) {
        const [{ moves }] = readRecords(
          game,
          head + stored.map((move, ply) => `${ply + 1}. ${move}`).join('\n'),
        );
        const line = moves.map(({ text }) => text).join(' ');
        expect(reread(game, line)).toBe(reread(game, own.join(' ')));
      }
    },
  );
});

import { describe, expect, it } from 'vitest';
import { describeValue } from '../../src/core/game.ts';
import { ending, format, formatMove, parse, parseMove, setUp } from './positions.ts';

const game = ending();

describe('FEN', () => {
  it.each([
    '8/8/8/4k3/8/8/1R6/K7',
    '8/8/8/4k3/8/8/1R6/K7 w',
    '  8/8/8/4k3/8/8/1R6/K7   W  -\t- ',
    '8/8/8/4k3/8/8/1R6/K7_w_-_-_0_1',
    '"8/8/8/4k3/8/8/1R6/K7 w – – 0 0"',
    '[FEN "8/8/8/4k3/8/8/1R6/K7 w - - 0 1"]',
    '8/8/8/4k3/8/8/1R6/K7 w 0 1',
    '8/8/8/4k3/8/8/1R6/K7 w - 0 1',
    'FEN: 8/8/8/4k3/8/8/1R6/K7 w',
    'position fen 8/8/8/4k3/8/8/1R6/K7 w - - 0 1',
    '8/8/8/4k3/8/8/1R6/K7 w - - bm Rb5+; id "rook 1";',
    'https://example.org/analysis/8/8/8/4k3/8/8/1R6/K7_w_-_-_0_1?color=white',
    'https://example.org/board?fen=8%2F8%2F8%2F4k3%2F8%2F8%2F1R6%2FK7+w+-+-+0+1&flip=0',
  ])('takes %s', (text) => {
    expect(format(parse(text))).toBe('8/8/8/4k3/8/8/1R6/K7 w - - 0 1');
  });

  it.each([
    ['8/8/8/8/8/8/kR6/K7 w', /kings are adjacent, on a1 and a2/],
    ['8/8/8/1k6/8/8/1R6/K7 w', /Black's king is in check, but it is White's move/],
    ['P7/8/8/1k6/8/8/8/K7 w', /pawn on a8/],
    ['4k3/8/8/8/8/8/8/4K2R w K', /castling rights/],
    ['4k3/pp6/8/8/8/8/PPP5/4K3 w', /too many men: the position has 7/],
    ['8/8/8/8/8/8/8/K7 w', /Black has no king/],
    ['k7/8/8/8/8/8/8/K6K w', /White has 2 kings/],
    ['k7/8/8/8/8/8/K7 w', /7 ranks/],
    ['k7/8/8/8/8/8/8/K6 w', /rank 1 .* 7 squares/],
    ['k7/8/8/8/8/8/8/KX6 w', /"X"/],
    ['k7/8/8/8/8/8/8/K7 x', /side to move/],
    ['k7/8/8/8/8/8/8/K7 w - e6', /en passant square is e6/],
    ['k7/8/8/8/8/8/8/K7 w - - soon', /halfmove clock/],
    ['k7/8/8/8/8/8/8/K7 w - - 0 1 moves a1a2', /8 fields/],
    ['https://example.org/game/1234', /has no FEN/],
  ])('refuses %s', (text, cause) => {
    expect(() => parse(text)).toThrow(cause);
  });

  it('takes the counts from the operations of EPD', () => {
    expect(parse('8/8/8/4k3/8/8/1R6/K7 w - - fmvn 80; hmvc 90;')).toMatchObject({
      clock: 90,
      moveNumber: 80,
    });
  });

  it('keeps an en-passant square only where the capture is legal', () => {
    expect(format(parse('8/8/8/8/5Pp1/8/k7/4K3 b - f3'))).toContain(' f3 ');
    expect(format(parse('8/8/8/8/5P2/8/k7/4K3 b - f3'))).toContain(' - - ');
    expect(format(parse('8/8/8/8/k4PpR/8/8/4K3 b - f3'))).toContain(' - - ');
  });

  it('tells positions apart by the en-passant right and not by the clock', () => {
    const key = (fields: string) => game.key(parse(`8/8/8/8/5Pp1/8/k7/4K3 b - ${fields}`));
    expect(key('f3')).not.toBe(key('-'));
    expect(key('- 30 70')).toBe(key('-'));
  });
});

describe('moves as text', () => {
  const position = setUp('r3k3/1P6/8/2pP4/8/1N3N2/8/R3K2R w KQq c6');
  const read = (text: string) => formatMove(position, parseMove(position, text));

  it.each([
    ['0-0', 'O-O'],
    ['o-o-o', 'O-O-O'],
    ['e1g1', 'O-O'],
    ['Nb3-d4', 'Nbd4'],
    ['Nfe5!?', 'Ne5'],
    ['♘xc5', 'Nxc5'],
    ['nc5', 'Nxc5'],
    ['dxc6 e.p.', 'dxc6'],
    ['bxa8Q', 'bxa8=Q+'],
    ['b7b8n', 'b8=N'],
    ['b8(R)', 'b8=R+'],
  ])('reads %s as %s', (text, san) => {
    expect(read(text)).toBe(san);
  });

  it.each([
    ['Nd4', /ambiguous: it could be N.d4 or N.d4/],
    ['b8', /ambiguous: it could be b8=Q\+, b8=R\+, b8=B or b8=N/],
    ['Qd1', /White cannot move a queen to d1/],
    ['c6', /cannot move a pawn to c6/],
    ['resigns', /is not a move/],
  ])('refuses %s', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });
});

describe('words and pictures', () => {
  it('gives a mate in moves and in plies', () => {
    expect(describeValue(game, { value: 'win', plies: 31 }, 0)).toBe('White mates in 16 moves (31 plies)');
    expect(describeValue(game, { value: 'loss', plies: 2 }, 0)).toBe('Black mates in 1 move (2 plies)');
  });

  it('warns when the clock and the distance pass 100 plies', () => {
    const warns = (clock: number) =>
      game.caveats({ ...game.start, clock }, { value: 'win', plies: 31 }).keys.fiftyMoveWarning;
    expect([69, 70].map(warns)).toEqual([false, true]);
  });

  it('shows where a pawn is taken en passant', () => {
    const position = parse('8/8/8/8/5Pp1/8/k7/4K3 b - f3');
    const gesture = game.diagram.gesture(position, parseMove(position, 'gxf3'));
    const names = Object.values(gesture).map((point) => game.diagram.layout.points[point].name);
    expect(names).toEqual(['g4', 'f3', 'f4']);
  });

  it('arranges what it draws', () => {
    expect(game.diagram.arrange(game.diagram.contents(game.start), 0)).toEqual(game.start);
  });
});

describe('materials', () => {
  it.each([
    ['KRK', 'KRvK'],
    ['knbk', 'KBNvK'],
    ['KvKP', 'KvKP'],
    ['KQ vs KR', 'KQvKR'],
  ])('reads %s as %s', (typed, name) => {
    expect(ending(typed).options.material).toBe(name);
  });

  it.each([
    ['KRX', /no material/],
    ['KRRRvKRR', /too many men: 7/],
    ['KRK,men=4', /3 men, not 4/],
  ])('refuses %s', (typed, cause) => {
    expect(() => ending(typed)).toThrow(cause);
  });
});

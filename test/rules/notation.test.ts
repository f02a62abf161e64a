import { describe, expect, it } from 'vitest';
import { loadGame } from '../../src/index.ts';

const { notation, start } = await loadGame('teeko');
const POSITION = '..B../...../..R../...../..... B';

describe('a position', () => {
  it.each([
    '..b../...../..r../...../..... b',
    '..B.........R............',
    '..B.........R............B',
    ' "..B../...../..R../...../..... Black" ',
    '. . B . .\n. . . . .\n. . R . .\n. . . . .\n. . . . .',
    '..B../…../..R../…../….. B',
  ])('is read from %j', (text) => {
    expect(notation.format(notation.parse(text))).toBe(POSITION);
  });

  it.each([
    ['..B../...../..Q../...../.....', 'point number 13 of the board is the character "Q"'],
    ['..B../...../..R../.....', 'the position gives 20'],
    ['..B.../..../..R../...../.....', 'row 1 of the position has 6'],
    ['BBB../...../..R../...../.....', 'Black has 3 tokens and Red has 1'],
    ['BB.BB/B..../RR.RR/...../.....', 'the game gives only 4'],
    ['..B../...../..R../...../..... R', 'Black is to move, not Red'],
    ['..B../...../..R../...../..... X', 'the side to move is B or R'],
    ['BB.BB/...../RR.RR/...../.....', 'either player could be to move'],
    ['BBBB./...../RR.RR/...../..... B', 'the game was over a ply earlier'],
  ])('%s is refused, because %s', (text, cause) => {
    expect(() => notation.parse(text)).toThrow(cause);
  });

  it('says where the board leaves the hands open, or a token floats', async () => {
    const [morris, falling] = [await loadGame('six-mens-morris'), await loadGame('connect-four')];
    expect(() => morris.notation.parse('WWW.....BB...... B')).toThrow('how many tokens are in hand');
    expect(() => falling.notation.parse('R..../...../...../.....')).toThrow('floats');
  });
});

describe('a move', () => {
  const moving = notation.parse('BB.BB/...../RR.RR/...../..... B');

  it.each(['2-7', 'b5-b4', 'B5B4', '2 – 7', '2 to 7', '2->7'])('is read from %j', (text) => {
    expect(notation.formatMove(moving, notation.parseMove(moving, text))).toBe('2-7');
  });

  it.each([
    [moving, '2-1', '1 is occupied'],
    [moving, '11-16', 'Black has no token on 11'],
    [moving, '2-13', 'from 2 the moves are 2-7, 2-3, 2-6 or 2-8'],
    [moving, '13', 'no token left to drop'],
    [start, '2-7', 'still has a token to drop'],
    [start, '26', 'The points are 1 to 25, or a1 to e5.'],
  ])('is refused with its cause (%#)', (position, text, cause) => {
    expect(() => notation.parseMove(position, text)).toThrow(cause);
  });

  it('may name a column under gravity', async () => {
    const game = await loadGame('connect-four');
    expect(game.notation.formatMove(game.start, game.notation.parseMove(game.start, 'c'))).toBe('3');
  });
});

describe('a position under gravity', async () => {
  const game = await loadGame('connect-four');
  it('is read from the columns played', () => {
    const played = ['c', 'c', 'b', 'b'].reduce(
      (from, move) => game.notation.parseMove(from, move),
      game.start,
    );
    expect(game.notation.parse(' 3322 ')).toEqual(played);
  });

  it.each([
    ['33333', 'at move 5 of "33333", 3 cannot be played: column 3 is full'],
    ['3306', 'The columns are 1 to 5'],
    ['12121212', 'the game is over'],
  ])('%s is refused', (text, cause) => {
    expect(() => game.notation.parse(text)).toThrow(cause);
  });
});

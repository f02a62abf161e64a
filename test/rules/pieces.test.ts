// What the words for pieces mean, how such games are written, and how their mistakes are named.
import { describe, expect, it } from 'vitest';
import { loadGame, readRules, variantOf } from '../../src/index.ts';

const gameOf = (text: string) => variantOf(readRules(text, 'g.yaml'));

/** Each move with the position that it leads to. */
function movesOf({ notation, ...game }, text?: string) {
  const from = text === undefined ? game.start : notation.parse(text);
  return Object.fromEntries(
    game.moves(from).map((to) => [notation.formatMove(from, to), notation.format(to)]),
  );
}

async function after(name: string, position: string, move: string) {
  const { notation } = await loadGame(name);
  return notation.format(notation.parseMove(notation.parse(position), move));
}

describe('a move on a single row', () => {
  it.each([
    ['BW...', 'hop: right, capture: jumped', { '1-3': '..B.. W' }],
    ['B.W..', 'hop: right, long: both, capture: jumped', { '1-4': '...B. W', '1-5': '....B W' }],
    ['BW.W.', 'hop: right, capture: jumped, again: may', { '1-3': '..BW. W', '1-3-5': '....B W' }],
    ['BW.W.', 'hop: right, capture: jumped, again: must', { '1-3-5': '....B W' }],
    ['B.W..', 'slide: right, onto: enemy', { '1-3': '..B.. W' }],
    ['B.WWB', 'step: right, convert: enclosed', { '1-2': '.BBBB W' }],
    ['B.WWB', 'step: right, capture: { target: enclosed, length: 1 }', { '1-2': '.BWWB W' }],
    ['B.WW.', 'step: right, copy: true, convert: adjacent', { '1-2': 'BBBW. W' }],
    ['BWW..', 'push: right', { '1-2': '.BWW. W' }],
    ['..BWW', 'push: right, off: true', { '3-4': '...BW W' }],
    ['BW.W.', 'shift: right', { '1-5': 'W.W.B W' }],
    ['W...B', 'step: right, off: true', { '5-off': 'W.... W' }],
    ['B..WW', 'step: right, then: { remove: enemy }', { '1-2x4': '.B..W W', '1-2x5': '.B.W. W' }],
    ['B...W', 'drop: stock, next-to: enemy', { 4: 'B..BW W' }],
  ])('from %s by { %s }', (setup, move, expected) => {
    expect(movesOf(gameOf(`board: { grid: [5, 1] }\nsetup: ${setup}\nmove: { ${move} }`))).toEqual(expected);
  });
});

describe('the catalogue', () => {
  it('makes a man jump, and ends his turn where he is crowned', async () => {
    const game = await loadGame('checkers:rows=2,height=5');
    expect(movesOf(game, '....../.m.m../M...../....../M..... B')).toEqual({
      '9x14': '..K.../...m../....../....../M..... W',
    });
  });

  it('passes in Othello only for lack of a move', async () => {
    expect(movesOf(await loadGame('othello'), 'WB../..../..../.... B')).toEqual({
      pass: 'WB../..../..../.... W',
    });
  });

  it('takes a hen into the hand as a chick, and promotes no dropped chick', async () => {
    expect(await after('dobutsu', 'l../.h./.G./..L S CGEE', '8-5')).toBe('l../.G./.../..L G GEECC');
    expect(await after('dobutsu', 'l../.../.../..L S C', 'C@3')).toBe('l.C/.../.../..L G -');
  });

  it('lets a lion win on the far row only where it is safe', async () => {
    const game = await loadGame('dobutsu');
    const isOver = (text: string) => game.moves(game.notation.parse(text)).length === 0;
    expect([isOver('L../.../..l/... G -'), isOver('L../.l./.../... G -')]).toEqual([true, false]);
  });

  it('mirrors the first stone of Hex when it is taken over', async () => {
    expect(await after('hex:swap=true', '.R./.../... B', 'swap')).toBe('.../B../... R');
  });
});

describe('notation', () => {
  it.each([
    ['hexapawn', 'BBB/.W./W.W B', ['1-5', 'a3xb2', 'a3b2', 'A3 - B2'], '.BB/.B./W.W W'],
    ['amazons:width=3,height=2', '..B/W.. W', ['4-5/4', 'a1-b1/a1', 'a1-b1 (a1)'], '..B/#W. B'],
    ['cram:width=3,height=1', '...', ['1+2', '2+1', 'a1-b1'], '##.'],
    ['dobutsu', 'l../.../.../..L S C', ['C@5', 'c*b3', '5'], 'l../.C./.../..L G -'],
  ])('of %s reads a move as people type it', async (name, position, spellings, expected) => {
    for (const move of spellings) expect(await after(name, position, move), move).toBe(expected);
  });

  it('reads hands in any order', async () => {
    const { notation } = await loadGame('dobutsu');
    expect(notation.format(notation.parse('l../.../.../..L G cC2G'))).toBe('l../.../.../..L G GGCc');
  });

  it.each([
    ['amazons:width=3,height=2', '..B/W.. W', '4-5', 'the turn is not complete. It can be 4-5/'],
    ['dobutsu', 'l../.../.../..L S CG', '5', 'it could mean G@b3 or C@b3'],
    ['hexapawn', 'BBB/.../WWW W', 'pass', 'the rules allow no pass here'],
    ['dobutsu', 'l../.../.../.LL S -', '1', 'the game gives only 1'],
    ['checkers', 'm...../....../....../M..... B', '1', 'point 1 is not in play'],
  ])('of %s at %s refuses %s', async (name, position, move, reason) => {
    await expect(after(name, position, move)).rejects.toThrow(reason);
  });
});

describe('a mistake', () => {
  const BASE = 'board: { grid: 3 }\npieces: [pawn, king]\n';

  it.each([
    ['setup: { pwan: a1 }', '3:10: unknown player or kind "pwan". Did you mean "pawn"?'],
    ['move: { step: forwrd }', '3:15: unknown direction "forwrd". Did you mean "forward"?'],
    ['move: { step: king, onto: enmy }', '3:27: unknown piece "enmy". Did you mean "enemy"?'],
    ['move: { step: king, become: kign }', '3:29: unknown kind of piece "kign". Did you mean "king"?'],
    ['move: { step: king, captrue: landed }', '3:21: unknown key "captrue". Did you mean "capture"?'],
    ['move: { step: king, capture: jumped }', '3:30: only a hop jumps a piece.'],
    ['move: { step: king, straight: true }', '3:21: straight says how a piece goes on, so it needs again.'],
    [
      'move: [{ drop: stock }, { step: king, to: enemy }]',
      '3:43: the move cannot land on what stands there.',
    ],
    [
      'move: { hop: king, capture: { target: jumped, late: true }, then: { push: king } }',
      '3:67: this could move a piece that is waiting for its late capture.',
    ],
    ['move: { drop: hand }', '3:15: nothing is ever in hand.'],
    ['goals: { reach: far-rwo }', '3:17: unknown point "far-rwo". Did you mean "far-row"?'],
    ['setup: { both: centre }', '3:16: two pieces start on point 5'],
  ])('such as %j is named with its place', (line, complaint) => {
    expect(() => gameOf(BASE + line)).toThrow(`g.yaml:${complaint}`);
  });
});

describe('the words about a game with pieces', () => {
  it.each([
    ['checkers', 'A man that moves to the far row becomes a king.'],
    ['checkers:width=8', 'the dark cells of an 8×4 grid. Black (at the bottom) moves first'],
    ['clobber', 'White moves first, then Black.'],
    ['domineering', 'For Vertical, a domino is dropped'],
    ['dobutsu', 'A player who has a lion on the far row wins, if no reply undoes it.'],
  ])('say of %s: %s', async (name, sentence) => {
    expect((await loadGame(name)).rules!.join(' ')).toContain(sentence);
  });
});

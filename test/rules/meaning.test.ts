// What each construct of the language does, on positions small enough to check by eye.
import { describe, expect, it } from 'vitest';
import { loadGame, readRules, variantOf } from '../../src/index.ts';

const gameOf = (text) => variantOf(readRules(`{ ${text} }`));

function movesOf(game, text) {
  const position = game.notation.parse(text);
  return game
    .moves(position)
    .map((next) => game.notation.formatMove(position, next))
    .sort()
    .join(' ');
}

function endingOf(game, text) {
  const position = game.notation.parse(text);
  return game.moves(position).length > 0
    ? 'open'
    : `${game.ending(position).outcome}: ${game.ending(position).reason}`;
}

describe('a move', () => {
  const ROW = 'board: { grid: [6, 1] }, setup: { Black: 1, White: 6 }';
  const SQUARE = 'board: { grid: 3 }, setup: { Black: 1, White: 9 }';

  it.each([
    [ROW, '{ step: horizontal }', '.B..W. B', '2-1 2-3'],
    [ROW, '{ step: right }', '.B..W. B', '2-3'],
    [ROW, '{ slide: horizontal }', '.B..W. B', '2-1 2-3 2-4'],
    [ROW, '{ slide: horizontal, farthest: true }', '..B..W B', '3-1 3-5'],
    [ROW, '{ hop: horizontal }', '..BW.. B', '3-5'],
    [ROW, '{ leap: [0, 3] }', '.BW... B', '2-5'],
    [ROW, '{ fly: true, to: { not: [1, 3] } }', '.B..W. B', '2-4 2-6'],
    [ROW, '{ fly: true, from: 3 }', '.B..W. B', ''],
    [ROW, '{ step: edges, touching: enemy }', '.B..W. B', ''],
    [ROW, '{ step: edges, touching: enemy }', '.BW... B', '2-1'],
    [ROW, '{ step: edges, when: { enemy: 5 } }', '.B...W B', ''],
    [ROW, '[{ step: left, player: White }, { step: right }]', '.B..W. B', '2-3'],
    [ROW, '[{ step: left, player: White }, { step: right }]', '.B..W. W', '5-4 5-6'],
    [SQUARE, '{ step: knight }', 'B../.../..W B', '1-6 1-8'],
    [SQUARE, '{ step: [diagonal, up] }', '.../.B./..W B', '5-1 5-2 5-3 5-7'],
    [
      'board: { hex: 3 }, setup: { Black: 1, White: 9 }',
      '{ step: edges }',
      '.../.B./..W B',
      '5-2 5-3 5-4 5-6 5-7 5-8',
    ],
    [
      'board: { points: [a, b, c, d], edges: [a>b>c, b-d] }, setup: { Black: a, White: c }',
      '{ step: edges }',
      '.B.W B',
      'b-c',
    ],
  ])('on %s by %s from %s is one of "%s"', (board, move, position, moves) => {
    expect(movesOf(gameOf(`${board}, move: ${move}`), position)).toBe(moves);
  });

  it('falls under gravity, and keeps off a banned point at first', () => {
    expect(movesOf(gameOf('board: { grid: [3, 2] }, drop: { gravity: true }'), 'W../BB. W')).toBe('2 6');
    const banned = gameOf('board: { grid: [3, 1] }, drop: { ban: centre }');
    expect([movesOf(banned, '...'), movesOf(banned, 'B..')]).toEqual(['1 3', '2 3']);
  });

  it('captures by closing a mill, but not from a mill while there is a choice', () => {
    const game = gameOf('board: { grid: [7, 1] }, drop: [2, 3], mills: { line: 2 }, setup: { White: 7 }');
    expect(movesOf(game, 'B..W..W B 1+2')).toBe('2x4 2x7 3 5 6');
    const three = gameOf(
      'board: { grid: [7, 1] }, drop: [2, 1], mills: { line: 2 }, setup: { White: [6, 7] }',
    );
    expect(movesOf(three, 'B..W.WW B 1+0')).toBe('2x4 3 5');
    const all = gameOf('board: { grid: [7, 1] }, drop: [2, 1], mills: { line: 2 }, setup: { White: 7 }');
    expect(movesOf(all, 'B....WW B 1+0')).toBe('2x6 2x7 3 4 5');
  });
});

describe('a goal', () => {
  it.each([
    ['{ line: 3 }', 'B.W/.B./W.B', 'loss: Black has 3 in a line'],
    ['{ line: 3, along: orthogonal }', 'B.W/.B./W.B', 'open'],
    ['{ line: 3, result: loss }', 'BBB/WW./...', 'win: Black has 3 in a line'],
    ['{ line: 3, player: White }', 'BBB/WW./...', 'open'],
    ['{ square: smallest }', 'BWB/W.W/B.B', 'open'],
    ['{ square: upright, name: it }', 'BWB/W.W/B.B', 'loss: Black has it'],
    ['{ square: upright }', 'WBW/B.B/WB.', 'open'],
    ['{ square: any, name: it }', 'WBW/B.B/WB.', 'loss: Black has it'],
    ['{ shape: [XOX] }', '.B./.W./.B.', 'loss: Black has the shape XOX'],
    ['{ pattern: { own: a1, empty: top } }', '.../..W/B.B', 'loss: Black has a listed pattern'],
    ['{ connect: [top, bottom] }', 'B.W/BBW/WB.', 'loss: Black has a chain from top to bottom'],
    ['{ connect: [top, bottom] }', 'B.W/.BW/.B.', 'open'],
    ['{ enclosed: corners, along: orthogonal }', 'WB./B../...', 'win: White has a token enclosed by enemies'],
  ])('%s makes %s "%s"', (goal, position, ending) => {
    expect(endingOf(gameOf(`board: { grid: 3 }, drop: unlimited, goals: ${goal}`), position)).toBe(ending);
  });

  it('is tested in the order of the file', () => {
    const goals = ['{ line: 3 }', '{ line: 2, result: loss, along: diagonal }'];
    const endings = [goals, goals.toReversed()].map((list) =>
      endingOf(gameOf(`board: { grid: 3 }, drop: unlimited, goals: [${list.join()}]`), 'BWW/.B./..B'),
    );
    expect(endings).toEqual(['loss: Black has 3 in a line', 'win: Black has 2 in a line']);
  });
});

describe('the symmetries', () => {
  it.each([
    ['teeko', 8],
    ['teeko:moves=knight,ban=centre', 8],
    ['mu-torere', 16],
    ['six-mens-morris', 16],
    ['connect-four', 2],
    ['hex', 2],
    ['pong-hau-ki', 2],
    ['impartial-tak:size=4+5', 4],
  ])('of %s number %i', async (name, count) => {
    expect((await loadGame(name)).symmetries).toHaveLength(count);
  });

  it('are only those that keep every rule', () => {
    const count = (rule) => gameOf(`board: { grid: 3 }, drop: 2, ${rule}`).symmetries.length;
    const rules = ['move: { step: up }', 'move: { step: vertical }', 'goals: { pattern: { own: [1, 2] } }'];
    expect(rules.map(count)).toEqual([2, 4, 1]);
  });
});

import { describe, expect, it } from 'vitest';
import { annotate, defineGame, loadGame, openTable, probe } from '../../src/index.ts';

const noughts = await openTable(await loadGame('tic-tac-toe'));
const one = async (text, options = {}, table = noughts) => (await annotate(table, text, options)).games[0];

describe('a game', () => {
  it('gets marks, best moves and a summary', async () => {
    const { moves, summary, end } = await one('5 2 1 9 3 7 4 6 8');
    expect(moves.map(({ mark }) => mark)).toEqual(['', '??', '', '!', '?=', '!!', '??', '?=!', '']);
    expect(moves[1].best).toEqual({
      moves: ['1', '3', '7', '9'],
      after: { value: 'draw', plies: null },
      next: 0,
    });
    expect(summary.decisive).toBe(8);
    expect(summary.players[1]).toEqual({
      name: 'O',
      choices: 4,
      best: 2,
      accuracy: 0.5,
      winsThrown: 1,
      drawsThrown: 1,
      forced: 2,
      forcedFound: 1,
    });
    expect(end.reason).toBeDefined();
  });

  it('has refutations that are best play to the end', async () => {
    const { position, refutation } = (await one('5 2')).moves[1];
    let at = position;
    for (const name of refutation.moves) {
      const { plies, moves } = await probe(noughts, at);
      const move = moves.find((candidate) => candidate.move === name);
      expect(move.plies).toBe(plies);
      at = move.position;
    }
    expect([refutation.moves.length, refutation.after]).toEqual([5, { value: 'loss', plies: 0 }]);
  });

  it('has a * line that stops where the best move is not unique', async () => {
    const { lines } = await one('1 2 3', { linesAt: [0, 'end'] });
    expect(lines.map(({ ply, moves }) => [ply, moves])).toEqual([
      [0, []],
      [3, ['5', '8']],
    ]);
  });

  it('may begin outside the table', async () => {
    const covers = (position) => noughts.game.moves(position).length <= 7;
    const { opening, moves, summary } = await one('5 2 1 8', { covers });
    expect(opening.map(({ move }) => move)).toEqual(['5', '2']);
    expect(moves.map(({ ply }) => ply)).toEqual([3, 4]);
    expect(summary.decisive).toBeNull();
  });

  it('credits a dictated move to the player who chose it', async () => {
    const game = defineGame({
      start: 'start',
      key: (position) => position,
      moves: (position) => ({ start: ['good', 'bad'], bad: ['end'] })[position] ?? [],
      turn: (position) => (position === 'start' || position === 'end' ? 0 : 1),
      dictated: (position) => position === 'start',
    });
    const { moves, summary } = await one('good', {}, await openTable(game));
    expect(moves[0]).toMatchObject({ side: 0, chooser: 1, mark: '???!', best: { moves: ['bad'] } });
    expect(summary.players.map(({ winsThrown }) => winsThrown)).toEqual([0, 1]);
  });

  it('alternates sides where positions do not say', async () => {
    const { moves } = await one('Start: 5\n4 3 0', {}, await openTable(await loadGame('subtract')));
    expect(moves.map(({ side, mark }) => [side, mark])).toEqual([
      [0, '!!'],
      [1, ''],
      [0, '!!'],
    ]);
  });
});

describe('a file', () => {
  it('names the place of a fault, and annotates the rest', async () => {
    const { games, summary } = await annotate(noughts, '5 1 9\n\n# Game 2\n1 2\n2 5\n\n5 2 1');
    expect(games[1].error.message).toBe(
      'record:5: game 2, ply 3: 2 cannot be played: 2 is occupied; X can play only 3, 4, 5, 6, 7, 8 or 9.',
    );
    expect(games.map(({ moves }) => moves.length)).toEqual([3, 2, 3]);
    expect(summary).toMatchObject({ games: 3, faults: 1, plies: 8, gamesWithMistakes: 2 });
  });

  it('totals players by name, and audits the commentator', async () => {
    const text = 'X: Ann\nO: Bob\n5 2! 1 9 forced\n\nX: Bob\nO: Ann\n1 2 loses 5\n\ngame\n5 2';
    const { games, summary } = await annotate(noughts, text);
    expect(games.map((game) => game.summary.audit?.unremarked)).toEqual([[2], [], undefined]);
    expect(summary.players.map(({ name, choices }) => [name, choices])).toEqual([
      ['Ann', 3],
      ['Bob', 4],
      ['X', 1],
      ['O', 1],
    ]);
    expect(summary.audit).toEqual({
      games: 2,
      claims: { good: { loses: 1 }, forced: { holds: 1 }, loses: { holds: 1 } },
      losingMoves: 2,
      unremarked: 1,
      gamesWithUnremarked: 1,
      gamesWithLosingMove: 2,
      lastLosingMoveFound: 1,
    });
  });
});

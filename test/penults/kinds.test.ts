import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkPenult, defineGame, find, kindsOf, loadGame, openTable } from '../../src/index.ts';
import { gameOf, randomRules } from '../random-rules.ts';

async function kindsAt(name, text?) {
  const game = await loadGame(name);
  const position = text === undefined ? game.start : game.notation.parse(text);
  return kindsOf(game, position, await (await openTable(game)).value(position));
}

async function found(table, query) {
  const positions = [];
  for await (const each of find(table, query)) positions.push(each);
  return positions;
}

describe('the kinds of position', () => {
  it.each([
    ['subtract:heap=0', ['terminal', 'mate-in-0']],
    ['subtract:heap=3', ['ult']],
    ['subtract:heap=4', ['penult', 'mate-in-1']],
    ['subtract:heap=5', []],
    ['subtract:heap=20', ['mate-in-5']],
    ['wythoff:heaps=8+13', ['mate-in-5']],
    ['nim:heaps=3+5+6', ['mate-in-7']],
  ])('of %s are %j', async (name, kinds) => {
    expect(await kindsAt(name)).toEqual(kinds);
  });

  it('name the player whom a fork favours', async () => {
    expect(await kindsAt('tic-tac-toe', '.OX/XX./..O O')).toEqual(['left-penult', 'mate-in-1']);
    expect(await kindsAt('tic-tac-toe', 'OX./XOX/O.. X')).toEqual(['right-penult', 'mate-in-1']);
  });

  it('call a drawn full board terminal', async () => {
    expect(await kindsAt('tic-tac-toe', 'XOX/XOO/OXX')).toEqual(['terminal']);
  });

  it('count a misère penult as mate-in-1', async () => {
    expect(await kindsAt('notakto', '##./##./...')).toEqual(['penult', 'mate-in-1']);
  });

  it('are what find selects', async () => {
    const table = await openTable(await loadGame('tapatan'));
    const all = await found(table, {});
    for (const kind of ['terminal', 'ult', 'penult', 'left-penult', 'right-penult', 'mate-in-2']) {
      const named = all.filter((each) => kindsOf(table.game, each.position, each).includes(kind));
      expect(await found(table, { kind }), kind).toEqual(named);
    }
  });

  it('are refused with a hint when misspelt, and without sides where the game is impartial', async () => {
    const table = await openTable(await loadGame('notakto'));
    await expect(found(table, { kind: 'penlut' })).rejects.toThrow('Did you mean "penult"?');
    await expect(found(table, { kind: 'left-penult' })).rejects.toThrow('has no left and right');
  });
});

describe('checking a penult', () => {
  it.each([false, true])('agrees with the table on random rules (tokens move: %s)', (moves) =>
    fc.assert(
      fc.asyncProperty(randomRules({ moves }), async (text) => {
        const game = gameOf(text);
        for (const { position, ...value } of await found(await openTable(game), { sample: 80 }))
          expect(checkPenult(game, position).isPenult).toBe(
            kindsOf(game, position, value).includes('mate-in-1'),
          );
      }),
      { seed: 8, numRuns: 20 },
    ),
  );

  it.each([
    ['#../.../..#', { cause: 'safe', move: '5' }],
    ['#../#../...', { cause: 'wins', move: '7' }],
    ['###/.../...', { cause: 'over' }],
  ])('shows why %s is none', async (board, proof) => {
    const game = await loadGame('impartial-tak:size=3');
    expect(checkPenult(game, game.notation.parse(board))).toMatchObject({ isPenult: false, ...proof });
  });

  it('answers every move of one', async () => {
    const game = await loadGame('impartial-tak:size=3');
    const position = game.notation.parse('#../.#./..#');
    const { answers } = checkPenult(game, position);
    expect(answers.map(({ move }) => move)).toEqual(['2', '3', '4', '6', '7', '8']);
    for (const { move, reply } of answers)
      expect(game.moves(game.notation.parseMove(game.notation.parseMove(position, move), reply))).toEqual([]);
  });

  it('needs no table', () => {
    const endless = defineGame({
      start: 4,
      moves: (n) => (n === 0 ? [] : n === 4 ? [1, 2] : [0, n + 4]),
      key: (n) => n,
    });
    expect(checkPenult(endless, 4).isPenult).toBe(true);
  });
});

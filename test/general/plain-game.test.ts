// What `engine: 'general'` rests on. Each game here has a fast part that lies, and an interpreter that does not.
import { describe, expect, it } from 'vitest';
import { loadGame, openTable, probe, prove, solve, withQuietLimit } from '../../src/index.ts';
import { verify } from '../../src/node/index.ts';
import { filesOf, shelfOf } from '../store/shelf.ts';

const GENERAL = { engine: 'general' };

function refuse(): never {
  throw new Error('only the plain moves may be used');
}

const outcomeOf = async (table, position) => {
  const { value, plies } = await table.value(position);
  return { value, plies };
};

describe('the general engine, when it is asked for,', () => {
  it.each(['hexapawn', 'tapatan'])('takes every move of %s from the interpreter', async (name) => {
    const real = await loadGame(name);
    const game = { ...real, moves: refuse, unmoves: real.unmoves && refuse };
    const expected = await outcomeOf(await solve(real), real.start);
    expect(await probe(await solve(game, GENERAL))).toMatchObject(expected);
    expect(await prove(game, game.start, { ...GENERAL, useTables: false })).toMatchObject(expected);
    const [limited, same] = [withQuietLimit(game, 2), withQuietLimit(real, 2)];
    expect(await probe(await solve(limited, GENERAL))).toMatchObject(
      await outcomeOf(await solve(same), same.start),
    );
  });

  it('refuses an index by a symmetry that the moves do not have', async () => {
    const real = await loadGame('tapatan');
    const cornerless = (position) => real.moves(position).filter(({ opponent }) => (opponent[0] & 1) === 0);
    const game = { ...real, plain: () => ({ ...real, moves: cornerless, unmoves: undefined }) };
    await expect(solve(game, GENERAL)).rejects.toMatchObject({ code: 'internal' });
  });

  it('searches without symmetries', async () => {
    const real = await loadGame('hexapawn');
    const symmetries = [real.symmetries[0], { kind: 'other', apply: refuse }];
    const game = { ...real, plain: () => ({ ...real.plain(), symmetries }) };
    expect(await prove(game, game.start, GENERAL)).toMatchObject({ value: 'loss', plies: 6 });
  });

  it('explores with the interpreter from a position that a stored table lacks', async () => {
    const game = await loadGame('hexapawn');
    const shelf = shelfOf(await filesOf(game));
    const table = await openTable(game, shelf.options(GENERAL));
    const text = game.notation.format(game.start);
    const unreached = game.notation.parse(`${text.slice(0, 4)}.../.${text.slice(9)}`);
    expect(await table.value(unreached)).toEqual(await (await openTable(game)).value(unreached));
    expect(shelf.solved).toEqual(['explored-1']);
  });

  it('stores a table that verify finds', async () => {
    const game = await loadGame('hexapawn');
    const shelf = shelfOf(await filesOf(game, GENERAL));
    expect(await verify(game, shelf.options())).toMatchObject({ sound: true, complete: true });
  });
});

describe('verify', () => {
  it.each(['hexapawn', 'tapatan'])('takes every move of %s from the interpreter', async (name) => {
    const real = await loadGame(name);
    const options = shelfOf(await filesOf(real)).options();
    const plain = real.plain();
    const fewer = { ...plain, moves: (position) => plain.moves(position).slice(0, 1) };
    expect((await verify(real, options)).sound).toBe(true);
    expect((await verify({ ...real, plain: () => fewer }, options)).faults[0].code).toBe('wrong-value');
  });
});

import { describe, expect, it } from 'vitest';
import { probe } from '../../src/analysis/probe.ts';
import { loadGame } from '../../src/games/catalogue.ts';
import { openTable } from '../../src/solve/solve.ts';
import { SlicedSearch } from '../../src/web/worker/search.ts';

const OPTIONS = { maxMemory: 2 ** 28, useTables: false };

describe('a search in slices', () => {
  it('rules out no outcome before it has proved anything', async () => {
    const game = await loadGame('nine-mens-morris');
    const search = await SlicedSearch.open(game, OPTIONS);
    const { probe: found, isFinished } = await search.advance(game.start);
    expect([isFinished, found.established.possible]).toEqual([false, ['win', 'draw', 'loss']]);
    await search.close();
  });

  it('agrees with the table after it has been broken off for another position', async () => {
    const game = await loadGame('connect-four');
    const search = await SlicedSearch.open(game, { ...OPTIONS, engine: 'general' });
    const later = ['1', '1', '2', '2', '5', '5', '4', '4'].reduce(
      (from, move) => game.notation.parseMove(from, move),
      game.start,
    );
    await search.advance(game.start);
    while (!(await search.advance(later)).isFinished);
    const valuesOf = ({ moves }) =>
      Object.fromEntries(moves.map(({ move, value, plies }) => [move, [value, plies]]));
    expect(valuesOf((await search.advance(later)).probe)).toEqual(
      valuesOf(await probe(await openTable(game), later)),
    );
    await search.close();
  });
});

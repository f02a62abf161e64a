// A derived fact that is false must stop the engine that rests on it. Here such facts are planted.
import { describe, expect, it } from 'vitest';
import { ReachedSpace } from '../../src/engines/compiled/space.ts';
import { openTable, readRules, variantOf } from '../../src/index.ts';
import { programOf, withProgram } from '../../src/program/source.ts';
import { CompiledSearch } from '../../src/search/compiled-search.ts';

const gameOf = (rules: string) => variantOf(readRules(`{ board: { grid: 3 }, ${rules} }`));
const PAWNS = 'setup: { both: home-row }, move: [{ step: forward }, { step: forward-diagonal, onto: enemy }]';
const [IDENTITY, UPSIDE_DOWN] = [
  [0, 1, 2, 3, 4, 5, 6, 7, 8],
  [6, 7, 8, 3, 4, 5, 0, 1, 2],
];

function withIndex(game, change) {
  const source = programOf(game);
  const index = { ...source.facts.index(), ...change(source.facts.index()) };
  return { ...source, facts: { ...source.facts, index: () => index } };
}

describe('a false fact', () => {
  it.each([
    ['symmetry', { symmetries: [IDENTITY, UPSIDE_DOWN] }],
    ['swap of colours', { colourSwap: IDENTITY }],
  ])('that is a %s stops a solve and a search before they begin', async (_, planted) => {
    const game = gameOf(PAWNS);
    const source = withIndex(game, () => planted);
    const fault = { code: 'internal', message: expect.stringContaining('does not carry moves to moves') };
    await expect(ReachedSpace.open(game, source, {})).rejects.toMatchObject(fault);
    await expect(
      CompiledSearch.open(source, { bytes: 2 ** 16, threads: { count: 1 } }),
    ).rejects.toMatchObject(fault);
  });

  it('that is a symmetry of a game of tokens stops a solve', async () => {
    const [game, even] = ['up', 'king'].map((step) =>
      gameOf(`setup: { Black: 7, White: 8 }, move: { step: ${step} }`),
    );
    const planted = withProgram({ ...game, symmetries: even.symmetries }, () => programOf(even));
    await expect(openTable(planted)).rejects.toMatchObject({ code: 'internal' });
  });

  it.each(['reachable', 'all'])(
    'that is an order of levels stops the exploring of %s positions',
    async (coverage) => {
      const game = gameOf(PAWNS);
      const source = withIndex(game, ({ levels }) => ({
        levels: {
          ...levels,
          weights: levels.weights.map((some) => some.map((weight) => -weight)),
          base: levels.highest - levels.base,
        },
      }));
      await expect(
        ReachedSpace.open(game, source, { coverage }).then(() => 'explored'),
      ).rejects.toMatchObject({
        code: 'internal',
        message: expect.stringMatching(/^a move leads from level \d+ down to level \d+/),
      });
    },
  );
});

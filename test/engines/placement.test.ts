import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tiersOf } from '../../src/core/space.ts';
import { placementEngine } from '../../src/engines/placement/engine.ts';
import { loadGame, openTable, solve } from '../../src/node/index.ts';
import { gameOf, randomRules } from '../random-rules.ts';
import { expectAgreement, firstDifference } from './twins.ts';

const agreeOn = (game) => expectAgreement(game, placementEngine, 'by-occupied');
const indexesOf = (game) => tiersOf(game.space).reduce((sum, { size }) => sum + size, 0);

describe('the placement engine', () => {
  it('agrees with the general engine on every position of random rules', async () => {
    let tiers = 0;
    await fc.assert(
      fc.asyncProperty(
        randomRules({ moves: false }).filter((text) => indexesOf(gameOf(text)) < 8000),
        async (text) => {
          tiers += await agreeOn(gameOf(text));
        },
      ),
      {
        seed: Number(process.env.SEED ?? 1974),
        numRuns: Number(process.env.RUNS ?? 100),
        endOnFailure: true,
      },
    );
    expect(tiers).toBeGreaterThan(300);
  });

  it.each([
    [
      '30 points with owners',
      '{ board: { grid: [6, 5] }, drop: [2, 1], goals: [{ shape: [XOX] }, { line: 2 }] }',
    ],
    [
      '30 shared points',
      '{ shared: true, board: { grid: [10, 3] }, drop: 4, goals: { connect: [top, bottom] } }',
    ],
    ['tall columns', '{ board: { grid: [3, 10] }, drop: { tokens: 5, gravity: true }, goals: { line: 3 } }'],
    ['many symmetries', '{ shared: true, board: { star: 14 }, drop: unlimited, goals: { line: 3 } }'],
  ])('agrees with the general engine on %s', async (_, text) => {
    expect(await agreeOn(gameOf(text))).toBeGreaterThan(0);
  });

  it('gives the same values on any number of threads', async () => {
    const game = await loadGame('connect-four:width=6,height=4');
    const tier = tiersOf(game.space!).at(-4)!;
    const [alone, together] = await Promise.all(
      [1, 3].map(async (threads) => (await openTable(game, { threads, save: false })).tierValues(tier)),
    );
    expect(firstDifference(alone, together)).toBe(-1);
  });

  it('finds that Connect Four on 5×4 is a draw', async () => {
    const game = await loadGame('connect-four:width=5,height=4');
    expect(await (await solve(game, { save: false })).value(game.start)).toEqual({
      value: 'draw',
      plies: null,
    });
  });
});

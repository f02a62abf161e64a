import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tiersOf } from '../../src/core/space.ts';
import { matrixEngine } from '../../src/engines/matrix/engine.ts';
import { loadGame, openTable, planSolve } from '../../src/node/index.ts';
import { gameOf, randomRules } from '../random-rules.ts';
import { expectAgreement, firstDifference } from './twins.ts';

const agreeOn = (game) => expectAgreement(game, matrixEngine, 'by-opponent');

describe('the matrix engine', () => {
  it('agrees with the general engine on every position of random rules', async () => {
    let tiers = 0;
    await fc.assert(
      fc.asyncProperty(randomRules({ moves: true }), async (text) => {
        tiers += await agreeOn(gameOf(text));
      }),
      {
        seed: Number(process.env.SEED ?? 1999),
        numRuns: Number(process.env.RUNS ?? 100),
        endOnFailure: true,
      },
    );
    expect(tiers).toBeGreaterThan(300);
  });

  it.each([
    [
      'several strips of columns',
      '{ board: { grid: [6, 3] }, setup: { Black: [1], White: [8, 9, 17] }, move: [{ step: king, to: { not: 2 } }], goals: [{ enclosed: all, along: orthogonal, result: loss }] }',
    ],
    [
      'more than 30 points',
      '{ board: { grid: [6, 6] }, drop: [2, 1], move: [{ slide: orthogonal, farthest: true }, { step: diagonal }], goals: [{ shape: [XOX] }, { enclosed: corners }] }',
    ],
    [
      'drops alone, on more than 30 points',
      '{ board: { grid: [8, 4] }, drop: [2, 1], goals: { line: 2 }, stuck: draw }',
    ],
    [
      'captures on a large board',
      '{ board: { grid: [5, 3] }, setup: { Black: [1, 3], White: [7, 9, 15] }, move: { step: orthogonal }, mills: { line: 2, along: diagonal }, goals: { fewer: 2 } }',
    ],
  ])('agrees with the general engine on %s', async (_, text) => {
    expect(await agreeOn(gameOf(text))).toBeGreaterThan(0);
  });

  it('hands a tier with more distances than a byte holds to the general engine', async () => {
    const path = (name) => Array.from({ length: 140 }, (_, i) => `${name}${i}`);
    const [points, edges] = [[...path('a'), ...path('b')], ['a', 'b'].map((name) => path(name).join('>'))];
    const game = gameOf(
      JSON.stringify({
        board: { points, edges },
        setup: { Black: 'a0', White: 'b0' },
        move: { step: 'edges' },
      }),
    )!;
    const table = await openTable(game, { engine: 'matrix', save: false });
    expect(await table.value(game.start)).toEqual({ value: 'loss', plies: 278 });
  });

  it('gives the same values on any number of threads', async () => {
    const game = await loadGame('teeko:goals=78');
    const [alone, together] = await Promise.all(
      [1, 3].map(async (threads) => (await openTable(game, { threads, save: false })).load()),
    );
    for (const tier of tiersOf(alone.space))
      expect(firstDifference(alone.tierValues(tier), together.tierValues(tier))).toBe(-1);
  });

  it('is chosen from the structure of the rules', async () => {
    const game = gameOf(
      '{ board: { grid: 5 }, drop: 3, move: { step: knight }, goals: { shape: [XX, X.] } }',
    )!;
    const plan = await planSolve(game, { save: false });
    expect(plan.tiers.find(({ name }) => name === '3v3')?.engine).toBe('matrix');
  });
});

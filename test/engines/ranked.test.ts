import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rankedEngine } from '../../src/engines/ranked/engine.ts';
import { loadGame, planSolve } from '../../src/node/index.ts';
import { gameOf, randomRules } from '../random-rules.ts';
import { expectAgreement } from './twins.ts';

const agreeOn = (game) => expectAgreement(game, rankedEngine, 'by-opponent');

describe('the ranked engine', () => {
  it('agrees with the general engine on every position of random rules', async () => {
    let tiers = 0;
    await fc.assert(
      fc.asyncProperty(randomRules({ moves: true }), async (text) => {
        tiers += await agreeOn(gameOf(text));
      }),
      {
        seed: Number(process.env.SEED ?? 1993),
        numRuns: Number(process.env.RUNS ?? 100),
        endOnFailure: true,
      },
    );
    expect(tiers).toBeGreaterThan(300);
  });

  it.each([
    [
      'more than 32 points, and steps with conditions',
      '{ board: { grid: [6, 6] }, drop: [2, 1], move: [{ slide: orthogonal, farthest: true }, { step: diagonal }], goals: [{ shape: [XOX] }, { enclosed: corners }] }',
    ],
    [
      'all 64 points',
      '{ board: { grid: 8 }, drop: [2, 1], move: { step: knight }, goals: { line: 2 }, stuck: draw }',
    ],
    [
      'connections among other goals',
      '{ board: { hex: [3, 3] }, drop: 3, move: { step: edges }, mills: { line: 3 }, goals: [{ enclosed: [1] }, { connect: [[1, 2, 3], [7, 8, 9]], player: Black }, { connect: [[1, 4, 7], [3, 6, 9]], result: loss }] }',
    ],
    [
      'connections across more than 32 points',
      '{ board: { grid: [18, 2] }, drop: [2, 1], move: { step: king }, goals: { connect: [top, bottom] } }',
    ],
    [
      'captures and flying',
      '{ board: { grid: [4, 3] }, drop: 4, move: [{ step: orthogonal }, { fly: true, tokens: 2 }], mills: { line: 3 }, goals: { fewer: 2 } }',
    ],
    [
      'a player who steps while the other drops',
      '{ board: { grid: [4, 3] }, drop: [2, 4], move: { step: king }, mills: { line: 2, along: diagonal }, goals: { fewer: 2 } }',
    ],
  ])('agrees with the general engine on %s', async (_, text) => {
    expect(await agreeOn(gameOf(text))).toBeGreaterThan(0);
  });

  it('is chosen for crowded boards, and not for sparse ones', async () => {
    const engineOf = async (name, tier) =>
      (await planSolve(await loadGame(name), { save: false })).tiers.find((one) => one.name === tier)!.engine;
    expect(await engineOf('nine-mens-morris:tokens=6', '6v6')).toBe('ranked');
    expect(await engineOf('teeko', '4v4')).toBe('matrix');
  });
});

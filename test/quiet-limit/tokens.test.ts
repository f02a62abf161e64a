import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tiersOf } from '../../src/core/space.ts';
import { listTables, loadGame, planSolve, solve, withQuietLimit } from '../../src/node/index.ts';
import { scratchFolder } from '../command-line.ts';
import { gameOf, randomRules, withOwnMoves } from '../random-rules.ts';

const settings = (runs: number) => ({
  seed: Number(process.env.SEED ?? 1950),
  numRuns: Number(process.env.RUNS ?? runs),
  endOnFailure: true,
});

/** Tokens with owners on a grid, which may also step up, and never step down. */
const oneWayRules = fc
  .tuple(
    randomRules({ moves: true }).map((text) => JSON.parse(text)),
    fc.constantFrom(['up'], ['up', 'horizontal'], ['up', 'horizontal']),
    fc.constantFrom(undefined, undefined, 'Black', 'White'),
  )
  .filter(([file]) => file.board.grid && !file.shared)
  .map(([file, step, player]) => {
    const others = player ? file.move.map((move) => ({ ...move, player })) : [];
    return JSON.stringify({ ...file, move: [{ step }, ...others] });
  })
  .filter((text) => gameOf(text) !== undefined);

const SIDEWAYS_AND_UP =
  '{ board: { grid: [4, 3] }, drop: 3, move: { step: [up, horizontal] }, mills: { line: 3 }, goals: { fewer: 2 } }';

async function digestsOf(game, options) {
  const tables = scratchFolder();
  await solve(game, { tables, threads: 1, ...options });
  return (await listTables({ tables })).tables.map(({ digest }) => digest);
}

/** Solves a game in each of some ways, of which a number cuts the largest tier into so many shards. Returns the engines. */
async function expectGeneralValues(game, ways: (string | number)[], threads = 1) {
  const [expected, engines] = [await digestsOf(withOwnMoves(game), { engine: 'general' }), []];
  const largest = Math.max(...tiersOf(game.space).map(({ size }) => size));
  const onPlan = ({ tiers }) =>
    engines.push(...tiers.map(({ engine, shardSize }) => (shardSize ? `${engine} in shards` : engine)));
  for (const way of ways) {
    const how = typeof way === 'string' ? { engine: way } : { shardSize: Math.ceil(largest / way) };
    expect(await digestsOf(game, { ...how, threads, onPlan })).toEqual(expected);
  }
  return new Set(engines);
}

describe('steps that cannot be taken back, under a quiet limit', () => {
  it('have the values of the general engine on random rules, in memory and in any shards', async () => {
    const limits = fc.constantFrom(1, 2, 3, 5, 300);
    const [parts, threads] = [fc.integer({ min: 2, max: 6 }), fc.integer({ min: 1, max: 3 })];
    const property = fc.asyncProperty(
      oneWayRules,
      limits,
      parts,
      threads,
      async (text, limit, cuts, count) => {
        const engines = await expectGeneralValues(
          withQuietLimit(gameOf(text), limit),
          ['ranked', cuts],
          count,
        );
        expect(engines).toContain('ranked');
      },
    );
    await fc.assert(property, settings(25));
  });

  it('have them where captures are spoiled', async () => {
    await expectGeneralValues(withQuietLimit(gameOf(SIDEWAYS_AND_UP), 3), ['ranked', 3]);
  });

  it('go to a fast engine', async () => {
    const game = withQuietLimit(gameOf(SIDEWAYS_AND_UP.replace('[4, 3]', '[5, 4]')), 3);
    const large = (await planSolve(game, { save: false })).tiers.filter(
      ({ positions }) => positions > 10_000,
    );
    expect(new Set(large.map(({ engine }) => engine))).toEqual(new Set(['matrix', 'ranked']));
  });
});

describe('shared tokens under a quiet limit', () => {
  it('have the values of the general engine, in memory and in shards', async () => {
    const game = withQuietLimit(await loadGame('notakto:size=4'), 2);
    expect(await expectGeneralValues(game, ['placement', 5], 2)).toEqual(
      new Set(['placement', 'placement in shards']),
    );
  });
});

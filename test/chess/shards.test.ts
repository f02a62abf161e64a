import { describe, expect, it } from 'vitest';
import { loadGame, openTable } from '../../src/index.ts';
import * as node from '../../src/node/index.ts';
import { scratchFolder } from '../command-line.ts';
import { firstDifference } from '../engines/twins.ts';

describe('a pawnless ending in shards', () => {
  it.each([
    ['KRK', 60_000, 1],
    ['KRvKN', 3_000_000, 1],
    ['KQvKQ', 4_000_000, 2],
    ['KBBK', 1_000_000, 1],
    ['KQvKR,quiet-limit=30', 4_000_000, 1],
  ])('%s has the values that it has in memory', async (name, shardSize, threads) => {
    const game = await loadGame(`chess:${name}`);
    const [tier, engines] = [game.space.tierOf(game.start), []];
    const onPlan = ({ tiers }) => engines.push(tiers.at(-1).engine);
    const sharded = await node.openTable(game, { tables: scratchFolder(), shardSize, threads, onPlan });
    const whole = await openTable(game);
    expect(firstDifference(await sharded.tierValues(tier), await whole.tierValues(tier))).toBe(-1);
    expect(engines).toEqual(['chess-shards']);
  });
});

describe('six men', () => {
  it('have an index beyond 32 bits, and a plan within 8 GiB', async () => {
    const game = await loadGame('chess:KRNvKNN');
    const position = game.notation.parse('6k1/5n2/8/8/8/5n2/1RK5/1N6 b');
    const tier = game.space.tierOf(position);
    const index = tier.indexOf(position);
    expect(index).toBeGreaterThan(2 ** 32);
    const images = game.symmetries.map((symmetry) => game.key(symmetry.apply(position)));
    expect(images).toContain(game.key(tier.positionAt(index)));
    const plan = await node.planSolve(game, { tables: scratchFolder(), maxMemory: 2 ** 33 });
    expect(plan.tiers.at(-1).engine).toBe('chess-shards');
    expect(plan.bytes).toBeLessThan(2 ** 33);
  });

  it.each([
    ['chess:KRPvKRP', /6 without pawns/],
    ['chess:men=6', /one at a time/],
  ])('are refused in %s', async (name, message) => {
    await expect(loadGame(name)).rejects.toThrow(message);
  });
});

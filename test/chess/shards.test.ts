import { describe, expect, it } from 'vitest';
import { heldValue } from '../../src/core/quiet-limit.ts';
import { readAll, readerOf, tiersOf } from '../../src/core/space.ts';
import { kingsEngine } from '../../src/engines/kings/engine.ts';
import { generalEngine } from '../../src/engines/general/engine.ts';
import { loadGame, openTable } from '../../src/index.ts';
import { diskStore } from '../../src/node/disk-store.ts';
import * as node from '../../src/node/index.ts';
import { scratchFolder } from '../command-line.ts';
import { firstDifference } from '../engines/twins.ts';

function expectAllCells(placements) {
  const { locations, ordinaryCount, count } = placements;
  expect(locations.reduce((a, b) => Math.max(a, b)) >> 3).toBe(ordinaryCount - 1);
  expect(placements.enPassantOf(count)).toBeUndefined();
  if (count > ordinaryCount) expect(placements.enPassantOf(count - 1)).toBeDefined();
}

describe('an ending in shards', () => {
  it.each([
    ['KRK', 60_000, 1],
    ['KRvKN', 3_000_000, 1],
    ['KQvKQ', 4_000_000, 2],
    ['KBBK', 1_000_000, 1],
    ['KQvKR,quiet-limit=30', 4_000_000, 1],
    ['KPK', 100_000, 1],
    ['KPvKP', 5_000_000, 2],
    ['KRvKP,quiet-limit=9', 3_000_000, 1],
  ])('%s has the values that it has in memory', async (name, shardSize, threads) => {
    const game = await loadGame(`chess:${name}`);
    const [tier, planned] = [game.space.tierOf(game.start), []];
    const onPlan = ({ tiers }) => planned.push(tiers.at(-1));
    const sharded = await node.openTable(game, { tables: scratchFolder(), shardSize, threads, onPlan });
    const whole = await openTable(game);
    expect(firstDifference(await sharded.tierValues(tier), await whole.tierValues(tier))).toBe(-1);
    expect(planned).toMatchObject([{ engine: 'chess', shardSize }]);
  });

  it.each([
    ['mates of any length', undefined, (plies) => plies + 2 * (plies % 7) * 61],
    ['a limit whose values outgrow a byte', 200, (plies) => (plies > 10 ? 201 : plies)],
  ])('agrees with the general engine on %s', async (_, quietLimit, stretch) => {
    const game = await loadGame('chess:KPK');
    const [{ space }, real] = [game, await (await openTable(game)).load()];
    // No ending this small lasts so long, so the mates after a promotion are made to.
    function valuesOf(dependency) {
      const { palette, symbols } = real.tierValues(dependency);
      return {
        palette: palette.map((value) => (value?.plies ? { ...value, plies: stretch(value.plies) } : value)),
        symbols,
      };
    }
    const tier = space.tierOf(game.start);
    const task = {
      game,
      space,
      tier,
      quietLimit,
      valuesOf,
      readerOf: async (one) => readerOf(valuesOf(one)),
      tick: async () => {},
    };
    const scratch = diskStore(scratchFolder()).open(game).disk.scratch(tier);
    const history = [];
    // Each job has a solver of its own, as on a cluster, and the jobs of a round run backward.
    const open = async () => (await kingsEngine.open({ count: 1 })).shard(task, scratch, 200_000);
    const sharded = await open();
    while (!sharded.isOver(history)) {
      let sum = 0;
      for (let shard = sharded.shards - 1; shard >= 0; shard--)
        sum += await (await open()).work(shard, history);
      history.push(sum);
    }
    const found = await readAll(sharded.result(history));
    const { palette, symbols } = await (await generalEngine.open({ count: 1 })).solve(task);
    const held = palette.map((value) => value && heldValue(value, quietLimit ?? Infinity));
    expect(found.symbols).toBeInstanceOf(Uint16Array);
    expect(firstDifference(found, { palette: held, symbols })).toBe(-1);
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
    expect(plan.tiers.at(-1)).toMatchObject({ engine: 'chess', shardSize: expect.any(Number) });
    expect(plan.bytes).toBeLessThan(2 ** 33);
  });

  it('have a plan within 8 GiB with pawns', async () => {
    const plan = await node.planSolve(await loadGame('chess:KPPvKPP'), {
      tables: scratchFolder(),
      maxMemory: 2 ** 33,
    });
    expect(plan.tiers.at(-1)).toMatchObject({
      name: 'KPPvKPP',
      engine: 'chess',
      shardSize: expect.any(Number),
    });
    expect(plan.bytes).toBeLessThan(2 ** 33);
  });

  it('have one index for two rights to capture en passant that mirror each other', async () => {
    const game = await loadGame('chess:KPPvKPP');
    const [position, image] = ['k7/8/8/8/2pPPp2/8/8/1K6 b - d3', '7k/8/8/8/2pPPp2/8/8/6K1 b - e3'].map(
      (fen) => game.notation.parse(fen),
    );
    const tier = game.space.tierOf(position);
    expect(tier.indexOf(image)).toBe(tier.indexOf(position));
    expect([game.key(position), game.key(image)]).toContain(game.key(tier.positionAt(tier.indexOf(image))));
    expectAllCells(tier.placements);
  });

  it.each([
    ['chess:KRPPvKRP', /at most 6/],
    ['chess:men=6', /one at a time/],
  ])('are refused in %s', async (name, message) => {
    await expect(loadGame(name)).rejects.toThrow(message);
  });
});

describe('the cells of an ending', () => {
  it('are as many as were counted, up to five men', async () => {
    const tiers = tiersOf((await loadGame('chess:men=5')).space);
    for (const placements of new Set(tiers.map((tier) => tier.placements))) expectAllCells(placements);
  });
});

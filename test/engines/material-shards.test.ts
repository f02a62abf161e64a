import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { withQuietLimit } from '../../src/core/quiet-limit.ts';
import { inSolvingOrder, readAll, readerOf, tiersOf } from '../../src/core/space.ts';
import { runRounds } from '../../src/engines/engine.ts';
import { generalEngine } from '../../src/engines/general/engine.ts';
import { scratchInMemory } from '../../src/engines/ledger.ts';
import { materialEngine } from '../../src/engines/material/engine.ts';
import { underLimit } from '../../src/engines/under-limit.ts';
import { loadGame } from '../../src/index.ts';
import { nodeThreads } from '../../src/node/machine.ts';
import { plainTurnsOf } from '../../src/program/facts/plain-moves.ts';
import { programOf } from '../../src/program/source.ts';
import { randomPieceRules } from '../random-pieces.ts';
import { gameOf } from '../random-rules.ts';
import { byMaterial, windingGame } from './material-games.ts';
import { expectAgreement, firstDifference } from './twins.ts';

const SEED = Number(process.env.SEED ?? 27);

const engineFor = (game, engine = materialEngine) => (game.quietLimit ? underLimit(engine) : engine);

/** The values of each tier as an engine gives them, which under a quiet limit are not yet those at a clock. */
async function valuesBy(game, engine) {
  const [solver, values] = [await engineFor(game, engine).open({ count: 1 }), new Map()];
  for (const tier of inSolvingOrder(tiersOf(game.space))) {
    const task = { game, space: game.space, tier, tick() {}, valuesOf: (other) => values.get(other) };
    const fits = engineFor(game, engine).estimate(game, tier);
    values.set(tier, await (fits ? solver : await engineFor(game, generalEngine).open()).solve(task));
  }
  solver.close();
  return values;
}

async function expectSameUnderLimit(game, text) {
  const [fast, general] = [await valuesBy(game, materialEngine), await valuesBy(game, generalEngine)];
  for (const [tier, values] of fast) expect(firstDifference(values, general.get(tier)), text).toBe(-1);
}

/** Solves each tier in about so many shards, with another solver for every third job, and compares it with the tier in memory. */
async function expectSameInShards(game, shards, threads = { count: 1 }) {
  const [engine, values] = [engineFor(game), await valuesBy(game, materialEngine)];
  const tiers = [...values.keys()].filter((tier) => tier.size > 0 && engine.estimateStreaming(game, tier, 1));
  for (const tier of tiers) {
    const [scratch, shardSize] = [scratchInMemory(), Math.ceil(tier.size / shards)];
    const task = {
      game,
      space: game.space,
      tier,
      tick() {},
      readerOf: (other) => readerOf(values.get(other)),
    };
    const solvers = [await engine.open(threads), await engine.open({ count: 1 })];
    const [own, other] = await Promise.all(solvers.map((solver) => solver.shard(task, scratch, shardSize)));
    let jobs = 0;
    const history = await runRounds({
      shards: own.shards,
      isOver: (rounds) => own.isOver(rounds),
      work: (shard, rounds) => (++jobs % 3 === 0 ? other : own).work(shard, rounds),
    });
    expect(firstDifference(await readAll(await other.result(history)), values.get(tier)), tier.name).toBe(-1);
    for (const solver of solvers) solver.close();
  }
  return tiers.length;
}

/** Steps and leaps, with some of hands, promotion, one-way moves, hops that capture and a piece that must not be lost. */
function randomPlainRules(random) {
  const landed = random.chance(0.6) && { capture: 'landed' };
  const way = () =>
    random.pick([
      { step: 'king' },
      { step: 'orthogonal' },
      { step: ['forward', 'sideways'] },
      { step: 'forward-diagonal' },
      { leap: [1, 2] },
    ]);
  const hasHands = landed && random.chance(0.4);
  const isRoyal = landed && !hasHands && random.chance(0.3);
  const hop = { hop: 'king', over: 'enemy', capture: 'jumped', again: 'may', compulsory: random.chance(0.5) };
  return JSON.stringify({
    board: {
      grid: random.pick([
        [3, 3],
        [2, 4],
        [3, 4],
      ]),
    },
    pieces: {
      ace: { move: [{ step: 'king', ...landed }], royal: isRoyal },
      bee: {
        move: [{ ...way(), ...landed }, { ...way(), ...landed }, ...(!landed ? [hop] : [])],
        ...(random.chance(0.4) && { promote: { to: 'cat', optional: random.chance(0.3) } }),
      },
      cat: { move: { ...way(), ...landed }, 'captured-as': 'bee' },
    },
    setup: { Black: { ace: 'a1', bee: 'b1' }, White: { ace: 2 } },
    ...(hasHands && { captured: 'hand', move: { drop: 'hand' } }),
    ...(!isRoyal && {
      goals: random.pick([
        [{ lost: 'ace' }],
        [{ lost: 'ace' }, { reach: 'far-row', piece: 'ace', secure: true }],
        [{ reach: 'far-row', piece: 'bee', result: 'draw' }, { lost: 'ace' }],
      ]),
    }),
    stuck: random.pick(['loss', 'win', 'draw']),
  });
}

describe('plain moves', () => {
  it('give the values of the general engine, with and without a quiet limit', async () => {
    const random = new Random(SEED);
    let [plain, strata] = [0, 0];
    for (let run = 0; run < Number(process.env.RUNS ?? 40); run++) {
      const text = randomPlainRules(random);
      const game = byMaterial(gameOf(text), 12_000);
      if (!game) continue;
      const tiers = await expectAgreement(game, materialEngine, 'material');
      if (plainTurnsOf(programOf(game).program)) plain += tiers;
      strata += tiersOf(game.space).filter((tier) => tier.resetsAreFinal && !tier.resetsInto).length;
      await expectSameUnderLimit(withQuietLimit(game, 1 + random.below(5)), text);
    }
    expect(Math.min(plain, strata)).toBeGreaterThan(1);
  });

  it('are not those that depend on other points', () => {
    const isPlain = (move) =>
      plainTurnsOf(
        programOf(gameOf(`{ board: { grid: 3 }, pieces: [ace, bee], setup: AB./.../.ba, move: ${move} }`))
          .program,
      ) !== undefined;
    expect(isPlain('{ step: king, capture: landed }')).toBe(true);
    for (const move of [
      '{ slide: king }',
      '{ hop: king }',
      '{ step: king, touching: own }',
      '{ step: king, tokens: 1 }',
      '[{ step: forward, compulsory: true }, { step: sideways }]',
    ])
      expect(isPlain(move), move).toBe(false);
  });
});

describe('the index by material, in shards', () => {
  it('gives the values that it gives in memory, on random rules', async () => {
    let tiers = 0;
    await fc.assert(
      fc.asyncProperty(randomPieceRules(), async (text) => {
        const game = byMaterial(gameOf(text), 1500);
        if (game) tiers += await expectSameInShards(game, 3);
      }),
      { seed: SEED, numRuns: Number(process.env.RUNS ?? 8), endOnFailure: true },
    );
    expect(tiers).toBeGreaterThan(3);
  });

  it.each([
    ['windows of the tiers below, on two threads', 'checkers:material=KMvK', 7, nodeThreads(2)],
    ['hands', 'dobutsu:material=LCvL', 2],
    ['a quiet limit', 'checkers:material=KKvK,quiet-limit=6', 2],
  ])('does so with %s', async (_, name, shards, threads) => {
    expect(await expectSameInShards(await loadGame(name), shards, threads)).toBeGreaterThan(0);
  });

  it('gives a shard two bytes for a position once it runs out of symbols', async () => {
    expect(await expectSameInShards(windingGame(), 2)).toBeGreaterThan(0);
  });
});

describe('the men of checkers under a quiet limit', () => {
  it('have the values of the general engine', async () => {
    const game = await loadGame('checkers:material=KMvM,quiet-limit=3');
    const tiers = inSolvingOrder(tiersOf(game.space));
    const left = tiers.filter((tier) => !engineFor(game).estimate(game, tier));
    expect(left.map(({ name }) => name)).toEqual([]);
    await expectSameUnderLimit(game);
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { valuedMoves } from '../../src/analysis/players.ts';
import { Random } from '../../src/analysis/random.ts';
import { tiersOf } from '../../src/core/space.ts';
import { heldValue } from '../../src/core/quiet-limit.ts';
import { compareValues } from '../../src/core/ordering.ts';
import { kingsEngine } from '../../src/engines/kings/engine.ts';
import { generalEngine } from '../../src/engines/general/engine.ts';
import {
  bestLine,
  defineGame,
  loadGame,
  memoryStore,
  openTable,
  planSolve,
  probe,
  solve,
  verify,
  withQuietLimit,
} from '../../src/index.ts';
import * as node from '../../src/node/index.ts';
import { againstClock } from '../../src/solve/limited-table.ts';
import { SolvingTable } from '../../src/solve/solving-table.ts';
import { fingerprintOf } from '../../src/store/fingerprint.ts';
import { scratchFolder } from '../command-line.ts';
import { firstDifference } from '../engines/twins.ts';
import { randomPieceRules } from '../random-pieces.ts';
import { gameOf, randomRules } from '../random-rules.ts';
import { valuesOf } from '../store/shelf.ts';
import { graphOf, plainOutcomes, plainValue } from './plain.ts';

const settings = (runs: number) => ({
  seed: Number(process.env.SEED ?? 2027),
  numRuns: Number(process.env.RUNS ?? runs),
  endOnFailure: true,
});

const DROPS = `
name: Three by three, with drops
board: { grid: [3, 3] }
pieces:
  lion: { move: { step: king, capture: landed } }
  giraffe: { move: { step: orthogonal, capture: landed } }
setup: gl./.../.L.
captured: hand
move: { drop: hand }
goals: [{ lost: lion }]
`;

/** Compares every position of a graph at every clock, and returns how many values were cursed. */
async function expectPlainValues(
  base,
  nodes,
  limits: number[],
  engines: (string | undefined)[] = [undefined],
) {
  const [unlimited] = plainOutcomes(nodes);
  let cursed = 0;
  for (const limit of limits) {
    const outcomes = plainOutcomes(nodes, limit);
    for (const engine of engines) {
      const table = await (await openTable(withQuietLimit(base, limit), { engine })).load();
      nodes.forEach(({ position }, number) => {
        for (let clock = 0; clock <= limit; clock++) {
          const [found, wanted] = [
            table.value({ position, clock }),
            plainValue(outcomes, unlimited, number, clock),
          ];
          if (clock === 0 && found.cursed) cursed++;
          if (
            found.value !== wanted.value ||
            found.zeroing !== wanted.zeroing ||
            found.unlimited !== wanted.unlimited
          )
            expect(found, `${base.notation.format(position)} at ${clock} of ${limit}, ${engine}`).toEqual(
              wanted,
            );
        }
      });
    }
  }
  return cursed;
}

/** It has extra turns, dictated moves, and resets that can be undone. */
function randomGraph(seed: number, degree = 4) {
  const random = new Random(seed);
  const arcs = Array.from({ length: 40 }, () => [
    ...new Set(Array.from({ length: random.below(degree) }, () => random.below(40))),
  ]);
  return defineGame({
    start: 0,
    roots: () => arcs.keys(),
    moves: (vertex: number) => arcs[vertex],
    key: (vertex) => vertex,
    turn: (vertex) => (vertex % 2) as 0 | 1,
    dictated: (vertex) => vertex % 7 === 0,
    resets: (from, to) => (from + 2 * to) % 3 === 0,
  });
}

/** Whether play ends whatever the loser does, if the winner takes any of the moves that `pick` leaves. */
function alwaysEnds(table, position, pick, verdicts = new Map()) {
  const key = table.game.key(position);
  if (verdicts.has(key)) return verdicts.get(key);
  verdicts.set(key, false);
  const [{ value }, moves] = [table.value(position), valuedMoves(table, position)];
  const chooserWins = value === (table.game.dictated?.(position) ? 'loss' : 'win');
  const tried = chooserWins ? pick(moves.filter((move) => move.value === value)) : moves;
  verdicts.set(
    key,
    tried.every((move) => alwaysEnds(table, move.position, pick, verdicts)),
  );
  return verdicts.get(key);
}

/** Follows the best moves from every decided position and clock. Returns how often hurrying to a reset would not end. */
async function expectEnds(base, nodes, limit: number) {
  const table = await (await openTable(withQuietLimit(base, limit))).load();
  const best = (moves) => moves.filter((move) => compareValues(move, moves[0]) === 0);
  const quickest = (moves) => moves.filter(({ zeroing }) => moves.every((other) => zeroing <= other.zeroing));
  const [followed, hurried] = [new Map(), new Map()];
  let circles = 0;
  for (const { position } of nodes) {
    for (let clock = 0; clock < limit && table.value({ position, clock }).value !== 'draw'; clock++) {
      if (!alwaysEnds(table, { position, clock }, best, followed))
        expect.fail(`${base.notation.format(position)} at ${clock} of ${limit} goes round`);
      if (!alwaysEnds(table, { position, clock }, quickest, hurried)) circles++;
    }
  }
  return circles;
}

describe('values under a quiet limit', () => {
  it('are those of a solver that carries the clock, for every class of three men', async () => {
    const game = await loadGame('chess');
    const { space } = game;
    const tiers = tiersOf(space);
    function* roots() {
      for (const tier of tiers)
        for (let index = 0; index < tier.size; index++) yield* [tier.positionAt(index) ?? []].flat();
    }
    const classOf = (position) =>
      8 * space.tierOf(position).indexOf(position) + tiers.indexOf(space.tierOf(position));
    expect(
      await expectPlainValues(game, graphOf(game, roots(), Infinity, classOf), [1, 4, 9]),
    ).toBeGreaterThan(0);
  });

  it.each([
    ['tokens that move', randomRules({ moves: true }), ['general', 'matrix', 'ranked'], 25],
    ['tokens that stay', randomRules({ moves: false }), [undefined], 8],
    ['pieces', randomPieceRules(), [undefined, 'general'], 25],
  ])('are those of that solver on random rules with %s', async (_, rules, engines, runs) => {
    let compared = 0;
    const property = fc.asyncProperty(rules, async (text) => {
      const game = gameOf(text);
      const isSmall =
        game && (!game.space || tiersOf(game.space).reduce((sum, { size }) => sum + size, 0) < 30_000);
      const nodes = isSmall && graphOf(game, [game.start], 4000);
      fc.pre(Boolean(nodes));
      compared += nodes.length;
      await expectPlainValues(game, nodes, [1, 2, 5], engines);
    });
    await fc.assert(property, settings(runs));
    expect(compared).toBeGreaterThan(runs);
  });

  it('are those of that solver on random graphs with extra turns, dictated moves and resets that can be undone', async () => {
    let cursed = 0;
    for (let seed = 0; seed < 60; seed++) {
      const game = randomGraph(seed);
      cursed += await expectPlainValues(game, graphOf(game, game.roots()), [1, 2, 3]);
    }
    expect(cursed).toBeGreaterThan(0);
  });

  it.each([
    ['KPvKP', 7],
    ['KRvKN', 30],
  ])('of %s under a limit of %i follow from their moves', async (material, limit) => {
    const [game, store] = [withQuietLimit(await loadGame(`chess:${material}`), limit), memoryStore()];
    await solve(game, { store });
    expect(await verify(game, { store, sample: 1500 })).toMatchObject({ sound: true, complete: true });
  });

  it('are the same from the chess engine where they outgrow a byte', async () => {
    const game = await loadGame('chess:KPK');
    const [{ space }, unlimited] = [game, await (await openTable(game)).load()];
    // No ending this small lasts so long, so the slower mates after a promotion are made to.
    function valuesOf(dependency) {
      const { palette, symbols } = unlimited.tierValues(dependency);
      return {
        palette: palette.map((value) => (value?.plies > 10 ? { ...value, plies: 201 } : value)),
        symbols,
      };
    }
    const task = {
      game,
      space,
      tier: space.tierOf(game.start),
      quietLimit: 200,
      valuesOf,
      tick: async () => {},
    };
    const fast = await (await kingsEngine.open({ count: 1 })).solve(task);
    const { palette, symbols } = await (await generalEngine.open({ count: 1 })).solve(task);
    expect(fast.symbols).toBeInstanceOf(Uint16Array);
    expect(
      firstDifference(fast, { palette: palette.map((value) => value && heldValue(value, 200)), symbols }),
    ).toBe(-1);
  });

  it('are those of that solver where the table leaves out the wins in one', async () => {
    const game = await loadGame('jul-gonu:size=3');
    const nodes = graphOf(game, [game.start]);
    const [[unlimited], outcomes] = [plainOutcomes(nodes), plainOutcomes(nodes, 3)];
    const table = await openTable(withQuietLimit(game, 3), { coverage: 'undecided' });
    expect(table.space.coverage).toBe('undecided');
    for (const [number, { position }] of nodes.entries())
      expect(await table.value({ position, clock: 1 })).toEqual(plainValue(outcomes, unlimited, number, 1));
  });

  it('are the same in shards', async () => {
    const game = await loadGame('six-mens-morris:quiet-limit=6');
    const tier = tiersOf(game.space).find(({ name }) => name === '4v3');
    const sharded = await node.openTable(game, { tables: scratchFolder(), shardSize: 5000, threads: 1 });
    const whole = await openTable(game, { engine: 'matrix' });
    expect(firstDifference(await sharded.tierValues(tier), await whole.tierValues(tier))).toBe(-1);
  });

  it('come from the fast engines', async () => {
    const enginesFor = async (name) =>
      new Set((await planSolve(await loadGame(name))).tiers.map(({ engine }) => engine));
    expect(await enginesFor('chess:KRvKP,quiet-limit=100')).toEqual(new Set(['chess']));
    expect(await enginesFor('hexapawn:quiet-limit=5')).toEqual(new Set(['compiled']));
    expect(await enginesFor('teeko:quiet-limit=20')).toContain('matrix');
  });

  it('have a fingerprint for each limit, whatever the clock', async () => {
    const names = ['', ',quiet-limit=9', ',quiet-limit=10', ',quiet-limit=10,quiet-clock=3'];
    const games = await Promise.all(names.map((more) => loadGame(`chess:KRK${more}`)));
    const prints = games.map(({ space, start }) => fingerprintOf(space.tierOf(start)));
    expect(prints.map((print) => prints.indexOf(print))).toEqual([0, 1, 2, 2]);
  });
});

describe('best play under a quiet limit', () => {
  it('ends every decided game on random graphs, where hurrying to a reset would go round', async () => {
    let circles = 0;
    for (let seed = 0; seed < 150; seed++) {
      const game = randomGraph(seed, 6);
      for (const limit of [2, 3, 5]) circles += await expectEnds(game, graphOf(game, game.roots()), limit);
    }
    expect(circles).toBeGreaterThan(100);
  });

  it('ends every decided game where captured pieces are dropped again', async () => {
    const game = gameOf(DROPS);
    await expectEnds(game, graphOf(game, [game.start]), 3);
    const table = await openTable(withQuietLimit(game, 3));
    const fast = await valuesOf(table);
    const plain = await valuesOf(
      againstClock(new SolvingTable(table.game, table.space, { engine: 'general' })),
    );
    expect(
      Object.values(fast)
        .flat()
        .filter((value) => value.plan).length,
    ).toBeGreaterThan(0);
    expect(fast).toEqual(plain);
  });

  it.each(['8/8/8/4k3/8/8/1R6/K7 w', '4k3/8/8/8/8/8/4P3/4K3 w', '8/8/8/4k3/8/8/2n5/K6Q w'])(
    'wins from %s at the last clock that allows it, and no later',
    async (fen) => {
      const table = await openTable(withQuietLimit(await loadGame('chess'), 40));
      const at = (clock: number) => table.game.notation.parse(`${fen} - - ${clock} 1`);
      const { zeroing } = await probe(table, at(0));
      const end = (await bestLine(table, at(40 - zeroing))).at(-1).position;
      expect(table.game.ending(end).reason).toBe('White has given checkmate');
      const late = await probe(table, at(41 - zeroing));
      expect([late, late.moves[0]]).toMatchObject(
        Array(2).fill({ value: 'draw', cursed: true, unlimited: 'win' }),
      );
    },
  );
});

describe('the clock', () => {
  it.each([
    ['hexapawn', true],
    ['tapatan', true],
    ['mu-torere', false],
    ['l-game', false],
    ['jul-gonu', false],
    ['checkers', true],
  ])('after a first move of %s is reset: %s', async (name, isReset) => {
    const game = withQuietLimit(await loadGame(name), 10, 5);
    expect(new Set(game.moves(game.start).map(({ clock }) => clock))).toEqual(new Set([isReset ? 0 : 6]));
  });
});

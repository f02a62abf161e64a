import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { select } from '../../src/analysis/selection.ts';
import {
  buildClassGraph,
  compareGroups,
  findStableSets,
  InputError,
  loadGame,
  openingOf,
  openTable,
  playStableRule,
  probeTurn,
  Random,
  shadingOf,
  stableRulePlayer,
} from '../../src/index.ts';
import { coveredPhase, coveredPositions, findCoverage } from '../../src/studies/stable-sets/coverage.ts';
import { findLiftedFault, Lifting } from '../../src/studies/stable-sets/stable-sets.ts';
import { findUnstableVertex } from '../../src/studies/stable-sets/search/assignment.ts';
import { SearchClock } from '../../src/studies/stable-sets/search/sat.ts';
import { searchLocally } from '../../src/studies/stable-sets/search/local-search.ts';
import { gameOf, randomRules } from '../random-rules.ts';

const timeLimit = Infinity;
const tableOf = async (name: string) => openTable(await loadGame(name));

async function colourBlind(name: string) {
  const table = await tableOf(name);
  const graph = await buildClassGraph(table, { colourBlind: true });
  return { table, ...(await findStableSets(table, graph, { timeLimit })) };
}

describe('Mū tōrere', () => {
  it("has the essay's table", async () => {
    const rows = await compareGroups(await tableOf('mu-torere'), { timeLimit });
    expect(
      rows.map(({ found: { graph, count } }) => [graph.size, graph.targets.length, graph.bipartite, count]),
    ).toEqual([
      [892, 1424, true, 813_853n],
      [114, 178, true, 9n],
      [66, 92, true, 7n],
      [446, 712, false, 817n],
      [57, 89, false, 1n],
      [33, 46, false, 1n],
    ]);
  });

  it('takes the first set of a smaller group from the largest', async () => {
    const rows = await compareGroups(await tableOf('mu-torere'), { timeLimit, colourBlind: true });
    expect(rows.map(({ found }) => found.settledBy)).toEqual(['given', 'given', 'sat']);
  });

  it('has one colour-blind rule, of 16 shapes, which is for the second player', async () => {
    const { table, graph, rules } = await colourBlind('mu-torere');
    expect(rules.map(({ shaded, unshaded }) => [shaded.length, unshaded.length])).toEqual([[16, 17]]);
    expect(graph.oddCycle.vertices).toHaveLength(5);
    expect(await openingOf(table, rules[0])).toEqual({ shaded: true, player: 1, throughDrops: false });
  });

  it('is held by the rule until the opponent blunders, the same way for the same seed', async () => {
    const { table, rules } = await colourBlind('mu-torere');
    const [perfect, random] = await playStableRule(table, rules[0], { games: 20, seed: 7 });
    expect(perfect).toMatchObject({ held: 20, stuck: 0, exits: [] });
    expect(random.stuck).toBe(0);
    expect(new Set(random.exits.map(({ outcome }) => outcome))).toEqual(new Set(['loss']));
    expect((await playStableRule(table, rules[0], { games: 20, seed: 7 }))[1]).toEqual(random);
    expect((await playStableRule(table, rules[0], { games: 20, seed: 8 }))[1]).not.toEqual(random);
  });

  it('leaves a player stuck who holds a rule with a shape missing', async () => {
    const { table, rules } = await colourBlind('mu-torere');
    const [{ shaded, unshaded }] = rules;
    const broken = { ...rules[0], shaded: shaded.slice(0, 1), unshaded: [...unshaded, ...shaded.slice(1)] };
    expect((await playStableRule(table, broken, { games: 5 }))[0].stuck).toBe(5);
  });

  it('has the rule as a player, which moves to a shaded shape from every other', async () => {
    const { table, rules } = await colourBlind('mu-torere');
    const [player, isShaded] = [stableRulePlayer(rules[0]), shadingOf(rules[0])];
    for (const shape of rules[0].unshaded) {
      const turn = await probeTurn(table, table.game.swapColours(shape));
      expect(isShaded(player(turn, new Random(1)).position)).toBe(true);
    }
  });

  it('fails the check on positions if any one shape is changed or left out', async () => {
    const { table, graph, sets } = await colourBlind('mu-torere');
    const shapes = Array.from(sets[0], (_, vertex) => graph.shapeOf(vertex));
    const required = [...coveredPositions(await findCoverage(table, {}))];
    const faultOf = (list, set) =>
      findLiftedFault(new Lifting(table.game, graph, list), [set], required, async () => {});
    expect(await faultOf(shapes, sets[0])).toBeUndefined();
    expect(await faultOf(shapes.slice(0, -1), sets[0])).toMatch(/is in no class/);
    for (const vertex of sets[0].keys())
      expect(await faultOf(shapes, sets[0].with(vertex, 1 - sets[0][vertex]))).toMatch(/move to a shaded/);
  });
});

describe('colour-blind rules', () => {
  it.each([
    ['pong-hau-ki', 13, 15, 1n],
    ['three-mens-morris', 92, 170, 3n],
    ['tapatan', 39, 65, 0n],
    ['mu-torere:points=6', 13, 18, 0n],
  ])('%s has %i classes and %i arcs, and the rules number %s', async (name, classes, arcs, rules) => {
    const { graph, count } = await colourBlind(name);
    expect([graph.size, graph.targets.length, count]).toEqual([classes, arcs, rules]);
  });

  it('hold from the first drop, in a game that begins with drops', async () => {
    const { table, rules } = await colourBlind('three-mens-morris');
    expect(await openingOf(table, rules[0])).toMatchObject({ throughDrops: true });
    const [perfect, random] = await playStableRule(table, rules[0], { games: 20, cap: 60 });
    expect([perfect.held, random.stuck]).toEqual([20, 0]);
  });

  it('are found for Dao by local search', async () => {
    const graph = await buildClassGraph(await tableOf('dao'), { colourBlind: true });
    expect([graph.size, graph.targets.length]).toEqual([86_957, 800_798]);
    const { set } = await searchLocally(graph, new Random(1), new SearchClock(timeLimit, {}));
    expect(findUnstableVertex(graph, set)).toBeUndefined();
  });

  it('are refused where the colours differ', async () => {
    await expect(colourBlind('hare-and-hounds')).rejects.toThrow(/colours are not alike/);
  });
});

/** The numbers of classes and arcs, with each class named by the least key among its images. */
async function plainSizes(table, { symmetry, colourBlind: isBlind, wholeGraph }) {
  const { game, space } = table;
  const symmetries = symmetry === 'board' ? game.symmetries : game.symmetries.slice(0, 1);
  const nameOf = (position) =>
    (isBlind && game.swapColours ? [position, game.swapColours(position)] : [position])
      .flatMap((twin) => symmetries.map((each) => String(game.key(each.apply(twin)))))
      .reduce((least, key) => (key < least ? key : least));
  const names = new Map();
  for await (const { section, values, weightAt, positionsAt } of select(table, {
    phase: coveredPhase(space),
  })) {
    for (let index = section.begin; index < section.end; index++) {
      if (weightAt(index) === 0 || !(wholeGraph || values.palette[values.symbols[index]].value === 'draw'))
        continue;
      for (const position of positionsAt(index)) names.set(game.key(position), [nameOf(position), position]);
    }
  }
  const arcs = [...names.values()].flatMap(([name, position]) =>
    game
      .moves(position)
      .flatMap((next) => (names.has(game.key(next)) ? [`${name}>${names.get(game.key(next))[0]}`] : [])),
  );
  return [names.size, new Set([...names.values()].map(([name]) => name)).size, new Set(arcs).size];
}

describe('on random rules', () => {
  it('the class graph is the plain one, and its sets hold on the positions', async () => {
    const group = fc.record({
      symmetry: fc.constantFrom('none', 'board'),
      colourBlind: fc.boolean(),
      wholeGraph: fc.boolean(),
    });
    let compared = 0;
    const property = fc.asyncProperty(randomRules({ moves: true }), group, async (text, options) => {
      const game = gameOf(text);
      fc.pre(game.space.sections().reduce((sum, { begin, end }) => sum + end - begin, 0) < 3000);
      const table = await openTable(game);
      const graph = await buildClassGraph(table, options).catch((error) => {
        if (!(error instanceof InputError && error.code === 'not-applicable')) throw error;
      });
      if (!graph) return;
      expect([graph.positions, graph.size, graph.targets.length]).toEqual(await plainSizes(table, options));
      const { sets, rules } = await findStableSets(table, graph, { timeLimit: 0 });
      expect(rules).toHaveLength(sets.length);
      if (graph.targets.length > 0) compared++;
    });
    await fc.assert(property, { seed: 1, numRuns: 90 });
    expect(compared).toBeGreaterThan(10);
  });
});

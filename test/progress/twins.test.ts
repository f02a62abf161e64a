import { beforeAll, describe, expect, it } from 'vitest';
import { imagesOf } from '../../src/analysis/selection.ts';
import {
  buildWinGraph,
  checkLabelling,
  findClasses,
  findStayWon,
  finishChances,
  labellingLines,
  loadGame,
  measureFreedom,
  openTable,
} from '../../src/index.ts';
import {
  plainChance,
  plainDepths,
  plainFreedom,
  plainLongestPlay,
  plainStaying,
  plainWins,
} from './plain.ts';
import { randomGames } from './random-games.ts';

const SELECTIONS = [{}, { side: 0 }, { reachable: true }, { side: 1, phase: 'move' }, { classes: true }];
const cases = [];
const winless = [];

beforeAll(async () => {
  const names = ['tapatan', 'mu-torere', 'pong-hau-ki', 'hare-and-hounds', 'achi', 'nim:heaps=2+3+3'];
  const builtIn = await Promise.all(names.map(async (text) => ({ text, game: await loadGame(text) })));
  for (const [number, { text, game }] of [...builtIn, ...randomGames(80)].entries()) {
    const selection = game.turn && number >= names.length ? SELECTIONS[number % SELECTIONS.length] : {};
    const table = await openTable(game);
    const plain = await plainWins(table, selection);
    const about = `${JSON.stringify(selection)} of ${text}`;
    if (plain.won.length === 0) winless.push({ table, selection });
    else cases.push({ about, game, table, selection, plain, graph: await buildWinGraph(table, selection) });
  }
});

function labelReader({ game, plain }, labelling) {
  const labels = new Map();
  for (const { position, label } of labelling)
    for (const image of imagesOf(game, position)) labels.set(plain.stateOf(image), label);
  return (state) =>
    labels.get(state) ?? expect.unreachable(`${game.notation.format(state.position)} has no label`);
}

/** Checks that these are legal moves back to the first position, and returns the states. */
function loopStates({ plain, about }, positions) {
  const states = positions.map(plain.stateOf);
  expect(states.length, about).toBeGreaterThan(1);
  expect(states.at(-1) === states[0], about).toBe(true);
  states.slice(1).forEach((state, i) => expect(states[i].next.includes(state), about).toBe(true));
  return states;
}

describe('progress on the graph of classes, against the definitions applied to positions', () => {
  it('refuses just the selections that hold no win', async () => {
    expect(cases.length).toBeGreaterThan(50);
    expect(winless.length).toBeGreaterThan(5);
    for (const { table, selection } of winless)
      await expect(buildWinGraph(table, selection)).rejects.toThrow('no progress to measure');
  });

  it('counts the same moves', () => {
    for (const { about, graph, plain } of cases) {
      const freedom = measureFreedom(graph);
      for (const [name, figure] of Object.entries(plainFreedom(plain)))
        expect(freedom[name], `${name} in ${about}`).toBeCloseTo(figure, 10);
    }
  });

  it('finds the same stay-won set, and a loop inside it', () => {
    let loops = 0;
    for (const one of cases) {
      const { about, graph, plain } = one;
      const staying = plainStaying(plain);
      const { won, exceptions, examples, loop } = findStayWon(graph);
      expect(exceptions, about).toBe(plain.won.filter((state) => !staying.has(state)).length);
      expect(
        examples.some(({ position }) => staying.has(plain.stateOf(position))),
        about,
      ).toBe(false);
      expect(loop === null, about).toBe(exceptions === won);
      if (!loop) continue;
      loops++;
      expect(
        loopStates(one, loop).every((state) => staying.has(state)),
        about,
      ).toBe(true);
    }
    expect(loops).toBeGreaterThan(10);
  });

  it.each(['longest', 'random'] as const)(
    'gives the same chances against the %s defender',
    async (defender) => {
      for (const { about, graph, plain } of cases) {
        const depths = plainDepths(plain);
        const deepest = Math.max(...plain.won.map((state) => depths.get(state)));
        const won = plain.won.filter((state) => 5 * depths.get(state) >= 3 * deepest);
        const { pool, finishChance } = await finishChances(graph, { defender, cap: 6 });
        expect(pool, about).toBe(won.length);
        expect(finishChance, about).toBeCloseTo(plainChance({ won }, defender, 6), 12);
      }
    },
  );

  it('finds labellings that win, and bounds that hold', async () => {
    let searched = 0;
    for (const one of cases) {
      const { about, game, table, selection, graph, plain } = one;
      const found = await findClasses(graph, { timeLimit: 0.02 });
      const labelling = [...found.labelling()];
      expect(plainLongestPlay(plain, labelReader(one, labelling)), about).toBe(found.longestPlay);
      expect(found.lowerBound, about).toBe(plainLongestPlay(plain, () => 0) === Infinity ? 2 : 1);
      expect(found.classes, about).toBeLessThanOrEqual(Math.min(found.greedy, found.merged));
      const check = await checkLabelling(table, [...labellingLines(game, labelling)].join(''), selection);
      expect(check, about).toMatchObject({
        wins: true,
        classes: found.classes,
        longestPlay: found.longestPlay,
      });
      if (found.greedy > found.lowerBound) searched++;
    }
    expect(searched).toBeGreaterThan(2);
  });

  it('merges adjacent distances as well set of cuts does', async () => {
    let merges = 0;
    for (const { about, graph, plain } of cases) {
      const { strict, merged } = await findClasses(graph, { timeLimit: 0 });
      const depths = plainDepths(plain);
      const deepest = Math.max(...depths.values());
      if (deepest > 6 || plain.all.length > 1500) continue;
      const cutsBelow = (cuts, depth) => (cuts % 2 ** depth).toString(2).replaceAll('0', '').length;
      const counts = [...Array(2 ** deepest).keys()]
        .filter((cuts) => plainLongestPlay(plain, (state) => cutsBelow(cuts, depths.get(state))) < Infinity)
        .map((cuts) => 1 + cutsBelow(cuts, deepest));
      expect(merged, about).toBe(Math.min(...counts));
      if (merged > 1 && merged < strict) merges++;
    }
    expect(merges).toBeGreaterThan(5);
  });

  it('judges scrambled labellings alike, and shows a cycle that the labels allow', async () => {
    const verdicts = [];
    for (const one of cases) {
      const { about, game, table, selection, graph, plain } = one;
      const found = await findClasses(graph, { timeLimit: 0 });
      const labelling = [...found.labelling()].map(({ position }, i) => ({ position, label: (i * i) % 3 }));
      const labelOf = labelReader(one, labelling);
      const { longestPlay, cycle } = await checkLabelling(
        table,
        [...labellingLines(game, labelling)].join(''),
        selection,
      );
      expect(longestPlay ?? Infinity, about).toBe(plainLongestPlay(plain, labelOf));
      verdicts.push(cycle === null);
      if (!cycle) continue;
      const states = loopStates(
        one,
        cycle.map(({ position }) => position),
      );
      states.slice(0, -1).forEach(({ isWon, next }, i) => {
        if (isWon) expect(cycle[i + 1].label, about).toBe(Math.min(...next.map(labelOf)));
      });
    }
    expect(new Set(verdicts).size).toBe(2);
  });
});

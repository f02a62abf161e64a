// The figures of "A win is not a way of winning", and the answers to its open question.
import { beforeAll, describe, expect, it } from 'vitest';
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
  runPlayouts,
  traceWinners,
} from '../../src/index.ts';

let queen, rook;

beforeAll(async () => {
  const graphOf = async (name) => buildWinGraph(await openTable(await loadGame(name)));
  [queen, rook] = [await graphOf('chess:KQK'), await graphOf('chess:KRK')];
});

describe('the rook', () => {
  it('keeps the win with 17.8 of 19.3 moves, and shortens it with 2.1', () => {
    const { legal, keeping, fastest, oneFastestShare } = measureFreedom(rook);
    expect([legal, keeping, fastest].map((mean) => mean.toFixed(1))).toEqual(['19.3', '17.8', '2.1']);
    expect(oneFastestShare).toBeCloseTo(0.56, 2);
  });

  it('spoils the win only by stalemate or by being taken', () => {
    const { won, spoiling } = measureFreedom(rook);
    expect(spoiling.endsInDraw * won).toBeGreaterThan(0);
    expect(spoiling.allowsCapture).toBeCloseTo(1.49, 2);
    expect(spoiling).toMatchObject({ otherDraw: 0, loses: 0 });
  });

  it('can stay won for ever in every won position', () => {
    expect(findStayWon(rook)).toMatchObject({ won: 175_168, exceptions: 0, examples: [] });
  });

  it('mates a resisting king in none of 400 games', async () => {
    const playouts = await runPlayouts(rook);
    expect(playouts).toMatchObject({ pool: 101_092, minDepth: 10, finished: 0, median: null });
    expect(playouts.meanDepth).toBeCloseTo(12.1, 1);
  });

  it('goes straight down by distances, and wanders by outcomes', () => {
    const { distance, outcome } = traceWinners(rook);
    expect(distance).toEqual([...Array(17).keys()].reverse());
    expect(outcome).toHaveLength(97);
    expect(Math.min(...outcome)).toBeGreaterThan(5);
  });

  it('extrapolates a long chain to the figure that computing every move gives', async () => {
    const { finishChance, extrapolated } = await finishChances(rook, { cap: 6000 });
    expect(extrapolated.afterMoves).toBeLessThan(300);
    expect(finishChance / 3.0753e-6).toBeCloseTo(1, 2);
  });
});

describe('playouts with the queen', () => {
  it('sample the chances of the Markov chain', async () => {
    const setting = { defender: 'random', cap: 300 } as const;
    const exact = await finishChances(queen, setting);
    const sample = await runPlayouts(queen, { ...setting, games: 10_000 });
    const holds = ({ low, high }, figure) => low <= figure && figure <= high;
    expect(holds(sample.finishInterval, exact.finishChance)).toBe(true);
    expect(holds(sample.withinFiftyInterval, exact.withinFiftyChance)).toBe(true);
    expect(holds(sample.medianInterval, exact.median)).toBe(true);
  });

  it('depend on the seed alone', async () => {
    const play = (seed) => runPlayouts(queen, { defender: 'random', games: 50, seed });
    expect(await play(7)).toEqual(await play(7));
    expect(await play(8)).not.toEqual(await play(7));
  });

  it('take any function as a player', async () => {
    const play = (winner) => runPlayouts(queen, { winner, games: 20, minDepth: 10, cap: 10 });
    expect(await play(({ moves }) => moves[0])).toMatchObject({ finished: 20, median: 10, spoiled: 0 });
    expect((await play(({ moves }) => moves.at(-1))).spoiled).toBeGreaterThan(15);
    await expect(play(() => undefined)).rejects.toThrow("one of its turn's moves");
  });

  it.each([
    [{ games: 0 }, 'games must be a whole number'],
    [{ cap: 1.5 }, 'cap must be a whole number'],
    [{ minDepth: 11 }, 'the deepest takes 10'],
    [{ defender: 'best' }, 'must be longest or random'],
  ])('refuse %o', async (options, message) => {
    await expect(runPlayouts(queen, options)).rejects.toThrow(message);
  });
});

describe('classes of progress', () => {
  it('are 17 for the rook by distances, merged or not, and 8 greedily', async () => {
    const found = await findClasses(rook, { timeLimit: 0 });
    expect(found).toMatchObject({ strict: 17, merged: 17, greedy: 8, search: null, lowerBound: 2 });
  });

  it('come down to three for the queen', async () => {
    const found = await findClasses(queen, { goal: 3, timeLimit: Infinity });
    expect(found).toMatchObject({ strict: 11, merged: 10, greedy: 5, classes: 3, attempt: null });
    const { game } = queen.table;
    const check = await checkLabelling(
      await openTable(game),
      [...labellingLines(game, found.labelling())].join(''),
    );
    expect(check).toMatchObject({ wins: true, classes: 3, longestPlay: found.longestPlay });
  }, 600_000);

  it('keep the best labelling so far when the search is stopped', async () => {
    const stopper = new AbortController();
    const onProgress = ({ task }) => task === 'trying 3 classes' && stopper.abort();
    const found = await findClasses(queen, { timeLimit: Infinity, stop: stopper.signal, onProgress });
    expect(found).toMatchObject({ classes: 4, attempt: { classes: 3 } });
  });
});

import { describe, expect, it } from 'vitest';
import { forEachSelected, imagesOf } from '../../src/analysis/selection.ts';
import { defineGame, loadGame, openTable, stats } from '../../src/index.ts';
import { retrosolve, retrosolveJson } from '../command-line.ts';

function plainReachable(game) {
  const seen = new Map([[game.key(game.start), game.start]]);
  for (const position of seen.values())
    for (const next of game.moves(position)) seen.set(game.key(next), next);
  return [...seen.values()];
}

async function selected(table, selection) {
  const [positions, weights] = [[], []];
  await forEachSelected(table, selection, (index, weight, part) => {
    positions.push(...part.positionsAt(index));
    weights.push(weight);
  });
  expect(weights.reduce((sum, weight) => sum + weight, 0)).toBe(positions.length);
  return positions;
}

/** Symmetric rules from a start that is not: only some images of a position can be reached. */
const lopsided = defineGame({
  start: [2, 4],
  moves: ([a, b]) =>
    [
      [a - 1, b],
      [a, b - 1],
    ].filter((heaps) => Math.min(...heaps) >= 0),
  key: String,
  symmetries: [([a, b]) => [b, a]],
});

describe.each([
  'tapatan',
  'mu-torere',
  'pong-hau-ki',
  'notakto',
  'hare-and-hounds',
  'connect-four:width=3,height=3',
  lopsided,
])('the selection in game %#', async (given) => {
  const game = typeof given === 'string' ? await loadGame(given) : given;
  const table = await openTable(game);
  const keysOf = (positions) => positions.map((position) => `${game.key(position)}`).sort();
  const classesOf = (positions) => positions.map((position) => keysOf(imagesOf(game, position))[0]).sort();

  it('is what a plain search reaches', async () => {
    const reachable = plainReachable(game);
    expect(keysOf(await selected(table, { reachable: true }))).toEqual(keysOf(reachable));
    const leaders = await selected(table, { reachable: true, classes: true });
    expect(classesOf(leaders)).toEqual([...new Set(classesOf(reachable))]);
    expect(new Set(keysOf([...reachable, ...leaders])).size).toBe(reachable.length);
  });

  it('has one position of each class', async () => {
    expect(classesOf(await selected(table, { classes: true }))).toEqual([
      ...new Set(classesOf(await selected(table, {}))),
    ]);
  });
});

describe('stats', () => {
  it('counts tic-tac-toe', async () => {
    const table = await openTable(await loadGame('tic-tac-toe'));
    expect(await stats(table, { reachable: true })).toMatchObject({
      positions: 5478,
      win: 2836,
      loss: 1574,
      draw: 1068,
      longestWin: 5,
      longestLoss: 4,
    });
    expect(await stats(table, { phase: 'move' })).toMatchObject({
      positions: 0,
      longestWin: null,
      winByPlies: {},
    });
  });

  it('takes a side and a phase by name', () => {
    expect(retrosolveJson('stats', 'hare-and-hounds', '--side', 'HARE', '--phase', 'Move').positions).toBe(
      165 * 8,
    );
    expect(retrosolve(['stats', 'hare-and-hounds', '--side', 'hound']).stderr).toContain(
      'Did you mean "Hounds"?',
    );
    expect(retrosolve(['stats', 'nim', '--side', 'first'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('whose turn'),
    });
  });

  it('fits a histogram of any depth on a screen', () => {
    const { stdout } = retrosolve(['stats', 'subtract:take=1,heap=999']);
    expect(stdout).toMatch(/^980–999 +10 +10 +█+▒+$/m);
    expect(stdout.split('\n').length).toBeLessThan(70);
  });
});

// Compiled playouts against the interpreter.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sideAfter } from '../../src/core/game.ts';
import { estimate, loadGame, Random } from '../../src/index.ts';
import { openSimulator } from '../../src/search/monte-carlo/open.ts';
import { finishOf } from '../../src/search/monte-carlo/simulator.ts';
import { randomPieceRules } from '../random-pieces.ts';
import { gameOf, randomRules } from '../random-rules.ts';

const [seed, numRuns] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 5)];

/** The position at which a playout from another stops, and how it ended. The same seed gives the same moves. */
function stopOf(simulator, from, dice, cap) {
  simulator.reset(from);
  const finish = simulator.playout(0, 0, dice, cap);
  simulator.bits.words.set(simulator.bits.last.subarray(0, simulator.bits.length));
  return { finish, plies: simulator.plies, position: simulator.positionAt(0) };
}

function expectEvenPicks(simulator, plain, position, random) {
  const keys = [...new Set(plain.moves(position).map((next) => plain.key(next)))];
  const { last, length } = simulator.bits;
  const counts = new Map();
  const each = 30;
  simulator.reset(position);
  for (let pick = 0; pick < each * keys.length; pick++) {
    simulator.playout(0, 0, random, 1);
    const state = last.subarray(0, length).join();
    counts.set(state, (counts.get(state) ?? 0) + 1);
  }
  expect(counts.size).toBe(keys.length);
  const chiSquare = [...counts.values()].reduce((sum, count) => sum + (count - each) ** 2 / each, 0);
  expect(chiSquare).toBeLessThan(keys.length + 6 * Math.sqrt(2 * keys.length) + 12);
}

/** Follows one playout ply by ply: each is a move, and it stops just where the game ends. */
function expectSoundPlayout(game, isEven) {
  const simulator = openSimulator(game, { bytes: 0, isEven });
  if (!simulator.bits) return;
  const [plain, random] = [game.plain(), new Random(seed)];
  const halves = [random.fraction(), random.fraction()];
  let position = game.start;
  for (let ply = 1; ply <= 90; ply++) {
    const moves = plain.moves(position);
    const stop = stopOf(simulator, game.start, { fraction: () => halves.reverse()[0] }, ply);
    if (moves.length === 0) {
      expect(stop.plies).toBe(ply - 1);
      expect(stop.finish).toEqual(finishOf(plain, position, game.turn(position)));
      return;
    }
    expect(moves.map((next) => plain.key(next))).toContain(plain.key(stop.position));
    if (isEven && ply % 8 === 2 && moves.length < 90) expectEvenPicks(simulator, plain, position, random);
    position = stop.position;
  }
}

describe('a compiled playout', () => {
  it.each([
    'connect-four:width=7,height=6',
    'breakthrough:width=9,height=8',
    'othello:width=6,height=6',
    'hex:size=9,swap=true',
    'y:size=6',
    'checkers:width=8,height=8,rows=3',
    'domineering:width=9,height=8',
    'six-mens-morris',
    'kalah',
    'dots-and-boxes',
  ])('of %s follows the rules, and picks evenly if it must', (name) =>
    loadGame(name).then((game) => [true, false].forEach((isEven) => expectSoundPlayout(game, isEven))),
  );

  it('counts a move once that two rules allow', () => {
    const rules = 'board: { grid: 4 }, setup: { Black: [1, 6], White: 16 }';
    expectSoundPlayout(gameOf(`{ ${rules}, move: [{ step: king }, { step: orthogonal }] }`), true);
  });

  it.each([
    ['tokens', randomRules({ moves: true })],
    ['pieces', randomPieceRules()],
  ])('does so for random rules of %s', (_, rules) => {
    const holds = (text) => [true, false].forEach((isEven) => expectSoundPlayout(gameOf(text), isEven));
    fc.assert(fc.property(rules, holds), { seed, numRuns });
  });
});

/** The chance that the first player wins between random players, and the expected plies. */
function exactly(game, position, side, known = new Map()) {
  const key = `${side} ${game.key(position)}`;
  if (!known.has(key)) {
    const after = game.moves(position).map((next) => exactly(game, next, sideAfter(game, side, next), known));
    const mean = (part) => after.reduce((sum, one) => sum + one[part], 0) / after.length;
    const ended = () => ({ win: Number(finishOf(game, position, side).winner === 0), plies: 0 });
    known.set(key, after.length === 0 ? ended() : { win: mean('win'), plies: 1 + mean('plies') });
  }
  return known.get(key);
}

describe('games between random players', () => {
  it.each(['tic-tac-toe', 'cram:width=4,height=3', 'hexapawn', 'nim:heaps=2+3+4'])(
    'come out in %s as the exact chances say',
    async (name) => {
      const game = await loadGame(name);
      const { win, plies } = exactly(game, game.start, 0);
      const found = await estimate(game, game.start, { players: 'random', games: 20_000 });
      expect(Math.abs(found.win - win)).toBeLessThan(0.012);
      expect(Math.abs(found.meanPlies - plies)).toBeLessThan(0.04);
      expect(found.choices.byPly[0]).toBe(game.moves(game.start).length);
      expect(found.openings.reduce((sum, { sample }) => sum + sample, 0)).toBe(20_000);
    },
  );

  it('are counted apart when they are cut off, but not if they end on the last ply', async () => {
    const game = await loadGame('tic-tac-toe');
    const found = await estimate(game, game.start, { players: 'random', games: 5000, cap: 5 });
    expect([found.meanPlies, found.loss, found.draw]).toEqual([5, 0, 0]);
    expect(found.win + found.unfinished).toBeCloseTo(1);
    expect(found.win).toBeGreaterThan(0.07);
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { movesAgain } from '../../src/core/game.ts';
import { backUp } from '../../src/core/value.ts';
import { InputError, openTable } from '../../src/index.ts';
import { defineGame, loadGame, openTable as openStored, prove } from '../../src/node/index.ts';
import { scratchFolder } from '../command-line.ts';
import { programOf } from '../../src/program/source.ts';
import { BY_TURNS } from '../../src/search/code/turns.ts';
import { methodFor } from '../../src/search/compiled-search.ts';
import { Prover } from '../../src/search/prover.ts';
import { randomPieceRules } from '../random-pieces.ts';
import { gameOf, randomRules } from '../random-rules.ts';

const seeded = (seed, numRuns) => ({
  seed: Number(process.env.SEED ?? seed),
  numRuns: Number(process.env.RUNS ?? numRuns),
  endOnFailure: true,
});

/** The positions of a few random games. */
function positionsOf(game, games = 2) {
  const [random, positions] = [new Random(7), [game.start]];
  for (let played = 0; played < games; played++)
    for (
      let [position, plies, moves] = [game.start, 0, []];
      plies < 24 && (moves = game.moves(position)).length > 0;
      plies++
    )
      positions.push((position = random.pick(moves)));
  return positions;
}

/** Holds a search without tables, and with a transposition table that overflows, to the game's table. Returns how many values it settled. */
async function expectAgreement(game, options = {}, games = 2) {
  const table = await openTable(game, { maxMemory: 2 ** 28, maxPositions: 30_000 });
  const prover = await Prover.open(game, { useTables: false, tableBytes: 2048, ...options });
  let settled = 0;
  for (const [number, position] of positionsOf(game, games).reverse().entries()) {
    const [{ value, plies }, text, outcome] = [
      await table.value(position),
      game.notation.format(position),
      number % 3 === 0,
    ];
    const bounds = await prover.boundsOf(position);
    await prover.refine(
      position,
      bounds,
      !outcome,
      prover.timer(),
      prover.isFinite ? 3e6 : options.engine ? 300 : 5000,
    );
    const score = plies === null ? 0 : (value === 'win' ? 1 : -1) * (2 ** 30 - plies);
    expect(
      bounds.lower <= score && score <= bounds.upper,
      `${text}: ${score} in ${JSON.stringify(bounds)}`,
    ).toBe(true);
    if (outcome || bounds.lower < bounds.upper || game.moves(position).length === 0) continue;
    const to = await prover.moveFor(position, bounds, prover.timer(prover.isFinite ? 60 : 0));
    if (to !== undefined || prover.isFinite)
      expect(backUp(await table.value(to), movesAgain(game, position, to)), text).toEqual({ value, plies });
    settled++;
  }
  await prover.close();
  return settled;
}

const unlessTooLarge = (work) =>
  work.catch((error) =>
    error instanceof InputError && error.code === 'too-large' ? 0 : Promise.reject(error),
  );

describe('a search', () => {
  it.each([
    ['compiled', {}],
    ['plain', { engine: 'general' }],
  ])('agrees with the table on random rules with tokens (%s)', async (_, options) => {
    let settled = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.boolean().chain((moves) => randomRules({ moves })),
        async (text) => {
          settled += await expectAgreement(gameOf(text), options, 1);
        },
      ),
      seeded(1988, options.engine ? 30 : 50),
    );
    expect(settled).toBeGreaterThan(25);
  });

  it('agrees with the table on random rules with pieces', async () => {
    let settled = 0;
    await fc.assert(
      fc.asyncProperty(randomPieceRules(), async (text) => {
        const game = gameOf(text);
        if (game) settled += await unlessTooLarge(expectAgreement(game, {}, 1));
      }),
      seeded(1994, 40),
    );
    expect(settled).toBeGreaterThan(30);
  });

  it('agrees with the table on random races and shapes, which have methods of their own', async () => {
    const board = fc.constantFrom([4, 3], [3, 4], [4, 4], [2, 6], [3, 5], [5, 3]).map((grid) => ({ grid }));
    const shape = fc.constantFrom(
      ['XX'],
      ['X', 'X'],
      ['XXX'],
      ['X', 'X', 'X'],
      ['XX', 'X.'],
      ['X.X'],
      ['XX', 'XX'],
    );
    const laying = (player) =>
      fc
        .record({ shape, upright: fc.boolean() })
        .map((drop) => ({ drop: 'stock', ...drop, ...(player && { player }) }));
    const ends = fc.constantFrom(
      ['top', 'bottom'],
      ['left', 'right'],
      ['top', 'left'],
      ['corners', 'centre'],
    );
    const rules = fc.oneof(
      fc.record({
        board,
        drop: fc.constantFrom({ gravity: true }, { gravity: true }, 'unlimited'),
        goals: fc.constantFrom(
          [{ line: 3 }],
          [{ line: 4 }, { shape: ['XX', 'XX'] }],
          [{ line: 3, along: 'diagonal' }],
          [{ shape: ['XX', 'X.'] }],
          [{ line: 3, player: 'Black' }],
        ),
        stuck: fc.constant('draw'),
      }),
      fc.record({
        board: fc.oneof(board, fc.constant({ hex: 3 })),
        drop: fc.constant('unlimited'),
        goals: fc.tuple(ends, ends).map(([a, b]) => [
          { connect: a, player: 'Black' },
          { connect: b, player: 'White' },
        ]),
        stuck: fc.constantFrom('draw', 'loss', 'win'),
      }),
      fc.record({
        board,
        shared: fc.constant(true),
        drop: fc.constant('unlimited'),
        goals: ends.map((connect) => [{ connect }]),
      }),
      fc.record({
        board,
        pieces: fc.constant({ tile: { neutral: true } }),
        move: fc.tuple(laying('Black'), laying('White')),
      }),
      fc.record({
        board: fc.constantFrom({ grid: [6, 4] }, { grid: [7, 3] }),
        shared: fc.constant(true),
        pieces: fc.constant(['tile']),
        move: laying(undefined),
      }),
    );
    let special = 0;
    await fc.assert(
      fc.asyncProperty(rules, async (file) => {
        const game = gameOf(JSON.stringify(file));
        if (
          game &&
          (await unlessTooLarge(expectAgreement(game, { tableBytes: 2 ** 14 }))) > 0 &&
          methodFor(programOf(game).program) !== BY_TURNS
        )
          special++;
      }),
      seeded(1974, 50),
    );
    expect(special).toBeGreaterThan(30);
  });

  it('agrees with the table on random races under gravity, where drops can be paired', async () => {
    const shape = fc.constantFrom(['XX', 'XX'], ['XX', 'X.'], ['X.X', '.X.'], ['X.XX'], ['X..', '.XX']);
    const goal = fc.oneof(
      fc.record({ line: fc.constantFrom(3, 4, 4) }),
      fc.record({ line: fc.constant(3), along: fc.constantFrom('diagonal', 'orthogonal') }),
      fc.record({ shape }),
    );
    const rules = fc.record({
      board: fc.constantFrom([4, 4], [3, 5], [5, 3], [3, 6], [6, 2]).map((grid) => ({ grid })),
      drop: fc.constant({ gravity: true }),
      goals: fc.oneof(
        fc.tuple(goal),
        fc.tuple(goal, goal).map(([a, b]) => [
          { ...a, player: 'Black' },
          { ...b, player: 'White' },
        ]),
      ),
      stuck: fc.constant('draw'),
    });
    let settled = 0;
    await fc.assert(
      fc.asyncProperty(rules, async (file) => {
        const game = gameOf(JSON.stringify(file));
        if (game) settled += await expectAgreement(game, { tableBytes: 2 ** 16 }, 8);
      }),
      seeded(1988, 12),
    );
    expect(settled).toBeGreaterThan(300);
  });

  it('agrees with the table on random games of gifts', async () => {
    const kinds = ['a', 'b', 'c', 'd', 'e'];
    const win = fc
      .tuple(
        fc.subarray(kinds, { minLength: 2, maxLength: 4 }),
        fc.constantFrom('2', '3', '3', '2, diagonal', '2, orthogonal'),
        fc.boolean(),
      )
      .map(([trait, line, hasOpposite]) =>
        [trait.join(' | '), ...(hasOpposite ? [`any - (${trait.join(' | ')})`] : [])]
          .map((set) => `lines(${set}, ${line})`)
          .join(' or '),
      );
    const rules = fc.record({
      shared: fc.constant(true),
      board: fc.constantFrom([3, 2], [4, 1], [2, 3], [7, 1]).map((grid) => ({ grid })),
      pieces: fc.constant(Object.fromEntries(kinds.map((kind) => [kind, kind.toUpperCase()]))),
      move: fc.constant([
        { give: 'any', if: 'not any and hand(any) == 0' },
        { drop: 'hand', then: { give: 'any', if: 'not kind' }, continue: 'if-able' },
      ]),
      goals: fc.array(fc.record({ if: win, 'at-once': fc.boolean() }), { minLength: 1, maxLength: 3 }),
      stuck: fc.constant('draw'),
    });
    let special = 0;
    await fc.assert(
      fc.asyncProperty(rules, async (file) => {
        const game = gameOf(JSON.stringify(file));
        if (!game || methodFor(programOf(game).program) === BY_TURNS) return;
        if ((await unlessTooLarge(expectAgreement(game, { tableBytes: 2 ** 14 }, 6))) > 0) special++;
      }),
      seeded(1991, 12),
    );
    expect(special).toBeGreaterThan(8);
  });

  it('agrees with the plain search late in games of Quarto', async () => {
    const [game, random] = [await loadGame('quarto'), new Random(3)];
    const [compiled, plain] = await Promise.all(
      [undefined, 'general'].map((engine) => Prover.open(game, { engine, tableBytes: 2 ** 24 })),
    );
    expect(compiled.isFinite).toBe(true);
    const values = new Set();
    for (let played = 0; played < 6; played++) {
      let position = game.start;
      for (let plies = 0; plies < 11 && game.moves(position).length > 0; plies++) {
        const moves = random.shuffle([...game.moves(position)]);
        const isSafe = (to) => game.moves(to).every((reply) => game.moves(reply).length > 0);
        position = moves.find((to) => game.moves(to).length > 0 && isSafe(to)) ?? moves[0];
      }
      const { value, plies } = await plain.prove(position);
      expect(await compiled.prove(position), game.notation.format(position)).toMatchObject({ value, plies });
      values.add(value);
    }
    expect(values.size).toBeGreaterThan(1);
  });

  it.each(['hex:size=4', 'connect-four:width=4,height=5', 'teeko:size=4,dictated=2+3', 'wythoff:heaps=9+14'])(
    'agrees with the table of %s',
    async (name) => {
      expect(await expectAgreement(await loadGame(name), { tableBytes: 2 ** 18 })).toBeGreaterThan(0);
    },
  );

  it('gives the same value on several threads', async () => {
    const game = await loadGame('clobber:width=5,height=4');
    expect(await prove(game, game.start, { threads: 3, save: false, tableBytes: 2 ** 22 })).toMatchObject({
      value: 'win',
      plies: 15,
    });
  });

  it('finds a quick mate in a game with cycles, and calls a draw there undecided', async () => {
    const [game, options] = [await loadGame('chess'), { useTables: false, save: false, timeLimit: 0.5 }];
    expect(
      await prove(game, game.notation.parse('k7/8/2K5/8/8/8/8/7R w'), { ...options, timeLimit: 60 }),
    ).toMatchObject({ value: 'win', plies: 3 });
    const achi = await loadGame('achi');
    const drawn = await loadGame('pong-hau-ki');
    expect(await prove(drawn, drawn.start, options)).toMatchObject({
      value: null,
      move: null,
      established: { possible: ['win', 'draw', 'loss'] },
    });
    expect(await prove(drawn, drawn.start, { save: false })).toMatchObject({ value: 'draw', nodes: 0 });
    expect((await prove(achi, achi.start, { ...options, timeLimit: 60 })).value).toBe('win');
  });

  it('stops at stored tiers, which know the draws that it cannot see', async () => {
    const [game, tables] = [await loadGame('nine-mens-morris:tokens=5'), scratchFolder()];
    await (await openStored(game, { tables })).value(game.notation.parse('WW..W..W.....W..BB.B.BB. W 0+0'));
    const position = game.notation.parse('W...W.....B.W.B....B.... W 2+2');
    const proof = await prove(game, position, { tables, save: false, threads: 1 });
    expect(proof.nodes).toBeGreaterThan(0);
    expect(proof).toMatchObject(await (await openStored(game, { tables })).value(position));
    expect(proof.value).toBe('draw');
  });

  it('adds independent parts by their Grundy values', async () => {
    const game = await loadGame('nim:heaps=100+200+300+400');
    // The sum without carries is 16, and only the last heap has that bit.
    expect(await prove(game, game.start, { outcome: true, save: false })).toMatchObject({
      value: 'win',
      move: '100+200+300+384',
      nodes: 0,
    });
  });

  it('takes a module whose games are thousands of plies long', async () => {
    const game = defineGame({
      start: 6000,
      key: (heap) => heap,
      moves: (heap) => (heap > 0 ? [heap - 1] : []),
      impartial: true,
    });
    expect(await prove(game, 6000, { useTables: false, save: false })).toMatchObject({
      value: 'loss',
      plies: 6000,
    });
  });
});

// What every built-in game owes its users. A new game is covered as soon as it is in the catalogue.
import { describe, expect, it } from 'vitest';
import { variantName } from '../../src/core/definition.ts';
import { allSettings } from '../../src/core/options.ts';
import { movesAgain } from '../../src/core/game.ts';
import { utilityOf } from '../../src/core/ordering.ts';
import { backUp } from '../../src/core/value.ts';
import { Random } from '../../src/analysis/random.ts';
import { definitionFrom } from '../../src/games/catalogue.ts';
import {
  InputError,
  builtInNames,
  checkGame,
  loadGame,
  openTable,
  planSolve,
  variantOf,
} from '../../src/index.ts';

const POSITIONS = Number(process.env.CONFORMANCE_POSITIONS ?? 400);
const MAX_SOLVED = 1_000_000;

function randomGame(game, seed: number) {
  const random = new Random(seed);
  const line = [game.start];
  for (
    let moves = game.moves(game.start);
    moves.length > 0 && line.length < 40;
    moves = game.moves(line.at(-1))
  ) {
    line.push(random.pick(moves));
  }
  return line;
}

describe.each(builtInNames())('%s', async (name) => {
  const definition = await definitionFrom({ kind: 'built-in', name });
  const game = variantOf(definition);
  const plan = await planSolve(game);
  const indexes = plan.tiers.reduce((sum, { positions }) => sum + positions, 0);

  it('introduces itself, and can be played', () => {
    expect(game.name).toBe(name);
    expect(definition.summary).toMatch(/^[A-Z].{10,100}\.$/);
    expect(game.rules.length).toBeGreaterThan(0);
    expect(game.players[0]).not.toBe(game.players[1]);
    expect(game.moves(game.start).length).toBeGreaterThan(0);
    expect(game.impartial).toBe(game.turn === undefined);
  });

  it('has sound capabilities', async () => {
    expect((await checkGame(game, { positions: POSITIONS })).faults).toEqual([]);
  });

  it('is sound with each setting of an option that has few', async () => {
    for (const option of definition.options) {
      for (const setting of allSettings(option, 3) ?? []) {
        if (setting === option.default) continue;
        const variant = await loadGame(variantName(definition, { ...game.options, [option.name]: setting }));
        expect(variant.options[option.name]).toBe(setting);
        expect((await checkGame(variant, { positions: POSITIONS / 8 })).faults).toEqual([]);
      }
    }
  });

  it('refuses nonsense as a position or a move', () => {
    for (const text of ['', '?', '-1', 'x'.repeat(10_000), `${game.notation.format(game.start)} ? ?`]) {
      expect(() => game.notation.parse(text), text).toThrow(InputError);
      expect(() => game.notation.parseMove(game.start, text), text).toThrow(InputError);
    }
  });

  // Larger games have tests of their own.
  if (plan.bytes === null || indexes > MAX_SOLVED) return;

  it('gives a position the value of its best move, and the same to its images', async () => {
    const table = await openTable(game);
    for (const position of [1, 2, 3].flatMap((seed) => randomGame(game, seed))) {
      const value = await table.value(position);
      const moves = game.moves(position);
      const utilities = [];
      for (const next of moves)
        utilities.push(utilityOf(backUp(await table.value(next), movesAgain(game, position, next))));
      if (moves.length === 0) expect(value.value).toBe(game.ending(position).outcome);
      else
        expect(utilityOf(value)).toBe(
          game.dictated?.(position) ? Math.min(...utilities) : Math.max(...utilities),
        );
      expect(value.grundy !== undefined).toBe(game.normalPlay);
      for (const symmetry of game.symmetries)
        expect(await table.value(symmetry.apply(position))).toEqual(value);
    }
  });
});

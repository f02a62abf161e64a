import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { certify } from '../../src/search/certify.ts';
import { withProver } from '../../src/search/prover.ts';
import { loadGame, probe, prove, solve } from '../../src/node/index.ts';

describe('a search under a quiet limit', () => {
  it.each([
    ['tapatan:quiet-limit=2', true],
    ['tapatan:quiet-limit=4', false],
    ['checkers:width=4,height=5,rows=1,quiet-limit=3', true],
    ['chess:KRK,quiet-limit=14', true],
  ])('agrees with the table of %s along random games (with tables: %s)', async (name, useTables) => {
    const [game, random] = [await loadGame(name), new Random(5)];
    const [table, outcomes] = [await solve(game, { save: false, threads: 1 }), new Set()];
    await withProver(game, { useTables }, async (prover) => {
      for (let count = 0, position = game.start; count < 150; count++) {
        const [truth, proof] = [await probe(table, position), await prover.prove(position)];
        expect(proof.value).toBe(truth.value);
        expect(truth.moves.find(({ move }) => move === proof.move)?.value).toBe(truth.moves.at(0)?.value);
        outcomes.add(truth.cursed ? 'cursed' : truth.value);
        position =
          truth.moves.length > 0 ? truth.moves[random.below(truth.moves.length)].position : game.start;
      }
    });
    expect(outcomes).toContain('cursed');
  });

  it('gives the distance to the reset, and names a cursed win, where a table has the position', async () => {
    const game = await loadGame('chess:quiet-limit=100');
    const at = (clock) =>
      prove(game, game.notation.parse(`8/8/8/4k3/8/8/1R6/K7 w - - ${clock} 80`), { save: false });
    expect(await at(69)).toMatchObject({ value: 'win', zeroing: 31, cursed: false });
    expect(await at(70)).toMatchObject({ value: 'draw', zeroing: null, cursed: true });
  });

  it('writes no certificate, whose positions would lack their clocks', async () => {
    const game = await loadGame('tapatan:quiet-limit=9');
    const writing = withProver(game, {}, (prover) => certify(prover, game.start, 'win'));
    await expect(writing).rejects.toThrow('under a quiet limit');
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  defineGame,
  loadGame,
  mirrorStrategy,
  openTable,
  proveMirror,
  proveStrategy,
} from '../../src/index.ts';
import { valuedMoves } from '../../src/analysis/players.ts';
import { monotoneRules } from '../penults/placement-games.ts';
import { gameOf, randomRules } from '../random-rules.ts';

/** The position at the end of a counterexample, reached by the names of its moves. */
function playOut(game, { moves }) {
  return moves.reduce((position, { move }) => game.notation.parseMove(position, move), game.start);
}

/** The same game, with nothing to show that it comes from a rules file. */
const disguised = (game) => ({ ...game, space: undefined });

const summaryOf = ({ holds, positions, counterexample }) => [holds, positions, counterexample?.moves.length];

describe('mirroring', () => {
  it.each([
    ['impartial-tic:size=4', 'origin', true],
    ['impartial-tic:size=5', 'origin', true],
    ['impartial-tic:size=4', 'line', true],
    ['impartial-tic:size=5', 'line', false],
    ['impartial-tak:size=4', 'line', true],
    ['impartial-tak:size=4+5', 'line', true],
    ['impartial-tak:size=4', 'origin', false],
    ['impartial-tak:size=5', 'origin', true],
    ['impartial-tak:size=5', 'line', false],
    ['impartial-tak:size=5', 'diagonal', false],
  ])('in %s, by %s, holds: %s', async (name, mirror, holds) => {
    expect((await proveMirror(await loadGame(name), mirror)).holds).toBe(holds);
  });

  it('loses 7×7 tak by its 13th ply, and no sooner', async () => {
    const game = await loadGame('impartial-tak:size=7');
    const { side, counterexample } = await proveMirror(game, 'origin');
    expect(counterexample.moves).toHaveLength(14);
    expect(counterexample.moves.at(-1).player).not.toBe(side);
    expect(game.ending(playOut(game, counterexample)).reason).toMatch('a road');
  });

  it('is decided by pairs of points just as by plain moves, on random games', () =>
    fc.assert(
      fc.asyncProperty(
        monotoneRules,
        fc.constantFrom('origin', 'vertical', 'horizontal'),
        async (text, mirror) => {
          const game = gameOf(text);
          const fast = await proveMirror(game, mirror, { exhaustive: true });
          const plain = await proveMirror(disguised(game), mirror, { exhaustive: true });
          expect(summaryOf(fast)).toEqual(summaryOf(plain));
        },
      ),
      { seed: 8, numRuns: 60 },
    ));

  it('is refused where the board has no such mirror, or no centre to open on', async () => {
    const game = await loadGame('impartial-tak:size=4+6');
    await expect(proveMirror(game, 'diagonal')).rejects.toThrow('not symmetric');
    await expect(proveMirror(game, 'origin', { side: 0 })).rejects.toThrow('no centre');
  });

  it('stops before it outgrows memory', async () => {
    const proof = proveMirror(await loadGame('impartial-tak:size=8'), 'line', { maxMemory: 2 ** 20 });
    await expect(proof).rejects.toMatchObject({ code: 'too-large' });
  });
});

describe('a strategy', () => {
  it.each([false, true])('of best moves holds exactly where the table says (tokens move: %s)', (moves) =>
    fc.assert(
      fc.asyncProperty(randomRules({ moves }), async (text) => {
        const game = gameOf(text);
        const table = await (await openTable(game)).load();
        const best = ({ position }) => valuedMoves(table, position)[0].position;
        const { value } = table.value(game.start);
        expect((await proveStrategy(game, best)).holds).toBe(value === 'win');
        expect((await proveStrategy(game, best, { side: 1 })).holds).toBe(value === 'loss');
        expect((await proveStrategy(game, best, { drawSuffices: true })).holds).toBe(value !== 'loss');
      }),
      { seed: 8, numRuns: 25 },
    ),
  );

  it('that names its moves fares alike with and without shortcuts', () =>
    fc.assert(
      fc.asyncProperty(monotoneRules, fc.nat(), async (text, stride) => {
        const game = gameOf(text);
        const strategy = ({ lastMove, winningMove }) =>
          winningMove() ?? 1 + ((Number(lastMove) + stride) % 8);
        const options = { side: 1, exhaustive: true };
        expect(await proveStrategy(game, strategy, options)).toEqual(
          await proveStrategy(disguised(game), strategy, options),
        );
      }),
      { seed: 8, numRuns: 30 },
    ));

  it('is refuted by a shortest loss', async () => {
    const game = await loadGame('tic-tac-toe');
    const { counterexample } = await proveStrategy(game, ({ moves }) => moves[0], { side: 1 });
    expect(counterexample.result).toBe('loss');
    expect(counterexample.moves).toHaveLength(5);
    expect(game.moves(playOut(game, counterexample))).toEqual([]);
  });

  it('forfeits with the reason why its move cannot be played', async () => {
    const { counterexample } = await proveStrategy(await loadGame('tic-tac-toe'), () => 'b2');
    expect(counterexample).toMatchObject({
      result: 'forfeit',
      reason: expect.stringContaining('5 is occupied'),
    });
  });

  it('does not win by going round for ever', async () => {
    const ring = defineGame({ start: 0, moves: (n) => [(n + 1) % 4], key: (n) => n });
    expect((await proveStrategy(ring, ({ moves }) => moves[0])).counterexample.result).toBe('endless');
  });

  it('may build on mirroring', async () => {
    const game = await loadGame('impartial-tic:size=4');
    expect((await proveStrategy(game, mirrorStrategy(game, 'origin'), { side: 1 })).holds).toBe(true);
  });

  it('that throws, or is asynchronous, is reported with the position', async () => {
    const game = await loadGame('tic-tac-toe');
    await expect(proveStrategy(game, ({ previous }) => previous.side)).rejects.toThrow(
      'failed at ".../.../... X"',
    );
    await expect(proveStrategy(game, async () => 5)).rejects.toThrow('returns a promise');
  });
});

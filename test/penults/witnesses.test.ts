import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { punishment } from '../../src/analysis/kinds.ts';
import { checkPenult, findPenults, findWitnesses, loadGame, Random } from '../../src/index.ts';
import { threatsOf } from '../../src/studies/penults/threats.ts';
import { gameOf } from '../random-rules.ts';
import { monotoneRules } from './placement-games.ts';

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

describe('the threats of a board', () => {
  it('call a drop safe exactly when the moves show no punishment', () =>
    fc.assert(
      fc.property(monotoneRules, fc.nat(), (text, seed) => {
        const [game, random] = [gameOf(text), new Random(seed)];
        const threats = threatsOf(game.placement);
        fc.pre(threats !== undefined);
        threats.board.fill(0);
        threats.reset();
        for (let position = game.start; position;) {
          const pointOf = (to) => game.diagram.gesture(position, to).to;
          const safe = game.moves(position).filter((to) => !punishment(game, position, to));
          expect([...threats.board.keys()].filter((point) => threats.isSafe(point))).toEqual(
            safe.map(pointOf),
          );
          const next = random.pick(safe);
          if (next) threats.add(pointOf(next));
          position = next;
        }
      }),
      { seed: 8, numRuns: 100 },
    ));
});

describe('the search for witnesses', () => {
  it('finds every size that the diagrams count, on random games', () =>
    fc.assert(
      fc.asyncProperty(monotoneRules, async (text) => {
        const game = gameOf(text);
        const tokens = (await findPenults(game)).census.sizes.map((size) => size.tokens);
        expect(await findWitnesses(game, { tokens })).toMatchObject({ notFound: [], ended: 'found-all' });
      }),
      { seed: 8, numRuns: 20 },
    ));

  it('bears out Conjecture 1 on 10×10', async () => {
    const game = await loadGame('impartial-tak:size=10');
    const { witnesses } = await findWitnesses(game, { tokens: range(44, 66), timeLimit: 100 });
    expect(witnesses.map(({ position }) => game.notation.format(position).match(/#/g).length)).toEqual(
      range(44, 66),
    );
    expect(witnesses.filter(({ position }) => !checkPenult(game, position).isPenult)).toEqual([]);
  });

  it('reports a size that it misses as not found', async () => {
    const game = await loadGame('impartial-tic:size=4,diagonals=true');
    const { witnesses, notFound, ended } = await findWitnesses(game);
    expect([witnesses.map(({ tokens }) => tokens), notFound, ended]).toEqual([[4, 6, 7, 8], [5], 'stalled']);
  });

  it('ends at its time limit', async () => {
    const game = await loadGame('impartial-tak:size=18');
    expect(await findWitnesses(game, { tokens: [20], timeLimit: 0.05 })).toEqual({
      witnesses: [],
      notFound: [20],
      ended: 'time-limit',
    });
  });

  it('finds the same for the same seed', async () => {
    const game = await loadGame('first-box:size=5');
    const search = (seed) => findWitnesses(game, { tokens: [18, 20], seed });
    expect(await search(2)).toEqual(await search(2));
    expect(await search(2)).not.toEqual(await search(3));
  });

  it('serves games in which tokens have owners', async () => {
    const { notFound } = await findWitnesses(await loadGame('tic-tac-toe'), { tokens: [5, 6, 7] });
    expect(notFound).toEqual([]);
  });
});

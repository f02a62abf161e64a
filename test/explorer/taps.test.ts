import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { variantOf } from '../../src/core/definition.ts';
import { builtInNames, loadGame } from '../../src/games/catalogue.ts';
import { readRules } from '../../src/rules/read.ts';
import { afterTap, contentsSoFar, landingPoint, narrow, settledMove } from '../../src/web/board/taps.ts';
import { situationAt } from '../../src/web/worker/situation.ts';

function after({ moves }, targets) {
  return targets.reduce((narrowing, target) => afterTap(moves, narrowing, target), narrow(moves, []));
}

const tapsOf = (way) => way.flatMap(({ targets }) => targets);

async function situationOf(name, position) {
  const game = await loadGame(name);
  return situationAt(game, [position ? game.notation.parse(position) : game.start], 0);
}

function* situationsIn(game, plies) {
  const random = new Random(1);
  for (let [position, ply] = [game.start, 0]; ply < plies && game.moves(position).length > 0; ply++) {
    yield situationAt(game, [position], 0);
    position = random.pick(game.moves(position));
  }
}

function expectEveryMove(game) {
  for (const situation of situationsIn(game, 16)) {
    for (const move of situation.moves.slice(0, 40)) {
      expect(move.ways.length, move.move).toBeGreaterThan(0);
      for (const taps of move.ways.map(tapsOf)) {
        expect(settledMove(after(situation, taps.slice(0, -1))), move.move).toBeUndefined();
        expect(after(situation, taps).complete, move.move).toContain(move);
      }
    }
  }
}

describe('tapping', () => {
  it('asks which of two captures is meant, by a tap on a piece that it takes', async () => {
    const situation = await situationOf('fanorona', '...../BW.B./..... W');
    const arrived = after(situation, [6, 7]);
    expect(contentsSoFar(arrived, situation.contents).filter(Boolean)).toHaveLength(3);
    expect([5, 8].map((point) => after(situation, [6, 7, point]).complete[0].move)).toEqual([
      'b2-c2=W',
      'b2-c2=A',
    ]);
  });

  it.each([...builtInNames(), 'hex:swap=true'])(
    'can make every move of %s, and none too early',
    async (name) => {
      expectEveryMove(await loadGame(name));
    },
  );

  it.each([
    'move: { step: king, off: true }',
    'move: { push: orthogonal, off: true }\npass: free',
    'move: { step: king, then: { remove: enemy }, continue: may }',
    'move: { step: forward, then: { step: sideways } }',
    'pieces: { man: { hand: 1, promote: { to: [big, small], optional: true } }, big: { hand: 2 }, small: {} }\nmove: [{ step: forward, capture: landed }, { drop: hand }]',
    'pieces: [big, small]\nmove: { drop: stock }',
  ])('can make every move of a game with %j', (rules) => {
    expectEveryMove(variantOf(readRules(`board: { grid: 3 }\nsetup: { both: home-row }\n${rules}`)));
  });

  it.each(['chess', 'dobutsu', 'checkers', 'amazons', 'dao', 'quixo'])(
    'moves only the piece of %s that was picked up',
    async (name) => {
      const situations = [...situationsIn(await loadGame(name), 12)];
      const points = fc.array(fc.nat(situations[0].contents.length - 1), { maxLength: 30 });
      const property = fc.property(fc.constantFrom(...situations), points, ({ moves }, taps) => {
        let narrowing = narrow(moves, []);
        for (const tap of taps) {
          const next = afterTap(moves, narrowing, tap);
          const move = settledMove(next);
          if (move) expect(move.ways.map((way) => tapsOf(way)[0])).toContain(narrowing.taps[0]);
          narrowing = move ? narrow(moves, []) : next;
        }
      });
      fc.assert(property, { seed: 1, numRuns: 300 });
    },
  );

  it('shows the pawn on the last rank while it asks which promotion is meant', async () => {
    const situation = await situationOf('chess', '8/P7/8/7k/8/8/8/K7 w');
    const narrowing = after(situation, [8, 0]);
    expect(new Set(narrowing.complete.map(({ move }) => move))).toEqual(
      new Set(['a8=B', 'a8=N', 'a8=Q', 'a8=R']),
    );
    const board = contentsSoFar(narrowing, situation.contents);
    expect([board[0].name, board[8]]).toEqual(['white pawn', undefined]);
  });

  it('does not ask for the pawn that is taken en passant', async () => {
    const situation = await situationOf('chess', '8/8/8/Pp6/8/8/8/K6k w - b6');
    expect(settledMove(after(situation, [24, 17])).move).toBe('axb6');
  });

  it('picks up a piece without playing its only move', async () => {
    const situation = await situationOf('mu-torere');
    expect(settledMove(after(situation, [situation.moves[0].from]))).toBeUndefined();
  });

  it('lets a token fall down its column, but only where tokens fall', async () => {
    const landing = async (name) => {
      const [{ diagram }, { moves, contents }] = [await loadGame(name), await situationOf(name)];
      return landingPoint(diagram.layout, narrow(moves, []), contents, 2);
    };
    expect([await landing('connect-four'), await landing('teeko'), await landing('othello')]).toEqual([
      17, 2, 2,
    ]);
  });
});

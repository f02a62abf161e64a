import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { builtInNames, loadGame } from '../../src/games/catalogue.ts';
import { afterTap, landingPoint, narrow, settledMove } from '../../src/web/board/taps.ts';
import { situationAt } from '../../src/web/worker/situation.ts';

/** The moves that are played or offered once these points have been tapped. */
function outcomeOf({ moves }, points) {
  let narrowing = narrow(moves, []);
  for (const point of points) {
    narrowing = afterTap(moves, narrowing.taps, point);
    if (settledMove(narrowing)) return [settledMove(narrowing)];
  }
  return narrowing.complete;
}

async function situationOf(name, position) {
  const game = await loadGame(name);
  return situationAt(game, [position ? game.notation.parse(position) : game.start], 0);
}

describe('tapping points', () => {
  it.each(builtInNames())('can make every move of %s', async (name) => {
    const game = await loadGame(name);
    const random = new Random(1);
    for (let [position, ply] = [game.start, 0]; ply < 16 && game.moves(position).length > 0; ply++) {
      const situation = situationAt(game, [position], 0);
      for (const move of situation.moves)
        expect(outcomeOf(situation, move.points), move.move).toContain(move);
      position = random.pick(game.moves(position));
    }
  });

  it('asks which promotion is meant', async () => {
    const offered = outcomeOf(await situationOf('chess', '8/P7/8/7k/8/8/8/K7 w'), [8, 0]);
    expect(new Set(offered.map(({ move }) => move))).toEqual(new Set(['a8=B', 'a8=N', 'a8=Q', 'a8=R']));
  });

  it('picks up a piece without playing its only move', async () => {
    const situation = await situationOf('mu-torere');
    expect(outcomeOf(situation, [situation.moves[0].from])).toEqual([]);
  });

  it('lets a token fall down its column, but only where tokens fall', async () => {
    const landing = async (name) => {
      const [{ diagram }, { moves, contents }] = [await loadGame(name), await situationOf(name)];
      return landingPoint(diagram.layout, moves, contents, 2);
    };
    expect([await landing('connect-four'), await landing('teeko')]).toEqual([17, 2]);
  });
});

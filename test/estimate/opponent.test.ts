import { describe, expect, it } from 'vitest';
import {
  estimate,
  estimateOpening,
  loadGame,
  openTable,
  Opponent,
  probe,
  Prover,
  Random,
} from '../../src/index.ts';
import { gameOf } from '../random-rules.ts';

const OPPOSITE = { win: 'loss', draw: 'draw', loss: 'win' };
const DICTATED =
  '{ board: { grid: 3 }, drop: { tokens: 4, dictated: [1, 2] }, goals: [{ line: 3 }], stuck: draw }';

/** The outcome of each move for whoever chooses it, by the name of the move. */
async function outcomesAt(table, position) {
  const { moves } = await probe(table, position);
  const isDictated = table.game.dictated?.(position);
  return new Map(moves.map(({ move, value }) => [move, isDictated ? OPPOSITE[value] : value]));
}

describe('the opponent', () => {
  it.each(['tic-tac-toe', 'tapatan', 'cram:width=4,height=3', 'nim:heaps=1+2+4', 'hexapawn', DICTATED])(
    'proves only what the table of %s says',
    async (name) => {
      const game = name === DICTATED ? gameOf(name) : await loadGame(name);
      const [table, opponent, random] = [
        await openTable(game),
        new Opponent(game, { playouts: 300 }),
        new Random(1),
      ];
      let proofs = 0;
      for (let ply = 0, position = game.start; ply < 14; ply++) {
        if (game.moves(position).length === 0) position = game.start;
        const outcomes = await outcomesAt(table, position);
        const moves = await opponent.survey(position);
        expect(moves.map(({ move }) => move).sort()).toEqual([...outcomes.keys()].sort());
        for (const { move, proved } of moves.filter((one) => one.proved)) {
          expect(proved).toBe(outcomes.get(move));
          proofs++;
        }
        position = random.pick(game.moves(position));
      }
      expect(proofs).toBeGreaterThan(5);
    },
  );

  it.each([
    ['hexapawn:width=4,height=4', false],
    ['hex:size=4', true],
    ['tapatan', true],
    ['kalah:pits=3,seeds=3', true],
  ])('keeps what it has proved of %s, even with no more thought', async (name, hasProver) => {
    const game = await loadGame(name);
    const [table, random] = [await openTable(game), new Random(2)];
    const prover = hasProver ? await Prover.open(game, { tableBytes: 2 ** 20 }) : undefined;
    const opponent = new Opponent(game, { prover, playouts: 2000 });
    let kept = 0;
    for (let games = 0; games < 4; games++) {
      let [position, proved] = [game.start, null];
      for (let ply = 0; game.moves(position).length > 0; ply++) {
        expect(ply).toBeLessThan(40);
        if (game.turn(position) === 1) {
          position = random.pick(game.moves(position));
          continue;
        }
        const chosen = await opponent.choose(position, { playouts: proved ? 1 : 2000 });
        if (proved) {
          expect([proved, 'win']).toContain((await outcomesAt(table, position)).get(chosen.move));
          kept++;
        } else if (chosen.proved === 'win') proved = 'win';
        position = chosen.position;
      }
    }
    await prover?.close();
    expect(kept).toBeGreaterThan(0);
  });

  it('repeats its moves for a seed, and goes on when its tree is full', async () => {
    const game = await loadGame('breakthrough:width=5,height=6');
    const ranked = (options) => new Opponent(game, { playouts: 300, ...options }).rank(game.start);
    expect(await ranked({ seed: 5 })).toEqual(await ranked({ seed: 5 }));
    expect(await ranked({ seed: 5 })).not.toEqual(await ranked({ seed: 6 }));
    const cramped = await ranked({ treeBytes: 1000 });
    expect(cramped.reduce((sum, move) => sum + move.estimate.playouts, 0)).toBe(300);
  });

  it('refuses a finished game and a level that does not exist', async () => {
    const game = await loadGame('tic-tac-toe');
    await expect(new Opponent(game).choose(game.notation.parse('XXX/OO./...'))).rejects.toThrow(/is over/);
    expect(() => new Opponent(game, { level: 7 })).toThrow(/level must be a whole number from 1 to 6/);
  });
});

describe('the estimates of a record', () => {
  it('turn at the move that lets a line be made', async () => {
    const game = await loadGame('connect-four:width=7,height=6');
    let from = game.start;
    const opening = ['4', '4', '3', '3', '2'].map((move, ply) => {
      const played = { move, side: ply % 2, from, position: game.notation.parseMove(from, move) };
      from = played.position;
      return played;
    });
    const { turningPoints } = await estimateOpening(new Opponent(game, { playouts: 1500 }), opening);
    expect(turningPoints).toMatchObject([{ ply: 4, chooser: 1, preferred: expect.stringMatching(/^[25]$/) }]);
  });
});

describe('an estimate with strong players', () => {
  it.each([
    ['hex:size=4', 'first'],
    ['nim:heaps=1+2+3', 'second'],
    ['tic-tac-toe', 'neither'],
  ])('finds that %s favours %s', async (name, favours) => {
    const game = await loadGame(name);
    expect(await estimate(game, game.start, { games: 12, playouts: 500 })).toMatchObject({
      games: 12,
      favours,
    });
  });

  it('stops at its time limit, and when it is aborted', async () => {
    const game = await loadGame('hex:size=11');
    expect(await estimate(game, game.start, { level: 6, timeLimit: 0.05 })).toMatchObject({
      games: 0,
      meanPlies: null,
    });
    await expect(estimate(game, game.start, { level: 6, signal: AbortSignal.timeout(20) })).rejects.toThrow(
      /abort/,
    );
  });
});

import { describe, expect, it } from 'vitest';
import { checkGame, defineGame, loadGame, solve, stats } from '../../src/index.ts';

/** Two heaps, from either of which a player takes one counter. */
const sound = {
  start: { a: 3, b: 3, side: 0 },
  moves: ({ a, b, side }) =>
    [
      { a: a - 1, b, side: 1 - side },
      { a, b: b - 1, side: 1 - side },
    ].filter((next) => next.a >= 0 && next.b >= 0),
  unmoves: ({ a, b, side }) => [
    { a: a + 1, b, side: 1 - side },
    { a, b: b + 1, side: 1 - side },
  ],
  key: ({ a, b, side }) => `${a}${b}${side}`,
  turn: ({ side }) => side,
  parse: (text) => ({ a: +text[0], b: +text[1], side: +text[2] }),
  symmetries: [({ a, b, side }) => ({ a: b, b: a, side })],
  swapColours: (position) => ({ ...position, side: 1 - position.side }),
  index: {
    size: 16,
    indexOf: ({ a, b }) => (b < 4 ? 4 * a + b : -1),
    positionAt: (index, side) => ({ a: index >> 2, b: index & 3, side }),
  },
};

const faultsWith = async (changes, options = {}) =>
  (await checkGame(defineGame({ ...sound, ...changes }), options)).faults;

describe('checkGame', () => {
  it('means every legal arrangement when it says all, though the index has one of each class', async () => {
    const game = await loadGame('notakto');
    const { positions } = await stats(await solve(game));
    expect(await checkGame(game)).toMatchObject({ positions, complete: true });
  });

  it('finds no fault in a sound game, and says that it saw all of it', async () => {
    expect(await checkGame(defineGame(sound))).toMatchObject({ positions: 32, complete: true, faults: [] });
  });

  it.each([
    [
      'symmetries',
      '230',
      'does not play the same',
      { moves: (from) => sound.moves(from).slice(0, from.a === 3 && from.b === 2 && !from.side ? 1 : 2) },
    ],
    ['symmetries', '330', 'the other player is to move', { symmetries: [sound.swapColours] }],
    [
      'colours',
      '000',
      'it ends in a loss and not a win',
      { outcome: ({ a, b, side }) => (a + b + side === 0 ? 'win' : undefined) },
    ],
    [
      'un-moves',
      '321',
      '"330" has a move to it, but is not among',
      { unmoves: (to) => sound.unmoves(to).slice(0, 1) },
    ],
    [
      'un-moves',
      '330',
      '"331" is among its un-moves, but has no move',
      { unmoves: (to) => [...sound.unmoves(to), sound.swapColours(to)] },
    ],
    ['key', '330', 'the other player is to move', { key: ({ a, b }) => `${a}${b}0` }],
    ['key', '330', 'fromKey makes', { fromKey: (key) => ({ ...sound.parse(key), a: 0 }) }],
    [
      'index',
      '330',
      'positionAt turns its index into "000"',
      { index: { ...sound.index, indexOf: ({ a, b }) => (4 * a + b) % 15 } },
    ],
    ['index', '330', 'does not cover it', { index: { ...sound.index, size: 15 } }],
    [
      'notation',
      '231',
      'reads back as {"a":3,"b":2',
      { parse: (text) => sound.symmetries[0](sound.parse(text)) },
    ],
    ['notation', '330', 'are both written "take"', { formatMove: () => 'take' }],
    [
      'moves',
      '230',
      'changed the position',
      { start: { a: 3, b: 3, side: 0 }, moves: (from) => (from.a-- > 0 ? [{ ...from }] : []) },
    ],
    [
      'moves',
      '220',
      'moves failed at position',
      { moves: (from) => (from.a + from.b === 4 && from.a === 2 ? from.lost.length : sound.moves(from)) },
    ],
  ])('finds a fault of %s at %s: %s', async (aspect, position, reason, changes) => {
    expect(await faultsWith(changes)).toContainEqual({
      aspect,
      position,
      reason: expect.stringContaining(reason),
    });
  });

  const plain = {
    turn: undefined,
    parse: undefined,
    unmoves: undefined,
    symmetries: undefined,
    swapColours: undefined,
    index: undefined,
  };

  it('finds a key that leaves out what matters only several moves later', async () => {
    const moves = ({ left, cursed }) => {
      if (left === 5) return [true, false].map((choice) => ({ left: 4, cursed: choice }));
      return left > (cursed ? 1 : 0) ? [{ left: left - 1, cursed }] : [];
    };
    expect(await faultsWith({ ...plain, start: { left: 5 }, moves, key: ({ left }) => left })).toEqual([
      {
        aspect: 'key',
        position: '1',
        reason: expect.stringContaining('{"left":1,"cursed":true} is also that of {"left":1,"cursed":false}'),
      },
    ]);
  });

  it('allows a key to leave out what never matters', async () => {
    const moves = ({ spot, clock }) => [1, 2].map((step) => ({ spot: (spot + step) % 5, clock: clock + 1 }));
    expect(
      await faultsWith({ ...plain, start: { spot: 0, clock: 0 }, moves, key: ({ spot }) => spot }),
    ).toEqual([]);
  });

  it('finds symmetries that are not a whole group', async () => {
    const ring = {
      ...plain,
      start: 0,
      moves: (spot) => [(spot + 1) % 4],
      key: Number,
      symmetries: [(spot) => (spot + 1) % 4],
    };
    expect(await faultsWith(ring)).toMatchObject([
      { reason: expect.stringContaining('list the whole group') },
    ]);
  });

  it('tests fewer positions where they are large', async () => {
    const growing = defineGame({ start: '', moves: (text) => [`${text}ab`], key: String });
    expect(await checkGame(growing)).toMatchObject({
      positions: expect.toSatisfy((n) => n < 2000),
      faults: [],
    });
  });

  it('reaches the late stages of a game that is too large to see whole', async () => {
    const moves = (path) => (path.length < 60 ? [`${path}a`, `${path}b`] : []);
    const tree = { ...plain, start: '', moves, key: String, parse: (text) => text.slice(0, 59) };
    expect(await faultsWith(tree, { positions: 500 })).toMatchObject([{ aspect: 'notation' }]);
  });
});

// Random small rules files that between them use every feature of the language.
import fc from 'fast-check';
import { InputError, readRules, variantOf, type Game } from '../src/index.ts';

const maybe = (arbitrary, oneIn = 3) =>
  fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const player = maybe(fc.constantFrom('Black', 'White'), 6);

const edge = (size) =>
  fc
    .tuple(fc.shuffledSubarray(upTo(size), { minLength: 2, maxLength: 3 }), fc.constantFrom('-', '-', '>'))
    .map(([points, sign]) => points.join(sign));

/** A board, with what the rest of the file needs to know of it. */
const board = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .constantFrom([3, 3], [3, 3], [4, 2], [2, 4], [3, 2], [5, 2], [6, 1], [4, 3])
      .map(([width, height]) => ({ field: { grid: [width, height] }, size: width * height, isGrid: true })),
  },
  fc
    .constantFrom([3, 3], [3, 2])
    .map(([width, height]) => ({ field: { hex: [width, height] }, size: width * height })),
  fc.integer({ min: 4, max: 8 }).map((star) => ({ field: { star }, size: star })),
  fc.constant({ field: { dots: [3, 2] }, size: 7 }),
  fc
    .integer({ min: 5, max: 9 })
    .chain((size) =>
      fc
        .array(edge(size), { minLength: 3, maxLength: 9 })
        .map((edges) => ({ field: { points: upTo(size), edges }, size })),
    ),
);

function parts({ size, isGrid }) {
  const points = fc.subarray(upTo(size), { minLength: 1, maxLength: 3 });
  const named = isGrid
    ? [fc.constantFrom('corners', 'centre', 'rim', 'top', 'left', { not: 'corners' })]
    : [];
  const region = fc.oneof(points, fc.constant('all'), ...named);
  const along = isGrid
    ? fc.constantFrom('king', 'king', 'orthogonal', 'diagonal', 'knight', 'up', ['down', 'horizontal'])
    : fc.constant('edges');
  const pattern = fc
    .tuple(fc.shuffledSubarray(upTo(size), { minLength: 2, maxLength: 4 }), fc.nat(2), fc.nat(2))
    .map(([all, own, enemy]) => ({
      own: all.slice(0, own),
      enemy: all.slice(own, own + enemy),
      empty: all.slice(own + enemy),
    }));
  const way = fc.oneof(
    { weight: 3, arbitrary: fc.record({ step: along }) },
    fc.record({ slide: along, farthest: fc.boolean() }),
    fc.record({ hop: along }),
    fc.constant({ fly: true }),
    ...(isGrid ? [fc.constantFrom({ leap: [1, 2] }, { leap: [0, 2] })] : []),
  );
  const conditions = fc.record({
    from: maybe(region, 8),
    to: maybe(region, 8),
    touching: maybe(fc.constantFrom('enemy', 'own'), 5),
    when: maybe(fc.array(pattern, { minLength: 1, maxLength: 3 }), 8),
    tokens: maybe(fc.integer({ min: 1, max: 3 }), 6),
    player,
  });
  const line = fc.record({ line: fc.constantFrom(2, 3, 3, 3, 'full'), along });
  const onGrid = [
    fc.record({ square: fc.constantFrom('smallest', 'upright', 'any') }),
    fc.record({ shape: fc.constantFrom(['XOX'], ['XX', 'X?'], ['X.', 'OX']) }),
  ];
  const formation = fc.oneof(
    { weight: 3, arbitrary: line },
    fc.record({ pattern: fc.array(pattern, { minLength: 1, maxLength: 3 }) }),
    fc.record({ enclosed: region }),
    fc.record({
      connect: fc.tuple(isGrid ? fc.constant('top') : points, isGrid ? fc.constant('bottom') : points),
    }),
    fc.record({ fewer: fc.integer({ min: 1, max: 2 }) }),
    ...(isGrid ? onGrid : []),
  );
  const merged = (...fields) => fc.tuple(...fields).map((all) => Object.assign({}, ...all));
  return {
    region,
    line,
    move: merged(way, conditions),
    goal: merged(formation, fc.record({ result: maybe(fc.constantFrom('win', 'loss')), player })),
  };
}

function rulesOn(on, { moves }) {
  const { region, line, move, goal } = parts(on);
  const few = fc.integer({ min: 0, max: 3 });
  return fc
    .record({
      shared: maybe(fc.constant(true), moves ? 8 : 3),
      start: maybe(
        fc.tuple(fc.shuffledSubarray(upTo(on.size), { minLength: 2, maxLength: 4 }), fc.nat(2)),
        2,
      ),
      drop: fc.record({
        tokens: moves
          ? fc.oneof(few, few, fc.tuple(few, few))
          : fc.oneof(fc.constant('unlimited'), fc.tuple(few, few)),
        gravity: maybe(fc.constant(!moves && on.isGrid), 2),
        dictated: maybe(fc.subarray([1, 2, 3])),
        ban: maybe(region),
      }),
      move: moves ? fc.array(move, { minLength: 1, maxLength: 3 }) : fc.constant(undefined),
      mills: moves ? maybe(line, 2) : fc.constant(undefined),
      goals: fc.array(goal, { maxLength: 3 }),
      stuck: fc.constantFrom('loss', 'loss', 'draw', 'win'),
    })
    .map(({ start, ...file }) => {
      const [points, first] = start ?? [];
      const setup =
        start &&
        (file.shared ? points : { Black: points.slice(0, first + 1), White: points.slice(first + 1) });
      const impartial = file.shared && {
        mills: undefined,
        drop: { ...file.drop, dictated: undefined, tokens: [file.drop.tokens].flat()[0] },
      };
      return JSON.stringify({ format: 1, board: on.field, setup, ...file, ...impartial });
    });
}

/** The game of a rules file, or undefined if the language refuses the combination. */
export function gameOf(text: string): Game | undefined {
  try {
    return variantOf(readRules(text));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The texts of sound rules files. With `moves` tokens move, and without they stay where they are dropped. */
export function randomRules(options: { moves: boolean }) {
  return board.chain((on) => rulesOn(on, options)).filter((text) => gameOf(text) !== undefined);
}

/** The general engine then uses the game's own move generator, which is quicker than the interpreter and is tested against it. */
export function withOwnMoves(game) {
  return { ...game, plain: undefined };
}

// Random small rules files that mix the parts for games with pieces.
import fc from 'fast-check';
import { InputError, readRules, variantOf } from '../src/index.ts';

const maybe = (arbitrary, oneIn = 3) =>
  fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const pick = fc.constantFrom;
const sometimes = (oneIn, ...values) => maybe(pick(...values), oneIn);
const merged = (...records) => fc.tuple(...records).map((parts) => Object.assign({}, ...parts));

const BOARDS = [
  ...[
    [3, 3],
    [3, 3],
    [4, 2],
    [2, 4],
    [3, 2],
    [6, 1],
    [4, 3],
  ].map((grid) => ({ field: { grid }, size: grid[0] * grid[1], isGrid: true })),
  { field: { grid: 3, blocked: 'centre' }, size: 9, isGrid: true },
  { field: { grid: 4, only: 'dark' }, size: 16, isGrid: true },
  { field: { hex: [3, 2] }, size: 6 },
  { field: { star: 6 }, size: 6 },
  { field: { points: [1, 2, 3, 4, 5, 6], edges: ['1-2-3-4-1', '2-5-6', '6>3'] }, size: 6 },
];
/** Too large to solve, but their keys take several words. */
const WIDE_BOARDS = [
  [8, 8],
  [7, 5],
].map((grid) => ({ field: { grid }, size: grid[0] * grid[1], isGrid: true }));

function parts({ size, isGrid }, kinds: string[], shared: boolean) {
  const points = fc.subarray(
    Array.from({ length: size }, (_, i) => i + 1),
    { minLength: 1, maxLength: 3 },
  );
  const region = isGrid
    ? fc.oneof(points, pick('far-row', 'home-row', 'rim', 'corners', 'dark', { not: 'home-row' }))
    : points;
  const along = isGrid
    ? pick(
        'king',
        'orthogonal',
        'diagonal',
        'forward',
        'forward-diagonal',
        ['forward', 'sideways'],
        'horizontal',
        'up',
      )
    : pick('edges');
  const kind = pick(...kinds);
  const pieces = fc.oneof(
    pick('own', 'enemy', 'enemy', 'any'),
    kind,
    kind.map((name) => `enemy ${name}`),
  );
  const onto = maybe(
    fc.oneof(
      pieces,
      pieces.map((one) => ['empty', one]),
    ),
    2,
  );
  const effect = fc.oneof(
    fc.record({ target: pick('adjacent'), along, only: maybe(pieces), required: sometimes(4, true) }),
    fc.record({
      target: pick('enclosed'),
      along,
      by: maybe(pieces),
      length: sometimes(3, 1, 2, [1, 2]),
      required: sometimes(4, true),
    }),
  );
  const effects = fc.record({ capture: maybe(effect, 6), convert: maybe(effect, 6) });
  const atOrigin = fc.oneof(
    { weight: 6, arbitrary: pick({}) },
    pick({ copy: true }),
    fc.record({ leave: kind }),
    fc.record({ become: kind }),
  );
  const goingOn = fc.oneof(
    { weight: 4, arbitrary: pick({}) },
    fc.record({ again: pick('may', 'must'), straight: sometimes(2, true) }),
  );
  const off = sometimes(6, true);
  const travel = fc.oneof(
    { weight: 3, arbitrary: fc.record({ step: along, onto, off }) },
    fc.record({
      slide: along,
      onto,
      off,
      farthest: sometimes(3, true),
      distance: sometimes(3, 2, [1, 2]),
      over: sometimes(5, ['empty', 'own']),
    }),
    fc.record({ hop: along, onto, off, over: maybe(pieces), long: sometimes(3, 'before', 'after', 'both') }),
    fc.record({
      push: along,
      off: sometimes(2, true),
      over: maybe(pieces),
      distance: sometimes(2, 1, [0, 2]),
    }),
    ...(isGrid ? [fc.record({ leap: pick([1, 2], [0, 2], { forward: 1, sideways: 1 }), onto })] : []),
  );
  const way = fc.oneof(
    {
      weight: 5,
      arbitrary: merged(
        travel,
        effects,
        atOrigin,
        size > 16 ? pick({}) : goingOn,
        fc.record({ from: maybe(region, 8), touching: maybe(pieces, 10) }),
      ),
    },
    merged(
      fc.record({ hop: along, capture: pick('jumped'), over: maybe(pieces), long: sometimes(4, 'both') }),
      goingOn,
    ),
    fc.record({ hop: along, convert: pick('jumped') }),
    fc.record({ slide: along, shoot: kind, onto }),
    merged(fc.record({ fly: pick(true), onto }), effects),
    merged(fc.record({ shift: along, piece: pick('own', ['own', 'empty']), from: maybe(region) }), effects),
    {
      weight: 2,
      arbitrary: merged(
        fc.record({
          drop: pick('stock', 'hand'),
          piece: maybe(kind),
          onto: maybe(pieces, 8),
          'next-to': maybe(pieces, 8),
          'away-from': maybe(pieces, 8),
        }),
        effects,
      ),
    },
    ...(isGrid
      ? [
          fc.record({
            drop: pick('stock'),
            piece: kind,
            shape: pick(['XX'], ['XX', 'X.']),
            upright: sometimes(2, true),
          }),
          pick({ drop: 'stock', gravity: true }),
        ]
      : []),
  );
  const player = shared ? pick(undefined) : sometimes(10, 'Black', 'White');
  const conditions = fc.record({
    piece: maybe(kind, 4),
    to: maybe(region, 8),
    when: maybe(fc.record({ empty: points }), 12),
    tokens: sometimes(12, 1, 2),
    opening: sometimes(14, true, false),
    compulsory: sometimes(8, true, 2),
    player,
  });
  const removal = fc.record({ remove: pieces, from: maybe(region) });
  const sequel = fc.oneof(merged(pick({ piece: 'same' }), travel), way, removal);
  const then = fc.oneof(
    { weight: size > 16 ? 20 : 4, arbitrary: pick({}) },
    fc.record({ ['then' as string]: sequel, continue: pick('must', 'may', 'if-able') }),
  );
  const move = fc.oneof({ weight: 12, arbitrary: merged(conditions, way, then) }, removal);
  const goal = merged(
    fc.oneof(
      fc.record({ reach: region, count: sometimes(3, 2, 'all'), piece: maybe(kind) }),
      fc.record({ lost: kind }),
      fc.record({ fewer: pick(1, 2) }),
      fc.record({ line: pick(2, 3), piece: maybe(kind) }),
      fc.record({ connect: fc.tuple(region, region) }),
      fc.record({ enclosed: region }),
    ),
    fc.record({ result: sometimes(6, 'win', 'loss'), player }),
    fc.oneof(
      { weight: 3, arbitrary: pick({}) },
      pick({ secure: true }, { after: 'own' }, ...(shared ? [] : [{ after: 'enemy' }])),
    ),
  );
  return { region, kind, move, goal };
}

function rulesOn(board, kinds: string[], shared: boolean) {
  const { region, kind, move, goal } = parts(board, kinds, shared);
  const owned = kinds.filter((name) => name !== 'rock');
  const piece = (name: string) =>
    name === 'rock'
      ? pick({ neutral: true })
      : fc.record({
          hand: sometimes(4, 1, 2),
          royal: sometimes(shared || name === 'ace' ? 1000 : 5, !shared),
          promote: maybe(
            fc.record({ on: region, to: fc.oneof(kind, pick(owned)), optional: sometimes(3, true) }),
            4,
          ),
        });
  const placed = fc.shuffledSubarray(
    Array.from({ length: board.size }, (_, i) => i + 1),
    { minLength: 5, maxLength: 5 },
  );
  const setup = placed.map(([a, b, c, d, e]) => {
    const army = (first, second) => ({
      [owned[0]]: owned.length > 1 ? first : [first, second],
      ...(owned[1] && { [owned[1]]: second }),
    });
    return shared
      ? army(a, b)
      : { Black: army(a, b), White: army(c, d), ...(kinds.includes('rock') && { rock: e }) };
  });
  return fc.record({
    board: pick(board.field),
    shared: pick(shared),
    pieces: fc.record(Object.fromEntries(kinds.map((name) => [name, piece(name)]))),
    setup,
    drop: sometimes(10, 1, { tokens: 1, ban: 1 }),
    move: fc.array(move, { minLength: 1, maxLength: 3 }),
    mills: sometimes(shared ? 1000 : 10, shared ? undefined : { line: 2 }),
    captured: sometimes(4, 'hand', 'returned'),
    pass: sometimes(4, 'forced', 'free'),
    swap: sometimes(10, !shared),
    goals: fc
      .tuple(fc.array(goal, { maxLength: 2 }), sometimes(5, shared ? undefined : { majority: true }))
      .map((goals) => goals.flat().filter(Boolean)),
    stuck: sometimes(3, 'draw', 'win'),
  });
}

function isValid(text: string): boolean {
  try {
    return variantOf(readRules(text)) !== undefined;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export function randomPieceRules({ wide = false } = {}) {
  return fc
    .tuple(
      pick(...(wide ? WIDE_BOARDS : BOARDS)),
      pick(['ace'], ['ace', 'bee'], ['ace', 'rock'], ['ace', 'bee', 'rock']),
      sometimes(7, true),
    )
    .chain(([board, kinds, shared = false]) => rulesOn(board, kinds, shared))
    .map((file) => JSON.stringify(file))
    .filter(isValid);
}

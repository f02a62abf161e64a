// Both back ends share the reader of expressions, so each function is held to a twin that is written on coordinates.
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { readRules, variantOf } from '../../src/index.ts';

const SIDE = 4;
/** In the order of their numbers. Row 1 is at the bottom, where Black sits. */
const ALL = Array.from({ length: SIDE * SIDE }, (_, i) => ({
  x: 1 + (i % SIDE),
  y: SIDE - Math.floor(i / SIDE),
}));
const OFFSETS = [-2, -1, 0, 1, 2].flatMap((x) => [-2, -1, 0, 1, 2].map((y) => [x, y]));
const ofLength = (...squares) => OFFSETS.filter(([x, y]) => squares.includes(x * x + y * y));
const [ROOK, BISHOP, KING, KNIGHT] = [ofLength(1), ofLength(2), ofLength(1, 2), ofLength(5)];

const moved = (cell, [x, y], times = 1) =>
  ALL.find((other) => other.x === cell.x + times * x && other.y === cell.y + times * y);
const ahead = (cell, way) => [1, 2, 3].flatMap((times) => moved(cell, way, times) ?? []);
const along = (cells, ways, find) => cells.flatMap((cell) => ways.flatMap((way) => find(cell, way) ?? []));
const near = (cells, ways = ROOK) => along(cells, ways, moved);
const both = (first, second) => first.filter((cell) => second.includes(cell));
const less = (first, second) => first.filter((cell) => !second.includes(cell));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const blockOf = ({ x, y }) => `${Math.ceil(x / 2)} ${Math.ceil(y / 2)}`;

const ray = (cells, ways, over) =>
  along(cells, ways, (cell, way) =>
    ahead(cell, way).filter((_, i, line) => less(line.slice(0, i), over).length === 0),
  );

function flood(seeds, within, ways = ROOK) {
  const found = new Set(both(seeds, within));
  for (const cell of found) for (const next of both(near([cell], ways), within)) found.add(next);
  return [...found];
}

const groups = (cells, ways = ROOK) =>
  cells.length === 0
    ? []
    : [flood([cells[0]], cells, ways), ...groups(less(cells, flood([cells[0]], cells, ways)), ways)];

/** `ahead` is 1 for Black and -1 for White. */
const SETS = {
  'own | enemy & near(own)': ({ own, enemy }) => [...own, ...both(enemy, near(own))],
  '~own - rim': ({ own }) => less(ALL, own).filter(({ x, y }) => Math.min(x, y) > 1 && Math.max(x, y) < SIDE),
  'near(own, king - diagonal | knight)': ({ own }) => near(own, [...ROOK, ...KNIGHT]),
  'near(own, leap(2, 0))': ({ own }) => near(own, ofLength(4)),
  'step(own, forward)': ({ own, sense }) => near(own, [[0, sense]]),
  'step(own, toward(2, 1))': ({ own, sense }) => near(own, [[sense, 2 * sense]]),
  'step(own, opposite(forward-left), 2)': ({ own, sense }) => near(own, [[2 * sense, -2 * sense]]),
  'step(own, right, count(enemy) % 3 + 1)': ({ own, enemy }) => near(own, [[(enemy.length % 3) + 1, 0]]),
  'ray(own, diagonal)': ({ own, empty }) => ray(own, BISHOP, empty),
  'ray(own, orthogonal, enemy)': ({ own, enemy }) => ray(own, ROOK, enemy),
  'through(own, up)': ({ own }) => ALL.filter(({ x }) => own.some((cell) => cell.x === x)),
  'between(own, enemy, king)': ({ own, enemy }) =>
    along(own, KING, (cell, way) =>
      ahead(cell, way).filter((middle) => both(ahead(middle, way), enemy).length > 0),
    ),
  'flood(rim, empty)': ({ empty }) =>
    flood(
      ALL.filter(({ x, y }) => Math.min(x, y) === 1 || Math.max(x, y) === SIDE),
      empty,
    ),
  'flood(own, any, up)': ({ own, enemy }) => flood(own, [...own, ...enemy], [[0, 1]]),
  'lines(any, 3)': ({ own, enemy }) =>
    along([...own, ...enemy], KING, (cell, way) => {
      const line = both([cell, ...ahead(cell, way).slice(0, 2)], [...own, ...enemy]);
      return line.length === 3 ? line : [];
    }),
  'where(empty, count(near(it, king) & own) == 2)': ({ own, empty }) =>
    empty.filter((cell) => both(near([cell], KING), own).length === 2),
  'groups-where(enemy, count(near(it) & empty) < 3)': ({ enemy, empty }) =>
    groups(enemy)
      .filter((group) => both(empty, near(group)).length < 3)
      .flat(),
  'each(own, step(it, up, column(it)))': ({ own }) => own.flatMap((cell) => moved(cell, [0, cell.x]) ?? []),
  'columns(2, 3) & rows(1) | ranks(3)': ({ sense }) =>
    ALL.filter(({ x, y }) => (x > 1 && x < 4 && y === 1) || y === (sense > 0 ? 3 : 2)),
  'block(own & dark)': ({ own }) =>
    ALL.filter((cell) => own.some((one) => (one.x + one.y) % 2 === 0 && blockOf(one) === blockOf(cell))),
  'block-at(own & rows(1))': ({ own }) =>
    ALL.filter((cell) => own.some(({ x, y }) => y === 1 && blockOf(cell) === `${2 - (x % 2)} 1`)),
  'near(own, within-blocks(king))': ({ own }) =>
    own.flatMap((cell) => near([cell], KING).filter((other) => blockOf(other) === blockOf(cell))),
  'if(count(own) > count(enemy), own, enemy)': ({ own, enemy }) => (own.length > enemy.length ? own : enemy),
  'opponent(step(own, forward))': ({ enemy, sense }) => near(enemy, [[0, -sense]]),
  'free(enemy) | enemy front': ({ enemy, empty, sense }) => [
    ...both(enemy, near(empty)),
    ...near(enemy, [[0, -sense]]),
  ],
  'attacked(all - enemy)': ({ enemy }) => less(near(enemy, KNIGHT), enemy),
};

const NUMBERS = {
  'groups(own)': ({ own }) => groups(own).length,
  'groups(own, king)': ({ own }) => groups(own, KING).length,
  'groups(any, up)': ({ own, enemy }) =>
    groups(
      [...own, ...enemy],
      [
        [0, 1],
        [0, -1],
      ],
    ).length,
  'largest(empty)': ({ empty }) => Math.max(0, ...groups(empty).map(({ length }) => length)),
  'sum(own, 10 * row(it) + column(it))': ({ own }) => sum(own.map(({ x, y }) => 10 * y + x)),
  'most(enemy, rank(it))': ({ enemy, sense }) =>
    Math.max(0, ...enemy.map(({ y }) => (sense > 0 ? y : SIDE + 1 - y))),
  'abs(count(own) - count(enemy))': ({ own, enemy }) => Math.abs(own.length - enemy.length),
  'min(count(own), 3) + max(count(enemy), 5) * 2': ({ own, enemy }) =>
    Math.min(own.length, 3) + Math.max(enemy.length, 5) * 2,
  '(count(own) - 9) / 2 + 9': ({ own }) => Math.floor((own.length - 9) / 2) + 9,
  '-count(own) % 3': ({ own }) => (300 - own.length) % 3,
  '7 / (count(own) % 2)': ({ own }) => 7 * (own.length % 2),
  'count(own) - 5': ({ own }) => Math.max(0, own.length - 5),
  'count(any) * 9999': ({ empty }) => Math.min(30_000, (ALL.length - empty.length) * 9999),
  'height(rim) + 10 * hand(own) + hand(enemy)': ({ empty, sense }) =>
    less(ALL, empty).filter(({ x, y }) => Math.min(x, y) === 1 || Math.max(x, y) === SIDE).length +
    (sense > 0 ? 12 : 21),
  'joins(any, top, bottom, left)': ({ empty }) =>
    groups(less(ALL, empty)).some(
      (group) =>
        group.some(({ y }) => y === 1) && group.some(({ y }) => y === SIDE) && group.some(({ x }) => x === 1),
    ),
  'own & corners in near(enemy) or not enemy & centre and count(own) != 5': ({ own, enemy }) =>
    less(
      own.filter(({ x, y }) => [x, y].every((one) => one === 1 || one === SIDE)),
      near(enemy),
    ).length === 0 ||
    (!enemy.some(({ x, y }) => [x, y].every((one) => one === 2 || one === 3)) && own.length !== 5),
  'own & top == any & top': ({ enemy }) => enemy.every(({ y }) => y < SIDE),
  [`${[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11].map((i) => `if(count(own) == ${i}, ${i * i}, `).join('')}0${')'.repeat(12)}`]:
    ({ own }) => (own.length < 12 ? own.length ** 2 : 0),
};

describe('an expression', () => {
  it.each([
    [
      'set',
      SETS,
      { points: 'none' },
      (cells) => ALL.flatMap((cell, i) => (cells.includes(cell) ? i + 1 : [])).join('+'),
    ],
    ['number', NUMBERS, { counter: 30_000 }, (value) => String(Number(value))],
  ])('gives the %s that its twin does', (_, twins, part, spell) => {
    const texts = Object.keys(twins);
    const game = variantOf(
      readRules(
        JSON.stringify({
          board: { grid: SIDE, blocks: 2 },
          pieces: { man: { hand: [1, 2] } },
          define: { 'free(some)': 'some & near(empty)', front: 'step(own, forward)' },
          state: Object.fromEntries(texts.map((_, i) => [`part${i}`, part])),
          move: [
            { pass: true, set: Object.fromEntries(texts.map((text, i) => [`part${i}`, text])) },
            { drop: 'stock' },
            { step: 'knight', onto: 'enemy' },
          ],
        }),
      ),
    );
    const random = new Random(26);
    for (let round = 0; round < 16; round++) {
      const letters = ALL.map(() => random.pick(round % 4 < 2 ? 'BW....' : 'BW.'));
      const [mover, other] = round % 2 === 0 ? 'BW' : 'WB';
      const holding = (letter) => ALL.filter((_, i) => letters[i] === letter);
      const view = {
        own: holding(mover),
        enemy: holding(other),
        empty: holding('.'),
        sense: mover === 'B' ? 1 : -1,
      };
      const text = `${letters.join('')} ${mover} BWW`;
      const position = game.notation.parse(text);
      const passed = game.notation.parseMove(position, 'pass');
      const values = Object.fromEntries(
        game.notation
          .format(passed)
          .split(' ')
          .map((word) => word.split('=')),
      );
      texts.forEach((one, i) =>
        expect(values[`part${i}`] ?? '', `${one} at ${text}`).toBe(spell(twins[one](view))),
      );
      expect(
        game.moves(position).map((next) => game.key(next)),
        text,
      ).toContain(game.key(passed));
    }
  });
});

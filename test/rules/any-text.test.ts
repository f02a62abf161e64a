// Any text in a rules file gives a game that can be played, or else a quick error with its place.
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { InputError, readRules, variantOf } from '../../src/index.ts';
import { FUNCTIONS } from '../../src/rules/expressions/functions.ts';
import { MOVE_NAMES } from '../../src/rules/expressions/names.ts';
import { numbers, smallBoard } from '../random-boards.ts';
import { Expressions } from '../random-expressions.ts';

const RUNS = Number(process.env.RUNS ?? 400);
const BASE = { board: { grid: 3 }, setup: { Black: 1, White: 9 }, move: { step: 'king' } };

/** "played", or else the reason for the refusal. */
function outcomeOf(rules, { compiles = true } = {}): string {
  const text = JSON.stringify({ ...BASE, ...rules });
  try {
    const game = variantOf(readRules(text));
    for (const next of (compiles ? game : game.plain()).moves(game.start).slice(0, 1))
      game.notation.formatMove(game.start, next);
    expect(game.rules.join(' ')).not.toMatch(/undefined|\[object/);
    return 'played';
  } catch (error) {
    if (error instanceof InputError && error.place?.line && error.place.column) return error.reason;
    throw new Error(`${error.message}\n${text.slice(0, 2000)}`, { cause: error });
  }
}

const WORDS = [
  ...Object.keys({ ...FUNCTIONS, ...MOVE_NAMES }),
  ...'( ( ) ) () , , | & - + * / % ~ == < in and or not own enemy it zone halo some tally spot 0 1 999999999 a1 z9 king last-to $size $ . " é 😀 constructor __proto__ true'.split(
    ' ',
  ),
];

/** Each puts an expression in one of the places where one can stand. */
const PLACES = [
  ...[
    'if',
    'leaving',
    'from',
    'to',
    'onto',
    'over',
    'piece',
    'slide',
    'distance',
    'capture',
    'convert',
    'touching',
    'neighbours',
  ].map((key) => (text) => ({ move: { slide: 'edges', [key]: text } })),
  ...['remove', 'give', 'roll'].map((key) => (text) => ({ move: { [key]: text } })),
  ...['if', 'reach', 'lost', 'enclosed'].map((key) => (text) => ({ goals: { [key]: text } })),
  (text) => ({ goals: { line: 2, along: text } }),
  (text) => ({ move: { rotate: [text] } }),
  (text) => ({ move: { step: 'edges', together: text } }),
  (text) => ({ move: { path: ['edges', { step: text }] } }),
  (text) => ({ move: { path: ['edges', { step: 'edges', if: text }] } }),
  (text) => ({ effects: { set: { tally: text } } }),
  (text) => ({ effects: { set: { spot: text }, place: { token: text } } }),
  (text) => ({ prefer: text }),
  (text) => ({ setup: { Black: text } }),
  (text) => ({ define: { unused: text } }),
  (text) => ({ define: { 'halo(some)': text, zone: 'halo(own)' }, leaving: 'zone' }),
];

describe('any text', () => {
  it('is an expression or a located mistake', () => {
    const random = new Random(Number(process.env.SEED ?? 26));
    let played = 0;
    for (let run = 0; run < RUNS; run++) {
      const board = smallBoard(random);
      const vocabulary = {
        board,
        kinds: ['token'],
        sets: ['zone', 'spot', 'from'],
        numbers: ['tally'],
        conditions: [],
        functions: ['halo'],
        asks: true,
      };
      const tokens = new Expressions(random, vocabulary)
        [random.pick(['set', 'set', 'number', 'condition', 'directions'])]()
        .match(/[\w-]+|\S/g);
      for (let edits = random.below(3); edits > 0; edits--)
        tokens.splice(
          random.below(tokens.length + 1),
          random.below(3),
          ...(random.chance(0.7) ? [random.pick(WORDS)] : []),
        );
      const rules = {
        board: board.field,
        setup: { Black: 1, White: 2 },
        move: { step: 'edges' },
        options: { size: { default: 2, from: 1, to: 3 } },
        state: { tally: { counter: 3 }, spot: { point: 'none' } },
        define: { zone: 'near(own)', 'halo(some)': 'some | near(some)' },
        ...random.pick(PLACES)(tokens.join(' ').replace(/([=!<>]) =/g, '$1=')),
      };
      played += Number(outcomeOf(rules, { compiles: false }) === 'played');
    }
    expect([played > RUNS / 20, played < RUNS / 2]).toEqual([true, true]);
  });

  it("is a piece in Betza's notation or a located mistake", () => {
    const random = new Random(Number(process.env.SEED ?? 1990));
    const term = () =>
      numbers(random.below(4))
        .map(() => random.pick('fblrsvhmcnjpgifbz'))
        .join('') +
      random.pick('WFDNAHCLZJGKRBQNX') +
      random.pick(['', '', '', '', '0', '2', 'N', '(', '1e99']);
    const outcomes = numbers(RUNS / 4).map(() =>
      outcomeOf(
        {
          move: {
            betza: numbers(1 + random.below(2))
              .map(term)
              .join(''),
          },
        },
        { compiles: false },
      ),
    );
    expect(outcomes.filter((outcome) => outcome === 'played').length).toBeGreaterThan(RUNS / 20);
  });
});

describe('a short file that means much', () => {
  const nested = (depth: number, wrap, core) => numbers(depth).reduce((inner) => wrap(inner), core);
  const chain = (length: number, link: string) => ({
    define: {
      d0: 'own',
      ...Object.fromEntries(numbers(length).map((i) => [`d${i}`, link.replaceAll('#', `d${i - 1}`)])),
    },
    leaving: `d${length}`,
  });
  const kinds = (field = {}) => Object.fromEntries(numbers(20).map((i) => [`kind${i}`, field]));
  const sequels = (move, width = 1) =>
    nested(3, (inner) => ({ ...move, ['then' as string]: Array(width).fill(inner), continue: 'must' }), move);

  it.each([
    ['deep brackets', { leaving: nested(900, (inner) => `(${inner})`, 'own') }, 'nested more than 24'],
    ['a long text', { leaving: 'own | '.repeat(400) }, 'at most 2,000 characters'],
    ['a long sum', { state: { n: { counter: 1 } }, prefer: `n${'+n'.repeat(490)}` }, 'played'],
    ['a long difference', { define: { x: 'own' }, leaving: `any${' - x'.repeat(490)}` }, 'played'],
    ['a long chain of definitions', chain(99, 'near(#)'), 'played'],
    [
      'deep definitions',
      chain(
        99,
        nested(19, (inner) => `~${inner}`, '#'),
      ),
      'more than 500 operators',
    ],
    [
      'definitions that are just not too deep',
      chain(
        24,
        nested(19, (inner) => `near(${inner})`, '#'),
      ),
      'played',
    ],
    [
      'deep definitions that are read from the inside',
      {
        ...chain(
          99,
          nested(19, (inner) => `near(${inner})`, '#'),
        ),
        leaving: undefined,
        move: { step: 'king', if: 'd0', effects: [20, 40].map((i) => ({ if: `d${i}` })) },
      },
      'more than 500 operators',
    ],
    ['definitions that double', chain(60, '# | near(#)'), 'more than 2,000 parts'],
    ['a definition by itself', { define: { one: 'two', two: 'near(one)' } }, 'defined by itself'],
    [
      'a definition by itself behind a parameter',
      { define: { 'loop(loop)': 'loop(1)' }, leaving: 'loop(own)' },
      'the name of a definition',
    ],
    [
      'an unused definition with wrong calls',
      { define: { odd: 'count() - opponent() or not opponent()' } },
      'played',
    ],
    [
      'functions that use a value many times',
      { leaving: nested(20, (inner) => `between(${inner}, own)`, 'any') },
      'written out for each direction',
    ],
    [
      'legs that use their end many times',
      { move: { path: Array(6).fill({ step: 'up', if: Array(40).fill('near(to) & own').join(' or ') }) } },
      'written out',
    ],
    ['many routes', { move: { path: Array(6).fill('king') } }, 'more than 512 routes'],
    [
      'loops over a large board',
      {
        board: { grid: 20 },
        define: { 'f(p)': 'sum(all, g(p, it))', 'g(p, q)': 'sum(all, count(p | q | it))' },
        goals: { if: 'hand(own) and sum(all, f(it))' },
      },
      'played',
    ],
    ['many effects', { effects: Array(3000).fill({ capture: 'adjacent' }) }, 'at most 64 effects'],
    [
      'many long expressions',
      { ...chain(8, '# | near(#)'), goals: Array(2000).fill({ if: 'd8' }) },
      'parts by here',
    ],
    ['a long piece', { move: { betza: 'f'.repeat(100_000) } }, 'at most 100 characters'],
    [
      'four moves by any pieces on a large board',
      { board: { grid: 12 }, move: sequels({ step: 'king' }) },
      'played',
    ],
    [
      'four moves with many promotions',
      {
        pieces: kinds({ promote: { to: Object.keys(kinds()) } }),
        move: sequels({ step: 'king', capture: 'approach' }, 2),
      },
      'parts by here',
    ],
    [
      'a tall stack of many kinds on a large board',
      { board: { grid: 20 }, pieces: kinds(), stacks: 8, move: { drop: 'stock', cover: true } },
      'fewer kinds',
    ],
  ])('with %s is played or refused', (_, rules, expected) => {
    expect(outcomeOf(rules)).toMatch(expected);
  });
});

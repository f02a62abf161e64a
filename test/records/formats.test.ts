// The files of other programs: PDN, SGF, transcripts and the PGN of rules files.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { annotateRecord } from '../../src/analysis/annotate/annotate.ts';
import { Random } from '../../src/analysis/random.ts';
import { InputError } from '../../src/core/errors.ts';
import {
  annotate,
  annotatedPgn,
  annotatedSgf,
  loadGame,
  openTable,
  readRecords,
  writeRecord,
} from '../../src/index.ts';

const checkers = await loadGame('checkers:width=8,height=8,rows=3');
const hex = await loadGame('hex:swap=true');
const othello = await loadGame('othello');

const read = (game, text) => [...readRecords(game, text)];
const movesOf = (game, text) => read(game, text).map(({ moves }) => moves.map((move) => move.text).join(' '));
const faultOf = (game, text) => read(game, text)[0].error?.message;

function randomLine(game, seed: number, plies: number) {
  const [random, positions, moves] = [new Random(seed), [game.start], []];
  while (moves.length < plies && game.moves(positions.at(-1)).length > 0) {
    positions.push(random.pick(game.moves(positions.at(-1))));
    moves.push({ text: game.notation.formatMove(positions.at(-2), positions.at(-1)) });
  }
  return { positions, moves };
}

it.each([
  ['checkers:width=8,height=8,rows=3', 'pdn'],
  ['draughts', 'pdn'],
  ['dobutsu', 'pgn'],
  ['minishogi', 'pgn'],
  ['xiangqi', 'pgn'],
  ['los-alamos', 'pgn'],
  ['hex:size=4,swap=true', 'sgf'],
  ['hex:size=4', 'sgf'],
  ['othello', 'sgf'],
  ['amazons:width=5', 'sgf'],
  ['lines-of-action:size=6', 'sgf'],
  ['go:komi=2', 'sgf'],
] as const)('writes a game of %s as %s, and reads it back', async (name, format) => {
  const game = await loadGame(name);
  const { positions, moves } = randomLine(game, 2, 16);
  for (const first of [0, 3]) {
    const start = first === 0 ? undefined : game.notation.format(positions[first]);
    const [record] = read(
      game,
      writeRecord(game, { tags: { Event: 'A ] "test"' }, start, moves: moves.slice(first) }, format),
    );
    const from = record.start === undefined ? game.start : game.notation.parse(record.start);
    const end = record.moves.reduce((position, { text }) => game.notation.parseMove(position, text), from);
    expect([record.error, record.tags.Event]).toEqual([undefined, 'A ] "test"']);
    expect(game.key(end)).toBe(game.key(positions.at(-1)));
  }
});

const PDN = `[Event "Club"]
[GameType "21,B,4,4,N1,0"]
[Result "2-0"]

{Before} 1. 2- 4 (1. 1-3 {or so} 7-5) 8-6(?) {a slip} 2.1-3 $14 2-0
`;

describe('PDN', () => {
  it.each(['1-0', '2-0', '1-1', '1/2-1/2', '*'])('ends a game at %s', (result) => {
    expect(movesOf(checkers, `[Event "?"]\n1. 11-15 23-19 ${result}\n1. 9-14 ${result}`)).toEqual([
      '11-15 23-19',
      '9-14',
    ]);
  });

  it('is written back whole, and the same when it is annotated again', async () => {
    const table = await openTable(await loadGame('checkers:width=4,height=4'));
    const marked = async (text) => annotatedPgn(table.game, (await annotate(table, text)).games[0]);
    const once = await marked(PDN);
    for (const part of ['{Before', '(1. 1-3 {or so} 7-5)', 'a slip', '$14', '2-0\n'])
      expect(once.replace(/\n(?=\S)/g, ' ')).toContain(part);
    expect(await marked(once)).toBe(once);
  });

  it('is annotated from a position that play does not reach', async () => {
    const table = await openTable(await loadGame('checkers:width=4,height=4'));
    const { games } = await annotate(table, '[FEN "B:W7,8:BK1,K2"]\n1. 1-3 *');
    expect(games[0].moves.map(({ move }) => move)).toEqual(['1-3']);
  });

  it('is refused for another game or size', async () => {
    expect(faultOf(checkers, '[GameType "20"]\n1. 32-28 *')).toMatch(/other rules/);
    expect(faultOf(await loadGame('checkers'), '[GameType "21"]\n1. 11-15 *')).toMatch(
      /size 8×8, and this board is 6×4/,
    );
    expect(() => read(othello, '[GameType "21"]\n1. 11-15 *')).toThrow(/PDN/);
    expect(faultOf(await loadGame('dobutsu'), '[Variant "Minishogi"]\n1. Gc2 *')).toMatch(/other rules/);
  });
});

const SGF = String.raw`From: a friend
(;FF[4]GM[11]SZ[3]PB[Ann]XX[kept]C[a \] and a \\]
;B[a1]C[weak]LB[a1:x\:y](;W[b2];B[c1])(;W[c3]C[or this];B[b2]))`;

describe('SGF', () => {
  it('reads the main line with its comments', () => {
    expect(read(hex, SGF)).toMatchObject([
      {
        tags: { Red: 'Ann' },
        comments: ['a ] and a \\'],
        moves: [{ text: '1', line: 3, claims: ['bad'] }, { text: '5' }, { text: '3' }],
      },
    ]);
  });

  it('takes both forms of the swap', () => {
    const ends = ['W[swap-pieces];B[c1];W[a3]', 'W[swap-sides];W[a3];B[c1]'].map((rest) =>
      hex.notation.format(hex.notation.parse(movesOf(hex, `(;GM[11]SZ[3];B[b1];${rest})`)[0])),
    );
    expect(ends).toEqual(['..R/B../B.. R', '..R/B../B.. R']);
  });

  it('sets up stones', async () => {
    const [{ start }] = read(await loadGame('nogo'), '(;SZ[4:3]AB[aa:bb]AW[dc];AE[bb]PL[W])');
    expect(start).toBe('BB../B.../...W W');
  });

  it('is written back whole, and the same when it is annotated again', async () => {
    const table = await openTable(hex);
    const marked = async (text) => annotatedSgf(hex, await annotateRecord(table, read(hex, text)[0]));
    const once = await marked(SGF);
    for (const part of [
      'XX[kept]',
      String.raw`a \] and a \\`,
      String.raw`LB[a1:x\:y]`,
      'C[weak',
      ';W[c3]C[or this',
    ])
      expect(once).toContain(part);
    expect(await marked(once)).toBe(once);
  });

  it.each([
    ['(;GM[1]SZ[3];B[aa])', /another game/],
    ['(;GM[11];B[a1])', /without SZ it is 11×11/],
    ['(;GM[11]SZ[3];B[a1]\n;B[a2])', /:2: B\[a2\] is out of turn/],
    ['(;GM[11]SZ[3];B[d1])', /no move on this board/],
    ['(;GM[11]SZ[3];B[a1];AW[b2])', /set up after the first move/],
    ['(;GM[11]SZ[3];B[a1]C[cut', /never closed/],
  ])('refuses %s', (text, cause) => {
    expect(faultOf(hex, text)).toMatch(cause);
  });

  it('takes a bracket for every move', () => {
    const [record] = read(hex, `(;GM[11]SZ[3]${'(;C[x]'.repeat(20_000)}${')'.repeat(20_001)}`);
    expect(read(hex, writeRecord(hex, record, 'sgf'))[0].comments).toHaveLength(20_000);
  });
});

describe('a transcript', () => {
  const moves = [1, 2, 3, 4, 5, 6, 7, 8]
    .map((seed) => randomLine(othello, seed, 30).moves.map(({ text }) => text))
    .find((line) => line.includes('pass'));
  const drops = moves.filter((move) => move !== 'pass');

  it.each([
    drops.join(''),
    drops.join('').toUpperCase(),
    drops.join(' '),
    drops.join('-'),
    `${drops.join('')} 9-7`,
    moves.join(''),
  ])('may be %s', (text) => {
    expect(movesOf(othello, text).map((line) => line.toLowerCase())).toEqual([moves.join(' ')]);
  });
});

it.each([
  [hex, SGF],
  [checkers, PDN.replace('4,4', '8,8')],
])('answers a damaged file with records or a refusal (%#)', (game, sample) => {
  const edit = fc.tuple(
    fc.nat(sample.length),
    fc.nat(4),
    fc.constantFrom('', ...'()[];\\{}:"x-0 \n'.split(''), 'AB[', 'B[', '[FEN "W:W'),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 5 }), (edits) => {
      const text = edits.reduce(
        (rest, [at, cut, added]) => rest.slice(0, at) + added + rest.slice(at + cut),
        sample,
      );
      try {
        return read(game, text).length > 0;
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatRecord, loadGame, readGraph, readRecords, readRules, variantOf } from '../../src/index.ts';

const teeko = await loadGame('teeko');
const GAME =
  '19 13 18 17 24 23 14 12 14-9 13-14 9-13 12-8 18-12 8-7 24-18 23-22 12-8 22-23 19-15 14-9 8-14 17-12 15-19';
const MOVES = GAME.split(' ');
const PAIRS = MOVES.flatMap((_, i) => (i % 2 === 0 ? [MOVES.slice(i, i + 2)] : []));

const read = (text, game = teeko) => [...readRecords(game, text)];
const movesOf = (text, game = teeko) =>
  read(text, game).map(({ moves }) => moves.map((move) => move.text).join(' '));
const warningsOf = (text) =>
  read(text).flatMap(({ warnings }) => warnings.map(({ line, message }) => `${line}: ${message}`));
const rows = (row) => PAIRS.map((pair, i) => row(i + 1, ...pair)).join('\n');

describe('one game, as people type it', () => {
  it.each(
    Object.entries({
      'on one line': GAME,
      'a move a line': MOVES.join('\n'),
      'double spaced': MOVES.join('\n\n'),
      'double spaced pairs': rows((_, a, b = '') => `${a} ${b}\n`),
      'with commas': MOVES.join(', '),
      'with semicolons': `${MOVES.join(';')};`,
      'with tabs': MOVES.join('\t'),
      'with a full stop at the end': `${GAME}.`,
      'with full stops between': MOVES.join('. '),
      'with en dashes': GAME.replaceAll('-', '–'),
      'with spaced em dashes': GAME.replaceAll('-', ' — '),
      'with minus signs': GAME.replaceAll('-', '−'),
      'with arrows': GAME.replaceAll('-', ' -> '),
      'with "to"': GAME.replaceAll('-', ' to '),
      'with "from" and "to"': MOVES.map((move) => move.replace(/(\d+)-/, 'from $1 to ')).join('\n'),
      'with double hyphens': `${GAME.replaceAll('-', '--')} -- a fine game`,
      'with initials': MOVES.map((move, i) => `${i % 2 ? 'R' : 'B'}: ${move}`).join('\n'),
      'in Markdown': `**Game 8**\n\n\`\`\`text\n${GAME.replace('24', '**24**')}\n\`\`\``,
      'in colour': GAME.replace('24', '\x1b[1;32m24\x1b[0m'),
      'with padded numbers': GAME.replace(/-(\d)\b/g, '- $1'),
      'with no-break spaces': GAME.replaceAll(' ', '\u00a0'),
      'with wide digits': GAME.replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit))),
      'with turns numbered': rows((n, a, b = '') => `${n}. ${a} ${b}`),
      'with turns numbered on one line': rows((n, a, b = '') => `${n}.${a} ${b}`).replaceAll('\n', ' '),
      'with plies numbered': MOVES.map((move, i) => `${i + 1}) ${move}`).join('\n'),
      'with dots for the second player': rows((n, a, b) => `${n}. ${a}${b ? `\n${n}... ${b}` : ''}`),
      'with sides named': MOVES.map((move, i) => `${i % 2 ? 'Red' : 'Black'}: ${move}`).join('\n'),
      'as a list': MOVES.map((move) => `- ${move}`).join('\n'),
      'from a spreadsheet': `Move,Black,Red\n${rows((n, a, b = '') => `${n},${a},${b}`)}\n,,\n`,
      'from a spreadsheet, quoted': `sep=;\n"Move";"Black";"Red"\n${rows((n, a, b = '') => `"${n}";"${a}";"${b}"`)}`,
      'from a spreadsheet, a ply a row': MOVES.map(
        (move, i) => `${i + 1}\t${i % 2 ? 'Red' : 'Black'}\t${move}`,
      ).join('\n'),
      'from a spreadsheet with a clock': `Move,Black,Time,Red,Time\n${rows((n, a, b = '') => `${n},${a},7,${b},0:12`)}`,
      'from a spreadsheet with notes': `Ply;Player;Move;Notes\n${MOVES.map((move, i) => `${i + 1};Ann;${move};${i % 2 ? '"or 7; hm"' : 'centre'}`).join('\n')}`,
      'as a Markdown table': `| No | Black | Red |\n|---|---|---|\n${rows((n, a, b = '') => `| ${n} | ${a} | ${b} |`)}`,
      'under titles': `Scarne on Teeko\n1955 edition, page 125\n\nStandard Game No. 8\n${GAME}\nBlack wins`,
      'after a heading on its line': `Game 8: ${GAME}`,
      'with comments': GAME.replace('24', '24 {not\n25} (nor (7))').replace(
        '14-9',
        '14-9 # see 7\n// and 8\n',
      ),
      'with remarks in words': MOVES.map((move, i) => (i === 5 ? `${move} is the only move` : move)).join(
        '\n',
      ),
      'with a result': `${GAME} 1-0`,
      'with old line ends': MOVES.join('\r'),
    }),
  )('is read %s', (_, text) => {
    expect(movesOf(text)).toEqual([GAME]);
    expect(warningsOf(text)).toEqual([]);
  });

  it('is read in UTF-16 and in Windows-1252', () => {
    const dashed = GAME.replaceAll('-', '–');
    expect(movesOf(Buffer.from(`\uFEFF${dashed}\r\n`, 'utf16le'))).toEqual([GAME]);
    expect(movesOf(Buffer.from(GAME.replaceAll('-', '\x96'), 'latin1'))).toEqual([GAME]);
  });

  it.each([
    ['..B..\n.B.R.\nR.B.R\n.R...\n...B.\nBlack to move'],
    ['5 . . B . .\n4 . B . R .\n3 R . B . R\n2 . R . . .\n1 . . . B .\n  a b c d e\nblack to play.'],
  ])('may start from a drawn board (%#)', (board) => {
    const [record, ...others] = read(`A problem\n${board}\n24-19 9-14`);
    expect([record.tags, record.moves.length, others]).toEqual([{ Title: 'A problem' }, 2, []]);
    expect(teeko.notation.format(teeko.notation.parse(record.start))).toBe('..B../.B.R./R.B.R/.R.../...B. B');
  });

  it('does not take the heads of columns for a title', () => {
    expect(read('Move,Black,Red\n1,19,13\n2,18,17\n3,24,23')[0].tags).toEqual({});
  });

  it.each([
    ['the second player on the left', 'Red,Black,Move\n13,19,1\n17,18,2'],
    ['numbers with a point', 'Move,Black,Red\n1.0,19.0,13.0\n2.0,18.0,17.0'],
    ['numbers with an exponent', 'Move,Black,Red\n1E+00,19,13\n2E+00,18,17'],
    ['full-width digits', 'Move,Black,Red\n１,１９,13\n2,18,17'],
    ['a word for a number', 'Move,Black,Red\nNaN,19,13\n2,18,17'],
    ['an error for a number', 'Move,Black,Red\n#DIV/0!,19,13\n2,18,17'],
  ])('is read from a sheet with %s', (_, sheet) => {
    expect(movesOf(sheet)).toEqual(['19 13 18 17']);
  });

  it('names a column from which it reads no moves', () => {
    const sheet = 'No,Black,Red,Rating\n1,19,13,7\n2,18,17,8';
    expect(movesOf(sheet)).toEqual(['19 13 18 17']);
    expect(warningsOf(sheet)).toEqual(['2: no moves were read from the column "Rating".']);
  });

  it('is told from the next by a column of games, or stands in one cell', () => {
    expect(movesOf('Game,Ply,Move\n1,1,19\n1,2,13\n2,1,1\n2,2,2')).toEqual(['19 13', '1 2']);
    const sheet = 'Black,Red,Moves,Result\nAnn,Bob,"19, 13",0-1\nBob,Ann,1 2 3,';
    expect(movesOf(sheet)).toEqual(['19 13', '1 2 3']);
    expect(read(sheet).map(({ tags }) => tags)).toEqual([
      { Black: 'Ann', Red: 'Bob', Result: '0-1' },
      { Black: 'Bob', Red: 'Ann' },
    ]);
  });

  it('is read as a path, where moves are written as positions', async () => {
    const maze = variantOf(readGraph('digraph { start -> hall -> "side-door" -> pit; hall -> side }'));
    for (const path of [
      'start -> hall -> side-door -> pit',
      'start hall side-door pit',
      'hall → side-door, pit',
    ])
      expect(movesOf(path, maze)).toEqual(['hall side-door pit']);
    const [record] = read('4 -> 2 1-0', await loadGame('subtract:heap=4'));
    expect([record.moves.length, record.tags]).toEqual([1, { Result: '1-0' }]);
  });

  it('is read in the letters of columns', async () => {
    const game = await loadGame('connect-four:width=4,height=4');
    expect(movesOf('A fine game\na b b! c is the only move\nd', game)).toEqual(['a b b c d']);
    expect(() => read('cdcd', game)).toThrow(/"cdcd" was read as a title. Moves are written like "1"/);
  });

  it('is read with spaces in a capture, and with "to" between named points', () => {
    const game = variantOf(
      readRules(
        '{ board: { points: [p, q, r, s, t], edges: [p-q, r-s-t] }, drop: 2, move: { step: edges }, mills: { pattern: { own: [p, q] } } }',
        'named.yaml',
      ),
    );
    expect(movesOf('p r q x r, t', game)).toEqual(['p r q x r t']);
    expect(movesOf('p q r t r to s', game)).toEqual(['p q r t r to s']);
  });

  it('is warned of when it is all in brackets, or a spreadsheet has made dates of it', () => {
    expect(warningsOf('[19, 13, 18]')).toEqual([
      '1: this game has no moves: "19, 13, 18" was read as a comment.',
    ]);
    expect(warningsOf(GAME.replace('14-9', '14-Sep'))[0]).toMatch(/spreadsheet .* "14-Sep"/);
  });

  it('is read in coordinates', () => {
    expect(movesOf('1. d2 C3 2. c2 b2 d1 c1 d3 b3 d3 - d4 c3 to d3 d4c3')).toEqual([
      'd2 C3 c2 b2 d1 c1 d3 b3 d3-d4 c3-d3 d4c3',
    ]);
  });

  it("is read from Steele's output, with or without its line ends", () => {
    const pasted = `#Game No. 1 (58 positions), page 228
game
19 Draw
13 !! Draw
18 ?? Red in 9 (best: 7, 8,
  9 Draw)
- @ - - @
- - - - -
- - O O -
- @ O @ O
- - - - -
*18-12! 19-15! 2- 7! Red in 4
17 ?= Draw (best: 9 Red in 8)
24 ! Black wins`;
    for (const text of [pasted, pasted.replaceAll('\n', ' ')]) {
      expect(movesOf(text)).toEqual(['19 13 18 17 24']);
      expect(read(text)[0].tags).toEqual({ Title: 'Game No. 1 (58 positions), page 228' });
    }
  });
});

describe('several games', () => {
  const SHORT = '13 7 8 9';
  it.each(
    Object.entries({
      'by blank lines': [SHORT, GAME, SHORT].join('\n\n'),
      'by lines': [SHORT, GAME, SHORT].join('\n'),
      'by headings': [SHORT, GAME, SHORT]
        .map((game, i) => `# Game ${i + 1}\n${game.replaceAll(' ', '\n')}`)
        .join('\n'),
      'by titles': [SHORT, GAME, SHORT].map((game) => `Ann v Bob\n${game.replaceAll(' ', '\n')}`).join('\n'),
      'by results': `${SHORT} 1/2-1/2 ${GAME} 1-0 ${SHORT} *`,
      'by tags': [SHORT, GAME, SHORT].map((game) => `[Event "Club"]\n[Result "*"]\n${game}`).join('\n'),
      'by move numbers': [SHORT, GAME, SHORT].map((game) => `1. ${game}`).join('\n'),
      'by rules': [SHORT, GAME, SHORT].join('\n-----\n'),
    }),
  )('are told apart %s', (_, text) => expect(movesOf(text)).toEqual([SHORT, GAME, SHORT]));

  it('keep their own titles, results and last comments', () => {
    const [first, second] = read(
      `First\n${SHORT}\n# adjourned\nResult: Draw\n\nSecond\nRed: Bob\n${GAME}\nRed resigns`,
    );
    expect(first.tags).toEqual({ Title: 'First', Result: 'Draw' });
    expect(first.moves[3].comments).toEqual(['adjourned']);
    expect(second.tags).toEqual({ Title: 'Second', Red: 'Bob', Result: 'Red resigns' });
  });

  it('go on after a game with an illegal move', () => {
    expect(movesOf(`13 7 13 9\n\n${GAME}\n1 2 3 3\n${SHORT}`)).toEqual(['13 7 13', GAME, '1 2 3 3', SHORT]);
  });

  it.each(['26\n13\n8\n7', '26\n\n13\n\n8\n\n7', '19 26 18\n13 8 7', '19\n26\n18\n# a comment\n13\n8\n7'])(
    'do not begin after the fault in %j',
    (text) => {
      expect(read(text)).toHaveLength(1);
      expect(warningsOf(text)).toEqual([expect.stringContaining('follow a fault')]);
    },
  );

  it('begin after a fault where a result says so', () => {
    expect(movesOf(`26\n13 1-0\n${SHORT}`)).toEqual(['26', SHORT]);
  });

  it('may be short, or go wrong at once', () => {
    expect(movesOf(`${MOVES.slice(0, 10).join(' ')}\n\n13 7\n\nGame 3: 5\ngame\n${GAME}\n\n26 13 7`)).toEqual(
      [MOVES.slice(0, 10).join(' '), '13 7', '5', GAME, '26'],
    );
  });

  it('may begin with the moves 1, 2 and 3 in turn', () => {
    const games = ['1 13 7 9', '2 13 7 9', '3 13 7 9'];
    expect(movesOf(games.join('\n'))).toEqual(games);
  });

  it('may each have a start', () => {
    const start = '..B../...../..R../...../..... B';
    const records = read(`Start: ${start}\n7 8\n\n${start}\n9\n\ngame\n3`);
    expect(records.map((record) => [record.start, record.moves.length])).toEqual([
      [start, 2],
      [start, 1],
      [undefined, 1],
    ]);
  });
});

describe('no move is skipped in silence', () => {
  it.each([
    ['19 13 l8 17', '19 13 l8'],
    ['1) 19 13 (oops\n2) 18 17', '19 13 ('],
    ['19 13 oops 17', '19 13 oops'],
    ['19 13 better was 12', '19 13 better'],
    ['19 13 {unclosed 18 17', '19 13 {'],
    [`${MOVES.join('\n')}\n12-13`, `${GAME} 12-13`],
  ])('%j ends at the fault', (text, moves) => expect(movesOf(text)).toEqual([moves]));

  it.each([
    ['19\n13\nthen 18\n17', /^3: "then 18" was read as a comment, though "18" could be a move/],
    ['19\n13\nxx\n17', /^3: "xx" was read as a comment/],
    ['1. 19 13\n3. 24 23', /^2: "3." was read as a move number/],
    ['Black: 19\nBlack: 18\nRed: 17', /^2: a move is given to Black when Red is to move/],
    ['No,Black,Red\n1,19,\n2,18,17', /^3: a move is given to Black when Red is to move/],
    ['1 2 3\n\n7 8 9', /^3: these moves were read as going on/],
    ['1 19\n2 13\n3 18\n4 17', /^1: the first column was read as the numbers 1 to 4/],
    ['19\n19\n18\n17', /^3: the moves from here to line 4 follow a fault/],
    ['Variant: teeko:goals=58\n13', /^1: .* not read with goals=58/],
  ])('%j gets a warning', (text, warning) =>
    expect(warningsOf(text)).toEqual([expect.stringMatching(warning)]),
  );

  it('whatever is put among the moves', () => {
    const noise = fc.constantFrom(
      ' ',
      '\n',
      '\n\n',
      ',',
      ' ? ',
      ' foo ',
      '\nfoo\n',
      ' 99 ',
      '. ',
      ' - ',
      ' Draw ',
      ' * ',
      ' ) ',
      ' and then ',
    );
    const property = fc.property(fc.nat(MOVES.length - 2), noise, (at, between) => {
      const text = `${MOVES.slice(0, at + 1).join(' ')}${between}${MOVES.slice(at + 1).join(' ')}`;
      const records = read(text);
      const isIllegal = ({ moves }) => {
        try {
          return void moves.reduce(
            (position, move) => teeko.notation.parseMove(position, move.text),
            teeko.start,
          );
        } catch {
          return true;
        }
      };
      expect(
        movesOf(text).join(' ') === GAME || records.some(isIllegal) || warningsOf(text).length > 0,
        text,
      ).toBe(true);
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });

  it('and a file without moves is refused', () => {
    expect(() => read('# A comment')).toThrow('record: there are no moves in it.');
    expect(() => read('Just a title\n\n# and a comment')).toThrow(
      'record:1: there are no moves in it: "Just',
    );
  });

  it('and so are a bad start and a later format', () => {
    expect(read('Start: BBB\n13')[0].error.message).toMatch(/^record:1: bad start/);
    expect(read('[Format "2"]\n13')[0].error.message).toMatch(/later release/);
  });
});

describe('claims', () => {
  it.each([
    ['13!', ['good']],
    ['13 ??', ['blunder']],
    ['13?!', ['bad']],
    ['13!?', []],
    ['13 forced', ['forced']],
    ['13 (the only move)', ['forced']],
    ['13? {This loses.}', ['bad', 'loses']],
    ['13\nThe losing move', ['loses']],
    ['13 {not forced}', []],
    ['13 {12 loses}', []],
    ['13 {a forced win follows}', []],
  ])('%j claims %j', (text, claims) => expect(read(text)[0].moves[0].claims).toEqual(claims));
});

describe('other games', () => {
  it.each([
    'chess:KRK',
    'l-game',
    'nim',
    'subtract',
    'mu-torere',
    'six-mens-morris',
    'notakto',
    'hare-and-hounds',
  ])('%s is read as it is written', async (name) => {
    const game = await loadGame(name);
    const texts = [];
    for (let position = game.start; texts.length < 15 && game.moves(position).length > 0;) {
      const moves = game.moves(position);
      const next = moves[(7 * texts.length) % moves.length];
      texts.push(game.notation.formatMove(position, next));
      position = next;
    }
    const start = game.notation.format(game.start);
    const written = formatRecord({ tags: {}, start, moves: texts.map((text) => ({ text })) });
    for (const text of [written, texts.join(' '), texts.join('\n')])
      expect(movesOf(text, game)).toEqual([texts.join(' ')]);
    expect(read(written, game)[0].start).toBe(start);
  });
});

it('reads and writes format 1', () => {
  const text = readFileSync(new URL('fixtures/format-1.txt', import.meta.url), 'utf8');
  const [record] = read(text);
  expect(record.tags).toEqual({ Title: 'A "saved" game', Black: 'Ann' });
  expect(formatRecord(record)).toBe(text);
});

describe('columns that are run together', async () => {
  const game = await loadGame('connect-four');
  it.each([
    ['3322', ['3 3 2 2']],
    ['33', ['3 3']],
    ['Ann v Bob\n3322 445', ['3 3 2 2 4 4 5']],
    ['3322\n\nGame 2\n1122', ['3 3 2 2', '1 1 2 2']],
    ['333331', ['3 3 3 3 3']],
    ['18 11', ['18 11']],
  ])('are read from %j', (text, moves) => {
    expect(movesOf(text, game)).toEqual(moves);
  });
});

it.each(['Z0', '--'])('ends the main line at the null move %s, and says so', async (pass) => {
  const [first, second] = read(
    `1. e4 e5\n2. ${pass} {a threat} Nc6 3. Nf3 *\n\n1. d4 *`,
    await loadGame('chess'),
  );
  expect(first.moves).toMatchObject([{ text: 'e4' }, { text: 'e5', comments: [] }]);
  expect(first).toMatchObject({
    error: undefined,
    warnings: [{ line: 2, message: 'a null move ends the analysis of this game.' }],
  });
  expect(second.moves).toHaveLength(1);
});

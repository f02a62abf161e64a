import { readFileSync } from 'node:fs';
import { Chess } from 'chess.js';
import { describe, expect, it } from 'vitest';
import { annotate } from '../../src/analysis/annotate/annotate.ts';
import { annotatedPgn } from '../../src/analysis/annotate/pgn.ts';
import { gameSentences, openingSentences } from '../../src/analysis/annotate/words.ts';
import { openTable } from '../../src/solve/solve.ts';
import { readRecords } from '../../src/records/read.ts';
import { formatRecord } from '../../src/records/record.ts';
import { retrosolve } from '../command-line.ts';
import { ending, format } from './positions.ts';

const game = ending();
const table = await openTable(game);
const FEN = '8/8/8/4k3/8/8/1R6/K7 w - - 0 1';
const TAG = `[FEN "${FEN}"]\n`;

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const read = (text: string) => [...readRecords(game, text, 'games.pgn')];
const movesOf = (text: string) => read(text).map(({ moves }) => moves.map((move) => move.text).join(' '));

async function writtenBack(text: string) {
  const { games } = await annotate(table, text, { bestLinePlies: 3 });
  return games.map((annotation) => annotatedPgn(game, annotation));
}

describe('reading PGN', () => {
  it.each([
    '1. Rb4 Kd5 2. Kb2 *',
    '1.Rb4 Kd5 2.Kb2',
    '1 Rb4, Kd5 2 Kb2 1/2',
    'Rb4 Kd5 Kb2 1–0',
    '1. Rb4 ch Kd5 (a long think) 2. Kb2 and Black resigned. 1-0',
    '1. Rb4 Kd5 2. Kb2 (Draw agreed) 1/2-1/2',
    '\n\n1. Rb4\n\n\n1... Kd5\n\n2. Kb2\n\n*\n\n',
    '1. Rb4! $14 {a (1-0) [b "c"] { d} 1. … Kd5?! ; 2. Rb5\n2. Kb2 +- 0-1',
    '1. Rb4 (1. Rb5+ {)} Kd4 (1... Ke4 1-0) 2. Kb2) Kd5\n% 2. Rb5\n2. Kb2',
    '1. Rb4 {a comment\n[Event "quoted"]\nover lines} Kd5 2. Kb2',
  ])('finds the main line of %j', (movetext) => {
    expect(movesOf(TAG + movetext)).toEqual(['Rb4 Kd5 Kb2']);
  });

  it.each([`[fen "${FEN}"]`, `[FEN “${FEN}”]`, `[FEN ${FEN}]`, `[Event "x"][FEN "${FEN}"]`, FEN])(
    'takes the start from %s',
    (tag) => {
      expect(read(`${tag}\n1. Rb4`)).toMatchObject([{ start: FEN, moves: [{ text: 'Rb4' }] }]);
    },
  );

  it('parts games at tags, at results and at the first move number', () => {
    const text = `${TAG}1. Rb4\n${TAG}${TAG}1. Rb5+ * 1. e4 e5 1. d4 d5 0-1 Nf3`;
    expect(movesOf(text)).toEqual(['Rb4', '', 'Rb5+', 'e4 e5', 'd4 d5', 'Nf3']);
  });

  it('keeps tags, comments, glyphs and variations, and hears claims in them', () => {
    const [first] = read(fixture('club.pgn'));
    expect(first).toMatchObject({ line: 3, tags: { Event: 'Club "night"' }, comments: ['The rook ending.'] });
    expect(first.moves).toMatchObject([
      { text: 'Rb5+', line: 9, glyphs: [1], claims: ['good', 'forced'] },
      { text: 'Kd4', claims: ['bad'], variations: ['60... Ke4 {or} (60... Kf4 61. Kb2) 61. Kb2'] },
      { text: 'Rb5-c5', line: 11, comments: ['hangs the rook'], claims: ['blunder'] },
      { text: 'Kxc5' },
    ]);
  });

  it.each([
    [`${TAG}1. Rb4 {oops Kd5\n`, 'games.pgn:2: game 1: this "{" is never closed'],
    [`${TAG}1. Rb4 (1. Rb5+ Kd5 *\n`, 'games.pgn:2: game 1: this "(" is never closed'],
    [`${TAG}1. Rb4) Kd5\n`, 'games.pgn:2: game 1: this ")" closes nothing'],
    [`${TAG}1. Rb4\nKe4\n`, 'games.pgn:3: game 1, ply 2: "Ke4" is not legal'],
    [`${TAG}[Event "x\n1. Rb4\n`, 'is not a tag'],
    ['[FEN "8/8/8/8/8/8/kR6/K7 w"]\n1. Rb4\n', 'kings are adjacent'],
    ['[Variant "Atomic"]\n1. e4\n', 'the variant "Atomic" has other rules'],
  ])('loses only the bad game in %j', async (bad, message) => {
    const { games } = await annotate(table, read(`${bad}${TAG}1. Rb4 {fine} Kd5 *`));
    expect(games.map(({ error }) => error?.message)).toEqual([expect.stringContaining(message), undefined]);
    expect(games[1].moves).toHaveLength(2);
  });

  it('reads the records that the other games use', () => {
    const text = formatRecord({ tags: {}, start: FEN, moves: [{ text: 'Rb4' }, { text: 'Kd5' }] });
    expect(movesOf(text)).toEqual(['Rb4 Kd5']);
  });

  it('refuses a file with no game', () => {
    expect(() => read('Nothing to see here.')).toThrow('games.pgn: there are no moves in it.');
  });

  it('begins a whole game where the tables do', async () => {
    const [annotation] = (await annotate(table, fixture('whole-game.pgn'))).games;
    const { opening, moves, end } = annotation;
    expect(openingSentences(game, annotation)[0]).toMatch(/^The tables begin after 59... Kxd6: 2B5/);
    expect(opening).toHaveLength(118);
    expect(moves.map(({ move }) => move)).toEqual(['Kf4', 'Kc6', 'Ra6+']);
    expect(format(end.position)).toBe('2B5/8/R1k5/8/5K2/8/8/6R1 b - - 3 61');
  });
});

describe('the fifty-move rule', () => {
  it('is warned of once, at the move after which the clock matters', async () => {
    const text = '[FEN "8/8/8/4k3/8/8/1R6/K7 w - - 69 80"]\n80. Rb8 Kd4 81. Rb7';
    const [annotation] = (await annotate(table, text)).games;
    expect(gameSentences(game, annotation).filter((sentence) => sentence.includes('fifty'))).toEqual([
      'Values ignore the fifty-move rule.',
      expect.stringMatching(/^After 80. Rb8 \(ply 1\): Warning: .* stands at 70 and mate is 32 plies away/),
    ]);
    expect(annotatedPgn(game, annotation)).toMatch(/80\. Rb8 \$2 \{[^}]*Warning/);
  });
});

describe('writing PGN', () => {
  it('adds marks, values and best lines to what the record said', async () => {
    const [first] = await writtenBack(fixture('club.pgn'));
    const text = first.replaceAll('\n', ' ');
    expect(text).toContain(
      '61. Rc5 $4 {[%eval 0.00] hangs the rook. Turns a win into a draw. Held by Kxc5.}',
    );
    expect(text).toContain(
      '(61. Kb2 {White mates in 14 moves (28 plies). As good: Rh5, Ra5.} 61... Kc4 62. Rh5)',
    );
    expect(text).toContain('(60... Ke4 {or} (60... Kf4 61. Kb2) 61. Kb2)');
  });

  it('keeps clock times out of the comments, and writes them back', async () => {
    const text = `${TAG}1. Rb4 { [%eval 4.2] [%clk 0:03:00] quick } (at once) *`;
    expect(read(text)[0].moves[0].comments).toEqual(['quick', 'at once']);
    expect((await writtenBack(text))[0].replaceAll('\n', ' ')).toContain(
      'Rb4 {[%eval #15] [%clk 0:03:00] quick at once} *',
    );
  });

  it('writes what chess.js reads', async () => {
    const legal = (await writtenBack(fixture('club.pgn'))).toSpliced(1, 1);
    const histories = legal.map((text) => {
      const theirs = new Chess();
      // The standard escapes a quotation mark in a tag, and chess.js does not know that.
      theirs.loadPgn(text.replaceAll('\\"', ''), { strict: true });
      return theirs.history().join(' ');
    });
    expect(histories).toEqual(['Rb5+ Kd4 Rc5 Kxc5', 'O-O Kd7 Re1 Kd6']);
  });

  it.each([
    ['a null move', '2. -- {a pass} Kd6 (2... Ke5 $2) 3. Kb2 1-0'],
    ['a mistyped move', '2. Rb9! {[%clk 0:01:00] oops} Kd6 (2... Ke5)\n% private\n3. Kb2 1-0'],
    ['a stray bracket', ') 2. Kb2 {fine} Kd6 *'],
    ['a variation that is never closed', '(1... Ke6 2. Kb2 *'],
    ['a comment that is never closed', '{oh 2. Kb2 Kd6 *'],
  ])('marks the moves before %s, and copies the rest', async (_, rest) => {
    const once = await writtenBack(`${TAG}1. Rb4 Kd5 ${rest}\n\n${TAG}1. Rb4 *`);
    expect(once).toHaveLength(2);
    expect(once[0]).toContain('1. Rb4 {[%eval #15]}');
    expect(once[0].slice(-rest.length - 3)).toBe(`\n${rest}\n\n`);
    expect(await writtenBack(once.join(''))).toEqual(once);
  });

  it.each([
    '[Variant "Atomic"]\n[Result "1-0"]\n\n1. e4 {sharp} e5 (1... d5)\n2. Qh5 1-0',
    '[FEN "8/8/8/8/8/8/kR6/K7 w"]\n\n1. Rb4 {why} *',
    `${TAG}[Event "x\n\n1. Rb4 *`,
    `${TAG}\n1. Z0 Kd5 *`,
  ])('copies a game that it cannot begin: %j', async (text) => {
    expect(await writtenBack(text)).toEqual([`${text}\n\n`]);
  });

  it('copies what stands around the games, and a result that it does not know', async () => {
    const game = `[Result "1-0 on time"]\n${TAG}1. Rb4\n% within\nKd5 *`;
    const once = await writtenBack(`% above\nRound one\n\n${game}\n\nThat was all`);
    for (const words of ['% above\n% within', '{Round one', '"1-0 on time"', 'That was all}'])
      expect(once[0].replaceAll(/\n(?!%)/g, ' ')).toContain(words);
    expect(await writtenBack(once.join(''))).toEqual(once);
  });

  it('changes nothing when it annotates its own output', async () => {
    const once = await writtenBack(fixture('club.pgn'));
    expect(await writtenBack(once.join(''))).toEqual(once);
  });

  it('writes every game from the command line, and names the bad one', () => {
    const input = Buffer.from(`\uFEFF${fixture('club.pgn').replaceAll('\n', '\r\n')}`, 'utf16le');
    const { status, stdout, stderr } = retrosolve(['annotate', 'chess', '-', '--format', 'pgn'], { input });
    expect(status).toBe(2);
    expect(stdout.match(/^\[Event /gm)).toHaveLength(3);
    expect(stderr).toContain('standard input:17: game 2, ply 3: "Rc5" is not legal');
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';

it("finds Steele's unfair variants of Advanced Teeko, and that banning the centre rescues Scarne's", () => {
  const { rows } = retrosolveJson(
    'sweep',
    'teeko:goals=58',
    '--over',
    'dictated',
    '--over',
    'ban=none,centre',
    '--no-save',
  );
  const unfair = (ban) =>
    rows
      .filter(({ options, value }) => options.ban === ban && value !== 'draw')
      .map(({ options }) => options.dictated);
  expect(unfair('none')).toEqual(['none', '1+2+4', '1+3+4', '2+3+4']);
  expect(unfair('centre')).toEqual(['1+2+4', '1+3+4']);
  expect(rows[0]).toMatchObject({ plies: 13, firstMoves: { win: ['13'] } });
  expect(rows[0].remedies).toContainEqual({ ban: 'centre' });
}, 60_000);

it('gives the same rows on one thread and on three', () => {
  const run = (threads) =>
    retrosolveJson(
      'sweep',
      'tapatan',
      '--over',
      'ban',
      '--error-rate',
      '0.1',
      '--games',
      '300',
      '--no-save',
      '--threads',
      threads,
    );
  const heaps = (threads) =>
    retrosolveJson(
      'sweep',
      'wythoff',
      '--over',
      'heaps=60+61,60+62,60+63,60+64,60+65,60+66,60+67,60+68',
      '--no-save',
      '--threads',
      threads,
    );
  expect(run('3')).toEqual(run('1'));
  expect(heaps('3')).toEqual(heaps('1'));
}, 60_000);

it('prints two options as a grid, in text, Markdown and SVG, and rows as CSV', () => {
  const svg = join(scratchFolder(), 'grid.svg');
  const run = (...flags) =>
    retrosolve(['sweep', 'subtract', '--over', 'heap=3..5', 'take=1+2,1+3', ...flags]).stdout;
  expect(run('--svg', svg)).toMatch(/heap +take=1\+2 +take=1\+3\n3 +Second in 2 +First in 1\n/);
  expect(readFileSync(svg, 'utf8').match(/(First|Second) in/g)).toHaveLength(6);
  expect(run('--format', 'markdown')).toMatch(/\| 3 +\| Second in 2 \| First in 1 +\|/);
  expect(run('--format', 'csv')).toMatch(/^heap,take,value,plies,winningMoves,.*\n3,1\+2,loss,2,,,/);
}, 30_000);

it('ends with status 2 if a variant is refused', () => {
  const { status, stdout, stderr } = retrosolve(['sweep', 'hex', '--over', 'size=2,7', '--search-time', '0']);
  expect(status).toBe(2);
  expect(stdout).toMatch(/7 +not solved/);
  expect(stderr).toMatch(/^retrosolve: hex:size=7: .*too large/);
});

it('says who picks a dictated first move, and without --over gives remedies only for the game itself', () => {
  const { rows } = retrosolveJson('sweep', 'teeko:size=4,goals=78');
  const dictated = rows.filter((row) => row.firstMoveDictated).map(({ options }) => options.dictated);
  expect(dictated).toEqual(['1']);
  expect(rows.slice(1).filter(({ value }) => value !== 'draw')).not.toEqual([]);
  expect(rows.slice(1).filter(({ remedies }) => remedies)).toEqual([]);
  expect(retrosolve(['sweep', 'teeko:size=4', '--over', 'dictated=1']).stdout).toMatch(
    /† Red picks the first move/,
  );
});

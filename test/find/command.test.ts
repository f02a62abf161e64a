import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { expect, it } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';

it('writes the same rows as JSON, JSON Lines, CSV and Parquet', async () => {
  const query = ['find', 'tapatan', '--only-move', '--classes'];
  const { count, positions } = retrosolveJson(...query);
  expect(count).toBe(positions.length);
  expect(new Set(positions.map(({ value }) => value))).toEqual(new Set(['win', 'draw']));
  const lines = (format) =>
    retrosolve([...query, '--format', format])
      .stdout.trimEnd()
      .split('\n');
  expect(lines('jsonl').map((line) => JSON.parse(line))).toEqual(positions);
  expect(lines('csv')).toEqual([
    'position,value,plies,move',
    ...positions.map((row) => Object.values(row).join()),
  ]);
  const out = join(scratchFolder(), 'found.parquet');
  retrosolve([...query, '--out', out]);
  expect(await parquetReadObjects({ file: await asyncBufferFromFile(out) })).toEqual(positions);
}, 30_000);

it('writes Parquet in several row groups', async () => {
  const out = join(scratchFolder(), 'found.parquet');
  retrosolve(['find', 'connect-four:width=4,height=4', '--limit', '120000', '--out', out]);
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(out) });
  expect(new Set(rows.map(({ position }) => position)).size).toBe(120_000);
}, 30_000);

it('makes a sheet of puzzles', () => {
  const svg = join(scratchFolder(), 'puzzles.svg');
  const { stdout } = retrosolve([
    'find',
    'tapatan',
    '--plies',
    '5..',
    '--only-move',
    '--sample',
    '4',
    '--svg',
    svg,
  ]);
  expect(stdout).toMatch(/^No\. 1: \w+ to move +No\. 2: /);
  expect(stdout).toMatch(/The moves:\n(No\. \d: \S+\n){4}\n4 positions\.\n$/);
  expect(readFileSync(svg, 'utf8').match(/to move/g)).toHaveLength(4);
});

it('says when there are more diagrams, and when there are none', () => {
  expect(retrosolve(['find', 'tapatan']).stdout).toMatch(/24 positions shown\. There are more/);
  expect(retrosolveJson('find', 'tapatan', '--plies', '99')).toEqual({ count: 0, positions: [] });
});

it('keeps a spreadsheet from running the name of a position', () => {
  const graph = join(scratchFolder(), 'names.dot');
  writeFileSync(graph, 'digraph { "=1+1" -> "a,b" }');
  const { stdout } = retrosolve(['find', graph, '--format', 'csv']);
  expect(stdout.trimEnd().split('\n').sort()).toEqual([
    '"a,b",loss,0,0',
    "'=1+1,win,1,1",
    'position,value,plies,grundy',
  ]);
});

it('says why a finished position is over', () => {
  const { stdout } = retrosolve(['find', 'tic-tac-toe', '--value', 'loss', '--plies', '0', '--limit', '1']);
  expect(stdout).toContain('(X has 3 in a line)');
});

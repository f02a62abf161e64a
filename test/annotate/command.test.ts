import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { retrosolve, scratchFolder } from '../command-line.ts';

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}.txt`, import.meta.url));
/** The order of a list of best moves is free. */
const plyLines = (text) =>
  text
    .split('\n')
    .filter((line) => /^\d/.test(line))
    .map((line) => line.replace(/(?<=best: )[\d, -]+(?= )/, (moves) => moves.split(', ').sort().join()));
const noughts = (input, ...flags) => retrosolve(['annotate', 'tic-tac-toe', '-', ...flags], { input });

describe("Steele's games", () => {
  it('Standard Game No. 8 comes out as he printed it', () => {
    const { stdout } = retrosolve([
      'annotate',
      'teeko',
      fixture('standard-8'),
      '--format',
      'plain',
      '--marks',
      'printed',
    ]);
    expect(plyLines(stdout)).toEqual(plyLines(readFileSync(fixture('standard-8'), 'utf8')));
  }, 60_000);

  it('so does Advanced Game No. 1, with its * line', () => {
    const flags = ['--format', 'plain', '--marks', 'printed', '--line', '19', '--diagram', '19'];
    const { stdout } = retrosolve(['annotate', 'teeko:goals=58', fixture('advanced-1'), ...flags]);
    expect(plyLines(stdout)).toEqual(plyLines(readFileSync(fixture('advanced-1'), 'utf8')));
    expect(stdout).toMatch(/^# 5 \. B \. \. B +1 +2 +3 +4 +5$/m);
    expect(stdout).toContain('# *18-12! 19-15! 14-19! 2-7! 12-18! 15-14! 18-23! Red in 4\n18-23 ???');
  }, 60_000);
});

describe('annotate', () => {
  it('reads its own plain output back, with no claim but its marks', () => {
    const first = noughts(
      '5 2 1 9 forced 3 7\n\nStart: X../.O./... X\n9 3?',
      '--format',
      'plain',
      '--diagram',
      'all',
      '--line',
      'all',
    );
    expect(first.stdout.split('\n').filter((line) => !/^(\d|#|$)/.test(line))).toEqual([]);
    const again = noughts(first.stdout, '--json');
    const { games } = JSON.parse(again.stdout);
    expect(again.stderr).toBe('');
    expect(games.map(({ moves }) => moves.map(({ move }) => move).join(' '))).toEqual(['5 2 1 9 3 7', '9 3']);
    for (const { mark, claims } of games.flatMap(({ moves }) => moves))
      expect(claims.map(({ holds }) => holds)).toEqual(mark === '' ? [] : [true]);
  });

  it('refuses a file of another game before it solves anything', () => {
    const { status, stderr } = retrosolve(['annotate', 'dobutsu', '-'], {
      input: '[Variant "Atomic"]\n1. e4 *',
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining('other rules')]);
  });

  it('ends with status 2 after annotating the other games', () => {
    const { status, stdout, stderr } = noughts('5 5 1\n\n5 2 1', '--json');
    expect([status, stderr]).toEqual([
      2,
      'retrosolve: standard input:1: game 1, ply 2: 5 cannot be played: 5 is occupied; O can play only 1, 2, 3, 4, 6, 7, 8 or 9.\n',
    ]);
    expect(JSON.parse(stdout).games.map(({ moves, error }) => [moves.length, error?.line])).toEqual([
      [1, 1],
      [3, undefined],
    ]);
  });

  it("writes a report that needs no other file, and keeps a record's text as text", () => {
    const out = join(scratchFolder(), 'report.html');
    noughts('# <script>alert(1)</script> & co\n5 2 {<img src=x>} 1', '--out', out);
    const html = readFileSync(out, 'utf8');
    expect(html).toContain('&#60;script&#62;');
    expect(html).not.toMatch(/<script|<img|<link|href=/);
    expect(html.match(/<svg/g)).toHaveLength(3);
  });

  it('neither replaces its input nor spoils its output file on bad input', () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'games.txt'), '# no moves');
    writeFileSync(join(cwd, 'old.html'), 'old');
    const run = (out) => retrosolve(['annotate', 'tic-tac-toe', 'games.txt', '--out', out], { cwd });
    expect(run('./games.txt').stderr).toMatch(/would replace the input/);
    expect(run('old.html')).toMatchObject({
      status: 2,
      stderr: 'retrosolve: games.txt: there are no moves in it.\n',
    });
    expect(readdirSync(cwd).map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual([
      '# no moves',
      'old',
    ]);
  });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';

describe('retrosolve penults', () => {
  it('gives the counts, the extremes and the gaps as JSON', () => {
    expect(retrosolveJson('penults', 'impartial-tic:size=3,diagonals=true')).toMatchObject({
      method: 'diagrams',
      total: 5,
      classes: 2,
      byTokens: { 1: 1, 3: 4 },
      classesByTokens: { 1: 1, 3: 1 },
      least: 1,
      greatest: 3,
      interval: false,
      gaps: [2],
    });
  });

  it('writes a count beyond 2^53 as its digits', () => {
    const { total, byTokens } = retrosolveJson('penults', 'first-box:size=5+14');
    expect(total).toMatch(/^\d{17,}$/);
    expect(Object.values(byTokens).reduce((sum, count) => sum + BigInt(count), 0n)).toBe(BigInt(total));
  });

  it('draws what it lists', () => {
    const sheet = join(scratchFolder(), 'sheet.svg');
    const args = ['impartial-tak:size=4', '--tokens', '8', '--limit', '3', '--svg', sheet];
    const { penults, more } = retrosolveJson('penults', ...args);
    expect([penults.length, more]).toEqual([3, true]);
    expect(readFileSync(sheet, 'utf8').match(/No\. \d, 8 tokens/g)).toHaveLength(3);
  });

  it('draws the tokens of dots and boxes as lines between dots', () => {
    const sheet = join(scratchFolder(), 'sheet.svg');
    retrosolveJson('penults', 'first-box:size=3', '--tokens', '4', '--svg', sheet);
    const svg = readFileSync(sheet, 'utf8');
    expect([svg.match(/<line [^>]*stroke-slate/g).length, svg.match(/<circle/g).length]).toEqual([4, 9]);
  });

  it('checks a board that is pasted as rows', () => {
    const check = retrosolveJson('penults', 'impartial-tak:size=3', '--check', '# . .\r\n. . .\r\n. . #\r\n');
    expect(check).toMatchObject({ penult: false, cause: 'safe', move: '5', after: '#../.#./..#' });
  });

  it('never calls a size impossible that the search has missed', () => {
    const { stdout } = retrosolve(['penults', 'impartial-tak:size=4', '--witnesses', '--tokens', '5-6']);
    expect(stdout).toContain('Not found: 5.');
    expect(stdout).toContain('may still exist');
  });

  it.each([
    [['impartial-tak:size=18'], '--witnesses'],
    [['impartial-tak', '--tokens', '9..5'], 'such as 7, 5..9'],
    [['impartial-tak', '--witnesses', '--list'], 'cannot be used with'],
    [['impartial-tak', '--check', '#../.#./..#'], '4 rows of 4'],
  ])('refuses %j', (args, hint) => {
    expect(retrosolve(['penults', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(hint),
    });
  });
});

describe('retrosolve strategy', () => {
  it('gives a refutation as JSON and as a picture', () => {
    const sheet = join(scratchFolder(), 'game.svg');
    const proof = retrosolveJson('strategy', 'impartial-tak:size=4', '--mirror', 'origin', '--svg', sheet);
    expect(proof).toMatchObject({
      holds: false,
      side: 'Second',
      counterexample: { result: 'loss', plies: 5 },
    });
    expect(readFileSync(sheet, 'utf8')).toContain(`5. First: ${proof.counterexample.moves[4].move}`);
  });

  it.each([
    ['export const plan = 1;', 'exports a function'],
    ['export default () => {\n  throw new Error("lost");\n};', 'mine.js:2'],
  ])('names the fault in the module %j', (text, hint) => {
    const module = join(scratchFolder(), 'mine.js');
    writeFileSync(module, text);
    const answer = retrosolve(['strategy', 'tic-tac-toe', '--module', module]);
    expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining(hint) });
  });
});

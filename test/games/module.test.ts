import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { defineGame, probe, solve, variantOf } from '../../src/index.ts';
import { retrosolve, scratchFolder } from '../command-line.ts';

const heap = { start: 5, moves: (left) => (left > 0 ? [left - 1] : []), key: (left) => left };
const HEAP = 'start: 5, moves: (n) => (n > 0 ? [n - 1] : []), key: (n) => n';

describe('defineGame', () => {
  it('writes positions as keys and moves as positions, and reads them back', async () => {
    const game = defineGame(heap);
    expect((await probe(await solve(game), game.notation.parse('3'))).moves).toEqual([
      { move: '2', value: 'win', plies: 3, position: 2 },
    ]);
    expect(() => game.notation.parse('9')).toThrow('none is written so');
    expect(() => game.notation.parseMove(3, '1')).toThrow('"1" cannot be played: the moves are 2.');
  });

  it('gives options their declared types', () => {
    const options = {
      size: { default: 3, from: 1, to: 9 },
      take: { default: [1], from: 1, to: 9 },
      misere: { default: false },
      rule: { default: 'a', choices: ['a', 'b'] },
    };
    const definition = defineGame({
      options,
      create: (settings) => ({ start: settings, moves: () => [], key: () => 0 }),
    });
    expect(variantOf(definition, 'take=2+3,misere,rule=B').start).toEqual({
      size: 3,
      take: [2, 3],
      misere: true,
      rule: 'b',
    });
  });

  it("calls a class's methods on their object", async () => {
    class Countdown {
      start = 4;
      step = 2;
      moves(left) {
        return left > 0 ? [left - this.step] : [];
      }
      key = Number;
    }
    expect(await (await solve(defineGame(new Countdown()))).value(4)).toEqual({ value: 'loss', plies: 2 });
  });

  const tier = (name, leadsTo) => ({ name, leadsTo, size: 6, indexOf: Number, positionAt: Number });

  it.each([
    [{ key: undefined }, 'key is missing'],
    [{ outcomes: () => 'win' }, 'unknown field "outcomes". Did you mean "outcome"?'],
    [{ stuck: 'lose' }, 'stuck must be "win", "loss" or "draw"'],
    [{ impartial: true, turn: () => 0 }, 'leave out turn or impartial'],
    [{ tiers: [tier('a', ['b']), tier('b', ['a'])], tierOf: () => 'a' }, 'lead to each other'],
    [{ moves: () => undefined }, 'moves failed at position 5: it returned undefined, not a list'],
    [{ moves: async () => [] }, 'it returned a promise'],
    [{ key: (left) => [left] }, 'key failed at position 5: it returned [5]'],
    [{ key: (left) => 2 ** 60 + left }, 'a number below 2^53'],
    [
      { key: (left) => String({ left } as unknown) },
      'it returned "[object Object]", not text that tells positions apart',
    ],
    [{ turn: () => 'x' }, 'it returned "x", not 0 or 1'],
    [{ outcome: (left) => left === 2 }, 'outcome failed at position 2: it returned true'],
    [
      {
        index: { size: 6, indexOf: (left) => left, positionAt: (left) => left },
        moves: (left) => [left + 1],
      },
      '"6" is not covered by the index',
    ],
  ])('names the mistake in a description: case %#', async (mistake, message) => {
    await expect((async () => solve(defineGame({ ...heap, ...mistake })))()).rejects.toThrow(message);
  });
});

describe('a module file', () => {
  function project(files: Record<string, string | Uint8Array>) {
    const cwd = scratchFolder();
    const write = (name, text) => writeFileSync(join(cwd, name), text);
    for (const [name, text] of Object.entries(files)) write(name, text);
    const run = (...args) => retrosolve(args, { cwd, env: { RETROSOLVE_TABLES: join(cwd, 'tables') } });
    return { cwd, write, run };
  }

  it.each([
    [
      'a.mjs',
      'export const start = await 5, key = String, helper = 1; export function* moves(n) { if (n) yield n - 1; }',
    ],
    ['b.mjs', `export const game = { ${HEAP} };`],
    ['a.js', `const path = require('node:path'); module.exports = { ${HEAP} };`],
    [
      'a.ts',
      Buffer.from(
        `\uFEFFimport { defineGame } from 'retrosolve';\r\nexport default defineGame<number>({ ${HEAP} });`,
        'utf16le',
      ),
    ],
  ])('may be written as %s', (name, text) => {
    expect(JSON.parse(project({ [name]: text }).run('solve', name, '--json').stdout)).toMatchObject({
      game: name,
      value: 'win',
      plies: 5,
    });
  });

  it('logs to standard error, so that JSON stays whole', () => {
    const { run } = project({
      'a.ts': `console.log('loading %d', 1); console.table([7]); console.dir({ a: 1 });
        export default { ${HEAP}, moves: (n) => (console.info('at', n), n > 0 ? [n - 1] : []) };`,
    });
    const { stdout, stderr } = run('solve', 'a.ts', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ value: 'win', plies: 5 });
    expect(stderr).toMatch(/^loading 1\n.* 7 .*\{ a: 1 \}\n.*at 3\n/s);
  });

  it('is suggested when its extension is left out', () => {
    const { run } = project({ 'mine.ts': '' });
    expect(run('solve', 'mine').stderr).toContain('Did you mean "mine.ts"?');
    expect(run('solve', 'mine.txt').stderr).toContain('ends in .yaml, .json');
  });

  it('never meets a stale table, even when only an import changes', () => {
    const { cwd, run, write } = project({
      'a.ts': `import { stuck } from './b.ts'; export default { ${HEAP}, stuck };`,
      'b.ts': "export const stuck = 'loss';",
    });
    expect(run('solve', 'a.ts').stdout).toContain('First wins in 5 plies');
    expect(readdirSync(join(cwd, 'tables'))).not.toEqual([]);
    write('b.ts', "export const stuck = 'win';");
    expect(run('solve', 'a.ts').stdout).toContain('Second wins in 5 plies');
  });

  it('never meets a stale table when it reads its rules from a file', () => {
    const { run, write } = project({
      'a.js': `import { readFileSync } from 'fs'; export default { ${HEAP}, stuck: readFileSync(new URL('rule', import.meta.url), 'utf8') };`,
      rule: 'loss',
    });
    expect(run('solve', 'a.js').stdout).toContain('First wins');
    write('rule', 'win');
    expect(run('solve', 'a.js').stdout).toContain('Second wins');
  });

  it.each([
    [
      'export default {\n  start: { n: 2 },\n  key: ({ n }) => n,\n  moves({ n }: any) {\n    if (n === 0) throw new Error("empty");\n    return [{ n: n - 1 }];\n  },\n};',
      'a.ts:5:24: moves failed at position {"n":0}: empty.',
    ],
    ['\nexport default { start: ;', 'a.ts:2:25: Unexpected ";".'],
    ["import './lost.ts';", 'a.ts:1:8: Could not resolve "./lost.ts".'],
    ['\nnothing();', 'a.ts:2:1: the module failed to load: nothing is not defined.'],
    [
      'export const moves = () => [];',
      'a.ts: start is missing. A game needs start, moves and key, or else options and create.',
    ],
  ])('is refused with the place of its mistake: case %#', (text, message) => {
    expect(project({ 'a.ts': text }).run('solve', 'a.ts')).toEqual({
      status: 2,
      stdout: '',
      stderr: `retrosolve: ${message}\n`,
    });
  });

  it('meets the limit on positions if it never ends', () => {
    const { run } = project({ 'a.js': 'export default { start: 0, moves: (n) => [n + 1], key: (n) => n };' });
    expect(run('solve', 'a.js', '--max-positions', '1000')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('limit of 1,000 positions'),
    });
    expect(run('solve', 'a.js', '--max-positions', '1000', '--search-time', '0.2')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Unknown'),
    });
  });

  it('makes check end with status 1 on a fault', () => {
    const { run } = project({ 'a.js': `export default { ${HEAP}, symmetries: [(n) => 5 - n] };` });
    expect(run('check', 'a.js')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/FAULT +symmetries +at "5"/),
    });
  });
});

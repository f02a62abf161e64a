// Which modules have their tables stored.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadGame } from '../../src/node/index.ts';
import { retrosolve, scratchFolder } from '../command-line.ts';

function moduleWith(code: string) {
  const file = join(scratchFolder(), 'game.mjs');
  const moves = '(heap) => (heap > 0 ? [heap - 1] : [])';
  writeFileSync(
    file,
    `${code}\nexport default { get start() { return size(); }, key: (heap) => heap, moves: ${moves} };`,
  );
  return file;
}

const isStored = async (code: string) => (await loadGame(moduleWith(code))).identity !== undefined;

describe('a module', () => {
  it('is not answered from the table of another setting', () => {
    const file = join(scratchFolder(), 'game.mjs');
    writeFileSync(
      file,
      'const { env } = process; export default { start: 1, key: (n) => n, moves: (n) => (n ? [0] : []), stuck: env.STUCK };',
    );
    const outcomeWith = (STUCK: string) =>
      JSON.parse(retrosolve(['solve', file, '--json'], { env: { STUCK } }).stdout).value;
    expect([outcomeWith('loss'), outcomeWith('win')]).toEqual(['win', 'loss']);
  });

  it.each([
    'const size = () => { const p = process; return p.pid; };',
    "const size = () => globalThis['pro' + 'cess'].pid;",
    "const size = () => (typeof SETTING === 'number' ? SETTING : 3);",
    'const size = () => new Date().getDay();',
    'const size = () => Math.ceil(performance.now());',
    'const { random, ceil } = Math; const size = () => ceil(9 * random());',
    "const size = () => Math.ceil(9 * Math['ran'.concat('dom')]());",
    'const size = () => (1000).toLocaleString().length;',
    "const size = () => new Function('return process.pid')();",
    "const size = () => eval('process.pid');",
    "const size = () => (() => {}).constructor('return process.pid')();",
    "import { cpus } from 'os'; const size = () => cpus().length;",
    "import { parseArgs } from 'node:util'; const size = () => parseArgs({ strict: false }).positionals.length;",
    "const { cpus } = await import('node:os'); const size = () => cpus().length;",
    "const size = () => require('os').cpus().length;",
    'const late = (name) => import(name); const size = () => late.length;',
    "const late = (name) => import('node:' + name); const size = () => late.length;",
    'const size = () => import.meta.env?.length ?? 3;',
    "import { httpFolder } from 'retrosolve/store'; const size = () => httpFolder.length;",
  ])('has no table stored if it can look outside: %s', async (code) => {
    expect(await isStored(code)).toBe(false);
  });

  it.each([
    'const { max, floor } = Math; const size = () => max(floor(3.5), new Set([1]).size);',
    "const process = { env: { HEAP: 3 } }; const size = () => process.env.HEAP + 'fetch(Date)'.length;",
    'let seed = 1; const random = () => (seed = Math.imul(seed, 5) & 7); const size = () => random();',
    'class Heap { constructor(n) { this.n = n; } less() { return new this.constructor(this.n - 1); } } const size = () => new Heap(3).less().n;',
    "import assert from 'node:assert/strict'; const size = function () { assert.equal(arguments.length, 0); return 3; };",
    "import { InputError } from 'retrosolve'; import { defineGame } from 'retrosolve/rules'; const size = () => InputError.length + defineGame.length;",
  ])('has its table stored if it cannot: %s', async (code) => {
    expect(await isStored(code)).toBe(true);
  });
});

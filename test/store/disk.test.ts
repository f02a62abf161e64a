// The table directory, as the command line treats it.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { loadGame } from '../../src/index.ts';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';
import { startRetrosolve } from '../running.ts';
import { fileOf, flipped, forged } from './shelf.ts';

const ANSWER = expect.stringContaining('White wins in 9 plies.');
const MOVING = fileOf(await loadGame('tapatan'), '3v3');
const solved = scratchFolder();

const run = (tables, command, env = {}) => retrosolve([...command.split(' '), '--tables', tables], { env });
const contentsOf = (tables) =>
  Object.fromEntries(readdirSync(tables).map((name) => [name, readFileSync(join(tables, name), 'hex')]));
const failingDisk = (FAULT) => ({
  FAULT,
  NODE_OPTIONS: `--import=${new URL('fixtures/failing-disk.mjs', import.meta.url).href}`,
});

function copyOfSolved() {
  const tables = scratchFolder();
  cpSync(solved, tables, { recursive: true });
  return tables;
}

function change(path, edit) {
  writeFileSync(path, edit(readFileSync(path)));
}

beforeAll(() => void retrosolveJson('solve', 'tapatan', '--tables', solved));

describe('solve', () => {
  it('that is killed in the middle of a write loses only that tier, and leaves no litter for long', () => {
    const tables = scratchFolder();
    expect(run(tables, 'solve tapatan', failingDisk('SIGKILL 3')).status).toBeNull();
    const left = readdirSync(tables);
    expect(left.map((name) => name.split('.').at(-1)).sort()).toEqual(['part', 'tier', 'tier']);
    const finished = statSync(join(tables, MOVING)).ino;
    expect(run(tables, 'tables').stdout).toMatch(/tapatan +ban=none +2 .* unfinished/);

    expect(run(tables, 'solve tapatan')).toEqual({ status: 0, stdout: ANSWER, stderr: '' });
    expect(statSync(join(tables, MOVING)).ino).toBe(finished);
    expect(contentsOf(tables)).toEqual(contentsOf(solved));
  });

  it.each([
    ['ENOSPC 3', 'the disk is full', 2],
    ['EROFS 1', 'the file system is read-only', 0],
  ])('answers with one warning after %s', (fault, cause, saved) => {
    const tables = scratchFolder();
    const { status, stdout, stderr } = run(tables, 'solve tapatan', failingDisk(fault));
    expect({ status, stdout }).toEqual({ status: 0, stdout: ANSWER });
    expect(stderr).toMatch(new RegExp(`^retrosolve: warning: tier .* cannot be saved: ${cause}.*\n$`));
    expect(readdirSync(tables)).toHaveLength(saved);
  });

  it('answers where the directory cannot be made', () => {
    const result = run(join(solved, MOVING, 'tables'), 'solve tapatan');
    expect(result).toEqual({ status: 0, stdout: ANSWER, stderr: expect.stringContaining('cannot be saved') });
  });

  it('succeeds in several processes at once', async () => {
    const tables = scratchFolder();
    const solvers = [1, 2, 3].map(() => startRetrosolve(['solve', 'tapatan', '--tables', tables]));
    for (const { ended } of solvers)
      expect(await ended).toMatchObject({ status: 0, stdout: ANSWER, stderr: '' });
    expect(contentsOf(tables)).toEqual(contentsOf(solved));
  });

  it('ends at Ctrl-C, and keeps its finished tiers', async () => {
    const tables = scratchFolder();
    const solver = startRetrosolve(['solve', 'chess:men=4', '--engine', 'general', '--tables', tables]);
    await vi.waitUntil(() => readdirSync(tables).some((name) => name.endsWith('.tier')), { timeout: 60_000 });
    expect(await solver.kill('SIGINT')).toMatchObject({ signal: 'SIGINT', stdout: '' });
    expect(retrosolveJson('verify', 'chess:men=4', '--sample', '9', '--tables', tables)).toMatchObject({
      sound: true,
      complete: false,
    });
  });

  it('writes nothing with --no-save or --dry-run, which plans only what is missing', () => {
    const tables = copyOfSolved();
    expect(run(tables, 'solve tapatan:ban=centre --no-save').stdout).toContain('Draw');
    expect(retrosolveJson('solve', 'tapatan:ban=centre', '--dry-run', '--tables', tables)).toMatchObject({
      positions: 1,
      tiers: [{ name: '0v0-first', engine: expect.any(String) }],
      bytes: expect.any(Number),
    });
    expect(contentsOf(tables)).toEqual(contentsOf(solved));
  });
});

describe('verify', () => {
  it('exits with 1 at damage and changes nothing, and with 0 once solve has mended it', () => {
    const tables = copyOfSolved();
    change(join(tables, MOVING), (bytes) => flipped(bytes, 8 * bytes.length - 50));
    const before = contentsOf(tables);
    expect(run(tables, 'verify tapatan')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('block 0 fails its checksum'),
    });
    expect(contentsOf(tables)).toEqual(before);
    expect(run(tables, 'solve tapatan')).toEqual({
      status: 0,
      stdout: ANSWER,
      stderr: expect.stringContaining(MOVING),
    });
    expect(run(tables, 'verify tapatan')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Sound/),
    });
  });

  it('gives the same verdict on several threads, which are replaced as large tiers are let go', () => {
    const tables = scratchFolder();
    retrosolveJson('solve', 'chess:KPvKP', '--tables', tables);
    const [one, two] = ['1', '2'].map((threads) =>
      retrosolveJson('verify', 'chess:KPvKP', '--sample', '8000', '--threads', threads, '--tables', tables),
    );
    expect(two).toEqual(one);
  });
});

describe('tables', () => {
  it('lists game, options, size and digest, and says what is missing', () => {
    const tables = copyOfSolved();
    expect(run(tables, 'tables').stdout).toMatch(/^tapatan +ban=none +7 +[\d.]+ KiB +[0-9a-f]{16}$/m);
    rmSync(join(tables, MOVING));
    expect(run(tables, 'tables').stdout).toContain('1 tier missing');
  });

  it('removes a variant, but for the tiers that another shares', () => {
    const tables = copyOfSolved();
    run(tables, 'solve tapatan:ban=centre');
    expect(run(tables, 'tables --remove tapatan:ban=centre').stdout).toContain('Removed 1 table: 2 files');
    expect(contentsOf(tables)).toEqual(contentsOf(solved));
  });

  it('removes neither a newer file nor one that is not its own', () => {
    const tables = copyOfSolved();
    change(join(tables, MOVING), (bytes) => forged(bytes, { version: 2 }));
    writeFileSync(join(tables, 'notes.tier'), 'mine');
    expect(run(tables, 'tables --remove').status).toBe(2);
    expect(run(tables, 'tables --remove --all').status).toBe(0);
    expect(readdirSync(tables).sort()).toEqual([MOVING, 'notes.tier'].sort());
  });
});

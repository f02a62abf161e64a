import { describe, expect, it } from 'vitest';
import { find, loadGame, openTable, planSolve, prove, stats } from '../../src/node/index.ts';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const within = (mebibytes) => ({ tables: scratchFolder(), threads: 1, maxMemory: mebibytes * 2 ** 20 });

describe('under a limit on memory', () => {
  it.each([
    ['teeko', 200],
    ['teeko:quiet-limit=4', 200],
    ['chess:KQvKR', 150],
  ])('refuses to find the reachable positions of %s in %i MiB', async (name, mebibytes) => {
    const table = await openTable(await loadGame(name), within(mebibytes));
    await expect(stats(table, { reachable: true })).rejects.toThrow(
      /finding the reachable positions .* needs/,
    );
  });

  it('refuses a sample that would not fit, and draws one that does', async () => {
    const table = await openTable(await loadGame('six-mens-morris'), within(200));
    await expect(find(table, { sample: 1e6 }).next()).rejects.toThrow(
      'a sample of 1,000,000 positions needs',
    );
    expect((await find(table, { sample: 100 }).next()).done).toBe(false);
  });

  it('stops exploring a module', async () => {
    const file = join(scratchFolder(), 'ladder.mjs');
    writeFileSync(
      file,
      'export default { start: 0, key: (n) => n, moves: (n) => (n < 1e6 ? [n + 1] : []) };',
    );
    await expect(openTable(await loadGame(file), within(130))).rejects.toThrow(
      'exploring met the memory limit of 130 MiB',
    );
  });
});

function moduleOf(text) {
  const file = join(scratchFolder(), 'game.mjs');
  writeFileSync(file, text);
  return file;
}

/** It has long keys and heavy positions, and far too many of them. */
const HEAVY = `
const at = (n) => ({ n, cells: Array(4000).fill(n % 2) });
export default {
  start: at(1),
  key: ({ n }) => String(n).padStart(600, '.'),
  moves: ({ n }) => (n < 2 ** 40 ? [at(2 * n), at(2 * n + 1)] : []),
};`;

/** The output of a command, and the most memory that its process had, in MiB. */
function measured(...args) {
  const preload = join(scratchFolder(), 'peak.cjs');
  writeFileSync(preload, `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`);
  const result = retrosolve(args, { env: { NODE_OPTIONS: `--require ${preload}` } });
  const peaks = [...result.stderr.matchAll(/peak (\d+)/g)].map(([, kibibytes]) => kibibytes / 1024);
  return { ...result, peak: peaks.at(-1) };
}

describe('the whole process', () => {
  it('keeps the limit while it explores heavy positions, and while it searches them instead', () => {
    const { status, stderr, peak } = measured(
      'solve',
      moduleOf(HEAVY),
      '--max-memory',
      '200M',
      '--search-time',
      '1',
    );
    expect(stderr).toContain('exploring met the memory limit');
    expect(status).toBe(0);
    expect(peak).toBeLessThan(200);
  });

  it('keeps the limit while the general engine explores a wide board', () => {
    const flags = ['--engine', 'general', '--max-memory', '170M', '--search-time', '0'];
    const { status, stderr, peak } = measured('solve', 'amazons:width=10,height=10', ...flags);
    expect(stderr).toContain('exploring met the memory limit');
    expect(status).toBe(2);
    expect(peak).toBeLessThan(170);
  });

  it('keeps the limit while it verifies, however many threads it may use', () => {
    const args = ['teeko:size=4', '--tables', scratchFolder()];
    retrosolve(['solve', ...args]);
    const flags = ['--threads', '16', '--max-memory', '150M'];
    const { status, peak } = measured('verify', ...args, ...flags);
    expect(status).toBe(0);
    expect(peak).toBeLessThan(150);
  });

  it("refuses before the runtime's own heap is full", () => {
    const env = { NODE_OPTIONS: '--max-old-space-size=100' };
    const { status, stderr } = retrosolve(['solve', moduleOf(HEAVY), '--search-time', '0'], { env });
    expect([status, stderr]).toEqual([2, expect.stringContaining('--max-old-space-size')]);
  });

  it('leaves room for an explored index beside the solve', async () => {
    const game = await loadGame(
      moduleOf(
        `export default { start: 0, key: (n) => String(n).padStart(2000, '.'), moves: (n) => (n < 8000 ? [n + 1] : []) };`,
      ),
    );
    const plans = [];
    const onPlan = (plan) => plans.push(plan);
    await (await openTable(game, { ...within(1000), onPlan })).value(game.start);
    expect(plans[0].bytes).toBeGreaterThan(80 * 2 ** 20 + 8000 * 2000);
  });

  it.each([
    ['solve', 'teeko'],
    ['prove', 'hex'],
    ['penults', 'impartial-tak'],
    ['worker', '--cluster', '127.0.0.1:1'],
  ])('%s refuses a limit that cannot be kept', (...args) => {
    const { status, stderr } = retrosolve([...args, '--max-memory', '50M']);
    expect(stderr).toContain('It must be at least 128 MiB');
    expect(status).toBe(2);
  });

  it('does so in the library too', async () => {
    await expect(prove(await loadGame('hex'), undefined, within(50))).rejects.toThrow('cannot be kept');
  });
});

describe('the plan of a game that is too large to explore quickly', () => {
  it('gives no figure but what was found', () => {
    const name = 'clobber:width=5,height=4';
    const plan = retrosolveJson('solve', name, '--dry-run');
    expect(plan).toMatchObject({ positions: null, bytes: null, seconds: null, obstacle: null });
    expect(plan.positionsFound).toBeGreaterThan(100_000);
    expect(retrosolve(['solve', name, '--dry-run']).stdout).toContain('There is no estimate');
  });

  it('breaks off the exploring of a module', async () => {
    const slow = 'for (const end = Date.now() + (n % 10 ? 0 : 2); Date.now() < end; );';
    const game = await loadGame(
      moduleOf(`export default { start: 0, key: (n) => n, moves(n) { ${slow} return [n + 1]; } };`),
    );
    expect(await planSolve(game, within(1000))).toMatchObject({ seconds: null, obstacle: null });
  });

  it('says so if exploring meets a limit meanwhile', async () => {
    const game = await loadGame(
      moduleOf('export default { start: 0, key: (n) => n, moves: (n) => [n + 1] };'),
    );
    const { obstacle } = await planSolve(game, { ...within(1000), maxPositions: 100 });
    expect(obstacle).toContain('its limit of 100 positions');
  });
});

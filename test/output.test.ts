// Where the output of a command goes, and what becomes of it when something goes wrong.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { COMMAND, retrosolve, scratchFolder } from './command-line.ts';
import { startRetrosolve } from './running.ts';

const tables = scratchFolder();

/** Runs a line of the shell, in which `retrosolve` is the command, and gives the status of its first command. */
function shell(line: string, cwd = scratchFolder()) {
  const script = `retrosolve() { "$NODE" "$COMMAND" "$@"; }\n${line}\nexit \${PIPESTATUS[0]}`;
  const env = { ...process.env, NODE: process.execPath, COMMAND, RETROSOLVE_TABLES: tables };
  const { status, stderr } = spawnSync('bash', ['-c', script], { cwd, env, encoding: 'utf8' });
  return { status, stderr, read: (name: string) => readFileSync(join(cwd, name), 'utf8') };
}

const FIND = 'retrosolve find pong-hau-ki --limit 1 --format csv';

describe('a file that the shell has opened', () => {
  it.each(['/dev/stdout >> log', '/dev/stderr 2>> log', '/dev/fd/3 3>> log', 'log >> log'])(
    'is added to by --out %s',
    (target) => {
      const { status, read } = shell(`echo before > log; ${FIND} --out ${target}`);
      expect([status, read('log')]).toEqual([0, expect.stringMatching(/^before\nposition,/)]);
    },
  );
});

describe('a file that is named for output', () => {
  it('is written through a symbolic link, even to nothing', () => {
    const cwd = scratchFolder();
    symlinkSync('real.csv', join(cwd, 'link.csv'));
    expect(shell(`${FIND} --out link.csv`, cwd).read('real.csv')).toMatch(/^position,/);
    expect(lstatSync(join(cwd, 'link.csv')).isSymbolicLink()).toBe(true);
  });

  it.each(['find g.dot --out', 'probe g.dot --svg', 'prove g.dot --certificate'])(
    'is never the game of %s',
    (command) => {
      const { status, read } = shell(`echo 'digraph { a -> b }' > g.dot; retrosolve ${command} g.dot`);
      expect([status, read('g.dot')]).toEqual([2, 'digraph { a -> b }\n']);
    },
  );

  it.each(['SIGINT', 'SIGKILL'])('stays as it was, with nothing beside it, after %s', async (signal) => {
    const [folder, elsewhere] = [scratchFolder(), scratchFolder()];
    const [out, game, sign] = [join(folder, 'out.csv'), join(elsewhere, 'game.mjs'), join(elsewhere, 'sign')];
    writeFileSync(out, 'before');
    // Positions are formatted only when they are written, and this game then says so and stalls.
    writeFileSync(
      game,
      `import { writeFileSync } from 'node:fs';
      export default { start: 9, key: (n) => n, moves: (n) => (n ? [n - 1] : []), format() {
        writeFileSync(${JSON.stringify(sign)}, '');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      } };`,
    );
    const run = startRetrosolve(['find', game, '--out', out, '--tables', tables]);
    await vi.waitUntil(() => existsSync(sign), { timeout: 60_000 });
    expect((await run.kill(signal)).signal).toBe(signal);
    expect([readdirSync(folder), readFileSync(out, 'utf8')]).toEqual([['out.csv'], 'before']);
  });

  it('loses the draft of a writer that was killed in its last moment', () => {
    const cwd = scratchFolder();
    const writer = `${hostname().replace(/[^\w-]/g, '-')}.${spawnSync('true').pid}.abc.part`;
    for (const name of ['out.csv', 'other.csv']) writeFileSync(join(cwd, `${name}.${writer}`), '');
    shell(`${FIND} --out out.csv`, cwd);
    expect(readdirSync(cwd).sort()).toEqual([`other.csv.${writer}`, 'out.csv']);
  });
});

describe('a closed pipe', () => {
  /** The command begins only when the reader has gone. */
  const intoClosedPipe = (command: string, cwd?: string) =>
    shell(`{ trap '' PIPE; while echo 2> /dev/null; do :; done; retrosolve ${command}; } | true`, cwd);

  it('ends a listing quietly', () => {
    expect(intoClosedPipe('find pong-hau-ki')).toMatchObject({ status: 0, stderr: '' });
  });

  it('keeps the status of a fault', () => {
    const cwd = scratchFolder();
    const game = 'start: 2, key: (n) => n, moves: (n) => (n ? [n - 1] : []), symmetries: [(n) => 2 - n]';
    writeFileSync(join(cwd, 'false.mjs'), `export default { ${game} };`);
    expect(intoClosedPipe('check false.mjs', cwd)).toMatchObject({ status: 1, stderr: '' });
    expect(intoClosedPipe('verify achi')).toMatchObject({ status: 1, stderr: '' });
  });

  it('is a failure where nobody was told that all is well', () => {
    retrosolve(['solve', 'pong-hau-ki', '--tables', tables]);
    expect(intoClosedPipe('verify pong-hau-ki')).toMatchObject({ status: 3, stderr: '' });
  });
});

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../dist/cli/retrosolve.cjs', import.meta.url));

const root = mkdtempSync(join(tmpdir(), 'retrosolve-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A new empty folder, removed when the test file ends. */
export function scratchFolder() {
  return mkdtempSync(join(root, 'scratch-'));
}

/** Runs the built command line. A test file has a table directory of its own. */
export function retrosolve(
  args: string[],
  { input = '' as string | Uint8Array, env = {}, cwd = process.cwd() } = {},
) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
    input,
    cwd,
    env: { ...process.env, RETROSOLVE_TABLES: join(root, 'tables'), NO_COLOR: '1', ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    // The test runner cannot interrupt this call.
    timeout: 300_000,
  });
  return { status, stdout, stderr };
}

/** The JSON of a command that must succeed. */
export function retrosolveJson(...args: string[]) {
  const { status, stdout, stderr } = retrosolve([...args, '--json']);
  if (status !== 0) throw new Error(`retrosolve ${args.join(' ')} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

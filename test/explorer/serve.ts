import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { COMMAND, scratchFolder } from '../command-line.ts';

/** Runs `explore` on a free port until the test ends, and returns the address that it prints. */
export async function explore(...args) {
  const child = spawn(process.execPath, [COMMAND, 'explore', ...args, '--port', '0', '--json'], {
    env: { ...process.env, RETROSOLVE_GAMES: scratchFolder() },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill());
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  if (child.exitCode !== null) throw new Error(`explore ended with status ${child.exitCode}.`);
  return new URL(JSON.parse(line).url);
}

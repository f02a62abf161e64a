import { spawn } from 'node:child_process';
import { afterAll } from 'vitest';
import { COMMAND } from './command-line.ts';

const started = [];
afterAll(() => started.forEach((child) => child.kill('SIGKILL')));

/** Starts a program and does not wait for it. Whatever still runs when the test file ends is killed. */
export function start(program: string, args: string[], env = {}) {
  const child = spawn(program, args, { env: { ...process.env, NO_COLOR: '1', ...env } });
  started.push(child);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  const ended = new Promise((resolve) =>
    child.on('close', (status, signal) => resolve({ status, signal, ...output })),
  );
  return {
    output,
    ended,
    kill(signal = 'SIGKILL') {
      child.kill(signal);
      return ended;
    },
  };
}

export function startRetrosolve(args: string[], env = {}) {
  return start(process.execPath, [COMMAND, ...args], env);
}

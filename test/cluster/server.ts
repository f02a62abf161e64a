import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';
import { start } from '../running.ts';

const INSTALLED = fileURLToPath(new URL('../../.tools/temporal/bin', import.meta.url));

/** Temporal's command, where `.ci/run` puts it or else on the path. */
export const TEMPORAL = [INSTALLED, ...(process.env.PATH ?? '').split(delimiter)]
  .map((folder) => join(folder, 'temporal'))
  .find((path) => existsSync(path));

export const NAMESPACE = 'games';

/** Left to itself, the server reports to its makers when it starts. */
const OFFLINE = ['--dynamic-config-value', 'frontend.enableServerVersionCheck=false'];

export async function freePort() {
  const listener = createServer();
  await new Promise((resolve) => listener.listen(0, '127.0.0.1', resolve));
  const { port } = listener.address();
  await new Promise((resolve) => listener.close(resolve));
  return port;
}

/** A development server on loopback, which forgets everything when it is killed. */
export async function startServer(port: number) {
  const flags = ['--headless', '--ip', '127.0.0.1', '--port', String(port), '--namespace', NAMESPACE];
  const server = start(TEMPORAL, ['server', 'start-dev', ...flags, ...OFFLINE]);
  await vi.waitUntil(() => server.output.stdout.includes(`:${port}`), { timeout: 60_000 });
  return server;
}

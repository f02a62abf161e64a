// How the cluster's tests and its benchmark find and start Temporal's development server.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const INSTALLED = fileURLToPath(new URL('../.tools/temporal/bin', import.meta.url));

/** Left to itself, the server reports to its makers when it starts. */
const OFFLINE = ['--dynamic-config-value', 'frontend.enableServerVersionCheck=false'];

/** Temporal's command, where `.ci/run` puts it or else on the path. */
export const TEMPORAL = [INSTALLED, ...(process.env.PATH ?? '').split(delimiter)]
  .map((folder) => join(folder, 'temporal'))
  .find((path) => existsSync(path));

export async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** The arguments for a server on loopback, which forgets everything when it is killed. */
export function serverArguments(port) {
  return ['server', 'start-dev', '--headless', '--ip', '127.0.0.1', '--port', String(port), ...OFFLINE];
}

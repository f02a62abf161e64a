import { vi } from 'vitest';
import { serverArguments, TEMPORAL } from '../../scripts/temporal.js';
import { start } from '../running.ts';

export const NAMESPACE = 'games';

export async function startServer(port: number) {
  const server = start(TEMPORAL, [...serverArguments(port), '--namespace', NAMESPACE]);
  await vi.waitUntil(() => server.output.stdout.includes(`:${port}`), { timeout: 60_000 });
  return server;
}

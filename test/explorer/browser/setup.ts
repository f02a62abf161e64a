// One Chromium and one export of the explorer serve all the browser tests of a run.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Undefined if none of them is on the PATH, which under CI is a failure. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!path && process.env.CI === 'true') throw new Error(`${names[0]} is not on the PATH.`);
  return path;
}

export default async function setup(project) {
  const executablePath = findProgram('chromium', 'chromium-browser', 'google-chrome');
  const args = ['--disable-gpu', '--disable-background-networking', '--disable-component-update'];
  const server = executablePath && (await chromium.launchServer({ executablePath, args, host: '127.0.0.1' }));
  const folder = mkdtempSync(join(tmpdir(), 'retrosolve-site-'));
  execFileSync(process.execPath, ['dist/cli/retrosolve.cjs', 'explore', '--export', folder]);
  project.provide('explorer', { browser: server?.wsEndpoint(), folder });
  return async () => {
    await server?.close();
    rmSync(folder, { recursive: true });
  };
}

import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createSecureServer } from 'node:http2';
import { join, resolve } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { retrosolve, scratchFolder } from '../command-line.ts';
import { start, startRetrosolve } from '../running.ts';
import { freePort } from '../../scripts/temporal.js';

const address = `127.0.0.1:${await freePort()}`;

describe('--cluster', () => {
  it('has no default address, not even from the environment', () => {
    const { status, stderr } = retrosolve(['worker'], { env: { TEMPORAL_ADDRESS: address } });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('--cluster') });
  });

  it.each([
    [['--cluster', '127.0.0.1'], 'takes a host and a port'],
    [['--cluster', address, '--no-save'], 'cannot go with --no-save'],
  ])('refuses %j', (flags, cause) => {
    expect(retrosolve(['solve', 'tapatan', ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });

  it('says what to install where the Temporal packages are absent, and nothing else needs them', async () => {
    const copy = scratchFolder();
    for (const path of ['package.json', 'dist/cli']) cpSync(path, join(copy, path), { recursive: true });
    mkdirSync(join(copy, 'node_modules'));
    for (const name of readdirSync('node_modules').filter((one) => one !== '@temporalio'))
      symlinkSync(resolve('node_modules', name), join(copy, 'node_modules', name));
    const run = (...args) =>
      start(process.execPath, [join(copy, 'dist/cli/retrosolve.cjs'), ...args, '--tables', scratchFolder()])
        .ended;

    expect(await run('sweep', 'tapatan')).toMatchObject({ status: 0, stderr: '' });
    expect(await run('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('worker') });
    for (const command of [['solve', 'tapatan'], ['worker']])
      expect(await run(...command, '--cluster', address)).toMatchObject({
        status: 3,
        stderr: expect.stringContaining('npm install @temporalio/activity @temporalio/client'),
      });
  });

  const canCertify = process.env.CI || spawnSync('openssl', ['version']).status === 0;
  it.runIf(canCertify).each([[['solve', 'tapatan']], [['worker']]])(
    'takes TLS and the API key from the environment, for %j (needs openssl)',
    async (command) => {
      const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(scratchFolder(), name));
      const request =
        'req -x509 -newkey rsa:2048 -nodes -subj /CN=games -addext subjectAltName=DNS:games.test -addext basicConstraints=CA:FALSE';
      execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
      const calls = [];
      const server = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) });
      server.on('stream', (stream, headers) => calls.push(headers) && stream.on('error', () => {}));
      await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
      onTestFinished(() => void server.close());

      const flags = ['--cluster', `127.0.0.1:${server.address().port}`, '--tables', scratchFolder()];
      const caller = startRetrosolve([...command, ...flags], {
        TEMPORAL_TLS_SERVER_CA_CERT_PATH: cert,
        TEMPORAL_TLS_SERVER_NAME: 'games.test',
        TEMPORAL_API_KEY: 'open-sesame',
      });
      await vi.waitUntil(() => calls.length > 0 || caller.output.stderr, { timeout: 60_000 });
      await caller.kill();
      expect(calls[0], caller.output.stderr).toMatchObject({ authorization: 'Bearer open-sesame' });
    },
  );
});

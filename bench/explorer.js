// Times a first visit to standard Teeko, and weighs what it loads. Run `npm run build` first.
// Each visit has a new profile, so nothing is cached or stored. The site is an export, which solves on one thread.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { chromium } from 'playwright-core';

const VISITS = 5;
const CHROMIUM = process.env.CHROMIUM ?? '/usr/bin/chromium';

/** Runs in the page, and notes when the board and then the verdict appear. */
function watch() {
  globalThis.seen = {};
  new MutationObserver(() => {
    for (const name of ['point', 'verdict'])
      if (document.querySelector(`.${name}`)) globalThis.seen[name] ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

async function visit(browser, address) {
  const page = await browser.newPage();
  await page.addInitScript(watch);
  await page.goto(address);
  await page.waitForFunction(() => globalThis.seen.verdict, null, { polling: 100, timeout: 120_000 });
  const seen = await page.evaluate(() => globalThis.seen);
  await page.close();
  return seen;
}

const root = mkdtempSync(join(tmpdir(), 'retrosolve-'));
execFileSync(process.execPath, ['dist/cli/retrosolve.cjs', 'explore', '--export', root]);
const files = new Set();
const app = new Hono().use(serveStatic({ root, onFound: (path) => void files.add(path) }));
let server;
const { port } = await new Promise((resolve) => {
  server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, resolve);
});
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu'] });
const visits = [];
while (visits.length < VISITS) visits.push(await visit(browser, `http://127.0.0.1:${port}/?game=teeko`));
await browser.close();
server.close();

const bytes = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
rmSync(root, { recursive: true });
const median = (name) =>
  visits
    .map((seen) => seen[name] / 1000)
    .sort((a, b) => a - b)
    [VISITS >> 1].toFixed(2);
console.log(`Loaded up to the verdict: ${Math.round(bytes / 1000)} kB gzipped`);
console.log(
  `Median of ${VISITS} visits: a playable board after ${median('point')} s, its values after ${median('verdict')} s`,
);

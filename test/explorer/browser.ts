import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const SUB_PATH = '/some/where/';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

/** The plainest of file servers, with no ranges and no special headers. It serves a folder under a sub-path. */
export async function serveFolder(folder) {
  const served = [];
  const server = createServer(({ url }, response) => {
    const file = join(folder, url.split('?')[0].slice(SUB_PATH.length) || 'index.html');
    if (!url.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    served.push(file);
    return response
      .writeHead(200, { 'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream' })
      .end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return { base: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, served };
}

/** One Chromium for a test file. A test fails if a page logs an error, or asks for anything outside its site. */
export function useBrowser() {
  let browser;
  const contexts = [];
  const complaints = [];

  beforeAll(async () => {
    if (!executablePath && process.env.CI === 'true') throw new Error('Chromium is not on the PATH.');
    const args = ['--disable-gpu', '--disable-background-networking', '--disable-component-update'];
    browser = executablePath && (await chromium.launch({ executablePath, args }));
  });
  beforeEach(({ skip }) => skip(!executablePath, 'Chromium is not on the PATH'));
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  /** Opens a page as a new visitor, with nothing cached or stored. */
  return async function visit(base, query = '', options = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    context.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    context.on('weberror', (error) => complaints.push(String(error.error())));
    context.on('request', (request) => {
      if (!request.url().startsWith(base) && !/^(blob|data):/.test(request.url()))
        complaints.push(request.url());
    });
    const page = await context.newPage();
    await page.goto(base + query);
    return page;
  };
}

export function button(page, name) {
  return page.getByRole('button', { name, exact: true });
}

export function point(page, name) {
  return page.locator(`.point[aria-label^="${name},"]`);
}

/** Waits until an element's text is as expected. */
export function expectText(page, selector) {
  return expect.poll(async () => (await page.locator(selector).allTextContents()).join('\n'), {
    timeout: 60_000,
  });
}

export function expectVerdict(page) {
  return expectText(page, '.verdict');
}

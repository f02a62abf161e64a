import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { retrosolveJson, scratchFolder } from '../command-line.ts';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const SUB_PATH = '/some/where/';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

/**
 * The plainest of file servers, with no ranges and no special headers. It serves a folder under a sub-path, and hangs up on
 * the addresses that match its `unanswered`.
 */
async function serveFolder(folder) {
  const site = { base: '', served: [], unanswered: undefined };
  const server = createServer(({ url }, response) => {
    const file = join(folder, url.split('?')[0].slice(SUB_PATH.length) || 'index.html');
    if (site.unanswered?.test(url)) return response.destroy();
    if (!url.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    site.served.push(file);
    return response
      .writeHead(200, { 'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream' })
      .end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return Object.assign(site, { base: `http://127.0.0.1:${server.address().port}${SUB_PATH}` });
}

/** Exports the explorer, with any arguments of `explore`, and serves it. */
export async function serveExport(...args) {
  const folder = scratchFolder();
  retrosolveJson('explore', ...args, '--export', folder);
  return Object.assign(await serveFolder(folder), { folder });
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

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

  /** Opens a page as a new visitor, with nothing cached or stored. Errors that match `expectedErrors` are no fault. */
  return async function visit(base, query = '', { expectedErrors = /$^/, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    context.on(
      'console',
      (message) =>
        message.type() === 'error' && !expectedErrors.test(message.text()) && complaints.push(message.text()),
    );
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
    interval: 20,
  });
}

export function expectCount(page, selector) {
  return expect.poll(() => page.locator(selector).count(), { timeout: 60_000 });
}

/** What stands on a point, as a screen reader is told. */
export async function pieceOn(page, name) {
  return (await point(page, name).getAttribute('aria-label')).split(', ')[1];
}

/** Taps, clicks or presses Enter on each of these points, once the board takes moves. */
export async function touch(page, names, how = 'click') {
  for (const name of names) {
    await page.locator('.prompt p:not(:empty)').waitFor();
    const target = typeof name === 'object' ? name : point(page, name);
    await (how === 'Enter' ? target.press(how) : target[how]());
  }
}

/** The name and the text of the file that a button downloads. */
export async function downloadBy(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

/** Drops a file on the page, and says whether the page kept the browser from opening it. */
export function dropFile(page, name, text) {
  return page.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      return !document.body.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    { name, text },
  );
}

export function expectVerdict(page) {
  return expectText(page, '.verdict');
}

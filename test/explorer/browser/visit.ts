import { text as textOf } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from 'vitest';
import { serveSite } from './site.ts';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** The opponent's pause and the one after typing, both of 450 ms, are there for people. */
function shortenPauses() {
  const later = setTimeout;
  globalThis.setTimeout = (work, delay, ...rest) => later(work, delay === 450 ? 20 : delay, ...rest);
}

/**
 * The run's Chromium, and a site for the test file. A test fails if a page logs an error, or asks for anything outside its site.
 */
export function useBrowser() {
  const { browser: address } = inject('explorer');
  let browser;
  const site = {};
  const contexts = [];
  const complaints = [];

  beforeAll(async () => {
    browser = address && (await chromium.connect(address));
    Object.assign(site, await serveSite());
  });
  beforeEach(({ skip }) => skip(!address, 'Chromium is not on the PATH'));
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  /** Opens a page as a new visitor, with nothing cached or stored. Errors that match `expectedErrors` are no fault. */
  async function visit(base, query = '', { expectedErrors = /$^/, pauses = false, before, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
      ...options,
    });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    if (!pauses) await context.addInitScript(shortenPauses);
    if (before) await context.addInitScript(before);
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
  }
  return { site, visit, open: (query, options) => visit(site.base, query, options) };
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
  return expect.poll(() => page.locator(selector).count(), {
    timeout: 60_000,
    interval: 20,
  });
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
  return { name: download.suggestedFilename(), text: await textOf(await download.createReadStream()) };
}

/** Drops a file on a part of the page, and says whether the page kept the browser from opening it. */
export function dropFile(page, name, text, selector = 'body') {
  return page.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      const target = document.querySelector(file.selector);
      const { x, y } = target.getBoundingClientRect();
      return !target.dispatchEvent(
        new DragEvent('drop', {
          dataTransfer,
          bubbles: true,
          cancelable: true,
          clientX: x + 9,
          clientY: y + 19,
        }),
      );
    },
    { name, text, selector },
  );
}

export function expectVerdict(page) {
  return expectText(page, '.verdict');
}

export function follow(page, name) {
  return page.getByRole('link', { name, exact: true }).click();
}

export function editorOf(page) {
  return page.getByRole('textbox', { name: 'Rules' });
}

/** Replaces all that is in the rules editor. */
export async function write(page, text) {
  await editorOf(page).press('ControlOrMeta+a');
  await (text === '' ? page.keyboard.press('Delete') : page.keyboard.insertText(text));
}

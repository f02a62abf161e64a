// A short pass in a second engine. Playwright needs its own build of Firefox, so Puppeteer drives the stock one, by WebDriver BiDi.
import { launch } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { retrosolveJson, scratchFolder } from '../../command-line.ts';
import { explore } from '../serve.ts';
import { findProgram } from './setup.ts';
import { serveSite } from './site.ts';

const executablePath = findProgram('firefox-esr', 'firefox');
const errors = [];
let browser, page;

beforeAll(async () => {
  if (!executablePath) return;
  browser = await launch({ browser: 'firefox', executablePath, timeout: 90_000 });
  [page] = await browser.pages();
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => errors.push(String(error)));
});
beforeEach(({ skip }) => skip(!executablePath, 'Firefox is not on the PATH'));
afterEach(() => {
  if (errors.length > 0) throw new Error(errors.splice(0).join('\n'));
});
afterAll(() => browser?.close());

function expectText(selector) {
  const read = (given) => [...document.querySelectorAll(given)].map((one) => one.textContent).join('\n');
  return expect.poll(() => page.evaluate(read, selector), { timeout: 60_000, interval: 50 });
}

async function click(selector) {
  await (await page.waitForSelector(selector)).click();
}

describe('Firefox', () => {
  it('solves on a static site, plays, reviews, and compiles a game with pieces', async () => {
    const { base } = await serveSite();
    await page.goto(`${base}?game=tapatan&view=play`);
    await expectText('.verdict').toBe('Your move');
    await click('.point[aria-label^="5,"]');
    await expectText('.history li').toMatch(/^1. 5\n2. \d$/);
    await click('.tabs a[href*=review]');
    await expectText('.verdict').toBe('White wins in 7 plies');
    await page.goto(`${base}?game=hexapawn`);
    await expectText('.verdict').toBe('Black wins in 6 plies');
  });

  it('under `explore` reads a stored table, solves in shared memory, and keeps an edited game', async () => {
    const tables = scratchFolder();
    retrosolveJson('solve', 'tapatan', '--tables', tables);
    const url = await explore('--tables', tables);
    await page.goto(`${url.href}?game=tapatan&view=design`);
    await expectText('.verdict').toBe('White wins in 9 plies');
    await click('.cm-content');
    await page.keyboard.down('Control');
    await page.keyboard.press('End');
    await page.keyboard.up('Control');
    await page.keyboard.type('stuck: draw');
    await expectText('.editor .toolbar').toContain('In your games');
    await page.goto(url.href);
    await expectText('.yours h3').toBe('Tapatan');
    await page.goto(`${url.href}?game=teeko:goals=58`);
    await expectText('.verdict').toBe('Black wins in 13 plies');
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  });
});

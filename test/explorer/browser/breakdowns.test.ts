import { describe, expect, it } from 'vitest';
import { builtInNames, loadGame } from '../../../src/games/catalogue.ts';
import { fingerprintOf } from '../../../src/store/fingerprint.ts';
import { retrosolveJson } from '../../command-line.ts';
import { serveExport, serveSite } from './site.ts';
import { button, expectCount, expectText, expectVerdict, follow, touch, useBrowser } from './visit.ts';

const { visit, open } = useBrowser();
const OFFLINE = { expectedErrors: /Failed to load resource/ };

describe('a server that does not answer', () => {
  it('is named as the cause when the table that it offered is too large for the tab', async () => {
    const { space, start } = await loadGame('nine-mens-morris');
    const site = await serveSite({ fields: { tables: [`${fingerprintOf(space.tierOf(start))}.tier`] } });
    site.unanswered = /\/tables\//;
    const page = await visit(site.base, '?game=nine-mens-morris', OFFLINE);
    await expectText(page, '.notice').toMatch(/^Not loadedThe stored tables.*The server answers now/);
    expect(await page.locator('.point').count()).toBe(24);
  });

  it('is asked again for a view, and for an engine, once it is back', async () => {
    const site = await serveSite();
    const page = await visit(site.base, '?game=tapatan', OFFLINE);
    await expectVerdict(page).toBe('White wins in 9 plies');
    site.unanswered = /./;
    await page.getByRole('link', { name: 'Play' }).click();
    await button(page, 'Try again').click();
    await expectText(page, '.notice').toMatch(/^The server does not answer.*It still does not answer/);
    site.unanswered = undefined;
    await expectText(page, '.notice').toMatch(/^Not loaded.*The server answers now[^]*Try again$/);
    await Promise.all([page.waitForEvent('load'), page.getByRole('link', { name: 'Board' }).click()]);
    await page.getByRole('link', { name: 'Play' }).click();
    await expectVerdict(page).toBe('Your move');

    site.unanswered = /\/engine-/;
    await page.goto(`${site.base}?game=hexapawn`);
    await expectText(page, '.notice h2').toBe('Not loaded');
    site.unanswered = undefined;
    await button(page, 'Try again').click();
    await expectVerdict(page).toBe('Black wins in 6 plies');
  });

  it('is named when the best line needs it', async () => {
    const site = await serveSite();
    const page = await visit(site.base, '?game=tapatan', OFFLINE);
    await expectVerdict(page).toBe('White wins in 9 plies');
    site.unanswered = /./;
    // From now on every question fails, as one does that needs a block of a served table.
    for (const worker of page.workers())
      await worker.evaluate(() => {
        JSON.stringify = () => {
          throw new TypeError('Failed to fetch');
        };
      });
    await button(page, 'Best line').click();
    await expectText(page, '.panel .notice h2').toBe('The server does not answer');
  });
});

describe('a site whose own game is faulty', () => {
  it('says so on that card, and shows all the others', async () => {
    const site = await serveSite({
      fields: { source: { kind: 'rules', name: 'mine.yaml', text: 'board: { grid: nine }' } },
    });
    const page = await visit(site.base);
    await expectCount(page, '.gallery li').toBe(builtInNames().length + 1);
    await expectText(page, '[aria-label="On this site"]').toMatch(/^mine.yamlIt has a mistake in line 1/);
  });
});

describe('other hosts and browsers', () => {
  it('may compress the ranges of a table', async () => {
    retrosolveJson('solve', 'teeko');
    const { base, served } = await serveExport('teeko', { compressesRanges: true });
    await expectVerdict(await visit(base, '?game=teeko&moves=13,1,7,2,8,3,19,25', OFFLINE)).toMatch(
      /wins in|Draw/,
    );
    expect(served.join()).not.toContain('kernel');
  });

  it('may refuse a memory that can grow to more than 1 GiB, as phones do', async () => {
    const prelude = `WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct(Memory, [limits]) {
        if (limits.maximum > 16384) throw new RangeError('Out of memory');
        return new Memory(limits);
      },
    })`;
    const { base } = await serveSite({ prelude, isIsolated: true });
    await expectVerdict(await visit(base, '?game=teeko:goals=58')).toBe('Black wins in 13 plies');
  });

  it('may throw at more than 100 changes of history in 30 seconds, as Safari does', async () => {
    function before() {
      let changes = 0;
      for (const name of ['pushState', 'replaceState']) {
        const change = history[name].bind(history);
        history[name] = (...given) => {
          if (++changes > 100) throw new DOMException('Too many changes', 'SecurityError');
          change(...given);
        };
      }
    }
    const page = await open('?game=tapatan&view=play', { before });
    await page.getByRole('slider').evaluate((slider) => {
      for (let step = 0; step < 150; step++) {
        slider.value = step === 149 ? 35 : 50 + 5 * (step % 2);
        slider.dispatchEvent(new Event('input'));
      }
    });
    await page.waitForURL(/slips=65/);
    await touch(page, ['5']);
    await follow(page, 'Board');
    await expect.poll(() => page.url(), { timeout: 60_000 }).toContain('game=tapatan&moves=5');
  });
});

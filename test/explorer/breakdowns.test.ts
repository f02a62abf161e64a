import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { builtInNames, loadGame } from '../../src/games/catalogue.ts';
import { fingerprintOf } from '../../src/store/fingerprint.ts';
import { button, expectCount, expectText, expectVerdict, serveExport, useBrowser } from './browser.ts';

const visit = useBrowser();
const OFFLINE = { expectedErrors: /Failed to load resource/ };

async function siteWith(fields) {
  const site = await serveExport();
  writeFileSync(
    join(site.folder, 'site.json'),
    JSON.stringify({ generator: 'retrosolve', tables: [], ...fields }),
  );
  return site;
}

describe('a server that does not answer', () => {
  it('is named as the cause when the table that it offered is too large for the tab', async () => {
    const { space, start } = await loadGame('nine-mens-morris');
    const site = await siteWith({ tables: [`${fingerprintOf(space.tierOf(start))}.tier`] });
    site.unanswered = /\/tables\//;
    const page = await visit(site.base, '?game=nine-mens-morris', OFFLINE);
    await expectText(page, '.notice').toMatch(/^The server does not answerThe stored tables/);
    expect(await page.locator('.point').count()).toBe(24);
  });

  it('is asked again for a view, and for an engine, once it is back', async () => {
    const site = await serveExport();
    const page = await visit(site.base, '?game=tapatan', OFFLINE);
    await expectVerdict(page).toBe('White wins in 9 plies');
    site.unanswered = /./;
    await page.getByRole('link', { name: 'Play' }).click();
    await button(page, 'Try again').click();
    await expectText(page, '.notice').toMatch(/^The server does not answer.*It still does not answer/);
    site.unanswered = undefined;
    await Promise.all([page.waitForEvent('load'), page.getByRole('link', { name: 'Board' }).click()]);
    await page.getByRole('link', { name: 'Play' }).click();
    await expectVerdict(page).toBe('Your move');

    site.unanswered = /\/engine-/;
    await page.goto(`${site.base}?game=hexapawn`);
    await expectText(page, '.notice h2').toBe('The server does not answer');
    site.unanswered = undefined;
    await button(page, 'Try again').click();
    await expectVerdict(page).toBe('Black wins in 6 plies');
  });
});

describe('a site whose own game is faulty', () => {
  it('says so on that card, and shows all the others', async () => {
    const site = await siteWith({
      source: { kind: 'rules', name: 'mine.yaml', text: 'board: { grid: nine }' },
    });
    const page = await visit(site.base);
    await expectCount(page, '.gallery li').toBe(builtInNames().length + 1);
    await expectText(page, '[aria-label="On this site"]').toMatch(/^mine.yamlIt has a mistake in line 1/);
  });
});

import { describe, expect, it } from 'vitest';
import { formatLink } from '../../../src/web/link.ts';
import { retrosolveJson } from '../../command-line.ts';
import { serveExport, serveSite } from './site.ts';
import { button, expectCount, expectText, expectVerdict, follow, useBrowser } from './visit.ts';

const { visit, open } = useBrowser();

const withMemory = (gibibytes) =>
  `Object.defineProperty(navigator, 'deviceMemory', { value: ${gibibytes}, configurable: true })`;

describe('a review', () => {
  it('names the ending that it leaves out, offers to solve it, and lets another game be chosen meanwhile', async () => {
    const record = `[FEN "6k1/7p/8/8/8/p7/8/1N2K1N1 w - - 0 1"]\n\n1. Nxa3 Kf7 *\n
[FEN "6k1/8/8/8/8/p7/1p6/1NB1K3 w - - 0 1"]\n\n1. Bxb2 Kf7 2. Nxa3 Ke6 *\n`;
    const { base } = await serveSite({ prelude: withMemory(8) });
    const page = await visit(base, formatLink({ game: 'chess', view: 'review', record }));
    await expectText(page, '.omissions').toMatch(/After ply 1 the ending is KNNvKP, whose table takes about/);
    expect(await page.locator('main').textContent()).not.toContain('never reaches');
    await button(page, 'Solve KNNvKP and review it').click();
    await expectText(page, '.pending p').toContain('%');
    await page.getByRole('combobox', { name: 'Game' }).selectOption('2');
    await expectText(page, '.panel').toMatch(/Left out.*KBNvKP.*From ply 4 on, no move changes the outcome/);
  });
});

describe('a table that is too large', () => {
  it('is named as the reason for an unknown value, with the way to get it', async () => {
    const page = await open('?game=nine-mens-morris');
    await expectText(page, '.headline').toMatch(/^Unknown.*Too large for a table here/);
    await expectText(page, '.no-table').toMatch(
      /too large to solve.*retrosolve solve nine-mens-morris stores the table/,
    );
  });

  it('is found once a terminal has stored it, and is not asked for again', async () => {
    retrosolveJson('solve', 'teeko');
    const site = await serveExport('teeko', { prelude: withMemory(0.25), fields: { tables: [] } });
    const page = await visit(site.base, '?game=teeko&view=study');
    await expectText(page, '.notice').toMatch(/^Too large for this tab.*Look for the table again$/);
    site.fields = undefined;
    await follow(page, 'Board');
    await expectVerdict(page).toBe('Draw');
    await follow(page, 'Study');
    await expectText(page, '.notice').toMatch(
      /The table is stored.*retrosolve progress playouts teeko may answer it/,
    );
  });
});

describe('a search instead of a table', () => {
  it('does not go back to that table unless it is asked to', async () => {
    const site = await serveSite({ prelude: 'WebAssembly.compile = () => new Promise(() => {})' });
    const page = await visit(site.base, '?game=teeko:goals=58');
    await button(page, 'Search instead').waitFor();
    site.prelude = undefined;
    await button(page, 'Search instead').click();
    await button(page, 'Solve the table after all').click();
    await expectCount(page, '.searching').toBe(0);
    await expectVerdict(page).toBe('Black wins in 13 plies');
  });
});

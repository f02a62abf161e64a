import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { formatLink } from '../../src/web/link.ts';
import { retrosolveJson, scratchFolder } from '../command-line.ts';
import { button, expectText, expectVerdict, point, serveFolder, useBrowser } from './browser.ts';
import { explore } from './serve.ts';

const visit = useBrowser();
const TAPATAN = readFileSync('games/tapatan.yaml', 'utf8');
let site;

beforeAll(async () => {
  const folder = scratchFolder();
  retrosolveJson('explore', '--export', folder);
  site = await serveFolder(folder);
});

const open = (query, options) => visit(site.base, query, options);

describe('playing', () => {
  it('wins Advanced Teeko by following the hints, on a page of under 300 kB', async () => {
    site.served.length = 0;
    const page = await open('?game=teeko:goals=58');
    await expectVerdict(page).toBe('Black wins in 13 plies');
    const sizes = [...new Set(site.served)].map((file) => gzipSync(readFileSync(file)).length);
    expect(sizes.reduce((a, b) => a + b)).toBeLessThan(300_000);

    await page.getByRole('link', { name: 'Play' }).click();
    await page.getByRole('switch', { name: 'Hints' }).check();
    for (let plies = 13; plies > 0; plies -= 2) {
      const best = page.locator(`.move-list button[aria-label*=" wins in ${plies} pl"] .move`).first();
      for (const name of (await best.textContent()).split('-')) await point(page, name).click();
    }
    await expectVerdict(page).toBe('You win');
    expect(await page.locator('.history li').count()).toBe(13);
  });

  it('plays a chess ending by drag, by keyboard and along the best line', async () => {
    const page = await open('?game=chess&position=6k1/8/5K2/8/8/8/8/R7+w');
    await expectVerdict(page).toBe('White mates in 2 moves (3 plies)');
    await expectText(page, '.best .move').toBe('Rh1');
    await point(page, 'a1').dragTo(point(page, 'h1'));
    await expectVerdict(page).toBe('White mates in 1 move (2 plies)');
    await point(page, 'g8').focus();
    for (const key of ['Enter', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
    await expectVerdict(page).toBe('White mates in 1 move (1 ply)');
    await button(page, 'Best line').click();
    await expectVerdict(page).toBe('White has won');
    expect(page.url()).toContain('moves=Rh1,Kf8,Rh8%23');
  });

  it('compiles and solves a game with captures', async () => {
    const page = await open('?game=hexapawn');
    await expectVerdict(page).toBe('Black wins in 6 plies');
    for (const name of ['8', '5', '1', '5']) await point(page, name).click();
    await expectVerdict(page).toBe('Black wins in 4 plies');
  });

  it('reads the keys and tiers of an exported game with pieces', async () => {
    const folder = scratchFolder();
    retrosolveJson('solve', 'othello');
    retrosolveJson('explore', 'othello', '--export', folder);
    const { base, served } = await serveFolder(folder);
    await expectVerdict(await visit(base, '?game=othello')).toBe('White wins in 12 plies');
    for (const extension of ['.keys', '.tier']) expect(served.join()).toContain(extension);
  });

  it('judges the answers to a puzzle', async () => {
    const page = await open('?game=tapatan&view=play&puzzle=1');
    await expectVerdict(page).toBe('Find the only move that wins');
    await button(page, 'Show the answer').click();
    await page.locator('.move-list button').last().click();
    await expectText(page, '.headline p').toMatch(/Not \S+, which (draws|loses)/);
    await page.locator('.move-list button').first().click();
    await expectVerdict(page).toBe('That is the move');
  });

  it('sets up a position, hides its hints and downloads it', async () => {
    const page = await open('?game=tic-tac-toe');
    await button(page, 'Edit position').click();
    for (const name of ['1', '2']) await point(page, name).click();
    await page.locator('.panel .fault:not(:empty)').waitFor();
    await page.locator('.palette button').last().click();
    await point(page, '2').click();
    await button(page, 'Use this position').click();
    await expectVerdict(page).toBe('X wins in 5 plies');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download the diagram as SVG').click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(/^<svg xmlns=.*>\+5</);
    await page.getByRole('switch', { name: 'Hints' }).uncheck();
    await expectVerdict(page).toBe('X to move');
    expect(await page.locator('.stage').innerHTML()).not.toMatch(/wins in|\+5/);
  });
});

describe('designing', () => {
  it('shows a mistake at its line, and the new verdict once a rule has changed', async () => {
    const page = await open('?game=tapatan&view=design');
    await expectVerdict(page).toBe('White wins in 9 plies');
    const editor = page.getByRole('textbox', { name: 'Rules' });
    const rules = await editor.inputValue();
    await editor.fill(rules.replace('ban: $ban', 'ban: centr'));
    await expectText(page, '.faulty').toMatch(/^drop: .*Did you mean "centre"/);
    await editor.fill(rules.replace('ban: $ban', 'ban: centre'));
    await expectVerdict(page).toBe('Draw');
    await expectText(page, '.design h3').toMatch(/Openings\nDepths\nThe longest wins/);
    await page.goBack();
    await expectVerdict(page).toBe('White wins in 9 plies');
    expect(await editor.inputValue()).toBe(rules);
  });

  it('compares variants', async () => {
    const page = await open('?game=tapatan&view=design');
    await button(page, 'ban').click();
    await button(page, 'Solve 2 variants').click();
    await expectText(page, '.result').toBe('White in 9\nDraw');
  });
});

describe('reviewing', () => {
  it('marks a pasted game, refutes its mistake and shows its names as text', async () => {
    const page = await open('?game=tic-tac-toe&view=review');
    await page
      .getByRole('textbox', { name: 'Record' })
      .fill('[X "<b>Ann</b>"]\n1. 5 2. 2 3. 1 4. 9 5. 7 6. 3 7. 4');
    await button(page, 'Review').click();
    await page.locator('.history button').nth(1).click();
    await expectText(page, '.remarks').toMatch(
      /2 \?\? turns a draw into a loss.*Best was 1, 3, 7 or 9.*refuted by/,
    );
    await page.keyboard.press('ArrowRight');
    await expectVerdict(page).toBe('X wins in 4 plies');
    await expectText(page, '.rows thead').toContain('<b>Ann</b>');
    expect(await page.locator('.chart polyline').count()).toBeGreaterThan(0);
  });

  it('makes up a game for a visitor who has none', async () => {
    const page = await open('?game=tic-tac-toe&view=review');
    await button(page, 'Try a sample game').click();
    await button(page, 'To the end').click();
    await expectVerdict(page).toMatch(/^(Draw|[XO] has won)$/);
    expect(await page.locator('.history li').count()).toBeGreaterThanOrEqual(5);
  });

  it('reads a PGN file', async () => {
    const page = await open('?game=chess&view=review');
    const buffer = Buffer.from('[FEN "6k1/8/5K2/8/8/8/8/R7 w - - 0 1"]\r\n\r\n1. Rh1 Kf8 2. Rh8# 1-0\r\n');
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'game.pgn', mimeType: 'text/plain', buffer });
    await button(page, 'To the end').click();
    await expectVerdict(page).toBe('White has won');
  });
});

describe('studying', () => {
  it('draws one penult of each class, and opens it on the board', async () => {
    const page = await open('?game=impartial-tak:size=4&view=study');
    await expectVerdict(page).toBe('378 penults, 59 up to symmetry');
    expect(await page.locator('.sheet a').count()).toBe(59);
    await page.locator('.sheet a').first().click();
    await expectVerdict(page).toMatch(/wins in 2 plies$/);
  });

  it('shades 16 of the 33 shapes of Mū tōrere', async () => {
    const page = await open('?game=mu-torere&view=study');
    await expectVerdict(page).toBe('Exactly one colour-blind rule holds the draw');
    await expectText(page, '.study h3').toBe('16 shaded shapes\n17 unshaded shapes');
    await expectText(page, '.study [role=status]').toContain('The opening is shaded, so White can use it');
  });

  it('races a winner who reads outcomes against one who reads distances', async () => {
    const page = await open('?game=chess:KRK&view=study');
    await expectVerdict(page).toMatch(/^Still winning after/);
    await page.getByRole('slider', { name: 'Ply' }).fill('30');
    await button(page, 'Watch').click();
    await expectText(page, '.runner p').toMatch(/^\d+ plies to go\nWon in 31 plies$/);
    await expectText(page, '.rows tbody tr').toMatch(
      /^Reads outcomesResists0–\n.*\nReads distancesResists400/,
    );
  });
});

describe('links', () => {
  it('carry edited rules, options and moves to another visitor, and Back takes a move back', async () => {
    const rules = TAPATAN.replace('name: Tapatan', 'name: <i>Mine</i>').replace('White', '<img src=x>');
    const page = await open(formatLink({ game: 'mine:ban=centre', rules }));
    await expectVerdict(page).toBe('Draw');
    await point(page, '2').click();
    await expectText(page, '.history li').toBe('1. 2');
    const verdict = await page.locator('.verdict').textContent();

    const other = await open(page.url().slice(site.base.length), { viewport: { width: 360, height: 740 } });
    await expectVerdict(other).toBe(verdict);
    await expectText(other, 'h1').toBe('<i>Mine</i>');
    await expectText(other, '.headline').toContain('<img src=x>');
    expect(await point(other, '2').getAttribute('aria-label')).not.toContain('empty');
    expect(await other.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

    await page.goBack();
    await expectText(page, '.headline').toMatch(/^Draw<img src=x> to move/);
  });

  it('are explained when they are broken, and never load code', async () => {
    const page = await open('?view=nonsense');
    await expectText(page, '.notice').toContain('This link is broken');
    for (const [query, explanation] of [
      ['?game=teko', /Did you mean "teeko"/],
      ['?game=./assets/game.js', /Unknown game/],
      ['?game=tapatan&moves=5,5', /moves cannot be played.*Ply 2/],
      ['?game=tapatan&position=WWWW', /position cannot be set up/],
      ['?game=hex:size=9', /Too large for this tab/],
    ]) {
      await page.goto(site.base + query);
      await expectText(page, '.notice').toMatch(explanation);
    }
  });

  it('lead from the gallery, through the options, to a variant', async () => {
    const page = await open('');
    await button(page, 'Rules and options of Tapatan').click();
    await button(page, 'centre').click();
    await expectText(page, 'dialog ul').toContain('centre');
    await button(page, 'Explore').click();
    await expectVerdict(page).toBe('Draw');
    expect(page.url()).toBe(`${site.base}?game=tapatan:ban=centre`);
  });
});

describe('solving', () => {
  it('can be cancelled, and the page goes on working', async () => {
    const page = await open('?game=chess:KBBvKN');
    await expectText(page, '.pending p').toContain('%');
    await page.locator('.move-list button').first().click();
    await expect.poll(() => page.locator('.history li').count()).toBe(1);
    await button(page, 'Cancel').click();
    await expectText(page, '.notice').toContain('Solving was cancelled');
    await page.getByRole('link', { name: 'Games' }).click();
    await page.getByRole('link', { name: 'Tapatan' }).click();
    await expectVerdict(page).toBe('White wins in 9 plies');
  });

  it('keeps its tables for the next visit, until they are forgotten', async () => {
    const page = await open('?game=mu-torere');
    await expectVerdict(page).toBe('Draw');
    const wasSolved = () => site.served.some((file) => /engine/.test(file));
    expect(wasSolved()).toBe(true);
    await page.getByRole('link', { name: 'Games' }).click();
    await button(page, 'Forget them').waitFor();
    site.served.length = 0;
    await page.goto(`${site.base}?game=mu-torere`);
    await expectVerdict(page).toBe('Draw');
    expect(wasSolved()).toBe(false);
    await page.getByRole('link', { name: 'Games' }).click();
    await button(page, 'Forget them').click();
    await button(page, 'Forget them').waitFor({ state: 'detached' });
  });

  it('reads the tables of `explore`, for a module game too', async () => {
    const [game, tables] = [join('test', 'explorer', 'fixtures', 'count-down.ts'), scratchFolder()];
    retrosolveJson('solve', game, '--tables', tables);
    const url = await explore(game, '--tables', tables);
    const page = await visit(`${url.origin}/`);
    const table = page.context().waitForEvent('response', (response) => /\/tables\//.test(response.url()));
    await page.goto(url.href);
    await expectVerdict(page).toBe('First wins in 7 plies');
    expect((await table).status()).toBe(206);
    await page.getByRole('button', { name: '9 wins in 7 plies' }).click();
    await expectText(page, '.written output').toBe('9');
  });
});

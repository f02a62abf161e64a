import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { formatLink } from '../../../src/web/link.ts';
import { scratchFolder } from '../../command-line.ts';
import { explore } from '../serve.ts';
import {
  button,
  downloadBy,
  dropFile,
  editorOf,
  expectCount,
  expectText,
  follow,
  pieceOn,
  point,
  touch,
  useBrowser,
  write,
} from './visit.ts';

const { site, visit, open } = useBrowser();
const TAPATAN = readFileSync('games/tapatan.yaml', 'utf8').replace(/^#.*\n/, '');
const ROW = 'name: Row\nboard: { grid: [3, 1] }\ndrop: unlimited\n';
const fixture = (format) =>
  JSON.parse(readFileSync(`test/explorer/fixtures/kept-games-${format}.json`, 'utf8'));

const expectOwnGames = (page) => expectText(page, '.yours li:not(.deleted) h3');
const expectRules = (page) => expectText(page, '.cm-line');

/** A browser that has these items in the local storage of a site. */
function holding(base, items) {
  const localStorage = Object.entries(items).map(([name, value]) => ({ name, value }));
  return { storageState: { cookies: [], origins: [{ origin: new URL(base).origin, localStorage }] } };
}

describe('a game of a user’s', () => {
  it('with thousands of moves freezes neither the designer nor the gallery', async () => {
    const rules = '{ board: { grid: 11 }, move: { drop: stock, then: { drop: stock } }, goals: { line: 6 } }';
    const page = await open('?game=tapatan&view=design', holding(site.base, fixture(1)));
    await write(page, rules);
    await expectCount(page, '.trial .point').toBe(121);
    await follow(page, 'Games');
    await expectOwnGames(page).toBe('Untitled\nRow');
    await expectCount(page, '.yours .drawing').toBe(2);
  });

  it('that is a module with a slip, or never returns, can be stopped, and spoils only its own card', async () => {
    const file = join(scratchFolder(), 'mine.mjs');
    const module = (body) =>
      `export default { start: 3, key: String, moves: (n) => [], format(n) { ${body} } };`;
    writeFileSync(file, module('return String(n);'));
    const url = await explore(file, '--tables', scratchFolder());
    writeFileSync(file, module('return (;'));
    const page = await visit(`${url.origin}/`, '', holding(url, fixture(1)));
    await expectText(page, '[aria-label="On this site"]').toMatch(/^mine.mjsIt has a mistake in line 1/);
    await expectCount(page, '.yours .drawing').toBe(1);

    writeFileSync(file, module('for (;;);'));
    await page.goto(url.href);
    await button(page, 'Stop').click();
    await expectText(page, '.notice').toContain('took long, and was stopped');
    await follow(page, 'See all games');
    await page.getByRole('link', { name: 'Tapatan' }).waitFor();
    await expectOwnGames(page).toBe('Row');
    await expectText(page, '[aria-label="On this site"]').toContain('took long, and was stopped');
    await expectCount(page, '.yours .drawing').toBe(1);
  });
});

describe('the visitor’s own games', () => {
  it('go to the bin one at a time, which outlives the page until it is emptied', async () => {
    const page = await open(
      '',
      holding(site.base, {
        ...fixture(1),
        'retrosolve-game-5-6': fixture(1)['retrosolve-game-1-2'].replace('Row', 'Other'),
      }),
    );
    await expectCount(page, '.yours .drawing').toBe(2);
    const first = await page.locator('.yours h3').first().textContent();
    await button(page, `Delete ${first}`).dblclick({ delay: 60 });
    await page.reload();
    await expectOwnGames(page).toBe(first === 'Row' ? 'Other' : 'Row');
    await page.getByText('The bin holds 1 game').click();
    await button(page, `Take ${first} from the bin`).click();
    await button(page, 'Delete Other').click();
    await page.getByText('The bin holds 1 game').click();
    page.once('dialog', (dialog) => void dialog.accept());
    await button(page, 'Empty the bin').click();
    await expect.poll(() => page.evaluate(() => Object.keys(localStorage))).toEqual(['retrosolve-game-1-2']);
  });

  it('stay apart when they begin alike, or when a file is dropped on the editor', async () => {
    const before = () =>
      navigator.storage && (navigator.storage.persist = () => Promise.resolve((globalThis.isAsked = true)));
    const page = await open('?game=tapatan&view=design', { before });
    await write(page, ROW);
    await write(page, ROW.replace('Row', 'First'));
    await write(page, ROW);
    await page.goto(`${site.base}?game=tapatan&view=design`);
    await write(page, ROW);
    await write(page, ROW.replace('Row', 'Second'));
    await dropFile(page, 'dropped.yaml', ROW.replace('Row', 'Dropped'), '.cm-content');
    await expectText(page, 'h1').toBe('Dropped');
    await follow(page, 'Games');
    await expectOwnGames(page).toBe('Dropped\nSecond\nRow');
    await follow(page, 'Second');
    await expectRules(page).toBe(ROW.replace('Row', 'Second'));
    expect(await page.evaluate(() => globalThis.isAsked)).toBe(true);
  });

  it('have a history that outlives a paste and a reload, and are the same in a second tab', async () => {
    const page = await open('', { ...holding(site.base, fixture(2)), pauses: true });
    await follow(page, 'Row');
    await editorOf(page).waitFor();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await editorOf(other).waitFor();
    await write(page, 'name: Pasted');
    await page.reload();
    await expectRules(page).toBe('name: Pasted');
    await expectRules(other).toBe('name: Pasted');
    await button(other, 'Earlier versions').click();
    await other.getByRole('group', { name: 'Version' }).getByRole('button').last().click();
    await button(other, 'Restore this version').click();
    await expectRules(page).toBe('name: Short row\nboard: { grid: [2, 1] }\ndrop: unlimited\n');
    await follow(page, 'Games');
    await expectOwnGames(page).toBe('Short row');
    await expectText(page, '.bin summary').toBe('The bin holds 1 game');
  });

  it('are files under `explore`, which another port shows too, with those that the browser had', async () => {
    const games = scratchFolder();
    const [first, second] = await Promise.all([1, 2].map(() => explore('--games', games, '--tables', games)));
    const page = await visit(first.href, '?game=tapatan&view=design', holding(first, fixture(1)));
    await write(page, TAPATAN.replace('Tapatan', 'On disk'));
    await expect
      .poll(() => readdirSync(games).filter((name) => name.endsWith('.json')).length, { timeout: 60_000 })
      .toBe(2);
    const elsewhere = await visit(second.href);
    await expectOwnGames(elsewhere).toBe('On disk\nRow');
    await expectText(elsewhere, '.yours header p').toContain(games);
  });

  it('are downloaded with the chosen options, and with a word on any that a file cannot hold', async () => {
    const page = await open('?game=tapatan:ban=centre,quiet-limit=9&view=design');
    const { text } = await downloadBy(page, 'Download rules');
    expect(text).toBe(TAPATAN.replace('ban: { about', 'ban: { default: "centre", about'));
    await expectText(page, '.note').toMatch(/as its defaults: ban=centre\. .* tapatan.yaml:quiet-limit=9\./);
  });
});

describe('work in hand', () => {
  it('keeps the hands and the clocks through the position editor', async () => {
    const page = await open('?game=six-mens-morris&hints=off&moves=a5,b4,c5,c4,a1,e5');
    const expectPosition = () =>
      expect.poll(() => page.locator('input.notation').inputValue(), { timeout: 60_000 });
    await button(page, 'Edit position').click();
    await point(page, 'a1').dragTo(point(page, 'e1'));
    await expectText(page, '.panel [role=status]').toBe('In hand: White 3, Black 3');
    await expectPosition().toMatch(/ W 3\+3$/);

    await page.goto(`${site.base}?game=chess&position=8/8/8/4k3/8/8/1R6/K7+w+-+-+70+80`);
    await button(page, 'Edit position').click();
    await point(page, 'b2').dragTo(point(page, 'b3'));
    await expectPosition().toBe('8/8/8/4k3/8/1R6/8/K7 w - - 70 80');
  });

  it('loses only the half-made turn to Undo, on the board and in play', async () => {
    const page = await open('?game=amazons&hints=off');
    await page.locator('.move-list button').first().click();
    await expectCount(page, '.history li').toBe(1);
    await page.locator('.move-list button').first().click();
    for (const view of ['Board', 'Play']) {
      await follow(page, view);
      await expectCount(page, '.history li:not(:has(.ahead))').toBe(2);
      const from = (await page.locator('.point.movable').first().getAttribute('aria-label')).split(',')[0];
      await touch(page, [from, page.locator('.point.active:not(.movable)').first()]);
      await expectText(page, '.prompt p').toContain('shoot');
      await button(page, 'Undo').click();
      await expect.poll(() => pieceOn(page, from)).not.toBe('empty');
      expect(new URL(page.url()).search).toMatch(/moves=[^,&]+,[^,&]+(&hints=off)?$/);
    }
  });

  it('keeps the solved variants of a comparison that is cancelled', async () => {
    const rules =
      'options: { size: { choices: [2, 3, 9] } }\nboard: { hex: $size }\ndrop: unlimited\ngoals: { line: 3 }';
    const page = await open(formatLink({ game: 'my-game', rules, view: 'design', over: ['size'] }));
    await expectText(page, '.comparison .pending p').toContain('variant 3 of 3');
    await page.locator('.comparison').getByRole('button', { name: 'Cancel' }).click();
    await expectText(page, '.comparison .notice').toBe('Not solvedSolving was cancelled.Resume solving');
    await expectText(page, '.result').toMatch(/^(Draw|\w+ in \d)\n\w+ in \d\nnot solved$/);
  });
});

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { formatLink } from '../../../src/web/link.ts';
import {
  button,
  downloadBy,
  dropFile,
  editorOf,
  expectCount,
  expectText,
  expectVerdict,
  PHONE,
  point,
  touch,
  useBrowser,
  write,
} from './visit.ts';

const { site, open } = useBrowser();
const TAPATAN = readFileSync('games/tapatan.yaml', 'utf8').replace(/^#.*\n/, '');

const expectOwnGames = (page) => expectText(page, '.yours h3');
const toGallery = (page) => page.getByRole('link', { name: 'Games', exact: true }).click();

/** Types, and takes a completion. CodeMirror ignores Enter for a moment after its list opens, but never a click. */
async function complete(page, typed, word) {
  await page.keyboard.type(typed);
  await page.getByRole('option', { name: word, exact: true }).click();
}

describe('the designer', () => {
  it('takes a game from its first line to a link that another visitor plays', async () => {
    const page = await open('', { permissions: ['clipboard-read', 'clipboard-write'] });
    await button(page, 'New game').click();
    await page.getByRole('textbox', { name: 'Name' }).fill('Elbow <i>');
    await page.getByRole('combobox', { name: 'Start from' }).selectOption('An empty page');
    expect(site.served.join()).not.toContain('design-view');
    await button(page, 'Create').click();
    await editorOf(page).press('ControlOrMeta+End');
    await complete(page, 'boa', 'board');
    await page.keyboard.type('{ grid: 4 }\ndrop: 3\nmove: { step: ');
    await complete(page, 'orth', 'orthogonal');
    await page.keyboard.press('End');
    await page.keyboard.insertText('\ngoals:\n  - shape: [XX, X?]');
    await expectVerdict(page).toBe('Black wins in 5 plies');
    await expectText(page, '.words').toContain('A token moves one step along a row or a column');
    await expectText(page, '.report').toContain('4 of 16 keep the win: 6, 7, 10 and 11');
    await expectText(page, '.cm-line .key').toMatch(/^name\nboard\ngrid\n/);

    await page.locator('.cm-line', { hasText: 'drop' }).click();
    for (const key of ['End', 'Backspace']) await page.keyboard.press(key);
    await page.keyboard.insertText('{ tokens: 3, ban: centre }');
    await expectText(page, '.findings-headline').toBe('DrawBefore the last change: Black wins in 5 plies.');
    await button(page, 'Copy link').click();
    const shared = await page.evaluate(() => navigator.clipboard.readText());

    const other = await open(shared.slice(site.base.length), PHONE);
    await expectText(other, 'h1').toBe('Elbow <i>');
    await button(other, 'Keep a copy').waitFor();
    expect(await other.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    await other.getByRole('link', { name: 'Play' }).tap();
    await expectVerdict(other).toBe('Your move');
    await touch(other, ['1'], 'tap');
    await expectCount(other, '.history li').toBe(2);
  });

  it('underlines a mistake, shows no old verdict for it or for an empty page, and Back undoes the edits', async () => {
    const page = await open('?game=tapatan&view=design');
    await expectVerdict(page).toBe('White wins in 9 plies');
    await write(page, TAPATAN.replace('ban: $ban', 'ban: centr'));
    await expectText(page, '.cm-lintRange-error').toBe('centr');
    await expectText(page, '#rules-fault').toMatch(/^Line 10, column 25: .*Did you mean "centre"/);
    expect(await page.locator('.report').count()).toBe(0);
    await write(page, TAPATAN.replace('ban: $ban', 'ban: centre'));
    await expectVerdict(page).toBe('Draw');
    await write(page, '');
    await expectVerdict(page).toBe('No rules yet');
    expect(await page.locator('.design').textContent()).not.toMatch(/Draw|wins/);
    await page.goBack();
    await expectVerdict(page).toBe('White wins in 9 plies');
    await expectText(page, '.cm-line').toBe(TAPATAN);
  });

  it('says who wins, how soon, how much is drawn, and how often one move alone will do', async () => {
    const page = await open('?game=tapatan&view=design');
    await expectText(page, '.report dd').toMatch(
      /^White, who begins\.\n9 plies with best play.*\n22\.4% of the 5,390 positions\.\n1 of 9 keeps the win: 5\.\n.* 52\.0% of the time\./,
    );
    const { text } = await downloadBy(page, 'Download as SVG: Depths');
    expect(text).toMatch(/<title>Depths<\/title>.*>Depths<\/text>/);
    await button(page, 'ban').click();
    await button(page, 'Solve 2 variants').click();
    await expectText(page, '.result').toBe('White in 9\nDraw');
  });

  it('shows the moves of either player’s pieces in a game that is not solved', async () => {
    const page = await open('?game=dobutsu:names=cells&view=design');
    await touch(page, ['11']);
    await expectCount(page, '.trial .targets circle').toBe(2);
    await point(page, '1').click();
    await expectText(page, '.prompt p').toBe('Gote giraffe: 1 move on its own turn.');
    await expectText(page, '.findings-headline').toBe(
      'UnknownThe table is too large for this tab, and the search is still running.',
    );
    await button(page, 'Cancel').click();
    await expectText(page, '.findings-headline').toContain('the search has stopped');
  });

  it('starts a game from one that is code', async () => {
    const page = await open('?game=nim&view=design');
    await button(page, 'Start a game from it').click();
    await expectText(page, 'h1').toBe('After Nim');
    await expectText(page, '.report').toContain('Second, who plays second');
  });
});

describe('the games that a browser keeps', () => {
  it('outlast a link that is followed at once and a new visit, and are named as their rules say', async () => {
    const page = await open('?game=tapatan&view=design');
    await write(page, TAPATAN.replace('Tapatan', 'First try'));
    await write(page, TAPATAN.replace('Tapatan', 'Ann’s game'));
    await toGallery(page);
    await expectOwnGames(page).toBe('Ann’s game');

    const later = await open('', { storageState: await page.context().storageState() });
    await later.getByRole('link', { name: 'Ann’s game' }).click();
    await expectVerdict(later).toBe('White wins in 9 plies');
    expect(await downloadBy(later, 'Download rules')).toEqual({
      name: 'anns-game.yaml',
      text: TAPATAN.replace('Tapatan', 'Ann’s game'),
    });
  });

  it('are imported, renamed, duplicated, exported, deleted and brought back', async () => {
    const page = await open('');
    const file = (name, buffer) => ({ name, mimeType: 'text/plain', buffer });
    await page
      .locator('input[type=file]')
      .setInputFiles([
        file('notes.txt', Buffer.from('Buy milk')),
        file('mine.yaml', Buffer.from(`\uFEFF${TAPATAN.replaceAll('\n', '\r\n')}`, 'utf16le')),
      ]);
    await expectOwnGames(page).toBe('Tapatan');
    await expectText(page, '.yours [role=alert]').toMatch(/^notes.txt: it is not a rules file/);
    await button(page, 'Rename Tapatan').click();
    await page.keyboard.type('Mill: #1\n');
    await button(page, 'Duplicate Mill: #1').click();
    await expectOwnGames(page).toBe('Mill: #1 copy\nMill: #1');
    expect(await downloadBy(page, 'Export Mill: #1')).toEqual({
      name: 'mill-1.yaml',
      text: TAPATAN.replace('Tapatan', '"Mill: #1"'),
    });
    await button(page, 'Delete Mill: #1').click();
    await expectText(page, '.yours li:not(.deleted) h3').toBe('Mill: #1 copy');
    await button(page, 'Bring back Mill: #1').click();
    await dropFile(page, 'draft.yaml', 'board: { grid: nine }');
    await expectOwnGames(page).toBe('draft\nMill: #1 copy\nMill: #1');
    await expectText(page, '.yours li .fault').toContain('It has a mistake in line 2');
  });

  it('are read in format 1, left alone in a newer one, and not overwritten from an old link', async () => {
    const items = {
      ...JSON.parse(readFileSync('test/explorer/fixtures/kept-games-1.json', 'utf8')),
      'retrosolve-game-3-4': '{"format":3}',
    };
    const page = await open(
      formatLink({ game: 'my-game', view: 'design', rules: 'name: Row\nboard: { grid: 2 }' }),
    );
    await page.evaluate(
      (all) => Object.entries(all).forEach(([key, text]) => localStorage.setItem(key, text)),
      items,
    );
    await page.reload();
    await write(page, 'name: Fork');
    await toGallery(page);
    await expectOwnGames(page).toBe('Fork\nRow');
    await expectText(page, '.yours [role=alert]').toContain('cannot read 1 kept game');
    expect(await page.evaluate(() => Object.fromEntries(Object.entries(localStorage)))).toMatchObject(items);
    await page.getByRole('link', { name: 'Row', exact: true }).click();
    await expectVerdict(page).toBe('White wins in 4 plies');
  });

  it('say so when the browser has no room for them', async () => {
    const page = await open('?game=tapatan&view=design');
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`filling ${size}`, 'x'.repeat(size));
        } catch {
          // Half as much may fit.
        }
      }
    });
    await write(page, TAPATAN.replace('ban: $ban', 'ban: centre'));
    await expectText(page, '.design [role=alert]').toContain('no room to keep the game');
    await expectVerdict(page).toBe('Draw');
  });
});

import { describe, expect, it } from 'vitest';
import { formatLink, parseLink } from '../../../src/web/link.ts';
import {
  button,
  expectCount,
  expectText,
  expectVerdict,
  follow,
  PHONE,
  point,
  touch,
  useBrowser,
} from './visit.ts';

const { site, open } = useBrowser();
const linkOf = (page) => parseLink(new URL(page.url()));
const expectCurrent = (page) => expectText(page, '.history [aria-current]');

describe('the position and the game', () => {
  it('go along from a record to the board, to a study and to play, and a new move leaves the record', async () => {
    const page = await open(
      formatLink({ game: 'tic-tac-toe', view: 'review', record: '5 2 1 9 7 3 4', ply: 2 }),
    );
    await expectCurrent(page).toMatch(/^2. 2/);
    await follow(page, 'Board');
    await expectVerdict(page).toBe('X wins in 5 plies');
    await expectCount(page, '.history li').toBe(7);
    await follow(page, 'Study');
    await expectText(page, '.study [role=status]').toContain(
      'From the position on the board: X wins in 5 plies',
    );
    await follow(page, 'Review');
    await expectCurrent(page).toMatch(/^2. 2/);
    await follow(page, 'Play');
    await expectVerdict(page).toBe('Your move');
    await touch(page, ['3']);
    await expectCount(page, '.history li').toBe(4);
    await follow(page, 'Review');
    await expectText(page, '.history li').toMatch(/^1. 5.*\n2. 2.*\n3. 3.*\n4. 7.*$/);
    await expectCurrent(page).toMatch(/^4. 7/);
  });

  it('wait during a puzzle, whose own position goes to the board', async () => {
    const page = await open('?game=tapatan&view=play&moves=5,1');
    await button(page, 'Puzzles').click();
    await expectVerdict(page).toMatch(/^Find the only move/);
    await button(page, 'Game').click();
    await expectCount(page, '.history li').toBe(2);
    await button(page, 'Puzzles').click();
    await expectVerdict(page).toMatch(/^Find the only move/);
    const pieces = () =>
      page.locator('.point').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel.split(', ')[1]));
    const posed = await pieces();
    await follow(page, 'Board');
    await button(page, 'Best line').waitFor();
    expect(await pieces()).toEqual(posed);
  });

  it('outlast the fifty-move rule, in a link whose FEN has plus signs', async () => {
    const page = await open(
      '?game=chess&view=review&position=8/8/8/4k3/8/8/1R6/K7+w+-+-+98+80&moves=Rh2,Kd5,Rb2,Ke5',
    );
    await expectCount(page, '.history li').toBe(4);
    await button(page, 'To the end').click();
    await follow(page, 'Board');
    await button(page, 'Best line').waitFor();
    await page.getByRole('switch', { name: 'Fifty-move rule' }).click();
    await expectCount(page, '.history li').toBe(2);
    await expectText(page, '.panel').toContain('The link has 2 more plies');
    await page.getByRole('switch', { name: 'Fifty-move rule' }).click();
    await expectCount(page, '.history li').toBe(4);
  });
});

describe('the gallery', () => {
  it('finds games by other names, and is as it was left after Back', async () => {
    const page = await open('', PHONE);
    for (const [sought, title] of [
      ['connect 4', 'Connect Four'],
      ['Reversi', 'Othello'],
      ['ultimate tictactoe', 'Ultimate Tic-Tac-Toe'],
    ]) {
      await page.getByRole('searchbox').fill(sought);
      await expectText(page, '.gallery h3').toBe(title);
    }
    await page.getByRole('searchbox').fill('the');
    const card = page.getByRole('link', { name: 'Tapatan' });
    for (const comeBack of [() => page.goBack(), () => follow(page, 'Games')]) {
      await card.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      const scroll = await page.evaluate(() => scrollY);
      await card.click();
      await point(page, '5').waitFor();
      await comeBack();
      await expect.poll(() => page.evaluate(() => scrollY), { timeout: 60_000 }).toBe(scroll);
      expect([scroll > 0, await page.getByRole('searchbox').inputValue()]).toEqual([true, 'the']);
    }
  });

  it('takes one chess ending after another', async () => {
    const page = await open('?find=chess');
    await button(page, 'Rules and options of Chess').click();
    for (const [material, men] of [
      ['KQvKR', '4'],
      ['KRK', '3'],
    ]) {
      await page.getByRole('textbox', { name: 'material' }).fill(material);
      await page.keyboard.press('Tab');
      await expectText(page, '[aria-label=men] [aria-pressed=true]').toBe(men);
    }
    await button(page, 'Explore').click();
    expect(linkOf(page).game).toBe('chess:KRK');
  });
});

describe('the board', () => {
  it('says that a jump is compulsory, and rings the pieces that can make it', async () => {
    const page = await open('?game=checkers&hints=off&moves=21-16,2-7,16-9');
    await expectText(page, '.prompt p').toBe('You must capture. Choose a piece to move.');
    expect(await page.locator('.targets circle').count()).toBe(await page.locator('.point.movable').count());
  });

  it('has counters that a finger can hit, and no view is wider than 320 pixels', async () => {
    const page = await open('?game=wythoff', { ...PHONE, viewport: { width: 320, height: 640 } });
    await expectVerdict(page).toMatch(/wins in/);
    expect((await point(page, '2.26').boundingBox()).width).toBeGreaterThanOrEqual(24);
    await page.goto(`${site.base}?game=tapatan&moves=5,1`);
    for (const [view, part] of [
      ['Play', '.settings'],
      ['Review', '.chart svg'],
      ['Design', '.report'],
      ['Study', '.runner'],
      ['Board', '.move-list'],
      ['Games', '.gallery .drawing'],
    ]) {
      await follow(page, view);
      await page.locator(part).first().waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(320);
    }
  });
});

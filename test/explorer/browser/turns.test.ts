import { describe, expect, it } from 'vitest';
import { formatLink } from '../../../src/web/link.ts';
import {
  button,
  expectCount,
  expectText,
  expectVerdict,
  PHONE,
  pieceOn,
  point,
  touch,
  useBrowser,
} from './visit.ts';

const { site, open } = useBrowser();

const movesOf = (page) => new URL(page.url()).searchParams.get('moves');
const expectPrompt = (page) => expectText(page, '.prompt p');
const expectFocus = (page) => expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel));

/** Makes a move from its notation, step by step. */
async function makeMove(page, move, how) {
  const plies = await page.locator('.history li').count();
  const names = { C: 'chick', E: 'elephant', G: 'giraffe' };
  const targets = move.split(/[-/]|(?<=@)/).map((word) => {
    if (word === 'pass') return button(page, 'Pass');
    return word.endsWith('@') ? page.locator(`.hand .movable[aria-label*="${names[word[0]]}"]`) : word;
  });
  await touch(page, targets, how);
  await expectCount(page, '.history li').toBeGreaterThan(plies);
}

/** Plays the first move of the hints against the opponent, until the game is over. */
async function winByHints(page, how) {
  for (;;) {
    await expectText(page, '.headline').toMatch(/^You win|^Your move.* wins in \d+ pl/);
    if ((await page.locator('.verdict').textContent()) === 'You win') return;
    await makeMove(page, await page.locator('.move-list .move').first().textContent(), how);
  }
}

describe('a turn', () => {
  it('moves only the selected piece, and no piece unselected', async () => {
    const page = await open('?game=chess&view=play&position=8/8/8/8/2k5/8/1R6/K7+w', PHONE);
    await touch(page, ['a1', 'b3', 'b3', 'h2'], 'tap');
    await expectPrompt(page).toBe('Choose a piece to move.');
    expect([movesOf(page), await pieceOn(page, 'b2')]).toEqual([null, 'white rook']);
    await touch(page, ['a1', 'b2', 'h2'], 'tap');
    await expect.poll(() => movesOf(page)).toMatch(/^Rh2/);
  });

  it('shows the man that closes a mill, asks for the capture, outlasts a stray tap and can be taken back', async () => {
    const page = await open('?game=six-mens-morris&view=play&moves=a5,b4,c5,c4');
    await touch(page, ['e5', 'a1']);
    await expectPrompt(page).toBe('Choose a piece to capture.');
    expect([await pieceOn(page, 'e5'), await pieceOn(page, 'a1')]).toEqual(['White', 'empty']);
    await button(page, 'Take back').click();
    await expect.poll(() => pieceOn(page, 'e5')).toBe('empty');
    await touch(page, ['e5', 'b4']);
    await expect.poll(() => movesOf(page)).toMatch(/^a5,b4,c5,c4,e5xb4/);
  });

  it('asks for a promotion under the board, in the order of the pieces, and keeps the focus', async () => {
    const page = await open('?game=chess&hints=off&position=8/k1P5/8/K7/8/8/8/8+w');
    await expectVerdict(page).toBe('White to move');
    await touch(page, ['c7', 'c8'], 'Enter');
    await expectFocus(page).toBe('white queen');
    const choices = page.locator('.chooser button');
    // Only the rook wins.
    expect(await choices.evaluateAll((all) => all.map(({ title }) => title))).toEqual([
      'c8=Q',
      'c8=R',
      'c8=B',
      'c8=N+',
    ]);
    const [board, chooser] = await Promise.all(
      ['.surface', '.chooser'].map((part) => page.locator(part).boundingBox()),
    );
    expect(chooser.y).toBeGreaterThanOrEqual(board.y + board.height);
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    await expectFocus(page).toMatch(/^c8, white rook/);
  });

  it('of the L game lays the L, may then move a neutral piece, and keeps the focus', async () => {
    const page = await open('?game=l-game');
    await touch(page, ['c4', 'c3', 'c2'], 'Enter');
    await expectPrompt(page).toBe('Choose 1 more point for the red L.');
    await touch(page, ['d2'], 'Enter');
    await expectPrompt(page).toBe('Choose a piece to move, or end the turn.');
    await button(page, 'End the turn').press('Enter');
    await expectText(page, '.history li').toBe('1. c4c3c2d2');
    await expectFocus(page).toMatch(/^d2, red L/);
  });

  it('of Nim keeps the focus in the list of moves', async () => {
    const page = await open('?game=nim');
    await expectVerdict(page).toBe('Second wins in 14 plies');
    await page.locator('.move-list button').last().press('Enter');
    await expectCount(page, '.history li').toBe(1);
    await expectFocus(page).toMatch(/ wins in /);
  });

  it('drops a piece that is dragged from the hand, and none that is left there, and the editor keeps the hands', async () => {
    const page = await open('?game=dobutsu&hints=off&moves=8-5,2-5');
    await touch(page, ['a2']);
    await page.locator('.hand .movable').dragTo(point(page, 'b2'));
    await expect.poll(() => movesOf(page)).toBe('8-5,2-5,C@b2');

    await expectCount(page, '.hand button').toBe(1);
    await button(page, 'Edit position').click();
    await button(page, 'Gote chick').click();
    await point(page, 'b3').dragTo(point(page, 'b4'));
    await expect.poll(() => page.locator('input.notation').inputValue()).toBe('gle/.../.C./ELG G c');
    await button(page, 'Remove Gote chick from the hand').click();
    await expect.poll(() => page.locator('input.notation').inputValue()).toMatch(/ G -$/);
    await button(page, 'Add to the hand').click();
    await expect.poll(() => page.locator('input.notation').inputValue()).toMatch(/ G c$/);
  });

  it('drops a piece from the hand by keyboard', async () => {
    const page = await open('?game=dobutsu&hints=off&moves=8-5,2-5');
    await touch(page, [page.locator('.hand .movable')], 'Enter');
    await expectPrompt(page).toBe('Choose where to drop it.');
    await touch(page, ['b2'], 'Enter');
    await expect.poll(() => movesOf(page)).toBe('8-5,2-5,C@b2');
    await expectFocus(page).toMatch(/^b2, Sente chick/);
  });

  it.each([
    ['pentago', ['1'], 'Turn block 1 clockwise', 'tap', '1/1cw'],
    ['quarto', [], 'Hand over c', 'Enter', '>C'],
  ])('of %s ends with a choice that is no point', async (game, points, choice, how, move) => {
    const page = await open(`?game=${game}&hints=off`, PHONE);
    await touch(page, [...points, button(page, choice)], how);
    await expect.poll(() => movesOf(page)).toBe(move);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  it('takes a piece off the board, or passes', async () => {
    const rules =
      'board: { grid: 2 }\nsetup: { both: home-row }\nmove: { step: backward, off: true }\npass: free';
    const page = await open(formatLink({ rules }));
    await touch(page, ['3', button(page, 'Off the board'), button(page, 'Pass')]);
    await expect.poll(() => movesOf(page)).toBe('3-off,pass');
  });
});

describe('a game against the opponent', () => {
  it('is drawn with bare kings, or too little to mate, but not before', async () => {
    const page = await open('?game=chess&view=play&position=7k/8/8/8/8/8/1r6/K7+w');
    await expectVerdict(page).toBe('Your move');
    await touch(page, ['a1', 'b2']);
    await expectText(page, '.headline').toBe('A drawNeither player can win any more.');
    expect(await page.locator('.point.movable').count()).toBe(0);
    await page.goto(`${site.base}?game=chess&view=play&position=7k/8/8/8/8/8/1B6/K7+b`);
    await expectVerdict(page).toBe('A draw');
    await page.goto(`${site.base}?game=chess&view=play&position=k7/8/8/8/8/8/P7/K7+w`);
    await expectVerdict(page).toBe('Your move');
  });

  it('is drawn when a position stands for the third time', async () => {
    const round = 'Rh2,Kc5,Rb2,Kc4';
    const page = await open(`?game=chess&view=play&position=8/8/8/8/2k5/8/1R6/K7+w&moves=${round},${round}`);
    await expectText(page, '.headline').toMatch(/^A draw.*The same position has stood three times/);
    await button(page, 'Undo').click();
    await expectVerdict(page).toBe('Your move');
  });

  it('stays won through other views, and a change of sides begins a new one', async () => {
    const page = await open('?game=tic-tac-toe&view=play&side=second&moves=1,4,2,5,9,6');
    await expectVerdict(page).toBe('You win');
    for (const name of ['Board', 'Review', 'Play'])
      await page.getByRole('link', { name, exact: true }).click();
    await expectVerdict(page).toBe('You win');
    await button(page, 'X').click();
    await expectVerdict(page).toBe('Your move');
    expect(movesOf(page)).toBeNull();
  });

  it('lets Back through when the visitor plays second', async () => {
    const page = await open('?game=tapatan&view=play');
    await button(page, 'Black').click();
    await expectCount(page, '.history li').toBe(1);
    await touch(page, ['1']);
    await expectCount(page, '.history li').toBe(3);
    await page.goBack();
    await expectCount(page, '.history li').toBe(1);
    await page.goBack();
    await expectCount(page, '.history li').toBe(0);
    expect(page.url()).toBe(`${site.base}?game=tapatan&view=play`);
  });
});

describe('a whole game', () => {
  it('of Dōbutsu shōgi is played by touch, with drops and a promotion', async () => {
    const page = await open('?game=dobutsu:names=cells', PHONE);
    for (const move of '11-9 2-4 8-5 4-5 C@6 C@11 6-3 5-6 9-8 6-8'.split(' '))
      await makeMove(page, move, 'tap');
    await expectVerdict(page).toBe('Gote has won');
    expect(await pieceOn(page, '3')).toBe('Sente hen');
    expect(
      await page.getByRole('group', { name: 'Hand of Sente' }).getByRole('button').ariaSnapshot(),
    ).toContain('elephant');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  it('of checkers is played by dragging, to a crowned king’s double jump', async () => {
    const page = await open('?game=checkers:names=cells');
    await expectVerdict(page).toBe('Draw');
    for (const move of '21-16 2-7 16-9 4-14 19-9 7-14 9-2 6-11 2-7 11-16 7-21'.split(' ')) {
      const [from, to] = move.split('-');
      await expectPrompt(page).toMatch(/Choose a piece to move.$/);
      await point(page, from).dragTo(point(page, to));
    }
    await expectPrompt(page).toBe('Choose where the Black king goes next.');
    expect([await pieceOn(page, '14'), await pieceOn(page, '21')]).toEqual(['empty', 'Black king']);
    await point(page, '21').dragTo(point(page, '11'));
    await expectVerdict(page).toBe('Black has won');
  });

  it('of Amazons is won by keyboard against the table', async () => {
    const page = await open('?game=amazons&view=play&hints=on');
    await expectText(page, '.headline').toContain('White wins in 13 plies');
    await point(page, '13').focus();
    for (const key of ['Enter', 'ArrowUp', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
    await expectPrompt(page).toBe('Choose where to shoot the arrow.');
    expect(await pieceOn(page, '13')).toBe('empty');
    await page.keyboard.press('Escape');
    await expect.poll(() => pieceOn(page, '10')).toBe('empty');
    await winByHints(page, 'Enter');
    expect(await page.locator('.history li').count()).toBe(13);
  });

  it('of Othello is played by mouse, with a pass', async () => {
    const page = await open('?game=othello');
    for (const move of 'a2 c1 d1 a3 b1 a1 b4 c4 d2 d4 a4 pass d3'.split(' ')) await makeMove(page, move);
    await expectText(page, '.headline').toMatch(/^Black has wonBlack has more pieces/);
  });

  it.each([
    ['dobutsu:names=cells', 'g.e/.../lEL/c.G S C'],
    ['othello:width=8,height=8', 'B.BBB.WB/WBBBBBWB/.WBWBWWW/WWWBWBWB/BWWWWWBB/BWBWWWB./BBBWWWBW/BBBW.WB. B'],
  ])('of %s, which has no table, is won from an ending against the search', async (game, position) => {
    const page = await open(formatLink({ game, position, view: 'play', hints: 'on' }));
    await expectText(page, '.searching').toContain('without a table');
    await winByHints(page);
  });
});

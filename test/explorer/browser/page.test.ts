import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { builtInNames } from '../../../src/games/catalogue.ts';
import { formatLink, parseLink } from '../../../src/web/link.ts';
import { retrosolveJson, scratchFolder } from '../../command-line.ts';
import {
  button,
  downloadBy,
  dropFile,
  expectCount,
  expectText,
  expectVerdict,
  PHONE,
  point,
  touch,
  useBrowser,
} from './visit.ts';
import { serveExport } from './site.ts';
import { explore } from '../serve.ts';

const { site, visit, open } = useBrowser();
const TAPATAN = readFileSync('games/tapatan.yaml', 'utf8');
const MATE = '[FEN "6k1/8/5K2/8/8/8/8/R7 w - - 0 1"]\n\n1. Rh1 Kf8 2. Rh8# 1-0\n';

function bytesServed() {
  return [...new Set(site.served)].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}

describe('playing', () => {
  it('wins Advanced Teeko by following the hints, on a page of under 250 kB', async () => {
    site.served.length = 0;
    const page = await open('?game=teeko:goals=58');
    await expectVerdict(page).toBe('Black wins in 13 plies');
    expect(bytesServed()).toBeLessThan(250_000);

    await page.getByRole('link', { name: 'Play' }).click();
    await page.getByRole('switch', { name: 'Hints' }).check();
    for (let plies = 13; plies > 0; plies -= 2) {
      const best = page.locator(`.move-list button[aria-label*=" wins in ${plies} pl"] .move`).first();
      await touch(page, (await best.textContent()).split('-'));
    }
    await expectVerdict(page).toBe('You win');
    expect(await page.locator('.history li').count()).toBe(13);
  });

  it('plays a chess ending by drag, by keyboard and along the best line', async () => {
    const page = await open('?game=chess&position=6k1/8/5K2/8/8/8/8/R7+w', {
      reducedMotion: 'no-preference',
    });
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
    await touch(page, ['8', '5', '1', '5']);
    await expectVerdict(page).toBe('Black wins in 4 plies');
  });

  it('reads the keys and tiers of an exported game with pieces', async () => {
    retrosolveJson('solve', 'othello');
    const { base, served } = await serveExport('othello');
    await expectVerdict(await visit(base, '?game=othello')).toBe('White wins in 12 plies');
    for (const extension of ['.keys', '.tier']) expect(served.join()).toContain(extension);
  });

  it('refutes a wrong answer to a puzzle on the board, and accepts the right one', async () => {
    const page = await open('?game=tapatan&view=play&puzzle=1');
    await expectVerdict(page).toBe('Find the only move that wins');
    await button(page, 'Show the answer').click();
    await page.locator('.move-list button').last().click();
    await expectText(page, '.headline').toMatch(
      /^Not \S+ (only draws|loses in \d+ plies)\. It is refuted by \S+\.$/,
    );
    const [, reply] = /refuted by (\S+)\./.exec(await page.locator('.headline').textContent());
    await expectText(page, '.history [aria-current]').toBe(`2. ${reply}`);
    await button(page, 'Try again').click();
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
    const { text } = await downloadBy(page, 'Download the diagram as SVG');
    expect(text).toMatch(
      /^<svg xmlns=[^>]*><title>Tic-tac-toe: .*>Tic-tac-toe \(misere=false\)<\/text>.*>\+5</,
    );
    await page.getByRole('switch', { name: 'Hints' }).uncheck();
    await expectVerdict(page).toBe('X to move');
    expect(await page.locator('.stage').innerHTML()).not.toMatch(/wins in|\+5/);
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
    const buffer = Buffer.from(MATE.replaceAll('\n', '\r\n'));
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'game.pgn', mimeType: 'text/plain', buffer });
    await button(page, 'To the end').click();
    await expectVerdict(page).toBe('White has won');
  });

  it('offers the other games of a file whose first reaches no ending, and keeps the file through a change of options', async () => {
    const record = `[White "Ann"]\n\n1. e4 e5 *\n\n[White "Bea"]\n${MATE}`;
    const page = await open(formatLink({ game: 'chess', view: 'review', record }));
    await page.getByRole('combobox', { name: 'Game' }).selectOption('2');
    await expectCount(page, '.history li').toBe(3);
    await button(page, 'Rules and options').click();
    await page.getByRole('textbox', { name: 'material' }).fill('KRK');
    await page.keyboard.press('Tab');
    await button(page, 'Done').click();
    await expectText(page, '.tag').toBe('KRvK');
    await expectCount(page, '.history li').toBe(3);
    expect(parseLink(new URL(page.url()))).toMatchObject({ record, number: 2 });
  });

  it('takes a file that is dropped on a review, and lets no dropped file take the page away', async () => {
    const page = await open('?game=tic-tac-toe&view=review&moves=5,1');
    await expectCount(page, '.history li').toBe(2);
    expect(await dropFile(page, 'photo.png', 'PNG\0\0')).toBe(true);
    await expectText(page, '[role=alert]').toContain('photo.png: it is not a text file');
    expect(await dropFile(page, 'game.txt', '5 2 1 9')).toBe(true);
    await expectCount(page, '.history li').toBe(4);
    await page.getByRole('link', { name: 'Board' }).click();
    expect(await dropFile(page, 'game.txt', '5')).toBe(true);
  });

  it('works back from the end by search, where no table fits', async () => {
    const position = 'B.BBB.WB/WBBBBBWB/.WBWBWWW/WWWBWBWB/BWWWWWBB/BWBWWWB./BBBWWWBW/BBBW.WB. B';
    const page = await open(
      formatLink({ game: 'othello:width=8,height=8', view: 'review', position, moves: ['17'] }),
    );
    await expectVerdict(page).toBe('Black wins in 7 plies');
    await button(page, 'To the end').click();
    await expectText(page, '.remarks').toMatch(/^1. Black: a3/);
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
      ['?game=hex:size=9&view=play&puzzle=1', /Too large for this tab/],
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

describe('the gallery', () => {
  it('groups every game, and finds one by its plain spelling', async () => {
    site.served.length = 0;
    const page = await open('', PHONE);
    await expectCount(page, '.group .gallery li').toBe(builtInNames().length);
    expect(bytesServed()).toBeLessThan(250_000);
    await expectText(page, '[aria-label="Armies"] h3').toMatch(
      /^Chess\nCheckers\nDōbutsu shōgi\n.*\nXiangqi$/s,
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    await page.getByRole('searchbox').fill('shogi dobutsu');
    await expectText(page, '.gallery h3').toBe('Dōbutsu shōgi');
  });
});

describe('solving', () => {
  it('fills in the values that a search proves, stops when cancelled, and keeps its proofs', async () => {
    const page = await open('?game=dobutsu&moves=8-5,2-5');
    await expectText(page, '.searching').toMatch(/^Searching: 3 of 11 moves proved/);
    await expectText(page, '.move-list h3').toBe('8 unproved moves\n3 losing moves');
    await expectText(page, '.searching').toMatch(/\d,\d{3},\d{3} positions looked at/);
    await button(page, 'Cancel').click();
    await expectText(page, '.searching').toMatch(/^Search stopped: 3 of 11/);
    // Proofs are stored only once the search has rested.
    const keptFiles = () =>
      new Promise((resolve) => {
        indexedDB.open('retrosolve').onsuccess = ({ target }) => {
          const request = target.result.transaction('tables').objectStore('tables').getAllKeys();
          request.onsuccess = () => resolve(request.result.join());
        };
      });
    await expect.poll(() => page.evaluate(keptFiles), { timeout: 60_000 }).toContain('.proofs');
    await button(page, 'Search on').click();
    await expectText(page, '.searching').toMatch(/^Searching/);
    await touch(page, ['b1', 'b2']);
    await expectVerdict(page).toBe('Gote wins in 1 ply');
    await button(page, 'Best line').click();
    await expectVerdict(page).toBe('Gote has won');
  });

  it('says what a search has ruled out under the board, which stays where it is on a phone', async () => {
    const page = await open('?game=connect-four:width=8,height=8', PHONE);
    const topOfBoard = async () => (await page.locator('.surface').boundingBox()).y;
    const before = await topOfBoard();
    await expectText(page, '.searching').toMatch(/Red cannot force a win within \d+ plies and Yellow cannot/);
    await expectVerdict(page).toBe('Unknown');
    expect(await topOfBoard()).toBe(before);
  });

  it('has a switch for the fifty-move rule', async () => {
    const page = await open('?game=chess&position=8/8/8/4k3/8/8/1R6/K7+w+-+-+70+80');
    await expectVerdict(page).toBe('White mates in 16 moves (31 plies)');
    await page.getByRole('switch', { name: 'Fifty-move rule' }).click();
    await expectVerdict(page).toBe('Draw by the fifty-move rule (without it, White wins)');
    expect(page.url()).toContain('game=chess:quiet-limit=100&position=');
    await page.getByRole('switch', { name: 'Fifty-move rule' }).click();
    await expectVerdict(page).toBe('White mates in 16 moves (31 plies)');
  });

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
    const wasSolved = () => site.served.some((file) => /kernel/.test(file));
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

import { describe, expect, it } from 'vitest';
import { loadGame } from '../../../src/index.ts';
import { FULL_SIZES } from '../../../src/web/examples.ts';
import { button, expectCount, expectText, expectVerdict, point, useBrowser } from './visit.ts';

const { open } = useBrowser();
const HEX = '?game=hex:size=7';

describe('a game that is too large to solve', () => {
  it('is offered with options that the game takes', async () => {
    for (const [name, { options }] of Object.entries(FULL_SIZES))
      expect((await loadGame(`${name}:${options}`)).name).toBe(name);
  });

  it('has estimates on the board, and no badge of a value', async () => {
    const page = await open(HEX);
    await expectCount(page, '.board .estimates text').toBe(5);
    await expectVerdict(page).toBe('Unknown');
    await expectText(page, '.move-list h3').toBe('49 unproved moves');
    expect(await page.locator('.move-list li').first().textContent()).toMatch(/≈\d+%$/);
    expect(await page.locator('.badge').count()).toBe(0);
  });

  it('has an opponent with levels', async () => {
    const page = await open(`${HEX}&view=play&level=2`);
    await page.getByRole('group', { name: 'Level' }).waitFor();
    await point(page, '25').click();
    await expectCount(page, '.history button').toBe(2);
  });

  it('has an estimated verdict in the designer', async () => {
    const page = await open(`${HEX}&view=design`);
    await expectText(page, '.verdict.estimate').toMatch(/^(Leans to Red|Too close to call)$/);
    await expectVerdict(page).toContain('Unknown');
  });
});

describe('the endings', () => {
  it('are listed with their longest wins, and open on the board', async () => {
    const page = await open('?game=los-alamos&view=study');
    await expectText(page, '.endings li').toMatch(
      /KRvK\s*The longest win takes.*KNvK\s*The player to move never wins/s,
    );
    await page.getByRole('textbox', { name: 'Material' }).fill('KXvK');
    await button(page, 'Solve this ending').click();
    await expectText(page, '.endings [role=alert]').toContain("player's letters are");
    const entry = page.locator('.endings li', { hasText: 'KRvK' });
    const [plies] = /\d+ plies/.exec(await entry.textContent());
    await entry.getByRole('link').click();
    await expectVerdict(page).toContain(`wins in ${plies}`);
  });
});

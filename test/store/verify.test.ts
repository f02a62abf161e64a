import { describe, expect, it } from 'vitest';
import { allTiers } from '../../src/solve/solve.ts';
import { solve, verify } from '../../src/index.ts';
import { loadGame } from '../../src/node/index.ts';
import { fileOf, filesOf, flipped, shelfOf, tierNamed } from './shelf.ts';

/** Stores a game with one value changed, as a faulty engine would: every checksum is right. */
async function withFault(game, tierName, isVictim, spoil) {
  const shelf = shelfOf();
  const table = await solve(game, shelf.options());
  const tier = allTiers(game, table.space).find(({ name }) => name === (tierName ?? name));
  const { palette, symbols } = await table.tierValues(tier);
  const index = symbols.findIndex((symbol, at) => isVictim(palette[symbol], at));
  expect(index).toBeGreaterThanOrEqual(0);
  const wrong = spoil(palette[symbols[index]]);
  const values = { palette: [...palette, wrong], symbols: symbols.with(index, wrong ? palette.length : 0) };
  await shelf.options().store.open(game).save(tier, values);
  return shelf;
}

const tapatan = await loadGame('tapatan');
const moving = tierNamed(tapatan, '3v3');
const isRepeat = (value, index) => value && moving.indexOf(moving.positionAt(index)) !== index;

describe('verify', () => {
  it.each([
    'tapatan',
    'teeko:size=4,dictated=1+2',
    'tic-tac-toe:misere=true',
    'wythoff:heaps=5+8',
    'hare-and-hounds',
  ])('finds %s sound, and changes nothing', async (name) => {
    const game = await loadGame(name);
    const files = await filesOf(game);
    const shelf = shelfOf(files);
    expect(await verify(game, shelf.options({ sample: 1500 }))).toMatchObject({
      sound: true,
      complete: true,
      faults: [],
    });
    expect(shelf.files).toEqual(files);
  });

  it.each([
    ['a win that is too quick', (value) => value?.plies === 5, () => ({ value: 'win', plies: 3 })],
    ['a loss that is too slow', (value) => value?.plies === 2, () => ({ value: 'loss', plies: 4 })],
    ['a win taken for a draw', (value) => value?.value === 'win', () => ({ value: 'draw', plies: null })],
    ['a draw taken for a win', (value) => value?.value === 'draw', () => ({ value: 'win', plies: 99 })],
    [
      'an ending given to the wrong player',
      (value) => value?.plies === 0,
      () => ({ value: 'win', plies: 0 }),
    ],
    ['a position without a value', (value) => value, () => undefined],
    ['a value without a position', (value) => !value, () => ({ value: 'draw', plies: null })],
    ['a repeat that differs from its class', isRepeat, () => ({ value: 'win', plies: 99 })],
  ])('finds %s behind sound checksums', async (_, isVictim, spoil) => {
    const { sound, faults } = await verify(
      tapatan,
      (await withFault(tapatan, '3v3', isVictim, spoil)).options(),
    );
    expect(sound).toBe(false);
    expect(faults[0]).toMatchObject({ tier: '3v3', code: 'wrong-value' });
  });

  it.each([
    ['nim:heaps=2+3', ({ grundy }) => grundy === 2, 3],
    ['test/store/fixtures/loops.dot', ({ grundy }) => grundy.infinite, 1],
    ['test/store/fixtures/loops.dot', ({ grundy }) => grundy === 1, { infinite: [0] }],
  ])('finds a wrong Grundy value in %s', async (name, isVictim, grundy) => {
    const game = await loadGame(name);
    const shelf = await withFault(
      game,
      undefined,
      (value) => value && isVictim(value),
      (value) => ({ ...value, grundy }),
    );
    expect((await verify(game, shelf.options())).faults[0].message).toContain('Grundy value');
  });

  it('tests every checksum even where it derives no value', async () => {
    const shelf = shelfOf(await filesOf(tapatan));
    expect(await verify(tapatan, shelf.options({ sample: 0 }))).toMatchObject({
      sound: true,
      sampled: true,
      checked: 0,
    });
    const name = fileOf(tapatan, '3v3');
    shelf.files.set(name, flipped(shelf.files.get(name), 8 * shelf.files.get(name).length - 1));
    const { sound, tiers } = await verify(tapatan, shelf.options({ sample: 0 }));
    expect(sound).toBe(false);
    expect(tiers.slice(0, 3).map(({ state }) => state)).toEqual(['faulty', 'unchecked', 'sound']);
  });

  it('keeps to the limit on memory', async () => {
    const options = shelfOf(await filesOf(tapatan)).options({ maxMemory: 2 ** 20 });
    await expect(verify(tapatan, options)).rejects.toMatchObject({ code: 'too-large' });
  });

  it('does not call an empty directory sound', async () => {
    expect(await verify(tapatan, shelfOf().options())).toMatchObject({ sound: false, complete: false });
  });
});

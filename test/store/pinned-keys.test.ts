// Users keep tables for years. The expected values must never be computed again: a difference means that stored keys, tables or
// proofs would be missed or, far worse, misread. Version 0.1.0 computed those of pinned-keys.jsonl, where `spoiled` and
// `spoiledClock` are hashes of definitions under which it stored wrong values.
import { describe, expect, it } from 'vitest';
import { readRules, variantOf } from '../../src/index.ts';
import { loadGame } from '../../src/node/index.ts';
import { linesOf } from './pinned-indexes.ts';
import { compiledPinsOf, pinsByInterpreter } from './pinned-keys.ts';

/** Compiling takes most of the time, so it is done for one in so many of the random rules. PINS=1 does it for all. */
const STRIDE = Number(process.env.PINS ?? 25);

async function expectPins(game, { spoiled, spoiledClock, ...pins }, isCompiled, label) {
  const found = pinsByInterpreter(game);
  expect(found.definition, label).not.toBe(spoiled);
  expect(found.clock, label).not.toBe(spoiledClock);
  if (isCompiled && !spoiled) Object.assign(found, await compiledPinsOf(game));
  expect(found, label).toEqual({
    ...found,
    ...Object.fromEntries(Object.entries(pins).filter(([name]) => name in found)),
  });
}

const released = linesOf('pinned-keys');

describe('the keys, levels, proofs and clock', () => {
  it.each(released.filter(({ game }) => game))('of $game are unchanged', async ({ game, ...pins }) =>
    expectPins(await loadGame(game), pins, true, game),
  );

  it('of random rules are unchanged, unless 0.1.0 had them wrong', async () => {
    for (const [number, { rules, ...pins }] of released.filter(({ game }) => !game).entries()) {
      const text = JSON.stringify(rules);
      await expectPins(variantOf(readRules(text)), pins, number % STRIDE === 0, text);
    }
  });
});

// Update this snapshot only while no release has stored tables of these games. After that, a difference needs a new version of
// the definition, beside the old one.
describe('the formats `keys 2`, `program 1` and `compiled 2`', () => {
  it.each(['chomp', 'nogo', 'gobblet-gobblers', 'draughts'])('are unchanged for %s', async (name) => {
    const game = await loadGame(name);
    expect(game.identity).toMatch(/^program 1\n/);
    expect({ ...pinsByInterpreter(game), ...(await compiledPinsOf(game)) }).toMatchSnapshot();
  });
});

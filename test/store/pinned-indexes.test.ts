// Users keep tables for years. Version 0.1.0 computed the expected values, which must never be computed again: a
// difference means that stored tables would be missed or, far worse, misread.
import { describe, expect, it } from 'vitest';
import { readRules, variantOf } from '../../src/index.ts';
import { loadGame } from '../../src/node/index.ts';
import { linesOf, pinsOf } from './pinned-indexes.ts';

describe('the released index', () => {
  it.each(linesOf('pinned-indexes').map(({ game, ...pins }) => [game, pins]))(
    'of %s is unchanged',
    async (name, pins) => expect(await pinsOf(await loadGame(name))).toEqual(pins),
  );

  it('of random rules for identical tokens is unchanged', async () => {
    for (const { rules, ...pins } of linesOf('pinned-token-rules')) {
      const text = JSON.stringify(rules);
      expect(await pinsOf(variantOf(readRules(text))), text).toEqual(pins);
    }
  });
});

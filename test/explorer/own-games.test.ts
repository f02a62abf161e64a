import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { variantOf } from '../../src/core/definition.ts';
import { loadGame } from '../../src/games/catalogue.ts';
import { readRules } from '../../src/rules/read.ts';
import { formatGame, isInBin, merged, parseGame } from '../../src/web/own/format.ts';
import { carriedOver } from '../../src/web/worker/arrange.ts';
import { withChosenOptions } from '../../src/web/worker/rules-text.ts';

const START = 1_800_000_000_000;
const state = (rules, seconds, more) => ({
  id: '1-2',
  game: 'my-game',
  rules,
  changed: START + 1000 * seconds,
  history: [],
  deleted: 0,
  restored: 0,
  ...more,
});
const historyOf = (...states) => states.reduce(merged).history.map(({ rules }) => rules);

describe('a kept game', () => {
  it.each([1, 2])('of format %i is read whole', (format) => {
    const items = JSON.parse(readFileSync(`test/explorer/fixtures/kept-games-${format}.json`, 'utf8'));
    for (const text of Object.values(items))
      expect(JSON.parse(formatGame(parseGame('1', text)))).toMatchObject({ ...JSON.parse(text), format: 2 });
  });

  it('has a version for its beginning, a pause and a paste, but not for each key', () => {
    const typed = ['name: a', 'name: ab', 'name: abc', 'name: abcd'].map((rules, i) => state(rules, i));
    const later = [state('name: abcde', 60), state('name: abcdef', 61), state('board: 3', 62)];
    expect(historyOf(...typed, ...later)).toEqual(['name: abcdef', 'name: abcd', 'name: a']);
  });

  it('is the same whichever of two copies comes first, and however often', () => {
    const copy = fc.record({
      rules: fc.constantFrom('a', 'b', 'c'),
      deleted: fc.constantFrom(0, START + 70_000),
    });
    fc.assert(
      fc.property(fc.array(copy, { minLength: 2, maxLength: 6 }), (copies) => {
        const states = copies.map(({ rules, deleted }, i) => state(rules, 40 * i, { deleted }));
        const [one, other] = [0, 1].map((side) => states.filter((_, i) => i % 2 === side).reduce(merged));
        const both = merged(one, other);
        expect([merged(other, one), merged(both, both)]).toEqual([both, both]);
        expect(new Set([both, ...both.history].map(({ rules }) => rules))).toEqual(
          new Set(copies.map(({ rules }) => rules)),
        );
      }),
      { seed: 1 },
    );
  });

  it('keeps its latest 50 versions, and leaves the bin with an edit', () => {
    const versions = historyOf(...Array.from({ length: 60 }, (_, i) => state(`name: ${i}`, 60 * i)));
    expect([versions.length, versions[0]]).toEqual([50, 'name: 58']);
    const deleted = state('a', 0, { deleted: START + 1 });
    expect([deleted, merged(deleted, state('b', 1))].map(isInBin)).toEqual([true, false]);
  });
});

describe('downloaded rules', () => {
  it.each([
    ['teeko', 'size=4,goals=advanced,dictated=2+3,ban=centre'],
    ['hex', 'swap'],
    ['mu-torere', 'points=6,restriction=none'],
  ])('of %s have %s as their defaults', (name, options) => {
    const rules = readFileSync(`games/${name}.yaml`, 'utf8');
    const { text, left } = withChosenOptions({ game: `${name}:${options}`, rules });
    expect([variantOf(readRules(text)).options, left]).toEqual([
      variantOf(readRules(rules), options).options,
      '',
    ]);
  });
});

describe('an edited board', () => {
  it.each([
    ['six-mens-morris', 'W..B............ W 5+5', 'WW.BB........... W 4+4'],
    ['six-mens-morris', 'WW.BB........... W 4+4', 'W..B............ W 5+5'],
    ['chess', '8/8/8/3pP3/8/8/8/K6k w - d6 0 9', '8/8/8/3pP3/8/8/K7/7k w - d6 0 9'],
    ['chess', '8/8/8/3pP3/8/8/8/K6k w - d6 0 9', '8/8/8/4P3/8/8/8/K6k w - - 0 9'],
  ])('of %s goes from %s to %s', async (name, from, to) => {
    const game = await loadGame(name);
    const wanted = game.notation.parse(to);
    const arranged = game.diagram.arrange(game.diagram.contents(wanted), game.turn(wanted));
    expect(game.notation.format(carriedOver(game, arranged, from))).toBe(to);
  });
});

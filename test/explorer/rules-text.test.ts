import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { variantOf } from '../../src/core/definition.ts';
import { builtInNames, loadGame } from '../../src/games/catalogue.ts';
import { readRules } from '../../src/rules/read.ts';
import { suggestionsAt } from '../../src/web/views/design/suggestions.ts';
import { groupOf } from '../../src/web/worker/cards.ts';
import { imported, renamed, starterFor, titleOf } from '../../src/web/worker/rules-text.ts';

const SCHEMA = JSON.parse(readFileSync('rules.schema.json', 'utf8'));

/** The words that are offered at the bar. */
function offered(text) {
  return suggestionsAt(SCHEMA, text.replace('|', ''), text.indexOf('|')).map(({ word }) => word);
}

describe('completion', () => {
  it.each([
    ['board: { grid: 3 }\n|\ndrop: 3', 'goals', 'drop'],
    ['board: |', 'hex', 'goals'],
    ['board:\n  grid: 3\n\n# lines\n  |', 'edges', 'goals'],
    ['board: { grid: [3, 4], |', 'only', 'goals'],
    ['goals:\n  - line: 3\n    |', 'along', 'board'],
    ['goals:\n- |', 'reach', 'board'],
    ['goals:\n  - { line: 3,\n      result: |', 'loss', 'line'],
    ['stuck: |', 'draw', 'king'],
    ['shared: |', 'true', 'draw'],
    ['move: [{ step: [king, |', 'forward-diagonal', 'step'],
    ['move: { step: king, then: { to: |', 'far-row', 'king'],
    ['pieces:\n  man:\n    promote: { to: | }\n  king: {}', 'king', 'far-row'],
    ['options:\n  size: { from: 3, to: 4 }\nboard: { grid: |', '$size', 'hex'],
    ['options:\n  fast: { default: true }\nmove: { by: |', 'fast', 'step'],
    ['move: { by: fast, true: { |', 'slide', 'board'],
    ['about: Go [first, then {\n|', 'board', 'about'],
  ])('after %j offers %s and not %s', (text, fitting, unfitting) => {
    expect(offered(text)).toContain(fitting);
    expect(offered(text)).not.toContain(unfitting);
  });

  it.each(['# a |', 'about: a game of |', 'name: "a |', 'bord: { |'])('offers nothing after %j', (text) => {
    expect(offered(text)).toEqual([]);
  });
});

describe('renaming', () => {
  it.each([
    '# Mine\nname: Old # for now\nboard: { grid: 2 }\ndrop: 1',
    'Name: >\n  Old\n  one\nboard: { grid: 2 }\ndrop: 1',
    'name:\u00a0Old\nboard: { grid: 2 }\ndrop: 1',
    '# Mine\n  board: { grid: 2 }\n  drop: 1',
    '{ "board": { "grid": 2 }, "drop": 1, "goals": { "line": 2, "name": "a pair" }, "name": "Old" }',
    '```json\n{\n  "board": { "grid": 2 }, "drop": 1\n}\n```',
  ])('changes only the name in %j', (rules) => {
    const titles = fc.string({ minLength: 1, maxLength: 80 }).filter((title) => title === title.trim());
    const before = variantOf(readRules(rules)).rules;
    const property = fc.property(titles, (title) => {
      const text = renamed({ rules, title });
      expect([titleOf(text), text.includes('# Mine')]).toEqual([title, rules.includes('# Mine')]);
      expect(variantOf(readRules(text)).rules).toEqual(before);
    });
    fc.assert(property, { seed: 1, numRuns: 30, examples: [['true'], ['12'], ['a: b # c']] });
  });

  it('works on rules with a mistake', () => {
    expect(renamed({ rules: 'name:\nboard: { grid: ', title: 'New' })).toBe('name: New\nboard: { grid: ');
  });
});

describe('importing', () => {
  it('refuses what is not meant as rules, and names the file', () => {
    expect(() => imported({ file: 'package.json', text: '{ "version": 1 }' })).toThrow(
      /^package.json: it is not a rules file/,
    );
  });
});

describe('a game of the catalogue', () => {
  const context = { sourceOf: (name) => ({ kind: 'built-in', name }) };

  it.each(builtInNames())('%s can start a new one', async (name) => {
    const game = variantOf(readRules(await starterFor(name, context)));
    expect(game.moves(game.start).length).toBeGreaterThan(0);
  });

  it.each([
    ['teeko', 'patterns'],
    ['hex', 'placing'],
    ['mu-torere', 'blocking'],
    ['quixo', 'patterns'],
    ['checkers', 'kinds'],
    ['six-mens-morris', 'captures'],
    ['othello', 'captures'],
    ['domineering', 'placing'],
    ['amazons', 'blocking'],
    ['cram', 'shared'],
  ])('%s is grouped under %s', async (name, group) => {
    expect(groupOf(await loadGame(name))).toBe(group);
  });
});

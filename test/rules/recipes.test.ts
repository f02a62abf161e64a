import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { FUNCTIONS } from '../../src/rules/expressions/functions.ts';
import { MOVE_NAMES } from '../../src/rules/expressions/names.ts';
import { readRules, variantOf } from '../../src/index.ts';

const page = (name: string) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');

/** A recipe replaces the keys that it has. */
const BASE = {
  board: '{ grid: 8 }',
  pieces: '{ king: {}, rook: {}, pawn: {} }',
  setup: 'r...k..r/p..p..../..P.p.../.Pp...../..pP.r../.RR...../.p..P.../R...K..R',
  move: '{ step: king, capture: landed }',
};

describe('the recipes', () => {
  const recipes = Array.from(page('guide/recipes').matchAll(/^\*\*(.+?)\*\*.*?```yaml\n(.*?)```/gms));

  it.each(recipes.map(([, title, text]) => [title, text]))(
    '%s makes a game whose compiled moves are the plain ones',
    (_, text) => {
      const rest = Object.entries(BASE).filter(([key]) => !new RegExp(`^${key}:`, 'm').test(text));
      const file = text + rest.map((entry) => entry.join(': ')).join('\n');
      const game = variantOf(
        readRules(/in-check|attacked/.test(text) ? file.replace('king: {}', 'king: { royal: true }') : file),
      );
      expect(game.moves(game.start).length).toBeGreaterThan(0);
      const keysAfter = (rules, position) => new Set(rules.moves(position).map((next) => game.key(next)));
      let position = game.start;
      for (let ply = 0; ply < 4 && position; ply++) {
        expect(keysAfter(game, position)).toEqual(keysAfter(game.plain(), position));
        const moves = game.moves(position);
        position = moves[(ply * 7) % moves.length];
      }
    },
  );
});

describe('the page on expressions', () => {
  it('has every function with its parameters, and every name', () => {
    const text = page('reference/expressions');
    const signatures = Object.entries(FUNCTIONS).map(
      ([name, { parameters }]) =>
        `${name}(${parameters.map((word) => word.replace(/^(.*)\?$/, '[$1]')).join(', ')})`,
    );
    expect(
      [...signatures, ...Object.keys(MOVE_NAMES)].filter((word) => !text.includes(`\`${word}\``)),
    ).toEqual([]);
  });
});

import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { loadGame, readRules, solve, variantOf } from '../../src/index.ts';
import { programOf } from '../../src/program/source.ts';
import { CompiledMarginSearch } from '../../src/search/margins/compiled-search.ts';

/** The players have different rules, so the colours are not alike. */
const UNEVEN = `
board: { grid: [3, 2] }
piles: 3
players: [South, North]
move:
  - { sow: anticlockwise, from: home-row, store: true, player: South, extra-turn: not to }
  - { sow: anticlockwise, from: home-row, store: true, player: North, effects: { if: 'seeds(to) == 1', bank: to } }
score: { count: seeds(home-row) }
`;

describe('a search for a margin', () => {
  it.each([
    ['alike', () => loadGame('kalah:pits=3,seeds=4')],
    ['not alike', () => variantOf(readRules(UNEVEN))],
  ])(
    'has the values of the table, when it pauses and builds its endings, with colours %s',
    async (_, load) => {
      const game = await load();
      const [table, random] = [await solve(game), new Random(28)];
      const search = await CompiledMarginSearch.open(game, programOf(game), 2 ** 16);
      let pausesWithoutNodes = 0;
      for (let asked = 0, position = game.start; asked < 60; asked++) {
        const { margin } = await table.value(position);
        for (const beta of [margin, margin + 1]) {
          search.ask(position, beta);
          let bound;
          while (bound === undefined) {
            const before = search.nodes;
            bound = await search.advance(20);
            pausesWithoutNodes += Number(bound === undefined && search.nodes === before);
          }
          expect(bound, game.notation.format(position)).toBe(margin);
        }
        const next = random.pick(game.moves(position));
        position = game.moves(next).length > 0 ? next : game.start;
      }
      expect(pausesWithoutNodes).toBeGreaterThan(2);
    },
  );
});

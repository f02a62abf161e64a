import fc from 'fast-check';
import { defineGame } from '../../src/index.ts';
import { gameOf, randomRules } from '../random-rules.ts';

const rarely = fc.nat(7).map((number) => number === 0);

function vertex(size) {
  return fc.record({
    turn: fc.constantFrom(0, 1),
    isDictated: rarely,
    outcome: fc.constantFrom('loss', 'loss', 'win', 'draw'),
    arcs: fc.uniqueArray(fc.nat(2 * size - 1), { maxLength: 4 }),
  });
}

/** Position 2v + 1 is the mirror image of position 2v. Turns need not alternate. */
function mirroredGame(vertices) {
  const at = (position) => vertices[position >> 1];
  const itself = (position) => position;
  return defineGame<number>({
    start: 0,
    moves: (position) => at(position).arcs.map((to) => to ^ (position & 1)),
    outcome: (position) => (at(position).arcs.length === 0 ? at(position).outcome : undefined),
    turn: (position) => at(position).turn,
    dictated: (position) => at(position).isDictated,
    key: itself,
    roots: () => Array(2 * vertices.length).keys(),
    symmetries: [(position) => position ^ 1],
    format: (position) => `p${position}`,
    parse(text) {
      if (!/^p\d+$/.test(text)) throw new Error('a position is "p" and a number');
      return Number(text.slice(1));
    },
  });
}

/** Seeded games: rules files, and modules with extra turns and dictated moves. */
export function randomGames(count: number) {
  const options = { seed: Number(process.env.SEED ?? 1913), numRuns: Number(process.env.RUNS ?? count) };
  const graphs = fc
    .integer({ min: 2, max: 24 })
    .chain((size) => fc.array(vertex(size), { minLength: size, maxLength: size }));
  const isSmall = (game) =>
    game.space.sections().reduce((sum, { begin, end }) => sum + end - begin, 0) < 2500;
  const rules = randomRules({ moves: true }).filter((text) => isSmall(gameOf(text)));
  return [
    ...fc.sample(rules, options).map((text) => ({ text, game: gameOf(text) })),
    ...fc
      .sample(graphs, options)
      .map((vertices) => ({ text: JSON.stringify(vertices), game: mirroredGame(vertices) })),
  ];
}

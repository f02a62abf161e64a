// Random small impartial placement games, and their penults the slow way.
import fc from 'fast-check';
import { isPenult } from '../../src/analysis/kinds.ts';
import { InputError } from '../../src/index.ts';
import { gameOf, randomRules } from '../random-rules.ts';

/** The texts of rules files with shared tokens that never move, and any other feature of the language. */
export const placementRules = randomRules({ moves: false }).filter((text) => JSON.parse(text).shared);

const goal = fc.constantFrom(
  { connect: ['top', 'bottom'] },
  { connect: ['left', 'right'] },
  { line: 'full', along: 'orthogonal' },
  { line: 3 },
  { line: 3, along: 'diagonal' },
  { square: 'smallest' },
  { square: 'any' },
  { shape: ['XX', 'X?'] },
);

/** Those in which any point may be played and no token undoes a goal. All goals have the same result. */
export const monotoneRules = fc
  .record({
    grid: fc.constantFrom([3, 3], [3, 3], [4, 3], [3, 4], [4, 2], [5, 3], [4, 4]),
    goals: fc.uniqueArray(goal, { minLength: 1, maxLength: 3 }),
    result: fc.constantFrom('win', 'win', 'loss'),
  })
  .map(({ grid, goals, result }) =>
    JSON.stringify({
      shared: true,
      board: { grid },
      drop: 'unlimited',
      goals: goals.map((each) => ({ ...each, result })),
    }),
  )
  .filter((text) => gameOf(text) !== undefined);

/** Every legal arrangement of an impartial placement game. */
export function* arrangementsOf({ diagram }) {
  const { points } = diagram.layout;
  for (let set = 0; set < 2 ** points.length; set++) {
    try {
      yield diagram.arrange(
        points.map((_, point) => ((set >> point) & 1 ? diagram.pieces[0] : undefined)),
        0,
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

export function textsOf(game, positions) {
  return [...positions].map((position) => game.notation.format(position)).sort((a, b) => (a < b ? -1 : 1));
}

export function penultsByDefinition(game) {
  return textsOf(
    game,
    [...arrangementsOf(game)].filter((position) => isPenult(game, position)),
  );
}

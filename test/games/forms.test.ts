// One game in each of its forms. An analysis gives the same answer for all, or says that it cannot know.
import { describe, expect, it } from 'vitest';
import * as library from '../../src/index.ts';

const rules = library.variantOf(
  library.readRules(`
board: { grid: [4, 2] }
setup: { Black: [1, 3, 6], White: [2, 4, 7] }
move: { step: orthogonal }
mills: { line: 3 }
goals: { fewer: 2 }`),
);
/** What an author would write for a game that exists already. */
const descriptionOf = (game) =>
  Object.fromEntries(['start', 'moves', 'key', 'turn', 'players'].map((name) => [name, game[name]]));
const { start, notation, diagram } = rules;
const described = { ...descriptionOf(rules), ...notation };

const positions = new Map([[notation.format(start), start]]);
let arcs = '';
for (const [name, position] of positions) {
  for (const next of rules.moves(position)) {
    positions.set(notation.format(next), next);
    arcs += `"${name}" -> "${notation.format(next)}";\n`;
  }
}

const FORMS = {
  'a module': library.defineGame({ ...described, diagram }),
  'a module without a diagram': library.defineGame(described),
  'a graph': library.variantOf(library.readGraph(`digraph { ${arcs} }`)),
};

const rounded = (data) =>
  JSON.parse(
    JSON.stringify(data, (_, item) => (typeof item === 'number' ? Number(item.toPrecision(9)) : item)),
  );

async function answersFor(game) {
  const table = await library.solve(game);
  const reachable = { reachable: true };
  const graph = await library.buildWinGraph(table, reachable);
  const { byGrundy: _, ...stats } = await library.stats(table, reachable);
  const { won, exceptions } = library.findStayWon(graph);
  const { lowerBound, strict } = await library.findClasses(graph, { timeLimit: 0 });
  const { value, plies, moves: ranked } = await library.probe(table);
  const count = (query) => library.countFound(table, { ...reachable, ...query });
  const sets = await library.findStableSets(
    table,
    await library.buildClassGraph(table, { ...reachable, symmetry: 'none' }),
  );
  return rounded({
    stats,
    probe: [value, plies, ranked.map((move) => [move.value, move.plies])],
    found: [
      await count({ longest: true }),
      await count({ onlyMove: true }),
      await count({ kind: 'mate-in-1' }),
    ],
    freedom: library.measureFreedom(graph),
    stayWon: [won, exceptions],
    chances: await library.finishChances(graph, { cap: 100 }),
    classes: [lowerBound, strict],
    stableSets: [sets.exists, sets.graph.size, sets.graph.targets.length],
    faults: (await library.checkGame(game)).faults,
  });
}

describe('a game from a rules file', async () => {
  const expected = await answersFor(rules);

  it('has moves that spoil a win by a draw, so that the comparison can tell', () => {
    expect(expected.freedom.spoiling.otherDraw).toBeGreaterThan(0);
  });

  it.each(Object.entries(FORMS))('has the same answers as %s', async (_, game) => {
    const unknown = game.diagram ? {} : { allowsCapture: null, otherDraw: null };
    const freedom = { ...expected.freedom, spoiling: { ...expected.freedom.spoiling, ...unknown } };
    expect(await answersFor(game)).toEqual({ ...expected, freedom });
  });
});

it('tells the captures of the rook ending in a module too', async () => {
  const chess = await library.loadGame('chess:KRK');

  const outcome = (position) =>
    chess.moves(position).length === 0 ? chess.ending(position).outcome : undefined;
  const [builtIn, module] = await Promise.all(
    [chess, library.defineGame({ ...descriptionOf(chess), diagram: chess.diagram, outcome })].map(
      async (game) =>
        rounded(
          library.measureFreedom(await library.buildWinGraph(await library.solve(game), { reachable: true })),
        ),
    ),
  );
  expect(builtIn.spoiling.allowsCapture).toBeGreaterThan(1);
  expect(module).toEqual(builtIn);
});

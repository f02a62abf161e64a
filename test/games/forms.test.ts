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
const { start, moves, key, turn, notation, players, diagram } = rules;
const described = { start, moves, key, turn, players, ...notation };

const positions = new Map([[notation.format(start), start]]);
let arcs = '';
for (const [name, position] of positions) {
  for (const next of moves(position)) {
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

  it('has both kinds of drawing move, so that the comparison can tell', () => {
    expect(expected.freedom.spoiling.allowsCapture).toBeGreaterThan(0);
    expect(expected.freedom.spoiling.otherDraw).toBeGreaterThan(0);
  });

  it.each(Object.entries(FORMS))('has the same answers as %s', async (_, game) => {
    const unknown = game.diagram ? {} : { allowsCapture: null, otherDraw: null };
    const freedom = { ...expected.freedom, spoiling: { ...expected.freedom.spoiling, ...unknown } };
    expect(await answersFor(game)).toEqual({ ...expected, freedom });
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reachableByEngine, narrowGameOf, reachByEngine } from '../../src/solve/reachable.ts';
import { walkReachable } from '../../src/analysis/reachable.ts';
import { forEachSelected, imagesOf } from '../../src/analysis/selection.ts';
import { tiersOf } from '../../src/core/space.ts';
import { matrixEngine } from '../../src/engines/matrix/engine.ts';
import { placementEngine } from '../../src/engines/placement/engine.ts';
import { loadGame, openTable, stats } from '../../src/index.ts';
import { gameOf, randomRules } from '../random-rules.ts';

/** The first position on which a reachable set differs from the plain walk's. */
async function firstDifference(game, found) {
  const walked = await walkReachable(game, game.space);
  expect(found.includes === undefined).toBe(walked.includes === undefined);
  for (const section of game.space.sections()) {
    const [marks, expected] = [found.classesOf(section), walked.classesOf(section)];
    for (let index = section.begin; index < section.end; index++) {
      const position = section.positionAt(index);
      const canonical = section.tier.indexOf(position);
      if (canonical !== index && !found.marksRepeats) continue;
      const members = found.includes && marks[index - section.begin] > 0 ? imagesOf(game, position) : [];
      if (
        marks[index - section.begin] !== expected[canonical - section.begin] ||
        members.some((member) => found.includes(member) !== walked.includes(member))
      )
        return game.notation.format(position);
    }
  }
  return undefined;
}

const sizeOf = (game) => tiersOf(game.space).reduce((sum, { size }) => sum + size, 0);

describe.each([
  { engine: matrixEngine, kind: 'by-opponent', moves: true },
  { engine: placementEngine, kind: 'by-occupied', moves: false },
])('the $engine.name engine', ({ engine, kind, moves }) => {
  const takes = (game) =>
    sizeOf(game) < 8000 &&
    tiersOf(game.space).every((tier) => tier.structure.kind === kind && engine.estimate(game, tier));

  it('reaches what the plain walk does under random rules, whether or not the start is symmetric', async () => {
    const starts = new Set();
    await fc.assert(
      fc.asyncProperty(
        randomRules({ moves }).filter((text) => takes(narrowGameOf(gameOf(text)))),
        async (text) => {
          const game = gameOf(text);
          const found = await reachByEngine(game, narrowGameOf(game), engine);
          starts.add(found.includes ? 'lopsided' : 'symmetric');
          expect(await firstDifference(game, found)).toBeUndefined();
        },
      ),
      { seed: 1, numRuns: 70 },
    );
    expect(starts.size).toBe(2);
  });

  it('marks every stuck position under random rules', async () => {
    const seen = { stuck: 0, unmarked: 0 };
    await fc.assert(
      fc.asyncProperty(randomRules({ moves }).map(gameOf).filter(takes), async (game) => {
        for (const section of game.space.sections()) {
          for (const [at, mark] of (await engine.markStuck(section)).entries()) {
            if (section.tier.positionAt(section.begin + at) === undefined) continue;
            const position = section.positionAt(section.begin + at);
            const isStuck = game.moves(position).length === 0 && game.ending(position).stuck;
            if (isStuck) expect(mark, game.notation.format(position)).toBe(1);
            seen.stuck += Number(isStuck);
            seen.unmarked += 1 - mark;
          }
        }
      }),
      { seed: 1, numRuns: 16 },
    );
    expect(Math.min(seen.stuck, seen.unmarked)).toBeGreaterThan(100);
  });
});

describe('reachable positions', () => {
  it.each(['three-mens-morris', 'achi', 'connect-four:width=4,height=3', 'notakto'])(
    'are those of the plain walk in %s',
    async (name) => {
      const game = await loadGame(name);
      expect(await firstDifference(game, await reachableByEngine(game))).toBeUndefined();
    },
  );

  it('are those of the plain walk where the matrix has several strips', async () => {
    const game = gameOf(`{ format: 1, board: { grid: [17, 2] }, move: { step: horizontal },
      setup: { Black: [a1], White: [b2, p2, q1] }, goals: [{ line: 3 }] }`);
    const found = await reachByEngine(game, narrowGameOf(game), matrixEngine);
    expect(await firstDifference(game, found)).toBeUndefined();
  });

  it.each([{}, { reachable: true }])(
    'are counted in bulk as they are one by one, with %j',
    async (selection) => {
      const table = await openTable(await loadGame('three-mens-morris'));
      const counts = { win: 0, loss: 0, draw: 0 };
      await forEachSelected(table, selection, (index, weight, { values }) => {
        counts[values.palette[values.symbols[index]].value] += weight;
      });
      expect(await stats(table, selection)).toMatchObject(counts);
    },
  );
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { countArrangements } from '../../src/engines/compiled/arrangements.ts';
import { canCompile } from '../../src/compile/compilation.ts';
import { CompiledRules } from '../../src/compile/compiled-rules.ts';
import { valueOfUtility16 } from '../../src/core/ordering.ts';
import { ReachedSpace } from '../../src/engines/compiled/space.ts';
import { checkGame, openTable, stats } from '../../src/index.ts';
import * as node from '../../src/node/index.ts';
import { programOf } from '../../src/program/source.ts';
import { hasGoals, hasNormalPlay } from '../../src/program/program.ts';
import { SolvingTable } from '../../src/solve/solving-table.ts';
import { randomPieceRules } from '../random-pieces.ts';
import { gameOf, randomRules } from '../random-rules.ts';

const settings = (runs: number) => ({
  seed: Number(process.env.SEED ?? 2027),
  numRuns: Number(process.env.RUNS ?? runs),
  endOnFailure: true,
});

/** The same game, with nothing to compile. */
const plainTwin = (game) => ({ ...game.plain(), identity: undefined });

function randomPositions(game, count: number) {
  const [random, positions] = [new Random(1), []];
  for (let position = game.start; positions.length < count;) {
    positions.push(position);
    const moves = game.moves(position);
    position = moves.length === 0 || positions.length % 16 === 0 ? game.start : random.pick(moves);
  }
  return positions;
}

/** Up to `most` positions that play reaches, and whether those are all. */
function reached(game, most: number) {
  const found = new Map([[game.key(game.start), game.start]]);
  for (const position of found.values()) {
    for (const next of game.moves(position)) found.set(game.key(next), next);
    if (found.size > most) return undefined;
  }
  return [...found.values()];
}

/** Returns how many moves it compared. */
function expectSameMoves(game): number {
  const found = programOf(game);
  if (!canCompile(found.facts.index())) return 0;
  const compiled = new CompiledRules(found, found.facts.index().symmetries.slice(0, 1));
  const merged = new CompiledRules(found);
  const keyOf = (position) => compiled.keyOf(found.translate(position)).slice();
  // A game of tokens says no more of the opening than its ban needs.
  const spelled = (key) =>
    JSON.stringify({ ...compiled.positionAt(key, 0), ...(game.space && { counters: 0 }) });
  let compared = 0;
  for (const position of randomPositions(game, 48)) {
    const [text, moves, translated] = [
      game.notation.format(position),
      game.plain().moves(position),
      found.translate(position),
    ];
    expect(game.moves(position).map(game.key).sort(), text).toEqual(moves.map(game.key).sort());
    expect(compiled.positionAt(keyOf(position), 0), text).toEqual(translated);
    const entries = compiled.expand(keyOf(position), 0);
    if (typeof entries === 'number') {
      expect([moves.length, valueOfUtility16(entries).value], text).toEqual([
        0,
        game.ending(position).outcome,
      ]);
      continue;
    }
    const keys = Array.from({ length: entries.length / (compiled.width + 2) }, (_, i) =>
      entries.slice(i * (compiled.width + 2)).slice(0, compiled.width),
    );
    expect(new Set(keys.map(spelled)), text).toEqual(new Set(moves.map((next) => spelled(keyOf(next)))));
    const level = merged.levelOf(merged.keyOf(translated));
    for (const next of moves)
      expect(merged.levelOf(merged.keyOf(found.translate(next))), text).toBeGreaterThanOrEqual(level);
    compared += moves.length;
  }
  return compared;
}

describe('compiled rules', () => {
  it.each([
    ['pieces', randomPieceRules(), 40],
    ['pieces on large boards', randomPieceRules({ wide: true }), 8],
    ['identical tokens', randomRules({ moves: true }), 20],
    ['tokens that stay put', randomRules({ moves: false }), 20],
  ])(
    'have the moves and endings of the plain generator, and never lower the level, for %s',
    (_, rules, runs) => {
      let compared = 0;
      fc.assert(
        fc.property(rules, (text) => void (compared += expectSameMoves(gameOf(text)))),
        settings(runs),
      );
      expect(compared).toBeGreaterThan(1000);
    },
  );
});

describe('random games with pieces', () => {
  it('have sound symmetries and notation', async () => {
    await fc.assert(
      fc.asyncProperty(randomPieceRules(), async (text) => {
        expect((await checkGame(gameOf(text), { positions: 25, maxPositions: 25 })).faults).toEqual([]);
      }),
      settings(40),
    );
  });
});

describe('the compiled engine', () => {
  it('agrees with the general engine, whichever positions its table holds', async () => {
    const seen = { all: 0, reachable: 0, undecided: 0 };
    await fc.assert(
      fc.asyncProperty(randomPieceRules(), async (text) => {
        const game = gameOf(text);
        const [rules, positions] = [programOf(game), reached(game, 1500)];
        if (!positions || game.space || !canCompile(rules.facts.index())) return;
        const plain = await openTable(plainTwin(game));
        const fits = {
          reachable: true,
          all: countArrangements(new CompiledRules(rules)) < 20_000,
          undecided: hasGoals(rules.program) && !hasNormalPlay(rules.program),
        };
        for (const coverage of Object.keys(seen).filter((one) => fits[one])) {
          const table = new SolvingTable(game, await ReachedSpace.open(game, rules, { coverage }), {});
          for (const position of positions) {
            const [value, expected] = [await table.value(position), await plain.value(position)];
            if (JSON.stringify({ ...value, counter: 0 }) !== JSON.stringify({ ...expected, counter: 0 }))
              expect({ coverage, position: game.notation.format(position), ...value }).toEqual({
                coverage,
                position: game.notation.format(position),
                ...expected,
              });
          }
          if (coverage !== 'undecided')
            expect(await stats(table, { reachable: true })).toEqual(await stats(plain));
          seen[coverage] += positions.length;
        }
      }),
      settings(160),
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(1000);
  });

  it('answers for a legal position that play never reaches', async () => {
    const game = await node.loadGame('clobber:width=4,height=3');
    const [table, plain] = [await openTable(game), await openTable(plainTwin(game))];
    for (const text of ['WWBB/WWBB/.... W', 'WWWB/B..B/WBB. B', 'WWBB/WWBB/...B B']) {
      const position = game.notation.parse(text);
      expect(table.space.tierOf(position)).toBeUndefined();
      expect(await table.value(position)).toEqual(await plain.value(position));
    }
  });

  it('counts what play reaches, when it is supervised with the options of a solve', async () => {
    const [game, options] = [await node.loadGame('clobber:width=4,height=3'), { threads: 2, save: false }];
    const counts = await stats(await node.openTable(game, options), {}, options);
    expect(counts).toEqual({ ...(await stats(await openTable(plainTwin(game)))), coverage: 'reachable' });
  });

  it('gives the same table on two threads', async () => {
    const game = await node.loadGame('breakthrough:width=3,height=5');
    const [one, two] = await Promise.all(
      [1, 2].map((threads) =>
        node.openTable(game, { threads, save: false, store: { open: () => undefined } }),
      ),
    );
    expect(two.space.sections().map(({ end }) => end)).toEqual(one.space.sections().map(({ end }) => end));
    for (const [i, { tier }] of one.space.sections().entries()) {
      const other = two.space.sections()[i].tier;
      const [a, b] = [await one.tierValues(tier), await two.tierValues(other)];
      expect([b.palette, Buffer.compare(a.symbols, b.symbols)]).toEqual([a.palette, 0]);
    }
  });
});

import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CompiledRules } from '../../src/compile/compiled-rules.ts';
import { utility16Of } from '../../src/core/ordering.ts';
import { inSolvingOrder, tiersOf } from '../../src/core/space.ts';
import { materialEngine } from '../../src/engines/material/engine.ts';
import {
  find,
  loadGame,
  memoryStore,
  openTable,
  prove,
  solve,
  stats,
  tableChooser,
  verify,
} from '../../src/index.ts';
import { nodeThreads } from '../../src/node/machine.ts';
import { programOf } from '../../src/program/source.ts';
import { MaterialTier } from '../../src/spaces/material/tier.ts';
import { wholeSpaceOf } from '../../src/spaces/material/whole-space.ts';
import { fingerprintOf } from '../../src/store/fingerprint.ts';
import { buildWinGraph } from '../../src/studies/progress/build-graph.ts';
import { findStayWon } from '../../src/studies/progress/stay-won.ts';
import { randomPieceRules } from '../random-pieces.ts';
import { gameOf } from '../random-rules.ts';
import { shelfOf } from '../store/shelf.ts';
import { byMaterial, windingGame } from './material-games.ts';
import { expectAgreement } from './twins.ts';

const MOST_INDEXES = Number(process.env.SIZE ?? 1500);
const CHECKERS = 'checkers:width=8,height=8,rows=3';

/** Compares two tables on the first positions that play reaches. */
async function expectSameValues(game, table, other, most = 200) {
  const found = new Map([[game.key(game.start), game.start]]);
  for (const position of found.values()) {
    const [own, expected] = [await table.value(position), await other.value(position)];
    if (['value', 'plies', 'grundy', 'unlimited'].some((key) => own[key] !== expected[key]))
      expect(own, game.notation.format(position)).toEqual(expected);
    if (found.size < most) for (const next of game.moves(position)) found.set(game.key(next), next);
  }
}

/** Capture the king, on so few points that most placings of the kings decide at once. */
const KINGS = `
board: { grid: [3, 3] }
pieces:
  king: { move: { step: king, capture: landed } }
  wazir: { move: { step: orthogonal, capture: landed } }
setup: k.w/.../W.K
captured: hand
move: { drop: hand }
goals: { lost: king }
`;

describe('the index by material', () => {
  it('gives the values of exploring and of the general engine, on random rules', async () => {
    let tiers = 0;
    await fc.assert(
      fc.asyncProperty(randomPieceRules(), async (text) => {
        const game = gameOf(text);
        const indexed = byMaterial(game, MOST_INDEXES);
        if (!indexed) return;
        tiers += await expectAgreement(indexed, materialEngine, 'material');
        await expectSameValues(game, await openTable(indexed), await openTable(game));
      }),
      { seed: Number(process.env.SEED ?? 2027), numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true },
    );
    expect(tiers).toBeGreaterThan(10);
  });

  it.each([
    ['stacks', 'gobblet-gobblers:material=SSLvL'],
    ['hands and promotion', 'dobutsu:material=LCvL'],
    ['royal pieces within bounds', 'xiangqi:material=KBvKA'],
  ])('gives the values of the general engine with %s', async (_, name) => {
    expect(await expectAgreement(await loadGame(name), materialEngine, 'material')).toBeGreaterThan(0);
  });

  it('counts each arrangement once, and each class', async () => {
    const game = await loadGame('gobblet-gobblers:material=LLvS');
    const table = await openTable(game);
    const found = [];
    for await (const { position } of find(table)) found.push(game.key(position));
    // The large pieces are on two of nine points, and the small one is anywhere.
    expect([found.length, new Set(found).size, (await stats(table)).positions]).toEqual([648, 648, 648]);
    // By Burnside's lemma: (324 + 4 × 18 + 4) / 8 for each side to move.
    expect((await stats(table, { classes: true })).positions).toBe(100);
  });

  it('has the known counts of an ending of checkers, on two threads', async () => {
    const table = await openTable(await loadGame(`${CHECKERS},material=KMvKM`), { threads: nodeThreads(2) });
    expect(await stats(table)).toMatchObject({
      positions: 1_322_400,
      win: 323_544,
      loss: 28_244,
      longestWin: 103,
    });
  });

  it('takes two bytes for a position where a game is very long', async () => {
    const game = windingGame();
    const table = await openTable(game);
    const loaded = await table.load();
    expect(
      inSolvingOrder(tiersOf(game.space)).map((tier) => loaded.tierValues(tier).symbols.BYTES_PER_ELEMENT),
    ).toContain(2);
    expect(await expectAgreement(game, materialEngine, 'material')).toBeGreaterThan(0);
  });

  it('agrees with the general engine under a quiet limit', async () => {
    const game = await loadGame('checkers:material=KKvK,quiet-limit=6');
    const [fast, general] = [await openTable(game), await openTable(game, { engine: 'general' })];
    expect(await stats(fast)).toEqual(await stats(general));
    await expectSameValues(game, fast, general);
  });

  it('leaves out the placings that decide at once, and solves them after all if a move needs one', async () => {
    const game = gameOf(KINGS);
    const space = wholeSpaceOf(game, 0);
    const tier = space.tierOf(game.start);
    expect(space.coverage).toBe('contested');
    const [narrowed, explored] = [await openTable({ ...game, space }), await openTable(game)];
    await expectSameValues(game, narrowed, explored, 1000);
    const fewer = new MaterialTier(
      tier.space,
      '',
      { ...tier.plan, leadClasses: tier.plan.leadClasses.slice(1) },
      [],
    );
    const { palette, symbols } = await (
      await materialEngine.open({ count: 1 })
    ).solve({ tier: fewer, tick() {} });
    for (let index = 0; index < fewer.size; index += 7)
      expect(palette[symbols[index]]).toEqual(await narrowed.value(fewer.positionAt(index)));
  });

  it('takes for won at once just the positions that are, with a goal that a reply can undo', async () => {
    const game = await loadGame('dobutsu:material=LGCvLE');
    const [[tier], rules] = [tiersOf(game.space), new CompiledRules(programOf(game))];
    const isLost = (position) =>
      game.moves(position).length === 0 &&
      !game.ending(position).stuck &&
      game.ending(position).outcome === 'loss';
    for (let index = 0; index < tier.size; index += 7919) {
      const position = tier.positionAt(index);
      const isWon = rules.evidentUtility(position) === utility16Of({ value: 'win', plies: 1 });
      expect(isWon, game.notation.format(position)).toBe(game.moves(position).some(isLost));
    }
  });

  it('of stored tables is unchanged', async () => {
    const pins = [];
    for (const name of [
      `${CHECKERS},material=KMvM`,
      'xiangqi:material=KPvKA',
      'gobblet-gobblers:material=SSLvL',
      'dobutsu:material=LCvLG',
    ]) {
      const game = await loadGame(name);
      const [tier] = tiersOf(game.space);
      const positions = [...Array(50).keys()].map((step) =>
        tier.positionAt(Math.floor((step * tier.size) / 50)),
      );
      const fingerprint = programOf(game).hasFirstFormat() && fingerprintOf(tier);
      const text = JSON.stringify([
        fingerprint,
        positions.map((one) => one && [one.side, one.sets, one.hands]),
      ]);
      pins.push(createHash('sha256').update(text).digest('hex').slice(0, 12));
    }
    expect(pins).toEqual(['60c09090781f', '632200015a10', 'b053be8ebb9a', '8e8df7b48590']);
  });
});

describe('a whole game in the index by material', () => {
  const rules = `
board: { grid: 3 }
pieces: { man: { move: { step: orthogonal, capture: landed } } }
setup: { Black: [a1, b1], White: c3 }
goals: { fewer: 1 }
`;

  it('is found and verified by a run that does not ask for that index', async () => {
    const [game, { options }] = [gameOf(rules), shelfOf()];
    const counts = await stats(await solve(game, options({ engine: 'material' })));
    expect(await stats(await openTable(game, options()))).toEqual(counts);
    expect(await verify(game, options())).toMatchObject({ sound: true, complete: true });
  });

  it('says that it lacks the materials with which the game is over, if play leads to any', async () => {
    const coverageOf = async (text) =>
      (await stats(await openTable(gameOf(text), { engine: 'material' }))).coverage;
    expect(await coverageOf(rules)).toBe('contested');
    expect(await coverageOf(rules.replace(', capture: landed', ''))).toBeUndefined();
  });
});

describe('an ending', () => {
  it.each([
    ['KXvK', 'has "X" where the first player\'s letters are M and K'],
    ['KK', 'needs the first player\'s letters, a "v" and the second\'s'],
    ['KKKKvK', 'cannot arise'],
  ])('is refused as %s', async (material, reason) => {
    await expect(loadGame(`checkers:material=${material}`)).rejects.toThrow(reason);
  });

  it('of identical tokens is a part of their table', async () => {
    const table = await openTable(await loadGame('three-mens-morris'));
    const { pieces } = table.game.diagram;
    const ending = await loadGame(
      `three-mens-morris:material=${pieces.map(({ letter }) => letter.repeat(3)).join('v')}`,
    );
    expect(await stats(await openTable(ending))).toEqual(await stats(table, { phase: 'move' }));
  });

  it('can be studied where the game ends with the loss of a piece', async () => {
    const table = await openTable(await loadGame('dobutsu:material=LvL'));
    const { win } = await stats(table);
    expect(findStayWon(await buildWinGraph(table)).won).toBe(win);
  });

  it('is all that a position with few pieces has solved and stored', async () => {
    const [game, store, solved] = [await loadGame(CHECKERS), memoryStore(), []];
    const position = game.notation.parse('B:WK27:BK10,K15');
    const onPlan = ({ tiers }) => solved.push(...tiers.map(({ name }) => name));
    const table = await tableChooser(game, { store, onPlan })(position);
    expect((await table.value(position)).value).toBe('win');
    expect(new Set(solved)).toEqual(new Set(['KKv-second', 'KKvK', 'Kv-second', 'KvK']));
    const ending = await loadGame(`${CHECKERS},material=KKvK`);
    expect(await verify(ending, { store, sample: 200 })).toMatchObject({ sound: true, complete: true });
  });

  it('ends the lines of a search, which then proves a draw by endless play', async () => {
    // The root has too many pieces for an ending, until White has taken three.
    const game = await loadGame(CHECKERS);
    const position = game.notation.parse('W:WK29,K32:BK1,K5,25,18,11');
    expect(await prove(game, position, { timeLimit: 20 })).toMatchObject({ value: 'draw' });
  });
});

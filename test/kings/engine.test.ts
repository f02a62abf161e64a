import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { imagesOf } from '../../src/analysis/selection.ts';
import { stats } from '../../src/analysis/stats.ts';
import { variantOf } from '../../src/core/definition.ts';
import { compareValues } from '../../src/core/ordering.ts';
import { inSolvingOrder, tiersOf } from '../../src/core/space.ts';
import { backUp, makeValue } from '../../src/core/value.ts';
import { kingsEngine } from '../../src/engines/kings/engine.ts';
import { loadGame, openTable } from '../../src/index.ts';
import * as node from '../../src/node/index.ts';
import { Interpreter } from '../../src/program/interpreter.ts';
import { programOf } from '../../src/program/source.ts';
import { readRules } from '../../src/rules/read.ts';
import { scratchFolder } from '../command-line.ts';
import { expectAgreement, firstDifference } from '../engines/twins.ts';
import { randomKingGame } from './random-rules.ts';

const SMALL = [
  [3, 3],
  [4, 3],
  [3, 4],
];
const MEDIUM = [
  [4, 4],
  [5, 4],
  [5, 5],
  [6, 3],
];
const LARGE = [
  [8, 8],
  [9, 8],
  [11, 11],
  [12, 12],
];
const FOUR_MEN = ['KABvK', 'KAvKB', 'KAAvK', 'KBvKB', 'KPvKA', 'KAvKP', 'KPvKP', 'KvKPP'];
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed + 1);

function randomEnding(seed: number, sizes, endings = FOUR_MEN, options = {}) {
  const { text, material } = randomKingGame(seed, sizes, endings);
  return variantOf(readRules(text), { material, ...options });
}

const kindsIn = (game) => new Set(inSolvingOrder(tiersOf(game.space)).map(({ structure }) => structure.kind));

/** Puts the pieces of the start on random points, and has the interpreter say what is legal and what follows. */
async function expectBestMoves(game, count: number) {
  const [table, plain, random] = [await openTable(game), game.plain(), new Random(1)];
  const { program } = programOf(game);
  const interpreter = new Interpreter(program);
  const [{ tier }] = game.space.sections();
  const { rules } = tier.structure.tier;
  const { men } = rules.arrangementOf(game.start);
  for (let tries = 0; tries < count; tries++) {
    const placed = men.map((man) => {
      const { points } = rules.typeOf(man >> 8);
      return (man & ~255) | points[random.below(points.length)];
    });
    if (new Set(placed.map((man) => man & 255)).size < men.length) continue;
    const position = rules.positionOf(placed, random.below(2));
    const text = game.notation.format(position);
    expect(tier.positionAt(tier.indexOf(position)) !== undefined, text).toBe(interpreter.isLegal(position));
    if (!interpreter.isLegal(position)) continue;
    const values = [];
    for (const next of plain.moves(position)) values.push(backUp(await table.value(next)));
    const best = values.sort(compareValues)[0] ?? makeValue(plain.ending(position).outcome, 0);
    expect(await table.value(position), text).toEqual(best);
  }
}

describe('random games of two kings', () => {
  it.each(seeds(8))('have the values of the general engine, with seed %i', async (seed) => {
    const game = randomEnding(seed, SMALL);
    expect(kindsIn(game)).toEqual(new Set(['kings']));
    expect(await expectAgreement(game, kingsEngine, 'kings')).toBeGreaterThan(1);
  });

  it.each(seeds(12))('give a position the value of its best move, with seed %i', (seed) =>
    expectBestMoves(randomEnding(100 + seed, MEDIUM), 120),
  );

  it.each(seeds(4))('do so on large boards, with seed %i', (seed) =>
    expectBestMoves(randomEnding(200 + seed, [LARGE[seed % LARGE.length]], ['KAvK', 'KvKP']), 60),
  );

  it.each(seeds(4))('list each position once, and count it once, with seed %i', async (seed) => {
    const game = randomEnding(300 + seed, [[3, 3]]);
    const keys = [];
    for (const section of game.space.sections())
      for (let index = section.begin; index < section.end; index++) {
        if (!section.tier.positionAt(index) || section.classSize(index) === 0) continue;
        const images = imagesOf(game, section.positionAt(index));
        expect(images.length).toBe(section.classSize(index));
        keys.push(...images.map((image) => game.key(image)));
      }
    expect(new Set(keys).size).toBe(keys.length);
    expect((await stats(await openTable(game))).positions).toBe(keys.length);
  });

  it.each(seeds(3))('have the same values in shards, with seed %i', async (seed) => {
    const game = randomEnding(400 + seed, [[4, 4]]);
    const [[tier], planned] = [tiersOf(game.space), []];
    const shardSize = tier.size / 2;
    const onPlan = ({ tiers }) => planned.push(tiers.at(-1));
    const sharded = await node.openTable(game, { tables: scratchFolder(), shardSize, threads: 1, onPlan });
    const whole = await openTable(game);
    expect(firstDifference(await sharded.tierValues(tier), await whole.tierValues(tier))).toBe(-1);
    expect(planned).toMatchObject([{ engine: 'chess', shardSize }]);
  });

  it.each(seeds(3))(
    'have the values of the general engine under a quiet limit, with seed %i',
    async (seed) => {
      const game = randomEnding(500 + seed, [[3, 4]], ['KPvKA', 'KAvKP', 'KAvKB'], { 'quiet-limit': 4 });
      const [tier] = tiersOf(game.space);
      const [fast, general] = [
        await openTable(game, { engine: 'chess' }),
        await openTable(game, { engine: 'general' }),
      ];
      expect(firstDifference(await fast.tierValues(tier), await general.tierValues(tier))).toBe(-1);
    },
  );
});

describe('rules that do not fit', () => {
  const rulesWith = (rook, more = {}, king = { betza: 'K' }) =>
    readRules(
      JSON.stringify({
        board: { grid: 4 },
        pieces: { king: { royal: true, move: king }, rook: { move: rook }, ferz: { move: { betza: 'F' } } },
        setup: { Black: { king: 'a1' }, White: { king: 'c4' } },
        spare: 1,
        ...more,
      }),
    );
  const kindOf = (rules, material) => tiersOf(variantOf(rules, { material }).space)[0].structure.kind;
  const ROOK = { betza: 'R' };

  it.each([
    ['a goal', ROOK, { goals: { reach: 'far-row', piece: 'rook' } }],
    ['a stalemate that wins', ROOK, { stuck: 'win' }],
    ['passes', ROOK, { pass: 'forced' }],
    ['captures into the hand', ROOK, { captured: 'hand' }],
    ['a condition on every turn', ROOK, { leaving: 'count(own & a2) == 0' }],
    ['a king that slides', ROOK, {}, { betza: 'R2' }],
    ['a compulsory capture', [{ betza: 'mR' }, { betza: 'cR', compulsory: true }], {}],
    ['a second step', { step: 'orthogonal', again: 'may' }, {}],
    ['a capture of its own side', { step: 'orthogonal', onto: ['empty', 'own'] }, {}],
    ['a push', { push: 'orthogonal' }, {}],
  ])('are left to the other index where they have %s', (_, rook, more, king) => {
    expect(kindOf(rulesWith(rook, more, king), 'KRvK')).not.toBe('kings');
  });

  it('spoil only the endings that have the piece', () => {
    const rules = rulesWith({ step: 'orthogonal', again: 'may' });
    expect(['KFvK', 'KFvKR'].map((material) => kindOf(rules, material) === 'kings')).toEqual([true, false]);
  });
});

describe('fairy chess', () => {
  it.each([
    [3, 7],
    [4, 14],
    [5, 13],
    [6, 22],
  ])('mates with bishop and knight on %i by %i', async (size, moves) => {
    const game = await loadGame(`fairy-chess:width=${size},height=${size},material=KBNvK`);
    expect((await stats(await openTable(game))).longestWin).toBe(2 * moves - 1);
  });

  it('counts as the built-in chess does', async () => {
    const [fairy, chess] = [await loadGame('fairy-chess:material=KRvKN'), await loadGame('chess:KRvKN')];
    expect(await stats(await openTable(fairy))).toEqual(await stats(await openTable(chess)));
  });
});

// Small legal rules that are easy to get wrong. Each value was worked out by hand, and every engine must find it.
import { describe, expect, it } from 'vitest';
import { withQuietLimit } from '../../src/core/quiet-limit.ts';
import { openTable, readRules, variantOf } from '../../src/index.ts';
import { programOf } from '../../src/program/source.ts';
import { prove } from '../../src/search/prover.ts';
import { graphOf } from '../program/checks.ts';

const gameOf = (text: string) => variantOf(readRules(`{ ${text} }`, 'g.yaml'));
const HOLES = 'pieces: { man: {}, hole: { neutral: true } }, goals: { fewer: 1 }, stuck: draw';
const FORKED = 'setup: { Black: a, White: e }, move: { slide: edges, capture: landed }, goals: { reach: d }';
const forked = (edges: string) => `board: { points: [a, b, c, d, e, f], edges: [${edges}] }, ${FORKED}`;

describe('every engine finds the value', () => {
  it.each([
    ['where lines share a segment', forked('a-b-c-d, e-b-c-f'), 'win', 1],
    [
      'where a condition covers a blocked point',
      'board: { grid: 3, blocked: centre }, move: { drop: stock, when: { empty: all } }',
      'win',
      1,
    ],
    [
      'where a goal covers a blocked point',
      'board: { grid: 3, blocked: centre }, move: { drop: stock }, goals: { pattern: { own: a1, empty: { row: 2 } } }',
      'win',
      1,
    ],
    [
      'where a piece may go on hopping without capturing',
      'board: { grid: [5, 1] }, setup: { Black: [a1, b1], White: e1 }, move: { hop: orthogonal, capture: { target: jumped, only: enemy }, again: may }',
      'win',
      1,
    ],
    [
      'where a mill is completed before then',
      `board: { grid: [5, 1] }, ${HOLES}, setup: { Black: [a1, c1], White: e1 }, move: { step: left, then: { drop: stock, piece: hole } }, mills: { line: 2 }`,
      'win',
      1,
    ],
    [
      'where a dropped shape completes a mill',
      `board: { grid: [5, 1] }, ${HOLES}, setup: { Black: e1, White: d1 }, move: { drop: stock, shape: [XX] }, mills: { line: 2 }`,
      'win',
      1,
    ],
    [
      'where a pushed piece completes a mill',
      `board: { grid: [6, 1] }, ${HOLES}, setup: { Black: { man: [a1, c1, e1] }, hole: b1, White: f1 }, move: { push: right, from: a1 }, mills: { line: 2 }`,
      'win',
      1,
    ],
    [
      'where a piece in a mill only shoots',
      `board: { grid: [4, 2] }, ${HOLES}, setup: { Black: [a1, b1], White: d2 }, move: { step: up, shoot: hole }, mills: { line: 2, along: horizontal }`,
      'draw',
      null,
    ],
    [
      'where an opening follows a swap',
      'board: { grid: [3, 1] }, swap: true, move: [{ drop: stock, opening: true }, { drop: stock, convert: adjacent, opening: false }], goals: { line: 2 }',
      'loss',
      4,
    ],
    [
      'where a kind that removes is absent',
      'board: { grid: [3, 1] }, pieces: { man: {}, sniper: { move: { remove: enemy } } }, setup: { Black: { man: a1 }, White: { man: c1 } }',
      'loss',
      0,
    ],
    [
      'where a kind that turns the board is absent',
      'board: { grid: 2 }, pieces: { man: {}, crank: { move: { rotate: [all] } } }, setup: { Black: { man: a1 } }',
      'loss',
      0,
    ],
    [
      'where only a goal that draws saves the game',
      'board: { grid: [4, 1] }, setup: { Black: 2, White: 4 }, move: { step: horizontal, capture: landed }, goals: { reach: 1, result: draw }',
      'draw',
      null,
    ],
  ])('%s', async (_, rules, value, plies) => {
    const game = gameOf(rules);
    for (const engine of [undefined, 'general']) {
      expect(await (await openTable(game, { engine })).value(game.start)).toMatchObject({
        value,
        ...(plies !== null && { plies }),
      });
      expect(
        await prove(game, game.start, { engine, useTables: false, tableBytes: 2 ** 16, timeLimit: 5 }),
      ).toMatchObject({ value });
    }
  });
});

describe('a table has the values of the general engine throughout', () => {
  const KINGS =
    'board: { grid: 3 }, pieces: { king: { royal: true }, man: {} }, setup: { Black: { king: a1, man: b1 }, White: { king: c3 } }';

  it.each([
    [
      'where a royal piece can leave the board',
      '[{ step: orthogonal, onto: [empty, enemy] }, { step: forward, off: true, piece: king }]',
    ],
    [
      'where a royal piece can be taken in answer to a check',
      '[{ step: orthogonal, onto: [empty, enemy] }, { step: knight, onto: enemy, if: in-check }]',
    ],
  ])('%s', async (_, move) => {
    const game = gameOf(`${KINGS}, move: ${move}`);
    const [table, plain] = [await openTable(game), await openTable(game, { engine: 'general' })];
    const values = (one) =>
      Promise.all(graphOf(game, 5000).expanded.map(({ position }) => one.value(position)));
    expect(await values(table)).toEqual(await values(plain));
  });
});

describe('what is derived from the rules', () => {
  it('lets the index by material serve two like armies of two kinds', async () => {
    const game = gameOf(
      'board: { grid: [2, 4] }, pieces: [ace, bee], setup: { Black: { ace: 6, bee: 8 }, White: { ace: 2, bee: 3 } }, move: { step: orthogonal }, goals: { line: 2, along: horizontal }',
    );
    const [table, plain] = [await openTable(game, { engine: 'material' }), await openTable(game)];
    const values = (one) =>
      Promise.all(graphOf(game, 500).expanded.map(({ position }) => one.value(position)));
    expect(await values(table)).toEqual(await values(plain));
  });

  it('tells apart boards whose lines have the same segments', () => {
    expect(gameOf(forked('a-b-c-d, e-b-c-f')).identity).not.toBe(gameOf(forked('a-b-c-f, e-b-c-d')).identity);
  });

  it.each([
    'capture: { target: jumped, only: enemy }',
    'capture: { target: jumped, only: own - own }',
    'capture: jumped, leave: token',
  ])('does not take hops with { %s } for an end of play', (effect) => {
    const game = gameOf(
      `board: { grid: [3, 2] }, setup: { Black: [a1, b1], White: [a2, b2] }, move: { hop: orthogonal, ${effect} }`,
    );
    expect(programOf(game).facts.mustEnd()).toBe(false);
  });

  it('resets the clock at a step that a region makes final', async () => {
    const rules =
      'board: { grid: [2, 4] }, setup: { Black: a1, White: b4 }, move: { step: vertical, to: { not: home-row } }, goals: { reach: { rank: 3 } }';
    const game = withQuietLimit(gameOf(rules), 1);
    expect(await (await openTable(game)).value(game.start)).toMatchObject({ value: 'win' });
  });

  it('accepts a start at which a royal piece can be taken only after the opening', () => {
    const game = gameOf(
      'board: { grid: [4, 1] }, pieces: { king: { royal: true } }, setup: .BW., move: [{ step: orthogonal }, { step: orthogonal, capture: landed, opening: false }]',
    );
    expect(game.notation.parse('.BW. B')).toEqual(game.start);
  });
});

describe('rules that cannot be played', () => {
  it('are refused at the removal of what the game does not have', () => {
    expect(() =>
      gameOf('board: { grid: [3, 1] }, setup: { Black: a1, White: c1 }, move: { remove: neutral }'),
    ).toThrow(/^g.yaml:1:\d+: the game has no such piece/);
  });

  it('are refused where a turn has endless dead ends', async () => {
    const game = gameOf(
      'board: { grid: 6 }, setup: { Black: a1, White: f6 }, move: { step: king, again: may, then: { hop: king, capture: jumped, over: own } }',
    );
    await expect(openTable(game)).rejects.toThrow('ways to play a turn');
  });
});

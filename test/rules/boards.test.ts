// Triangles and hexagons of hexagons, layers, blocks and the gaps between cells.
import { describe, expect, it } from 'vitest';
import { readRules, solve, stats, variantOf } from '../../src/index.ts';
import { findPoint } from '../../src/rules/diagram.ts';
import { rulesOf } from '../../src/rules/tokens/game.ts';
import { bothWays, relationOf } from '../../src/program/geometry.ts';
import { directionsAt } from '../../src/rules/language/views.ts';
import { compileBoard } from '../../src/rules/language/compile-board.ts';
import { regionAt } from '../../src/rules/language/regions.ts';

function neighboursOf(board) {
  const { points } = board.layout;
  return bothWays(relationOf(points.length, directionsAt(board, new Set(points.keys()), 'edges', [])));
}

const gameOf = (text) => variantOf(readRules(text, 'g.yaml'));
const boardOf = (field) => compileBoard(field, () => []);
const movesOf = ({ notation, start, ...game }) =>
  game.moves(start).map((to) => notation.formatMove(start, to));

describe('a board', () => {
  const BOARDS = [
    [{ triangle: 1 }, 1, 1],
    [{ triangle: 5 }, 15, 6],
    [{ hexagon: 3 }, 19, 12],
    [{ grid: 3, layers: 3 }, 27, 48],
    [{ grid: [3, 2], layers: 3 }, 18, 16],
    [{ triangle: 3, layers: 2 }, 12, 12],
    [{ grid: 3, between: true }, 25, 8],
    [{ grid: 6, blocks: 3 }, 36, 8],
    [{ grid: 6, blocks: [2, 3] }, 36, 4],
  ];

  it.each(BOARDS)(
    '%j has %i points and %i symmetries, which keep neighbours together',
    (field, size, count) => {
      const board = boardOf(field);
      const neighbours = neighboursOf(board);
      expect([board.layout.points.length, board.symmetries.length]).toEqual([size, count]);
      for (const image of board.symmetries)
        neighbours.forEach((others, point) =>
          expect(new Set(others.map((other) => image[other]))).toEqual(new Set(neighbours[image[point]])),
        );
    },
  );

  it.each(BOARDS)('%j finds each point by its name', (field) => {
    const { layout } = boardOf(field);
    expect(layout.points.map(({ name }) => findPoint(layout, name))).toEqual([...layout.points.keys()]);
  });

  it.each([
    [{ triangle: 3 }, 'left', '1 2 4'],
    [{ triangle: 3 }, 'right', '1 3 6'],
    [{ triangle: 3 }, 'corners', '1 4 6'],
    [{ triangle: 3 }, ['a1', 'c3'], '1 4'],
    [{ triangle: 4 }, 'centre', '5'],
    [{ hexagon: 2 }, 'top-left', '1 3'],
    [{ hexagon: 2 }, 'bottom-right', '5 7'],
    [{ hexagon: 3 }, 'corners', '1 3 8 12 17 19'],
    [{ hexagon: 3 }, 'centre', '10'],
    [{ grid: 3, layers: 3 }, 'centre', 'Bb2'],
    [{ grid: 2, layers: 2 }, { layer: 2, row: 1 }, 'Ba1 Bb1'],
    [{ grid: 2, layers: 2 }, { from: 'Aa1', to: 'Ba2' }, 'Aa2 Aa1 Ba2 Ba1'],
    [{ grid: 2, between: true }, 'gaps', 'a2e a1n b1n a1e'],
    [{ grid: 2, between: true }, 'crossings', 'a1ne'],
    [{ grid: 2, between: true }, 'top', 'a2 b2'],
    [{ grid: 2, between: true }, ['b2sw', 'b1w'], 'a1ne a1e'],
    [{ grid: 3, between: true }, { from: 'a1', to: 'b1' }, 'a1 b1'],
  ])('%j has %j at %s', (field, region, names) => {
    const board = boardOf(field);
    expect(
      regionAt(board, region, [])
        .map((point) => board.layout.points[point].name)
        .join(' '),
    ).toBe(names);
  });

  it('lists its blocks in reading order', () => {
    expect(boardOf({ grid: [4, 2], blocks: 2 }).blocks).toEqual([
      [0, 1, 4, 5],
      [2, 3, 6, 7],
    ]);
  });

  it.each([
    ['triangle: 28', '1:20: a board has from 1 to 400 points, not 406.'],
    [
      'grid: 11, between: true',
      '1:16: a board has from 1 to 400 points, not 441 with its gaps and crossings.',
    ],
    ['grid: 8, layers: 8', '1:27: a board has from 1 to 400 points, not 512 in all its layers.'],
    ['grid: 5, blocks: 2', '1:27: blocks of 2×2 cells do not fill 5×5 evenly.'],
    ['hex: 4, blocks: 2', '1:18: only a grid takes blocks.'],
    ['star: 4, layers: 2', '1:19: only a grid or a board of hexagons takes layers.'],
    ['grid: 2, layers: 2, between: true', '1:19: a board has between or layers, not both.'],
  ])('{ %s } is refused', (field, message) => {
    expect(() => gameOf(`board: { ${field} }\ndrop: 1`)).toThrow(`g.yaml:${message}`);
  });
});

describe('a position', () => {
  it.each([
    ['triangle: 3', 'a1', './../B.. W'],
    ['hexagon: 2', 'b2', '../.B./.. W'],
    ['grid: 2, layers: 2', 'bb2', '../..//.B/.. W'],
    ['grid: 2, between: true', 'a1n', '.../B../... W'],
  ])('on { %s } after %s is %s', (field, move, text) => {
    const { notation, start } = gameOf(`board: { ${field} }\ndrop: 2`);
    expect(notation.format(notation.parseMove(start, move))).toBe(text);
    expect(notation.format(notation.parse(text))).toBe(text);
    expect(notation.format(notation.parse(text.replaceAll('/', '')))).toBe(text);
  });

  it('with a row of the wrong length is refused', () => {
    const { notation } = gameOf('board: { triangle: 3 }\ndrop: 2');
    expect(() => notation.parse('./.../..')).toThrow('rows of 1, 2 and 3, which is 6 points, and row 2');
  });
});

describe('a game', () => {
  it.each([
    [3, 49],
    [4, 76],
  ])('on a cube of side %i has %i lines', (side, lines) => {
    for (const line of [side, 'full']) {
      const game = gameOf(`board: { grid: ${side}, layers: ${side} }\ndrop: 4\ngoals: { line: ${line} }`);
      expect(rulesOf(game).sides[0].goals[0].patterns).toHaveLength(lines);
    }
  });

  it('on one triangle is the same whichever two sides are to be joined', async () => {
    const [first, second] = await Promise.all(
      ['left, right', 'right, bottom'].map(async (sides) => {
        const game = gameOf(`board: { triangle: 3 }\ndrop: unlimited\ngoals: { connect: [${sides}] }`);
        const { win, loss, draw } = await stats(await solve(game));
        return { win, loss, draw };
      }),
    );
    expect(first).toEqual(second);
    expect(first.loss).toBeGreaterThan(0);
  });

  it('with layers lets a drop fall to the lowest', () => {
    const game = gameOf(
      'board: { grid: [2, 1], layers: 3 }\nsetup: { white: [Aa1] }\ndrop: { gravity: true }',
    );
    expect(movesOf(game).sort()).toEqual(['Ab1', 'Ba1']);
  });

  it('with layers moves forward and up at once', () => {
    const game = gameOf(
      'board: { grid: 2, layers: 2 }\nsetup: { black: [Aa1] }\nmove: { step: above-forward }',
    );
    expect(movesOf(game)).toEqual(['Aa1-Ba2']);
  });

  it('names a wall by a cell and the way in which it lies', () => {
    const game = gameOf(
      'board: { grid: 2, between: true }\nmove: { drop: stock, shape: [XXX], to: [gaps, crossings] }',
    );
    const { notation, start } = game;
    expect(movesOf(game).sort()).toEqual(['a1h', 'a1v']);
    for (const move of ['a1h', 'A1H', 'a1n+a1ne+b1n'])
      expect(notation.format(notation.parseMove(start, move))).toBe('.../BBB/... W');
  });
});

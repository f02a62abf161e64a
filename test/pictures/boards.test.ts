// Boards that are no plain grid, stacks and marks, in the terminal and as SVG.
import { describe, expect, it, vi } from 'vitest';
import { boardLines } from '../../src/cli/board-text.ts';
import { positionPicture, readRules, variantOf } from '../../src/index.ts';
import { boardGeometry, outlineOf } from '../../src/pictures/geometry.ts';
import { legalMoves } from '../../src/web/worker/situation.ts';

vi.stubEnv('NO_COLOR', '1');

const WALLS = 'move: { drop: stock, shape: [XXX], to: [gaps, crossings] }';

function played(board, moves, rules = 'drop: 1') {
  const game = variantOf(readRules(`board: { ${board} }\n${rules}`, 'g.yaml'));
  return [game, moves.reduce((position, move) => game.notation.parseMove(position, move), game.start)];
}

const linesOf = (game, position) => boardLines(game, position).filter((line) => !line.startsWith('In hand'));
const textsOf = ({ body }) => [...body.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);

describe('in the terminal', () => {
  it.each([
    ['triangle: 3', ['b2'], ['  3 .', ' 2 B .', '1 . . .', '   a b c']],
    ['hexagon: 2', ['c2'], [' 3 . .', '2 . . B', ' 1 . . c', '    a b']],
    ['grid: [2, 1], layers: 2', ['Bb1'], ['Layer A    Layer B', '1 . .      1 . B', '  a b        a b']],
    ['grid: 2, blocks: 1', ['a1'], ['2 . | .', '  --+--', '1 B | .', '  a   b']],
  ])('{ %s } has its coordinates in its margins', (board, moves, lines) => {
    expect(linesOf(...played(board, moves))).toEqual(lines);
  });

  it('a wall is one stroke', () => {
    expect(linesOf(...played('grid: [3, 2], between: true', ['a1h', 'b1v'], WALLS))).toEqual([
      '2  .   . | .',
      '  -------|',
      '1  .   . | .',
      '   a   b   c',
    ]);
  });
});

describe('a picture', () => {
  it.each(['triangle: 4', 'hexagon: 3', 'grid: 4, layers: 5', 'hex: 2, layers: 2', 'grid: 3, between: true'])(
    'of { %s } holds all its cells and labels, either way up',
    (board) => {
      const [game, start] = played(board, []);
      const { layout } = game.diagram;
      for (const flipped of [false, true]) {
        const geometry = boardGeometry(layout, { flipped });
        const { body } = positionPicture(game, start, { flipped });
        const labels = [...body.matchAll(/<text x="(.+?)" y="(.+?)"/g)].map(([, x, y]) => ({ x: +x, y: +y }));
        const spots = [...labels, ...layout.points.flatMap((_, point) => outlineOf(layout, geometry, point))];
        expect(labels.length).toBeGreaterThan(0);
        expect(
          spots.filter(({ x, y }) => !(x > 0 && x < geometry.width && y > 0 && y < geometry.height)),
        ).toEqual([]);
      }
    },
  );

  it('labels the cells, and not the gaps between them', () => {
    expect(textsOf(positionPicture(...played('grid: [3, 2], between: true', []))).join('')).toBe('21abc');
  });
});

describe('stacks and marks', () => {
  const [plain, position] = played('grid: [3, 1]', ['1']);
  const covered = ['m', 's'].map((letter) => ({ owner: 1, letter, mark: letter, name: letter }));
  const marks = [
    { name: 'open', points: [0, 1] },
    { name: 'absent', points: [] },
    { name: '<ko>', owner: 1, points: [1] },
  ];
  const game = {
    ...plain,
    diagram: { ...plain.diagram, beneath: () => [covered, [], []], marks: () => marks },
  };

  it('are letters and signs in the terminal', () => {
    expect(linesOf(game, position)).toEqual(['1 Bms* *~ .', '  a    b  c', '* open', '~ <ko> (White)']);
  });

  it('are drawn and named in a picture', () => {
    const picture = positionPicture(game, position, { coordinates: false });
    expect(textsOf(picture)).toEqual(['s', 'm', 'open', '&#60;ko&#62; (White)']);
    expect(picture.body.match(/<polygon[^>]*marked/g)).toHaveLength(3);
  });

  it('reach the explorer with each move', () => {
    expect(legalMoves(game, position)[0]).toMatchObject({ beneath: [covered, [], []], marks });
  });
});

it('lays a wall in the explorer by its two gaps', () => {
  const { ways } = legalMoves(...played('grid: 2, between: true', [], WALLS)).find(
    ({ move }) => move === 'a1h',
  );
  expect(ways).toMatchObject([[{ wants: 'cover', targets: [3, 5] }]]);
});

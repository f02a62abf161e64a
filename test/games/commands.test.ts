import { describe, expect, it } from 'vitest';
import { boardLines, graphLines, keyedBoardLines } from '../../src/cli/board-text.ts';
import { builtInNames, loadGame } from '../../src/index.ts';
import { retrosolve, retrosolveJson } from '../command-line.ts';

const linesOf = (text: string) => text.trimEnd().split('\n');

describe('games', () => {
  it('lists the whole catalogue', () => {
    expect(retrosolveJson('games').games.map(({ name }) => name)).toEqual(builtInNames());
  });

  it('shows the rules and options within a hundred columns', () => {
    const { stdout } = retrosolve(['games', 'teeko']);
    expect(stdout).toMatch(/goals=44 +Which squares win.*\n +Takes 44 \(standard\)/);
    expect(linesOf(stdout).filter((line) => line.length > 100)).toEqual([]);
  });

  it('describes a board that is far too large to solve', () => {
    expect(retrosolveJson('games', 'impartial-tak:size=18').start).toHaveLength(18 * 19 - 1);
  });
});

describe('a board in the terminal', () => {
  it('has the names of its points beside it, where moves are written with them', async () => {
    const [graph, grid, heaps] = await Promise.all(['pong-hau-ki', 'tic-tac-toe', 'nim'].map(loadGame));
    expect(keyedBoardLines(graph, graph.start).at(-1)).toBe('B-------B      3-------4');
    expect(keyedBoardLines(grid, grid.start)[0]).toBe('3 . . .      1 2 3');
    expect(keyedBoardLines(heaps, heaps.start)).toEqual(boardLines(heaps, heaps.start));
  });

  it('has arrows on one-way lines', () => {
    const points = [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
      { x: 1, y: 1 },
    ];
    const edges = [
      { from: 1, to: 0, oneWay: true },
      { from: 1, to: 2, oneWay: true },
      { from: 2, to: 0 },
    ];
    expect(graphLines({ points, edges }, ['a', 'b', 'c'])).toEqual(['a-←-b', '  \\ ↓', '    c']);
  });

  it('grows until no point hides another, and gives up where no terminal would do', () => {
    const row = (...xs: number[]) => ({ points: xs.map((x) => ({ x, y: 0 })), edges: [] });
    expect(graphLines(row(0, 0.2, 1), ['a', 'b', 'c'])).toEqual(['a b     c']);
    expect(graphLines(row(0, 1e9), ['a', 'b'])).toBeUndefined();
  });
});

describe('probe', () => {
  it('gives the Grundy value that each move leaves', () => {
    const { moves } = retrosolveJson('probe', 'nim', '1+0+2');
    expect(moves.map(({ move, grundyAfter }) => `${move} ${grundyAfter}`)).toEqual([
      '1+0+1 0',
      '0+0+2 2',
      '1+0+0 1',
    ]);
  });

  it.each([
    ['UTF-8 with a byte order mark', Buffer.from('\uFEFF1+2+3\r\n\r\n1,1,1\r\n')],
    ['UTF-16', Buffer.from('\uFEFF1+2+3\r\n1+1+1', 'utf16le')],
    ["a spreadsheet's column", Buffer.from('"1,2,3"\r"1,1,1"\r')],
  ])('reads positions from %s', (_, input) => {
    const { status, stdout } = retrosolve(['probe', 'nim', '-'], { input });
    expect([status, linesOf(stdout).map((line) => JSON.parse(line).grundy)]).toEqual([0, [0, 1]]);
  });

  it('answers a bad line in step, and ends with status 2', () => {
    const { status, stdout, stderr } = retrosolve(['probe', 'nim', '-'], { input: '1+2\n1+1+1\n' });
    expect(linesOf(stdout).map((line) => JSON.parse(line))).toMatchObject([
      { position: '1+2' },
      { grundy: 1 },
    ]);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('standard input:1: "1+2" is not a position'),
    ]);
  });

  it('refuses a line that never ends', () => {
    const { status, stderr } = retrosolve(['probe', 'nim', '-'], { input: '1'.repeat(110_000) });
    expect([status, stderr]).toEqual([2, expect.stringContaining('more than 100,000 bytes')]);
  });
});

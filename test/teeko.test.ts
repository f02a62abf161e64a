// The figures of "Summary of the Solving of the Game of Teeko", through the library and the command line.
import { describe, expect, it } from 'vitest';
import { bestLine, loadGame, probe, solve, stats } from '../src/node/index.ts';
import { retrosolve, retrosolveJson } from './command-line.ts';

const solved = async (options) => solve(await loadGame(`teeko:${options}`), { save: false, threads: 1 });

describe('Teeko', () => {
  it('is a draw, whose longest win takes 39 plies in 5 classes', async () => {
    const table = await solved('goals=44');
    expect(await table.value(table.game.start)).toEqual({ value: 'draw', plies: null });
    const { longestWin, winByPlies } = await stats(table, { phase: 'move', side: 0, classes: true });
    expect([longestWin, winByPlies[39]]).toEqual([39, 5]);
  });

  it('with 58 goals is won from the centre in 13 plies, along a line of best moves', async () => {
    const table = await solved('goals=advanced');
    const { start } = table.game;
    expect((await probe(table, start)).moves[0]).toMatchObject({ move: '13', value: 'win', plies: 13 });
    const line = await bestLine(table, start);
    expect(line.map(({ plies }) => plies)).toEqual(Array.from({ length: 13 }, (_, ply) => 13 - ply));
  });

  it('rescues Advanced Teeko by banning the centre', () => {
    expect(retrosolveJson('solve', 'teeko:goals=58,ban=center', '--no-save').value).toBe('draw');
  });

  it.each([
    [['solve', 'teko'], 'Did you mean "teeko"?'],
    [['solve', 'teeko:gaols=58'], 'Did you mean "goals"?'],
    [['solve', 'teeko:goals=60'], 'it takes 44 (standard), 58 (advanced) or 78 (tilted)'],
    [
      ['probe', 'teeko:size=6', 'BBB.../....../....../....../....../......'],
      'which no sequence of turns gives',
    ],
    [
      ['solve', 'teeko:size=6', '--max-memory', '200M', '--no-save', '--search-time', '0'],
      'too large to solve',
    ],
    [['solve', 'connect-four:width=12,height=12', '--search-time', '0'], 'too large to solve'],
  ])('%j ends with status 2 and its cause', (args, cause) => {
    const { status, stdout, stderr } = retrosolve(args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(cause);
  });
});

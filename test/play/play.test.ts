import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';

function play(args, ...lines) {
  const { status, stdout, stderr } = retrosolve(['play', ...args, '--seed', '1', '--json'], {
    input: lines.join('\n'),
  });
  return { status, said: stderr, ...(stdout && JSON.parse(stdout)) };
}

describe('play', () => {
  it('finishes a win', () => {
    expect(play(['subtract:take=1+2,heap=7', '--side', 'second'], '5', '2')).toMatchObject({
      moves: ['6', '5', '3', '2', '0'],
      over: true,
      winner: 'First',
    });
  });

  it('gives hints, and lets the player win by them', () => {
    const { said, winner } = play(['chess', '6k1/8/6K1/8/8/8/8/R7', 'w'], 'hint', 'Ra8');
    expect(said).toMatch(/Ra8# +White mates in 1 move/);
    expect([winner, said.includes('White wins.')]).toEqual(['White', true]);
  });

  it('takes back a move with its answer', () => {
    const { moves, said } = play(['tapatan'], 'undo', '5', 'undo', '1');
    expect(said).toContain('there is no move of yours to take back');
    expect([moves[0], moves.length]).toEqual(['1', 2]);
  });

  it('explains an illegal move and asks again', () => {
    const { status, moves, said } = play(['tapatan', '--side', 'both'], '5', '5', 'b3\r', 'quit', '9');
    expect([status, moves]).toEqual([0, ['5', '2']]);
    expect(said).toMatch(/Black> 5\n.*(occupied|taken|empty)/);
  });

  it('adds its games to a record that annotate reads', () => {
    const file = join(scratchFolder(), 'games.txt');
    writeFileSync(file, '1 5 9\n');
    const first = play(['tapatan', '--record', file], '5');
    const second = play(['tapatan', '.../.W./... B', '--error-rate', '1'], '2', `save ${file}`);
    const { games } = retrosolveJson('annotate', 'tapatan', file);
    expect(games.map(({ moves }) => moves.map(({ move }) => move))).toEqual([
      ['1', '5', '9'],
      first.moves,
      second.moves,
    ]);
    expect(readFileSync(file, 'utf8')).toContain('[Black "Retrosolve"]');
  });

  it('refuses a record that it cannot write, before the game begins', () => {
    const { status, said } = play(['tapatan', '--record', join(scratchFolder(), 'missing', 'game.txt')]);
    expect([status, said]).toEqual([2, expect.stringContaining('cannot be written')]);
  });
});

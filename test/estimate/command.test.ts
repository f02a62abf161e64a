import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';

const json = (line) => retrosolveJson(...line.split(' '));

describe('estimate', () => {
  it('gives the same figures on any number of threads', () => {
    const line = 'estimate hex:size=7 --games 10 --playouts 300 --seed 3 --threads';
    expect(json(`${line} 2`)).toEqual(json(`${line} 1`));
  });

  it('reports on a graph with a loop, and draws its charts', () => {
    const [graph, svg] = ['loop.dot', 'loop.svg'].map((name) => join(scratchFolder(), name));
    writeFileSync(graph, 'digraph { a -> b; a -> "<end>"; b -> c; c -> b }');
    const { stdout } = retrosolve([
      'estimate',
      graph,
      '--players',
      'random',
      '--games',
      '400',
      '--cap',
      '9',
      '--svg',
      svg,
    ]);
    expect(stdout).toMatch(/Cut off at 9 plies +(4[5-9]|5[0-4])% \(/);
    expect(readFileSync(svg, 'utf8')).toContain('&#60;end&#62;');
  });

  it('refuses a finished game', () => {
    expect(retrosolve(['estimate', 'tic-tac-toe', 'XXX/OO./...'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('The game is over: X has 3 in a line'),
    });
  });
});

describe('where nothing is proved', () => {
  const UNSOLVED = '--max-positions 100 --no-save --threads 1';

  it('probe ranks the moves by estimate, and leaves their values null', () => {
    const { value, moves } = json(`probe hex:size=7 --search-time 0.3 ${UNSOLVED}`);
    expect([value, ...new Set(moves.map((move) => move.value))]).toEqual([null, null]);
    const playouts = moves.map(({ estimate }) => estimate.playouts);
    expect(playouts).toEqual(playouts.toSorted((a, b) => b - a));
    expect(playouts).toHaveLength(49);
  });

  it('sweep compares variants by estimate', () => {
    const { rows } = json(`sweep hex --over size=7 --search-time 0.7 --level 1 --games 1 ${UNSOLVED}`);
    expect(rows[0]).toMatchObject({ value: null, estimate: { games: 1, draw: 0 } });
  });

  it('annotate estimates the plies that it cannot settle', () => {
    const args = `annotate hex:size=7 - --search-time 0.2 --json ${UNSOLVED}`.split(' ');
    const [{ estimates, moves }] = JSON.parse(retrosolve(args, { input: '25 1 18\n' }).stdout).games;
    expect([moves, estimates.plies.map(({ ply }) => ply)]).toEqual([[], [0, 1, 2, 3]]);
  });

  it('play repeats a game for a seed and a level', () => {
    const play = () =>
      retrosolve('play hex:size=7 --side second --level 2 --seed 4 --json'.split(' '), { input: '1\n' })
        .stdout;
    const first = play();
    expect(JSON.parse(first).moves).toHaveLength(3);
    expect(play()).toBe(first);
  });
});

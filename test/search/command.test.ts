import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';
import { startRetrosolve } from '../running.ts';

const FULL_SIZE = 'connect-four:width=7,height=6';
const folder = scratchFolder();
const proofsIn = (tables) => readdirSync(tables).filter((name) => name.endsWith('.proofs'));

describe('prove', () => {
  it('gives the value, the distance and a best move', () => {
    expect(retrosolveJson('prove', FULL_SIZE, '4455')).toMatchObject({ value: 'win', plies: 3 });
    expect(retrosolve(['prove', 'hex:size=5', '--outcome']).stdout).toContain(
      'Red to move. Red wins.\nA move that achieves it is 13.',
    );
  });

  it('answers line by line, and goes on after a bad line', () => {
    const { status, stdout } = retrosolve(['prove', FULL_SIZE, '-'], { input: '4455\n9\n445566\n' });
    const answers = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect([status, ...answers.map(({ plies, error }) => plies ?? typeof error)]).toEqual([
      2,
      3,
      'string',
      1,
    ]);
  });

  it('says what it has established when the time runs out', () => {
    const { value, move, established } = retrosolveJson(
      'prove',
      'othello:width=8,height=8',
      '--time-limit',
      '2',
    );
    expect([value, move, established.possible]).toEqual([null, null, ['win', 'draw', 'loss']]);
    expect(established.soonestWin).toBeGreaterThan(2);
  });

  it('answers a second time from what it has stored, and finds a damaged file out', () => {
    const tables = scratchFolder();
    const args = ['prove', 'clobber:width=5,height=4', '--tables', tables, '--threads', '1'];
    const [first, second] = [retrosolveJson(...args), retrosolveJson(...args)];
    expect(second).toMatchObject({ value: 'win', plies: 15 });
    expect(second.nodes).toBeLessThan(first.nodes / 100);
    const path = join(tables, proofsIn(tables)[0]);
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.with(-9, bytes.at(-9) ^ 1));
    const { stdout, stderr } = retrosolve(args);
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('White wins in 15 plies'),
      expect.stringContaining('fails its checksum'),
    ]);
    retrosolveJson('tables', '--remove', 'clobber', '--tables', tables);
    expect(proofsIn(tables)).toEqual([]);
  });

  it('stores its work when it is interrupted', async () => {
    const tables = scratchFolder();
    const run = startRetrosolve([
      'prove',
      'connect-four:width=8,height=8',
      '--tables',
      tables,
      '--threads',
      '1',
    ]);
    await new Promise((resolve) => setTimeout(resolve, 6000));
    expect(await run.kill('SIGINT')).toMatchObject({
      signal: 'SIGINT',
      stderr: expect.stringContaining('will go on'),
    });
    await vi.waitUntil(() => proofsIn(tables).length === 1);
  });
});

describe('a certificate', () => {
  function certified(...args) {
    const path = join(folder, 'proof.txt');
    retrosolveJson('prove', ...args, '--outcome', '--certificate', path);
    return readFileSync(path, 'utf8');
  }

  function verified(game, text) {
    writeFileSync(join(folder, 'given.txt'), text);
    return retrosolve(['verify', game, '--certificate', join(folder, 'given.txt')]);
  }

  it.each([
    'domineering:width=4,height=4',
    'tic-tac-toe',
    'tapatan',
    'cram:width=3,height=3',
    'pong-hau-ki',
    'nim:heaps=2+3+5',
  ])('of %s is sound, as Windows saves it and with stray spaces too', (game) => {
    const text = certified(game);
    expect(verified(game, `\ufeff${text.replaceAll('\n', '\r\n').replaceAll('\t', ' \t ')}`)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Sound'),
    });
  });

  it('is rejected if it is spoiled', () => {
    const text = certified('tapatan');
    const spoiled = [
      [text.replace('value\twin', 'value\tloss'), 'has no move for'],
      [text.replace(/(mover\n.*\t)5/, '$11'), 'Not sound'],
      [text.replace(/(mover\n.*\t)5/, '$110'), 'which is not legal'],
      [text.replace(/[^\n]*\n$/, ''), 'has no move for'],
    ];
    for (const [given, cause] of spoiled)
      expect(verified('tapatan', given)).toMatchObject({ status: 1, stdout: expect.stringContaining(cause) });
    expect(verified('tapatan', text.replace('position\t', 'position\tx'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('given.txt:3:'),
    });
  });

  it('is rejected if it claims a win for a strategy that only draws', () => {
    for (const [game, cause] of [
      ['tic-tac-toe', 'the game ends in'],
      ['pong-hau-ki', 'for ever'],
    ])
      expect(verified(game, certified(game).replace('value\tdraw', 'value\twin'))).toMatchObject({
        status: 1,
        stdout: expect.stringContaining(cause),
      });
  });
});

describe('where no table fits', () => {
  it('solve says so, and searches, but --dry-run starts nothing', () => {
    const { status, stdout, stderr } = retrosolve(['solve', 'hex:size=5', '--max-memory', '500M']);
    expect([status, stdout, stderr]).toEqual([
      0,
      expect.stringContaining('Red wins in 13 plies.'),
      expect.stringMatching(/too large.*Searching instead/),
    ]);
    expect(retrosolve(['solve', FULL_SIZE, '--dry-run']).stderr).toBe('');
  });

  it('probe ranks the moves, and shows those that it did not settle as unknown', () => {
    const { value, plies, moves } = retrosolveJson(
      'probe',
      'connect-four:width=8,height=8',
      '4455',
      '--search-time',
      '0.5',
    );
    expect([value, plies, moves[0].plies, moves.at(-1).value]).toEqual(['win', 3, 3, null]);
    const { stdout } = retrosolve(['probe', 'connect-four:width=8,height=8', '--search-time', '0.2']);
    expect(stdout).toMatch(/ 1 +Unknown/);
    expect(stdout).not.toMatch(/cannot force a win(?! within)/);
  });

  it('sweep gives the value of the start', () => {
    const { rows } = retrosolveJson('sweep', 'hex', '--over', 'size=2,5', '--max-memory', '500M');
    expect(rows).toMatchObject([
      { value: 'win', plies: 3 },
      { value: 'win', plies: 13, searched: { value: 'win' } },
    ]);
  });

  it('annotate marks the end of a game, as far back as it gets', () => {
    const input = '4 4 4 4 4 4 3 3 3 3 3 3 7 7 7 7 7 7 5 1 6\n';
    const [game] = JSON.parse(
      retrosolve(['annotate', FULL_SIZE, '-', '--search-time', '2', '--json'], { input }).stdout,
    ).games;
    expect(game).toMatchObject({ searched: true, end: { after: { value: 'loss', plies: 0 } } });
    expect(game.moves.length).toBeGreaterThan(2);
    expect(game.opening.length + game.moves.length).toBe(21);
  });

  it('play takes a win that it can prove', () => {
    const { stdout } = retrosolve([
      'play',
      FULL_SIZE,
      '445566',
      '--side',
      'Yellow',
      '--search-time',
      '0.2',
      '--json',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ over: true, winner: 'Red' });
  });
});

describe('files of format 1', () => {
  const fixtures = join(import.meta.dirname, 'fixtures');

  it('are still checked as certificates', () => {
    expect(
      retrosolveJson('verify', 'tapatan', '--certificate', join(fixtures, 'certificate-1.txt')),
    ).toMatchObject({ sound: true, value: 'win' });
  });

  it('still spare a search', () => {
    const args = ['prove', 'clobber:width=5,height=4', '--no-save', '--tables', join(fixtures, 'proofs-1')];
    const { value, plies, nodes } = retrosolveJson(...args);
    expect([value, plies, nodes < 20_000]).toEqual(['win', 15, true]);
  });
});

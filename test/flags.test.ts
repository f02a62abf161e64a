import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sweep } from '../src/node/index.ts';
import { retrosolve, retrosolveJson, scratchFolder } from './command-line.ts';

describe('a flag that can have no effect', () => {
  it.each([
    ['sweep tapatan --seed 3', '--seed has no effect without --error-rate'],
    ['find tapatan --seed 3 --limit 1', '--seed has no effect without --sample'],
    ['find tapatan --count --limit 3', '--limit has no effect with --count'],
    ['penults impartial-tak:size=3 --seed 3', '--seed has no effect without --sample or --witnesses'],
    ['solve tapatan --no-save --shard-size 9', '--shard-size has no effect with --no-save'],
    ['solve tapatan --dry-run --search-time 9', '--search-time has no effect with --dry-run'],
    ['progress playouts tapatan --exact --games 9', '--games has no effect with --exact'],
    ['progress playouts tapatan --tolerance 0', '--tolerance has no effect without --exact'],
  ])('draws a warning in %s', (line, warning) => {
    expect(retrosolve(line.split(' '))).toMatchObject({
      status: 0,
      stderr: `retrosolve: warning: ${warning}.\n`,
    });
  });

  it('draws none where what it needs is implied, or where it has only its default', () => {
    expect(retrosolve('penults impartial-tak:size=3 --seed 3 --time-limit 0.2'.split(' ')).stderr).toBe('');
    expect(retrosolve('progress playouts tapatan --exact'.split(' ')).stderr).toBe('');
  });

  it('is named where a sweep searches instead of playing games', () => {
    const args = [
      'sweep',
      'hex',
      '--over',
      'size=2,6',
      '--error-rate',
      '0.1',
      '--search-time',
      '0.01',
      '--json',
    ];
    const { status, stdout, stderr } = retrosolve(args);
    expect([status, stderr]).toEqual([0, expect.stringContaining('has no games for --error-rate')]);
    expect(JSON.parse(stdout).rows.map(({ fallible }) => fallible && fallible.games)).toEqual([1000, null]);
  });
});

describe('Grundy values', () => {
  const SWEEP = ['sweep', 'cram:height=3', '--over', 'width=2..4'];

  it('are in every format of a sweep', () => {
    const values = retrosolveJson(...SWEEP).rows.map(({ grundy }) => String(grundy));
    expect(values).toEqual(['1', '0', '1']);
    for (const [format, separator, head] of [
      ['csv', ',', 'grundy'],
      ['table', / {2,}/, 'Grundy value'],
      ['markdown', / *\| */, 'Grundy value'],
    ]) {
      const lines = retrosolve([...SWEEP, '--format', format])
        .stdout.split(/\r?\n/)
        .map((line) => line.split(separator));
      const top = lines.findIndex((cells) => cells.includes(head));
      const column = lines.slice(top + 1).map((cells) => cells[lines[top].indexOf(head)]);
      expect(column.filter((cell) => cell !== '---').slice(0, 3), format).toEqual(values);
    }
  });

  it('are printed by prove, from the parts of a position, from a table, and where it is lost', () => {
    const proved = (name) => retrosolve(['prove', name, '--outcome']).stdout;
    expect(proved('nim:heaps=30+50+70+91')).toContain(`(Grundy value ${30 ^ 50 ^ 70 ^ 91})`);
    expect(proved('cram:width=4,height=4')).toContain('(Grundy value 0)');
    const { grundy } = retrosolveJson('solve', 'cram');
    expect([grundy, retrosolveJson('prove', 'cram').grundy]).toEqual([2, 2]);
  });
});

describe('probe --time-limit', () => {
  it('ends a search in time, with what is established', () => {
    const probed = retrosolveJson('probe', 'hex:size=7', '--time-limit', '1');
    expect(probed).toMatchObject({ value: null });
  });

  it('ends a solve, and says how far it got', () => {
    const probed = retrosolveJson(
      'probe',
      'teeko',
      '--engine',
      'general',
      '--no-save',
      '--time-limit',
      '0.5',
    );
    expect(probed).toMatchObject({ value: null, moves: [], stopped: expect.stringContaining('time limit') });
  });

  it('changes nothing where there is time', () => {
    expect(retrosolveJson('probe', 'tapatan', '--time-limit', '100')).toEqual(
      retrosolveJson('probe', 'tapatan'),
    );
  });
});

describe('a sweep over the quiet limit', () => {
  it('gives a clock its limit, in the library too', async () => {
    const { rows, fixed } = await sweep('tapatan:quiet-clock=1', { over: ['quiet-limit=2,9'], save: false });
    expect([rows.length, fixed['quiet-clock']]).toEqual([2, '1']);
  });
});

describe('a study that keeps no account of its memory', () => {
  it('is stopped at the limit', () => {
    const [game, strategy] = ['game.mjs', 'strategy.mjs'].map((name) => join(scratchFolder(), name));
    const at = 'const at = (n) => ({ n, load: Array(2000).fill(n) });';
    writeFileSync(
      game,
      `${at} export default { start: at(1), key: ({ n }) => n, moves: ({ n }) => [at(2 * n), at(2 * n + 1)] };`,
    );
    writeFileSync(strategy, 'export default ({ moves }) => moves[0];');
    const { status, stderr } = retrosolve(['strategy', game, '--module', strategy, '--max-memory', '150M']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('more memory than the limit of 150 MiB')]);
  });
});

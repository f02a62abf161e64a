import { describe, expect, it } from 'vitest';
import { retrosolve, retrosolveJson } from '../command-line.ts';

const MATE_IN_ONE = 'k7/8/1K6/8/8/8/8/7R w';

describe('the commands under a quiet limit', () => {
  it('count a mate on the last ply, and let --clock override a FEN', () => {
    const probed = (...flags: string[]) =>
      retrosolveJson('probe', 'chess', `${MATE_IN_ONE} - - 99 1`, '--fifty', ...flags);
    expect(probed()).toMatchObject({ value: 'win', zeroing: 1, cursed: false, clock: 99 });
    expect(probed('--clock', '100')).toMatchObject({ value: 'draw', zeroing: null, cursed: true, moves: [] });
  });

  it('count and list the same spoiled wins, which with the rest are all wins', () => {
    const limited = retrosolveJson('stats', 'chess:KRK', '--quiet-limit', '20');
    expect(limited.win + limited.cursedWin).toBe(retrosolveJson('stats', 'chess:KRK').win);
    const found = retrosolveJson(
      'find',
      'chess:KRK',
      '--quiet-limit',
      '20',
      '--cursed',
      '--value',
      'win',
      '--count',
    );
    expect(found.count).toBe(limited.cursedWin);
    expect(found.count).toBeGreaterThan(0);
  });

  it.each(['tapatan', 'mu-torere', 'hexapawn', 'hare-and-hounds'])(
    'find the same reachable positions of %s',
    (game) => {
      const positions = (...flags: string[]) =>
        retrosolveJson('stats', game, '--reachable', ...flags).positions;
      expect(positions('--quiet-limit', '2')).toBe(positions());
    },
  );

  it('mark the move that runs out of time', () => {
    const input = `[FEN "${MATE_IN_ONE} - - 98 1"]\n\n1. Rh7 Kb8 *`;
    const { stdout } = retrosolve(['annotate', 'chess', '-', '--fifty', '--json'], { input });
    expect(JSON.parse(stdout).games[0]).toMatchObject({
      moves: [{ mark: '?=', outOfTime: true }, { mark: '' }],
      end: { reason: 'the limit of 100 quiet plies is reached' },
    });
  });

  it('end a game in play', () => {
    const args = ['play', 'chess', MATE_IN_ONE, '--fifty', '--clock', '98', '--json'];
    expect(JSON.parse(retrosolve(args, { input: 'Rh7\n' }).stdout)).toMatchObject({
      over: true,
      winner: null,
    });
  });

  it('stop playouts', () => {
    const played = (winner: string) =>
      retrosolveJson(
        'progress',
        'playouts',
        'chess:KQK',
        '--quiet-limit',
        '20',
        '--games',
        '20',
        '--winner',
        winner,
      );
    expect(played('distance')).toMatchObject({ finished: 20, outOfTime: 0 });
    expect(played('outcome').outOfTime).toBeGreaterThan(10);
  });

  it('sweep to the least limit that keeps the value', () => {
    const { plies } = retrosolveJson('solve', 'chess:KQK');
    const { leastLimits } = retrosolveJson(
      'sweep',
      'chess:KQK',
      '--over',
      `quiet-limit=${plies - 2}..${plies + 1}`,
    );
    expect(leastLimits).toEqual([{ options: {}, limit: plies }]);
  });

  it('verify what they have stored', () => {
    retrosolveJson('solve', 'tapatan', '--quiet-limit', '3');
    expect(retrosolveJson('verify', 'tapatan', '--quiet-limit', '3')).toMatchObject({
      sound: true,
      complete: true,
    });
    expect(retrosolve(['verify', 'tapatan', '--quiet-limit', '4']).stdout).toMatch(/^Nothing is stored/);
  });

  it.each([
    ['probe chess --clock 3', /--clock needs/],
    ['probe chess --quiet-limit 0', /from 1 to/],
    ['probe chess --fifty --quiet-limit 3', /cannot be used with/],
    ['find tapatan --cursed', /quiet limit/],
    ['find tapatan --fifty --kind penult', /quiet limit/],
    ['stable-sets mu-torere:quiet-limit=3', /under a quiet limit/],
    ['progress playouts tapatan --fifty --exact', /no clock/],
  ])('refuse %s', (line, message) => {
    expect(retrosolve(line.split(' '))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});

import { describe, expect, it } from 'vitest';
import { remediesFor } from '../../src/analysis/sweep/variants.ts';
import { setUpSweep } from '../../src/analysis/sweep/sweep.ts';
import { loadDefinition, probe, solve, stats, sweep, variantOf } from '../../src/node/index.ts';

const [teeko, tapatan, subtract] = await Promise.all(['teeko', 'tapatan', 'subtract'].map(loadDefinition));
const save = false;

describe('the plan', () => {
  it('puts variants with one move phase into one family', () => {
    const { variants, families } = setUpSweep(teeko, { over: ['dictated=none,1', 'goals=standard,58'] });
    expect(families.map((family) => family.map((i) => variants[i].goals))).toEqual([
      ['44', '44'],
      ['58', '58'],
    ]);
  });

  it('without options is the game and its smallest changes', () => {
    const { base, variants } = setUpSweep(teeko, { base: 'goals=78,dictated=1' });
    const changes = variants.map((settings) =>
      Object.entries(settings)
        .filter(([name, setting]) => setting !== base.options[name])
        .flat()
        .join('='),
    );
    expect(changes.join(' ')).toBe(
      ' goals=58 moves=knight dictated=none dictated=1+2 dictated=1+3 dictated=1+4 ban=centre ban=inner',
    );
  });

  it.each([
    [teeko, ['gaols'], 'Did you mean "goals"?'],
    [teeko, ['ban=middle'], 'cannot be "middle"'],
    [teeko, ['ban', 'ban=none'], 'swept twice'],
    [subtract, ['take'], 'too many settings'],
    [subtract, ['heap=1..99999999'], 'at most 4,096 variants'],
  ])('refuses %#', (definition, over, cause) =>
    expect(() => setUpSweep(definition, { over })).toThrow(cause),
  );
});

describe('a sweep', () => {
  it('gives each variant the figures that it has when solved alone', async () => {
    const { rows } = await sweep(tapatan, { over: ['ban'], save });
    for (const row of rows) {
      const table = await solve(variantOf(tapatan, row.options), { save });
      const [{ positions, draw, longestWin }, { value, plies, moves }] = [
        await stats(table),
        await probe(table),
      ];
      expect(row).toMatchObject({ value, plies, positions, drawnShare: draw / positions, longestWin });
      expect(row.firstMoves.loss).toEqual(
        moves.filter((move) => move.value === 'loss').map(({ move }) => move),
      );
    }
    expect(rows.map(({ remedies }) => remedies)).toEqual([[{ ban: 'centre' }], undefined]);
  });

  it.each([
    ['notakto', 'size=3,4'],
    ['connect-four:height=3', 'width=4,3'],
    ['teeko:size=4', 'moves'],
  ])('is not misled by what the engines keep of the last variant of %s', async (name, axis) => {
    const options = { save, threads: 1 };
    const last = (await sweep(name, { over: [axis], ...options })).rows.at(-1);
    const over = Object.entries(last.options).map((setting) => setting.join('='));
    const [alone] = (await sweep(name, { over, ...options })).rows;
    expect({ ...last, remedies: [] }).toEqual({ ...alone, remedies: [] });
    expect(last.positions).toBeGreaterThan(100);
  });

  it('solves a shared tier once', async () => {
    const solved = [];
    await sweep(tapatan, { over: ['ban'], save, onPlan: ({ tiers }) => solved.push(tiers.length) });
    expect(solved[1]).toBeLessThan(solved[0] / 2);
  });

  it('goes on past a variant that is too large', async () => {
    const { rows } = await sweep('hex', { over: ['size=2,7,3'], save, threads: 1 });
    expect(rows.map((row) => row.value ?? row.error)).toEqual([
      'win',
      expect.stringMatching(/too large/),
      'win',
    ]);
  });

  it('names only the smallest remedies', () => {
    const base = variantOf(teeko).options;
    const drawn = [
      { dictated: '1+2' },
      { dictated: '3' },
      { ban: 'inner' },
      { goals: '58', moves: 'knight' },
    ];
    expect(
      remediesFor(
        teeko.options,
        base,
        drawn.map((change) => ({ ...base, ...change })),
      ),
    ).toEqual([{ dictated: '3' }, { ban: 'inner' }]);
  });
});

describe('players who slip', () => {
  const play = async (name, over, options) =>
    (await sweep(name, { over, save, threads: 1, ...options })).rows.map(({ fallible }) => fallible);

  it('get the true result when they never do', async () => {
    const [won, drawn] = await play('tapatan', ['ban'], { errorRate: 0, games: 20, cap: 30 });
    expect([won.firstWins.count, drawn.draws.count, drawn.capped]).toEqual([20, 20, 20]);
  });

  it('win tic-tac-toe 737 times in 1,260 when they always do', async () => {
    const [{ firstWins, secondWins }] = await play('tic-tac-toe', ['misere=false'], {
      errorRate: 1,
      games: 4000,
    });
    expect([firstWins.low < 737 / 1260, 737 / 1260 < firstWins.high]).toEqual([true, true]);
    expect([secondWins.low < 121 / 420, 121 / 420 < secondWins.high]).toEqual([true, true]);
  });

  it('play the same games for a seed, whatever else is swept', async () => {
    const options = { errorRate: 0.2, games: 100, seed: 9 };
    expect((await play('tapatan', ['ban'], options))[1]).toEqual(
      (await play('tapatan', ['ban=centre'], options))[0],
    );
  });
});

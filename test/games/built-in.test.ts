import { describe, expect, it } from 'vitest';
import { loadGame, openTable, stats, sumOf } from '../../src/index.ts';

async function valueOf(name: string, text?: string) {
  const game = await loadGame(name);
  return (await openTable(game)).value(text === undefined ? game.start : game.notation.parse(text));
}

describe('the heap games', () => {
  it('report wins that do not fit in a byte, or in two', async () => {
    expect(await valueOf('subtract:take=1+2,heap=382')).toMatchObject({ value: 'win', plies: 255 });
    expect(await valueOf('subtract:take=1,heap=100001')).toEqual({ value: 'win', plies: 100_001, grundy: 1 });
  });

  it('give Nim the exclusive or of its heaps, also beyond the start', async () => {
    expect(await valueOf('nim')).toEqual({ value: 'loss', plies: 14, grundy: 0 });
    expect(await valueOf('nim', '9, 4 7')).toMatchObject({ value: 'win', grundy: 9 ^ 4 ^ 7 });
    expect(await valueOf(`nim:heaps=20+3${'+0'.repeat(14)}`)).toMatchObject({ grundy: 20 ^ 3 });
  });

  it("lose Wythoff's game exactly on the golden pairs", async () => {
    const table = await openTable(await loadGame('wythoff'));
    const golden = (1 + Math.sqrt(5)) / 2;
    for (let a = 0; a <= 16; a++) {
      for (let b = a; b <= 26; b++) {
        expect((await table.value([a, b])).value === 'loss').toBe(a === Math.floor((b - a) * golden));
      }
    }
    await expect(loadGame('wythoff:heaps=1+2+3')).rejects.toThrow('it takes 2 whole numbers');
  });

  it('count every heap up to the start, and as reachable only those that play gives', async () => {
    const table = await openTable(await loadGame('subtract:take=2,heap=20'));
    expect(await stats(table)).toMatchObject({ positions: 21, byGrundy: { 0: 11, 1: 10 } });
    expect(await stats(table, { reachable: true })).toMatchObject({ positions: 11 });
  });

  it('add up across games', async () => {
    const tables = await Promise.all(
      ['nim:heaps=1+4', 'subtract:heap=10'].map(async (name) => openTable(await loadGame(name))),
    );
    expect(await sumOf(tables.map((table) => ({ table })))).toEqual({
      value: 'win',
      grundy: 7,
      best: { part: 0, move: '1+3', position: [1, 3] },
    });
  });
});

describe('the L game', async () => {
  const game = await loadGame('l-game');

  it('has 2,296 positions up to symmetry, 15 of them stuck', async () => {
    expect(await stats(await openTable(game), { classes: true, side: 0 })).toMatchObject({
      positions: 2296,
      win: 1006,
      loss: 29,
      draw: 1261,
      longestWin: 9,
      lossByPlies: { 0: 15 },
    });
  });

  it('reads a move in any order of squares, and says why one cannot be played', () => {
    const play = (text: string) => game.notation.format(game.notation.parseMove(game.start, text));
    expect(game.notation.format(game.notation.parse('nrr..br..br..bbn red'))).toBe('NRR./.BR./.BR./.BBN R');
    expect(play('c4c3c2d2+a4-b4')).toBe('.NR./.BR./.BRR/.BBN B');
    expect(play('12 3 7 11 1-2')).toBe('.NR./.BR./.BRR/.BBN B');
    expect(() => play('c2c3c4b4')).toThrow('must change its place');
    expect(() => play('c4c3d4d3')).toThrow('do not form an L');
    expect(() => play('c4c3c2d2+a4-b3')).toThrow('b3 is occupied');
    expect(() => game.notation.parse('NRRR/.B../.BR./.BBN R')).toThrow("Red's squares must form an L");
  });
});

describe('Hare and Hounds', () => {
  it('is won by the hounds in 23 plies', async () => {
    const table = await openTable(await loadGame('hare-and-hounds'));
    expect(await table.value(table.game.start)).toEqual({ value: 'win', plies: 23 });
    expect(await stats(table, { reachable: true })).toMatchObject({
      positions: 2116,
      win: 999,
      loss: 574,
      longestLoss: 28,
    });
  });
});

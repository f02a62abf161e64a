import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { probe } from '../../src/analysis/probe.ts';
import { compareValues, utilityOf } from '../../src/core/ordering.ts';
import { backUp, makeValue } from '../../src/core/value.ts';
import { DECIDED, DRAWN } from '../../src/engines/kings/layout.ts';
import { addLongestMates } from '../../src/engines/kings/memory-solver.ts';
import { openTable } from '../../src/solve/solve.ts';
import { planSolve } from '../../src/node/solve.ts';
import { nodeThreads } from '../../src/node/machine.ts';
import { ending, enPassantPositions, samplePositions } from './positions.ts';

/** A number for each index, which does not depend on the order of the palette. */
async function ranksOf(material: string, options) {
  const game = ending(material);
  const table = await openTable(game, options);
  const { palette, symbols } = await table.tierValues(game.space.tierOf(game.start));
  const ranks = palette.map((value) => (value ? Math.sign(utilityOf(value)) * (1 + value.plies) : -999));
  return Buffer.from(Int16Array.from(symbols, (symbol) => ranks[symbol]).buffer);
}

const table = await openTable(ending());

/** The value that the plain move generator derives from the values of a position's moves. */
async function derivedValue(position) {
  const values = [];
  for (const next of table.game.moves(position)) values.push(backUp(await table.value(next)));
  return values.sort(compareValues)[0] ?? makeValue(table.game.ending(position).outcome, 0);
}

describe('the chess engine', () => {
  it.each(['KK', 'KQK', 'KRK', 'KBK', 'KNK', 'KPK'])(
    'agrees with the general engine on all of %s',
    async (material) => {
      const fast = await ranksOf(material, { engine: 'chess' });
      expect(fast.equals(await ranksOf(material, { engine: 'general' }))).toBe(true);
    },
  );

  it.each(['KBBK', 'KPPK', 'KQvKQ', 'KRvKN', 'KRvKP', 'KNPK', 'KPvKP'])(
    'gives positions of %s the value of their best move',
    async (material) => {
      const { positions } = samplePositions(material, 400);
      for (const position of [...positions, ...enPassantPositions(material, 37)])
        expect(await table.value(position), table.game.notation.format(position)).toEqual(
          await derivedValue(position),
        );
    },
  );

  it.each([
    ['8/8/8/8/5Pp1/8/k7/4K3 b - f3', 'draw', null],
    ['8/8/8/8/5Pp1/8/k7/4K3 b - -', 'loss', 30],
    ['8/8/8/8/8/2K4R/5Rk1/8 b', 'loss', 20],
    ['8/8/3k4/8/8/3B4/3N4/3K4 w', 'win', 57],
    ['k7/2Q5/2K5/8/8/8/8/8 b', 'draw', null],
    ['K7/1q6/2k5/8/8/8/8/8 w', 'loss', 0],
  ])('knows that %s is a %s', async (fen, value, plies) => {
    expect(await table.value(table.game.notation.parse(fen))).toEqual({ value, plies });
  });

  it('promotes to a rook where a queen would stalemate', async () => {
    const { moves } = await probe(table, table.game.notation.parse('8/6P1/8/8/8/8/2K5/k7 w'));
    expect(moves[0]).toMatchObject({ move: 'g8=R', value: 'win', plies: 3 });
    expect(moves.find(({ move }) => move === 'g8=Q').value).toBe('draw');
  });

  it.each([
    ['KBNK', 66],
    ['KRvKN', 80],
    ['KRvKP', 85],
  ])('finds the longest distance of %s', async (material, plies) => {
    const { palette } = await table.tierValues(table.space.tierOf(ending(material).start));
    expect(palette.at(-1).plies).toBe(plies);
  });

  it.each([
    ['KRK', 29],
    ['KPK', 44],
    ['KRvKP', 81],
  ])('completes %s if the kernel stops at ply %i', async (material, deepest) => {
    const tier = table.space.tierOf(ending(material).start);
    const loaded = await table.load([tier, ...tier.dependencies()]);
    const { palette, symbols } = loaded.tierValues(tier);
    const cut = symbols.map((symbol) => (symbol > DECIDED + deepest ? DRAWN : symbol));
    const completed = addLongestMates(table.game, tier, cut, deepest, (one) => loaded.tierValues(one));
    expect(completed.palette).toEqual(palette);
    expect(Buffer.from(new Uint8Array(completed.symbols)).equals(symbols)).toBe(true);
  });

  it('plans the largest ending within 8 GiB, however much memory there is', async () => {
    const tables = join(tmpdir(), `retrosolve-unwritten-${process.pid}`);
    const { bytes } = await planSolve(ending('KPPvKP'), { tables, maxMemory: 2 ** 40 });
    expect(bytes).toBeLessThan(7 * 2 ** 30);
  });

  it('gives the same values with threads', async () => {
    const alone = await ranksOf('KBPK', {});
    expect(alone.equals(await ranksOf('KBPK', { threads: nodeThreads(3) }))).toBe(true);
  });
});

import { expect } from 'vitest';
import { inSolvingOrder, readAll, readerOf, tiersOf } from '../../src/core/space.ts';
import type { Threads } from '../../src/wasm/thread-pool.ts';
import type { Engine } from '../../src/engines/engine.ts';
import { openTable, type Game, type TierValues } from '../../src/index.ts';
import { withOwnMoves } from '../random-rules.ts';

/** The first index at which two solutions of a tier differ, or -1. */
export function firstDifference(a: TierValues, b: TierValues) {
  const texts = [a, b].map(({ palette }) =>
    palette.map((value) => value && `${value.value} ${value.plies} ${JSON.stringify(value.grundy)}`),
  );
  return a.symbols.length === b.symbols.length
    ? a.symbols.findIndex((symbol, index) => texts[0][symbol] !== texts[1][b.symbols[index]])
    : 0;
}

/** Has a fast engine solve each tier that it can take, and compares every index with the general engine's. Returns how many it took. */
export async function expectAgreement(
  game: Game,
  engine: Engine,
  kind: string,
  threads: Threads = { count: 1 },
) {
  const reference = await (await openTable(withOwnMoves(game), { engine: 'general' })).load();
  const { space } = reference;
  const tiers = inSolvingOrder(tiersOf(space)).filter(
    (tier) => tier.structure?.kind === kind && (engine.estimate ?? engine.estimateStreaming)(game, tier),
  );
  const solver = await engine.open(threads);
  for (const tier of tiers) {
    const solved = await solver[solver.solve ? 'solve' : 'stream']({
      game,
      space,
      tier,
      valuesOf: (other) => reference.tierValues(other),
      readerOf: async (other) => readerOf(reference.tierValues(other)),
      tick: async () => {},
    });
    const values = await readAll(solved!);
    const expected = reference.tierValues(tier);
    const index = firstDifference(values!, expected);
    if (index < 0) continue;
    const position = tier.positionAt(index);
    const where = `tier ${tier.name}, index ${index}: ${position === undefined ? 'a hole' : game.notation.format(position)}`;
    expect(values!.palette[values!.symbols[index]], where).toStrictEqual(
      expected.palette[expected.symbols[index]],
    );
  }
  solver.close();
  return tiers.length;
}

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { tally } from '../../src/analysis/selection.ts';
import { openTable } from '../../src/index.ts';
import { gameOf, randomRules } from '../random-rules.ts';

it.each([true, false])(
  'counts by runs what it counts index by index (tokens move: %s)',
  async (moves) => {
    let withRepeats = 0;
    await fc.assert(
      fc.asyncProperty(randomRules({ moves }), async (text) => {
        const table = await openTable(gameOf(text));
        for (const section of table.space.sections()) {
          const values = await table.tierValues(section.tier);
          expect(tally(section, values)).toEqual(tally({ ...section, runs: undefined }, values));
          if (new Set(Array.from(section.runs(), ({ weight }) => weight)).size > 1) withRepeats++;
        }
      }),
      { seed: 1955, numRuns: 25 },
    );
    expect(withRepeats).toBeGreaterThan(10);
  },
  60_000,
);

import { describe, expect, it } from 'vitest';
import {
  compareValues,
  narrowed,
  preferred,
  utility16Of,
  utilityOf,
  valueOfUtility,
  valueOfUtility16,
  widened,
} from '../../src/core/ordering.ts';
import { backUp, DRAW, makeValue } from '../../src/core/value.ts';
import { exitByteOf, MAX_PLIES } from '../../src/engines/kings/layout.ts';
import { MAX_PACKED_PLIES, packValue, unpackValue } from '../../src/engines/compiled/packed-value.ts';
import { ExitScale } from '../../src/engines/exit-scale.ts';
import * as tableKernel from '../../src/generated/compiled-layout.ts';
import * as searchKernel from '../../src/generated/search-layout.ts';
import { compareBounds } from '../../src/search/bounds.ts';

/** Written out from the worst to the best, without the ordering that is under test. */
function ascending(distances) {
  const decided = (outcome) => distances.map((plies) => makeValue(outcome, plies));
  return [...decided('loss'), DRAW, ...decided('win').reverse()];
}

function expectIncreasing(numbers) {
  expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
}

describe('the ordering of values', () => {
  const values = ascending([0, 1, 2, 3, 100, 2000]);

  it('puts quick wins first and quick losses last, in tables and in search', () => {
    const exact = (value) => ({ lower: utilityOf(value), upper: utilityOf(value) });
    expect(values.toSorted(compareValues)).toEqual(values.toReversed());
    expect(values.toSorted((a, b) => compareBounds(exact(a), exact(b)))).toEqual(values.toReversed());
    expect([1, -1].map((sign) => values.reduce((best, one) => preferred(best, one, sign)))).toEqual([
      values.at(-1),
      values[0],
    ]);
  });

  it('puts what a quiet limit changes beside the draws', () => {
    const bestFirst = [
      makeValue('win', 90),
      { ...makeValue('win', 1), stalls: true },
      { ...makeValue('win', 2), stalls: true },
      { ...DRAW, unlimited: 'win' },
      DRAW,
      { ...DRAW, unlimited: 'loss' },
      { ...makeValue('loss', 1), stalls: true },
      makeValue('loss', 90),
    ];
    expect(bestFirst.toReversed().sort(compareValues)).toEqual(bestFirst);
  });

  it.each([
    ['in full', utilityOf, valueOfUtility],
    ['in 16 bits', utility16Of, valueOfUtility16],
    ['in a packed word', packValue, unpackValue],
    [
      'in the search kernel',
      (value) => narrowed(utilityOf(value), searchKernel.WIN),
      (utility) => valueOfUtility(widened(utility, searchKernel.WIN)),
    ],
  ])('is kept by the utilities %s', (_, encode, decode) => {
    expectIncreasing(values.map(encode));
    expect(values.map((value) => decode(encode(value)))).toEqual(values);
  });

  it('has the numbers that the table kernel and stored proofs rely on', () => {
    expect([DRAW, makeValue('win', 0), makeValue('loss', 0)].map(utility16Of)).toEqual([
      tableKernel.DRAWN,
      tableKernel.WON,
      1,
    ]);
    expect(utilityOf(makeValue('win', 3))).toBe(2 ** 30 - 3);
    expect(packValue(makeValue('win', MAX_PACKED_PLIES + 1))).toBe(0);
  });

  it('keeps only the outcome of a distance that is too long for a kernel', () => {
    const utilities = ascending([5000]).map((value) => narrowed(utilityOf(value), searchKernel.WIN));
    expect(utilities).toEqual([-1, 0, 1]);
  });

  it('is kept by the bytes of exits, for whoever chooses', () => {
    const palette = values.toReversed();
    expectIncreasing([...new ExitScale([{ palette }], false).translation({ palette })]);
    expectIncreasing([...new ExitScale([{ palette }], true).translation({ palette })].reverse());
  });

  it('gives every mate that the chess kernel holds a byte of its own', () => {
    const mates = Array.from({ length: MAX_PLIES }, (_, plies) =>
      makeValue(plies % 2 ? 'win' : 'loss', plies),
    );
    const worstFirst = [DRAW, ...mates].sort((a, b) => compareValues(backUp(b), backUp(a)));
    expect(worstFirst.map(exitByteOf)).toEqual(Array.from({ length: 254 }, (_, i) => 2 + i));
  });
});

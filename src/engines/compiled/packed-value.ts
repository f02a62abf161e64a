// A value in one word, as the kernel exchanges it:
//
//     bits 0 to 15      bits 16 to 31
//     its utility       its Grundy value + 1, or 0 if it has none
import { utility16Of, valueOfUtility16 } from '../../core/ordering.ts';
import type { Value } from '../../core/value.ts';

export const UTILITY_RANGE = 2 ** 16;
/** The longest distance that the kernel is given. It leaves room for the plies that the kernel adds. */
export const MAX_PACKED_PLIES = 32_000;

/** Returns 0 for a value that does not fit: one that is too distant, or has a Grundy value from a graph with cycles. */
export function packValue(value: Value): number {
  const { plies, grundy = -1, counter = 0 } = value;
  const fits = (plies ?? 0) <= MAX_PACKED_PLIES && typeof grundy === 'number' && counter === 0;
  return fits ? utility16Of(value) + UTILITY_RANGE * (grundy + 1) : 0;
}

export function unpackValue(packed: number): Value {
  const value = valueOfUtility16(packed % UTILITY_RANGE);
  return packed < UTILITY_RANGE ? value : { ...value, grundy: (packed >>> 16) - 1 };
}

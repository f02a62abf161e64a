import type { Run, Section, Symbols, TierValues } from '../core/space.ts';

function addRun(counts: Float64Array, symbols: Symbols, { begin, end, weight }: Run): void {
  for (let index = begin; index < end; index++) counts[symbols[index]] += weight;
}

function addMarked(
  counts: Float64Array,
  symbols: Symbols,
  { begin, end, weight }: Run,
  marks: Symbols,
  offset: number,
): void {
  for (let index = begin; index < end; index++) counts[symbols[index]] += weight * marks[index - offset];
}

/** As `tally`, for the indexes from `section.begin` that are marked with 1, repeats included. The section must have runs. */
export function tallyMarked<P>(
  section: Section<P>,
  { palette, symbols }: TierValues,
  marks: Symbols,
): Float64Array {
  const counts = new Float64Array(palette.length);
  for (const run of section.runs!()) addMarked(counts, symbols, run, marks, section.begin);
  return counts.fill(0, 0, 1);
}

/** How many positions of a section have each symbol. */
export function tally<P>(section: Section<P>, { palette, symbols }: TierValues): Float64Array {
  const counts = new Float64Array(palette.length);
  if (section.runs) {
    for (const run of section.runs()) addRun(counts, symbols, run);
    return counts.fill(0, 0, 1);
  }
  for (let index = section.begin, { end } = section; index < end; index++) {
    const symbol = symbols[index];
    if (symbol !== 0) counts[symbol] += section.classSize(index);
  }
  return counts;
}

import type { Run, Section, Symbols, TierValues } from '../core/space.ts';

function addRun(counts: Float64Array, symbols: Symbols, { begin, end, weight }: Run): void {
  for (let index = begin; index < end; index++) counts[symbols[index]] += weight;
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

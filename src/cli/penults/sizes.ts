// Sets of sizes as users type and read them.
import { InvalidArgumentError } from 'commander';
import { listed } from '../../text/words.ts';

const LARGEST_SIZE = 10_000;

/** A parser for "7", "5..9", "5-9" and lists of them joined by "+" or ",". */
export function readSizes(text: string): number[] {
  const sizes = text.split(/[+,]/).flatMap((part) => {
    const [, first, last = first] = /^(\d+)(?: *(?:\.\.|[-–]) *(\d+))?$/.exec(part.trim()) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (from <= to && to <= LARGEST_SIZE) return Array.from({ length: to - from + 1 }, (_, i) => from + i);
    throw new InvalidArgumentError(`It takes sizes up to ${LARGEST_SIZE}, such as 7, 5..9 or 4+6..8.`);
  });
  return [...new Set(sizes)].sort((a, b) => a - b);
}

/** Rising sizes as "4, 6 to 8 and 11". */
export function sizesText(sizes: readonly number[], conjunction: 'and' | 'or' = 'and'): string {
  const runs: number[][] = [];
  for (const size of sizes) {
    if (runs.at(-1)?.at(-1) === size - 1) runs.at(-1)!.push(size);
    else runs.push([size]);
  }
  return listed(
    runs.flatMap((run): (string | number)[] => (run.length > 2 ? [`${run[0]} to ${run.at(-1)}`] : run)),
    conjunction,
  );
}

// How large a part of a Program is when it is written out, as the compiler and most other readers write it.
import { memoised } from './geometry.ts';
import type { Expression, Statement } from './program.ts';
import { isStatement, operandsOf, partsOf } from './walk.ts';

/**
 * The number of its forms. A part counts at each use and for each direction. A procedure, and a turn that an expression asks
 * about, are written once elsewhere, so they do not count.
 */
export const writtenSize = memoised((node: Expression | Statement): number => {
  const parts = !isStatement(node)
    ? operandsOf(node)
    : [
        ...partsOf(node).inputs.filter((input) => 'form' in input),
        ...(node.form === 'call' ? [] : partsOf(node).next),
      ];
  const copies = 'directions' in node ? node.directions.length : 1;
  const own = node.form === 'ray' ? node.headings.length : 1;
  return own + copies * parts.reduce((sum, part) => sum + writtenSize(part), 0);
});

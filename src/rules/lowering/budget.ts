// Keeps a small file from making a Program that is too large to compile.
import { MAX_PROGRAM_SIZE } from '../../program/limits.ts';
import type { Expression, Statement } from '../../program/program.ts';
import { writtenSize } from '../../program/size.ts';
import { formatCount } from '../../text/words.ts';
import { RulesFault, type Path } from '../language/fault.ts';

export class SizeBudget {
  #spent = 0;

  /** Makes a part of the Program, and counts it once, even if some of its own parts have been counted. */
  counted<Part extends Expression | Statement>(path: Path, make: () => Part): Part {
    const before = this.#spent;
    const part = make();
    this.#spent = Math.max(this.#spent, before + writtenSize(part));
    if (this.#spent > MAX_PROGRAM_SIZE)
      throw new RulesFault(
        path,
        `written out for each player, kind and direction, the rules have more than ${formatCount(MAX_PROGRAM_SIZE)} parts by here.`,
      );
    return part;
  }
}

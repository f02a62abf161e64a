import { InputError } from '../../../core/errors.ts';
import { DEFAULT_MEMORY, MemoryBudget } from '../../../core/memory.ts';
import { formatBytes } from '../../../text/words.ts';

/** The least that a node takes: two children, two slots and one remembered result. */
export const BYTES_PER_NODE = 28;

/**
 * The diagram of the penults is about as wide as that of a goal to some power: these are the least powers
 * measured, for one goal and for connections that cross, by their result.
 */
export const GROWTH = { single: 1.2, crossing: { win: 1.65, loss: 1.55 } };

/** The memory that a count may take. */
export class CountMemory {
  readonly #limit: number;
  #spent: number;

  constructor(limit = DEFAULT_MEMORY) {
    this.#limit = limit;
    this.#spent = new MemoryBudget(limit).overhead('solving');
  }

  /** For memory that is held to the end. */
  spend(bytes: number): void {
    this.expect(bytes);
    this.#spent += bytes;
  }

  /** For memory that would only save time. Returns whether there is plenty, and then spends it. */
  spare(bytes: number): boolean {
    const isPlenty = this.#spent + bytes <= this.#limit / 4;
    if (isPlenty) this.#spent += bytes;
    return isPlenty;
  }

  /** Stops a hopeless count early, from the number of nodes at each level of a goal. */
  forecast(widths: readonly number[], growth: number): void {
    this.expect(widths.reduce((sum, width) => sum + BYTES_PER_NODE * width ** growth, 0));
  }

  /** Stops the count unless there is room for this much more. */
  expect(bytes: number): void {
    if (this.#spent + bytes <= this.#limit) return;
    throw new InputError(
      'too-large',
      `counting these penults would outgrow ${formatBytes(this.#limit)} of memory. ` +
        'Search for one of each size with --witnesses, or raise --max-memory.',
    );
  }
}

import { InputError } from '../../../core/errors.ts';
import { DEFAULT_MEMORY, MemoryBudget } from '../../../core/memory.ts';
import { formatBytes } from '../../../text/words.ts';

/** The least that a node takes: two children, two slots and one remembered result. */
export const BYTES_PER_NODE = 28;

/**
 * The width of the penults' diagram is roughly that of a goal's diagram raised to a power. These are the least powers
 * measured: for a single goal, and for crossing connections that win or lose.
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

  /** Counts memory that is held until the count ends. */
  spend(bytes: number): void {
    this.expect(bytes);
    this.#spent += bytes;
  }

  /** Asks for optional memory, such as a larger cache. It is granted, and counted, only if plenty is left. */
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

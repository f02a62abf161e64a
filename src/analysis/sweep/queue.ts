import type { Settings } from '../../core/options.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import type { Figures, Refusal, VariantSolver } from './figures.ts';

/** Hands out the families of a sweep to whoever asks, and collects the results. */
export class SweepQueue {
  /** In the order of the variants. */
  readonly results: (Figures | Refusal)[] = [];
  readonly #variants: readonly Settings[];
  readonly #families: (readonly number[])[];
  readonly #supervision: Supervision;
  #done = 0;

  constructor(
    variants: readonly Settings[],
    families: readonly (readonly number[])[],
    supervision: Supervision,
  ) {
    this.#variants = variants;
    this.#families = [...families];
    this.#supervision = supervision;
  }

  /** How many families nobody has taken. */
  get waiting(): number {
    return this.#families.length;
  }

  /** Works until no family is left, and closes the solver. A failure leaves none for the others. */
  async serve(solver: Pick<VariantSolver, 'figuresOf' | 'close'>): Promise<void> {
    const tick = makeTick(this.#supervision);
    const { length } = this.#variants;
    const task = (): string => `variant ${this.#done + 1} of ${length}`;
    try {
      for (let family = this.#families.shift(); family; family = this.#families.shift()) {
        for (const variant of family) {
          await tick(task(), this.#done / length);
          this.results[variant] = await solver.figuresOf(this.#variants[variant], ({ fraction }) =>
            this.#supervision.onProgress?.({ task: task(), fraction: (this.#done + fraction) / length }),
          );
          this.#done++;
        }
      }
    } finally {
      this.#families.length = 0;
      solver.close();
    }
  }
}

import type { Settings } from '../../core/options.ts';
import { makeCheckpoint, type Supervision } from '../../core/progress.ts';
import type { Figures, Refusal, Surveyor } from './figures.ts';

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

  /** Works until no family is left, and closes the surveyor. A failure leaves none for the others. */
  async serve(surveyor: Pick<Surveyor, 'survey' | 'close'>): Promise<void> {
    const checkpoint = makeCheckpoint(this.#supervision);
    const { length } = this.#variants;
    const task = (): string => `variant ${this.#done + 1} of ${length}`;
    try {
      for (let family = this.#families.shift(); family; family = this.#families.shift()) {
        for (const variant of family) {
          await checkpoint(task(), this.#done / length);
          this.results[variant] = await surveyor.survey(this.#variants[variant], ({ fraction }) =>
            this.#supervision.onProgress?.({ task: task(), fraction: (this.#done + fraction) / length }),
          );
          this.#done++;
        }
      }
    } finally {
      this.#families.length = 0;
      surveyor.close();
    }
  }
}

export interface Progress {
  /** What is being done, such as the name of a tier. */
  readonly task: string;
  /** An estimate, from 0 to 1, over the whole job. */
  readonly fraction: number;
}

/** How any long job is watched and stopped. */
export interface Supervision {
  readonly onProgress?: (progress: Progress) => void;
  readonly signal?: AbortSignal;
  /** Is called at every tick, to keep garbage within a limit on memory. */
  readonly guard?: () => void;
}

/** To be awaited often in long work. It rejects with the signal's reason once the job is aborted. */
export type Tick = (task: string, fraction: number) => Promise<void>;

const MILLISECONDS_BETWEEN_PAUSES = 100;

/** A tick that now and then reports progress and lets the event loop run. */
export function makeTick({ onProgress, signal, guard }: Supervision): Tick {
  let lastPause = Date.now();
  let lastTask: string | undefined;
  return async (task, fraction) => {
    const isDue = Date.now() - lastPause >= MILLISECONDS_BETWEEN_PAUSES;
    if (isDue || task !== lastTask) onProgress?.({ task, fraction });
    lastTask = task;
    guard?.();
    if (isDue) {
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = Date.now();
    }
    signal?.throwIfAborted();
  };
}

export interface Deadline {
  /** A reading of `performance.now()` by which a search must end, however much of its own time limit is left. */
  readonly deadline?: number;
}

/** The clock of a search that has a time limit. */
export class Timer {
  readonly #began = performance.now();
  readonly #limit: number;
  readonly #tick: Tick;

  constructor(limitInSeconds: number, { deadline = Infinity, ...supervision }: Supervision & Deadline) {
    this.#limit = Math.min(limitInSeconds, (deadline - this.#began) / 1000);
    this.#tick = makeTick(supervision);
  }

  get seconds(): number {
    return (performance.now() - this.#began) / 1000;
  }

  get secondsLeft(): number {
    return Math.max(0, this.#limit - this.seconds);
  }

  get isOver(): boolean {
    return this.seconds >= this.#limit;
  }

  /** A tick that also says whether there is time left. */
  async goesOn(task: string): Promise<boolean> {
    await this.#tick(task, this.isOver ? 1 : this.seconds / this.#limit);
    return !this.isOver;
  }
}

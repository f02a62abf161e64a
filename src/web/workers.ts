// The page asks two workers, and holds no game or table itself. Since the reader never solves, boards and
// rules appear while the solver is busy. To cancel is to end the solver, which works on any loop at all.
import { signal } from '@preact/signals';
import { pool, type Promise as Task } from 'workerpool';
import { messageOf } from '../core/errors.ts';
import type { Progress } from '../core/supervision.ts';
// oxlint-disable-next-line import/default -- the suffix makes Vite export the built worker's address
import workerAddress from './worker/main.ts?worker&url';
import type { Fault, Questions, Reply } from './worker/questions.ts';

/** Work that nobody waits for may finish within this time, since a new worker must load everything again. */
const GRACE_MILLISECONDS = 400;

export type Question = keyof Questions;
export type Subject<Name extends Question> = Parameters<Questions[Name]>[0];
export type Answer<Name extends Question> = Awaited<ReturnType<Questions[Name]>>;

export class Assistant {
  /** Defined while there is work, even before any is reported. */
  readonly progress = signal<Progress | undefined>(undefined);
  /** Set from a cancellation until the next change of subject. */
  readonly isHalted = signal(false);
  readonly #tasks = new Set<Task<unknown>>();
  readonly #pool = pool(workerAddress, {
    minWorkers: 1,
    maxWorkers: 1,
    workerType: 'web',
    workerOpts: { type: 'module' },
    workerTerminateTimeout: 50,
  });

  /** Never rejects. */
  async ask<Name extends Question>(name: Name, subject: Subject<Name>): Promise<Reply<Answer<Name>>> {
    const on = (progress: Progress): void => {
      if (this.#tasks.has(task)) this.progress.value = progress;
    };
    const task: Task<unknown> = this.#pool.exec('answer', [name, subject, document.baseURI], { on });
    this.#tasks.add(task);
    this.progress.value = this.progress.peek() ?? { task: '', fraction: 0 };
    try {
      return (await task) as Reply<Answer<Name>>;
    } catch (error) {
      return { fault: faultOfWorker(error) };
    } finally {
      this.#tasks.delete(task);
      if (this.#tasks.size === 0) this.progress.value = undefined;
    }
  }

  cancel(): void {
    this.isHalted.value = true;
    cancelAll([...this.#tasks]);
  }

  /** Gives up what has been asked so far. */
  changeSubject(): void {
    this.isHalted.value = false;
    setTimeout(cancelAll, GRACE_MILLISECONDS, [...this.#tasks]);
  }
}

/** The last first, so that none starts because another has ended. */
function cancelAll(tasks: readonly Task<unknown>[]): void {
  for (const task of tasks.toReversed()) if (task.pending) task.cancel();
}

function faultOfWorker(error: unknown): Fault {
  return error instanceof Error && error.name === 'CancellationError'
    ? { code: 'cancelled', message: 'Solving was cancelled.' }
    : { code: 'worker-failed', message: `The solver stopped: ${messageOf(error).split('\n')[0]}` };
}

export const reader = new Assistant();
export const solver = new Assistant();

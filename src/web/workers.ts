// The page asks two workers, and holds no game or table itself. Since the reader never solves, boards and
// rules appear while the solver is busy. To cancel is to end the solver, which works on any loop at all.
import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { pool, type Promise as Task } from 'workerpool';
import { messageOf } from '../core/errors.ts';
import type { Progress } from '../core/supervision.ts';
import { noteFailure } from './loading.ts';
// oxlint-disable-next-line import/default -- the suffix makes Vite export the built worker's address
import workerAddress from './worker/main.ts?worker&url';
import type { WorkerFault, Questions, Reply } from './worker/questions.ts';

/** Abandoned work gets this long to finish before its worker is ended, since a new worker must load everything again. */
const GRACE_MILLISECONDS = 400;

export type Question = keyof Questions;
export type Subject<Name extends Question> = Parameters<Questions[Name]>[0];
export type Answer<Name extends Question> = Awaited<ReturnType<Questions[Name]>>;

class WorkerClient {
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
      const reply = (await task) as Reply<Answer<Name>>;
      if (reply.fault?.code === 'unreachable') noteFailure();
      return reply;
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

function faultOfWorker(error: unknown): WorkerFault {
  return error instanceof Error && error.name === 'CancellationError'
    ? { code: 'cancelled', message: 'Solving was cancelled.' }
    : { code: 'worker-failed', message: `The solver stopped: ${messageOf(error).split('\n')[0]}` };
}

export const reader = new WorkerClient();
export const solver = new WorkerClient();

export interface Asked<Data> {
  /** The answer to the present question. */
  readonly data?: Data;
  readonly fault?: WorkerFault;
  /** The latest answer, perhaps to an earlier question. Showing it meanwhile avoids flicker. */
  readonly latest?: Data;
}

/**
 * Asks a worker whenever the subject changes. Without a subject, nothing is asked. An answer that `goesOn` is
 * shown, and asked for again.
 */
export function useAnswer<Name extends Question>(
  client: WorkerClient,
  name: Name,
  subject: Subject<Name> | undefined,
  goesOn?: (data: Answer<Name>) => boolean,
): Asked<Answer<Name>> {
  type State = Reply<Answer<Name>> & Asked<Answer<Name>> & { key?: string };
  const [state, setState] = useState<State>({});
  const key = JSON.stringify(subject);
  const isHalted = client.isHalted.value;
  const isAnswered = state.key === key && state.fault?.code !== 'cancelled';
  const isFinal = isAnswered && (state.data === undefined || !goesOn?.(state.data));
  useEffect(() => {
    if (subject === undefined || isHalted || isFinal) return undefined;
    let isWanted = true;
    void client.ask(name, subject).then((reply) => {
      if (isWanted) setState(({ latest }) => ({ ...reply, key, latest: reply.data ?? latest }));
    });
    return () => void (isWanted = false);
  }, [key, isHalted, isFinal, state]);
  if (isAnswered || subject === undefined) return isAnswered ? state : { latest: state.latest };
  const fault = isHalted ? { code: 'cancelled', message: 'Solving was cancelled.' } : undefined;
  return { latest: state.latest, fault };
}

/** Whether `key` has stayed the same for a while. */
export function useSettled(key: unknown, milliseconds: number): boolean {
  const [settled, setSettled] = useState<{ key: unknown }>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled({ key }), milliseconds);
    return () => {
      clearTimeout(timer);
      setSettled(undefined);
    };
  }, [key]);
  return settled !== undefined && settled.key === key;
}

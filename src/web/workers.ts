// The page asks two workers, and holds no game or table itself. Since the reader never solves, boards and
// rules appear while the solver is busy. To cancel is to end a worker, which works on any loop at all.
import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import type { Promise as Task } from 'workerpool';
// The package's own entry would bring the worker's half along, and code for old browsers.
import Pool from 'workerpool/src/Pool.js';
import { messageOf } from '../core/errors.ts';
import type { Progress } from '../core/supervision.ts';
import { noteFailure } from './loading.ts';
// oxlint-disable-next-line import/default -- the suffix makes Vite export the built worker's address
import workerAddress from './worker/main.ts?worker&url';
import type { WorkerFault, Questions, Reply } from './worker/questions.ts';

/** Abandoned work gets this long to finish before its worker is ended, since a new worker must load everything again. */
const GRACE_MILLISECONDS = 400;
const SLOW_MILLISECONDS = 2500;

const INTERRUPTED: WorkerFault = {
  code: 'interrupted',
  message: 'working out its board and its moves took long, and was stopped.',
};

export type Question = keyof Questions;
export type Subject<Name extends Question> = Parameters<Questions[Name]>[0];
export type Answer<Name extends Question> = Awaited<ReturnType<Questions[Name]>>;

interface Asking {
  /** Gives the question up, unless it is answered soon. */
  readonly signal?: AbortSignal;
  /** How long the work may go on after it first reports progress. */
  readonly mostSeconds?: number;
}

class WorkerClient {
  /** Defined while there is work, even before any is reported. */
  readonly progress = signal<Progress | undefined>(undefined);
  /** Set from a cancellation until the next change of subject. */
  readonly isHalted = signal(false);
  /** Whether one question has held the worker for long. */
  readonly isSlow = signal(false);
  /** In the order in which they are answered. */
  readonly #tasks = new Set<Task<unknown>>();
  readonly #interrupted = new WeakSet<Task<unknown>>();
  #slowTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #pool = new Pool(workerAddress, {
    minWorkers: 1,
    maxWorkers: 1,
    workerType: 'web',
    workerOpts: { type: 'module' },
    workerTerminateTimeout: 50,
  });

  /** Never rejects. */
  async ask<Name extends Question>(
    name: Name,
    subject: Subject<Name>,
    { signal: unwanted, mostSeconds }: Asking = {},
  ): Promise<Reply<Answer<Name>>> {
    let deadline: ReturnType<typeof setTimeout> | undefined;
    const on = (progress: Progress): void => {
      if (this.#tasks.has(task)) this.progress.value = progress;
      if (mostSeconds) deadline ??= setTimeout(() => this.#interrupt(task), 1000 * mostSeconds);
    };
    const task: Task<unknown> = this.#pool.exec('answer', [name, subject, document.baseURI], { on });
    this.#tasks.add(task);
    if (this.#tasks.size === 1) this.#watchFirst();
    unwanted?.addEventListener('abort', () => setTimeout(cancelAll, GRACE_MILLISECONDS, [task]));
    this.progress.value = this.progress.peek() ?? { task: '', fraction: 0 };
    try {
      const reply = (await task) as Reply<Answer<Name>>;
      if (reply.fault?.code === 'unreachable') noteFailure();
      return reply;
    } catch (error) {
      return { fault: this.#interrupted.has(task) ? INTERRUPTED : faultOfWorker(error) };
    } finally {
      const [first] = this.#tasks;
      clearTimeout(deadline);
      this.#tasks.delete(task);
      if (task === first) this.#watchFirst();
      if (this.#tasks.size === 0) this.progress.value = undefined;
    }
  }

  #watchFirst(): void {
    clearTimeout(this.#slowTimer);
    this.isSlow.value = false;
    if (this.#tasks.size > 0)
      this.#slowTimer = setTimeout(() => (this.isSlow.value = true), SLOW_MILLISECONDS);
  }

  #interrupt(task: Task<unknown>): void {
    this.#interrupted.add(task);
    cancelAll([task]);
  }

  /** Ends the question that holds the worker, if it is slow. Unlike a cancelled one, it is not asked again. */
  interrupt(): void {
    const [first] = this.#tasks;
    if (this.isSlow.peek()) this.#interrupt(first);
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

interface Wanting<Data> extends Pick<Asking, 'mostSeconds'> {
  /** An answer for which this holds is shown, and asked for again. */
  readonly goesOn?: (data: Data) => boolean;
}

/**
 * Asks a worker whenever the subject changes. Without a subject, nothing is asked. The reader gives up a question that is
 * no longer wanted. The solver goes on, since the next question is likely to need the same table.
 */
export function useAnswer<Name extends Question>(
  client: WorkerClient,
  name: Name,
  subject: Subject<Name> | undefined,
  { goesOn, mostSeconds }: Wanting<Answer<Name>> = {},
): Asked<Answer<Name>> {
  type State = Reply<Answer<Name>> & Asked<Answer<Name>> & { key?: string };
  const [state, setState] = useState<State>({});
  const key = JSON.stringify(subject);
  const isHalted = client.isHalted.value;
  const isAnswered = state.key === key && state.fault?.code !== 'cancelled';
  const isFinal = isAnswered && (state.data === undefined || !goesOn?.(state.data));
  useEffect(() => {
    if (subject === undefined || isHalted || isFinal) return undefined;
    const wish = new AbortController();
    const asking = { signal: client === reader ? wish.signal : undefined, mostSeconds };
    void client.ask(name, subject, asking).then((reply) => {
      if (!wish.signal.aborted) setState(({ latest }) => ({ ...reply, key, latest: reply.data ?? latest }));
    });
    return () => wish.abort();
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

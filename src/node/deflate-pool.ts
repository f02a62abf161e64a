// Threads that pack and unpack blocks. A message costs as much as a block does, so the blocks that are asked for
// together travel in groups. A job that fails ends its thread, and is done again by the caller's, which raises the error.
import type { Worker } from 'node:worker_threads';
import { runBlockJob, type BlockJob } from './deflate.ts';
import { startWorker } from './machine.ts';

/** The size of a group of blocks, in unpacked bytes. */
const GROUP_BYTES = 2 ** 19;
/** Less work than this does not repay starting threads. */
const PATIENCE_MILLISECONDS = 150;
/** A store is never closed, so its threads end when they have had no work for this long. */
const IDLE_MILLISECONDS = 20_000;
/** With a small young generation, zlib's garbage does not pile up. */
const LIMITS = { maxYoungGenerationSizeMb: 1 };

interface Request {
  readonly job: BlockJob;
  readonly resolve: (bytes: Uint8Array | Promise<Uint8Array>) => void;
}

function runHere(group: readonly Request[]): void {
  for (const { job, resolve } of group) resolve(new Promise((done) => done(runBlockJob(job))));
}

class DeflateThread {
  hasEnded = false;
  /** The groups that were sent and are not answered, the oldest first. */
  readonly waiting: (readonly Request[])[] = [];
  readonly #worker: Worker = startWorker('deflate', { resourceLimits: LIMITS });

  constructor() {
    this.#worker
      .on('message', (results: Uint8Array[]) => this.#receive(results))
      .on('exit', () => {
        this.hasEnded = true;
        runHere(this.waiting.splice(0).flat());
      })
      .unref();
  }

  #receive(results: readonly Uint8Array[]): void {
    this.waiting.shift()!.forEach(({ job, resolve }, i) => {
      // A typed array that has been through a message is a new object over the same shared memory, so the result is
      // taken from the caller's own array.
      resolve(job.into?.subarray(0, results[i].length) ?? results[i]);
    });
    if (this.waiting.length === 0) this.#worker.unref();
  }

  send(group: readonly Request[]): void {
    this.waiting.push(group);
    this.#worker.ref();
    this.#worker.postMessage(group.map(({ job }) => job));
  }

  stop(): void {
    void this.#worker.terminate();
  }
}

export class DeflatePool {
  readonly #size: number;
  readonly #patience: number;
  #threads: DeflateThread[] = [];
  #idle: NodeJS.Timeout | undefined;
  #group: Request[] = [];
  #groupBytes = 0;
  #millisecondsAlone = 0;

  /** The threads start after `patience` milliseconds of work that they could have shared. */
  constructor(size: number, patience = PATIENCE_MILLISECONDS) {
    [this.#size, this.#patience] = [size, patience];
  }

  run(job: BlockJob): Promise<Uint8Array> {
    return new Promise((resolve) => {
      // The group is sent on the next tick, by when the caller has queued all that it can and is waiting.
      if (this.#group.length === 0) process.nextTick(() => runHere(this.#takeGroup()));
      this.#group.push({ job, resolve });
      this.#groupBytes += job.most ?? job.bytes.length;
      if (this.#groupBytes >= GROUP_BYTES) this.#send(this.#takeGroup());
    });
  }

  #takeGroup(): Request[] {
    this.#groupBytes = 0;
    return this.#group.splice(0);
  }

  #send(group: readonly Request[]): void {
    this.#idle?.refresh();
    const running = this.#threads.filter(({ hasEnded }) => !hasEnded);
    if (running.length > 0)
      return running.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a)).send(group);
    const began = performance.now();
    runHere(group);
    this.#millisecondsAlone += performance.now() - began;
    if (!this.#idle && this.#millisecondsAlone >= this.#patience) this.#start();
  }

  #start(): void {
    this.#threads = Array.from({ length: this.#size }, () => new DeflateThread());
    this.#idle = setTimeout(() => {
      for (const thread of this.#threads.splice(0)) thread.stop();
      [this.#millisecondsAlone, this.#idle] = [0, undefined];
    }, IDLE_MILLISECONDS).unref();
  }
}

const pools = new Map<number, DeflatePool>();

/** A program may open any number of stores, and they share their threads. */
export function sharedPool(size: number): DeflatePool {
  if (!pools.has(size)) pools.set(size, new DeflatePool(size));
  return pools.get(size)!;
}

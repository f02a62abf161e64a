// A sweep on all cores. Different families of variants share no large tier, so each solver takes whole families from
// one queue. The calling thread runs the first solver, and workers start only if the sweep turns out to be slow.
import { VariantSolver, type FallibleOptions } from '../analysis/sweep/figures.ts';
import {
  concludeSweep,
  setUpSweep,
  sweep as sweepInOneLane,
  SweepQueue,
  type Sweep,
  type SweepSetup,
  type SweepQuestion,
} from '../analysis/sweep/sweep.ts';
import { splitGameName, type GameDefinition, type GameSource } from '../core/definition.ts';
import { InputError } from '../core/errors.ts';
import { GIB, MIB } from '../core/memory.ts';
import { planIn, type SolveOptions } from '../solve/solve.ts';
import { loadDefinition, sourceOf } from './load-game.ts';
import { isSlow, openPool } from './machine.ts';
import { portableOptions, type NodeSolveOptions } from './solve.ts';

export type NodeSweepOptions = SweepQuestion & NodeSolveOptions;

/**
 * The memory that a solver's thread needs beside its solve: the runtime, and the tiers that it keeps for the next
 * variant.
 */
const THREAD_BYTES = 256 * MIB;
/** What exploring a game may take, which cannot be known beforehand. */
const EXPLORING_BYTES = GIB;
/** A later variant of a family may need this much more than the first. */
const FAMILY_FACTOR = 1.5;

/** How many variants to solve at once, as limited by the threads, the families and the memory. */
async function solverCount(setup: SweepSetup, options: SolveOptions): Promise<number> {
  const wanted = Math.min(options.threads!.count, setup.families.length);
  if (wanted === 1) return 1;
  let bytes = 0;
  for (const [variant] of setup.families) {
    try {
      const game = setup.maker.preview(setup.variants[variant]);
      const cost = game.space
        ? await planIn(game, game.space, { ...options, store: undefined })
        : { bytes: EXPLORING_BYTES, obstacle: null };
      if (cost.obstacle === null) bytes = Math.max(bytes, cost.bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return Math.max(
    1,
    Math.min(wanted, Math.floor(options.maxMemory! / (FAMILY_FACTOR * bytes + THREAD_BYTES))),
  );
}

/**
 * Solves variants of a game and compares them. A game that is named as on the command line can be loaded by
 * several threads, which then take variants side by side.
 */
export async function sweep(game: string | GameDefinition, options: NodeSweepOptions = {}): Promise<Sweep> {
  const whole = await portableOptions(options);
  if (typeof game !== 'string') return sweepInOneLane(game, whole);
  const { name, options: base } = splitGameName(game);
  const source = sourceOf(name);
  const definition = await loadDefinition(source);
  const setup = setUpSweep(definition, { base, ...options });
  const queue = new SweepQueue(setup.variants, setup.families, options);
  const solvers = options.store ? 1 : await solverCount(setup, whole);
  const share = {
    ...options,
    threads: Math.floor(whole.threads!.count / solvers),
    maxMemory: whole.maxMemory! / solvers,
  };
  const own = queue.serve(new VariantSolver(setup.maker, await portableOptions(share)));
  if (solvers > 1 && (await isSlow(own)) && queue.waiting > 0) {
    await serveWithWorkers(queue, own, Math.min(solvers - 1, queue.waiting), source, share);
  }
  await own;
  return concludeSweep(definition, setup, queue.results);
}

/** Has workers serve a queue beside the calling thread's `own` work, until all of it is done. */
async function serveWithWorkers(
  queue: SweepQueue,
  own: Promise<void>,
  count: number,
  source: GameSource,
  options: NodeSolveOptions & FallibleOptions,
): Promise<void> {
  const { signal, onWarning } = options;
  const portable = Object.entries(options).filter(
    ([name, value]) => name !== 'signal' && typeof value !== 'function',
  );
  const pools = await Promise.all(Array.from({ length: count }, () => openPool('sweep')));
  const stop = (): void => pools.forEach((pool) => void pool.terminate(true));
  const serving: Promise<void>[] = [];
  for (const pool of pools) {
    const serve = (): Promise<void> => {
      serving.push(
        queue.serve({
          figuresOf: async (settings) => pool.exec('figuresOf', [settings], { on: onWarning }),
          close: () => void pool.terminate(true),
        }),
      );
      return serving.at(-1)!;
    };
    // A worker that fails to start has claimed no work, and is ignored. A later failure rejects its promise in `serving`.
    Promise.resolve(pool.exec('open', [source, Object.fromEntries(portable)]))
      .then(serve)
      .catch(() => {});
  }
  signal?.addEventListener('abort', stop);
  try {
    await own;
    await Promise.all(serving);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}

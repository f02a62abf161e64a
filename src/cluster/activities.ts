import { hostname } from 'node:os';
import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import type { Pool } from 'workerpool';
import type { GameSource } from '../core/definition.ts';
import { messageOf } from '../core/errors.ts';
import type { NodeSolveOptions } from '../node/solve.ts';
import type { TierEvent, TierRequest } from '../node/workers/tier.ts';
import { BAD_INPUT, type Activities, type Job, type Order } from './protocol.ts';

export const MILLISECONDS_BETWEEN_HEARTBEATS = 500;

/** Something that happened to a tier on this worker. */
export interface WorkerEvent {
  readonly event: 'begun' | 'solved' | 'found' | 'dropped';
  readonly game: string;
  readonly tier: string;
  readonly fingerprint: string;
  readonly seconds: number;
}

export interface WorkerOptions extends Pick<
  NodeSolveOptions,
  'threads' | 'tables' | 'maxMemory' | 'onWarning' | 'signal'
> {
  readonly onEvent?: (event: WorkerEvent) => void;
}

/** Errors lose their class on the way from the thread, but keep their fields. */
function failureOf(error: unknown): ApplicationFailure {
  const { name, code } = error as { name?: string; code?: string };
  const message = `${messageOf(error)} (on the worker at ${hostname()})`;
  return name === BAD_INPUT
    ? ApplicationFailure.nonRetryable(message, BAD_INPUT, code)
    : ApplicationFailure.retryable(message);
}

/** Solves in the pool's thread, which leaves this one free to send heartbeats. */
async function solveInPool(
  pool: Pool,
  request: TierRequest,
  order: Order,
  options: WorkerOptions,
): Promise<boolean> {
  const { threads, tables, maxMemory, onWarning } = options;
  const context = Context.current();
  let fraction = 0;
  function on(event: TierEvent): void {
    if ('warning' in event) onWarning?.(event.warning);
    else fraction = event.progress.fraction;
  }
  const solving = { threads, tables, maxMemory, engine: order.engine, maxPositions: order.maxPositions };
  const task = pool.exec('storeTier', [request, solving], { on });
  context.cancelled.catch(() => task.cancel());
  context.heartbeat(fraction);
  const pulse = setInterval(() => context.heartbeat(fraction), MILLISECONDS_BETWEEN_HEARTBEATS);
  try {
    return (await task) as boolean;
  } catch (error) {
    throw context.cancellationSignal.aborted
      ? new CancelledFailure('the worker was told to stop')
      : failureOf(error);
  } finally {
    clearInterval(pulse);
  }
}

/** `module` is the one that this queue is for. No other code is ever loaded, whatever an order says. */
export function activitiesFor(
  pool: Pool,
  module: GameSource | undefined,
  options: WorkerOptions,
): Activities {
  return {
    async solveTier(order: Order, { settings, tier, fingerprint }: Job) {
      const game = order.source.name;
      const source = order.source.kind === 'module' ? module && { ...module, name: game } : order.source;
      if (!source)
        throw ApplicationFailure.nonRetryable(
          `the worker was not started with ${game}.`,
          BAD_INPUT,
          'bad-module',
        );
      const begun = Date.now();
      const tell = (event: WorkerEvent['event']): void =>
        options.onEvent?.({ event, game, tier, fingerprint, seconds: (Date.now() - begun) / 1000 });
      tell('begun');
      try {
        tell(
          (await solveInPool(pool, { source, settings, tier, fingerprint }, order, options))
            ? 'solved'
            : 'found',
        );
      } catch (error) {
        tell('dropped');
        throw error;
      }
    },
  };
}

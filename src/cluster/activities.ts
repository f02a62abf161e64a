import { hostname } from 'node:os';
import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import { defaultPayloadConverter } from '@temporalio/client';
import type { Pool } from 'workerpool';
import type { GameSource } from '../core/definition.ts';
import { messageOf } from '../core/errors.ts';
import type { NodeSolveOptions } from '../node/solve.ts';
import type { TierEvent, TierRequest, TierResult } from '../node/workers/tier.ts';
import { BAD_INPUT, type Activities, type Order, type Run, type TierJob } from './protocol.ts';

export const MILLISECONDS_BETWEEN_HEARTBEATS = 500;

/** Something that happened to a tier on this worker. */
export interface WorkerEvent {
  readonly event: 'begun' | 'solved' | 'found' | 'dropped';
  readonly game: string;
  readonly tier: string;
  readonly fingerprint: string;
  /** Where the work is one shard of the tier, in one round. Both count from 0. */
  readonly shard?: number;
  readonly round?: number;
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

/** The order is the first argument of a run, and so is in the first event of its history. */
async function fetchOrder(execution: Run): Promise<Order> {
  const { workflowService, options } = Context.current().client;
  const request = { namespace: options.namespace, execution, maximumPageSize: 1 };
  const { history } = await workflowService.getWorkflowExecutionHistory(request);
  const [order] = history!.events![0].workflowExecutionStartedEventAttributes!.input!.payloads!;
  return defaultPayloadConverter.fromPayload(order);
}

/** Solves in the pool's thread, which leaves this one free to send heartbeats. */
async function solveInPool(
  pool: Pool,
  request: TierRequest,
  order: Order,
  options: WorkerOptions,
): Promise<TierResult> {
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
    return (await task) as TierResult;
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
  let latest: { runId: string; order: Order } | undefined;
  async function serve(
    { run, settings, tier, fingerprint, shardSize }: TierJob,
    history?: readonly number[],
    shard?: number,
  ): Promise<number> {
    if (latest?.runId !== run.runId) latest = { runId: run.runId, order: await fetchOrder(run) };
    const { order } = latest;
    const game = order.source.name;
    const source = order.source.kind === 'module' ? module && { ...module, name: game } : order.source;
    if (!source)
      throw ApplicationFailure.nonRetryable(
        `the worker was not started with ${game}.`,
        BAD_INPUT,
        'bad-module',
      );
    const [begun, place] = [Date.now(), shard === undefined ? {} : { shard, round: history!.length }];
    const tell = (event: WorkerEvent['event']): void =>
      options.onEvent?.({ event, game, tier, fingerprint, ...place, seconds: (Date.now() - begun) / 1000 });
    if (!history || shard !== undefined) tell('begun');
    try {
      const request = {
        source,
        settings,
        tier,
        fingerprint,
        round: history && { shardSize: shardSize!, history, shard },
      };
      const { event, count } = await solveInPool(pool, request, order, options);
      if (event) tell(event);
      return count;
    } catch (error) {
      tell('dropped');
      throw error;
    }
  }
  return {
    async solveTier(job) {
      await serve(job);
    },
    beginRound: serve,
    solveShard: serve,
  };
}

import {
  ApplicationFailure,
  Client,
  Connection,
  defaultPayloadConverter,
  isGrpcServiceError,
  WorkflowNotFoundError,
} from '@temporalio/client';
import { InputError, messageOf, RetrosolveError, type InputErrorCode } from '../core/errors.ts';
import { reach, type ServerSettings } from './connection.ts';
import { BAD_INPUT, tierId, type Job, type Order } from './protocol.ts';
import type { solveTiers } from './workflows.ts';

const CALL_MILLISECONDS = 5000;
/** A worker asks for work at least once a minute. */
const MILLISECONDS_BEFORE_DEAF = 75_000;
/** gRPC's CANCELLED, UNKNOWN, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, INTERNAL and UNAVAILABLE. */
const PASSING_STATUSES = [1, 2, 4, 8, 13, 14];
const WORKFLOW_QUEUE = 1;

export type RunState = 'unknown' | 'completed' | 'failed' | { readonly started: ReadonlySet<string> };

function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause !== undefined ? [error, ...causesOf(error.cause)] : [error];
}

/** Whether the server may be back if the call is made again. */
export function isPassing(error: unknown): boolean {
  return causesOf(error).some((cause) => isGrpcServiceError(cause) && PASSING_STATUSES.includes(cause.code));
}

/** All that a client asks of a Temporal server. No question needs a worker to answer it. */
export class Server {
  readonly #connection: Connection;
  readonly #client: Client;
  readonly #namespace: string;
  readonly #queue: string;

  private constructor(connection: Connection, namespace: string, queue: string) {
    this.#connection = connection;
    this.#client = new Client({ connection, namespace });
    this.#namespace = namespace;
    this.#queue = queue;
  }

  static async connect(settings: ServerSettings, queue: string): Promise<Server> {
    const options = { ...settings.connectionOptions, connectTimeout: CALL_MILLISECONDS };
    return new Server(await reach(settings, () => Connection.connect(options)), settings.namespace, queue);
  }

  #promptly<Result>(call: () => Promise<Result>): Promise<Result> {
    return this.#connection.withDeadline(Date.now() + CALL_MILLISECONDS, call);
  }

  /** Starts a run, unless it is under way. */
  async join(id: string, order: Order, jobs: readonly Job[]): Promise<void> {
    await this.#promptly(() =>
      this.#client.workflow.start<typeof solveTiers>('solveTiers', {
        workflowId: id,
        workflowIdConflictPolicy: 'USE_EXISTING',
        taskQueue: this.#queue,
        args: [order, jobs],
      }),
    );
  }

  async #describe(id: string) {
    try {
      return await this.#promptly(() => this.#client.workflow.getHandle(id).describe());
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return undefined;
      throw error;
    }
  }

  /** `started` holds the ids of the tiers whose dependencies are done. */
  async stateOf(id: string): Promise<RunState> {
    const description = await this.#describe(id);
    if (!description) return 'unknown';
    if (description.status.name !== 'RUNNING')
      return description.status.name === 'COMPLETED' ? 'completed' : 'failed';
    return { started: new Set(description.raw.pendingChildren?.map(({ workflowId }) => workflowId!)) };
  }

  /** The share of a tier that is done, by its last heartbeat. Undefined if no worker has begun it. */
  async fractionOf({ fingerprint }: Job): Promise<number | undefined> {
    const description = await this.#describe(tierId(fingerprint));
    const payload = description?.raw.pendingActivities?.[0]?.heartbeatDetails?.payloads?.[0];
    return payload && defaultPayloadConverter.fromPayload<number>(payload);
  }

  async hasWorkers(): Promise<boolean> {
    const request = {
      namespace: this.#namespace,
      taskQueue: { name: this.#queue },
      taskQueueType: WORKFLOW_QUEUE,
    };
    const { pollers } = await this.#promptly(() =>
      this.#connection.workflowService.describeTaskQueue(request),
    );
    const lastHeard = pollers.map(({ lastAccessTime }) => 1000 * Number(lastAccessTime?.seconds ?? 0));
    return lastHeard.some((time) => Date.now() - time < MILLISECONDS_BEFORE_DEAF);
  }

  /** Why a run failed, as the error that the same failure gives without a cluster. */
  async failureOf(id: string): Promise<RetrosolveError> {
    const failure = await this.#client.workflow
      .getHandle(id)
      .result()
      .catch((error: unknown) => error);
    const cause = causesOf(failure).at(-1);
    if (cause instanceof ApplicationFailure && cause.type === BAD_INPUT)
      return new InputError(cause.details?.[0] as InputErrorCode, cause.message);
    return new RetrosolveError('run-failed', `the run on the cluster ended early: ${messageOf(cause)}`, {
      cause: failure,
    });
  }

  async abandon(id: string, reason: string): Promise<void> {
    await this.#promptly(() => this.#client.workflow.getHandle(id).terminate(reason)).catch(() => {});
  }

  close(): Promise<void> {
    return this.#connection.close();
  }
}

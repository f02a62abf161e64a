import type { WorkerEvent } from '../../cluster/activities.ts';
import { loadWorker } from '../../cluster/index.ts';
import { tableDirectory } from '../../node/machine.ts';
import { textual, type CommandSpec, type FlagsOf } from '../command.ts';
import { MACHINE_FLAGS } from '../flags.ts';
import { EXIT, print, printJson, printWarning } from '../output.ts';

/**
 * A worker that is told to stop has this long to hand its tier back. Otherwise the server notices its missing
 * heartbeats.
 */
const MILLISECONDS_TO_STOP = 800;

function eventText({ event, game, tier, shard, round, seconds }: WorkerEvent): string {
  const place = shard === undefined ? '' : `, shard ${shard} in round ${round}`;
  return `${game} ${tier}${place}: ${event}${event === 'begun' ? '' : ` after ${seconds.toFixed(1)} s`}`;
}

const FLAGS = {
  cluster: textual('<address>', "the Temporal server's host and port", { required: true }),
  module: textual<string[]>('<files...>', 'module games that this worker may run'),
  ...MACHINE_FLAGS,
};

type WorkerFlags = FlagsOf<typeof FLAGS>;

async function run({
  cluster,
  module: modules = [],
  json,
  threads,
  maxMemory,
  ...flags
}: WorkerFlags): Promise<void> {
  const tables = tableDirectory(flags.tables);
  const stopping = new AbortController();
  function onListening(namespace: string): void {
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.once(signal, () => {
        setTimeout(() => process.exit(EXIT.done), MILLISECONDS_TO_STOP).unref();
        stopping.abort();
      });
    }
    if (json) printJson({ event: 'listening', cluster, namespace, tables });
    else print(`Listening to ${cluster}, namespace ${namespace}. Tables go to ${tables}.`);
  }
  const onEvent = (event: WorkerEvent): void => (json ? printJson(event) : print(eventText(event)));
  const reports = { onListening, onEvent, onWarning: printWarning };
  await (
    await loadWorker()
  ).serveCluster(cluster, { modules, threads, maxMemory, tables, signal: stopping.signal, ...reports });
}

export const command: CommandSpec = {
  usage: 'worker',
  description: 'Solve tiers for the "solve" and "sweep" commands that are given the same --cluster.',
  examples: ['worker --cluster localhost:7233 --tables /shared/tables'],
  flags: FLAGS,
  run,
};

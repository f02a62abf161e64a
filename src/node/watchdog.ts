// Stops a program whose own thread cannot: it is in a loop that never yields. A second thread interrupts it through the
// inspector, within the process and without a port. That costs the watched code nothing.
import { closeSync } from 'node:fs';
import { BroadcastChannel, Worker } from 'node:worker_threads';
import type { RunningCall } from '../games/module/guard.ts';
import { workerPath } from './machine.ts';

/** What the watchdog's thread calls on the others. */
interface Hooks {
  /** On any thread that has loaded a module. */
  retrosolvePoll?: () => void;
  /** On the main thread: with the message of a stalled call, or with none when time is up. */
  retrosolveStop?: (message?: string) => void;
}

const CHANNEL = 'retrosolve-watchdog';
const DEFAULT_PATIENCE_SECONDS = 10;

const hooks = globalThis as Hooks;

/** One for each thread, whatever modules it loads. */
export const running: RunningCall = { count: 0 };

let seen = { count: -1, since: 0 };

hooks.retrosolvePoll = () => {
  const { count, describe, subject } = running;
  if (!describe || count !== seen.count) return void (seen = { count, since: Date.now() });
  const seconds = Number(process.env.RETROSOLVE_PATIENCE) || DEFAULT_PATIENCE_SECONDS;
  if (Date.now() - seen.since < 1000 * seconds) return;
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(
    `${describe(subject as never)} after ${seconds} s. If it needs longer, set RETROSOLVE_PATIENCE to more seconds.`,
  );
  channel.close();
};

/**
 * Calls `stop` in the middle of whatever the main thread is doing, when a call into a module has stalled or the process
 * is `seconds` old. The process then ends with the status that `stop` returns.
 */
export function startWatchdog(seconds: number, stop: (stalled?: string) => number): void {
  hooks.retrosolveStop = (message) => {
    const status = stop(message);
    // Closing standard error hides Node's message "Waiting for the debugger to disconnect".
    process.on('exit', () => closeSync(2)).exit(status);
  };
  const deadline = Date.now() + 1000 * (seconds - process.uptime());
  new Worker(workerPath('watchdog'), { workerData: { deadline, channel: CHANNEL }, execArgv: [] }).unref();
}

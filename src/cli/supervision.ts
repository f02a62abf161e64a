// How long work is shown and stopped: the progress bar, and the time limit.
import type { Command } from 'commander';
import { splitGameName } from '../core/definition.ts';
import type { Progress } from '../core/supervision.ts';
import { isModule } from '../node/load-game.ts';
import { formatDuration } from '../text/words.ts';
import { EXIT, printError, showStatus } from './output.ts';

const BAR_WIDTH = 24;
/** A job that ends sooner shows no bar. */
const QUIET_MILLISECONDS = 400;
const MILLISECONDS_BETWEEN_FRAMES = 80;
/** The time left is not shown before this, when it cannot yet be estimated. */
const MILLISECONDS_BEFORE_FORECAST = 1500;

/** `secondsLeft` is undefined while it cannot be told. */
export function barText({ task, fraction }: Progress, secondsLeft: number | undefined): string {
  const filled = Math.round(fraction * BAR_WIDTH);
  const percent = `${Math.floor(100 * fraction)}%`.padStart(4);
  const left = secondsLeft === undefined ? '' : `  ${formatDuration(secondsLeft)} left`;
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)}${percent}${left}  ${task}`;
}

/**
 * An `onProgress` that draws a bar on a terminal. It serves one job after another, and needs no closing: whatever
 * is printed next takes its place.
 */
export function progressBar(): (progress: Progress) => void {
  const created = Date.now();
  let start = { time: created, fraction: Infinity };
  let last = { time: 0, fraction: Infinity };
  return ({ task, fraction: given }) => {
    const now = { time: Date.now(), fraction: Math.min(Math.max(given || 0, 0), 1) };
    if (now.fraction < last.fraction) start = now;
    last = { time: last.time, fraction: now.fraction };
    if (now.fraction === 1) return showStatus('');
    if (now.time - created < QUIET_MILLISECONDS || now.time - last.time < MILLISECONDS_BETWEEN_FRAMES) return;
    last = now;
    const [elapsed, gained] = [now.time - start.time, now.fraction - start.fraction];
    const canTell = elapsed >= MILLISECONDS_BEFORE_FORECAST && gained > 0;
    const secondsLeft = canTell ? ((elapsed / 1000) * (1 - now.fraction)) / gained : undefined;
    showStatus(barText({ task, fraction: now.fraction }, secondsLeft));
  };
}

// `--time-limit` bounds the whole command. Searches aim to end in time by themselves, and the watchdog ends all else.

/** What the command has to show if its time ends now. */
export const unfinished: {
  progress?: Progress;
  /** `stopped` says how far it got, as a sentence. */
  report?: (stopped: string) => void;
} = {};

/** The time that a command has beyond its limit, to print what it found. */
const GRACE_SECONDS = 0.5;

/** The seconds that are left of a limit. */
export function secondsLeft(timeLimit: number): number {
  return Math.max(0, timeLimit - process.uptime());
}

/** The `deadline` for the searches of a command with this time limit. */
export function deadlineOf(timeLimit: number | undefined): number | undefined {
  return timeLimit === undefined ? undefined : performance.now() + 1000 * secondsLeft(timeLimit);
}

/** Watches a command that was given a time limit or a module. A limit of 0 asks for no search, and bounds nothing. */
export async function watch(command: Command): Promise<void> {
  const { timeLimit, module } = command.opts<{ timeLimit?: number; module?: unknown }>();
  const limit = (command.getOptionValueSource('timeLimit') === 'cli' && timeLimit) || Infinity;
  if (limit === Infinity && !module && !isModule(splitGameName(command.args[0] ?? '').name)) return;
  const { startWatchdog } = await import('../node/watchdog.ts');
  unfinished.progress = { task: 'loading the game', fraction: 0 };
  startWatchdog(limit + GRACE_SECONDS, (stalled) => {
    if (stalled) {
      printError(stalled);
      return EXIT.badInput;
    }
    const { task, fraction } = unfinished.progress!;
    const stopped = `The time limit of ${limit} s ended the command at ${Math.floor(100 * fraction)}% of "${task}".`;
    if (unfinished.report) unfinished.report(stopped);
    else printError(stopped);
    return unfinished.report ? EXIT.done : EXIT.failure;
  });
}

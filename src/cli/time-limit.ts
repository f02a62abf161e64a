// `--time-limit` bounds the whole command. Searches aim to end in time by themselves, and the watchdog ends all else.

import type { Command } from 'commander';
import { splitGameName } from '../core/definition.ts';
import type { Progress } from '../core/supervision.ts';
import { isModule } from '../node/load-game.ts';
import { EXIT, printError } from './output.ts';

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

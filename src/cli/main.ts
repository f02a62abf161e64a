import { CommanderError } from 'commander';
import { InputError, messageOf } from '../core/errors.ts';
import { divertConsole } from '../node/console.ts';
import { exposeCollector } from '../node/memory.ts';
import { EXIT, printError } from './output.ts';
import { buildProgram } from './program.ts';

function exitStatusOf(error: unknown): number {
  // Commander has already printed its message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  printError(messageOf(error));
  if (process.env.RETROSOLVE_DEBUG) console.error(error);
  return error instanceof InputError ? EXIT.badInput : EXIT.failure;
}

/** Runs one command line. */
export async function main(typed: readonly string[]): Promise<void> {
  divertConsole();
  exposeCollector();
  try {
    const args = typed.map((arg) => (arg === '--color-blind' ? '--colour-blind' : arg));
    await (await buildProgram(args[0])).parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = exitStatusOf(error);
  }
}

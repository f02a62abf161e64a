import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { splitGameName } from '../core/definition.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { divertConsole, exposeCollector } from '../node/machine.ts';
import { processLimits } from '../node/process-limits.ts';
import { formatBytes, quoted } from '../text/words.ts';
import { addCommand, type CommandSpec } from './command.ts';
import { EXIT, printError, write } from './output.ts';
import { watch } from './supervision.ts';

/** Each command describes itself. Only the one that was asked for is loaded. */
const COMMANDS: Record<string, () => Promise<{ command: CommandSpec }>> = {
  games: () => import('./commands/games.ts'),
  solve: () => import('./commands/solve.ts'),
  probe: () => import('./commands/probe.ts'),
  prove: () => import('./commands/prove.ts'),
  estimate: () => import('./commands/estimate.ts'),
  perft: () => import('./commands/perft.ts'),
  stats: () => import('./commands/stats.ts'),
  check: () => import('./commands/check.ts'),
  verify: () => import('./commands/verify.ts'),
  find: () => import('./commands/find.ts'),
  annotate: () => import('./commands/annotate.ts'),
  sweep: () => import('./commands/sweep.ts'),
  penults: () => import('./commands/penults.ts'),
  strategy: () => import('./commands/strategy.ts'),
  'stable-sets': () => import('./commands/stable-sets.ts'),
  progress: () => import('./commands/progress.ts'),
  tables: () => import('./commands/tables.ts'),
  worker: () => import('./commands/worker.ts'),
  play: () => import('./commands/play.ts'),
  explore: () => import('./commands/explore.ts'),
};

const HELP = `
GAME is a built-in name or the path of a rules file (.yaml, .json), a module (.ts, .js, .mjs) or a
graph (.dot), with options after a colon.

Example:
  retrosolve solve teeko:goals=58`;

/**
 * Refuses extra arguments with a better message than Commander's. Most are an option of the game, or a flag without its
 * dashes.
 */
function refuseStrayArguments(command: Command): void {
  const { args, registeredArguments: expected, options } = command;
  if (args.length <= expected.length || expected.at(-1)?.variadic) return;
  const setting = args.slice(1).find((arg) => /^[\w-]+=/.test(arg));
  const flag = args.find((arg) => options.some(({ long }) => long === `--${arg}`));
  const refusal = (stray: string, hint: string): InputError =>
    new InputError('bad-argument', `${quoted(stray)} is an argument too many. ${hint}`);
  if (setting) throw refusal(setting, `Options follow the game without spaces, as in GAME:${setting}.`);
  if (flag) throw refusal(flag, `Did you mean "--${flag}"?`);
  throw refusal(args[expected.length], `The usage is: ${command.name()} ${command.usage()}`);
}

/** Whichever command it is, its output must not replace the file of its game. */
async function protectGameFile(command: Command): Promise<void> {
  const { out, svg } = command.opts<{ out?: string; svg?: string }>();
  if (command.args.length === 0 || (out ?? svg) === undefined) return;
  const { protectInput } = await import('./output-file.ts');
  protectInput(splitGameName(command.args[0]).name, out, svg);
}

/** The command line, with one command if `name` is one, and otherwise with all. */
export async function buildProgram(name?: string): Promise<Command> {
  const program = new Command('retrosolve')
    .description('Solves board games exactly, and explains them.')
    .exitOverride()
    .allowExcessArguments()
    .hook('preAction', (_, command) => refuseStrayArguments(command))
    .hook('preAction', (_, command) => protectGameFile(command))
    .hook('preAction', (_, command) => watch(command))
    .configureOutput({
      writeOut: write,
      outputError: (text, writeError) => writeError(text.replace(/^error: /, 'retrosolve: ')),
    })
    .addHelpText('after', HELP);
  if (name !== undefined && Object.hasOwn(COMMANDS, name)) {
    addCommand(program, (await COMMANDS[name]()).command);
    return program;
  }
  for (const load of Object.values(COMMANDS)) addCommand(program, (await load()).command);
  const { version } = createRequire(import.meta.url)('retrosolve/package.json') as { version: string };
  return program.version(version);
}

/**
 * The message for a failed allocation. Node's own gives no cause, so a limit on address space is named if there is one.
 */
function causeOfShortage(error: unknown): string {
  const { addressSpace } = processLimits();
  if (addressSpace === Infinity || !/allocat|out of memory/i.test(messageOf(error))) return '';
  return (
    `. The process may use only ${formatBytes(addressSpace)} of addresses (ulimit -v), and Node reserves about 10 GiB of them for each WebAssembly memory. ` +
    'Lift that limit and use --max-memory, or set NODE_OPTIONS=--disable-wasm-trap-handler.'
  );
}

function exitStatusOf(error: unknown): number {
  // Commander has already printed its message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  printError(messageOf(error) + causeOfShortage(error));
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

// The flags that many commands share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Selection } from '../analysis/selection.ts';
import type { Variants } from '../cluster/client.ts';
import { between, oneOf, SEEDS, whole, type Domain } from '../core/arguments.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Supervision } from '../core/supervision.ts';
import type { Player } from '../core/value.ts';
import type { NodeSolveOptions } from '../node/solve.ts';
import { ENGINE_NAMES } from '../solve/choose.ts';
import type { Plan } from '../solve/solve.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { counted, formatBytes, formatDuration, listed, quoted } from '../text/words.ts';
import { canShowStatus, printError, printWarning } from './output.ts';
import { progressBar, unfinished } from './supervision.ts';

/** A solve that is expected to take longer is announced. */
const SECONDS_WORTH_A_NOTICE = 45;
const MAX_WARNINGS = 10;

export interface JsonFlag {
  readonly json?: boolean;
}

export interface SolvingFlags extends JsonFlag {
  readonly threads?: number;
  readonly save: boolean;
  readonly tables?: string;
  readonly engine?: string;
  readonly maxPositions?: number;
  /** In bytes. */
  readonly maxMemory?: number;
}

/** A parser for a flag that takes the values of a domain. */
function parserOf<Parsed>(domain: Domain, parse: (text: string) => Parsed): (text: string) => Parsed {
  return (text) => {
    const value = parse(text);
    if (domain.accepts(value)) return value;
    throw new InvalidArgumentError(`It must be ${domain.phrase}.${didYouMean(text, domain.words ?? [])}`);
  };
}

const readWhole = (text: string): number =>
  /^\d[\d,_]{0,19}$/.test(text) ? Number(text.replace(/[,_]/g, '')) : NaN;

export const wholeNumber = (least: number, most?: number) => parserOf(whole(least, most), readWhole);

export const seedNumber = parserOf(SEEDS, readWhole);

/** A parser for a flag that takes any number. */
export const numberBetween = (least: number, most: number) =>
  parserOf(between(least, most), (text) => (text.trim() === '' ? NaN : Number(text)));

/** A flag that takes one of some words, in any letter case. */
export function choiceFlag(usage: string, description: string, words: readonly string[]): Option {
  return new Option(usage, description)
    .choices(words)
    .argParser(parserOf(oneOf(words), (typed) => findSpelling(typed, words)));
}

/** A parser for an amount of memory, such as "512M" or "1.5 GiB". A bare number is in MiB. */
function memoryBytes(text: string): number {
  const [, amount, unit = 'm'] =
    /^(\d+(?:\.\d+)?) *(?:([kmgt])(?:i?b)?)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (Number(amount) > 0) return Math.ceil(Number(amount) * 1024 ** ' kmgt'.indexOf(unit));
  throw new InvalidArgumentError('It must be an amount of memory, such as 512M or 8G.');
}

/** Adds a command that takes `--json`, with examples in its help. */
export function addCommand(
  parent: Command,
  usage: string,
  description: string,
  ...examples: string[]
): Command {
  const lines = examples.map((example) => `  retrosolve ${example}`).join('\n');
  return parent
    .command(usage)
    .description(description)
    .option('--json', 'print JSON')
    .addHelpText('after', `\n${examples.length === 1 ? 'Example' : 'Examples'}:\n${lines}`);
}

export function addTablesFlag(command: Command): Command {
  return command.option(
    '--tables <dir>',
    'the table directory (default: RETROSOLVE_TABLES, or the cache directory)',
  );
}

/** Adds the flags that say where tables live, and how much of the machine may be used. */
export function addMachineFlags(command: Command): Command {
  return addTablesFlag(command)
    .option('--threads <n>', 'the most threads to use (default: one for each core)', wholeNumber(1, 256))
    .option(
      '--max-memory <size>',
      "the most memory to use, such as 512M or 8G (default: 80% of the machine's)",
      memoryBytes,
    );
}

/** Adds the flags of a command that reads a game's table. */
export function addResourceFlags(command: Command): Command {
  return addMachineFlags(command).option(
    '--max-positions <n>',
    'the limit for a game that is explored (default: 4,000,000)',
    wholeNumber(1, 2 ** 27),
  );
}

/** Adds the flags of a command that may solve. */
export function addSolvingFlags(command: Command): Command {
  return addResourceFlags(command)
    .option('--no-save', 'do not store what is solved')
    .addOption(choiceFlag('--engine <name>', 'prefer this engine wherever it applies', ENGINE_NAMES));
}

/** For any long job: a progress bar, if there is a terminal to draw it on, and a note of how far it has got. */
export function supervision(): Supervision {
  const draw = canShowStatus() ? progressBar() : undefined;
  if (!draw && !unfinished.progress) return {};
  return {
    onProgress(progress) {
      unfinished.progress = progress;
      draw?.(progress);
    },
  };
}

function announce({ tiers, seconds, bytes }: Plan): void {
  if (seconds < SECONDS_WORTH_A_NOTICE) return;
  const cost = `about ${formatDuration(seconds)} of processor time and ${formatBytes(bytes)} of memory`;
  printError(`solving ${counted(tiers.length, 'tier')} first, which takes ${cost}.`);
}

/** Prints each warning once, and only the first few. */
export function warningPrinter(): (message: string) => void {
  const heard = new Set<string>();
  return (message) => {
    if (heard.has(message)) return;
    heard.add(message);
    if (heard.size <= MAX_WARNINGS) printWarning(message);
    if (heard.size === MAX_WARNINGS + 1) printWarning('there are more warnings, which are not shown.');
  };
}

/** The options that the flags stand for, with a progress bar and warnings. They serve as `Supervision` too. */
export function solveOptionsOf(flags: SolvingFlags): NodeSolveOptions {
  const { threads, save, tables, engine, maxMemory, maxPositions } = flags;
  const reports = { ...supervision(), onWarning: warningPrinter(), onPlan: announce };
  return { threads, save, tables, engine, maxMemory, maxPositions, ...reports };
}

// The flags that narrow the positions which a command covers.

export interface SelectionFlags {
  readonly reachable?: boolean;
  readonly phase?: string;
  readonly side?: string;
  readonly classes?: boolean;
}

const PHASES = ['drop', 'move'] as const;

export function addSelectionFlags(
  command: Command,
  side = 'only positions with this player to move',
): Command {
  return command
    .option('--reachable', 'only positions that play can reach from the start')
    .option('--phase <phase>', 'only positions of the "drop" or the "move" phase')
    .option('--side <name>', side)
    .option('--classes', "count positions that are equal under the board's symmetries as one");
}

function refuse(flag: string, typed: string, names: readonly string[]): never {
  const reason = `${flag} cannot be ${quoted(typed)}: it takes ${listed(names, 'or')}.`;
  throw new InputError('bad-argument', reason + didYouMean(typed, names));
}

/** A player by name, or as "first" or "second". */
export function sideOf<P>({ players }: Game<P>, typed: string): Player {
  const names = [...players, 'first', 'second'];
  return (names.indexOf(findSpelling(typed, names) ?? refuse('--side', typed, players)) % 2) as Player;
}

export function selectionOf<P>(
  game: Game<P>,
  { reachable, phase, side, classes }: SelectionFlags,
): Selection {
  return {
    reachable,
    phase:
      phase === undefined ? undefined : (findSpelling(phase, PHASES) ?? refuse('--phase', phase, PHASES)),
    side: side === undefined ? undefined : sideOf(game, side),
    classes,
  };
}

/** What a selection covers, such as "reachable classes of the move phase with Red to move". */
export function describeSelection<P>(game: Game<P>, { reachable, phase, side, classes }: Selection): string {
  const words = [
    reachable && 'reachable',
    classes ? 'classes' : 'positions',
    phase && `of the ${phase} phase`,
    side !== undefined && `with ${game.players[side]} to move`,
  ];
  return words.filter(Boolean).join(' ');
}

export interface ClusterFlag {
  readonly cluster?: string;
}

export function addClusterFlag(command: Command): Command {
  return command.option('--cluster <address>', 'have the workers of this Temporal server do the solving');
}

/** Fills the table directory from a cluster. The command then goes on as it would without one, and finds all stored. */
export async function solveOnCluster(
  address: string,
  game: string,
  options: NodeSolveOptions,
  variants: Variants,
): Promise<void> {
  const { loadClient } = await import('../cluster/index.ts');
  await (await loadClient()).solveOnCluster(address, game, options, variants);
}

// The flags that many commands share.
import { InvalidArgumentError } from 'commander';
import type { Selection } from '../analysis/selection.ts';
import type { Variants } from '../cluster/client.ts';
import { MAX_THREADS } from '../core/arguments.ts';
import { MATERIAL_OPTION, splitGameName } from '../core/definition.ts';
import { InputError, NoTableFits } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { LEAST_MEMORY } from '../core/memory.ts';
import { CLOCK_OPTION, LIMIT_OPTION, MAX_QUIET_LIMIT, PLIES_IN_FIFTY_MOVES } from '../core/quiet-limit.ts';
import type { Space } from '../core/space.ts';
import type { Supervision } from '../core/supervision.ts';
import type { Player } from '../core/value.ts';
import type { NodeSearchOptions } from '../node/search.ts';
import type { NodeSolveOptions } from '../node/solve.ts';
import { ENGINE_NAMES } from '../solve/choose.ts';
import type { Plan } from '../solve/solve.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { counted, formatBytes, formatDuration, listed, quoted } from '../text/words.ts';
import { choice, numberBetween, parsed, textual, toggle, wholeNumber, type FlagsOf } from './command.ts';
import { canShowStatus, printError, printWarning } from './output.ts';
import { progressBar, unfinished } from './supervision.ts';

/** A solve that is expected to take longer is announced. */
const SECONDS_WORTH_A_NOTICE = 45;
const MAX_WARNINGS = 10;

/** A parser for an amount of memory, such as "512M" or "1.5 GiB". A bare number is in MiB. */
function memoryBytes(text: string): number {
  const [, amount, unit = 'm'] =
    /^(\d+(?:\.\d+)?) *(?:([kmgt])(?:i?b)?)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!(Number(amount) > 0))
    throw new InvalidArgumentError('It must be an amount of memory, such as 512M or 8G.');
  const bytes = Math.ceil(Number(amount) * 1024 ** ' kmgt'.indexOf(unit));
  if (bytes >= LEAST_MEMORY) return bytes;
  throw new InvalidArgumentError(
    `It must be at least ${formatBytes(LEAST_MEMORY)}: the runtime alone may take that much.`,
  );
}

export const TABLES_FLAG = {
  tables: textual('<dir>', 'the table directory (default: RETROSOLVE_TABLES, or the cache directory)'),
};

/** Where tables live, and how much of the machine may be used. */
export const MACHINE_FLAGS = {
  ...TABLES_FLAG,
  threads: parsed('<n>', 'the most threads to use (default: one for each core)', wholeNumber(1, MAX_THREADS)),
  maxMemory: parsed(
    '<size>',
    "the most memory to use, such as 512M or 8G (default: 80% of the machine's)",
    memoryBytes,
  ),
};

/** For a command that reads a game's table. */
export const RESOURCE_FLAGS = {
  ...MACHINE_FLAGS,
  maxPositions: parsed(
    '<n>',
    'the limit for a game that is explored (default: 4,000,000; for a rules file on disk, 100,000,000)',
    wholeNumber(1, 2 ** 31),
  ),
};

/** For a command that may solve. */
export const SOLVING_FLAGS = {
  ...RESOURCE_FLAGS,
  save: toggle('do not store what is solved', { negated: true, ignores: ['shardSize'] }),
  shardSize: parsed(
    '<n>',
    'solve larger tiers in shards of at most so many positions',
    wholeNumber(1, 2 ** 40),
  ),
  engine: choice('<name>', 'prefer this engine wherever it applies', ENGINE_NAMES),
};

export type SolvingFlags = FlagsOf<typeof SOLVING_FLAGS>;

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

export function costOf({ seconds, bytes, diskBytes }: Plan): string {
  const costs = [
    `${formatBytes(bytes)} of memory`,
    diskBytes && `${formatBytes(diskBytes)} of disk`,
    `${formatDuration(seconds)} of processor time`,
  ];
  return `about ${listed(
    costs.filter((cost) => typeof cost === 'string'),
    'and',
  )}`;
}

function announce(plan: Plan): void {
  if (plan.seconds >= SECONDS_WORTH_A_NOTICE)
    printError(`solving ${counted(plan.tiers.length, 'tier')} first, which takes ${costOf(plan)}.`);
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
export function solveOptionsOf(flags: SolvingFlags & { readonly reachable?: boolean }): NodeSolveOptions {
  const { threads, save, tables, maxMemory, maxPositions, shardSize } = flags;
  // The index by material is slow to tell what play reaches, and leaves out some finished positions.
  const engine = flags.reachable && (flags.engine ?? 'material') === 'material' ? 'compiled' : flags.engine;
  const reports = { ...supervision(), onWarning: warningPrinter(), onPlan: announce };
  return { threads, save, tables, engine, maxMemory, maxPositions, shardSize, ...reports };
}

const USUAL_SEARCH_SECONDS = 20;

/** For a command that searches where no table fits. */
export const SEARCH_FLAG = {
  searchTime: parsed(
    '<seconds>',
    `where no table fits, search so long for each answer, or with 0 refuse (default: ${USUAL_SEARCH_SECONDS})`,
    numberBetween(0, 1e9),
  ),
};

/**
 * How long to search where no table fits. A user who sets `--max-positions` gets the error for that limit instead,
 * unless they ask for a search too.
 */
export function searchSecondsOf(
  { searchTime, maxPositions }: SolvingFlags & FlagsOf<typeof SEARCH_FLAG>,
  usualSeconds = USUAL_SEARCH_SECONDS,
): number {
  return searchTime ?? (maxPositions === undefined ? usualSeconds : 0);
}

/**
 * Decides whether a search can replace a table that failed with this error. If so, it tells the user and returns the
 * options of the search. Otherwise it throws the error again.
 */
export function searchInstead<P>(
  error: unknown,
  game: Game<P>,
  flags: SolvingFlags & FlagsOf<typeof SEARCH_FLAG>,
  usualSeconds?: number,
): NodeSearchOptions {
  const timeLimit = searchSecondsOf(flags, usualSeconds);
  if (!(error instanceof NoTableFits) || timeLimit === 0) throw error;
  if (game.quietLimit) {
    if (flags.searchTime)
      printWarning('--search-time has no effect under a quiet limit, where only "prove" searches.');
    throw error;
  }
  printError(`${error.message} Searching instead, for up to ${timeLimit} s an answer (--search-time).`);
  return { ...solveOptionsOf(flags), timeLimit };
}

/** For a command that gives values. */
export const LIMIT_FLAGS = {
  quietLimit: parsed(
    '<plies>',
    'a draw after so many plies in a row without a drop, a capture, a promotion or a move that cannot be taken back',
    wholeNumber(1, MAX_QUIET_LIMIT),
  ),
  fifty: toggle(`the fifty-move rule: --quiet-limit ${PLIES_IN_FIFTY_MOVES}`, { conflicts: 'quietLimit' }),
  clock: parsed(
    '<plies>',
    "the quiet plies so far (default: a FEN's clock, or 0)",
    wholeNumber(0, MAX_QUIET_LIMIT),
  ),
};

export const MATERIAL_FLAG = {
  material: textual('<letters>', "only this ending, the first player's pieces first, such as KRvK", {
    conflicts: 'reachable',
  }),
};

type LimitFlags = FlagsOf<typeof LIMIT_FLAGS>;

/** A game's name with that flag as an option. */
export function nameWithMaterial(text: string, { material }: Partial<FlagsOf<typeof MATERIAL_FLAG>>): string {
  if (material === undefined) return text;
  const { name, options } = splitGameName(text);
  return `${name}:${[options, `${MATERIAL_OPTION}=${material}`].filter(Boolean).join()}`;
}

export function quietLimitOf({ quietLimit, fifty }: LimitFlags): number | undefined {
  return fifty ? PLIES_IN_FIFTY_MOVES : quietLimit;
}

/** A game's name with those flags as its options, in which form they reach threads, clusters and records. */
export function nameWithLimit(text: string, flags: LimitFlags): string {
  const limit = quietLimitOf(flags);
  if (limit === undefined && flags.clock === undefined) return text;
  const { name, options } = splitGameName(text);
  const settings = [
    options,
    limit && `${LIMIT_OPTION}=${limit}`,
    flags.clock !== undefined && `${CLOCK_OPTION}=${flags.clock}`,
  ];
  return `${name}:${settings.filter(Boolean).join()}`;
}

/** The same, for a command that has no other source of a limit. */
export function limitedName(text: string, flags: LimitFlags): string {
  const name = nameWithLimit(text, flags);
  if (flags.clock === undefined || splitGameName(name).options.includes(LIMIT_OPTION)) return name;
  throw new InputError('bad-argument', '--clock needs --quiet-limit or --fifty.');
}

// The flags that narrow the positions which a command covers.

const PHASES = ['drop', 'move'] as const;

export const SELECTION_FLAGS = {
  reachable: toggle('only positions that play can reach from the start'),
  phase: textual('<phase>', 'only positions of the "drop" or the "move" phase'),
  side: textual('<name>', 'only positions with this player to move'),
  classes: toggle("count positions that are equal under the board's symmetries as one"),
};

type SelectionFlags = FlagsOf<typeof SELECTION_FLAGS>;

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

const COVERAGE_NOTES = {
  all: undefined,
  reachable: 'The table holds only the positions that play can reach from the start.',
  contested:
    'The table holds every arrangement, but for some that arise only once somebody has won or can win at once.',
  undecided:
    'The table holds only the positions in which nobody has won or can win at once, as far as play reaches them without passing up such a win, and their images.',
};

/** What a reader should know if the table does not hold every legal arrangement. */
export function coverageNote<P>({ coverage = 'all' }: Space<P>): string | undefined {
  return COVERAGE_NOTES[coverage];
}

export const CLUSTER_FLAG = {
  cluster: textual('<address>', 'have the workers of this Temporal server do the solving'),
};

/**
 * Has a cluster solve the game into the table directory. The command then continues as usual, and finds every tier
 * stored.
 */
export async function solveOnCluster(
  address: string,
  game: string,
  options: NodeSolveOptions,
  variants: Variants,
): Promise<void> {
  const { loadClient } = await import('../cluster/index.ts');
  await (await loadClient()).solveOnCluster(address, game, options, variants);
}

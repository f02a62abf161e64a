// The flags that many commands share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { NodeSolveOptions } from '../node/solve.ts';

export interface JsonFlag {
  readonly json?: boolean;
}

export interface SolvingFlags extends JsonFlag {
  readonly threads?: number;
  readonly save: boolean;
  readonly tables?: string;
  readonly engine?: string;
  readonly maxPositions?: number;
}

/** A parser for a flag that takes a whole number. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const number = /^\d[\d,_]*$/.test(text) ? Number(text.replace(/[,_]/g, '')) : NaN;
    if (number >= least && number <= most) return number;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

/** A parser for a flag that takes any number. */
export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const number = text.trim() === '' ? NaN : Number(text);
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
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

/** Adds the flags of a command that may solve. */
export function addSolvingFlags(command: Command): Command {
  return command
    .option('--threads <n>', 'the most threads to use (default: one for each core)', wholeNumber(1, 256))
    .option('--no-save', 'do not store what is solved')
    .option('--tables <dir>', 'the table directory (default: RETROSOLVE_TABLES, or the cache directory)')
    .option(
      '--max-positions <n>',
      'the limit for a game that is explored (default: 4,000,000)',
      wholeNumber(1, 2 ** 27),
    )
    .addOption(
      new Option('--engine <name>', 'prefer this engine wherever it applies').choices([
        'general',
        'matrix',
        'placement',
        'chess',
      ]),
    );
}

export function solveOptionsOf({
  threads,
  save,
  tables,
  engine,
  maxPositions,
}: SolvingFlags): NodeSolveOptions {
  return { threads, save, tables, engine, maxPositions };
}

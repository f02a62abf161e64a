// How a command describes itself. The type of its flags follows from their description, so the two cannot differ.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { between, oneOf, SEEDS, whole, type Domain } from '../core/arguments.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { listed } from '../text/words.ts';
import { printWarning } from './output.ts';

export interface FlagDetails {
  readonly default?: unknown;
  /** The value of a flag whose argument is left out. */
  readonly preset?: string;
  readonly conflicts?: string | string[];
  readonly implies?: Record<string, unknown>;
  /** It has an effect only beside one of these flags, and draws a warning without. */
  readonly needs?: readonly string[];
  /** These flags have no effect beside it, and draw a warning. */
  readonly ignores?: readonly string[];
  /** It is typed as `--no-NAME`. */
  readonly negated?: boolean;
  readonly required?: boolean;
  readonly hidden?: boolean;
}

/** A flag, apart from its name: that is its key, in which `timeLimit` stands for `--time-limit`. */
export interface Flag<Value = unknown> extends FlagDetails {
  readonly argument?: string;
  readonly about: string;
  readonly choices?: readonly string[];
  readonly parse?: (text: string, earlier: never) => Value;
}

/** What `run` is given. Only a flag that has a default, or is required, is sure to have a value. */
export type FlagsOf<Flags> = { readonly json?: boolean } & {
  readonly [Name in keyof Flags]:
    | (Flags[Name] extends Flag<infer Value> ? Value : never)
    | (Flags[Name] extends { default: unknown } | { required: boolean } ? never : undefined);
};

export interface CommandSpec {
  /** Its name and arguments. */
  readonly usage: string;
  readonly description: string;
  readonly examples: readonly string[];
  /** Beside `--json`, which every command takes. */
  readonly flags?: Readonly<Record<string, Flag>>;
  /** Runs the command, given its arguments and then its flags. A command has either this or subcommands. */
  readonly run?: (...args: never[]) => Promise<void>;
  readonly subcommands?: readonly CommandSpec[];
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

export function toggle(about: string, details?: FlagDetails): Flag<boolean> {
  return { about, ...details };
}

export function parsed<Value, Details extends FlagDetails>(
  argument: string,
  about: string,
  parse: Flag<Value>['parse'],
  details?: Details,
): Flag<Value> & Details {
  return { argument, about, parse, ...details! };
}

/** An argument such as "<files...>" gives a list. */
export function textual<Value = string, Details extends FlagDetails = FlagDetails>(
  argument: string,
  about: string,
  details?: Details,
): Flag<Value> & Details {
  return parsed(argument, about, undefined, details);
}

/** One of some words, in any letter case. */
export function choice<const Word extends string, Details extends FlagDetails>(
  argument: string,
  about: string,
  choices: readonly Word[],
  details?: Details,
): Flag<Word> & Details {
  return {
    ...parsed(
      argument,
      about,
      parserOf(oneOf(choices), (typed) => findSpelling(typed, choices)!),
      details,
    ),
    choices,
  };
}

function spellingOf(key: string, { negated }: Flag): string {
  return `--${negated ? 'no-' : ''}${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function optionOf(key: string, flag: Flag): Option {
  const option = new Option(`${spellingOf(key, flag)} ${flag.argument ?? ''}`.trim(), flag.about);
  if (flag.choices) option.choices(flag.choices);
  if (flag.parse) option.argParser(flag.parse as never);
  if (flag.implies) option.implies(flag.implies);
  return option
    .default(flag.default)
    .preset(flag.preset)
    .conflicts(flag.conflicts ?? [])
    .makeOptionMandatory(flag.required ?? false)
    .hideHelp(flag.hidden ?? false);
}

/** Warns of each flag that was given but can have no effect. */
function warnOfIdleFlags(command: Command, flags: Readonly<Record<string, Flag>>): void {
  const isSet = (key: string): boolean =>
    ['cli', 'implied'].includes(command.getOptionValueSource(key) ?? '');
  const spelled = (key: string): string => spellingOf(key, flags[key]);
  for (const [key, { needs, ignores = [] }] of Object.entries(flags)) {
    if (!isSet(key)) continue;
    if (needs && !needs.some(isSet))
      printWarning(`${spelled(key)} has no effect without ${listed(needs.map(spelled), 'or')}.`);
    for (const idle of ignores.filter(isSet))
      printWarning(`${spelled(idle)} has no effect with ${spelled(key)}.`);
  }
}

export function addCommand(
  parent: Command,
  { usage, description, examples, flags, run, subcommands }: CommandSpec,
): void {
  const lines = examples.map((example) => `  retrosolve ${example}`).join('\n');
  const command = parent
    .command(usage)
    .description(description)
    .addHelpText('after', `\n${examples.length === 1 ? 'Example' : 'Examples'}:\n${lines}`);
  if (run) command.option('--json', 'print JSON').action(run as never);
  if (flags) command.hook('preAction', () => warnOfIdleFlags(command, flags));
  for (const [key, flag] of Object.entries(flags ?? {})) command.addOption(optionOf(key, flag));
  for (const subcommand of subcommands ?? []) addCommand(command, subcommand);
}

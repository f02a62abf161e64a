// What the options of the library's functions accept. The command line's flags are parsed against the same domains.

import { didYouMean } from '../text/spelling.ts';
import { listed, previewOf } from '../text/words.ts';
import { InputError } from './errors.ts';

/** The values that an option may have. */
export interface Domain {
  /** To follow "must be". */
  readonly phrase: string;
  readonly accepts: (value: unknown) => boolean;
  /** For a near miss. */
  readonly words?: readonly string[];
}

function rangeText(least: number, most: number): string {
  return most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
}

export function between(least: number, most = Infinity): Domain {
  return {
    phrase: `a number ${rangeText(least, most)}`,
    accepts: (value) => typeof value === 'number' && value >= least && value <= most,
  };
}

/** Without an upper bound, `Infinity` counts as whole. */
export function whole(least: number, most = Infinity): Domain {
  return {
    phrase: `a whole number ${rangeText(least, most)}`,
    accepts: (value) => between(least, most).accepts(value) && value === Math.floor(value as number),
  };
}

export function oneOf(choices: readonly (string | number | boolean)[]): Domain {
  const words = choices.map(String);
  return { phrase: listed(words, 'or'), accepts: (value) => choices.includes(value as string), words };
}

export function listOf({ phrase, accepts }: Domain): Domain {
  return {
    phrase: `a list, each item ${phrase}`,
    accepts: (value) => Array.isArray(value) && value.every(accepts),
  };
}

export const MAX_THREADS = 256;
export const MAX_SEED = 2 ** 32 - 1;
export const SEEDS = whole(0, MAX_SEED);

/** Refuses the first option that is given and lies outside its domain. */
export function checkArguments<Options extends object>(
  options: Options,
  domains: { readonly [Name in keyof Options]?: Domain },
): void {
  for (const [name, domain] of Object.entries<Domain | undefined>(domains)) {
    const value: unknown = options[name as keyof Options];
    if (value === undefined || !domain || domain.accepts(value)) continue;
    const hint = typeof value === 'string' ? didYouMean(value, domain.words ?? []) : '';
    throw new InputError('bad-argument', `${name} must be ${domain.phrase}, not ${previewOf(value)}.${hint}`);
  }
}

import { findSpelling } from '../text/spelling.ts';
import { quoted } from '../text/words.ts';
import { attempt, InputError } from './errors.ts';
import type { Game } from './game.ts';
import { findOption, readSettings, type Option, type Settings } from './options.ts';
import { CLOCK_OPTION, LIMIT_OPTION, QUIET_OPTIONS, withQuietLimit } from './quiet-limit.ts';
import { refuseScore } from './score.ts';

/** Where a game comes from, as plain data that can travel to a thread, a page or another machine. */
export type GameSource =
  | { readonly kind: 'built-in'; readonly name: string }
  | { readonly kind: 'rules' | 'graph'; readonly name: string; readonly text: string }
  | { readonly kind: 'module'; readonly name: string; readonly path: string };

/** A game whose options are still open. */
export interface GameDefinition<P = unknown> {
  /** As on the command line: a built-in name or a path. */
  readonly name: string;
  readonly title: string;
  /** One line for the catalogue. */
  readonly summary: string;
  readonly options: readonly Option[];
  /** The option that may be set without its name, as in `chess:KRK`. */
  readonly bareOption?: string;

  /** `settings` has a checked setting for every option. Callers use `variantOf`. */
  create(settings: Settings): Game<P>;
}

/** Options as an object, or as on the command line: "goals=58,dictated=2+3". */
export type GivenOptions = string | Readonly<Record<string, string | number | boolean>>;

/** "teeko:goals=58" is the name "teeko" and the options "goals=58". A colon in a path, as after a drive letter, stays. */
export function splitGameName(text: string): { name: string; options: string } {
  const colon = text.lastIndexOf(':');
  const hasOptions = colon >= 0 && !/[\\/]|\.(ya?ml|json|[cm]?[jt]s|dot|gv)$/i.test(text.slice(colon));
  return hasOptions
    ? { name: text.slice(0, colon).trim(), options: text.slice(colon + 1) }
    : { name: text.trim(), options: '' };
}

export const MATERIAL_OPTION = 'material';

/** The options that a game takes without listing them. */
export const SHARED_OPTIONS: readonly Option[] = [
  { name: MATERIAL_OPTION, kind: 'text', default: 'KRvK' },
  ...QUIET_OPTIONS,
];

/** A game's own options, and the shared ones that are among these names. */
export function optionsFor(own: readonly Option[], typed: readonly string[]): Option[] {
  const isNamed = ({ name }: Option): boolean =>
    typed.some((text) => findSpelling(text, [name])) && !own.some((option) => option.name === name);
  return [...own, ...SHARED_OPTIONS.filter(isNamed)];
}

function parseOptions({ options, bareOption }: GameDefinition, text: string): Record<string, string> {
  const given: Record<string, string> = {};
  for (const part of text.split(',').filter((item) => item.trim() !== '')) {
    const [name, ...rest] = part.includes('=') || !bareOption ? part.split('=') : [bareOption, part];
    if (/^ *\d+ *$/.test(name) && Object.keys(given).length > 0) {
      const reason = `${quoted(part)} stands alone. A comma begins the next option, and a list is joined with +.`;
      throw new InputError('bad-option', reason);
    }
    const option = findOption(optionsFor(options, [name]), name);
    if (rest.length === 0 && option.kind !== 'flag') {
      throw new InputError(
        'bad-option',
        `option ${quoted(name)} needs a setting, as in ${option.name}=${option.default}.`,
      );
    }
    if (Object.hasOwn(given, option.name))
      throw new InputError('bad-option', `option ${option.name} is set twice.`);
    given[option.name] = rest.length === 0 ? 'true' : rest.join('=');
  }
  return given;
}

function endingOf<P>(game: Game<P>, material: string): Game<P> {
  refuseScore(game, 'an ending by material');
  if (game.withMaterial) return game.withMaterial(material);
  throw new InputError('bad-option', 'only chess and the games of rules files have endings by material.', {
    file: game.name,
  });
}

/**
 * The game with these options set, and the others at their defaults. With `material`, it is that ending. With `quiet-limit`,
 * it is as `withQuietLimit` makes it.
 */
export function variantOf<P>(definition: GameDefinition<P>, given: GivenOptions = {}): Game<P> {
  const settings = attempt(() => {
    const named = typeof given === 'string' ? parseOptions(definition, given) : given;
    return readSettings(optionsFor(definition.options, Object.keys(named)), named);
  });
  if (settings instanceof InputError)
    throw new InputError(settings.code, settings.reason, { file: definition.name });
  const isOwn = (name: string): boolean => definition.options.some((option) => option.name === name);
  const whole = definition.create(
    Object.fromEntries(Object.entries(settings).filter(([name]) => isOwn(name))),
  );
  const game =
    MATERIAL_OPTION in settings && !isOwn(MATERIAL_OPTION)
      ? endingOf(whole, settings[MATERIAL_OPTION])
      : whole;
  const [limit, clock] = [LIMIT_OPTION, CLOCK_OPTION].map((name) =>
    name in settings && !isOwn(name) ? Number(settings[name]) : undefined,
  );
  if (limit !== undefined) return withQuietLimit(game, limit, clock) as Game as Game<P>;
  if (clock === undefined) return game;
  throw new InputError('bad-option', 'a clock needs a quiet limit to run against.', {
    file: definition.name,
  });
}

/** The shortest text that names this variant on the command line. */
export function variantName(definition: Omit<GameDefinition, 'create'>, settings: Settings): string {
  const parts = optionsFor(definition.options, Object.keys(settings))
    .filter((option) => SHARED_OPTIONS.includes(option) || settings[option.name] !== option.default)
    .map(({ name }) => (name === definition.bareOption ? settings[name] : `${name}=${settings[name]}`));
  return parts.length === 0 ? definition.name : `${definition.name}:${parts.join(',')}`;
}

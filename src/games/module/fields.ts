// A description may come from plain JavaScript, so its shape is checked before it is used.
import { InputError, messageOf } from '../../core/errors.ts';
import { itemsOf, readSetting, type Option, type Settings } from '../../core/options.ts';
import { didYouMean, findSpelling } from '../../text/spelling.ts';
import { quoted } from '../../text/words.ts';
import type {
  GameDescription,
  OptionDescription,
  OptionDescriptions,
  SettingsOf,
  VariantsDescription,
} from './description.ts';

interface FieldKind {
  readonly phrase: string;
  readonly accepts: (value: unknown) => boolean;
}

type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const isFunction = (value: unknown): boolean => typeof value === 'function';
const isText = (value: unknown): boolean => typeof value === 'string';
const isListOf = (value: unknown, accepts: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && value.every(accepts);
const isIndex = (value: unknown): value is Fields =>
  isObject(value) &&
  Number.isInteger(value.size) &&
  Number(value.size) >= 0 &&
  isFunction(value.indexOf) &&
  isFunction(value.positionAt);
const isTier = (value: unknown): boolean =>
  isIndex(value) && isText(value.name) && isListOf(value.leadsTo ?? [], isText);

export const isOutcome = (value: unknown): boolean => value === 'win' || value === 'loss' || value === 'draw';

const FUNCTION: FieldKind = { phrase: 'a function', accepts: isFunction };
const TEXT: FieldKind = { phrase: 'text', accepts: isText };

const GAME_FIELDS: Record<keyof GameDescription<unknown>, FieldKind> = {
  start: { phrase: 'a position, not a function', accepts: (value) => !isFunction(value) },
  moves: FUNCTION,
  key: FUNCTION,
  name: TEXT,
  title: TEXT,
  summary: TEXT,
  rules: { phrase: 'a list of sentences', accepts: (value) => isListOf(value, isText) },
  players: {
    phrase: 'a list of two names',
    accepts: (value) => isListOf(value, isText) && value.length === 2,
  },
  outcome: FUNCTION,
  stuck: { phrase: '"win", "loss" or "draw"', accepts: isOutcome },
  count: FUNCTION,
  banked: FUNCTION,
  unbanked: FUNCTION,
  turn: FUNCTION,
  dictated: FUNCTION,
  resets: FUNCTION,
  impartial: { phrase: 'true or false', accepts: (value) => typeof value === 'boolean' },
  format: FUNCTION,
  parse: FUNCTION,
  formatMove: FUNCTION,
  parseMove: FUNCTION,
  diagram: {
    phrase: 'an object with layout, pieces, contents and gesture',
    accepts: (value) =>
      isObject(value) &&
      isObject(value.layout) &&
      Array.isArray(value.pieces) &&
      isFunction(value.contents) &&
      isFunction(value.gesture),
  },
  symmetries: {
    phrase: 'a list of functions, or of objects with kind and apply',
    accepts: (value) =>
      isListOf(value, (item) => isFunction(item) || (isObject(item) && isFunction(item.apply))),
  },
  swapColours: FUNCTION,
  unmoves: FUNCTION,
  parts: FUNCTION,
  fromKey: FUNCTION,
  roots: FUNCTION,
  index: { phrase: 'an object with size, indexOf and positionAt', accepts: isIndex },
  tiers: {
    phrase: 'a list of objects with name, size, indexOf and positionAt',
    accepts: (value) => isListOf(value, isTier),
  },
  tierOf: FUNCTION,
  identity: TEXT,
};

const VARIANTS_FIELDS: Record<keyof VariantsDescription<unknown>, FieldKind> = {
  options: {
    phrase: 'an object in which each option has a default',
    accepts: (value) =>
      isObject(value) &&
      Object.values(value).every((option) => isObject(option) && option.default !== undefined),
  },
  create: FUNCTION,
  name: TEXT,
  title: TEXT,
  summary: TEXT,
};

/** The known fields, in their one spelling, with functions bound to their object. */
function checkedFields(
  given: unknown,
  kinds: Record<string, FieldKind>,
  required: string[],
  file: string,
): Fields {
  const refuse = (reason: string): InputError => new InputError('bad-module', reason, { file });
  if (!isObject(given))
    throw refuse(`a game is an object with start, moves and key, but this is of type ${typeof given}.`);
  const names = Object.keys(kinds);
  const fields: Fields = {};
  // A mistyped field would change the game unnoticed. Class instances and modules may have members of their own.
  const isLiteral = Object.getPrototypeOf(given) === Object.prototype;
  for (const typed of new Set([...Object.keys(given), ...names])) {
    const [name, value] = [findSpelling(typed, names), given[typed]];
    if (!name && isLiteral) {
      const hint = `${didYouMean(typed, names)} Anything of your own belongs outside the game's object.`;
      throw refuse(`unknown field ${quoted(typed)}.${hint}`);
    }
    if (!name || value === undefined) continue;
    if (!kinds[name].accepts(value)) throw refuse(`${name} must be ${kinds[name].phrase}.`);
    fields[name] = typeof value === 'function' ? value.bind(given) : value;
  }
  const missing = required.find((name) => fields[name] === undefined);
  if (missing)
    throw refuse(`${missing} is missing. A game needs start, moves and key, or else options and create.`);
  return fields;
}

function scoreConflictIn(description: GameDescription<unknown>): string | undefined {
  const { count, banked, unbanked, turn } = description;
  if (!banked !== !unbanked) return 'banked and unbanked go together.';
  if (!count && !banked) return undefined;
  if (!turn) return 'a game for points needs turn.';
  const stray = (['outcome', 'stuck', 'dictated'] as const).find((field) => description[field]);
  return (
    stray && `a game for points takes no ${stray}. It ends where there is no move, and the score decides.`
  );
}

function conflictIn({ index, tiers, tierOf, impartial, turn }: GameDescription<unknown>): string | undefined {
  if (index && tiers) return 'give index or tiers, not both.';
  if (!tiers !== !tierOf) return 'tiers and tierOf go together.';
  if (impartial && turn)
    return 'positions of an impartial game do not say whose turn it is: leave out turn or impartial.';
  return undefined;
}

export function checkedGame<P>(given: unknown, file: string): GameDescription<P> {
  const description = checkedFields(
    given,
    GAME_FIELDS,
    ['start', 'moves', 'key'],
    file,
  ) as unknown as GameDescription<P>;
  const conflict =
    conflictIn(description as GameDescription<unknown>) ??
    scoreConflictIn(description as GameDescription<unknown>);
  if (conflict) throw new InputError('bad-module', conflict, { file });
  return description;
}

/** A description with options or without. */
export function checkedDescription<P>(
  given: unknown,
  file: string,
): GameDescription<P> | VariantsDescription<P> {
  if (!isObject(given) || (given.create === undefined && given.options === undefined))
    return checkedGame(given, file);
  return checkedFields(
    given,
    VARIANTS_FIELDS,
    ['options', 'create'],
    file,
  ) as unknown as VariantsDescription<P>;
}

const MAX_ITEMS = 16;

function optionOf(name: string, description: OptionDescription): Option {
  const { about, default: given } = description;
  const common = { name, about, default: Array.isArray(given) ? given.join('+') : String(given) };
  if (typeof given === 'boolean') return { ...common, kind: 'flag' };
  if (typeof given === 'string') {
    const choices = 'choices' in description ? description.choices : undefined;
    return choices
      ? { ...common, kind: 'choice', choices: choices.map((choice) => ({ name: choice })) }
      : { ...common, kind: 'text' };
  }
  const {
    from = 0,
    to = Number.MAX_SAFE_INTEGER,
    fewest = 1,
    most = MAX_ITEMS,
  } = description as { from?: number; to?: number; fewest?: number; most?: number };
  return Array.isArray(given)
    ? { ...common, kind: 'numbers', from, to, fewest, most }
    : { ...common, kind: 'number', from, to };
}

export function optionsOf(descriptions: OptionDescriptions, file: string): Option[] {
  return Object.entries(descriptions).map(([name, description]) => {
    const option = optionOf(name, description);
    try {
      return { ...option, default: readSetting(option, option.default) };
    } catch (error) {
      throw new InputError('bad-module', `by default, ${messageOf(error)}`, { file });
    }
  });
}

/** Settings as the author declared them: booleans, numbers and lists in place of text. */
export function typedSettings(
  options: readonly Option[],
  settings: Settings,
): SettingsOf<OptionDescriptions> {
  const typed = ({ name, kind }: Option): boolean | number | number[] | string => {
    if (kind === 'flag') return settings[name] === 'true';
    if (kind === 'numbers') return itemsOf(settings[name]).map(Number);
    return kind === 'number' ? Number(settings[name]) : settings[name];
  };
  return Object.fromEntries(options.map((option) => [option.name, typed(option)]));
}

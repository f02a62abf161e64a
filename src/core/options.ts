import { InputError } from './errors.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { listed, quoted } from '../text/words.ts';

export interface Choice {
  readonly name: string;
  /** Another spelling, such as "advanced" for 58. */
  readonly alias?: string;
}

/** An option of a game. Settings are always strings, spelled as on the command line. */
export type Option = {
  readonly name: string;
  readonly about?: string;
  readonly default: string;
} & (
  | { readonly kind: 'choice'; readonly choices: readonly Choice[] }
  | { readonly kind: 'flag' }
  | { readonly kind: 'number'; readonly from: number; readonly to: number }
  | { readonly kind: 'subset'; readonly of: readonly string[] }
  | {
      readonly kind: 'numbers';
      readonly from: number;
      readonly to: number;
      readonly fewest?: number;
      readonly most: number;
    }
  | { readonly kind: 'text' }
);

export type Settings = Readonly<Record<string, string>>;

const FLAG_WORDS = { true: ['true', 'yes', 'on'], false: ['false', 'no', 'off'] };

/** The items of a list setting: "2+3" has two, "none" has none. */
export function itemsOf(setting: string): string[] {
  return /^(none)?$/i.test(setting.trim()) ? [] : setting.split('+').map((item) => item.trim());
}

function joinItems(items: readonly (string | number)[]): string {
  return items.length === 0 ? 'none' : items.join('+');
}

/** What an option accepts, as a phrase. */
export function describeSettings(option: Option): string {
  switch (option.kind) {
    case 'choice':
      return listed(
        option.choices.map(({ name, alias }) => (alias ? `${name} (${alias})` : name)),
        'or',
      );
    case 'flag':
      return 'true or false';
    case 'number':
      return `a whole number from ${option.from} to ${option.to}`;
    case 'subset':
      return `none, or some of ${option.of.join('+')}`;
    case 'numbers': {
      const { fewest = 0, most } = option;
      const count = fewest === most ? most : `${fewest === 0 ? 'up' : fewest} to ${most}`;
      return `${count} whole numbers from ${option.from} to ${option.to}, joined by +`;
    }
    case 'text':
      return 'text';
  }
}

function wholeNumber(text: string, { from, to }: { from: number; to: number }): number | undefined {
  const number = /^\d+$/.test(text) ? Number(text) : NaN;
  return number >= from && number <= to ? number : undefined;
}

function canonicalSetting(option: Option, typed: string): string | undefined {
  switch (option.kind) {
    case 'choice':
      return option.choices.find(
        ({ name, alias }) => findSpelling(typed, [name, alias ?? name]) !== undefined,
      )?.name;
    case 'flag':
      return Object.entries(FLAG_WORDS).find(([, words]) => findSpelling(typed, words))?.[0];
    case 'number':
      return wholeNumber(typed, option)?.toString();
    case 'subset': {
      const items = itemsOf(typed).map((item) => findSpelling(item, option.of));
      return items.includes(undefined)
        ? undefined
        : joinItems(option.of.filter((item) => items.includes(item)));
    }
    case 'numbers': {
      const items = itemsOf(typed).map((item) => wholeNumber(item, option));
      const isCounted = items.length >= (option.fewest ?? 0) && items.length <= option.most;
      const isSound = isCounted && items.every((item) => item !== undefined);
      return isSound ? joinItems(items) : undefined;
    }
    case 'text':
      return typed;
  }
}

/** The one spelling of what was typed for an option. */
export function readSetting(option: Option, typed: string): string {
  const setting = canonicalSetting(option, typed.trim());
  if (setting !== undefined) return setting;
  const words =
    option.kind === 'choice' ? option.choices.flatMap(({ name, alias }) => [name, alias ?? name]) : [];
  throw new InputError(
    'bad-option',
    `option ${option.name} cannot be ${quoted(typed)}: it takes ${describeSettings(option)}.${didYouMean(typed, words)}`,
  );
}

export function findOption(options: readonly Option[], typed: string): Option {
  const names = options.map((option) => option.name);
  const name = findSpelling(typed, names);
  if (name !== undefined) return options[names.indexOf(name)];
  const known = names.length === 0 ? 'The game has no options.' : `The options are ${listed(names)}.`;
  throw new InputError('bad-option', `unknown option ${quoted(typed)}.${didYouMean(typed, names)} ${known}`);
}

/** A setting for every option: the given one, or the default. */
export function readSettings(
  options: readonly Option[],
  given: Readonly<Record<string, string | number | boolean>>,
): Settings {
  const settings = Object.fromEntries(options.map((option) => [option.name, option.default]));
  for (const [name, typed] of Object.entries(given)) {
    const option = findOption(options, name);
    settings[option.name] = readSetting(option, String(typed));
  }
  return settings;
}

/** Every setting of an option, or undefined where there are more than `most`. */
export function allSettings(option: Option, most: number): string[] | undefined {
  const upTo = (count: number, settingAt: (index: number) => string): string[] | undefined =>
    count > most ? undefined : Array.from({ length: count }, (_, index) => settingAt(index));
  switch (option.kind) {
    case 'choice':
      return upTo(option.choices.length, (index) => option.choices[index].name);
    case 'flag':
      return upTo(2, (index) => String(index === 1));
    case 'number':
      return upTo(option.to - option.from + 1, (index) => String(option.from + index));
    case 'subset':
      return upTo(2 ** option.of.length, (bits) =>
        joinItems(option.of.filter((_, item) => (bits >> item) & 1)),
      );
    default:
      return undefined;
  }
}

/** Such as "goals=58, ban=centre". */
export function settingsText(settings: Settings, separator = ', '): string {
  return Object.entries(settings)
    .map(([name, setting]) => `${name}=${setting}`)
    .join(separator);
}

/** Such as "Teeko (goals=58, ban=centre)". */
export function titleWithSettings(title: string, settings: Settings): string {
  return Object.keys(settings).length > 0 ? `${title} (${settingsText(settings)})` : title;
}

// Which variants a sweep covers.
import { optionsFor, variantOf, type GameDefinition } from '../../core/definition.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import {
  allSettings,
  describeSettings,
  findOption,
  itemsOf,
  readSetting,
  type Choice,
  type Option,
  type Settings,
} from '../../core/options.ts';
import { formatCount, quoted } from '../../text/words.ts';

const MAX_VARIANTS = 4096;

/** An option and the settings that it takes in turn. */
export interface Axis {
  readonly option: string;
  readonly settings: readonly string[];
}

function tooMany(what: string): InputError {
  return new InputError(
    'too-large',
    `${what}, and a sweep takes at most ${formatCount(MAX_VARIANTS)} variants.`,
  );
}

/** "4..6" is 4, 5 and 6. */
function spelledOut(typed: string): string[] {
  const [, from, to] = (/^\s*(\d+)\s*\.\.\s*(\d+)\s*$/.exec(typed) ?? []).map(Number);
  if (!(to >= from)) return [typed];
  if (to - from >= MAX_VARIANTS) throw tooMany(`${quoted(typed)} is a long range`);
  return Array.from({ length: to - from + 1 }, (_, i) => String(from + i));
}

function readAxis(options: readonly Option[], text: string): Axis {
  const [name, ...rest] = text.split('=');
  const option = findOption(optionsFor(options, [name]), name);
  const typed = rest
    .join('=')
    .split(',')
    .filter((item) => item.trim() !== '');
  const settings =
    typed.length === 0
      ? allSettings(option, MAX_VARIANTS)
      : typed.flatMap(spelledOut).map((item) => readSetting(option, item));
  if (settings) return { option: option.name, settings: [...new Set(settings)] };
  const advice = `Name some, as in ${option.name}=${option.default},...`;
  throw new InputError(
    'bad-option',
    `option ${option.name} has too many settings to try all: ${describeSettings(option)}. ${advice}`,
  );
}

/** Each text is an option, for all its settings, or `OPTION=A,B`. Several bare options may share one, as in "goals,ban". */
export function readAxes({ options }: GameDefinition, texts: readonly string[]): Axis[] {
  const axes = texts
    .flatMap((text) => (text.includes('=') ? [text] : text.split(',')))
    .map((text) => readAxis(options, text));
  const repeated = axes.find(({ option }, i) => axes.findIndex((other) => other.option === option) < i);
  if (repeated) throw new InputError('bad-option', `option ${repeated.option} is swept twice.`);
  const count = axes.reduce((product, { settings }) => product * settings.length, 1);
  if (count > MAX_VARIANTS) throw tooMany(`these options make ${formatCount(count)} combinations`);
  return axes;
}

/** Every combination, the first axis changing slowest. */
export function combinations(base: Settings, axes: readonly Axis[]): Settings[] {
  return axes.reduce(
    (partial, { option, settings }) =>
      partial.flatMap((others) => settings.map((setting) => ({ ...others, [option]: setting }))),
    [base],
  );
}

/** How far apart two settings are: by the items in which subsets differ, or by the steps between numbers. */
function distanceBetween(option: Option, a: string, b: string): number {
  if (a === b) return 0;
  if (option.kind === 'number') return Math.abs(Number(a) - Number(b));
  if (option.kind === 'choice' && option.choices.every(({ name }) => /^\d+$/.test(name))) {
    const isPassed = ({ name }: Choice): boolean => Number(name) < Number(a) !== Number(name) < Number(b);
    return option.choices.filter(isPassed).length;
  }
  if (option.kind !== 'subset') return 1;
  return option.of.filter((item) => itemsOf(a).includes(item) !== itemsOf(b).includes(item)).length;
}

function nextTo(option: Option, setting: string): string[] {
  const all =
    option.kind === 'number'
      ? [-1, 1]
          .map((step) => Number(setting) + step)
          .filter((n) => n >= option.from && n <= option.to)
          .map(String)
      : allSettings(option, MAX_VARIANTS);
  return (all ?? []).filter((other) => distanceBetween(option, setting, other) === 1);
}

/**
 * A variant and those one smallest change away. Numbers, such as a board's size, can multiply the work many
 * times, so they change only where nothing else can.
 */
export function neighbourhood({ options, title }: GameDefinition, base: Settings): Settings[] {
  const changes = (some: readonly Option[]): Settings[] =>
    some.flatMap((option) =>
      nextTo(option, base[option.name]).map((setting) => ({ ...base, [option.name]: setting })),
    );
  const cheap = changes(options.filter(({ kind }) => kind !== 'number'));
  const others = cheap.length > 0 ? cheap : changes(options);
  if (others.length > 0) return [base, ...others];
  const advice =
    options.length === 0
      ? 'has no options to sweep'
      : `needs the settings to try, as in --over ${options[0].name}=${options[0].default},..`;
  throw new InputError('not-applicable', `${title} ${advice}.`);
}

const MAX_KEPT = 256;

/**
 * Makes the variants of a sweep. Compiling one can cost more than solving it, so one that `preview` made is kept until
 * `take` asks for it.
 */
export class VariantMaker {
  readonly #definition: GameDefinition;
  readonly #kept = new Map<Settings, Game>();

  constructor(definition: GameDefinition) {
    this.#definition = definition;
  }

  preview(settings: Settings): Game {
    const game = this.take(settings);
    if (this.#kept.size < MAX_KEPT) this.#kept.set(settings, game);
    return game;
  }

  /** Hands a variant over and forgets it, because a solved game holds the memory of its index. */
  take(settings: Settings): Game {
    const game = this.#kept.get(settings) ?? variantOf(this.#definition, settings);
    this.#kept.delete(settings);
    return game;
  }
}

/**
 * The smallest changes that turn a variant into one of `drawn`. They touch the fewest options, and a change is left out
 * if another moves the same options less far. Each is given as the new settings of the options that it touches.
 */
export function remediesFor(
  options: readonly Option[],
  unfair: Settings,
  drawn: readonly Settings[],
): Settings[] {
  const changes = drawn.map((settings) => ({
    settings,
    touched: options.filter(({ name }) => settings[name] !== unfair[name]),
  }));
  const fewest = changes.reduce((least, { touched }) => Math.min(least, touched.length), Infinity);
  const candidates = changes
    .filter(({ touched }) => touched.length === fewest)
    .map(({ settings, touched }) => ({
      change: Object.fromEntries(touched.map(({ name }) => [name, settings[name]])),
      names: touched.map(({ name }) => name).join(),
      distance: touched.reduce(
        (sum, option) => sum + distanceBetween(option, unfair[option.name], settings[option.name]),
        0,
      ),
    }));
  const nearest = new Map<string, number>();
  for (const { names, distance } of candidates)
    nearest.set(names, Math.min(distance, nearest.get(names) ?? Infinity));
  return candidates
    .filter(({ names, distance }) => distance === nearest.get(names))
    .map(({ change }) => change);
}

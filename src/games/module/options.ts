import { itemsOf, readSetting, type Option, type Settings } from '../../core/options.ts';
import type { OptionDescription, OptionDescriptions, SettingsOf } from './description.ts';

const MOST_ITEMS = 16;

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
    most = MOST_ITEMS,
  } = description as { from?: number; to?: number; most?: number };
  return Array.isArray(given)
    ? { ...common, kind: 'numbers', from, to, most }
    : { ...common, kind: 'number', from, to };
}

/** Throws 'bad-option' for a default that its option does not accept. */
export function optionsOf(descriptions: OptionDescriptions): Option[] {
  return Object.entries(descriptions)
    .map(([name, description]) => optionOf(name, description))
    .map((option) => ({ ...option, default: readSetting(option, option.default) }));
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

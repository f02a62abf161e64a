import { InputError, messageOf } from '../../core/errors.ts';
import { itemsOf, readSetting, type Option, type Settings } from '../../core/options.ts';
import type { OptionDescription, OptionDescriptions, SettingsOf } from './description.ts';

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

import { InputError } from '../../core/errors.ts';
import { readSetting, type Option } from '../../core/options.ts';
import { quoted } from '../../core/words.ts';
import { MOST_OPTIONS } from '../limits.ts';
import { Fault, type KeyOrder, type Path } from './fault.ts';
import type { OptionField } from './schema.ts';

/** Settings are typed on command lines and in links, between commas, colons and plus signs. */
function settingWord(word: string | number, path: Path): string {
  if (/^[\p{L}\p{N}_-]+$/u.test(String(word))) return String(word);
  throw new Fault(path, `a setting may have only letters, digits, - and _, not ${quoted(String(word))}.`);
}

/** The option, with the default that it has when the file names none. */
function kindOf(name: string, field: OptionField, path: Path, keysAt: KeyOrder): Option {
  const { about, choices, subset, from, to, most } = field;
  if ([choices, subset, from ?? to].filter((part) => part !== undefined).length > 1) {
    throw new Fault(path, 'an option has only one of choices, subset, and from with to.');
  }
  if (choices) {
    const at = [...path, 'choices'];
    const list = Array.isArray(choices)
      ? choices.map((choice) => ({ name: settingWord(choice, at) }))
      : keysAt(at).map((choice) => ({
          name: settingWord(choice, at),
          alias: settingWord(choices[choice], at),
        }));
    if (list.length === 0) throw new Fault(at, 'choices is empty.');
    return { name, about, default: list[0].name, kind: 'choice', choices: list };
  }
  if (subset)
    return {
      name,
      about,
      default: 'none',
      kind: 'subset',
      of: subset.map((item) => settingWord(item, [...path, 'subset'])),
    };
  if (from !== undefined && to !== undefined) {
    if (from > to) throw new Fault([...path, 'to'], `to must be at least from, which is ${from}.`);
    const range = { name, about, default: String(from), from, to };
    return most === undefined ? { ...range, kind: 'number' } : { ...range, kind: 'numbers', most };
  }
  if (typeof field.default === 'boolean') return { name, about, default: 'false', kind: 'flag' };
  throw new Fault(path, 'an option needs choices, a subset, from and to, or a default of true or false.');
}

export function compileOptions(fields: Readonly<Record<string, OptionField>>, keysAt: KeyOrder): Option[] {
  if (Object.keys(fields).length > MOST_OPTIONS)
    throw new Fault(['options'], `a game may have at most ${MOST_OPTIONS} options.`);
  return Object.entries(fields).map(([name, field]) => {
    const path = ['options', name];
    if (!/^[a-z]\w*$/i.test(name))
      throw new Fault(
        path,
        `an option's name is a letter and then letters, digits or _, not ${quoted(name)}.`,
        true,
      );
    const option = kindOf(name, field, path, keysAt);
    if (field.default === undefined) return option;
    try {
      return { ...option, default: readSetting(option, [field.default].flat().join('+')) };
    } catch (error) {
      throw error instanceof InputError ? new Fault([...path, 'default'], error.reason) : error;
    }
  });
}

import { InputError } from '../../core/errors.ts';
import { readSetting, type Option } from '../../core/options.ts';
import { quoted } from '../../text/words.ts';
import { MAX_OPTIONS } from '../../program/limits.ts';
import { RulesFault, type KeyOrder, type Path } from './fault.ts';
import type { OptionField } from './schema.ts';

/** Settings are typed on command lines and in links, between commas, colons and plus signs. */
function settingWord(word: string | number, path: Path): string {
  if (/^[\p{L}\p{N}_-]+$/u.test(String(word))) return String(word);
  throw new RulesFault(
    path,
    `a setting may have only letters, digits, - and _, not ${quoted(String(word))}.`,
  );
}

/** The option, with the default that it has when the file names none. */
function kindOf(name: string, field: OptionField, path: Path, keysAt: KeyOrder): Option {
  const { about, choices, subset, from, to, most } = field;
  if ([choices, subset, from ?? to].filter((part) => part !== undefined).length > 1) {
    throw new RulesFault(path, 'an option has only one of choices, subset, and from with to.');
  }
  if (choices) {
    const at = [...path, 'choices'];
    const list = Array.isArray(choices)
      ? choices.map((choice) => ({ name: settingWord(choice, at) }))
      : keysAt(at).map((choice) => ({
          name: settingWord(choice, at),
          alias: settingWord(choices[choice], at),
        }));
    if (list.length === 0) throw new RulesFault(at, 'choices is empty.');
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
    if (from > to) throw new RulesFault([...path, 'to'], `to must be at least from, which is ${from}.`);
    const range = { name, about, default: String(from), from, to };
    return most === undefined ? { ...range, kind: 'number' } : { ...range, kind: 'numbers', most };
  }
  if (typeof field.default === 'boolean') return { name, about, default: 'false', kind: 'flag' };
  throw new RulesFault(
    path,
    'an option needs choices, a subset, from and to, or a default of true or false.',
  );
}

export function compileOptions(fields: Readonly<Record<string, OptionField>>, keysAt: KeyOrder): Option[] {
  if (Object.keys(fields).length > MAX_OPTIONS)
    throw new RulesFault(['options'], `a game may have at most ${MAX_OPTIONS} options.`);
  return Object.entries(fields).map(([name, field]) => {
    const path = ['options', name];
    if (!/^[a-z]\w*(-[a-z]\w*)*$/i.test(name))
      throw new RulesFault(
        path,
        `an option's name is words joined by -, each a letter and then letters, digits or _, not ${quoted(name)}.`,
        true,
      );
    const option = kindOf(name, field, path, keysAt);
    if (field.default === undefined) return option;
    try {
      return { ...option, default: readSetting(option, [field.default].flat().join('+')) };
    } catch (error) {
      throw error instanceof InputError ? new RulesFault([...path, 'default'], error.reason) : error;
    }
  });
}

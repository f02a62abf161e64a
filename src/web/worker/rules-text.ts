// The text of a designer's rules, which may have mistakes and must keep its comments and layout.
import { isMap, isNode, isScalar, parseDocument, stringify, type Pair, type YAMLMap } from 'yaml';
import { splitGameName } from '../../core/definition.ts';
import { attempt, InputError, refuseFile } from '../../core/errors.ts';
import { itemsOf, readSetting, type Option } from '../../core/options.ts';
import { SHARED_OPTIONS } from '../../core/definition.ts';
import { starterFiles } from '../../generated/starter-files.ts';
import { readRules } from '../../rules/read.ts';
import { readDocument } from '../../rules/language/yaml.ts';
import { rulesSchema } from '../../rules/language/schema.ts';
import { findSpelling, plainSpelling } from '../../text/spelling.ts';
import { rulesText } from './catalogue.ts';
import type { Reference, WorkerContext } from './context.ts';

/** What comes along when rules are pasted: a Markdown fence, a comment of lenient JSON, a no-break space. */
const PASTED = /^```.*|^[ \t]*\/\/.*|[\u00a0\u2007\u202f]/gm;

/** The top level, as far as it can be read. Its places are those in the text. */
function topOf(rules: string): YAMLMap | undefined {
  const { contents } = parseDocument(rules.replace(PASTED, ({ length }) => ' '.repeat(length)));
  return isMap(contents) ? contents : undefined;
}

function keyOf({ key }: Pair): string {
  return plainSpelling(String(key));
}

function pairIn(map: unknown, name: string): Pair | undefined {
  return isMap(map) ? map.items.find((pair) => keyOf(pair) === plainSpelling(name)) : undefined;
}

export function titleOf(rules: string): string | undefined {
  const { value } = pairIn(topOf(rules), 'name') ?? {};
  return isScalar(value) && value.value !== null ? String(value).trim() || undefined : undefined;
}

export function titleOrUntitled(rules: string): string {
  return titleOf(rules) ?? 'Untitled';
}

/** The text with a key of one of its maps set to `written`. A new key comes first. */
function withKey(rules: string, map: YAMLMap | undefined, name: string, written: string): string {
  const { key, value } = pairIn(map, name) ?? {};
  if (isNode(key) && isNode(value)) {
    const end = rules.slice(0, value.range![1]).trimEnd().length;
    return `${rules.slice(0, key.range![1])}: ${written}${rules.slice(end)}`;
  }
  const start = map?.range![0] ?? 0;
  if (map?.flow) {
    const isQuoted = map.items.every((pair) => isScalar(pair.key) && pair.key.type === 'QUOTE_DOUBLE');
    return `${rules.slice(0, start + 1)} ${isQuoted ? `"${name}"` : name}: ${written},${rules.slice(start + 1)}`;
  }
  const indent = /[ ]*$/.exec(rules.slice(0, start))![0];
  return `${rules.slice(0, start)}${name}: ${written}\n${indent}${rules.slice(start)}`;
}

export function renamed({ rules, title }: { rules: string; title: string }): string {
  const top = topOf(rules);
  return withKey(
    rules,
    top,
    'name',
    top?.flow ? JSON.stringify(title) : stringify(title, { lineWidth: 0 }).trimEnd(),
  );
}

function writtenSetting({ kind }: Option, setting: string): string {
  const word = (item: string): string => (/^\d+$/.test(item) ? item : JSON.stringify(item));
  if (kind === 'flag') return setting;
  return kind === 'subset' || kind === 'numbers'
    ? `[${itemsOf(setting).map(word).join(', ')}]`
    : word(setting);
}

/** Rules whose defaults are the options that a link has chosen. Those that are `left` have no place in the file. */
export function withChosenOptions({ game, rules }: Required<Reference>): {
  text: string;
  written: string;
  left: string;
} {
  const definition = attempt(() => readRules(rules, game));
  const options = definition instanceof InputError ? [] : definition.options;
  const written: string[] = [];
  const left: string[] = [];
  let text = rules;
  for (const part of splitGameName(game).options.split(',').filter(Boolean)) {
    const [typed, given = 'true'] = part.split('=');
    const option = options.find(({ name }) => findSpelling(typed, [name]));
    const setting = option && attempt(() => readSetting(option, given));
    const map = option && pairIn(pairIn(topOf(text), 'options')?.value, option.name)?.value;
    if (option && setting === option.default) continue;
    if (typeof setting === 'string' && isMap(map)) {
      text = withKey(text, map, 'default', writtenSetting(option!, setting));
      written.push(part);
    } else if (typeof setting === 'string' || definition instanceof InputError || isSharedOption(typed))
      left.push(part);
  }
  return { text, written: written.join(','), left: left.join(',') };
}

function isSharedOption(typed: string): boolean {
  return SHARED_OPTIONS.some(({ name }) => findSpelling(typed, [name]));
}

/** A file's rules as they are kept. They may have mistakes, but must be meant as rules. Without a name they get the file's. */
export function imported({ file, text }: { file: string; text: string }): string {
  if (!topOf(text)?.items.some((pair) => Object.hasOwn(rulesSchema.shape, keyOf(pair)))) {
    const document = attempt(() => readDocument(text, file));
    const isUnread = document instanceof InputError && /\.(ya?ml|json)$/i.test(file);
    refuseFile(
      isUnread
        ? `line ${document.place?.line ?? 1}: ${document.reason}`
        : 'it is not a rules file, which is made of keys with values, such as "board: { grid: 3 }".',
      { file },
    );
  }
  return titleOf(text) === undefined ? renamed({ rules: text, title: file.replace(/\.\w+$/, '') }) : text;
}

/** The rules with which a game that starts from this one begins. For a game that is code, they come close to it. */
export async function starterFor(name: string, context: WorkerContext): Promise<string> {
  const text =
    (await rulesText(context.sourceOf(name), name)) ??
    (Object.hasOwn(starterFiles, name) ? starterFiles[name] : undefined);
  if (text === undefined) throw new InputError('not-applicable', `${name} has no rules file to start from.`);
  return text;
}

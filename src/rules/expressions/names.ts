// The names that a rules file gives: those of its definitions and of its state.
import type { Settings } from '../../core/options.ts';
import { MAX_DEFINITIONS, MAX_PARTS_READ } from '../../program/limits.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { quoted } from '../../text/words.ts';
import { RulesFault, type Path } from '../language/fault.ts';
import type { RulesFile } from '../language/schema.ts';
import { isName, parseExpression, wordsIn, type Syntax } from './syntax.ts';

/** What an expression within a move can say of that move, in words. */
export const MOVE_NAMES = {
  from: 'the origin',
  to: 'the destination',
  direction: 'the direction of the move',
  line: 'the line of the move',
  jumped: 'the jumped point',
  captured: 'the points of the captured pieces',
  kind: 'the pieces of the same kind and owner',
  carried: 'the number of pieces carried',
  same: 'the piece that has just moved',
  origin: 'the point at which the turn began',
  visited: 'the points that the piece has left in this turn',
} as const;

export type MoveName = keyof typeof MOVE_NAMES;

/** State that a game has if it is mentioned. */
export const LAST_MOVE_NAMES = {
  'last-from': 'the origin of the last move',
  'last-to': 'the destination of the last move',
} as const;

export interface Definition {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly text: string;
  readonly body: Syntax;
}

/** These keys hold no expression, whatever their text looks like. */
const FREE_TEXT = new Set([
  'name',
  'about',
  'letter',
  'symbol',
  'player',
  'players',
  'shape',
  'edges',
  'options',
  'define',
]);

/** The keys under these are the file's own names, which may be any word. */
const NAMING = new Set(['pieces', 'state', 'set', 'place', 'setup']);

export function textsIn(value: unknown, hasOwnKeys = false): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) =>
    hasOwnKeys ? textsIn(part) : FREE_TEXT.has(key) ? [] : textsIn(part, NAMING.has(key)),
  );
}

function definitionAt(head: string, given: NonNullable<RulesFile['define']>[string], path: Path): Definition {
  const [, name = '', list] = /^([^(]*?)\s*(?:\((.*)\))?$/su.exec(head) ?? [];
  const parameters = list?.trim() ? list.split(',').map((word) => word.trim()) : [];
  if (![name, ...parameters].every(isName) || new Set(parameters).size < parameters.length)
    throw new RulesFault(
      path,
      `a definition is headed like "palace" or "touches(first, second)", not ${quoted(head)}.`,
      true,
    );
  const text = Array.isArray(given) ? given.join(' | ') || 'none' : String(given);
  return { name, parameters, text, body: parseExpression(text, path) };
}

export class Names {
  readonly settings: Settings;
  /** How many more parts of expressions may be read. */
  partsLeft = MAX_PARTS_READ;
  readonly definitions = new Map<string, Definition>();
  /** For each definition, all words on which it rests. */
  readonly #words = new Map<string, ReadonlySet<string>>();
  readonly #wordsByText = new Map<string, ReadonlySet<string>>();
  readonly #declared = new Map<string, Path>();
  readonly #file: RulesFile;
  #fileWords: ReadonlySet<string> | undefined;

  constructor(file: RulesFile, settings: Settings) {
    this.#file = file;
    this.settings = settings;
    const entries = Object.entries(file.define ?? {});
    if (entries.length > MAX_DEFINITIONS)
      throw new RulesFault(['define'], `a game has at most ${MAX_DEFINITIONS} definitions.`);
    for (const [head, given] of entries) {
      const definition = definitionAt(head, given, ['define', head]);
      this.#declare(definition.name, ['define', head]);
      this.definitions.set(definition.name, definition);
    }
    for (const name of Object.keys(file.state ?? {})) this.#declare(name, ['state', name]);
    for (const { name, parameters } of this.definitions.values()) {
      const taken = parameters.find((parameter) => this.definitions.has(parameter));
      if (taken)
        throw new RulesFault(
          this.#declared.get(name)!,
          `the parameter ${quoted(taken)} has the name of a definition. Call it something else.`,
          true,
        );
    }
    for (const name of this.definitions.keys()) this.#wordsUnder(name, []);
  }

  #declare(name: string, path: Path): void {
    if (!isName(name))
      throw new RulesFault(
        path,
        `a name is words joined by -, each beginning with a letter, not ${quoted(name)}.`,
        true,
      );
    if (this.#declared.has(name)) throw new RulesFault(path, `${quoted(name)} is given twice.`, true);
    this.#declared.set(name, path);
  }

  #wordsUnder(name: string, open: readonly string[]): ReadonlySet<string> {
    const { parameters, text } = this.definitions.get(name)!;
    if (open.includes(name))
      throw new RulesFault(
        this.#declared.get(name)!,
        `${quoted(name)} is defined by itself${open.length > 1 ? `, through ${quoted(open.at(-1)!)}` : ''}.`,
        true,
      );
    if (!this.#words.has(name))
      this.#words.set(
        name,
        this.#closure(
          wordsIn(text).filter((word) => !parameters.includes(word)),
          [...open, name],
        ),
      );
    return this.#words.get(name)!;
  }

  /** With the words of the definitions and the settings that these name. */
  #closure(given: readonly string[], open: readonly string[]): Set<string> {
    const words = new Set(
      given.flatMap((word) => (word.startsWith('$') ? wordsIn(this.settingOf(word.slice(1)) ?? '') : word)),
    );
    for (const word of Array.from(words))
      if (this.definitions.has(word)) for (const inner of this.#wordsUnder(word, open)) words.add(inner);
    return words;
  }

  settingOf(option: string): string | undefined {
    return Object.entries(this.settings).find(([name]) => plainSpelling(name) === option)?.[1];
  }

  get hasPiles(): boolean {
    return this.#file.piles !== undefined;
  }

  /** The names that the file gives, each with its place. */
  get declared(): ReadonlyMap<string, Path> {
    return this.#declared;
  }

  /** All words in the expressions of some fields, and in the definitions that those use. */
  wordsOf(fields: unknown): ReadonlySet<string> {
    const texts = textsIn(fields);
    const key = texts.join('\n');
    if (!this.#wordsByText.has(key)) this.#wordsByText.set(key, this.#closure(texts.flatMap(wordsIn), []));
    return this.#wordsByText.get(key)!;
  }

  mentions(fields: unknown, ...names: readonly string[]): boolean {
    const words = this.wordsOf(fields);
    return names.some((name) => words.has(name));
  }

  isMentionedAnywhere(name: string): boolean {
    return (this.#fileWords ??= this.wordsOf(this.#file)).has(name);
  }
}

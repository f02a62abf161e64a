// Puts a variant's settings into a rules file: `$size`, `$width*$height`, and `{ by: goals, 44: …, else: … }`.
import { InputError } from '../../core/errors.ts';
import { findOption, itemsOf, readSetting, type Option, type Settings } from '../../core/options.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { quoted } from '../../text/words.ts';
import { OPERATIONS } from '../../program/build.ts';
import { parseExpression, type Syntax } from '../expressions/syntax.ts';
import { RulesFault } from './fault.ts';
import type { MapEntry, RulesDocument, Scalar, Tree } from './document.ts';

/** The keys of these maps are the author's names, whose spelling is kept. */
const NAMED_BY_AUTHOR = new Set(['points', 'options', 'choices', 'pieces']);
/** These fields are free text, in which a `$` is just a character. */
const FREE_TEXT = new Set(['name', 'about', 'letter', 'symbol', '$schema']);

const OPTION = String.raw`\$([a-z]\w*(?:-[a-z]\w*)*)`;
/** One option, and then numbers. */
const REFERENCE = new RegExp(String.raw`^${OPTION}((?:\s*[-+*/]\s*\d+)*)$`, 'i');

/** Whether a text is arithmetic on options and numbers alone. Any other expression reads its options itself. */
function isArithmetic(text: string): boolean {
  return text.includes('$') && /^[-+*/%()\d\s]*$/.test(text.replace(new RegExp(OPTION, 'gi'), ''));
}

function scalarOf(setting: string): Scalar {
  if (setting === 'true' || setting === 'false') return setting === 'true';
  return /^(0|[1-9]\d*)$/.test(setting) ? Number(setting) : setting;
}

/** Works from left to right, and rounds a quotient down. */
function calculate(start: number, operations: string): number {
  let result = start;
  for (const [, operator, digits] of operations.matchAll(/([-+*/])\s*(\d+)/g)) {
    const operand = Number(digits);
    if (operator === '*' || operator === '/')
      result = operator === '*' ? result * operand : Math.floor(result / operand);
    else result += operator === '+' ? operand : -operand;
  }
  return result;
}

class Substitution {
  readonly #document: RulesDocument;
  readonly #options: readonly Option[];
  readonly #settings: Settings;

  constructor(document: RulesDocument, options: readonly Option[], settings: Settings) {
    this.#document = document;
    this.#options = options;
    this.#settings = settings;
  }

  /** Gives a complaint about an option its place in the file. */
  #at<Result>(offset: number, read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      throw error instanceof InputError ? this.#document.errorAt(offset, error.reason) : error;
    }
  }

  #numberOf(name: string, offset: number): number {
    const option = this.#at(offset, () => findOption(this.#options, name));
    const setting = this.#settings[option.name];
    const number = scalarOf(setting);
    if (typeof number === 'number') return number;
    throw this.#document.errorAt(
      offset,
      `option ${option.name} is ${quoted(setting)}, and arithmetic needs a number.`,
    );
  }

  #calculate(syntax: Syntax, offset: number): number {
    const of = (part: Syntax): number => this.#calculate(part, offset);
    if (syntax.kind === 'option') return this.#numberOf(syntax.name, offset + syntax.at);
    if (syntax.kind === 'unary') return 0 - of(syntax.of);
    if (syntax.kind === 'binary')
      return OPERATIONS[syntax.operator as '+'](of(syntax.left), of(syntax.right));
    return (syntax as Syntax & { kind: 'number' }).value;
  }

  #text(tree: Tree, text: string): Tree {
    const { offset } = tree;
    const leaf = (value: Scalar): Tree => ({ kind: 'scalar', offset, value });
    const [, name, operations] = REFERENCE.exec(text) ?? [];
    if (operations) return leaf(calculate(this.#numberOf(name, offset), operations));
    try {
      if (!name) return isArithmetic(text) ? leaf(this.#calculate(parseExpression(text, []), offset)) : tree;
    } catch (error) {
      throw error instanceof RulesFault ? this.#document.errorOf(tree, error) : error;
    }
    const option = this.#at(offset, () => findOption(this.#options, name));
    const setting = this.#settings[option.name];
    if (option.kind !== 'subset' && option.kind !== 'numbers') return leaf(scalarOf(setting));
    return { kind: 'list', offset, items: itemsOf(setting).map((item) => leaf(scalarOf(item))) };
  }

  #chosenCase(by: MapEntry, cases: readonly MapEntry[]): Tree | undefined {
    const name = by.value.kind === 'scalar' ? String(by.value.value).replace(/^\$/, '') : '';
    const option = this.#at(by.value.offset, () => findOption(this.#options, name));
    const labels = cases.map(({ key, keyOffset }) =>
      plainSpelling(key) === 'else' ? undefined : this.#at(keyOffset, () => readSetting(option, key)),
    );
    return (cases[labels.indexOf(this.#settings[option.name])] ?? cases[labels.indexOf(undefined)])?.value;
  }

  #entries(entries: readonly MapEntry[], keepsSpelling: boolean): MapEntry[] {
    const seen = new Set<string>();
    return entries.flatMap((entry) => {
      const plain = plainSpelling(entry.key);
      if (seen.has(plain))
        throw this.#document.errorAt(entry.keyOffset, `${quoted(entry.key)} is given twice.`);
      seen.add(plain);
      return [{ ...entry, key: keepsSpelling ? entry.key : plain }];
    });
  }

  /** Undefined where the field is to be left out: it is empty, or no case of its `by` applies. */
  resolve(tree: Tree, field = ''): Tree | undefined {
    if (tree.kind === 'scalar') {
      if (tree.value === null) return undefined;
      const isText = typeof tree.value === 'string' && !FREE_TEXT.has(field);
      return isText ? this.#text(tree, String(tree.value)) : tree;
    }
    if (tree.kind === 'list')
      return { ...tree, items: tree.items.flatMap((item) => this.resolve(item) ?? []) };
    const entries = this.#entries(tree.entries, NAMED_BY_AUTHOR.has(field));
    // An effect has a key `by` of its own.
    const isEffect = entries.some(({ key }) => key === 'target');
    const by = isEffect ? undefined : entries.find(({ key }) => key === 'by');
    if (by) {
      const chosen = this.#chosenCase(by, entries.toSpliced(entries.indexOf(by), 1));
      return chosen && this.resolve(chosen, field);
    }
    const resolved = entries.flatMap((entry) => {
      // A kind of piece needs no more than its name.
      if (field === 'pieces' && entry.value.kind === 'scalar' && entry.value.value === null)
        return [{ ...entry, value: { ...tree, entries: [] } }];
      const value = this.resolve(entry.value, NAMED_BY_AUTHOR.has(field) ? '' : entry.key);
      return value ? [{ ...entry, value }] : [];
    });
    return { ...tree, entries: resolved };
  }
}

/** The tree for one variant, with the language's keys in their plain spelling. */
export function substitute(
  document: RulesDocument,
  tree: Tree,
  options: readonly Option[],
  settings: Settings,
): Tree {
  return new Substitution(document, options, settings).resolve(tree) ?? tree;
}

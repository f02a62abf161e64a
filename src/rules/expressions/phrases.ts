// An expression in words.
import { OPERATIONS } from '../../program/build.ts';
import { listed, pluralOf } from '../../text/words.ts';
import { CONDITIONS, FUNCTIONS, takes } from './functions.ts';
import { LAST_MOVE_NAMES, MOVE_NAMES, type Names } from './names.ts';
import { parseExpression, type BinaryOperator, type Syntax } from './syntax.ts';

/** The words for the board and the pieces. */
export interface Lexicon {
  readonly names: Names;
  readonly kinds: readonly string[];
  /** The names of the counters and the flags. */
  readonly numbers: readonly string[];
  readonly region: (name: string) => string;
  readonly directions: (name: string) => string;
}

export type Role = 'set' | 'number' | 'condition' | 'directions';

const CONTENTS: Record<string, string> = {
  empty: 'the empty points',
  own: "the player's pieces",
  enemy: "the opponent's pieces",
  neutral: 'the neutral pieces',
  any: 'the pieces',
  all: 'all points',
  it: 'it',
};

const COMPARISONS = {
  '==': 'is',
  '!=': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
};
const OPERATORS: Partial<Record<BinaryOperator, string>> = {
  ...COMPARISONS,
  in: 'lies within',
  '+': 'plus',
  '-': 'less',
  '*': 'times',
  '/': 'divided by',
  '%': 'modulo',
};

class Phraser {
  readonly #lexicon: Lexicon;
  readonly #parameters: readonly string[];

  constructor(lexicon: Lexicon, parameters: readonly string[]) {
    this.#lexicon = lexicon;
    this.#parameters = parameters;
  }

  /** As far as the text shows. Undefined for a parameter. */
  #isSet(syntax: Syntax): boolean | undefined {
    switch (syntax.kind) {
      case 'number':
      case 'option':
        return false;
      case 'name':
      case 'call': {
        const definition = this.#lexicon.names.definitions.get(syntax.name);
        if (definition) return this.#isSet(definition.body);
        if (syntax.kind === 'call')
          return (
            FUNCTIONS[syntax.name]?.givesSet ??
            (syntax.name === 'opponent' && syntax.values.some((value) => this.#isSet(value)))
          );
        if (this.#parameters.includes(syntax.name)) return undefined;
        return (
          !Object.hasOwn(CONDITIONS, syntax.name) &&
          syntax.name !== 'carried' &&
          !this.#lexicon.numbers.includes(syntax.name)
        );
      }
      case 'unary':
        return syntax.operator === '~';
      case 'binary':
        return syntax.operator === '-'
          ? this.#isSet(syntax.left)
          : syntax.operator === '|' || syntax.operator === '&';
    }
  }

  #name({ name, owner }: Syntax & { kind: 'name' }, role: Role | undefined): string {
    const { names, kinds, region, directions } = this.#lexicon;
    const whose = owner === 'enemy' ? "the opponent's " : owner ? "the player's " : '';
    if (this.#parameters.includes(name)) return `${whose}${name.toUpperCase()}`;
    if (names.declared.has(name)) return `${whose}"${name}"`;
    if (role === 'directions' && name !== 'direction') return directions(name);
    if (role === 'directions') return `in ${MOVE_NAMES.direction}`;
    if (kinds.includes(name))
      return `${whose || 'the '}${name.length < 3 ? `pieces ${name}` : pluralOf(name)}`;
    const fixed: Record<string, string> = { ...CONTENTS, ...MOVE_NAMES, ...LAST_MOVE_NAMES };
    if (Object.hasOwn(CONDITIONS, name))
      return CONDITIONS[name].phrase.replace('the player', owner === 'enemy' ? 'the opponent' : 'the player');
    const phrase = Object.hasOwn(fixed, name) ? fixed[name] : region(name);
    return whose ? `${whose}${phrase.replace(/^the /, '')}` : phrase;
  }

  #call({ name, values }: Syntax & { kind: 'call' }): string {
    // A definition that nothing uses has not been read, so its calls may be wrong.
    if (
      this.#lexicon.names.definitions.has(name) ||
      !Object.hasOwn(FUNCTIONS, name) ||
      !takes(FUNCTIONS[name].parameters, values.length)
    )
      return `"${name}" (of ${values.map((value) => this.phrase(value)).join(' and ')})`;
    const builtin = FUNCTIONS[name];
    const roleOf = (i: number): Role | undefined =>
      builtin.parameters[i]?.startsWith('DIRECTIONS')
        ? 'directions'
        : builtin.parameters[i] === 'CONDITION'
          ? 'condition'
          : undefined;
    return builtin.phrase(
      ...values.map((value, i) => this.#operand(value, roleOf(i), i < values.length - 1 && builtin.givesSet)),
    );
  }

  /** In brackets, unless it is plain where it ends. A call is open at its end, so `isFollowed` encloses one too. */
  #operand(syntax: Syntax, role?: Role, isFollowed = false): string {
    const phrase = this.phrase(syntax, role);
    const isOpen =
      syntax.kind === 'binary' || (isFollowed && (syntax.kind === 'call' || syntax.kind === 'unary'));
    return isOpen && role !== 'directions' && /\s/.test(phrase) && !/^\([^()]*\)$|^"/.test(phrase)
      ? `(${phrase})`
      : phrase;
  }

  /** The operands of a chain of one operator. */
  #chain(syntax: Syntax, operator: BinaryOperator): Syntax[] {
    return syntax.kind === 'binary' && syntax.operator === operator
      ? [...this.#chain(syntax.left, operator), syntax.right]
      : [syntax];
  }

  /** For arithmetic on numbers and options alone. */
  #value(syntax: Syntax): number {
    if (syntax.kind === 'number') return syntax.value;
    if (syntax.kind === 'option') return Number(this.#lexicon.names.settingOf(syntax.name));
    if (syntax.kind !== 'binary' || !'+-*/%'.includes(syntax.operator)) return NaN;
    const [left, right] = [this.#value(syntax.left), this.#value(syntax.right)];
    return Number.isNaN(left + right) ? NaN : OPERATIONS[syntax.operator as '+'](left, right);
  }

  #binary(syntax: Syntax & { kind: 'binary' }, role: Role | undefined): string {
    const { operator, left, right } = syntax;
    const parts = this.#chain(syntax, operator);
    if (!Number.isNaN(this.#value(syntax))) return String(this.#value(syntax));
    if (operator === 'and' || operator === 'or') {
      const isMixed = (part: Syntax): boolean =>
        part.kind === 'binary' && (part.operator === 'and' || part.operator === 'or');
      return parts
        .map((part) => (isMixed(part) ? `(${this.phrase(part)})` : this.phrase(part, 'condition')))
        .join(`, ${operator} `);
    }
    const inner = role === 'directions' ? role : undefined;
    const words = parts.map((part, i) => this.#operand(part, inner, i < parts.length - 1));
    if (operator === '|') return inner ? listed(words, 'or') : listed(words);
    if (operator === '&')
      return `the points that are in ${parts.length === 2 ? 'both' : 'all of'} ${listed(words)}`;
    if (operator === '-' && (inner || this.#isSet(left) || this.#isSet(right)))
      return `${words[0]} except ${listed(words.slice(1))}`;
    return words.join(` ${OPERATORS[operator]} `);
  }

  /** That a set has a point, or that it has none. */
  #existence(syntax: Syntax, exists: boolean): string {
    const phrase = this.phrase(syntax);
    if (phrase.startsWith('the points that are in'))
      return phrase.replace('the points that are', exists ? 'some point is' : 'no point is');
    if (/^the (lines|points|pieces)/.test(phrase))
      return phrase.replace('the', exists ? 'there are' : 'there are no');
    return `${this.#operand(syntax, undefined, true)} has ${exists ? 'a' : 'no'} point`;
  }

  phrase(syntax: Syntax, role?: Role): string {
    if (role === 'condition' && this.#isSet(syntax)) return this.#existence(syntax, true);
    switch (syntax.kind) {
      case 'number':
        return String(syntax.value);
      case 'option':
        return this.#lexicon.names.settingOf(syntax.name) ?? syntax.name;
      case 'name':
        return this.#name(syntax, role);
      case 'call':
        return this.#call(syntax);
      case 'unary':
        if (syntax.operator === '-') return `-${this.#operand(syntax.of)}`;
        if (syntax.operator === '~') return `all points except ${this.#operand(syntax.of)}`;
        return this.#isSet(syntax.of)
          ? this.#existence(syntax.of, false)
          : `it is not so that ${this.#operand(syntax.of, 'condition')}`;
      case 'binary':
        return this.#binary(syntax, role);
    }
  }
}

/** The text must be one that has been read without a fault. */
export function expressionPhrase(
  lexicon: Lexicon,
  text: string,
  role?: Role,
  parameters: readonly string[] = [],
): string {
  return new Phraser(lexicon, parameters).phrase(parseExpression(text, []), role);
}

// An expression in words.
import { CONDITIONS, FUNCTIONS, takes } from './functions.ts';
import { LAST_MOVE_NAMES, MOVE_NAMES, type Names } from './names.ts';
import { parseExpression, type BinaryOperator, type Syntax } from './syntax.ts';

/** The words for the board and the pieces. */
export interface Lexicon {
  readonly names: Names;
  readonly kinds: readonly string[];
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
const OPERATORS: Record<BinaryOperator, string> = {
  ...COMPARISONS,
  or: 'or',
  and: 'and',
  in: 'lies within',
  '|': 'and',
  '&': 'among',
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

  /** As far as the text shows. Undefined for a name that the file gives. */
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
        return this.#lexicon.names.declared.has(syntax.name)
          ? undefined
          : !Object.hasOwn(CONDITIONS, syntax.name);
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
    if (kinds.includes(name)) return `${whose || 'the '}${name} pieces`;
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
    return builtin.phrase(...values.map((value, i) => this.#operand(value, roleOf(i))));
  }

  /** In brackets, unless it is plain where it ends. */
  #operand(syntax: Syntax, role?: Role, isChained = false): string {
    const phrase = this.phrase(syntax, role);
    return syntax.kind === 'binary' && !isChained && role !== 'directions' ? `(${phrase})` : phrase;
  }

  #binary({ operator, left, right }: Syntax & { kind: 'binary' }, role: Role | undefined): string {
    const isLogical = operator === 'and' || operator === 'or';
    const inner = isLogical ? 'condition' : role === 'directions' ? role : undefined;
    const isClear = (part: Syntax): boolean =>
      part.kind === 'binary' &&
      (part.operator === operator
        ? part === left
        : isLogical && part.operator !== 'and' && part.operator !== 'or');
    const word =
      role === 'directions' && operator === '|'
        ? 'or'
        : operator === '-' && (inner || this.#isSet(left))
          ? 'except'
          : OPERATORS[operator];
    return `${this.#operand(left, inner, isClear(left))} ${word} ${this.#operand(right, inner, isClear(right))}`;
  }

  phrase(syntax: Syntax, role?: Role): string {
    if (role === 'condition' && this.#isSet(syntax)) return `there is a point of ${this.phrase(syntax)}`;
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
          ? `there is no point of ${this.#operand(syntax.of)}`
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

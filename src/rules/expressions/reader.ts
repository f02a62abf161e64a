// What the text of an expression means, as a form of the Program.
import type { Player } from '../../core/value.ts';
import {
  FALSE,
  NONE,
  and,
  any,
  areEqual,
  difference,
  fixedDirection,
  heading,
  intersection,
  isWithin,
  not,
  number,
  operation,
  or,
  pieces,
  points,
  union,
} from '../../program/build.ts';
import { memoised, relationOf, type Direction } from '../../program/geometry.ts';
import {
  MAX_EXPRESSION_DEPTH,
  MAX_EXPRESSION_PARTS,
  MAX_EXPRESSION_SIZE,
  MAX_NESTED_LOOPS,
  MAX_PARTS_READ,
} from '../../program/limits.ts';
import {
  EMPTY,
  type Condition,
  type Expression,
  type Heading,
  type NumberExpression,
  type SetExpression,
} from '../../program/program.ts';
import { writtenSize } from '../../program/size.ts';
import { tabulatedNumber, tabulatedSet } from '../../program/tabulate.ts';
import { didYouMean, plainSpelling } from '../../text/spelling.ts';
import { formatCount, quoted } from '../../text/words.ts';
import { findPoint } from '../diagram.ts';
import type { Path } from '../language/fault.ts';
import { contentAt, contentWords } from '../language/kinds.ts';
import type { Scope } from '../ruleset.ts';
import { directionNames, directionsAt } from '../language/views.ts';
import {
  CONDITIONS,
  FUNCTIONS,
  asCondition,
  asNumber,
  asSet,
  linesThrough,
  takes,
  type Call,
  type Questions,
  type Term,
} from './functions.ts';
import { LAST_MOVE_NAMES, MOVE_NAMES, type Definition, type MoveName, type Names } from './names.ts';
import { faultAt, parseExpression, type Syntax } from './syntax.ts';

/** What expressions can speak of, for either player. */
export interface World {
  readonly names: Names;
  scopeOf(side: Player): Scope;
  stateOf(name: string, side: Player): Term | undefined;
  questionsOf(side: Player): Questions;
}

/** What is known of the move within which an expression stands. */
export type MoveTerms = Readonly<Partial<Record<MoveName, Term>>>;

export interface Viewpoint {
  readonly side: Player;
  readonly move?: MoveTerms;
  /** A kind by itself is the player's own, and not either player's. */
  readonly isOwn?: boolean;
}

/** A parameter is read anew wherever it is used, since only there is it known whether `king` is a piece or a direction. */
type Binding = Term | { readonly syntax: Syntax; readonly view: View };

interface View extends Viewpoint {
  readonly bindings: ReadonlyMap<string, Binding>;
  readonly loops: number;
}

const NOUNS: Record<Term['type'], string> = {
  set: 'a set of points',
  number: 'a number',
  condition: 'a condition',
  directions: 'a direction',
};

const expansionsIn = memoised<World, Map<string, { term: Term; parts: number; depth: number }>>(
  () => new Map(),
);

function otherView(view: View, scope: Scope): View {
  return { ...view, side: scope.impartial || view.side === 1 ? 0 : 1 };
}

/** A function may use a value many times, so a short text can mean a large expression. */
export function checkSize(place: Pick<Syntax, 'path' | 'at'>, expression: Expression): void {
  if (writtenSize(expression) > MAX_EXPRESSION_SIZE)
    throw faultAt(
      place,
      `written out for each direction, this has more than ${formatCount(MAX_EXPRESSION_SIZE)} parts.`,
    );
}

/** Reads one expression. */
export class ExpressionReader {
  readonly #world: World;
  readonly #root: Syntax;
  readonly #view: View;
  #partsLeft = MAX_EXPRESSION_PARTS;
  #depth = 0;
  /** The greatest depth so far. */
  #deepest = 0;

  constructor(world: World, viewpoint: Viewpoint, text: string, path: Path) {
    this.#world = world;
    this.#root = parseExpression(text, path);
    this.#view = { ...viewpoint, bindings: new Map(), loops: 0 };
  }

  set(syntax = this.#root, view = this.#view): SetExpression {
    const term = this.#term(syntax, view, 'set');
    if (term.type === 'set') return term.set;
    const hint = term.type === 'condition' ? ' For sets, "and" is &, "or" is | and "not" is ~.' : '';
    throw faultAt(syntax, `this is ${NOUNS[term.type]}, where a set of points is needed.${hint}`);
  }

  number(syntax = this.#root, view = this.#view): NumberExpression {
    const term = this.#term(syntax, view);
    if ('number' in term) return term.number;
    throw faultAt(
      syntax,
      `this is ${NOUNS[term.type]}, where a number is needed.${term.type === 'set' ? ' count(…) gives its size.' : ''}`,
    );
  }

  /** A set holds if it has a point, and a number if it is not 0. */
  condition(syntax = this.#root, view = this.#view): Condition {
    const term = this.#term(syntax, view);
    if (term.type === 'directions')
      throw faultAt(syntax, 'this is a direction, where a condition is needed.');
    if (term.type === 'set') return any(term.set);
    return term.type === 'condition' ? term.number : not(operation(term.number, '==', FALSE));
  }

  headings(syntax = this.#root, view = this.#view): readonly Heading[] {
    const term = this.#term(syntax, view, 'directions');
    if (term.type === 'directions') return term.headings;
    throw faultAt(syntax, `this is ${NOUNS[term.type]}, where a direction is needed.`);
  }

  directions(syntax = this.#root, view = this.#view): Direction[] {
    return this.headings(syntax, view).map((way) => {
      const direction = fixedDirection(way);
      if (!direction) throw faultAt(syntax, 'these directions cannot depend on the move.');
      return direction;
    });
  }

  /** `wanted` settles what is ambiguous: `13` may be a point, and `king` or `left` a direction. */
  #term(syntax: Syntax, view: View, wanted?: 'set' | 'directions'): Term {
    if (--this.#partsLeft < 0)
      throw faultAt(
        this.#root,
        `with its definitions written out, the expression has more than ${formatCount(MAX_EXPRESSION_PARTS)} parts.`,
      );
    if (--this.#world.names.partsLeft < 0)
      throw faultAt(
        this.#root,
        `read for each player, kind and action, the expressions have more than ${formatCount(MAX_PARTS_READ)} parts by here.`,
      );
    if (++this.#depth > MAX_EXPRESSION_DEPTH)
      throw faultAt(
        this.#root,
        `with its definitions written out, the expression has more than ${MAX_EXPRESSION_DEPTH} operators and functions one upon another.`,
      );
    this.#deepest = Math.max(this.#deepest, this.#depth);
    const term = this.#meaning(syntax, view, wanted);
    this.#depth--;
    if (term.type !== 'directions') checkSize(syntax, term.type === 'set' ? term.set : term.number);
    return term;
  }

  #meaning(syntax: Syntax, view: View, wanted?: 'set' | 'directions'): Term {
    switch (syntax.kind) {
      case 'number':
        return wanted === 'set'
          ? this.#name({ ...syntax, kind: 'name', name: String(syntax.value) }, view)
          : asNumber(number(syntax.value));
      case 'option':
        return this.#option(syntax, view, wanted);
      case 'name':
        return this.#name(syntax, view, wanted);
      case 'call':
        return this.#call(syntax, view, wanted);
      case 'unary':
        if (syntax.operator === 'not') return asCondition(not(this.condition(syntax.of, view)));
        if (syntax.operator === '-') return asNumber(operation(FALSE, '-', this.number(syntax.of, view)));
        return asSet(difference(points(this.#world.scopeOf(view.side).inPlay), this.set(syntax.of, view)));
      case 'binary':
        return wanted === 'directions'
          ? this.#joinedDirections(syntax, view)
          : this.#binary(syntax, view, wanted);
    }
  }

  #option(syntax: Syntax & { kind: 'option' }, view: View, wanted?: 'set' | 'directions'): Term {
    const { names } = this.#world;
    const setting = names.settingOf(syntax.name);
    if (setting === undefined)
      throw faultAt(
        syntax,
        `unknown option ${quoted(syntax.name)}.${didYouMean(syntax.name, Object.keys(names.settings))}`,
      );
    const parts = setting
      .split('+')
      .map((word): Syntax =>
        /^\d+$/.test(word)
          ? { ...syntax, kind: 'number', value: Number(word) }
          : { ...syntax, kind: 'name', name: plainSpelling(word) },
      );
    return this.#term(
      parts.reduce((left, right) => ({ ...syntax, kind: 'binary', operator: '|', left, right })),
      view,
      wanted,
    );
  }

  #joinedDirections(syntax: Syntax & { kind: 'binary' }, view: View): Term {
    const { operator } = syntax;
    if (operator !== '|' && operator !== '-' && operator !== '&')
      throw faultAt(syntax, 'directions are joined only by |, & and -.');
    if (operator === '|')
      return {
        type: 'directions',
        headings: [syntax.left, syntax.right].flatMap((part) => this.headings(part, view)),
      };
    const others = this.directions(syntax.right, view).map(String);
    const kept = this.directions(syntax.left, view).filter(
      (next) => others.includes(String(next)) === (operator === '&'),
    );
    return { type: 'directions', headings: kept.map(heading) };
  }

  #binary(syntax: Syntax & { kind: 'binary' }, view: View, wanted?: 'set'): Term {
    const { operator, left, right } = syntax;
    const sets = (): [SetExpression, SetExpression] => [this.set(left, view), this.set(right, view)];
    if (operator === 'and' || operator === 'or')
      return asCondition(
        (operator === 'and' ? and : or)(this.condition(left, view), this.condition(right, view)),
      );
    if (operator === '|' || operator === '&')
      return asSet((operator === '|' ? union : intersection)(...sets()));
    if (operator === 'in') return asCondition(isWithin(...sets()));
    if (operator === '-' && wanted === 'set' && left.kind === 'number' && right.kind === 'number')
      throw faultAt(
        syntax,
        `this takes one point from another. For a range, write { from: ${left.value}, to: ${right.value} }.`,
      );
    const first = this.#term(left, view, operator === '-' ? wanted : undefined);
    if (first.type === 'set' && operator === '-') return asSet(difference(first.set, this.set(right, view)));
    if (first.type === 'set' && (operator === '==' || operator === '!=') && right.kind !== 'number') {
      const same = areEqual(first.set, this.set(right, view));
      return asCondition(operator === '==' ? same : not(same));
    }
    if (first.type === 'set' && operator === '+')
      throw faultAt(syntax, 'sets are joined by |, and + adds numbers.');
    const [a, b] = ['number' in first ? first.number : this.number(left, view), this.number(right, view)];
    if (operator === '!=') return asCondition(not(operation(a, '==', b)));
    if (operator === '>' || operator === '>=')
      return asCondition(operation(b, operator === '>' ? '<' : '<=', a));
    return (['<', '<=', '=='].includes(operator) ? asCondition : asNumber)(operation(a, operator, b));
  }

  #moveTerm(syntax: Syntax, name: MoveName, view: View): Term {
    const { from, direction, [name]: given } = view.move ?? {};
    if (given) return given;
    if (name === 'line' && from?.type === 'set' && direction?.type === 'directions')
      return asSet(linesThrough(from.set, direction.headings, points(this.#world.scopeOf(view.side).inPlay)));
    throw faultAt(syntax, `${quoted(name)} is ${MOVE_NAMES[name]}, which is not known here.`);
  }

  /** A word of the board or of the pieces. */
  #boardTerm(
    { name, owner, path }: Syntax & { kind: 'name' },
    view: View,
    outer: View,
    wanted?: 'set' | 'directions',
  ): Term | undefined {
    const scope = this.#world.scopeOf(view.side);
    const { board, inPlay } = scope;
    const isDirection = directionNames(board).includes(name);
    const directions = (): Term => ({
      type: 'directions',
      headings: directionsAt(board, inPlay, name, path).map(heading),
    });
    if (isDirection && wanted === 'directions') return directions();
    if (contentWords(scope).includes(name))
      return asSet(pieces(contentAt(scope, name, path, owner !== undefined || outer.isOwn)));
    const point = findPoint(board.layout, name);
    const regions: Readonly<Record<string, Iterable<number>>> = { all: inPlay, none: [], ...board.regions };
    const region = point === undefined ? Object.hasOwn(regions, name) && regions[name] : [point];
    if (region) return asSet(points([...region].filter((one) => inPlay.has(one))));
    return isDirection ? directions() : undefined;
  }

  #name(syntax: Syntax & { kind: 'name' }, outer: View, wanted?: 'set' | 'directions'): Term {
    const [{ name, owner }, world] = [syntax, this.#world];
    const scope = world.scopeOf(outer.side);
    const view = owner === 'enemy' ? otherView(outer, scope) : outer;
    const bound = view.bindings.get(name);
    if (bound && 'type' in bound) return bound;
    if (bound) {
      const inner = { ...bound.view, loops: view.loops };
      const owned = owner && bound.syntax.kind === 'name' ? { ...bound.syntax, owner } : undefined;
      return this.#term(
        owned ?? bound.syntax,
        owner === 'enemy' && !owned ? otherView(inner, scope) : inner,
        wanted,
      );
    }
    if (world.names.definitions.has(name))
      return this.#call({ ...syntax, kind: 'call', values: [] }, view, wanted);
    const term = world.stateOf(name, view.side) ?? this.#boardTerm(syntax, view, outer, wanted);
    if (term) return term;
    if (Object.hasOwn(MOVE_NAMES, name)) return this.#moveTerm(syntax, name as MoveName, view);
    if (Object.hasOwn(CONDITIONS, name))
      return asCondition(CONDITIONS[name].build(world.questionsOf(view.side)));
    throw faultAt(syntax, this.#unknownName(name, view));
  }

  #unknownName(name: string, view: View): string {
    const { names } = this.#world;
    const scope = this.#world.scopeOf(view.side);
    if (name === 'it')
      return '"it" is known only within where, groups-where, each, sum and most. Give it to a definition as a parameter.';
    if (Object.hasOwn(FUNCTIONS, name)) return `${name} is a function: write ${signatureOf(name)}.`;
    if (names.declared.has(name) || Object.hasOwn(LAST_MOVE_NAMES, name))
      return `${quoted(name)} changes in play, so it cannot stand here.`;
    const known = [
      ...view.bindings.keys(),
      ...names.declared.keys(),
      ...contentWords(scope),
      ...Object.keys({
        all: 0,
        none: 0,
        ...scope.board.regions,
        ...MOVE_NAMES,
        ...LAST_MOVE_NAMES,
        ...CONDITIONS,
      }),
      ...directionNames(scope.board),
    ];
    const isKnown = (word: string): boolean =>
      known.includes(word) || findPoint(scope.board.layout, word) !== undefined;
    const isDifference = Array.from(name.matchAll(/-/g)).some(
      ({ index }) => isKnown(name.slice(0, index)) && isKnown(name.slice(index + 1)),
    );
    const hint = isDifference ? ' Put spaces round a minus sign.' : didYouMean(name, known);
    return `unknown ${/^[a-z]?\d+$/.test(name) ? 'point' : 'name'} ${quoted(name)}.${hint}`;
  }

  /** A definition that needs nothing of the move gives the same form wherever it is used, and is then computed once. */
  #expanded(
    { name, parameters, text, body }: Definition,
    values: readonly Syntax[],
    view: View,
    wanted?: 'set' | 'directions',
  ): Term {
    const bindings = new Map(
      parameters.map((parameter, i): [string, Binding] => [parameter, { syntax: values[i], view }]),
    );
    const [known, key] = [expansionsIn(this.#world), `${name} ${view.side} ${view.loops} ${wanted}`];
    const earlier = known.get(key);
    if (earlier && earlier.parts <= this.#partsLeft && this.#depth + earlier.depth <= MAX_EXPRESSION_DEPTH) {
      this.#deepest = Math.max(this.#deepest, this.#depth + earlier.depth);
      this.#partsLeft -= earlier.parts;
      return earlier.term;
    }
    const before = this.#partsLeft;
    const term = this.#term(body, { ...view, bindings, isOwn: false }, wanted);
    const isAlwaysSame =
      parameters.length === 0 && !this.#world.names.mentions(text, ...Object.keys(MOVE_NAMES));
    if (isAlwaysSame)
      known.set(key, { term, parts: before - this.#partsLeft, depth: this.#deepest - this.#depth });
    return term;
  }

  #call(syntax: Syntax & { kind: 'call' }, view: View, wanted?: 'set' | 'directions'): Term {
    const [{ name, values }, { definitions }] = [syntax, this.#world.names];
    const definition = definitions.get(name);
    if (!definition && !Object.hasOwn(FUNCTIONS, name))
      throw faultAt(
        syntax,
        `unknown function ${quoted(name)}.${didYouMean(name, [...definitions.keys(), ...Object.keys(FUNCTIONS)])}`,
      );
    const { parameters } = definition ?? FUNCTIONS[name];
    if (!takes(parameters, values.length))
      throw faultAt(syntax, `${name} is written ${signatureOf(name, parameters)}.`);
    if (definition) return this.#expanded(definition, values, view, wanted);
    const term = FUNCTIONS[name].build(this.#valuesOf(syntax, view, wanted));
    const { board, inPlay } = this.#world.scopeOf(view.side);
    const fixed = { size: board.layout.points.length, inPlay: [...inPlay] };
    if (term.type === 'directions') return term;
    checkSize(syntax, term.type === 'set' ? term.set : term.number);
    return term.type === 'set'
      ? asSet(tabulatedSet(fixed, term.set))
      : { ...term, number: tabulatedNumber(fixed, term.number) };
  }

  #valuesOf(syntax: Syntax & { kind: 'call' }, view: View, wanted?: 'set' | 'directions'): Call {
    const [{ values }, scope] = [syntax, this.#world.scopeOf(view.side)];
    function viewWith(it: SetExpression | undefined): View {
      if (it && view.loops === MAX_NESTED_LOOPS)
        throw faultAt(
          syntax,
          `at most ${MAX_NESTED_LOOPS} functions that go through the points of a set may lie one within another.`,
        );
      return it
        ? { ...view, loops: view.loops + 1, bindings: new Map(view.bindings).set('it', asSet(it)) }
        : view;
    }
    return {
      scope,
      questions: this.#world.questionsOf(view.side),
      length: values.length,
      term: (i) => this.#term(values[i], view, wanted),
      opponentsTerm: (i) => this.#term(values[i], otherView(view, scope), wanted),
      set: (i, it) => this.set(values[i], viewWith(it)),
      number: (i, it) => this.number(values[i], viewWith(it)),
      condition: (i, it) => this.condition(values[i], viewWith(it)),
      headings: (i) => this.headings(values[i], view),
      relation: (i) =>
        i < values.length
          ? relationOf(scope.adjacent.length, this.directions(values[i], view))
          : scope.adjacent,
      fixedNumber: (i) => {
        const value = this.number(values[i], view);
        if (value.form === 'number') return value.value;
        throw faultAt(values[i], 'this number cannot depend on the position.');
      },
      content: (i) => {
        const set = this.set(values[i], { ...view, isOwn: true });
        if (set === NONE || (set.form === 'pieces' && !set.content.includes(EMPTY)))
          return set.form === 'pieces' ? set.content : [];
        throw faultAt(values[i], 'kinds of piece are needed here, such as own, or enemy pawn | enemy rook.');
      },
      refuse(reason) {
        throw faultAt(syntax, reason);
      },
    };
  }
}

function signatureOf(name: string, parameters = FUNCTIONS[name].parameters): string {
  return parameters.length === 0
    ? name
    : `${name}(${parameters.map((word) => word.replace(/^(.*)\?$/, '[$1]')).join(', ')})`;
}

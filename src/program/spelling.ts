// A Program as text, seen through a permutation of the points and perhaps with the players exchanged. Neither the order of
// alternatives nor the identity of variables leaves a trace, so two Programs that read the same have one meaning.
import type { Permutation } from '../core/diagram.ts';
import { pointsAhead, reversed, type Direction, type Relation } from './geometry.ts';
import { patternKey, pointsKey } from './patterns.ts';
import { pointsOf } from './point-set.ts';
import { unbanked } from './position.ts';
import {
  EMPTY,
  type Content,
  type CounterRules,
  type EachDirection,
  type EachPart,
  type Effect,
  type EndingRule,
  type Expression,
  type Heading,
  type Procedure,
  type Program,
  type Sowing,
  type Statement,
  type Variable,
} from './program.ts';
import { freeVariables, unknownForm } from './walk.ts';

/** Gives a text a short name, the same each time. */
export type Abbreviation = (text: string) => string;

/** The variables in scope, the innermost last. Each is spelled by its distance from there. */
type Scope = readonly Variable[];

const COMMUTATIVE = new Set(['+', '*', 'min', 'max', '==']);

export class Spelling {
  readonly #program: Program;
  readonly #permutation: Permutation;
  readonly #swapsColours: boolean;
  readonly #abbreviate: Abbreviation;
  readonly #known = new Map<object, string>();
  /** The procedures that are being spelled, and the outermost of them that has been met again. */
  readonly #open: Procedure[] = [];
  #outermost = Infinity;

  constructor(program: Program, permutation: Permutation, swapsColours: boolean, abbreviate: Abbreviation) {
    this.#program = program;
    this.#permutation = permutation;
    this.#swapsColours = swapsColours;
    this.#abbreviate = abbreviate;
  }

  #once(part: object, spell: () => string): string {
    if (!this.#known.has(part)) this.#known.set(part, this.#abbreviate(spell()));
    return this.#known.get(part)!;
  }

  #part(list: 'types' | 'marks' | 'counters', number: number | undefined): string {
    const isSwapped = this.#swapsColours && number !== undefined && number !== EMPTY;
    return String(isSwapped ? this.#program[list][number].counterpart : number);
  }

  /** With `partners`, each type stands with the one in its place there. */
  #content(content: Content, partners?: readonly (number | undefined)[]): string {
    const spell = (type: number, i: number): string =>
      this.#part('types', type) + (partners ? `>${this.#part('types', partners[i])}` : '');
    return content.map(spell).sort().join();
  }

  #points(points: readonly number[]): string {
    return this.#once(points, () => pointsKey(points, this.#permutation));
  }

  #shapes(shapes: readonly (readonly number[])[]): string {
    return this.#once(shapes, () =>
      [...new Set(shapes.map((shape) => pointsKey(shape, this.#permutation)))].sort().join(' '),
    );
  }

  /** For an expression without free variables. */
  expression(expression: Expression): string {
    return this.#expression(expression, []);
  }

  /** Something that is given for each point, in the order of their images. */
  #byPoint<Item>(items: readonly Item[], spell: (item: Item) => string): string {
    return this.#once(items, () => {
      const spelled = Array<string>(items.length);
      for (const point of this.#program.inPlay) spelled[this.#permutation[point]] = spell(items[point]);
      return spelled.join(' ');
    });
  }

  #relation(relation: Relation | undefined): string {
    return relation ? this.#byPoint(relation, (points) => pointsKey(points, this.#permutation)) : '';
  }

  #direction(direction: Direction): string {
    return this.#byPoint(direction, (to) => String(to < 0 ? '' : this.#permutation[to]));
  }

  /** All that lies ahead of each point, however the lines are shared out among the directions. */
  #lines(directions: readonly Direction[]): string {
    const lines = directions.flatMap((next) => {
      const back = reversed(next);
      return this.#program.inPlay.flatMap((from) => {
        const ahead = next[from] < 0 ? [] : pointsAhead(next, from);
        const isRing = ahead.length > 0 && next[ahead.at(-1)!] === from;
        if (ahead.length === 0 || (back[from] >= 0 && !isRing)) return [];
        return [
          `${[from, ...ahead].map((point) => this.#permutation[point]).join()}${isRing ? ' ring' : ''}`,
        ];
      });
    });
    return this.#abbreviate([...new Set(lines)].sort().join(' '));
  }

  #directions({ directions, staysOnLine }: EachDirection): string {
    if (staysOnLine) return this.#once(directions, () => `lines ${this.#lines(directions)}`);
    return directions
      .map((next) => this.#direction(next))
      .sort()
      .join();
  }

  #variable(variable: Variable, scope: Scope): string {
    return `$${scope.length - scope.lastIndexOf(variable)}`;
  }

  #heading({ direction, isReversed }: Heading, scope: Scope): string {
    if ('type' in direction) return `${this.#variable(direction, scope)}${isReversed ? ' back' : ''}`;
    return this.#direction(isReversed ? reversed(direction) : direction);
  }

  #headings(headings: readonly Heading[], scope: Scope): string {
    const fixed = headings.flatMap(({ direction, isReversed }) =>
      'type' in direction ? [] : [isReversed ? reversed(direction) : direction],
    );
    const chosen = headings
      .filter(({ direction }) => 'type' in direction)
      .map((way) => this.#heading(way, scope));
    return `${this.#once(headings, () => this.#lines(fixed))} ${chosen.sort().join()}`;
  }

  #eachPart(node: EachPart & { each: Expression }, scope: Scope): string[] {
    const { among, joinedBy, each, variable } = node;
    return [
      this.#expression(among, scope),
      this.#relation(joinedBy),
      this.#expression(each, [...scope, variable]),
    ];
  }

  /** A track is a ring, so it is spelled by its steps. */
  #sowing({ from, track, skipsOrigin }: Sowing, scope: Scope): unknown[] {
    const names = track.map((counter) => this.#part('counters', counter));
    const steps = names.map((name, i) => `${names.at(i - 1)}>${name}`);
    return [this.#expression(from, scope), steps.sort().join(), skipsOrigin];
  }

  /** A bank is only ever added to, so its size has no bearing on any value. */
  #counter({ most, point }: CounterRules, counter: number): string {
    const name = this.#part('counters', counter);
    if (this.#program.scoring?.banks.includes(counter)) return `${name} bank`;
    return `${name} ${most}${point === undefined ? '' : ` on ${this.#permutation[point]}`}`;
  }

  /** Many questions may be about one turn. */
  #turn(turn: Statement, scope: Scope): string {
    if (freeVariables(turn).length > 0) return this.#statement(turn, scope);
    if (!this.#known.has(turn)) this.#known.set(turn, this.#statement(turn, scope));
    return this.#known.get(turn)!;
  }

  #expressionParts(node: Expression, scope: Scope): unknown[] {
    const all = (...parts: readonly Expression[]): string[] =>
      parts.map((part) => this.#expression(part, scope));
    switch (node.form) {
      case 'points':
        return [this.#points(node.points)];
      case 'pieces':
        return [this.#content(node.content)];
      case 'marked':
        return [this.#part('marks', node.mark)];
      case 'set variable':
      case 'number variable':
        return [this.#variable(node.variable, scope)];
      case 'union':
      case 'intersection':
        return all(...node.parts).sort();
      case 'difference':
        return all(node.of, node.without);
      case 'image':
        return [...all(node.of), this.#relation(node.relation)];
      case 'step':
        return [...all(node.of), this.#heading(node.heading, scope)];
      case 'ray':
        return [...all(node.of, node.through, node.least, node.most), this.#headings(node.headings, scope)];
      case 'flood':
        return [...all(node.of, node.within), this.#relation(node.relation)];
      case 'covered':
        return [...all(node.within), this.#shapes(node.shapes)];
      case 'piles':
        return [...all(node.among), node.least, node.most];
      case 'last sown':
        return this.#sowing(node, scope);
      case 'shapes':
        return [...all(node.within, node.through), this.#shapes(node.shapes)];
      case 'union over parts':
        return this.#eachPart(node, scope);
      case 'total':
        return [node.operator, ...this.#eachPart(node, scope)];
      case 'union over directions':
        return [this.#directions(node), this.#expression(node.each, [...scope, node.variable])];
      case 'set choice':
      case 'number choice':
        return all(node.if, node.then, node.else);
      case 'number':
        return [node.value];
      case 'in hand':
        return [this.#content(node.types)];
      case 'counter':
        return [this.#part('counters', node.counter)];
      case 'count':
        return [...all(node.of), node.weights && this.#byPoint(node.weights, String)];
      case 'operation': {
        const operands = all(node.left, node.right);
        return [node.operator, ...(COMMUTATIVE.has(node.operator) ? operands.sort() : operands)];
      }
      case 'seeds':
      case 'any':
      case 'not':
        return all(node.of);
      case 'and':
      case 'or':
        return all(...node.conditions).sort();
      case 'matches': {
        const spell = (): string =>
          node.patterns
            .map((one) => patternKey(one, this.#permutation))
            .sort()
            .join(' ');
        return [...all(node.own, node.enemy), this.#once(node.patterns, spell)];
      }
      case 'joins':
        return [
          ...all(node.within),
          this.#relation(node.relation),
          node.least,
          ...all(...node.regions).sort(),
        ];
      case 'can play':
        return [this.#turn(node.turn, scope)];
      case 'can take':
        return [this.#turn(node.turn, scope), this.#content(node.types)];
      case 'can undo':
        return [this.#turn(node.turn, scope), ...all(node.condition)];
      default:
        return unknownForm(node);
    }
  }

  #expression(node: Expression, scope: Scope): string {
    const spell = (): string => `${node.form}(${this.#expressionParts(node, scope).join('; ')})`;
    return freeVariables(node).length === 0 ? this.#once(node, spell) : this.#abbreviate(spell());
  }

  #effect(effect: Exclude<Effect, { form: 'note' }>, scope: Scope): unknown[] {
    const spell = (part: Expression): string => this.#expression(part, scope);
    switch (effect.form) {
      case 'take':
        return [spell(effect.points), this.#content(effect.types, effect.spoils)];
      case 'put':
        return [spell(effect.points), this.#part('types', effect.type), effect.fromHand];
      case 'give':
        return [this.#part('types', effect.type)];
      case 'convert':
        return [spell(effect.points), this.#content(effect.types, effect.into)];
      case 'move':
        return effect.displacements
          .map((one) => {
            const way = 'to' in one ? `to ${spell(one.to)}` : `by ${this.#heading(one.heading, scope)}`;
            return `${this.#content(one.types)} ${spell(one.from)} ${way}`;
          })
          .sort();
      case 'mark':
        return [this.#part('marks', effect.mark), spell(effect.points)];
      case 'count up':
        return [this.#part('counters', effect.counter), spell(effect.value)];
      case 'sow':
        return this.#sowing(effect, scope);
      case 'harvest':
        return [spell(effect.points), this.#part('counters', effect.bank)];
      case 'exchange':
        return [this.#direction(effect.mirror)];
      default:
        return unknownForm(effect);
    }
  }

  #procedure(procedure: Procedure): string {
    const depth = this.#open.indexOf(procedure);
    if (depth >= 0) this.#outermost = Math.min(this.#outermost, depth);
    if (depth >= 0) return `again ${this.#open.length - depth}`;
    if (this.#known.has(procedure)) return this.#known.get(procedure)!;
    const outer = this.#outermost;
    this.#outermost = Infinity;
    this.#open.push(procedure);
    const text = this.#statement(procedure.body, procedure.parameters);
    this.#open.pop();
    // A text that refers to a procedure further out is right only in this place.
    if (this.#outermost >= this.#open.length) this.#known.set(procedure, text);
    this.#outermost = Math.min(outer, this.#outermost);
    return text;
  }

  #statementParts(node: Statement, scope: Scope): unknown[] {
    const spell = (part: Expression | Heading): string =>
      'form' in part ? this.#expression(part, scope) : this.#heading(part, scope);
    const within = ({ variable, next }: { variable: Variable; next: Statement }): string =>
      this.#statement(next, [...scope, variable]);
    switch (node.form) {
      case 'do':
        return [
          node.effect.form,
          ...this.#effect(node.effect as Exclude<Effect, { form: 'note' }>, scope),
          this.#statement(node.next, scope),
        ];
      case 'let':
        return [spell(node.value), within(node)];
      case 'choose point':
        return [spell(node.among), within(node)];
      case 'choose shape':
        return [this.#shapes(node.shapes), spell(node.within), within(node)];
      case 'choose direction':
        return [this.#directions(node), within(node)];
      case 'if':
        return [spell(node.if), this.#statement(node.then, scope), this.#statement(node.else, scope)];
      case 'either':
        return [...new Set(node.options.map((option) => this.#statement(option, scope)))].sort();
      case 'first':
        return node.options.map((option) => this.#statement(option, scope));
      case 'call':
        return [this.#procedure(node.procedure), ...node.values.map(spell)];
      case 'end':
        return [spell(node.priority), ...(node.again ? [spell(node.again)] : [])];
      default:
        return unknownForm(node);
    }
  }

  #statement(node: Statement, scope: Scope): string {
    if (node.form === 'do' && node.effect.form === 'note') return this.#statement(node.next, scope);
    return this.#abbreviate(`${node.form}(${this.#statementParts(node, scope).join('; ')})`);
  }

  /** They are tested in order, but those next to each other with one outcome may change places. */
  #endings(endings: readonly EndingRule[]): string {
    let rank = 0;
    const spelled = endings.map((ending, i) => {
      if (ending.outcome !== endings[i - 1]?.outcome) rank++;
      return `${rank} ${ending.outcome} ${this.#expression(ending.if, [])}`;
    });
    return spelled.sort().join();
  }

  /** The rules for one player to move, with the board and the state that they act on. */
  side(side: number): string {
    const { inPlay, types, marks, counters, sides, scoring } = this.#program;
    const { goals, turn, standstills, isLegal } = sides[side];
    const state = [
      types.map(({ depth, royal }, type) => `${this.#part('types', type)} ${depth} ${royal}`),
      marks.map(({ isPoint }, mark) => `${this.#part('marks', mark)} ${isPoint}`),
      counters.map((rules, counter) => this.#counter(rules, counter)),
    ];
    return [
      this.#points(inPlay),
      ...state.map((parts) => parts.sort().join()),
      this.#endings(goals),
      this.#statement(turn, []),
      this.#endings(standstills),
      this.#expression(isLegal, []),
      ...(scoring
        ? [this.#part('counters', scoring.banks[side]), this.#expression(scoring.counts[side], [])]
        : []),
    ].join('\n');
  }
}

/** Names each new text by the next number. */
export function numbering(names = new Map<string, string>()): Abbreviation {
  return (text) => {
    if (!names.has(text)) names.set(text, `#${names.size}`);
    return names.get(text)!;
  };
}

/** Everything on which a Program's values depend. */
export function textOf(program: Program): string {
  const { size, sides, start, types, marks, counters } = program;
  const names = new Map<string, string>();
  const spelling = new Spelling(program, [...Array(size).keys()], false, numbering(names));
  const rules = sides.map((_, side) => spelling.side(side));
  const counterparts = [...types, ...marks, ...counters].map(({ counterpart }) => counterpart);
  const spares = types.some(({ spare }) => spare > 0) ? [types.map(({ spare }) => spare)] : [];
  const position = [start.sets.map(pointsOf), start.hands, unbanked(program, start).counters, ...spares];
  return [size, counterparts.join(), JSON.stringify(position), ...names.keys(), ...rules].join('\n');
}

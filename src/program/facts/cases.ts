// Works out expressions on a board whose contents are not known. A result is a list of *cases*, each of which says what some
// points hold; the expression holds in just the positions that fit one of them.
import { inverse, reversed, type Direction } from '../geometry.ts';
import type {
  Condition,
  Content,
  Heading,
  NumberExpression,
  Program,
  SetExpression,
  Variable,
} from '../program.ts';
import { unknownForm } from '../walk.ts';

/** Some contents: bit 0 stands for `EMPTY`, and bit 1 + type for each type. */
export type Contents = bigint;

export const ONLY_EMPTY: Contents = 1n;

export function contentsOf(content: Content): Contents {
  return content.reduce((all, type) => all | (1n << BigInt(1 + type)), 0n);
}

/** A chain of what points hold. The first link that names a point has all that is known of it. */
export interface Case {
  readonly point: number;
  readonly holds: Contents;
  readonly rest: Case | undefined;
}

/** A chain of the values of variables. A set is worked out when it is used, in the scope where it was given. */
export interface Scope {
  readonly variable?: Variable;
  readonly value?: number | Direction | SetExpression;
  readonly rest?: Scope;
  /** An effect has changed the board, so that cases no longer describe it. */
  readonly isStale: boolean;
}

export interface Member {
  readonly point: number;
  readonly when: Case;
}

/** The rules have a form that cases cannot describe, or need too many. */
export class TooIntricate extends Error {}

export function giveUp(): never {
  throw new TooIntricate();
}

export function binding(rest: Scope, variable: Variable, value: Scope['value']): Scope {
  return { variable, value, rest, isStale: rest.isStale };
}

function lookUp(scope: Scope | undefined, variable: Variable): Scope {
  while (scope && scope.variable !== variable) scope = scope.rest;
  return scope ?? giveUp();
}

const constant = (number: NumberExpression): number => (number.form === 'number' ? number.value : giveUp());

/** Whether a set is quicker to ask about a point than to list. */
function isFilter(set: SetExpression): boolean {
  return set.form === 'pieces' || set.form === 'points' || (set.form === 'difference' && isFilter(set.of));
}

/** For a Program without stacks. */
export class Cases {
  readonly anything: Contents;
  readonly #program: Program;
  readonly #isInPlay: boolean[] = [];
  readonly #contents = new Map<Content, Contents>();
  #stepsLeft: number;

  constructor(program: Program, mostSteps: number) {
    this.anything = (2n << BigInt(program.types.length)) - 1n;
    this.#program = program;
    this.#stepsLeft = mostSteps;
    for (const point of program.inPlay) this.#isInPlay[point] = true;
  }

  contentsOf(content: Content): Contents {
    if (!this.#contents.has(content)) this.#contents.set(content, contentsOf(content));
    return this.#contents.get(content)!;
  }

  heldAt(point: number, known: Case | undefined): Contents {
    while (known && known.point !== point) known = known.rest;
    return known ? known.holds : this.anything;
  }

  /** The case, if there is one, in which a point holds one of some contents too. */
  #narrowed(known: Case, point: number, contents: Contents): Case[] {
    if (--this.#stepsLeft < 0) giveUp();
    const before = this.heldAt(point, known);
    const holds = before & contents;
    return holds === 0n ? [] : [holds === before ? known : { point, holds, rest: known }];
  }

  /** The cases of `known` that are none of some others, each of which goes on from it. */
  except(known: Case, others: readonly Case[]): Case[] {
    let open = [known];
    for (const other of others) {
      const outside: Case[] = [];
      for (let link = other; link !== known; link = link.rest!) {
        const { point, holds } = link;
        outside.push(...open.flatMap((one) => this.#narrowed(one, point, ~holds)));
        open = open.flatMap((one) => this.#narrowed(one, point, holds));
      }
      open = outside;
    }
    return open;
  }

  directionOf({ direction, isReversed }: Heading, scope: Scope): Direction {
    const forward = 'type' in direction ? (lookUp(scope, direction).value as Direction) : direction;
    return isReversed ? reversed(forward) : forward;
  }

  when(condition: Condition, scope: Scope, known: Case): Case[] {
    if (condition.form === 'number') return condition.value ? [known] : [];
    if (condition.form === 'any') return this.members(condition.of, scope, known).map(({ when }) => when);
    if (condition.form === 'not') return this.except(known, this.when(condition.of, scope, known));
    if (condition.form === 'or') return condition.conditions.flatMap((one) => this.when(one, scope, known));
    if (condition.form !== 'and') return giveUp();
    return condition.conditions.reduce(
      (cases, one) => cases.flatMap((some) => this.when(one, scope, some)),
      [known],
    );
  }

  /** The cases in which a set has a point. */
  having(set: SetExpression, point: number, scope: Scope, known: Case): Case[] {
    if (point < 0 || !this.#isInPlay[point]) return [];
    if (set.form === 'pieces')
      return scope.isStale ? giveUp() : this.#narrowed(known, point, this.contentsOf(set.content));
    if (set.form === 'points') return set.points.includes(point) ? [known] : [];
    if (set.form === 'union') return set.parts.flatMap((part) => this.having(part, point, scope, known));
    if (set.form === 'intersection') return this.#havingAll(set.parts, point, scope, known);
    if (set.form === 'difference')
      return this.having(set.of, point, scope, known).flatMap((one) =>
        this.#lacking(set.without, point, scope, one),
      );
    if (set.form === 'step')
      return this.having(set.of, reversed(this.directionOf(set.heading, scope))[point], scope, known);
    if (set.form === 'image')
      return inverse(set.relation)[point].flatMap((from) => this.having(set.of, from, scope, known));
    return this.members(set, scope, known).flatMap((one) => (one.point === point ? [one.when] : []));
  }

  #havingAll(sets: readonly SetExpression[], point: number, scope: Scope, known: Case): Case[] {
    let cases = [known];
    for (const set of sets)
      cases =
        cases.length === 1
          ? this.having(set, point, scope, cases[0])
          : cases.flatMap((one) => this.having(set, point, scope, one));
    return cases;
  }

  #lacking(set: SetExpression, point: number, scope: Scope, known: Case): Case[] {
    return this.except(known, this.having(set, point, scope, known));
  }

  #rays(set: SetExpression & { form: 'ray' }, scope: Scope, known: Case): Member[] {
    const [least, most] = [constant(set.least), Math.min(constant(set.most), this.#program.size)];
    const found: Member[] = [];
    const follow = (direction: Direction, from: number, steps: number, when: Case): void => {
      const point = direction[from];
      if (point < 0 || steps > most) return;
      if (steps >= least) found.push({ point, when });
      for (const one of this.having(set.through, point, scope, when))
        follow(direction, point, steps + 1, one);
    };
    for (const { point, when } of this.members(set.of, scope, known))
      for (const heading of set.headings) follow(this.directionOf(heading, scope), point, 1, when);
    return found;
  }

  /** The points that a set can have, each with a case in which it does. */
  members(set: SetExpression, scope: Scope, known: Case): Member[] {
    const keeping = (members: Member[], test: (point: number, when: Case) => Case[]): Member[] => {
      const kept: Member[] = [];
      for (const { point, when } of members)
        for (const one of test(point, when)) kept.push({ point, when: one });
      return kept;
    };
    switch (set.form) {
      case 'points':
        return set.points.map((point) => ({ point, when: known }));
      case 'pieces':
        return keeping(
          this.#program.inPlay.map((point) => ({ point, when: known })),
          (point, when) => this.having(set, point, scope, when),
        );
      case 'set variable': {
        const { value, rest } = lookUp(scope, set.variable);
        if (typeof value === 'number') return [{ point: value, when: known }];
        return this.members(value as SetExpression, rest!, known);
      }
      case 'union':
        return set.parts.flatMap((part) => this.members(part, scope, known));
      case 'intersection': {
        const listed = Math.max(
          0,
          set.parts.findIndex((part) => !isFilter(part)),
        );
        const others = set.parts.toSpliced(listed, 1);
        return keeping(this.members(set.parts[listed], scope, known), (point, when) =>
          this.#havingAll(others, point, scope, when),
        );
      }
      case 'difference':
        return keeping(this.members(set.of, scope, known), (point, when) =>
          this.#lacking(set.without, point, scope, when),
        );
      case 'image':
        return this.members(set.of, scope, known).flatMap(({ point, when }) =>
          set.relation[point].map((next) => ({ point: next, when })),
        );
      case 'step': {
        const direction = this.directionOf(set.heading, scope);
        return this.members(set.of, scope, known)
          .map(({ point, when }) => ({ point: direction[point], when }))
          .filter(({ point }) => point >= 0);
      }
      case 'ray':
        return this.#rays(set, scope, known);
      case 'union over directions':
        return set.directions.flatMap((way) =>
          this.members(set.each, binding(scope, set.variable, way), known),
        );
      case 'union over parts':
        if (set.joinedBy) return giveUp();
        return this.members(set.among, scope, known).flatMap(({ point, when }) =>
          this.members(set.each, binding(scope, set.variable, point), when),
        );
      case 'set choice': {
        const holding = this.when(set.if, scope, known);
        return [
          ...holding.flatMap((one) => this.members(set.then, scope, one)),
          ...this.except(known, holding).flatMap((one) => this.members(set.else, scope, one)),
        ];
      }
      case 'marked':
      case 'flood':
      case 'covered':
      case 'piles':
      case 'last sown':
        return giveUp();
      default:
        return unknownForm(set);
    }
  }
}

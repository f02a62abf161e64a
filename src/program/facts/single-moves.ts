// Lists all the moves of a type of piece, each with what it asks of the board, where a turn is one piece going from point to
// point. The turn is followed once for each point on which the piece can stand, with the rest of the board unknown.
import type { Player } from '../../core/value.ts';
import type { Condition, Effect, Program, SetExpression, Statement } from '../program.ts';
import { unknownForm } from '../walk.ts';
import {
  binding,
  Cases,
  contentsOf,
  giveUp,
  ONLY_EMPTY,
  TooIntricate,
  type Case,
  type Contents,
  type Scope,
} from './cases.ts';

export interface SingleMove {
  readonly to: number;
  /** Where it captures what is there. If that is not `to`, something is. */
  readonly target: number;
  /** What `target` holds, which is never a piece of the mover's. */
  readonly onto: Contents;
  /** What other points hold, in ascending order of the points. */
  readonly needs: readonly { readonly point: number; readonly holds: Contents }[];
  readonly becomes: number;
}

/** What a turn has done so far. */
interface Progress {
  /** Whether the point from which it moves has been chosen. */
  readonly hasBegun: boolean;
  readonly type: number;
  readonly to?: number;
  readonly taken?: { readonly point: number; readonly contents: Contents };
}

const MAX_STEPS = 2_000_000;
const MAX_MOVES_FROM_POINT = 1024;

class MoveFinder {
  readonly #cases: Cases;
  readonly #enemies: Contents;
  readonly #veto: Condition | undefined;
  #from = 0;
  #found: SingleMove[] = [];

  constructor(program: Program, side: Player, veto: Condition | undefined) {
    this.#cases = new Cases(program, MAX_STEPS);
    this.#enemies = contentsOf(
      [...program.types.keys()].filter((type) => program.types[type].owner === 1 - side),
    );
    this.#veto = veto;
  }

  /** The turns whose first choice is a point that holds one of some contents. Only a `type` of its own can move from there. */
  movesFrom(turn: Statement, point: number, holds: Contents, type: number): SingleMove[] {
    this.#from = point;
    this.#found = [];
    this.#follow(turn, { isStale: false }, { point, holds, rest: undefined }, { hasBegun: false, type });
    return this.#found;
  }

  /** The point of a set that has just that one in every position of a case. */
  #pointOf(set: SetExpression, scope: Scope, known: Case): number {
    const members = this.#cases.members(set, scope, known);
    return members.length === 1 && members[0].when === known ? members[0].point : giveUp();
  }

  #after(effect: Exclude<Effect, { form: 'note' }>, scope: Scope, known: Case, done: Progress): Progress {
    const { hasBegun, type, to, taken } = done;
    if (effect.form === 'take' && !taken && effect.spoils.every((spoil) => spoil === undefined)) {
      const point = this.#pointOf(effect.points, scope, known);
      if (point === to) giveUp();
      return { hasBegun, type, to, taken: { point, contents: this.#cases.contentsOf(effect.types) } };
    }
    if (effect.form === 'move' && to === undefined && effect.displacements.length === 1) {
      const [one] = effect.displacements;
      if (!one.types.includes(type) || this.#pointOf(one.from, scope, known) !== this.#from) giveUp();
      const landing =
        'to' in one
          ? this.#pointOf(one.to, scope, known)
          : this.#cases.directionOf(one.heading, scope)[this.#from];
      return landing < 0 ? giveUp() : { hasBegun, type, to: landing, taken };
    }
    if (effect.form !== 'convert' || this.#pointOf(effect.points, scope, known) !== to) return giveUp();
    return { hasBegun, type: effect.into[effect.types.indexOf(type)] ?? type, to, taken };
  }

  #finish(end: Statement, known: Case, { hasBegun, type, to, taken }: Progress): void {
    const isPlain = end.form === 'end' && end.priority.form === 'number' && end.priority.value === 0;
    if (!isPlain || !hasBegun || to === undefined) giveUp();
    const cases = this.#cases;
    const target = taken?.point ?? to;
    const onto = cases.heldAt(target, known);
    const possible = ((taken?.contents ?? 0n) & this.#enemies) | (target === to ? ONLY_EMPTY : 0n);
    if ((onto & ~possible) !== 0n || (target !== to && cases.heldAt(to, known) !== ONLY_EMPTY)) giveUp();
    const needs: Case[] = [];
    for (let link = known; link.rest; link = link.rest) {
      const { point } = link;
      if (point !== target && point !== this.#from && !needs.some((need) => need.point === point))
        needs.push(link);
    }
    needs.sort((a, b) => a.point - b.point);
    if (this.#found.push({ to, target, onto, needs, becomes: type }) > MAX_MOVES_FROM_POINT) giveUp();
  }

  #follow(statement: Statement, scope: Scope, known: Case, done: Progress): void {
    const cases = this.#cases;
    switch (statement.form) {
      case 'do': {
        const { effect, next } = statement;
        if (effect.form === 'note') return this.#follow(next, scope, known, done);
        return this.#follow(
          next,
          { rest: scope, isStale: true },
          known,
          this.#after(effect, scope, known, done),
        );
      }
      case 'let':
        if (statement.variable.type === 'number') giveUp();
        return this.#follow(
          statement.next,
          binding(scope, statement.variable, statement.value as SetExpression),
          known,
          done,
        );
      case 'choose point': {
        const { variable, among, next } = statement;
        if (done.hasBegun)
          for (const { point, when } of cases.members(among, scope, known))
            this.#follow(next, binding(scope, variable, point), when, done);
        else
          for (const when of cases.having(among, this.#from, scope, known))
            this.#follow(next, binding(scope, variable, this.#from), when, { ...done, hasBegun: true });
        return;
      }
      case 'choose direction':
        for (const way of statement.directions)
          this.#follow(statement.next, binding(scope, statement.variable, way), known, done);
        return;
      case 'if': {
        const { if: condition, then, else: otherwise } = statement;
        const hasNoElse = otherwise.form === 'either' && otherwise.options.length === 0;
        if (condition.form === 'not' && condition.of === this.#veto && hasNoElse)
          return this.#finish(then, known, done);
        const holding = cases.when(condition, scope, known);
        for (const when of holding) this.#follow(then, scope, when, done);
        if (!hasNoElse)
          for (const when of cases.except(known, holding)) this.#follow(otherwise, scope, when, done);
        return;
      }
      case 'either':
        for (const option of statement.options) this.#follow(option, scope, known, done);
        return;
      case 'end':
        return this.#veto ? giveUp() : this.#finish(statement, known, done);
      case 'first':
      case 'choose shape':
      case 'call':
        return giveUp();
      default:
        return unknownForm(statement);
    }
  }
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooIntricate) return undefined;
    throw error;
  }
}

/**
 * By point, the ways to play a turn that begin by choosing a piece of one type there. Undefined unless each of them is a
 * `SingleMove`. With `veto`, each must end only where that condition fails, which is left for the caller to see to.
 */
export function singleMovesOf(
  program: Program,
  turn: Statement,
  type: number,
  veto?: Condition,
): SingleMove[][] | undefined {
  const finder = new MoveFinder(program, program.types[type].owner!, veto);
  const moves = Array.from({ length: program.size }, (): SingleMove[] => []);
  return attempt(() => {
    for (const point of program.inPlay)
      moves[point] = finder.movesFrom(turn, point, contentsOf([type]), type);
    return moves;
  });
}

/** Whether every way to play a turn begins by choosing a piece of the player's own. */
export function beginsWithOwnPiece(program: Program, turn: Statement, side: Player): boolean {
  const others =
    contentsOf([...program.types.keys()].filter((type) => program.types[type].owner !== side)) | ONLY_EMPTY;
  const finder = new MoveFinder(program, side, undefined);
  return (
    attempt(() => program.inPlay.every((point) => finder.movesFrom(turn, point, others, NaN).length === 0)) ??
    false
  );
}

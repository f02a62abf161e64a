// What the lowering of an action is given, and what it hands on.
import { NONE, fixedDirection, heading, pieces, setIn } from '../../program/build.ts';
import type {
  Content,
  Effect,
  Expression,
  Heading,
  Note,
  NumberExpression,
  Procedure,
  SetExpression,
  Statement,
  Variable,
} from '../../program/program.ts';
import { asSet } from '../expressions/functions.ts';
import type { MoveTerms } from '../expressions/reader.ts';
import type { Army, Ruleset } from '../ruleset.ts';
import type { SizeBudget } from './budget.ts';
import type { Stacks } from './stacks.ts';
import type { StateLayout } from './state.ts';
import type { Terms } from './terms.ts';

/** One player's rules, and the state that they act on. */
export interface Setting {
  readonly rules: Ruleset;
  readonly army: Army;
  readonly state: StateLayout;
  readonly stacks: Stacks;
  readonly terms: Terms;
  readonly budget: SizeBudget;
}

/** What the earlier actions of a turn mean for the next. */
export interface Trail {
  readonly isFirst: boolean;
  /** The piece that has just acted goes on by the same rule. */
  readonly repeats: boolean;
  /** Where that piece stands, and the types that it may have, if they are known. */
  readonly same: SetExpression;
  readonly types?: Content;
  /** The only direction in which it may go on. */
  readonly heading?: Heading;
  /** The points that it has left, and others on which it may not land next. */
  readonly visited: SetExpression;
  readonly barred: SetExpression;
  /** Where the turn began. */
  readonly origin: SetExpression;
  /** The pieces that are captured when the turn is over. */
  readonly late: SetExpression;
  /** It has a point if the turn has earned another. */
  readonly extra: SetExpression;
  readonly priority: NumberExpression;
}

export function firstTrail(priority: NumberExpression): Trail {
  return {
    isFirst: true,
    repeats: false,
    same: NONE,
    visited: NONE,
    barred: NONE,
    origin: NONE,
    late: NONE,
    extra: NONE,
    priority,
  };
}

/** The choices that make up one action, and how its own pieces move. */
export interface Act {
  readonly does: Note['does'];
  /** The types of which one acts, and those of which one arrives. */
  readonly types: Content;
  readonly landed: Content;
  readonly from: SetExpression;
  readonly to: SetExpression;
  /** The pieces that are captured by being landed on, pushed off or removed, as they stand beforehand. */
  readonly taken: SetExpression;
  readonly effects: readonly Effect[];
  /** What expressions can say of it, beyond its points. */
  readonly terms: Terms;
  readonly heading?: Heading;
  readonly jumped?: SetExpression;
  readonly label?: string;
}

export type Arrive = (act: Act) => Statement;

export function trailTerms({ isFirst, same, visited, origin }: Trail): MoveTerms {
  return { visited: asSet(visited), ...(!isFirst && { same: asSet(same), origin: asSet(origin) }) };
}

export function kindTerms(types: Content): MoveTerms {
  return { kind: asSet(pieces(types)) };
}

/** The capture of some pieces on top, each for its spoil. */
export function taking({ army, stacks }: Setting, points: SetExpression, types: Content): Effect {
  return {
    form: 'take',
    points,
    types,
    spoils: types.map((type) => army.spoils[stacks.types[type].uncovered]),
  };
}

/** The same for pieces that go to no hand. */
export function discarding(points: SetExpression, types: Content): Effect {
  return { form: 'take', points, types, spoils: types.map(() => undefined) };
}

const CARRIED = ['same', 'visited', 'barred', 'origin', 'late', 'extra'] as const;

/** The parts of turns that are written once and called from several places, or from themselves. */
export class Procedures {
  readonly #known = new Map<string, Procedure>();

  /** `name` tells apart what `write` does. It is given the trail as the procedure's parameters have it. */
  call(name: string, trail: Trail, write: (trail: Trail) => Statement): Statement {
    const carried = CARRIED.filter((part) => trail[part] !== NONE);
    const fixed = trail.heading && fixedDirection(trail.heading);
    const chosen = fixed ? undefined : trail.heading;
    const values: (Expression | Heading)[] = [
      ...carried.map((part) => trail[part]),
      ...(chosen ? [chosen] : []),
    ];
    const key = `${name} ${carried.join()} ${chosen ? 'chosen' : fixed?.join()} ${trail.types?.join()}`;
    if (!this.#known.has(key)) {
      const sets = carried.map((part): Variable<'set' | 'point'> => ({
        type: part === 'same' ? 'point' : 'set',
      }));
      const direction: Variable<'direction'> | undefined = chosen && { type: 'direction' };
      const procedure = {
        parameters: direction ? [...sets, direction] : sets,
        body: undefined as unknown as Statement,
      };
      this.#known.set(key, procedure);
      procedure.body = write({
        ...trail,
        ...Object.fromEntries(carried.map((part, i) => [part, setIn(sets[i])])),
        heading: direction ? heading(direction) : trail.heading,
      });
    }
    return { form: 'call', procedure: this.#known.get(key)!, values };
  }
}

// Stacks. A covered piece has a type of its own for each depth, so every other rule sees only the pieces on top.
import { pieces } from '../../program/build.ts';
import { ascending, upTo } from '../../program/geometry.ts';
import {
  EMPTY,
  type Content,
  type Effect,
  type SetExpression,
  type TypeRules,
} from '../../program/program.ts';
import { RulesFault } from '../language/fault.ts';
import { allActions, type Action, type Ruleset } from '../ruleset.ts';

/** Whether the action can leave a piece on one that no rule lets it cover. */
function reordersStacks({ way, onto, lands, leaves, effects, field }: Action): boolean {
  const replaces = !field.cover && !field.trade && way !== 'remove' && onto.some((type) => type !== EMPTY);
  return (
    replaces ||
    effects.some(({ does }) => does === 'convert') ||
    (lands ?? leaves ?? field.carry ?? field.place ?? field.effects) !== undefined
  );
}

/** For each type, the types on which it can lie. */
function coveredTypes(rules: Ruleset): Content[] {
  const { file, types, start } = rules;
  const [all, actions] = [upTo(types.length), allActions(rules)];
  if (!file.stacks) return all.map(() => []);
  const isFree =
    file.effects ||
    types.some(({ promotion }) => promotion) ||
    actions.some(reordersStacks) ||
    start.stacks.some(({ length }) => length > 1);
  const covered = (type: number): number[] =>
    actions.flatMap(({ field, actors, onto }) =>
      field.cover && actors.includes(type) ? onto.filter((one) => one !== EMPTY) : [],
    );
  // Either player's pieces must have the same depths, so that the players can change places.
  return all.map((type) =>
    isFree
      ? all
      : ascending([
          ...covered(type),
          ...covered(types[type].counterpart).map((one) => types[one].counterpart),
        ]),
  );
}

export class Stacks {
  readonly height: number;
  /** The types of the ruleset come first, and then those of covered pieces, by depth. */
  readonly types: readonly TypeRules[];

  constructor(rules: Ruleset) {
    const liesOn = coveredTypes(rules);
    const slots = upTo(rules.types.length).map((uncovered) => ({ uncovered, depth: 0 }));
    this.height = rules.file.stacks ?? 1;
    for (let depth = 1; depth < this.height; depth++) {
      const above = slots.filter((slot) => slot.depth === depth - 1);
      slots.push(
        ...ascending(above.flatMap(({ uncovered }) => liesOn[uncovered])).map((uncovered) => ({
          uncovered,
          depth,
        })),
      );
    }
    this.types = slots.map(({ uncovered, depth }) => {
      const { owner, royal, counterpart } = rules.types[uncovered];
      const other = slots.findIndex((slot) => slot.uncovered === counterpart && slot.depth === depth);
      return {
        owner,
        depth,
        uncovered,
        liesOn: liesOn[uncovered],
        royal: royal && depth === 0,
        spare: royal || depth > 0 ? 0 : (rules.file.spare ?? 0),
        counterpart: other,
      };
    });
    if (rules.start.stacks.some(({ length }) => length > this.height))
      throw new RulesFault(
        ['setup'],
        rules.file.stacks
          ? `a stack has at most ${this.height} pieces.`
          : 'the game has no stacks. Give their greatest height, as in "stacks: 3".',
      );
    const wide = allActions(rules).find(
      ({ way, field }) => field.together !== undefined || (way === 'fly' && field.shape),
    );
    if (wide && this.height > 1)
      throw new RulesFault(wide.path, 'where there are stacks, a move takes its pieces from one point.');
  }

  /** -1 if such a piece cannot lie so deep. */
  typeAt(uncovered: number, depth: number): number {
    return this.types.findIndex((type) => type.uncovered === uncovered && type.depth === depth);
  }

  /** The types from one depth down to just above another. */
  between(first: number, end = this.height): number[] {
    return upTo(this.types.length).filter(
      (type) => this.types[type].depth >= first && this.types[type].depth < end,
    );
  }

  /** The points that have at least so many pieces. */
  asHighAs(height: number): SetExpression {
    return pieces(this.between(height - 1, height));
  }

  /** The pieces on some points sink so many places, or for a negative number rise. The places must be free. */
  sunk(points: SetExpression, by: number): Effect {
    const into = (type: number): number =>
      this.typeAt(this.types[type].uncovered, this.types[type].depth + by);
    const types = this.between(0).filter((type) => into(type) >= 0);
    return { form: 'convert', points, types, into: types.map(into) };
  }
}

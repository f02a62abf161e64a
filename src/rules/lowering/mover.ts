// What all ways of moving a piece share: which pieces may set out, where they may land, and how they get there.
import { NONE, difference, image, intersection, number, pieces } from '../../program/build.ts';
import { inverse, upTo } from '../../program/geometry.ts';
import { EMPTY, type Content, type Effect, type Heading, type SetExpression } from '../../program/program.ts';
import { asNumber, asSet } from '../expressions/functions.ts';
import { boundsAt } from '../language/bounds.ts';
import { RulesFault } from '../language/fault.ts';
import type { Action } from '../ruleset.ts';
import type { Terms } from './terms.ts';
import { discarding, kindTerms, taking, trailTerms, type Act, type Setting, type Trail } from './trail.ts';

/** Up to so many types get code of their own, which is quicker than asking what stands on a point. */
const MAX_SEPARATE_TYPES = 3;

/** An action, as made by some of its types. */
export class Mover {
  readonly setting: Setting;
  readonly action: Action;
  readonly trail: Trail;
  readonly types: Content;
  /** How many pieces it lifts from a stack. */
  readonly load: number;
  readonly terms: Terms;

  constructor(setting: Setting, action: Action, trail: Trail, types: Content, load = 1, terms?: Terms) {
    this.setting = setting;
    this.action = action;
    this.trail = trail;
    this.types = types;
    this.load = load;
    this.terms =
      terms ??
      setting.terms.with({ ...trailTerms(trail), ...kindTerms(types), carried: asNumber(number(load)) });
  }

  /** The same, once an origin or a direction has been chosen. */
  knowing({
    from,
    heading,
    jumped,
  }: {
    from?: SetExpression;
    heading?: Heading;
    jumped?: SetExpression;
  }): Mover {
    const terms = this.terms.with({
      ...(from && { from: asSet(from), ...(this.trail.isFirst && { origin: asSet(from) }) }),
      ...(heading && { direction: { type: 'directions', headings: [heading] } }),
      ...(jumped && { jumped: asSet(jumped) }),
    });
    return new Mover(this.setting, this.action, this.trail, this.types, this.load, terms);
  }

  holding(key: 'over' | 'onto'): SetExpression {
    const { field, path, [key]: bound } = this.action;
    return this.terms.holding(bound, field[key], [...path, key]);
  }

  #nextTo(bound: Content, key: 'touching' | 'next-to' | 'away-from'): SetExpression {
    const { field, path, neighbours } = this.action;
    return image(this.terms.holding(bound, field[key], [...path, key]), inverse(neighbours));
  }

  origins(): SetExpression {
    const { action, trail, terms, load } = this;
    const { field, path, from, touching, samePiece, way } = action;
    const key = way === 'remove' ? way : 'piece';
    const named = intersection(
      pieces(this.types),
      terms.holding(this.types, field[key], [...path, key], way !== 'remove'),
    );
    const origins = terms.within(named, from, field.from, [...path, 'from']);
    const { stacks } = this.setting;
    const loaded = difference(
      load > 1 ? intersection(origins, stacks.asHighAs(load)) : origins,
      field.carry === 'all' ? stacks.asHighAs(load + 1) : NONE,
    );
    return intersection(
      loaded,
      ...(samePiece || trail.repeats ? [trail.same] : []),
      ...(touching ? [this.#nextTo(touching, 'touching')] : []),
    );
  }

  /** The part of some points on which the conditions of the action let the piece land. */
  allowed(targets: SetExpression): SetExpression {
    const { action, trail, terms, load } = this;
    const { field, path, to, nextTo, awayFrom } = action;
    const { stacks } = this.setting;
    const tooHigh = stacks.height - load + (field.cover ? 1 : 2);
    const barred = [
      trail.visited,
      trail.barred,
      trail.late,
      awayFrom ? this.#nextTo(awayFrom, 'away-from') : NONE,
      stacks.asHighAs(tooHigh),
    ];
    this.#checkLanding();
    const inRegion = terms.within(targets, to, field.to, [...path, 'to']);
    return barred.reduce(
      difference,
      nextTo ? intersection(inRegion, this.#nextTo(nextTo, 'next-to')) : inRegion,
    );
  }

  #checkLanding(): void {
    const { field, path, way, onto, actors } = this.action;
    if (field.to === undefined || (way !== 'slide' && way !== 'hop')) return;
    const found = this.terms.contentOf(this.terms.region(field.to, [...path, 'to']));
    if (found.length > 0 && !found.some((type) => onto.includes(type) || actors.includes(type)))
      throw new RulesFault(
        [...path, 'to'],
        'the move cannot land on what stands there. "onto" says what it may land on.',
      );
  }

  /** What becomes of the pieces on which the piece lands. */
  clearing(to: SetExpression): Pick<Act, 'taken' | 'effects'> {
    const { setting, action, load } = this;
    if (action.field.cover) return { taken: NONE, effects: [setting.stacks.sunk(to, load)] };
    const types = this.terms.typesOn(this.holding('onto'));
    const effects = [
      taking(setting, to, types),
      ...(load > 1 ? [setting.stacks.sunk(to, -1), setting.stacks.sunk(to, load)] : []),
    ];
    return { taken: intersection(to, pieces(types)), effects };
  }

  /** The effects that take the piece from one point to a free one, or with `NONE` off the board. `load` pieces go. */
  going(from: SetExpression, to: SetExpression, load = this.load): Effect[] {
    const {
      types,
      action: { leaves, lands },
      setting: { stacks },
    } = this;
    if (leaves === 'itself') return [{ form: 'put', points: to, type: lands ?? types[0], fromHand: false }];
    return [
      to === NONE
        ? discarding(from, types)
        : { form: 'move', displacements: [{ types: [...types, ...stacks.between(1, load)], from, to }] },
      leaves === undefined
        ? stacks.sunk(from, -load)
        : { form: 'put', points: from, type: leaves, fromHand: false },
      ...this.becoming(to),
    ];
  }

  becoming(to: SetExpression): Effect[] {
    const { lands } = this.action;
    const types = this.types.filter((type) => type !== lands && type !== EMPTY);
    return lands === undefined ? [] : [{ form: 'convert', points: to, types, into: types.map(() => lands) }];
  }

  act(from: SetExpression, to: SetExpression, parts: Pick<Act, 'taken' | 'effects'> & Partial<Act>): Act {
    const {
      types,
      action: { lands, shoots },
    } = this;
    const terms = this.knowing({ from }).terms.with({ to: asSet(to) });
    return {
      does: shoots ? 'shoot' : 'move',
      types,
      landed: lands === undefined ? types : [lands],
      from,
      to,
      terms,
      ...parts,
    };
  }

  /** Stacks change places whole. */
  #trading(from: SetExpression, to: SetExpression): Effect[] {
    const covered = this.setting.stacks.between(1);
    const displacements = [
      { types: [...this.types, ...covered], from, to },
      {
        types: [...this.terms.typesOn(this.holding('onto')), ...covered],
        from: to,
        to: from,
        mayBeEmpty: true,
      },
    ];
    return [{ form: 'move', displacements }, ...this.becoming(to)];
  }

  /** The usual act: the piece goes to a point, and captures what is there. */
  travel(from: SetExpression, to: SetExpression, parts?: Partial<Act>): Act {
    if (this.action.field.trade)
      return this.act(from, to, { taken: NONE, effects: this.#trading(from, to), ...parts });
    const { taken, effects } = this.clearing(to);
    return this.act(from, to, { taken, effects: [...effects, ...this.going(from, to)], ...parts });
  }
}

function typeGroups({ rules, terms }: Setting, action: Action, trail: Trail): Content[] {
  const { actors, samePiece, shoots, leaves, way, field, path } = action;
  const isNarrowed =
    way !== 'remove' && !terms.scope.names.mentions(field.piece, 'direction', 'kind', 'carried');
  const named = isNarrowed
    ? terms.contentOf(terms.with(trailTerms(trail)).holding(actors, field.piece, [...path, 'piece'], true))
    : actors;
  const types = actors.filter(
    (type) =>
      named.includes(type) && (!(samePiece || trail.repeats) || (trail.types?.includes(type) ?? true)),
  );
  const mustSplit =
    terms.scope.names.mentions([field, rules.file.effects], 'kind') ||
    way === 'drop' ||
    way === 'give' ||
    field.shape;
  if (!mustSplit && (shoots || way === 'remove')) return types.length > 0 ? [types] : [];
  const isApart = (type: number): boolean =>
    Boolean(mustSplit) || leaves === 'itself' || type === EMPTY || rules.types[type].promotion !== undefined;
  const others = types.filter((type) => !isApart(type));
  return others.length > MAX_SEPARATE_TYPES
    ? [...types.filter(isApart).map((type) => [type]), others]
    : types.map((type) => [type]);
}

/** One for each group of types that has code of its own, and for each number of pieces that it may carry. */
export function moversOf(setting: Setting, action: Action, trail: Trail): Mover[] {
  const {
    field: { carry },
    path,
  } = action;
  const [least, most] = boundsAt(
    carry === 'all' ? undefined : (carry ?? 1),
    [1, setting.stacks.height],
    [...path, 'carry'],
  );
  const loads = upTo(setting.stacks.height + 1).filter((load) => load >= least && load <= most);
  return typeGroups(setting, action, trail).flatMap((types) =>
    loads.map((load) => new Mover(setting, action, trail, types, load)),
  );
}

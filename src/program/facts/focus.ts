// Which moves can matter to a question such as "can the king be taken?", so that the others need not be made.
import { NONE, intersection, pieces, points, union } from '../build.ts';
import {
  EMPTY,
  type Content,
  type Effect,
  type Expression,
  type Program,
  type SetExpression,
  type Statement,
  type Variable,
} from '../program.ts';
import { effectsFrom, partsOf, unknownForm } from '../walk.ts';

/** A turn matters only if it does one of these things. */
export interface Focus {
  /** It takes a piece of these types off the board, or turns it into another. */
  readonly losses: Content;
  /** It takes such a piece from its point in any way. */
  readonly departures: Content;
  /** It brings a piece of some types to some points. */
  readonly arrivals: readonly { readonly types: Content; readonly points: readonly number[] }[];
}

const NOTHING: Focus = { losses: [], departures: [], arrivals: [] };

export function joinFoci(foci: readonly (Focus | undefined)[]): Focus | undefined {
  if (!foci.every((focus) => focus !== undefined)) return undefined;
  return {
    losses: foci.flatMap(({ losses }) => losses),
    departures: foci.flatMap(({ departures }) => departures),
    arrivals: foci.flatMap(({ arrivals }) => arrivals),
  };
}

/**
 * What a turn must do for an expression to grow, or with `rises` false to shrink. A set is watched only `within` some
 * points. Undefined if that is not known.
 */
export function focusOf(
  program: Program,
  expression: Expression,
  rises: boolean,
  within = program.inPlay,
): Focus | undefined {
  const of = (parts: readonly Expression[], sense = rises, region = program.inPlay): Focus | undefined =>
    joinFoci(parts.map((part) => focusOf(program, part, sense, region)));
  switch (expression.form) {
    case 'points':
    case 'number':
      return NOTHING;
    case 'pieces': {
      const types = expression.content;
      if (types.includes(EMPTY)) return undefined;
      return rises
        ? { ...NOTHING, arrivals: [{ types, points: within }] }
        : { ...NOTHING, departures: types };
    }
    case 'union':
      return of(expression.parts, rises, within);
    case 'intersection': {
      const constant = expression.parts.find((part) => part.form === 'points');
      return of(
        expression.parts,
        rises,
        constant?.points.filter((point) => within.includes(point)) ?? within,
      );
    }
    case 'difference':
      return joinFoci([of([expression.of], rises, within), of([expression.without], !rises, within)]);
    case 'image':
      return of([expression.of]);
    case 'flood':
      return of([expression.of, expression.within]);
    case 'joins':
      return of([expression.within, ...expression.regions]);
    case 'covered':
      return of([expression.within]);
    case 'count':
    case 'any': {
      if ('weights' in expression && expression.weights) return undefined;
      // Moving pieces about does not change their number.
      const { of: set } = expression;
      return !rises && set.form === 'pieces' && !set.content.includes(EMPTY)
        ? { ...NOTHING, losses: set.content }
        : of([set]);
    }
    case 'not':
      return of([expression.of], !rises);
    case 'and':
    case 'or':
      return of(expression.conditions);
    case 'operation': {
      const { operator, left, right } = expression;
      if (operator === '<' || operator === '<=') return joinFoci([of([left], !rises), of([right])]);
      return operator === '==' ? joinFoci([of([left, right], true), of([left, right], false)]) : undefined;
    }
    case 'matches':
      return expression.patterns.some(({ empty }) => empty.length > 0)
        ? undefined
        : of([expression.own, expression.enemy]);
    case 'marked':
    case 'set variable':
    case 'step':
    case 'ray':
    case 'union over parts':
    case 'union over directions':
    case 'set choice':
    case 'number variable':
    case 'in hand':
    case 'counter':
    case 'piles':
    case 'last sown':
    case 'seeds':
    case 'shapes':
    case 'total':
    case 'number choice':
    case 'can play':
    case 'can take':
    case 'can undo':
      return undefined;
    default:
      return unknownForm(expression);
  }
}

/** The points at which an effect matters, were it to act there. Undefined where it may matter anywhere. */
function pointsThatMatter(
  effect: Effect,
  focus: Focus,
): { at: SetExpression; among: SetExpression }[] | undefined {
  const lost = (types: Content): SetExpression =>
    pieces(types.filter((type) => focus.losses.includes(type) || focus.departures.includes(type)));
  const arriving = (types: Content): SetExpression =>
    points(
      focus.arrivals.flatMap((one) => (one.types.some((type) => types.includes(type)) ? one.points : [])),
    );
  switch (effect.form) {
    case 'take':
      return [{ at: effect.points, among: lost(effect.types) }];
    case 'put':
      return [{ at: effect.points, among: arriving([effect.type]) }];
    case 'convert':
      // The piece may have come there within the turn.
      return lost(effect.types) === NONE ? [{ at: effect.points, among: arriving(effect.into) }] : undefined;
    case 'move': {
      const departs = effect.displacements.some(({ types }) =>
        types.some((type) => focus.departures.includes(type)),
      );
      const isPushed = effect.displacements.some((one) => !('to' in one) && arriving(one.types) !== NONE);
      if (departs || isPushed) return undefined;
      return effect.displacements.flatMap((one) =>
        'to' in one ? [{ at: one.to, among: arriving(one.types) }] : [],
      );
    }
    case 'exchange':
      return undefined;
    case 'give':
    case 'mark':
    case 'count up':
    case 'sow':
    case 'harvest':
    case 'note':
      return [];
    default:
      return unknownForm(effect);
  }
}

export function matters(effect: Effect, focus: Focus): boolean {
  return pointsThatMatter(effect, focus)?.some(({ among }) => among !== NONE) ?? true;
}

export function canMatter(statement: Statement, focus: Focus): boolean {
  return effectsFrom(statement).some((effect) => matters(effect, focus));
}

/** The part of a choice after which the rest of the turn can matter. */
export function narrowed(
  { variable, among, next }: Statement & { form: 'choose point' },
  focus: Focus,
): SetExpression {
  const isChosen = (set: SetExpression, chosen: Variable): boolean =>
    set.form === 'set variable' && set.variable === chosen;
  /** `hasMoved` says that pieces which must not be lost may no longer stand where they stood at the choice. */
  function relevant(statement: Statement, hasMoved: boolean): SetExpression | undefined {
    if (statement.form === 'call') return canMatter(statement, focus) ? undefined : NONE;
    const effect = statement.form === 'do' ? statement.effect : undefined;
    const places = effect ? pointsThatMatter(effect, focus)?.filter((place) => place.among !== NONE) : [];
    if (!places?.every(({ at }) => isChosen(at, variable) && !(hasMoved && effect?.form === 'take')))
      return undefined;
    const brings = effect && bringsAny(effect, focus.losses.concat(focus.departures));
    const later = partsOf(statement).next.map((one) => relevant(one, hasMoved || brings === true));
    return later.every((set) => set !== undefined)
      ? union(...places.map((place) => place.among), ...later)
      : undefined;
  }
  const wanted = relevant(next, false);
  return wanted ? intersection(among, wanted) : among;
}

/** Whether an effect can bring one of these types to a point. */
function bringsAny(effect: Effect, types: Content): boolean {
  const brought =
    effect.form === 'move'
      ? effect.displacements.flatMap((one) => one.types)
      : effect.form === 'convert'
        ? effect.into
        : effect.form === 'put'
          ? [effect.type]
          : [];
  return brought.some((type) => types.includes(type));
}

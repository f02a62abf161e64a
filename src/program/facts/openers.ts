// The choices with which a turn opens, and whether each leads to a position of its own. Where they do, a move can be picked
// evenly by picking one of them, and no other move need be made.
import type { Player } from '../../core/value.ts';
import { stepRelation, type Direction, type Relation } from '../geometry.ts';
import {
  nextSide,
  type Content,
  type Effect,
  type Heading,
  type Program,
  type SetExpression,
  type Statement,
  type Variable,
} from '../program.ts';
import { effectsFrom, freeVariables } from '../walk.ts';
import { focusOf } from './focus.ts';

type PointChoice = Statement & { form: 'choose point' };

/** A piece on `from` goes to a point that `way` leads to, and that is in all of `targets`. Those do not depend on the piece. */
export interface StepChoice {
  readonly form: 'choose step';
  readonly from: PointChoice;
  readonly to: Variable<'point'>;
  readonly way: Relation | Heading;
  readonly targets: readonly SetExpression[];
  readonly next: Statement;
}

/** `no choice` stands for a turn that opens in any other way. */
export type Opener =
  | StepChoice
  | PointChoice
  | (Statement & { form: 'choose shape' })
  | { readonly form: 'no choice'; readonly next: Statement };

export function partsOfIntersection(set: SetExpression): readonly SetExpression[] {
  return set.form === 'intersection' ? set.parts : [set];
}

export function isVariable(set: SetExpression, variable: Variable): boolean {
  return set.form === 'set variable' && set.variable === variable;
}

function stepChoiceOf(from: PointChoice): StepChoice | undefined {
  if (from.next.form !== 'choose point') return undefined;
  const parts = partsOfIntersection(from.next.among);
  const [step, ...more] = parts.filter((part) => freeVariables(part).includes(from.variable));
  if (more.length > 0 || (step?.form !== 'image' && step?.form !== 'step')) return undefined;
  if (!isVariable(step.of, from.variable)) return undefined;
  return {
    form: 'choose step',
    from,
    to: from.next.variable,
    way: step.form === 'image' ? step.relation : step.heading,
    targets: parts.filter((part) => part !== step),
    next: from.next.next,
  };
}

export function openerOf(statement: Statement): Opener {
  if (statement.form === 'choose point') return stepChoiceOf(statement) ?? statement;
  return statement.form === 'choose shape' ? statement : { form: 'no choice', next: statement };
}

export function relationOfStep({ way }: StepChoice, directionOf: (heading: Heading) => Direction): Relation {
  return 'direction' in way ? stepRelation(directionOf(way)) : way;
}

/** The types that an effect puts or moves, if it does so just as the opener chose. */
function typesPlaced(opener: Opener, effect: Effect): Content | undefined {
  if (opener.form === 'no choice') return undefined;
  if (opener.form !== 'choose step')
    return effect.form === 'put' && isVariable(effect.points, opener.variable) ? [effect.type] : undefined;
  if (effect.form !== 'move' || effect.displacements.length !== 1) return undefined;
  const [one] = effect.displacements;
  const hasPiece = partsOfIntersection(opener.from.among).some(
    (part) => part.form === 'pieces' && part.content.every((type) => one.types.includes(type)),
  );
  const isAsChosen =
    isVariable(one.from, opener.from.variable) && 'to' in one && isVariable(one.to, opener.to);
  return hasPiece && isAsChosen ? one.types : undefined;
}

/** The types that an opener puts or moves. */
function typesOf(opener: Opener): Content {
  return effectsFrom(opener.next).flatMap((effect) => typesPlaced(opener, effect) ?? []);
}

/** Whether the step may capture on the point that it goes to. */
export function mayCapture({ to, next }: StepChoice): boolean {
  return effectsFrom(next).some((effect) => effect.form === 'take' && isVariable(effect.points, to));
}

/** The points at which the piece that steps would win by arriving, as far as the goals plainly say. It is only a hint. */
export function winningPoints(program: Program, side: Player, step: StepChoice): number[] {
  const types = typesOf(step);
  return program.sides[nextSide(program, side)].goals
    .filter((goal) => goal.outcome === 'loss' && goal.if.form === 'any')
    .flatMap((goal) => focusOf(program, goal.if, true)?.arrivals ?? [])
    .filter(
      (arrival) =>
        arrival.points.length < program.inPlay.length && arrival.types.some((type) => types.includes(type)),
    )
    .flatMap(({ points }) => points);
}

/** Effects that neither bring a piece to a point nor move one. */
const IN_PLACE = new Set<Effect['form']>(['take', 'convert', 'give', 'mark', 'count up', 'note']);

/** Whether the rest of the turn has no choice, and puts or moves just what the opener chose, once. */
export function isCarriedOut(opener: Opener): boolean {
  function holds(statement: Statement, isDone: boolean): boolean {
    if (statement.form === 'end') return isDone;
    if (statement.form === 'let') return holds(statement.next, isDone);
    if (statement.form === 'if') return holds(statement.then, isDone) && holds(statement.else, isDone);
    if (statement.form === 'either') return statement.options.length === 0;
    if (statement.form !== 'do') return false;
    if (IN_PLACE.has(statement.effect.form)) return holds(statement.next, isDone);
    return !isDone && typesPlaced(opener, statement.effect) !== undefined && holds(statement.next, true);
  }
  return holds(opener.next, opener.form === 'no choice');
}

/**
 * For openers that are carried out: whether the position after a turn shows which points were chosen. Take the types that
 * are put or moved, with all that they can become or come from. If none of those is ever captured, the points that they
 * hold change by just the choice.
 */
export function showChoices({ types }: Program, openers: readonly Opener[]): boolean {
  if (types.some(({ depth }) => depth > 0)) return false;
  const effects = openers.flatMap(({ next }) => effectsFrom(next));
  const placed = new Set(openers.flatMap(typesOf));
  const conversions = effects.flatMap((effect) =>
    effect.form === 'convert' ? effect.types.map((type, i) => [type, effect.into[i]]) : [],
  );
  for (const type of placed)
    for (const pair of conversions) if (pair.includes(type)) pair.forEach((one) => placed.add(one));
  return !effects.some((effect) => effect.form === 'take' && effect.types.some((type) => placed.has(type)));
}

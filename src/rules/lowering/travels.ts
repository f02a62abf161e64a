// The ways in which a piece travels by itself: slides, hops, flights and paths.
import {
  NONE,
  TRUE,
  any,
  areEqual,
  backward,
  branch,
  chooseDirection,
  choosePoint,
  chooseShape,
  count,
  difference,
  either,
  fixedDirection,
  heading,
  image,
  intersection,
  isWithin,
  not,
  and,
  number,
  operation,
  pieces,
  points,
  ray,
  setChoice,
  step,
  union,
  unionAlong,
  withSet,
} from '../../program/build.ts';
import {
  brinkOf,
  hasRing,
  memoised,
  rayRelation,
  relationOf,
  type Direction,
} from '../../program/geometry.ts';
import { MAX_POINTS } from '../../program/limits.ts';
import {
  EMPTY,
  type Condition,
  type Heading,
  type NumberExpression,
  type SetExpression,
  type Statement,
} from '../../program/program.ts';
import { isContentExpression } from '../language/bounds.ts';
import type { Action } from '../ruleset.ts';
import type { Mover } from './mover.ts';
import { pathTargets } from './paths.ts';
import { discarding, taking, type Arrive } from './trail.ts';

const oneStep = memoised((directions: readonly Direction[]) =>
  relationOf(directions[0]?.length ?? 0, directions),
);
const headingsOf = memoised((directions: readonly Direction[]) => directions.map(heading));

/** On a ring, a piece stops before it comes back to where it set out. */
export function shortOf(origin: SetExpression, { directions }: Action, set: SetExpression): SetExpression {
  return directions.some(hasRing) ? difference(set, origin) : set;
}

function mentions({ setting, action }: Mover, ...names: string[]): boolean {
  const { field } = action;
  const promotions = setting.rules.types.map(({ promotion }) => promotion?.field);
  return setting.terms.scope.names.mentions(
    [{ ...field, then: undefined }, setting.rules.file.effects, promotions],
    ...names,
  );
}

/** Whether a piece can get to one point in two directions, as on a ring. Its points then do not say which it took. */
const hasTwoWays = memoised(({ way, directions, distance }: Action): boolean => {
  const reach = way === 'slide' ? distance[1] : MAX_POINTS;
  const targetsFrom = (point: number): number[] =>
    directions.flatMap((next) => rayRelation(next)[point].slice(0, reach));
  return (
    reach > 1 &&
    directions.length > 1 &&
    directions[0].some((_, point) => new Set(targetsFrom(point)).size < targetsFrom(point).length)
  );
});

function needsHeading(mover: Mover): boolean {
  const { effects, straight, off, field } = mover.action;
  const hasAim = effects.some(
    ({ target }) => target === 'jumped' || target === 'approach' || target === 'withdrawal',
  );
  return (
    hasAim ||
    straight ||
    off ||
    field.veer ||
    field.together !== undefined ||
    hasTwoWays(mover.action) ||
    mentions(mover, 'direction', 'line', 'jumped')
  );
}

/** Once for each direction. Where a piece can leave the board, each is written out, and `write` is told where that is. */
export function forEachHeading(
  mover: Mover,
  write: (mover: Mover, way: Heading, brink: SetExpression) => Statement,
): Statement {
  const {
    action: { directions, off, field },
    trail,
  } = mover;
  const along = (way: Heading, brink = NONE): Statement => write(mover.knowing({ heading: way }), way, brink);
  if (trail.heading)
    return along(trail.heading, off ? points(brinkOf(fixedDirection(trail.heading)!)) : NONE);
  if (off) return either(...directions.map((next) => along(heading(next), points(brinkOf(next)))));
  return chooseDirection(directions, field.together === undefined && !mentions(mover, 'direction'), along);
}

/** The least and the most points that a slide covers, or pieces that a push moves. */
export function distanceOf({ action: { distance, field, path }, terms }: Mover): NumberExpression[] {
  const given = [field.distance ?? []].flat();
  if (given.every((bound) => typeof bound === 'number')) return distance.map(number);
  const [least, most = least] = given.map((bound, i) => terms.number(bound, [...path, 'distance', i]));
  return [least, most];
}

/** A run from a point over some others, which ends with a landing. */
interface Run {
  readonly start: SetExpression;
  readonly over: SetExpression;
  readonly least: NumberExpression;
  readonly most: NumberExpression;
}

function runOf(mover: Mover, from: SetExpression, jumped: SetExpression | undefined): Run {
  const { action } = mover;
  if (jumped)
    return { start: jumped, over: pieces([EMPTY]), least: TRUE, most: number(action.runOn ? MAX_POINTS : 1) };
  const [least, most] = distanceOf(mover);
  return { start: from, over: shortOf(from, action, mover.holding('over')), least, most };
}

function isOneStep({ least, most }: Run): boolean {
  return most === TRUE && least.form === 'number' && least.value <= 1;
}

function landingsAlong(mover: Mover, from: SetExpression, run: Run, way: Heading): SetExpression {
  const { action, terms } = mover;
  const reached = isOneStep(run)
    ? step(run.start, way)
    : ray(run.start, [way], run.over, run.least, run.most);
  const landings = intersection(shortOf(from, action, reached), mover.holding('onto'));
  return action.farthest
    ? difference(landings, ray(landings, [backward(way)], shortOf(from, action, terms.all)))
    : landings;
}

function hurdleAlong(mover: Mover, from: SetExpression, way: Heading): SetExpression {
  const { action, trail } = mover;
  const met = action.runUp ? ray(from, [way], pieces([EMPTY])) : step(from, way);
  return difference(intersection(shortOf(from, action, met), mover.holding('over')), trail.late);
}

/** Whether a run can go on over the side of the board. */
function canLeave({ start, over, least, most }: Run, way: Heading, brink: SetExpression): Condition {
  const [fewer, further] = [least, most].map((bound) => operation(bound, '-', TRUE));
  const isNear = and(operation(least, '<=', TRUE), operation(TRUE, '<=', most));
  return any(
    intersection(
      brink,
      union(setChoice(isNear, start), intersection(ray(start, [way], over, fewer, further), over)),
    ),
  );
}

/** Where a piece can go, where it does not matter which way it took. */
function targetsOf(mover: Mover, from: SetExpression): SetExpression {
  const { action } = mover;
  const { way, directions, farthest } = action;
  if (way === 'fly') return difference(mover.holding('onto'), from);
  if (way === 'path') return intersection(difference(pathTargets(mover, from), from), mover.holding('onto'));
  if (way === 'hop' || farthest)
    return unionAlong(directions, (along) =>
      landingsAlong(
        mover,
        from,
        runOf(mover, from, way === 'hop' ? hurdleAlong(mover, from, along) : undefined),
        along,
      ),
    );
  const run = runOf(mover, from, undefined);
  const reached = isOneStep(run)
    ? image(from, oneStep(directions))
    : ray(from, headingsOf(directions), run.over, run.least, run.most);
  return intersection(isOneStep(run) ? reached : shortOf(from, action, reached), mover.holding('onto'));
}

/** Of the pieces that may hop, those that have something to hop over and somewhere to land. Finding them takes no loop. */
function likelyOrigins(mover: Mover, way: Heading): SetExpression {
  const { action, trail, terms } = mover;
  const isPlain =
    !action.runUp &&
    !action.off &&
    ![action.field.over, action.field.onto].some((field) => isContentExpression(terms.scope, field));
  if (action.way !== 'hop' || !isPlain || trail.repeats) return mover.origins();
  const beyond = pieces(action.runOn ? [EMPTY, ...action.onto] : action.onto);
  return intersection(
    mover.origins(),
    step(intersection(pieces(action.over), step(beyond, backward(way))), backward(way)),
  );
}

function stepTogether(mover: Mover, from: SetExpression, way: Heading, arrive: Arrive): Statement {
  const {
    action: { field, path },
    setting,
    terms,
  } = mover;
  const named = union(
    from,
    intersection(terms.region(field.together!, [...path, 'together']), pieces(setting.stacks.between(0))),
  );
  return withSet(named, (party) =>
    withSet(difference(step(party, way), party), (entered) => {
      const onto = mover.holding('onto');
      const fits = and(operation(count(step(party, way)), '==', count(party)), isWithin(entered, onto));
      const taken = intersection(entered, pieces(terms.typesOn(onto)));
      return branch(
        fits,
        choosePoint(mover.allowed(step(from, way)), (to) => {
          const types = [...new Set([...mover.types, ...terms.typesOn(terms.region(field.together!, path))])];
          const effects = [
            taking(setting, entered, terms.typesOn(onto)),
            { form: 'move', displacements: [{ types, from: party, heading: way }] } as const,
            ...mover.becoming(to),
          ];
          return arrive(mover.act(from, to, { taken, effects, heading: way }));
        }),
      );
    }),
  );
}

function travelAlong(aimed: Mover, way: Heading, brink: SetExpression, arrive: Arrive): Statement {
  const { action } = aimed;
  function land(mover: Mover, from: SetExpression, jumped?: SetExpression): Statement {
    const run = runOf(mover, from, jumped);
    const leaves = canLeave(run, way, brink);
    const arriveAt = (to: SetExpression): Statement =>
      arrive(mover.travel(from, to, { heading: way, jumped }));
    const onBoard = choosePoint(mover.allowed(landingsAlong(mover, from, run, way)), arriveAt);
    if (brink === NONE) return onBoard;
    return action.farthest
      ? branch(leaves, arriveAt(NONE), onBoard)
      : either(onBoard, branch(leaves, arriveAt(NONE)));
  }
  return choosePoint(likelyOrigins(aimed, way), (from) => {
    const mover = aimed.knowing({ from });
    if (action.field.together !== undefined) return stepTogether(mover, from, way, arrive);
    if (action.way !== 'hop') return land(mover, from);
    return choosePoint(hurdleAlong(mover, from, way), (jumped) =>
      land(mover.knowing({ jumped }), from, jumped),
    );
  });
}

/** A piece that covers several points is lifted, and laid down anywhere else. */
function flyShape(mover: Mover, arrive: Arrive): Statement {
  const {
    action: { placements },
    types,
  } = mover;
  return chooseShape(placements!, mover.origins(), (from) => {
    const lifted = mover.knowing({ from });
    return chooseShape(placements!, lifted.allowed(union(lifted.holding('onto'), from)), (to) => {
      const { taken, effects } = lifted.clearing(to);
      const laid = [
        discarding(from, types),
        ...effects,
        { form: 'put', points: to, type: types[0], fromHand: false } as const,
      ];
      return branch(
        not(areEqual(from, to)),
        arrive(lifted.act(from, to, { taken: difference(taken, from), effects: laid })),
      );
    });
  });
}

export function travels(mover: Mover, arrive: Arrive): Statement {
  const { way, placements } = mover.action;
  if (placements) return flyShape(mover, arrive);
  if ((way === 'slide' || way === 'hop') && needsHeading(mover))
    return forEachHeading(mover, (aimed, along, brink) => travelAlong(aimed, along, brink, arrive));
  return choosePoint(mover.origins(), (from) => {
    const lifted = mover.knowing({ from });
    return choosePoint(lifted.allowed(targetsOf(lifted, from)), (to) => arrive(lifted.travel(from, to)));
  });
}

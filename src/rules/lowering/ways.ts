// The choices that each way of acting offers.
import {
  FALSE,
  NONE,
  backward,
  branch,
  choosePoint,
  chooseShape,
  difference,
  either,
  heading,
  inHand,
  intersection,
  number,
  operation,
  pieces,
  ray,
  step,
  TRUE,
} from '../../program/build.ts';
import { hasRing } from '../../program/geometry.ts';
import { EMPTY, type SetExpression, type Statement } from '../../program/program.ts';
import { asSet } from '../expressions/functions.ts';
import { isContentExpression } from '../language/bounds.ts';
import type { Action } from '../ruleset.ts';
import { pushes, shifts, turnings } from './lines.ts';
import { moversOf, type Mover } from './mover.ts';
import { sowings } from './sowing.ts';
import { taking, trailTerms, type Arrive, type Setting, type Trail } from './trail.ts';
import { travels } from './travels.ts';

/** Of some points, those at which a drop that must enclose something can. Finding them takes no loop. */
function enclosingPoints(
  { action: { effects, onto, field }, terms }: Mover,
  targets: SetExpression,
): SetExpression {
  const [first, ...others] = effects;
  if (
    first?.target !== 'enclosed' ||
    !first.required ||
    others.some(({ required }) => required) ||
    field.choose
  )
    return targets;
  const {
    directions,
    victims,
    closers,
    length,
    field: { only, by },
  } = first;
  if (
    onto.join() !== String(EMPTY) ||
    directions.some(hasRing) ||
    [only, by].some((one) => isContentExpression(terms.scope, one))
  )
    return targets;
  const back = directions.map((next) => backward(heading(next)));
  return intersection(
    targets,
    ray(pieces(closers), back, pieces(victims), number(length[0] + 1), number(length[1] + 1)),
  );
}

function drops(mover: Mover, arrive: Arrive): Statement {
  const {
    action: { fromHand, placements, gravity },
    types,
  } = mover;
  const hanging = gravity ? step(pieces([EMPTY]), backward(heading(gravity))) : NONE;
  const targets = enclosingPoints(mover, mover.allowed(difference(mover.holding('onto'), hanging)));
  function drop(to: SetExpression): Statement {
    const { taken, effects } = mover.clearing(to);
    return arrive(
      mover.act(NONE, to, {
        does: 'drop',
        taken,
        effects: [...effects, { form: 'put', points: to, type: types[0], fromHand }],
      }),
    );
  }
  const isHeld = fromHand ? operation(FALSE, '<', inHand(types)) : TRUE;
  return branch(isHeld, placements ? chooseShape(placements, targets, drop) : choosePoint(targets, drop));
}

function removals(mover: Mover, arrive: Arrive): Statement {
  const { setting, terms } = mover;
  const origins = mover.origins();
  return choosePoint(origins, (from) => {
    const effects = [taking(setting, from, terms.typesOn(origins)), setting.stacks.sunk(from, -1)];
    return arrive({ ...mover.act(from, from, { taken: from, effects }), does: 'remove', landed: [] });
  });
}

function gifts(mover: Mover, arrive: Arrive): Statement {
  const { types, setting } = mover;
  const label = `>${setting.rules.types[types[0]].letter.toUpperCase()}`;
  const act = mover.act(NONE, NONE, {
    does: 'other',
    label,
    landed: [],
    taken: NONE,
    effects: [{ form: 'give', type: types[0] }],
  });
  return branch(operation(inHand(types), '==', FALSE), arrive(act));
}

/** Calls `arrive` for each act, and makes of the results the statement that chooses among them. */
export function waysToAct(setting: Setting, action: Action, trail: Trail, arrive: Arrive): Statement {
  const forEachMover = (way: (mover: Mover, arrive: Arrive) => Statement): Statement =>
    either(...moversOf(setting, action, trail).map((mover) => way(mover, arrive)));
  switch (action.way) {
    case 'slide':
    case 'hop':
    case 'fly':
    case 'path':
      return forEachMover(travels);
    case 'push':
      return forEachMover(pushes);
    case 'shift':
      return forEachMover(shifts);
    case 'drop':
      return forEachMover(drops);
    case 'remove':
      return forEachMover(removals);
    case 'give':
      return forEachMover(gifts);
    case 'rotate':
    case 'roll':
      return turnings(setting, action, trail, arrive);
    case 'sow':
      return sowings(setting, action, trail, arrive);
    case 'pick': {
      const terms = setting.terms.with(trailTerms(trail));
      return choosePoint(terms.region(action.field.pick!, [...action.path, 'pick']), (to) =>
        arrive({
          does: 'pick',
          types: [],
          landed: [],
          from: NONE,
          to,
          taken: NONE,
          effects: [],
          terms: terms.with({ from: asSet(to), to: asSet(to) }),
        }),
      );
    }
    case 'pass': {
      const terms = setting.terms.with({ ...trailTerms(trail), from: asSet(NONE), to: asSet(NONE) });
      return arrive({
        does: 'other',
        label: 'pass',
        types: [],
        landed: [],
        from: NONE,
        to: NONE,
        taken: NONE,
        effects: [],
        terms,
      });
    }
  }
}

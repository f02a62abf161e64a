// Which rulesets have the fingerprints and the index of format 1. This folder is frozen: tables, keys and proofs that users
// have stored rest on all that it computes, and test/store pins it.
import { ascending, reversed, type Direction } from '../../program/geometry.ts';
import { EMPTY } from '../../program/program.ts';
import { isContentExpression, varies } from '../language/bounds.ts';
import { pairedGoals } from '../language/compile-goals.ts';
import { itemsAt } from '../language/fault.ts';
import { patternAt } from '../language/regions.ts';
import type { PatternField } from '../language/schema.ts';
import {
  alwaysCaptures,
  armiesOf,
  hasSecondOpening,
  withSequels,
  type Action,
  type Army,
  type Ruleset,
  type Scope,
} from '../ruleset.ts';

/** Keys of a file that say how a game is written or drawn. They carry no meaning, and so are in no fingerprint. */
const OUTWARD_KEYS = 'notation look';

const KEYS = {
  file: `$schema format name about options players shared board setup drop move mills goals stuck pieces seats captured pass swap define
    ${OUTWARD_KEYS}`,
  move: `step slide farthest hop leap fly from to touching when tokens player push shift drop remove piece onto over distance long off
    shape upright gravity next-to away-from neighbours opening capture convert copy leave shoot become again straight continue
    compulsory then`,
  effect: 'target along only by length required',
  promotion: 'on to optional',
  goal: 'line square shape pattern along enclosed connect fewer result name player reach count lost majority piece after secure',
};

const KNOWN_KEYS = Object.fromEntries(Object.entries(KEYS).map(([part, keys]) => [part, keys.split(/\s+/)]));

function hasOnly(field: object, keys: keyof typeof KEYS): boolean {
  const known = KNOWN_KEYS[keys];
  return Object.entries(field).every(([key, value]) => value === undefined || known.includes(key));
}

function isPlainAction(scope: Scope, { way, field, effects }: Action): boolean {
  const contents = [
    field.piece,
    field.remove,
    field.over,
    field.onto,
    field.touching,
    field['next-to'],
    field['away-from'],
  ];
  return (
    hasOnly(field, 'move') &&
    field.compulsory !== 'most' &&
    (way === 'drop' || !field.shape) &&
    [field.distance].flat().every((bound) => typeof bound !== 'string') &&
    !varies(scope, [field.from, field.to]) &&
    ![...contents, ...effects.flatMap((effect) => [effect.field.only, effect.field.by])].some((one) =>
      isContentExpression(scope, one),
    ) &&
    effects.every(
      (effect) =>
        hasOnly(effect.field, 'effect') && ['jumped', 'enclosed', 'adjacent'].includes(effect.target),
    ) &&
    (effects.length === 0 || (way !== 'remove' && !field.shape))
  );
}

function isPlainArmy({ scope, actions, goals, majority }: Army): boolean {
  return (
    withSequels(actions).every((action) => isPlainAction(scope, action)) &&
    [...goals, majority].every((goal) => {
      const { result, connect, count, reach, piece, lost } = goal?.field ?? {};
      const hasTwoEnds = !connect || (connect.length === 2 && count === undefined);
      return (
        hasOnly(goal?.field ?? {}, 'goal') &&
        result !== 'draw' &&
        hasTwoEnds &&
        !varies(scope, [connect, reach]) &&
        !isContentExpression(scope, piece ?? lost)
      );
    })
  );
}

/** Whether the ruleset itself says all that the rules mean, with no expression left to read and no newer word. */
export function isPlain(rules: Ruleset): boolean {
  const { file, types, armies } = rules;
  return (
    hasOnly(file, 'file') &&
    armies.every(isPlainArmy) &&
    types.every(
      ({ promotion }) =>
        !promotion || (hasOnly(promotion.field, 'promotion') && !varies(armies[0].scope, promotion.field.on)),
    )
  );
}

/** Format 1 spells a direction by its pairs of steps, which lose what follows what where lines share a step and then part. */
function hasForks(directions: readonly Direction[]): boolean {
  const steps = new Map<string, { isEntered: boolean; later: Set<number> }>();
  for (const next of directions)
    next.forEach((to, from) => {
      if (to < 0) return;
      const known = steps.get(`${from} ${to}`) ?? { isEntered: false, later: new Set() };
      steps.set(`${from} ${to}`, {
        isEntered: known.isEntered || reversed(next)[from] >= 0,
        later: known.later.add(next[to]),
      });
    });
  return [...steps.values()].some(({ isEntered, later }) => isEntered && later.size > 1);
}

/** Whether format 1 took the action for one that takes a piece each time. */
export function seemedToCapture({ way, onto, effects, leaves }: Action): boolean {
  const takesJumped =
    way === 'hop' && effects.some(({ does, target }) => does === 'capture' && target === 'jumped');
  return leaves === undefined && (takesJumped || !onto.includes(EMPTY));
}

function isActionMisread({ layout }: Ruleset, { mills }: Army, action: Action): boolean {
  const {
    way,
    directions,
    distance,
    runUp,
    runOn,
    straight,
    effects,
    field,
    placements,
    fromHand,
    sequel,
    again,
    shoots,
    needs,
  } = action;
  const isLong = way === 'push' || way === 'shift' || runUp || runOn || straight || distance[1] > 2;
  const looksAround =
    (action.touching ?? action.nextTo ?? action.awayFrom) !== undefined && field.neighbours === undefined;
  const isMillElsewhere =
    way === 'push' || way === 'shift' || shoots || effects.some(({ does }) => does === 'convert');
  return (
    (isLong && hasForks(directions)) ||
    effects.some((effect) => effect.target === 'enclosed' && hasForks(effect.directions)) ||
    seemedToCapture(action) !== alwaysCaptures(action) ||
    (looksAround && layout.edges.some(({ oneWay }) => oneWay)) ||
    (mills.length > 0 && (isMillElsewhere || (sequel ?? again ?? placements) !== undefined)) ||
    (fromHand && placements?.some(({ length }) => length > 1) === true) ||
    needs !== undefined
  );
}

/** Whether a listed pattern covers a point that is not in play. */
function coversUnused({ file, layout }: Ruleset, { scope, actions, goals }: Army): boolean {
  const fields = [
    ...withSequels(actions).map(({ field }) => field.when),
    ...goals.map((goal) => goal?.field.pattern),
    ...[file.mills ?? []].flat().map(({ pattern }) => pattern),
  ];
  const points = (): number[] =>
    ascending(
      fields
        .flatMap((field) => itemsAt<PatternField>(field, []))
        .flatMap(([item]) => Object.values(patternAt(scope.board, item, [])).flat()),
    );
  return layout.unused !== undefined && points().some((point) => !scope.inPlay.has(point));
}

/** Whether the release that wrote format 1 gave these rules another meaning, or derived something false from them. */
function wasMisread(rules: Ruleset): boolean {
  const { armies, swap } = rules;
  return (
    (swap && hasSecondOpening(rules)) ||
    pairedGoals(armies.map(({ goals }) => goals))[0].length < armies[0].goals.length ||
    armiesOf(rules).some(
      (army) =>
        coversUnused(rules, army) ||
        withSequels(army.actions).some((action) => isActionMisread(rules, army, action)),
    )
  );
}

export function hasFirstFormat(rules: Ruleset): boolean {
  return isPlain(rules) && !wasMisread(rules);
}

// The items of `goals` and `mills`, for one player.
import { isOwnOnly } from '../../core/placement.ts';
import { MAX_PATTERNS } from '../../program/limits.ts';
import { counted, listed, withArticle } from '../../text/words.ts';
import type { PieceGoal, Scope } from '../ruleset.ts';
import { contentBound, pointsBound } from './bounds.ts';
import { RulesFault, itemsAt, soleKey, type Path } from './fault.ts';
import { FORMATIONS, formationAt } from './formations.ts';
import { ownTypes } from './kinds.ts';
import type { Phrases } from './phrases.ts';
import type { GoalField, RulesFile } from './schema.ts';

const GOAL_KEYS = [...FORMATIONS, 'connect', 'fewer', 'reach', 'lost', 'majority'] as const;

/** A condition is a goal by itself only where there is no other. */
export function goalKind(field: GoalField, path: Path): (typeof GOAL_KEYS)[number] | 'if' {
  return soleKey(
    field,
    GOAL_KEYS.some((key) => field[key] !== undefined) ? GOAL_KEYS : [...GOAL_KEYS, 'if'],
    path,
    'a goal',
  );
}

function checkKeys({ impartial }: Scope, field: GoalField, kind: string, path: Path): void {
  const refuse = (key: string, reason: string): never => {
    throw new RulesFault([...path, key], reason, true);
  };
  const { count, along, piece, secure, after, connect = [] } = field;
  if (count !== undefined && kind !== 'reach' && kind !== 'connect')
    refuse('count', 'only reach and connect take count.');
  if (kind === 'connect' && typeof count === 'number' && (count < 2 || count > connect.length))
    refuse('count', `a chain joins from 2 to ${connect.length} of these regions.`);
  if (along !== undefined && kind !== 'line' && kind !== 'enclosed')
    refuse('along', 'only line and enclosed take along.');
  if (piece !== undefined && (kind === 'lost' || kind === 'if'))
    refuse('piece', `${kind} itself says which pieces it means.`);
  if (secure && (after ?? 'own') !== 'own')
    refuse('after', "a secure goal is tested after its holder's own move.");
  if (secure && field['at-once']) refuse('at-once', 'a secure goal is tested only when the turn is over.');
  if (impartial && after === 'enemy')
    refuse('after', 'with shared pieces, the player who moved holds every goal.');
}

/** Not for a majority, which is counted only at the end. */
export function compileGoal(
  scope: Scope,
  phrases: Phrases,
  field: GoalField,
  path: Path,
  budget: { patterns: number },
): PieceGoal {
  const kind = goalKind(field, path) as Exclude<ReturnType<typeof goalKind>, 'majority'>;
  checkKeys(scope, field, kind, path);
  const { secure = false, after = secure ? 'own' : 'any', piece, lost } = field;
  const which = lost ?? piece;
  const types =
    which === undefined
      ? ownTypes(scope)
      : contentBound(scope, which, [...path, lost ? 'lost' : 'piece'], { isOwn: true });
  const noun = which === undefined ? phrases.piece : phrases.content(which);
  const several = (count: number): string =>
    which === undefined ? counted(count, noun) : `${count} of the kind ${noun}`;
  const common = (phrase: string, result: PieceGoal['result'] = 'win') =>
    ({
      field,
      path,
      after,
      secure,
      types,
      result: field.result ?? result,
      phrase: field.name ?? phrase,
    }) as const;
  const ofKind = which === undefined ? '' : ` of the kind ${noun}`;
  switch (kind) {
    case 'if':
      return { kind, ...common('met the goal') };
    case 'reach': {
      const { reach, count = 1 } = field;
      const points = pointsBound(scope, reach, [...path, kind]);
      const pieces = count === 'all' ? `every ${noun}` : count === 1 ? withArticle(noun) : several(count);
      return { kind, points, count, ...common(`${pieces} on ${phrases.region(reach!)}`) };
    }
    case 'lost':
    case 'fewer': {
      const { fewer: than = 1 } = field;
      const phrase = than === 1 ? `no ${noun} left` : `fewer than ${several(than)}`;
      return { kind: 'fewer', than, withHand: kind === 'fewer', ...common(phrase, 'loss') };
    }
    case 'connect': {
      const { connect = [], count = 'all' } = field;
      const regions = connect.map((end, i) => [...pointsBound(scope, end, [...path, kind, i])]);
      const ends = connect.map((end) =>
        typeof end === 'object' ? 'listed points' : phrases.region(end).replace(/^the /, ''),
      );
      const span =
        ends.length === 2
          ? `from ${ends[0]} to ${ends[1]}`
          : `that joins ${count === 'all' ? '' : `${count} of `}${listed(ends)}`;
      return { kind, regions, ...common(`a chain ${span}${ofKind}`) };
    }
    default: {
      const { phrase, patterns } = formationAt(scope, kind, field, path, budget);
      return { kind: 'patterns', patterns, ...common(phrase + ofKind) };
    }
  }
}

export function millsOf(scope: Scope, { mills }: RulesFile): (readonly number[])[] {
  const budget = { patterns: MAX_PATTERNS };
  return itemsAt<GoalField>(mills, ['mills']).flatMap(([field, path]) => {
    const kind = soleKey(field, FORMATIONS, path, 'a mill');
    checkKeys(scope, field, kind, path);
    const { patterns } = formationAt(scope, kind, field, path, budget);
    if (patterns.every(isOwnOnly)) return patterns.map(({ own }) => own);
    throw new RulesFault(path, 'a mill is made of own tokens alone.');
  });
}

/** Whether the goal asks only for pieces to be somewhere, so that no enemy move can complete it by taking one away. */
function asksOnlyForPresence(goal: PieceGoal): boolean {
  if (goal.field.if !== undefined) return false;
  return (
    goal.kind === 'connect' ||
    (goal.kind === 'reach' && goal.count !== 'all') ||
    (goal.kind === 'patterns' && goal.patterns.every(isOwnOnly))
  );
}

/**
 * Each player's goals, with gaps for the other's. Where one player's goal is followed by a like goal of the other, they
 * share a place, so that players whose goals mirror each other count as alike. That is right only if no move can bring the
 * opponent nearer to a goal, since both could otherwise reach theirs at once.
 */
export function pairedGoals(
  goals: readonly (readonly (PieceGoal | undefined)[])[],
): (PieceGoal | undefined)[][] {
  const places: (PieceGoal | undefined)[][] = [];
  goals[0].forEach((_, i) => {
    const [place, previous] = [goals.map((list) => list[i]), places.at(-1)];
    const side = place.indexOf(undefined) === 0 ? 1 : 0;
    const [goal, partner] = [place[side], previous?.[1 - side]];
    const isPair = goal && partner && !place[1 - side] && !previous![side] && goal.result === partner.result;
    if (isPair && asksOnlyForPresence(goal) && asksOnlyForPresence(partner)) previous![side] = goal;
    else places.push(place);
  });
  return [0, 1].map((side) => places.map((place) => place[side]));
}

// The items of `goals`, as one player's goals in a ruleset.
import { counted } from '../../text/words.ts';
import { MAX_POINTS } from '../../program/limits.ts';
import { isOwnOnly } from '../../core/placement.ts';
import type { Count, PieceGoal } from '../pieces/ruleset.ts';
import { pointsAt } from './compile-actions.ts';
import { compileGoal } from './compile-goals.ts';
import { RulesFault, soleKey, type Path } from './fault.ts';
import { ownTypes, piecesAt, type KindScope } from './kinds.ts';
import { regionPhrase, piecePhrase, withArticle } from './phrases.ts';
import type { GoalField } from './schema.ts';

export const GOAL_KEYS = [
  'line',
  'square',
  'shape',
  'pattern',
  'enclosed',
  'connect',
  'fewer',
  'reach',
  'lost',
  'majority',
] as const;

const UNBOUNDED = 100 * MAX_POINTS;

function reachCounts(
  scope: KindScope,
  types: Count['types'],
  { reach, count = 1 }: GoalField,
  path: Path,
): Count[] {
  const points = pointsAt(scope, reach, [...path, 'reach']);
  const there: Count = { types, points, withHand: false, bounds: [count === 'all' ? 1 : count, UNBOUNDED] };
  const elsewhere = new Set([...scope.inPlay].filter((point) => !points.has(point)));
  return count === 'all' ? [there, { types, points: elsewhere, withHand: true, bounds: [0, 0] }] : [there];
}

/** Not for a majority, which is counted only at the end. */
export function compilePieceGoal(
  scope: KindScope,
  field: GoalField,
  path: Path,
  budget: { patterns: number },
): PieceGoal {
  const kind = soleKey(field, GOAL_KEYS, path, 'a goal');
  const refuse = (key: string, reason: string): never => {
    throw new RulesFault([...path, key], reason, true);
  };
  const { secure = false, after = secure ? 'own' : 'any', name, piece, count = 1, lost } = field;
  if (field.count !== undefined && kind !== 'reach') refuse('count', 'only reach takes count.');
  if (field.along !== undefined && kind !== 'line' && kind !== 'enclosed')
    refuse('along', 'only line and enclosed take along.');
  if (piece !== undefined && lost !== undefined) refuse('piece', 'lost itself says which pieces it means.');
  if (secure && after !== 'own') refuse('after', "a secure goal is tested after its holder's own move.");
  if (scope.impartial && after === 'enemy')
    refuse('after', 'with shared pieces, the player who moved holds every goal.');
  const which = lost ?? piece;
  const types =
    which === undefined ? ownTypes(scope) : piecesAt(scope, which, [...path, lost ? 'lost' : 'piece'], true);
  const noun = which === undefined ? 'piece' : piecePhrase(which);
  const common = { after, secure, types } as const;
  if (kind === 'reach') {
    const pieces =
      count === 'all' ? `every ${noun}` : count === 1 ? withArticle(noun) : `${count} of the kind ${noun}`;
    const phrase =
      name ??
      `${which === undefined && typeof count === 'number' && count > 1 ? counted(count, noun) : pieces} on ${regionPhrase(field.reach!)}`;
    return {
      ...common,
      kind: 'counts',
      result: field.result ?? 'win',
      phrase,
      counts: reachCounts(scope, types, field, path),
    };
  }
  if (kind === 'lost' || kind === 'fewer') {
    const { fewer = 1 } = field;
    const few = which === undefined ? counted(fewer, noun) : `${fewer} of the kind ${noun}`;
    const phrase = name ?? (fewer === 1 ? `no ${noun} left` : `fewer than ${few}`);
    const counts: Count[] = [
      { types, points: scope.inPlay, withHand: kind === 'fewer', bounds: [0, fewer - 1] },
    ];
    return { ...common, kind: 'counts', result: field.result ?? 'loss', phrase, counts };
  }
  const goal = compileGoal(scope.board, field, path, budget);
  const phrase = name ?? (which === undefined ? goal.phrase : `${goal.phrase} of the kind ${noun}`);
  if (goal.kind === 'connections') return { ...goal, ...common, phrase };
  if (goal.kind !== 'patterns') throw new RulesFault(path, 'a goal needs a formation.');
  const isInPlay = (point: number): boolean => scope.inPlay.has(point);
  const patterns = goal.patterns
    .map((pattern) => (kind === 'enclosed' ? { ...pattern, enemy: pattern.enemy.filter(isInPlay) } : pattern))
    .filter(({ own, enemy, empty }) => [...own, ...enemy, ...empty].every(isInPlay));
  return { ...goal, ...common, phrase, patterns };
}

/** Whether the goal asks only for pieces to be somewhere, so that no enemy move can complete it by taking one away. */
function asksOnlyForPresence(goal: PieceGoal): boolean {
  if (goal.kind === 'counts') return goal.counts.every(({ bounds }) => bounds[1] === UNBOUNDED);
  return goal.kind === 'connections' || goal.patterns.every(isOwnOnly);
}

/**
 * Each player's goals, with gaps for the other's. Where one player's goal is followed by a like goal of the other, they
 * share a place, so that players whose goals mirror each other count as alike.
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

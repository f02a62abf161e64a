// The order in which turns are listed: by rule, origin, direction, distance and promotion. Moves that would be written alike
// are numbered in this order, and a table of format `explored 1` has its positions in the order in which it finds them.
import { rayRelation } from '../../program/geometry.ts';
import type { Step, Turn } from '../../program/interpreter.ts';
import { MAX_POINTS } from '../../program/limits.ts';
import { firstPoint, has, sizeOf } from '../../program/point-set.ts';
import type { Action, Ruleset } from '../ruleset.ts';

/** The number of the direction in which an action leads from one point to another, or -1. */
function directionBetween({ way, directions, distance }: Action, origin: number, target: number): number {
  const reach = way === 'slide' ? distance[1] : MAX_POINTS;
  return directions.findIndex((next) => {
    const steps = rayRelation(next)[origin].indexOf(target);
    return steps >= 0 && steps < reach;
  });
}

function rankOf(
  { types }: Ruleset,
  action: Action | undefined,
  { note, from, to, direction: taken }: Step,
): number[] {
  const origin = firstPoint(from);
  if (note.does === 'remove' || !action) return [note.rule, origin];
  const target = firstPoint(to);
  const size = sizeOf(to);
  const shape = action.placements?.findIndex(
    (points) => points.length === size && points.every((point) => has(to, point)),
  );
  if (note.does === 'drop') return [note.rule, note.types[0], shape ?? target];
  const direction = taken
    ? action.directions.indexOf(taken)
    : origin < 0
      ? -1
      : directionBetween(action, origin, target);
  const ray = origin < 0 || direction < 0 ? undefined : rayRelation(action.directions[direction])[origin];
  const distance = size === 0 ? MAX_POINTS : (ray?.indexOf(target) ?? shape ?? target);
  const choices = types[action.lands ?? note.types[0]]?.promotion?.to;
  return [note.rule, origin, direction, distance, choices?.indexOf(note.promotedTo!) ?? -1];
}

function compareRanks(first: readonly number[], second: readonly number[]): number {
  for (let at = 0; at < first.length && at < second.length; at++)
    if (first[at] !== second[at]) return first[at] - second[at];
  return second.length - first.length;
}

/** `actions` are the player's, by the number of their rule. A turn comes after those that go on from it. */
export function inListedOrder(rules: Ruleset, actions: readonly Action[], turns: readonly Turn[]): Turn[] {
  function rankUpTo(step: Step | undefined): number[] {
    if (!step) return [];
    const rank = rankOf(rules, actions[step.note.rule], step);
    return step.previous ? rankUpTo(step.previous).concat(rank) : rank;
  }
  return turns
    .map((turn) => ({ turn, rank: rankUpTo(turn.lastStep) }))
    .sort((first, second) => compareRanks(first.rank, second.rank))
    .map(({ turn }) => turn);
}

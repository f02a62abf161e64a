// The order in which turns are listed: by rule, origin, direction, distance and promotion. Moves that would be written alike
// are numbered in this order, and a table of format `explored 1` has its positions in the order in which it finds them.
import { rayRelation } from '../../program/geometry.ts';
import { stepsOf, type Step, type Turn } from '../../program/interpreter.ts';
import { MAX_POINTS } from '../../program/limits.ts';
import { has, pointsOf } from '../../program/point-set.ts';
import type { Action, Ruleset } from '../ruleset.ts';

function rankOf(
  { types }: Ruleset,
  action: Action | undefined,
  { note, from, to, direction: taken }: Step,
): number[] {
  const [[origin = -1], targets] = [pointsOf(from), pointsOf(to)];
  if (note.does === 'remove' || !action) return [note.rule, origin];
  const shape = action.placements?.findIndex(
    (points) => points.length === targets.length && points.every((point) => has(to, point)),
  );
  if (note.does === 'drop') return [note.rule, note.types[0], shape ?? targets[0]];
  const rays = origin < 0 ? [] : action.directions.map((next) => rayRelation(next)[origin]);
  const reach = action.way === 'slide' ? action.distance[1] : MAX_POINTS;
  const direction = taken
    ? action.directions.indexOf(taken)
    : rays.findIndex((ray) => ray.slice(0, reach).includes(targets[0]));
  const distance =
    targets.length === 0 ? MAX_POINTS : (rays[direction]?.indexOf(targets[0]) ?? shape ?? targets[0]);
  const choices = types[action.lands ?? note.types[0]]?.promotion?.to ?? [];
  return [note.rule, origin, direction, distance, choices.indexOf(note.promotedTo!)];
}

/** `actions` are the player's, by the number of their rule. A turn comes after those that go on from it. */
export function inListedOrder(rules: Ruleset, actions: readonly Action[], turns: readonly Turn[]): Turn[] {
  const ranked = turns.map((turn) => ({
    turn,
    rank: stepsOf(turn).flatMap((step) => rankOf(rules, actions[step.note.rule], step)),
  }));
  ranked.sort(({ rank: first }, { rank: second }) => {
    const at = first.findIndex((number, i) => number !== second[i]);
    return at < 0 || at >= second.length ? second.length - first.length : first[at] - second[at];
  });
  return ranked.map(({ turn }) => turn);
}

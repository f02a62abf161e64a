// Whole turns as text.
//
//   14-9      a move          14-9-2   the same piece goes on     14-9/3   a shot, or another action
//   C@5       a drop          1+2      a dropped shape            x5       a removal
//   2-1=Q     a promotion     3-off    off the board              e3h      a wall
//   5/2cw     a turned block  A@5>B    a piece handed over        pass, swap
import { memoised } from '../program/geometry.ts';
import { stepsOf, type Step, type Turn } from '../program/interpreter.ts';
import { pointsOf, type PointSet } from '../program/point-set.ts';
import { keyOf } from '../program/position.ts';
import type { Position } from '../program/program.ts';
import { wallName } from './diagram.ts';
import type { LoweredRules } from './lowered.ts';
import type { Action } from './ruleset.ts';

export interface NamedTurn {
  readonly text: string;
  readonly steps: readonly Step[];
  readonly position: Position;
}

/** Whether a drop must say what it drops. */
const dropsSeveralTypes = memoised(
  (actions: readonly Action[]) =>
    new Set(actions.flatMap(({ way, actors }) => (way === 'drop' ? actors : []))).size > 1,
);

function stepText(
  { rules: { layout, types }, actions }: LoweredRules,
  { note, from, to, after, previous }: Step,
): string {
  function name(set: PointSet): string {
    const points = pointsOf(set);
    return wallName(layout, points) ?? (points.map((point) => layout.points[point].name).join('+') || 'off');
  }
  const { does, label = '' } = note;
  const separator = previous ? '/' : '';
  if (does === 'pass' || does === 'swap') return does;
  if (does === 'remove') return `x${name(from)}${label}`;
  if (does === 'other') return label.startsWith('>') ? label : separator + label;
  if (does === 'drop')
    return `${separator}${dropsSeveralTypes(actions[after.side]) ? `${types[note.types[0]].letter.toUpperCase()}@` : ''}${name(to)}${label}`;
  const goesOn =
    previous !== undefined &&
    previous.note.does !== 'shoot' &&
    pointsOf(previous.to)[0] === pointsOf(from)[0];
  const origin = goesOn
    ? does === 'shoot'
      ? '/'
      : '-'
    : `${separator}${name(from)}${does === 'shoot' ? '>' : '-'}`;
  return origin + name(to) + label;
}

/** Where different results would be written alike, the later ones are numbered: "3-4~2". */
export function namedTurns(lowered: LoweredRules, position: Position): NamedTurn[] {
  const results = new Map<string, string[]>();
  return lowered.turns(position).map((turn: Turn) => {
    const steps = stepsOf(turn);
    const text = steps.map((step) => stepText(lowered, step)).join('');
    const alike = [...new Set([...(results.get(text) ?? []), keyOf(turn.position)])];
    results.set(text, alike);
    const number = alike.indexOf(keyOf(turn.position)) + 1;
    return { steps, position: turn.position, text: number > 1 ? `${text}~${number}` : text };
  });
}

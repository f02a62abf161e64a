// Whole turns as text.
//
//   14-9      a move          14-9-2   the same piece goes on     14-9/3   a shot, or another action
//   C@5       a drop          1+2      a dropped shape            x5       a removal
//   2-1=Q     a promotion     3-off    off the board              e3h      a wall
//   19x26x17  captures        4        a column                   Nf3      SAN, where the rules file asks for these
//   5/2cw     a turned block  A@5>B    a piece handed over        pass, swap
//   7         a sowing
import { columnLabel } from '../core/places.ts';
import { memoised } from '../program/geometry.ts';
import { stepsOf, type Step, type Turn } from '../program/interpreter.ts';
import { pointsOf, type PointSet } from '../program/point-set.ts';
import { cellsOf, keyOf } from '../program/position.ts';
import type { Position } from '../program/program.ts';
import { wallName } from './diagram.ts';
import type { LoweredRules } from './lowered.ts';
import type { Action, MoveNames } from './ruleset.ts';
import { sanTexts } from './san.ts';

export interface NamedTurn {
  readonly text: string;
  /** The same by its points alone, with which typed points are compared. */
  readonly plain: string;
  readonly steps: readonly Step[];
  readonly position: Position;
}

/** Whether a drop must say what it drops. */
const dropsSeveralTypes = memoised(
  (actions: readonly Action[]) =>
    new Set(actions.flatMap(({ way, actors }) => (way === 'drop' ? actors : []))).size > 1,
);

function stepText(
  { rules: { types }, actions, program }: LoweredRules,
  { layout, moves }: MoveNames,
  start: Position,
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
  if (does === 'sow') return separator + name(from);
  if (does === 'pick') return separator + name(to) + label;
  if (does === 'other') return label.startsWith('>') ? label : separator + label;
  const action = actions[after.side][note.rule];
  const isColumn = layout.naming === 'columns' && action.gravity && !action.placements;
  if (does === 'drop')
    return `${separator}${dropsSeveralTypes(actions[after.side]) ? `${types[note.types[0]].letter.toUpperCase()}@` : ''}${isColumn ? columnLabel(layout, pointsOf(to)[0] % layout.grid!.width) : name(to)}${label}`;
  const piecesIn = (position: Position): number =>
    cellsOf(program, position).filter((type) => types[type]).length;
  const captures = (): boolean =>
    action.effects.some((effect) => effect.does === 'capture' && effect.target === 'jumped') ||
    piecesIn(after) < piecesIn(previous?.after ?? start);
  const dash = moves === 'captures' && pointsOf(to).length > 0 && captures() ? 'x' : '-';
  const goesOn =
    previous !== undefined &&
    previous.note.does !== 'shoot' &&
    pointsOf(previous.to)[0] === pointsOf(from)[0];
  const origin = goesOn
    ? does === 'shoot'
      ? '/'
      : dash
    : `${separator}${name(from)}${does === 'shoot' ? '>' : dash}`;
  return origin + name(to) + label;
}

/** Where different results would be written alike, the later ones are numbered: "3-4~2". */
function toldApart(texts: readonly string[], turns: readonly { position: Position }[]): string[] {
  const results = new Map<string, string[]>();
  return texts.map((text, index) => {
    const key = keyOf(turns[index].position);
    const alike = [...new Set([...(results.get(text) ?? []), key])];
    results.set(text, alike);
    return alike[0] === key ? text : `${text}~${alike.indexOf(key) + 1}`;
  });
}

export function namedTurns(lowered: LoweredRules, names: MoveNames, from: Position): NamedTurn[] {
  const turns = lowered.turns(from).map((turn: Turn) => ({ steps: stepsOf(turn), position: turn.position }));
  const spelled = (how: MoveNames): string[] =>
    toldApart(
      turns.map(({ steps }) => steps.map((step) => stepText(lowered, how, from, step)).join('')),
      turns,
    );
  const { layout, moves } = names;
  const plain = spelled({
    layout: layout.naming === 'columns' ? lowered.rules.layout : layout,
    moves: 'plain',
  });
  const texts =
    moves === 'san'
      ? toldApart(
          sanTexts(lowered, from, turns).map((text, index) => text ?? plain[index]),
          turns,
        )
      : moves === 'captures' || layout.naming === 'columns'
        ? spelled(names)
        : plain;
  return turns.map((turn, index) => ({ ...turn, text: texts[index], plain: plain[index] }));
}

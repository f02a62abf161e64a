// Moves on a board. A value shows in the colour, in the badge's shape and in its sign, so grey print loses nothing.
import type { Gesture, Piece } from '../core/diagram.ts';
import type { Value } from '../core/value.ts';
import { paint } from './colours.ts';
import type { BoardGeometry } from './geometry.ts';
import { arrowhead, box, circle, element, line, text, textWidth, tooltip, toward, type Spot } from './svg.ts';

export interface DrawnMove extends Gesture {
  /** For the player who makes it. A move without one is a plain arrow or ring. */
  readonly value?: Value;
  /** Shown on hovering. */
  readonly note?: string;
}

/** "+13" wins in 13 plies, "−12" loses in 12, and "=" draws. A sign alone is a result whose distance is unknown. With a score, the number is the margin. */
export function badgeText({ value, plies, margin }: Value): string {
  return value === 'draw'
    ? '='
    : `${value === 'win' ? '+' : '−'}${margin ? Math.abs(margin) : (plies ?? '')}`;
}

/** A win is solid and round, a draw is pale, and a loss is hollow and square. */
export function badge(centre: Spot, value: Value, height: number, label = badgeText(value)): string {
  const size = 0.68 * height;
  const width = Math.max(height, textWidth(label, size) + 0.3 * height);
  const outcome = value.value;
  const fill = ({ win: 'win', draw: 'draw-tint', loss: 'paper' } as const)[outcome];
  const rx = height * (outcome === 'loss' ? 0.1 : 0.5);
  return (
    box(centre, width, height, { rx, ...paint(fill, outcome, 1.2) }) +
    text(centre, label, { size, bold: true, colour: outcome === 'win' ? 'paper' : outcome })
  );
}

function plainMove(from: Spot | undefined, to: Spot, pitch: number): string {
  if (!from) return circle(to, 0.31 * pitch, paint(undefined, 'blue', 4));
  const tip = toward(to, from, 0.2 * pitch);
  const shaft = line(
    toward(from, to, 0.2 * pitch),
    toward(tip, from, 0.2 * pitch),
    paint(undefined, 'blue', 4),
  );
  return shaft + arrowhead(from, tip, 0.24 * pitch, 'blue');
}

/** The shaft, and the badge to be drawn above all shafts. */
function moveLayers(
  { from, to, value, note }: DrawnMove,
  { centres, pitch }: BoardGeometry,
  isAlone: boolean,
  piece: Piece | undefined,
): [string, string] {
  const [origin, target] = [from === undefined || from === to ? undefined : centres[from], centres[to!]];
  const noted = (markup: string): string => element('g', {}, tooltip(note), markup);
  if (!value) return ['', noted(plainMove(origin, target, pitch))];
  // The number on a pile must stay in sight.
  if (!origin && /^\d+$/.test(piece?.mark ?? ''))
    return [
      '',
      noted(badge({ x: target.x + 0.26 * pitch, y: target.y + 0.29 * pitch }, value, 0.24 * pitch)),
    ];
  if (!origin) return ['', noted(badge(target, value, 0.38 * pitch))];
  // Several moves into one point come from different sides, so each badge stands off toward its origin.
  const [across, down] = [Math.abs(origin.x - target.x), Math.abs(origin.y - target.y)];
  const standOff = isAlone ? 0 : (0.29 * pitch * Math.hypot(across, down)) / Math.max(across, down);
  const spot = toward(target, origin, standOff);
  const shaft = line(toward(origin, target, 0.33 * pitch), spot, {
    ...paint(undefined, value.value, value.value === 'win' ? 2.6 : 1.4),
    'stroke-dasharray': value.value === 'loss' ? '3 2' : undefined,
  });
  return [shaft, noted(badge(spot, value, (isAlone ? 0.32 : 0.24) * pitch))];
}

/**
 * Of moves between the same two points, such as those that differ in what they capture, the first is drawn. A badge
 * stands aside for a piece among the `contents`.
 */
export function movesMarkup(
  moves: readonly DrawnMove[],
  geometry: BoardGeometry,
  contents: readonly (Piece | undefined)[] = [],
): string {
  const distinct = new Map<string, DrawnMove>();
  for (const move of moves) {
    const key = `${move.from} ${move.to} ${!move.value}`;
    if (move.to !== undefined && !distinct.has(key)) distinct.set(key, move);
  }
  const drawn = [...distinct.values()].reverse();
  const isAlone = (move: DrawnMove): boolean =>
    !contents[move.to!] && !drawn.some((other) => other !== move && other.value && other.to === move.to);
  const layers = drawn.map((move) => moveLayers(move, geometry, isAlone(move), contents[move.to!]));
  return [...layers.map(([shaft]) => shaft), ...layers.map(([, top]) => top)].join('');
}

import type { Gesture, Piece } from '../../core/diagram.ts';
import type { Game } from '../../core/game.ts';
import type { Value } from '../../core/value.ts';

export type Contents = readonly (Piece | undefined)[];

/** It has a gesture only if it is a drop or a step, which a mark or an arrow can show. */
export interface LegalMove extends Gesture {
  readonly move: string;
  /** The points to tap in order to make it. */
  readonly points: readonly number[];
  /** The position and the board after it. */
  readonly position: string;
  readonly contents: Contents;
  /** For the player who chooses it. */
  readonly value?: Value;
}

function isDropOrStep({ from, to }: Gesture, before: Contents, after: Contents): boolean {
  if (to === undefined || from === undefined) return to !== undefined;
  return after[from] === undefined && after[to] !== undefined && after[to].owner === before[from]?.owner;
}

/** A piece that covers several points is tapped out whole, along with whatever else changes. */
function pointsOfShape({ from, to }: Gesture, before: Contents, after: Contents): number[] {
  const shape = from !== undefined && to !== undefined && after[from] === after[to] ? after[to] : undefined;
  if (!shape && to !== undefined) return [from!, to];
  return after.flatMap((piece, point) => {
    const isOtherChange =
      piece !== before[point] && (!shape || before[point] !== shape || piece !== undefined);
    return (shape && piece === shape) || isOtherChange ? [point] : [];
  });
}

export function legalMove<P>({ notation, diagram }: Game<P>, from: P, to: P): LegalMove {
  const named = { move: notation.formatMove(from, to), position: notation.format(to) };
  if (!diagram) return { ...named, points: [], contents: [] };
  const [gesture, before, contents] = [
    diagram.gesture(from, to),
    diagram.contents(from),
    diagram.contents(to),
  ];
  if (!isDropOrStep(gesture, before, contents))
    return { ...named, contents, points: pointsOfShape(gesture, before, contents) };
  const points = [gesture.from, gesture.to, gesture.removed].filter((point) => point !== undefined);
  return { ...named, ...gesture, contents, points };
}

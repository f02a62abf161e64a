// From taps on points to a move. The points of a move may be tapped in any order.
import type { Layout } from '../../core/diagram.ts';
import type { Contents, LegalMove } from '../worker/situation.ts';

export interface Narrowing {
  readonly taps: readonly number[];
  /** The moves that touch every tapped point. */
  readonly candidates: readonly LegalMove[];
  /** Those of them that touch no other. */
  readonly complete: readonly LegalMove[];
}

export function narrow(moves: readonly LegalMove[], taps: readonly number[]): Narrowing {
  const candidates = moves.filter((move) => taps.every((point) => move.points.includes(point)));
  const complete = candidates.filter((move) => move.points.every((point) => taps.includes(point)));
  return { taps, candidates, complete: taps.length === 0 ? [] : complete };
}

/** A second tap takes a point back, and one that fits no move with the earlier taps begins anew. */
export function afterTap(moves: readonly LegalMove[], taps: readonly number[], point: number): Narrowing {
  const attempts = taps.includes(point)
    ? [taps.filter((other) => other !== point)]
    : [[...taps, point], [point]];
  const narrowings = attempts.map((attempt) => narrow(moves, attempt));
  return narrowings.find(({ candidates }) => candidates.length > 0) ?? narrow(moves, []);
}

/** The move that the taps have settled on. Picking up a piece settles nothing, even if it has only one move. */
export function settledMove({ taps, candidates, complete }: Narrowing): LegalMove | undefined {
  if (candidates.length !== 1) return undefined;
  const [move] = candidates;
  return complete.length === 1 || (move.to !== undefined && taps.includes(move.to)) ? move : undefined;
}

/** Where tokens fall, a tap on an empty cell means the cell in which a token would land. */
export function landingPoint(
  { grid }: Layout,
  moves: readonly LegalMove[],
  before: Contents,
  point: number,
): number {
  if (!grid || before[point] || moves.some(({ from }) => from !== undefined)) return point;
  const inColumn = moves.filter(({ to }) => to !== undefined && to % grid.width === point % grid.width);
  return inColumn.length === 1 && inColumn[0].to! > point ? inColumn[0].to! : point;
}

import { otherPlayer, type Player } from '../../core/value.ts';
import type { Rules } from './model.ts';
import type { Gesture } from '../../core/diagram.ts';
import { difference, pointsOf, setOf, type PointSet } from '../../program/point-set.ts';

/**
 * A position of a rules-file game, seen from the player to move. With shared tokens `side` is always 0, and
 * every token and the whole stock are the mover's.
 */
export interface Position {
  readonly side: Player;
  readonly mover: PointSet;
  readonly opponent: PointSet;
  readonly moverHand: number;
  readonly opponentHand: number;
}

export function startOf({ layout, sides: [first, second] }: Rules): Position {
  const [mover, opponent] = [first, second].map(({ setup }) => setOf(layout.points.length, setup));
  return { side: 0, mover, opponent, moverHand: first.hand, opponentHand: second.hand };
}

/** The position after the mover has left these two sets and this many tokens in hand. */
export function handOver(
  shared: boolean,
  before: Position,
  own: PointSet,
  enemy: PointSet,
  hand: number,
): Position {
  if (shared) return { side: 0, mover: own, opponent: enemy, moverHand: hand, opponentHand: 0 };
  return {
    side: otherPlayer(before.side),
    mover: enemy,
    opponent: own,
    moverHand: before.opponentHand,
    opponentHand: hand,
  };
}

/** The first player's tokens and the second's. */
export function tokensOf({ side, mover, opponent }: Position): [PointSet, PointSet] {
  return side === 0 ? [mover, opponent] : [opponent, mover];
}

/** The first player's hand and the second's. */
export function handsOf({
  side,
  moverHand,
  opponentHand,
}: Pick<Position, 'side' | 'moverHand' | 'opponentHand'>): [number, number] {
  return side === 0 ? [moverHand, opponentHand] : [opponentHand, moverHand];
}

export function gestureOf({ shared }: Rules, before: Position, after: Position): Gesture {
  const [own, enemy] = shared ? [after.mover, after.opponent] : [after.opponent, after.mover];
  return {
    from: pointsOf(difference(before.mover, own)).at(0),
    to: pointsOf(difference(own, before.mover)).at(0),
    removed: pointsOf(difference(before.opponent, enemy)).at(0),
  };
}

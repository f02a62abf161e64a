// The way between the positions of a game of tokens and those of its Program.
import { setOf, sizeOf } from '../../program/point-set.ts';
import type { Position as ProgramPosition } from '../../program/program.ts';
import type { Rules } from '../../spaces/tokens/model.ts';
import { handsOf, tokensOf, type Position } from '../../spaces/tokens/position.ts';
import type { LoweredRules } from '../lowered.ts';
import { OPENING_PLIES } from '../ruleset.ts';

export interface Translation {
  translate(position: Position): ProgramPosition;
  restore(position: ProgramPosition): Position;
}

export function translationOf(
  { sides, shared, layout }: Rules,
  { program: { start } }: LoweredRules,
): Translation {
  const none = setOf(layout.points.length, []);
  /** An unlimited hand is a stock, which the Program does not count. */
  const isCounted = (player: number): boolean => start.hands[player] > 0;
  return {
    translate(position) {
      const hands = handsOf(position);
      const isOpening = hands[0] === sides[0].hand && hands[1] === sides[1].hand;
      return {
        side: position.side,
        sets: shared ? [position.mover] : tokensOf(position),
        hands: start.hands.map((_, player) => (isCounted(player) ? hands[player] : 0)),
        counters: start.counters.map(() => (isOpening ? position.side : OPENING_PLIES)),
      };
    },
    restore({ side, sets, hands }) {
      const handOf = (player: number): number =>
        isCounted(player) || sides[player].hand === 0
          ? (hands[player] ?? 0)
          : sides[player].hand + sides[player].setup.length - sizeOf(sets[player]);
      return {
        side,
        mover: sets[side],
        opponent: sets[1 - side] ?? none,
        moverHand: handOf(side),
        opponentHand: handOf(1 - side),
      };
    },
  };
}

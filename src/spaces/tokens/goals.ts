// Whether a position is over, and whether it can exist.
//
// After each move the goals are tested in order, each first for the player who moved and then for the other.
// A goal that depends on its holder's tokens alone cannot be completed by the opponent, so a position in
// which the player to move holds one is impossible: the game ended a ply earlier.
import { dependsOnHolderAlone, type Connection, type Goal } from '../../core/placement.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { patternMatcher } from '../../program/patterns.ts';
import type { Rules } from './model.ts';
import { lowestBit, setOf, sizeOf, WORD_BITS, wordsFor, type PointSet } from '../../program/point-set.ts';
import type { Position } from './position.ts';

/** One question to ask of a position. */
export interface GoalTest {
  readonly goal: Goal;
  /** Whether it is asked of the player to move. If not, it is asked of the one who has just moved. */
  readonly ofMover: boolean;
}

/** The tests that end the game when `side` is to move, in order. */
export function endingTests({ sides, shared }: Rules, side: Player): GoalTest[] {
  if (shared) return sides[0].goals.map((goal) => ({ goal, ofMover: false }));
  return sides[side].goals.flatMap((moverGoal, i) => [
    { goal: sides[otherPlayer(side)].goals[i], ofMover: false },
    ...(dependsOnHolderAlone(moverGoal) ? [] : [{ goal: moverGoal, ofMover: true }]),
  ]);
}

/** The goals that `side` cannot hold when it is to move. */
export function impossibleGoals({ sides, shared }: Rules, side: Player): Goal[] {
  return shared ? [] : sides[side].goals.filter(dependsOnHolderAlone);
}

/** The outcome for the player to move when a test holds. */
export function outcomeOf({ goal, ofMover }: GoalTest): 'win' | 'loss' {
  return (goal.result === 'win') === ofMover ? 'win' : 'loss';
}

export type GoalMatcher = (own: PointSet, enemy: PointSet, hand: number) => boolean;

export function goalMatcher({ neighbours }: Rules, goal: Goal): GoalMatcher {
  if (goal.kind === 'fewer') return (own, _, hand) => sizeOf(own) + hand < goal.than;
  if (goal.kind === 'connections') return connectionMatcher(neighbours, goal.connections);
  const matches = patternMatcher(neighbours.length, goal.patterns);
  return (own, enemy) => matches(own, enemy);
}

export class GoalChecker {
  readonly #shared: boolean;
  readonly #endings: (GoalTest & { holds: GoalMatcher })[][];
  readonly #impossible: { goal: Goal; holds: GoalMatcher }[][];

  constructor(rules: Rules) {
    const goals = new Set(rules.sides.flatMap((side) => side.goals));
    const matchers = new Map([...goals].map((goal) => [goal, goalMatcher(rules, goal)]));
    const sides = [0, 1] as const;
    this.#shared = rules.shared;
    this.#endings = sides.map((side) =>
      endingTests(rules, side).map((test) => ({ ...test, holds: matchers.get(test.goal)! })),
    );
    this.#impossible = sides.map((side) =>
      impossibleGoals(rules, side).map((goal) => ({ goal, holds: matchers.get(goal)! })),
    );
  }

  /** The test that ends the game here, if one does. */
  endingTest({ side, mover, opponent, moverHand, opponentHand }: Position): GoalTest | undefined {
    for (const test of this.#endings[side]) {
      const holds =
        test.ofMover || this.#shared
          ? test.holds(mover, opponent, moverHand)
          : test.holds(opponent, mover, opponentHand);
      if (holds) return test;
    }
    return undefined;
  }

  /** The goal that makes this position impossible, if one does. */
  impossibleGoal({ side, mover, opponent, moverHand }: Position): Goal | undefined {
    for (const { goal, holds } of this.#impossible[side]) if (holds(mover, opponent, moverHand)) return goal;
    return undefined;
  }
}

/** Holds when own tokens make any of the connections. It floods outward from one end. */
function connectionMatcher(
  neighbours: readonly (readonly number[])[],
  connections: readonly Connection[],
): GoalMatcher {
  const boardSize = neighbours.length;
  const words = wordsFor(boardSize);
  const around = Int32Array.from(neighbours.flatMap((points) => setOf(boardSize, points)));
  const ends = connections.map(({ from, to }) => ({
    from: setOf(boardSize, from),
    to: setOf(boardSize, to),
  }));
  const [unreached, frontier] = [new Int32Array(words), new Int32Array(words)];
  const connects = (own: PointSet, from: PointSet, to: PointSet): boolean => {
    for (let word = 0; word < words; word++) {
      frontier[word] = own[word] & from[word];
      unreached[word] = own[word] & ~from[word];
    }
    for (let word = 0; word < words; word++) {
      if (frontier[word] === 0) continue;
      if ((frontier[word] & to[word]) !== 0) return true;
      const point = word * WORD_BITS + lowestBit(frontier[word]);
      frontier[word] &= frontier[word] - 1;
      for (let other = 0; other < words; other++) {
        const found = around[point * words + other] & unreached[other];
        frontier[other] |= found;
        unreached[other] ^= found;
      }
      word = -1;
    }
    return false;
  };
  return (own) => ends.some(({ from, to }) => connects(own, from, to));
}

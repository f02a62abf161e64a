// Whether a position is over, and whether it can exist.
//
// After each move the goals are tested in order, each first for the player who moved and then for the other.
// A goal that depends on its holder's tokens alone cannot be completed by the opponent, so a position in
// which the player to move holds one is impossible: the game ended a ply earlier.
import { otherPlayer, type Player } from '../core/game.ts';
import { connectionMatcher, patternMatcher } from './matcher.ts';
import type { Goal, Rules } from './model.ts';
import { isOwnOnly } from './patterns.ts';
import { sizeOf, type PointSet } from './point-set.ts';
import type { Position } from './position.ts';

export function dependsOnHolderAlone(goal: Goal): boolean {
  return goal.kind === 'connections' || (goal.kind === 'patterns' && goal.patterns.every(isOwnOnly));
}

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
  return goal.kind === 'patterns'
    ? patternMatcher(neighbours.length, goal.patterns)
    : connectionMatcher(neighbours, goal.connections);
}

export class Referee {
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
  verdict({ side, mover, opponent, moverHand, opponentHand }: Position): GoalTest | undefined {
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
  objection({ side, mover, opponent, moverHand }: Position): Goal | undefined {
    for (const { goal, holds } of this.#impossible[side]) if (holds(mover, opponent, moverHand)) return goal;
    return undefined;
  }
}

// The plain move generator of a rules-file game. The fast engines share none of it but the rules.
import { otherPlayer, type Player } from '../../core/value.ts';
import { patternMatcher, type Matcher } from '../../program/patterns.ts';
import type { GoalChecker } from './goals.ts';
import type { Rules } from './model.ts';
import { has, pointsOf, sizeOf, toggled, type PointSet } from '../../program/point-set.ts';
import { handOver, type Position } from './position.ts';
import { bannedPoints, isUnconditional, Mills, stepsOf } from './steps.ts';

interface ReadyStep {
  readonly from: number;
  readonly to: number;
  readonly holds: Matcher | undefined;
}

/** The steps that leave each point, and those that reach it. */
interface StepLists {
  readonly leaving: ReadyStep[][];
  readonly reaching: ReadyStep[][];
}

export class MoveGenerator {
  readonly #rules: Rules;
  readonly #checker: GoalChecker;
  readonly #mills: Mills | undefined;
  /** By side and number of tokens, made when first needed. */
  readonly #steps: [StepLists[], StepLists[]] = [[], []];

  constructor(rules: Rules, checker: GoalChecker) {
    this.#rules = rules;
    this.#checker = checker;
    this.#mills = rules.mills.length > 0 ? new Mills(rules) : undefined;
  }

  #listSteps(side: Player, tokens: number): StepLists {
    const { neighbours } = this.#rules;
    const lists: StepLists = { leaving: neighbours.map(() => []), reaching: neighbours.map(() => []) };
    for (const step of stepsOf(this.#rules, side, tokens)) {
      const { from, to, when } = step;
      const ready = {
        from,
        to,
        holds: isUnconditional(step) ? undefined : patternMatcher(neighbours.length, when),
      };
      lists.leaving[from].push(ready);
      lists.reaching[to].push(ready);
    }
    return lists;
  }

  stepLists(side: Player, tokens: number): StepLists {
    return (this.#steps[side][tokens] ??= this.#listSteps(side, tokens));
  }

  /** The enemy tokens among which the mover must capture, after bringing a token to `to`. */
  #captures(own: PointSet, enemy: PointSet, to: number): number[] | undefined {
    return this.#mills?.includes(own, to) && sizeOf(enemy) > 0 ? this.#mills.capturable(enemy) : undefined;
  }

  #add(moves: Position[], before: Position, own: PointSet, to: number, hand: number): void {
    const { shared } = this.#rules;
    const captures = this.#captures(own, before.opponent, to);
    if (!captures) moves.push(handOver(shared, before, own, before.opponent, hand));
    else
      for (const point of captures)
        moves.push(handOver(shared, before, own, toggled(before.opponent, point), hand));
  }

  #drops(position: Position): Position[] {
    const { side, mover, opponent, moverHand } = position;
    const { gravity, layout } = this.#rules;
    const size = layout.points.length;
    const banned = bannedPoints(this.#rules, side, moverHand);
    const moves: Position[] = [];
    for (let to = 0; to < size; to++) {
      if (has(mover, to) || has(opponent, to) || (banned.length > 0 && banned.includes(to))) continue;
      const below = gravity ? to + layout.grid!.width : size;
      if (below < size && !has(mover, below) && !has(opponent, below)) continue;
      this.#add(moves, position, toggled(mover, to), to, moverHand - 1);
    }
    return moves;
  }

  moves(position: Position): Position[] {
    if (this.#checker.endingTest(position)) return [];
    if (position.moverHand > 0) return this.#drops(position);
    const { side, mover, opponent } = position;
    const tokens = pointsOf(mover);
    const { leaving } = this.stepLists(side, tokens.length);
    const moves: Position[] = [];
    for (const from of tokens) {
      for (const { to, holds } of leaving[from]) {
        if (has(mover, to) || has(opponent, to) || holds?.(mover, opponent) === false) continue;
        this.#add(moves, position, toggled(mover, from, to), to, 0);
      }
    }
    return moves;
  }

  /** The positions from which a step without a capture leads here, once all tokens are dropped. */
  unmoves(position: Position): Position[] {
    if (position.moverHand + position.opponentHand > 0) return [];
    const { shared } = this.#rules;
    const side = shared ? 0 : otherPlayer(position.side);
    const [own, enemy] = shared ? [position.mover, position.opponent] : [position.opponent, position.mover];
    const tokens = pointsOf(own);
    const { reaching } = this.stepLists(side, tokens.length);
    const unmoves: Position[] = [];
    for (const to of tokens) {
      if (this.#captures(own, enemy, to)) continue;
      for (const { from, holds } of reaching[to]) {
        if (has(own, from) || has(enemy, from)) continue;
        const before = {
          side,
          mover: toggled(own, to, from),
          opponent: enemy,
          moverHand: 0,
          opponentHand: 0,
        };
        if (holds?.(before.mover, enemy) !== false && !this.#checker.endingTest(before)) unmoves.push(before);
      }
    }
    return unmoves;
  }
}

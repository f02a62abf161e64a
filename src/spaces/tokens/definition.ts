// The text from which a tier's fingerprint is made. It holds what the tier's index and values depend on and
// nothing else, so that variants share every tier that they can. Changing it orphans stored tables.
import type { Goal } from '../../core/placement.ts';
import type { Player } from '../../core/value.ts';
import { endingTests, impossibleGoals, outcomeOf } from './goals.ts';
import type { Layer } from './layers.ts';
import type { Rules } from './model.ts';
import { patternKey, pointsKey } from '../../program/patterns.ts';
import { bannedPoints, isDictated, stepsOf } from './steps.ts';
import type { Scheme } from './arrangements.ts';

const VERSION = 'rules 1';

export class Definitions {
  readonly #rules: Rules;
  readonly #scheme: Scheme;
  readonly #isAlike: boolean;
  readonly #goalTexts = new Map<Goal, string>();

  constructor(rules: Rules, scheme: Scheme, isAlike: boolean) {
    this.#rules = rules;
    this.#scheme = scheme;
    this.#isAlike = isAlike;
  }

  #spellOut(goal: Goal): string {
    if (goal.kind === 'fewer') return `fewer ${goal.than}`;
    if (goal.kind === 'patterns')
      return goal.patterns
        .map((pattern) => patternKey(pattern))
        .sort()
        .join(' ');
    const ends = goal.connections.map(({ from, to }) => `${pointsKey(from)}-${pointsKey(to)}`);
    return `connect ${ends.join(' ')} over ${this.#rules.neighbours.join(' ')}`;
  }

  #goal(goal: Goal): string {
    if (!this.#goalTexts.has(goal)) this.#goalTexts.set(goal, this.#spellOut(goal));
    return this.#goalTexts.get(goal)!;
  }

  #moves(side: Player, { mover, moverHand }: Layer): string {
    const rules = this.#rules;
    if (moverHand > 0)
      return `drop ${isDictated(rules, side, moverHand) ? 'dictated' : 'free'} not ${pointsKey(bannedPoints(rules, side, moverHand))}`;
    const steps = stepsOf(rules, side, mover).map(
      ({ from, to, when }) =>
        `${from}>${to}:${when
          .map((pattern) => patternKey(pattern))
          .sort()
          .join('|')}`,
    );
    return `step ${steps.join(' ')}`;
  }

  #layer(layer: Layer): string[] {
    const { side, mover, opponent, moverHand, opponentHand } = layer;
    return [
      `layer ${this.#isAlike ? 'either' : side} ${mover}+${moverHand} ${opponent}+${opponentHand}`,
      ...impossibleGoals(this.#rules, side).map((goal) => `impossible ${this.#goal(goal)}`),
      ...endingTests(this.#rules, side).map(
        (test) => `${outcomeOf(test)} if ${test.ofMover ? 'mover' : 'opponent'} ${this.#goal(test.goal)}`,
      ),
      layer.quiet ? this.#moves(side, layer) : 'no move',
    ];
  }

  of(layers: readonly Layer[], isNormalPlay: boolean): string {
    const { layout, shared, gravity, mills, stuck, symmetries } = this.#rules;
    return [
      `${VERSION} ${this.#scheme} ${layout.points.length} points`,
      `shared ${shared} grundy ${isNormalPlay} gravity ${gravity ? layout.grid!.width : 0} stuck ${stuck}`,
      `symmetries ${symmetries.map(String).sort().join(' ')}`,
      `mills ${mills
        .map((mill) => pointsKey(mill))
        .sort()
        .join(' ')}`,
      ...layers.flatMap((layer) => this.#layer(layer)),
    ].join('\n');
  }
}

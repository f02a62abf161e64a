// Which moves of a game of identical tokens reset the clock of a quiet limit.
import type { Layer } from './layers.ts';
import type { Rules } from './model.ts';
import { oneWayTest } from '../../program/facts/one-way.ts';
import { gestureOf, type Position } from './position.ts';
import { stepsOf } from './steps.ts';

type OneWay = ReturnType<typeof oneWayTest>;

const known = new WeakMap<Rules, OneWay[]>();

/** For each side, which of its steps cannot be taken back. */
function oneWaySteps(rules: Rules): OneWay[] {
  if (!known.has(rules)) {
    const tests = rules.sides.map(({ movements }) => {
      const targets = rules.neighbours.map((): number[] => []);
      for (const { from, to } of movements.flatMap(({ steps }) => steps)) targets[from].push(to);
      return oneWayTest(targets);
    });
    known.set(rules, tests);
  }
  return known.get(rules)!;
}

/** For each of the steps of a layer's mover, whether it cannot be taken back. There are none while it drops. */
export function oneWayFlags(rules: Rules, { side, mover, moverHand, quiet }: Layer): boolean[] {
  const steps = quiet && moverHand === 0 ? stepsOf(rules, side, mover) : [];
  return steps.map(({ from, to }) => oneWaySteps(rules)[side](from, to));
}

export function resetsClock(rules: Rules, before: Position, after: Position): boolean {
  if (before.moverHand > 0) return true;
  const { from, to, removed } = gestureOf(rules, before, after);
  return removed !== undefined || oneWaySteps(rules)[before.side](from!, to!);
}

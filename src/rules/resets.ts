// Which moves of a game of identical tokens reset the clock of a quiet limit.
import { gestureOf } from './diagram.ts';
import type { Rules } from './model.ts';
import { oneWayTest } from './one-way.ts';
import type { Position } from './position.ts';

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

export function hasOneWaySteps(rules: Rules): boolean {
  return rules.sides.some(({ movements }, side) =>
    movements.some(({ steps }) => steps.some(({ from, to }) => oneWaySteps(rules)[side](from, to))),
  );
}

export function resetsClock(rules: Rules, before: Position, after: Position): boolean {
  if (before.moverHand > 0) return true;
  const { from, to, removed } = gestureOf(rules, before, after);
  return removed !== undefined || oneWaySteps(rules)[before.side](from!, to!);
}

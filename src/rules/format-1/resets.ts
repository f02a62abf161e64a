// Which turns reset the clock in the quiet-limit tables of format 1. It took a piece to go one step at a time along every
// direction of its actions, whatever their regions and distances.
import { changesBy } from '../../program/facts/material.ts';
import { reachCounts } from '../../program/facts/one-way.ts';
import { travelOf } from '../../program/facts/travel.ts';
import { relationOf, upTo, type Relation } from '../../program/geometry.ts';
import type { Program } from '../../program/program.ts';
import { effectsFrom } from '../../program/walk.ts';
import { withSequels, type Ruleset } from '../ruleset.ts';

function firstFormatSteps({ armies, layout: { points } }: Ruleset, type: number): Relation {
  const actions = armies
    .flatMap((army) => withSequels(army.actions))
    .filter(
      ({ way, actors, over, shoots }) =>
        way === 'shift' ||
        (way === 'push' && over.includes(type)) ||
        (way !== 'drop' && way !== 'remove' && !shoots && actors.includes(type)),
    );
  if (actions.some(({ way }) => way === 'shift' || way === 'fly'))
    return points.map(() => upTo(points.length));
  return relationOf(
    points.length,
    actions.flatMap(({ directions }) => directions),
  );
}

/** Whether one turn may take a piece of this type off one point and put another on any other point. */
function canBeReplaced({ sides }: Program, type: number): boolean {
  return sides.some(({ turn }) => {
    const effects = effectsFrom(turn);
    const changes = effects.flatMap(changesBy);
    return (
      effects.some(({ form }) => form === 'exchange') ||
      (changes.some(({ from, fromHand }) => from === type && !fromHand) &&
        changes.some(({ to, toHand }) => to === type && !toHand))
    );
  });
}

/** Whether format 1 and the Program's own clock regions agree on every turn. */
export function hasFirstFormatResets(rules: Ruleset, program: Program): boolean {
  return travelOf(program).every((steps, type) => {
    const [before, now] = [reachCounts(firstFormatSteps(rules, type)), reachCounts(steps)];
    if (canBeReplaced(program, type))
      return program.inPlay.every((a) =>
        program.inPlay.every((b) => (before[a] === before[b]) === (now[a] === now[b])),
      );
    return steps.every((targets, from) =>
      targets.every((to) => Math.sign(before[from] - before[to]) === Math.sign(now[from] - now[to])),
    );
  });
}

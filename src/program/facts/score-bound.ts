// How much can still be gained in a game for points.
import { FALSE, number, operation, points, seeds } from '../build.ts';
import type { NumberExpression, Program } from '../program.ts';
import { effectsFrom } from '../walk.ts';

/** A number such that the margin cannot differ from the present lead by more. Undefined if none is known. */
export function mostToGain({ sides, inPlay, counters, scoring }: Program): NumberExpression | undefined {
  const { banks, counts } = scoring!;
  const effects = sides.flatMap(({ turn }) => effectsFrom(turn));
  if (effects.some((effect) => effect.form === 'count up' && banks.includes(effect.counter)))
    return undefined;
  // A seed is either banked or left to be counted, so it is worth at most one point to a player.
  const ofSeeds = counters.some(({ point }) => point !== undefined) ? seeds(points(inPlay)) : FALSE;
  if (counts.every((count) => count.form === 'seeds' || count === FALSE)) return ofSeeds;
  if (counts.every((count) => count.form === 'count' && !count.weights))
    return operation(ofSeeds, '+', number(inPlay.length));
  return undefined;
}

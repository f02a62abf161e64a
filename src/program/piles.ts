// Piles of seeds, each of which is a counter that belongs to a point.
import type { CounterRules, Sowing } from './program.ts';

export interface Pile {
  readonly counter: number;
  readonly point: number;
}

export function pilesOf(counters: readonly CounterRules[]): Pile[] {
  return counters.flatMap(({ point }, counter) => (point === undefined ? [] : [{ counter, point }]));
}

/** How many seeds the game has. */
export function mostSeeds(counters: readonly CounterRules[]): number {
  return counters.find(({ point }) => point !== undefined)?.most ?? 0;
}

/** The counters that get a seed, in order, when so many are lifted from the pile `origin`. */
export function sownFrom({ track, skipsOrigin }: Sowing, origin: number, seeds: number): number[] {
  const at = track.indexOf(origin);
  const lap = [...track.slice(at + 1), ...track.slice(0, skipsOrigin ? at : at + 1)];
  return Array.from({ length: seeds }, (_, seed) => lap[seed % lap.length]);
}

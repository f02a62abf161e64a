// The built-in players as they act on the graph, where each picks uniformly among some of a node's arcs.
import { checkArguments, oneOf } from '../../core/arguments.ts';
import { NumberList, type Arcs } from './arcs.ts';
import { WINNER, type WinGraph } from './graph.ts';

export const WINNER_HABITS = ['outcome', 'distance'] as const;
export const DEFENDER_HABITS = ['longest', 'random'] as const;

export type WinnerHabit = (typeof WINNER_HABITS)[number];
export type DefenderHabit = (typeof DEFENDER_HABITS)[number];

export const HABITS = { winner: oneOf(WINNER_HABITS), defender: oneOf(DEFENDER_HABITS) };

/** The arcs that these players may take. */
export function playedArcs(
  { kinds, arcs, plies }: WinGraph,
  winner: WinnerHabit,
  defender: DefenderHabit,
): Arcs {
  checkArguments({ winner, defender }, HABITS);
  const first = new Uint32Array(kinds.length + 1);
  const to = new NumberList(arcs.to.length);
  for (let node = 0; node < kinds.length; node++) {
    const takesAny = kinds[node] === WINNER ? winner === 'outcome' && plies[node] > 1 : defender === 'random';
    for (let arc = arcs.first[node]; arc < arcs.first[node + 1]; arc++)
      if (takesAny || plies[arcs.to[arc]] === plies[node] - 1) to.push(arcs.to[arc]);
    first[node + 1] = to.length;
  }
  return { first, to: to.items() };
}

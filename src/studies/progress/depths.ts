import { groupedBy, type Arcs } from './arcs.ts';
import { WINNER } from './graph.ts';

function choicesAlternate(kinds: Uint8Array, { first, to }: Arcs): boolean {
  for (let node = 0; node < kinds.length; node++)
    for (let arc = first[node]; arc < first[node + 1]; arc++)
      if (kinds[to[arc]] === kinds[node]) return false;
  return true;
}

/** How many moves of its own the winner needs. With extra turns, a win of more plies can take fewer. */
export function depthsOf(kinds: Uint8Array, arcs: Arcs, plies: Uint32Array): Uint32Array {
  if (choicesAlternate(kinds, arcs))
    return plies.map((count, node) => (count + (kinds[node] === WINNER ? 1 : 0)) >>> 1);

  const { first, to } = arcs;
  const order = groupedBy(plies).to;
  // The plies are an upper bound, which each pass lowers.
  const depths = plies.slice();
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const node of order) {
      let [least, most] = [Infinity, 0];
      for (let arc = first[node]; arc < first[node + 1]; arc++) {
        least = Math.min(least, depths[to[arc]]);
        most = Math.max(most, depths[to[arc]]);
      }
      const depth = kinds[node] === WINNER ? least + 1 : most;
      hasChanged ||= depth !== depths[node];
      depths[node] = depth;
    }
  }
  return depths;
}

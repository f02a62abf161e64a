// Counting the paths of a diagram by their number of tokens, exactly, and finding the path of a given rank.
import type { Budget } from './budget.ts';

/**
 * For each level, two links for each of its nodes: without a token and with one. A link is a node of the next
 * level, or -1. Paths start at node 0 of the first level, and end at node 0 beyond the last.
 */
export type Paths = readonly Int32Array[];

/** Two digits and a carry add exactly in a double. */
const DIGIT_BITS = 52;
const BASE = 2 ** DIGIT_BITS;

/**
 * For each node of one level, how many paths to the end have each number of tokens.
 *
 *   counts   … │ least[n] tokens │ least[n] + 1 │ … │ …      a count has `places` digits, the lowest first
 *              ↑ starts[n]                          ↑ starts[n + 1]
 */
interface Tally {
  readonly places: number;
  readonly least: Int32Array;
  readonly starts: Int32Array;
  readonly counts: Float64Array;
}

/** Enough digits for the paths from any node. */
function placesFor(paths: Paths): number {
  let below = Float64Array.of(1);
  for (const links of paths.toReversed()) {
    const totals = new Float64Array(links.length / 2);
    for (let i = 0; i < links.length; i++) if (links[i] >= 0) totals[i >> 1] += below[links[i]];
    below = totals;
  }
  // Every node lies below the first, and no board has more sets than two to the number of its points.
  const bits = Math.min(Math.log2(1 + (below[0] ?? 0)), paths.length);
  return Math.ceil((bits + 1) / DIGIT_BITS);
}

/** An empty tally with room for the sizes that each node's children allow. */
function layOut(links: Int32Array, weight: number, below: Tally, budget: Budget): Tally {
  const least = new Int32Array(links.length / 2);
  const starts = new Int32Array(least.length + 1);
  for (let node = 0; node < least.length; node++) {
    let first = 2 ** 30;
    let end = 0;
    for (let token = 0; token < 2; token++) {
      const child = links[2 * node + token];
      const length = child < 0 ? 0 : below.starts[child + 1] - below.starts[child];
      if (length === 0) continue;
      first = Math.min(first, below.least[child] + token * weight);
      end = Math.max(end, below.least[child] + token * weight + length);
    }
    least[node] = first;
    starts[node + 1] = starts[node] + Math.max(0, end - first);
  }
  const digits = starts[least.length] * below.places;
  budget.expect(8 * digits);
  return { places: below.places, least, starts, counts: new Float64Array(digits) };
}

function tallyAbove(links: Int32Array, weight: number, below: Tally, budget: Budget): Tally {
  const tally = layOut(links, weight, below, budget);
  const { places, least, starts, counts } = tally;
  for (let link = 0; link < links.length; link++) {
    const child = links[link];
    if (child < 0) continue;
    let to = places * (starts[link >> 1] + below.least[child] + (link & 1) * weight - least[link >> 1]);
    // No count overflows its last digit, so a carry never spills into the next count.
    let carry = 0;
    for (let from = places * below.starts[child]; from < places * below.starts[child + 1]; from++, to++) {
      const sum = counts[to] + below.counts[from] + carry;
      carry = sum >= BASE ? 1 : 0;
      counts[to] = sum - carry * BASE;
    }
  }
  return tally;
}

/** The tallies from beyond the last level up to the first. A token counts `weights[level]` times, or once. */
function* talliesOf(paths: Paths, budget: Budget, weights?: readonly number[]): Generator<Tally> {
  const places = placesFor(paths);
  const counts = new Float64Array(places).fill(1, 0, 1);
  let tally: Tally = { places, least: Int32Array.of(0), starts: Int32Array.of(0, 1), counts };
  yield tally;
  for (let level = paths.length - 1; level >= 0; level--)
    yield (tally = tallyAbove(paths[level], weights?.[level] ?? 1, tally, budget));
}

function countIn({ places, least, starts, counts }: Tally, node: number, tokens: number): bigint {
  if (node < 0 || node >= least.length) return 0n;
  const at = starts[node] + tokens - least[node];
  if (at < starts[node] || at >= starts[node + 1]) return 0n;
  let count = 0n;
  for (let place = places - 1; place >= 0; place--)
    count = (count << BigInt(DIGIT_BITS)) + BigInt(counts[at * places + place]);
  return count;
}

/** How many paths have 0 tokens, 1 token, and so on up to the number of levels. */
export function countBySize(paths: Paths, budget: Budget, weights?: readonly number[]): bigint[] {
  let top!: Tally;
  for (const tally of talliesOf(paths, budget, weights)) top = tally;
  return Array.from({ length: paths.length + 1 }, (_, tokens) => countIn(top, 0, tokens));
}

/** A function that gives the levels with a token on the path of some rank among those of one size. */
export function pathFinder(paths: Paths, budget: Budget): (tokens: number, rank: bigint) => number[] {
  const tallies: Tally[] = [];
  for (const tally of talliesOf(paths, budget)) {
    budget.spend(tally.counts.byteLength);
    tallies.unshift(tally);
  }
  return (tokens, rank) => {
    const levels: number[] = [];
    let node = 0;
    paths.forEach((links, level) => {
      const withToken = countIn(tallies[level + 1], links[2 * node + 1], tokens - levels.length - 1);
      if (rank < withToken) levels.push(level);
      node = links[2 * node + (rank < withToken ? 1 : 0)];
      if (rank >= withToken) rank -= withToken;
    });
    return levels;
  };
}

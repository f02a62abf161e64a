// Counting the paths of a diagram by their number of tokens, exactly, and finding the path of a given rank.
import type { Permutation } from '../../../core/diagram.ts';
import type { Tick } from '../../../core/supervision.ts';
import { TupleSet } from '../../../graph/tuple-set.ts';
import type { CountMemory } from './budget.ts';

/**
 * For each level, two links for each of its nodes: without a token and with one. A link is a node of the next
 * level, or -1. Paths start at node 0 of the first level, and end at node 0 beyond the last.
 */
export type Paths = readonly Int32Array[];

/** Counts are written in digits of this many bits, so that two digits and a carry add exactly in a double. */
const DIGIT_BITS = 52;
const BASE = 2 ** DIGIT_BITS;

/**
 * For each node of one level, how many paths to the end have each number of tokens.
 *
 *   counts   … │ least[n] tokens │ least[n] + 1 │ … │ …      a count has `places` digits, the lowest first
 *              ↑ starts[n]                          ↑ starts[n + 1]
 */
interface PathTally {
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
function layOut(links: Int32Array, weight: number, below: PathTally, budget: CountMemory): PathTally {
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

function tallyAbove(links: Int32Array, weight: number, below: PathTally, budget: CountMemory): PathTally {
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
function* talliesOf(paths: Paths, budget: CountMemory, weights?: readonly number[]): Generator<PathTally> {
  const places = placesFor(paths);
  const counts = new Float64Array(places).fill(1, 0, 1);
  let tally: PathTally = { places, least: Int32Array.of(0), starts: Int32Array.of(0, 1), counts };
  yield tally;
  for (let level = paths.length - 1; level >= 0; level--)
    yield (tally = tallyAbove(paths[level], weights?.[level] ?? 1, tally, budget));
}

function countIn({ places, least, starts, counts }: PathTally, node: number, tokens: number): bigint {
  if (node < 0 || node >= least.length) return 0n;
  const at = starts[node] + tokens - least[node];
  if (at < starts[node] || at >= starts[node + 1]) return 0n;
  let count = 0n;
  for (let place = places - 1; place >= 0; place--)
    count = (count << BigInt(DIGIT_BITS)) + BigInt(counts[at * places + place]);
  return count;
}

/** How many paths have 0 tokens, 1 token, and so on up to the number of levels. */
function countBySize(paths: Paths, budget: CountMemory, weights?: readonly number[]): bigint[] {
  let top!: PathTally;
  for (const tally of talliesOf(paths, budget, weights)) top = tally;
  return Array.from({ length: paths.length + 1 }, (_, tokens) => countIn(top, 0, tokens));
}

/** A function that gives the levels with a token on the path of some rank among those of one size. */
export function pathFinder(paths: Paths, budget: CountMemory): (tokens: number, rank: bigint) => number[] {
  const tallies: PathTally[] = [];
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

// Classes by Burnside's lemma: their number is the mean number of members that a symmetry leaves as they are.

/** The levels that a symmetry carries into each other, in rising order. A fixed set has all of them or none. */
interface Orbit {
  readonly number: number;
  readonly levels: readonly number[];
}

function orbitsByLevel(symmetry: Permutation): Orbit[] {
  const orbits = new Array<Orbit>(symmetry.length);
  for (let first = 0, number = 0; first < symmetry.length; first++) {
    if (orbits[first]) continue;
    const levels = [first];
    for (let level = symmetry[first]; level !== first; level = symmetry[level]) levels.push(level);
    const orbit = { number: number++, levels: levels.sort((a, b) => a - b) };
    for (const level of levels) orbits[level] = orbit;
  }
  return orbits;
}

/**
 * For how many levels the choices made so far can be ignored, once their node is known.
 *
 * Let g be its own inverse, and let the first levels lie apart from their images. If choices A and B reach one
 * node, either can replace the other there. So A ∪ gA is a member exactly when B ∪ gA is, whose image A ∪ gB is
 * a member exactly when B ∪ gB is. Without this, a half turn would have to remember half of the board.
 */
function forgetfulLevels(symmetry: Permutation): number {
  if (symmetry.some((image, level) => symmetry[image] !== level)) return 0;
  return symmetry.findIndex((image, level) => image <= level);
}

/**
 * Paths as many as the fixed members, and of their sizes if each orbit is weighed at its first level. A state is
 * a node, then one bit for each orbit that has begun with a token and has not ended.
 */
function* fixedPaths(
  paths: Paths,
  orbits: readonly Orbit[],
  forgetful: number,
  budget: CountMemory,
): Generator<Int32Array> {
  const state = new Int32Array(2 + (Math.max(...orbits.map(({ number }) => number)) >> 5));
  let states = new TupleSet(state.length);
  states.add(state);
  let bytes = 0;
  for (const [level, links] of paths.entries()) {
    const { number, levels } = orbits[level];
    const [word, bit] = [1 + (number >> 5), 1 << (number & 31)];
    const [isFirst, isLast] = [level === levels[0], level === levels.at(-1)];
    const next = new TupleSet(state.length, level < forgetful ? 1 : state.length);
    const fixedLinks = new Int32Array(2 * states.size).fill(-1);
    for (let link = 0; link < fixedLinks.length; link++) {
      const token = link & 1;
      states.read(link >> 1, state);
      if (!isFirst && token !== ((state[word] & bit) === 0 ? 0 : 1)) continue;
      state[0] = links[2 * state[0] + token];
      state[word] = token === 1 && !isLast ? state[word] | bit : state[word] & ~bit;
      if (state[0] >= 0) fixedLinks[link] = next.add(state);
    }
    bytes += fixedLinks.byteLength;
    budget.expect(bytes + 3 * next.bytes);
    states = next;
    yield fixedLinks;
  }
}

async function countFixed(
  paths: Paths,
  symmetry: Permutation,
  budget: CountMemory,
  report: (fraction: number) => Promise<void>,
): Promise<bigint[]> {
  const orbits = orbitsByLevel(symmetry);
  const weights = orbits.map(({ levels }, level) => (level === levels[0] ? levels.length : 0));
  const fixed = [];
  for (const links of fixedPaths(paths, orbits, forgetfulLevels(symmetry), budget))
    await report(fixed.push(links) / paths.length);
  return countBySize(fixed, budget, weights);
}

/** How far a symmetry moves the levels, which is how long `fixedPaths` must remember them. */
function reach(symmetry: Permutation): number {
  return symmetry.reduce((sum, image, level) => sum + Math.abs(image - level), 0);
}

/** Conjugate symmetries fix equally many members, so the cheapest stands for them all. */
function conjugacyClasses(symmetries: readonly Permutation[]): { cheapest: Permutation; size: number }[] {
  const seen = new Set<string>();
  const classes = [];
  for (const symmetry of symmetries.toSorted((a, b) => reach(a) - reach(b))) {
    if (seen.has(symmetry.join())) continue;
    const before = seen.size;
    for (const other of symmetries) {
      const conjugate = new Array<number>(symmetry.length);
      symmetry.forEach((image, level) => (conjugate[other[level]] = other[image]));
      seen.add(conjugate.join());
    }
    classes.push({ cheapest: symmetry, size: seen.size - before });
  }
  return classes;
}

/** The members and the classes of each size. The symmetries are a group that permutes levels and keeps the family. */
export async function countClasses(
  paths: Paths,
  symmetries: readonly Permutation[],
  budget: CountMemory,
  tick: Tick,
): Promise<{ members: bigint[]; classes: bigint[] }> {
  const members = countBySize(paths, budget);
  const sums = [...members];
  const others = paths[0].length === 0 ? [] : conjugacyClasses(symmetries).slice(1);
  for (const [done, { cheapest, size }] of others.entries()) {
    const report = (fraction: number): Promise<void> =>
      tick('counting classes', (done + fraction) / others.length);
    const fixed = await countFixed(paths, cheapest, budget, report);
    fixed.forEach((count, tokens) => (sums[tokens] += BigInt(size) * count));
  }
  return { members, classes: sums.map((sum) => sum / BigInt(symmetries.length)) };
}

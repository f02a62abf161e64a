// Classes by Burnside's lemma: their number is the mean number of members that a symmetry leaves as they are.
import type { Permutation } from '../../../core/diagram.ts';
import type { Tick } from '../../../core/supervision.ts';
import { TupleSet } from '../../../graph/tuple-set.ts';
import type { Budget } from './budget.ts';
import { countBySize, type Paths } from './paths.ts';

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
  budget: Budget,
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
  budget: Budget,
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
  budget: Budget,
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

// The structs that both placement solvers hand to the kernel: the tier into which drops lead, and the goals.
import type { Goal, Pattern } from '../../core/placement.ts';
import type { Symbols, TierReader, TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import { Destination, GoalTest, Ranking, type Exports } from '../../generated/placement-layout.ts';
import { endingTests, impossibleGoals, outcomeOf } from '../../spaces/tokens/goals.ts';
import type { Layer } from '../../spaces/tokens/layers.ts';
import type { Rules } from '../../spaces/tokens/model.ts';
import { ANYTHING } from '../../program/patterns.ts';
import { bitCount, lowestBit } from '../../program/point-set.ts';
import { Subsets } from '../../spaces/tokens/families.ts';
import type { RulesSpace } from '../../spaces/tokens/space.ts';
import type { Kernel } from '../../wasm/kernel.ts';
import { SYMBOLS, type ExitScale } from '../exit-scale.ts';

export type PlacementKernel = Kernel<Exports>;

/** What is needed to follow the drops of one layer forwards. */
export interface Advance {
  /** For each of the layer's indexes, 1 if it is reached. */
  readonly reached: Uint8Array;
  /** The address of the struct whose symbols are to be marked. */
  readonly destination: number;
  readonly tick: () => Promise<void>;
}

/** A tier cut into shards. */
export interface Cuts {
  readonly palette: TierValues['palette'];
  /** The first index of each shard. */
  readonly starts: readonly number[];
  readonly solve: (
    shard: number,
    symbols: Symbols,
    tick: (fraction: number) => Promise<void>,
  ) => Promise<void>;
}

/** The work between two ticks. */
export const INDEXES_PER_BATCH = 2 ** 22;

/** A set of points is one small integer. */
export const MAX_POINTS = 30;

export function maskOf(points: Iterable<number>): number {
  let mask = 0;
  for (const point of points) mask |= 1 << point;
  return mask;
}

/** This engine needs no symbol for overlapping sets, so its kernel works with the symbols of the result directly. */
export function symbolOf(verdict: keyof typeof SYMBOLS): number {
  return SYMBOLS[verdict] - 1;
}

export function paletteOf(scale: ExitScale): (Value | undefined)[] {
  return scale.palette.slice(1);
}

function uploadRanking(kernel: PlacementKernel, { rules }: RulesSpace, layer: Layer): number {
  // The masks after a drop: sets of points or, where tokens have owners, colourings.
  const [bits, tokens] = rules.shared
    ? [rules.neighbours.length, layer.mover + 1]
    : [layer.mover + layer.opponent + 1, layer.opponent];
  const { weights } = new Subsets(bits, tokens);
  const weightOf = (point: number, ordinal: number): number =>
    ordinal >= 1 && ordinal <= tokens ? weights[(ordinal - 1) * bits + point] : 0;
  const lowBits = bits >> 1;
  const low = new Uint32Array(2 ** lowBits);
  const high = new Uint32Array(2 ** (bits - lowBits));
  for (let mask = 1; mask < low.length; mask++) {
    const highest = 31 - Math.clz32(mask);
    low[mask] = low[mask ^ (1 << highest)] + weightOf(highest, bitCount(mask));
  }
  for (let mask = 1; mask < high.length; mask++)
    high[mask] = high[mask & (mask - 1)] + weightOf(lowBits + lowestBit(mask), tokens - bitCount(mask) + 1);
  return kernel.uploadStruct(Ranking, { lowBits, low: kernel.upload(low), high: kernel.upload(high) });
}

/** The tier into which a layer's drops lead. `symbols` and `translation` are addresses. */
export function uploadDestination(
  kernel: PlacementKernel,
  space: RulesSpace,
  layer: Layer,
  symbols: number,
  translation = 0,
): number {
  return kernel.uploadStruct(Destination, {
    symbols,
    translation,
    ranking: uploadRanking(kernel, space, layer),
  });
}

/** Copies some indexes of a solved destination to an address. */
export async function readWindow(
  kernel: PlacementKernel,
  reader: TierReader,
  begin: number,
  end: number,
  address: number,
): Promise<void> {
  for (let at = begin; at < end; at += INDEXES_PER_BATCH) {
    const some = await reader.read(at, Math.min(end, at + INDEXES_PER_BATCH));
    new Uint8Array(kernel.buffer, address + at - begin).set(some);
  }
}

/** The address of a solved destination's translation. */
export function uploadTranslation(
  kernel: PlacementKernel,
  values: Pick<TierValues, 'palette'>,
  scale: ExitScale,
): number {
  return kernel.upload(scale.translation(values).map((symbol) => Math.max(0, symbol - 1)));
}

// The rules' goals as the kernel's chain of tests.

/** The edges of the board, sorted by the difference between the numbers of their points. */
function shiftsOf({ neighbours }: Rules): number[] {
  const byDistance = new Map<number, number>();
  neighbours.forEach((points, from) => {
    for (const to of points) byDistance.set(to - from, (byDistance.get(to - from) ?? 0) | (1 << from));
  });
  return [...byDistance].flat();
}

/** The patterns of a goal that a holder with so many tokens could match. */
function patternsOf(goal: Goal, onBoard: number, inHand: number): readonly Pattern[] {
  if (goal.kind === 'fewer') return onBoard + inHand < goal.than ? [ANYTHING] : [];
  return goal.kind === 'patterns' ? goal.patterns.filter(({ own }) => own.length <= onBoard) : [];
}

/** The address of a layer's first test, or 0 if it needs none. */
export function uploadTests(kernel: PlacementKernel, rules: Rules, layer: Layer): number {
  const span = (words: number[]): [number, number] => {
    const address = kernel.upload(Int32Array.from(words));
    return [address, address + 4 * words.length];
  };
  const tests = [
    ...impossibleGoals(rules, layer.side).map((goal) => ({
      goal,
      ofMover: true,
      symbol: symbolOf('impossible'),
    })),
    ...endingTests(rules, layer.side).map((test) => ({
      goal: test.goal,
      ofMover: test.ofMover || rules.shared,
      symbol: symbolOf(outcomeOf(test)),
    })),
  ];
  return tests.reduceRight((next, { goal, ofMover, symbol }) => {
    const possible = ofMover
      ? patternsOf(goal, layer.mover, layer.moverHand)
      : patternsOf(goal, layer.opponent, layer.opponentHand);
    const ends = goal.kind === 'connections' ? goal.connections : [];
    if (possible.length + ends.length === 0) return next;
    const [patterns, patternsEnd] = span(
      possible.flatMap(({ own, enemy, empty }) => [[...own, ...enemy, ...empty], own, enemy].map(maskOf)),
    );
    const [connections, connectionsEnd] = span(ends.flatMap(({ from, to }) => [maskOf(from), maskOf(to)]));
    const [shifts, shiftsEnd] = span(shiftsOf(rules));
    return kernel.uploadStruct(GoalTest, {
      next,
      symbol,
      ofMover: Number(ofMover),
      patterns,
      patternsEnd,
      connections,
      connectionsEnd,
      shifts,
      shiftsEnd,
    });
  }, 0);
}

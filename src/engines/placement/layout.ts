// The records that both placement solvers hand to the kernel. Their other side is kernel/layout.ts.
import type { TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import type { Layer } from '../../rules/layers.ts';
import { bitCount, lowestBit } from '../../rules/point-set.ts';
import { Subsets } from '../../rules/space/families.ts';
import type { RulesSpace } from '../../rules/space/space.ts';
import type { Kernel } from '../../wasm/kernel.ts';
import type { KernelFunction } from '../../wasm/thread-pool.ts';
import { SYMBOLS, type ExitScale } from '../exit-scale.ts';

export type PlacementKernel = Kernel<{
  listColourings: KernelFunction;
  solveColourings: KernelFunction;
  markRepresentatives: KernelFunction;
  countRepresentatives: KernelFunction;
  listRepresentatives: KernelFunction;
  solveSets: KernelFunction;
  reachColourings: KernelFunction;
  reachSets: KernelFunction;
}>;

/** One layer's step, where play is followed forwards. */
export interface Advance {
  /** For each of the layer's indexes, 1 if it is reached. */
  readonly reached: Uint8Array;
  /** The address of the record whose symbols are to be marked. */
  readonly destination: number;
  readonly tick: () => Promise<void>;
}

/** A set of points is one small integer. */
export const MAX_POINTS = 30;

export function maskOf(points: Iterable<number>): number {
  let mask = 0;
  for (const point of points) mask |= 1 << point;
  return mask;
}

/** No entry here is an overlap, so the kernel works with the symbols as they are delivered. */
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
  const [low, high] = [new Uint32Array(2 ** lowBits), new Uint32Array(2 ** (bits - lowBits))];
  for (let mask = 1; mask < low.length; mask++) {
    const highest = 31 - Math.clz32(mask);
    low[mask] = low[mask ^ (1 << highest)] + weightOf(highest, bitCount(mask));
  }
  for (let mask = 1; mask < high.length; mask++)
    high[mask] = high[mask & (mask - 1)] + weightOf(lowBits + lowestBit(mask), tokens - bitCount(mask) + 1);
  return kernel.uploadRecord({ lowBits, low: kernel.upload(low), high: kernel.upload(high) });
}

/** The tier into which a layer's drops lead. `symbols` and `translation` are addresses. */
export function uploadDestination(
  kernel: PlacementKernel,
  space: RulesSpace,
  layer: Layer,
  symbols: number,
  translation = 0,
): number {
  return kernel.uploadRecord({ symbols, translation, ranking: uploadRanking(kernel, space, layer) });
}

/** The addresses of a solved destination's symbols and of their translation. */
export function uploadValues(
  kernel: PlacementKernel,
  values: TierValues,
  scale: ExitScale,
): [number, number] {
  const translation = scale.translation(values).map((symbol) => Math.max(0, symbol - 1));
  return [kernel.upload(values.symbols), kernel.upload(translation)];
}

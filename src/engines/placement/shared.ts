// Solves tiers of shared tokens, with distances and Grundy values in one pass.
import { allocateSymbols, type TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import type { Layer } from '../../rules/layers.ts';
import type { SetClasses } from '../../rules/space/set-classes.ts';
import { asRulesTier, type RulesSpace } from '../../rules/space/space.ts';
import { bannedPoints } from '../../rules/steps.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { Directory, uploadImages } from './directory.ts';
import { uploadTests } from './endings.ts';
import {
  maskOf,
  paletteOf,
  symbolOf,
  uploadDestination,
  uploadValues,
  type Advance,
  type PlacementKernel,
} from './layout.ts';

/** Between ticks. A job is four classes. */
const JOBS_PER_BATCH = 2 ** 18;

/** A result has a symbol of the scale in its low byte, and the Grundy value in its high byte. */
function valuesFrom(results: Uint16Array, scale: ExitScale, hasGrundy: boolean): TierValues {
  const distances = paletteOf(scale);
  const palette: (Value | undefined)[] = [undefined];
  const symbolOfResult = new Uint16Array(2 ** 13);
  for (let i = 0; i < results.length; i++) {
    const result = results[i];
    if (symbolOfResult[result] === 0) {
      const distance = distances[result & 0xff]!;
      symbolOfResult[result] = palette.push(hasGrundy ? { ...distance, grundy: result >> 8 } : distance) - 1;
    }
    results[i] = symbolOfResult[result];
  }
  const symbols = allocateSymbols(palette.length, results.length);
  symbols.set(results);
  return { palette, symbols };
}

export class SharedSolver {
  readonly #kernel: PlacementKernel;
  /** Those of the last tier and of its destination. The next tier needs one of them again. */
  #recent: Directory[] = [];

  constructor(kernel: PlacementKernel) {
    this.#kernel = kernel;
  }

  #directory(images: number, classes: SetClasses): Directory {
    return (
      this.#recent.find((known) => known.classes === classes) ?? new Directory(this.#kernel, images, classes)
    );
  }

  #uploadTier(space: RulesSpace, layer: Layer, destination: number, grundyBits = 0): number {
    const kernel = this.#kernel;
    const { rules } = space;
    const images = uploadImages(kernel, space.group);
    const own = this.#directory(images, space.classes(layer.mover));
    const next = layer.quiet && this.#directory(images, space.classes(layer.quiet.mover));
    this.#recent = next ? [own, next] : [own];
    const board = 2 ** rules.neighbours.length - 1;
    return kernel.uploadRecord({
      images,
      representatives: own.uploadRepresentatives(kernel),
      tests: uploadTests(kernel, rules, layer),
      stuck: symbolOf(rules.stuck),
      allowed: next ? board & ~maskOf(bannedPoints(rules, 0, layer.moverHand)) : 0,
      destination,
      directory: next ? kernel.upload(next.entries) : 0,
      grundyBits,
    });
  }

  /** Marks in the destination what the drops of a layer's reached positions lead to. */
  async reach(space: RulesSpace, layer: Layer, { reached, destination, tick }: Advance): Promise<void> {
    const [record, marks] = [this.#uploadTier(space, layer, destination), this.#kernel.upload(reached)];
    for (let first = 0; first < reached.length; first += JOBS_PER_BATCH) {
      await tick();
      this.#kernel.pool.run(
        'reachSets',
        first,
        Math.min(first + JOBS_PER_BATCH, reached.length),
        record,
        marks,
      );
    }
  }

  async solve<P>({ game, tier, valuesOf, tick }: Task<P>): Promise<TierValues | undefined> {
    const kernel = this.#kernel;
    const { space, parts } = asRulesTier(tier);
    const { layer } = parts[0];
    const next = layer.quiet && space.partOf(layer.quiet);
    const values = next && valuesOf(next.tier as Task<P>['tier']);
    const scale = new ExitScale(values ? [values] : [], false);
    if (!scale.fitsInBytes) return undefined;

    await tick(0);
    const grundyBits = Uint32Array.from(values?.palette ?? [], (value) =>
      typeof value?.grundy === 'number' ? 2 ** value.grundy : 0,
    );
    const destination = values
      ? uploadDestination(kernel, space, layer, ...uploadValues(kernel, values, scale))
      : 0;
    const record = this.#uploadTier(space, layer, destination, kernel.upload(grundyBits));
    const jobs = Math.ceil(tier.size / 4);
    const results = kernel.allocate(8 * jobs);
    for (let first = 0; first < jobs; first += JOBS_PER_BATCH) {
      await tick(first / jobs);
      kernel.pool.run('solveSets', first, Math.min(first + JOBS_PER_BATCH, jobs), record, tier.size, results);
    }
    return valuesFrom(new Uint16Array(kernel.buffer, results, tier.size), scale, game.normalPlay);
  }
}

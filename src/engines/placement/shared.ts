// Solves tiers of shared tokens, with distances and Grundy values in one pass.
import type { TierValues } from '../../core/space.ts';
import type { Layer } from '../../rules/layers.ts';
import { lowestBit } from '../../rules/point-set.ts';
import type { Group, SetClasses } from '../../rules/space/set-classes.ts';
import { asRulesTier, type RulesSpace } from '../../rules/space/space.ts';
import { bannedPoints } from '../../rules/steps.ts';
import { valuesFromCodes, type Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import {
  maskOf,
  paletteOf,
  symbolOf,
  uploadDestination,
  uploadTests,
  uploadTranslation,
  type Advance,
  type PlacementKernel,
} from './layout.ts';

/** The work between two ticks. A job is four classes. */
const JOBS_PER_BATCH = 2 ** 18;

/** A result has a symbol of the scale in its low byte, and the Grundy value in its high byte. */
function valuesFrom(results: Uint16Array, scale: ExitScale, hasGrundy: boolean): TierValues {
  const distances = paletteOf(scale);
  return valuesFromCodes(results, 2 ** 13, (result) =>
    hasGrundy ? { ...distances[result & 0xff]!, grundy: result >> 8 } : distances[result & 0xff],
  );
}

export class SharedSolver {
  readonly #kernel: PlacementKernel;
  /** Those of the last tier and of its destination. The next tier needs one of them again. */
  #recent: ClassDirectory[] = [];

  constructor(kernel: PlacementKernel) {
    this.#kernel = kernel;
  }

  #directory(images: number, classes: SetClasses): ClassDirectory {
    return (
      this.#recent.find((known) => known.classes === classes) ??
      new ClassDirectory(this.#kernel, images, classes)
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
      ? uploadDestination(
          kernel,
          space,
          layer,
          kernel.upload(values.symbols),
          uploadTranslation(kernel, values, scale),
        )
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

// The classes of the sets of one size, found in the kernel. The result is that of `SetClasses`, in a twentieth
// of the memory. The formats are described in kernel/shared.ts.

const MAX_JOBS = 256;

function uploadImages(kernel: PlacementKernel, { permutations, order }: Group): number {
  const boardSize = permutations[0].length;
  const bits = Math.ceil(boardSize / 3);
  // Spare lanes repeat a symmetry.
  const lanes = 4 * Math.ceil(order / 4);
  const tables = new Uint32Array((3 << bits) * lanes);
  for (let entry = 0; entry < 3 << bits; entry++) {
    const mask = entry % 2 ** bits;
    const point = (entry >> bits) * bits + lowestBit(mask);
    if (mask === 0 || point >= boardSize) continue;
    for (let lane = 0; lane < lanes; lane++)
      tables[entry * lanes + lane] =
        tables[(entry - (mask & -mask)) * lanes + lane] | (1 << permutations[lane % order][point]);
  }
  return kernel.uploadRecord({ bits, bytes: 4 * lanes, tables: kernel.upload(tables) });
}

class ClassDirectory {
  readonly classes: SetClasses;
  readonly entries: Uint32Array;
  readonly #wordsPerJob: number;
  /** The set with which each job begins. */
  readonly #firstSets: Uint32Array;

  constructor(kernel: PlacementKernel, images: number, classes: SetClasses) {
    const { family } = classes;
    const words = Math.ceil(family.size / 32);
    const points = new Int32Array(family.tokens);
    this.classes = classes;
    this.#wordsPerJob = Math.ceil(words / MAX_JOBS);
    this.#firstSets = new Uint32Array(Math.ceil(words / this.#wordsPerJob)).map((_, job) => {
      family.unrank(32 * job * this.#wordsPerJob, points);
      return maskOf(points);
    });
    const address = kernel.allocate(8 * words);
    kernel.pool.run('markRepresentatives', 0, this.#firstSets.length, images, ...this.#jobs(kernel), address);
    kernel.exports.countRepresentatives(address, words);
    this.entries = new Uint32Array(kernel.buffer, address, 2 * words).slice();
    kernel.release(address);
  }

  #jobs(kernel: PlacementKernel): number[] {
    return [this.classes.family.size, this.#wordsPerJob, kernel.upload(this.#firstSets)];
  }

  /** The address of a list of the representatives, which has room for a whole last vector. */
  uploadRepresentatives(kernel: PlacementKernel): number {
    const list = kernel.allocate(4 * (this.classes.count + 3));
    const entries = kernel.upload(this.entries);
    kernel.pool.run('listRepresentatives', 0, this.#firstSets.length, ...this.#jobs(kernel), entries, list);
    kernel.release(entries);
    return list;
  }
}

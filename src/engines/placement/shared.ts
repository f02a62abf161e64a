// Solves tiers of shared tokens, with distances and Grundy values in one pass.
import { allocateSymbols, type TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import type { Layer } from '../../rules/layers.ts';
import type { SetClasses } from '../../rules/space/set-classes.ts';
import type { RulesSpace, RulesStructure } from '../../rules/space/space.ts';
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
  type PlacementCrew,
} from './layout.ts';

/** Between checkpoints. A job is four classes. */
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
  readonly #crew: PlacementCrew;
  /** Those of the last tier and of its destination. The next tier needs one of them again. */
  #recent: Directory[] = [];

  constructor(crew: PlacementCrew) {
    this.#crew = crew;
  }

  #directory(images: number, classes: SetClasses): Directory {
    return (
      this.#recent.find((known) => known.classes === classes) ?? new Directory(this.#crew, images, classes)
    );
  }

  #uploadTier(space: RulesSpace, layer: Layer, destination: number, grundyBits = 0): number {
    const crew = this.#crew;
    const { rules } = space;
    const images = uploadImages(crew, space.group);
    const own = this.#directory(images, space.classes(layer.mover));
    const next = layer.quiet && this.#directory(images, space.classes(layer.quiet.mover));
    this.#recent = next ? [own, next] : [own];
    const board = 2 ** rules.neighbours.length - 1;
    return crew.uploadRecord({
      images,
      representatives: own.uploadRepresentatives(crew),
      tests: uploadTests(crew, rules, layer),
      stuck: symbolOf(rules.stuck),
      allowed: next ? board & ~maskOf(bannedPoints(rules, 0, layer.moverHand)) : 0,
      destination,
      directory: next ? crew.upload(next.entries) : 0,
      grundyBits,
    });
  }

  /** Marks in the destination what the drops of a layer's reached positions lead to. */
  async reach(space: RulesSpace, layer: Layer, { reached, destination, checkpoint }: Advance): Promise<void> {
    const [record, marks] = [this.#uploadTier(space, layer, destination), this.#crew.upload(reached)];
    for (let first = 0; first < reached.length; first += JOBS_PER_BATCH) {
      await checkpoint();
      this.#crew.share('reachSets', first, Math.min(first + JOBS_PER_BATCH, reached.length), record, marks);
    }
  }

  async solve<P>({ game, tier, valuesOf, checkpoint }: Task<P>): Promise<TierValues | undefined> {
    const crew = this.#crew;
    const { space, parts } = tier.structure as RulesStructure;
    const { layer } = parts[0];
    const next = layer.quiet && space.partOf(layer.quiet);
    const values = next && valuesOf(next.tier as Task<P>['tier']);
    const scale = new ExitScale(values ? [values] : [], false);
    if (!scale.fitsInBytes) return undefined;

    await checkpoint(0);
    const grundyBits = Uint32Array.from(values?.palette ?? [], (value) =>
      typeof value?.grundy === 'number' ? 2 ** value.grundy : 0,
    );
    const destination = values
      ? uploadDestination(crew, space, layer, ...uploadValues(crew, values, scale))
      : 0;
    const record = this.#uploadTier(space, layer, destination, crew.upload(grundyBits));
    const jobs = Math.ceil(tier.size / 4);
    const results = crew.allocate(8 * jobs);
    for (let first = 0; first < jobs; first += JOBS_PER_BATCH) {
      await checkpoint(first / jobs);
      crew.share('solveSets', first, Math.min(first + JOBS_PER_BATCH, jobs), record, tier.size, results);
    }
    return valuesFrom(new Uint16Array(crew.buffer, results, tier.size), scale, game.normalPlay);
  }
}

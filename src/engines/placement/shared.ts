// Solves tiers of shared tokens, with distances and Grundy values in one pass.
import { allocateSymbols, type TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import type { SetClasses } from '../../rules/space/set-classes.ts';
import type { RulesStructure } from '../../rules/space/space.ts';
import { bannedPoints } from '../../rules/steps.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { Directory, uploadImages } from './directory.ts';
import { uploadTests } from './endings.ts';
import { maskOf, paletteOf, symbolOf, uploadDestination, type PlacementCrew } from './layout.ts';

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
  /** That of the last tier solved, into which the drops of the next one usually lead. */
  #last: Directory | undefined;

  constructor(crew: PlacementCrew) {
    this.#crew = crew;
  }

  #directory(images: number, classes: SetClasses): Directory {
    if (this.#last?.classes !== classes) this.#last = new Directory(this.#crew, images, classes);
    return this.#last;
  }

  async solve<P>({ game, tier, valuesOf, checkpoint }: Task<P>): Promise<TierValues | undefined> {
    const crew = this.#crew;
    const { space, parts } = tier.structure as RulesStructure;
    const { rules } = space;
    const { layer, arrangements } = parts[0];
    const next = layer.quiet && space.partOf(layer.quiet);
    const values = next && valuesOf(next.tier as Task<P>['tier']);
    const scale = new ExitScale(values ? [values] : [], false);
    if (!scale.fitsInBytes) return undefined;

    const boardSize = rules.neighbours.length;
    const images = uploadImages(crew, space.group);
    const directory = next ? crew.upload(this.#directory(images, next.arrangements.outer).entries) : 0;
    await checkpoint(0);
    const grundyBits = Uint32Array.from(values?.palette ?? [], (value) =>
      typeof value?.grundy === 'number' ? 2 ** value.grundy : 0,
    );
    const record = crew.uploadRecord({
      images,
      representatives: this.#directory(images, arrangements.outer).uploadRepresentatives(crew),
      tests: uploadTests(crew, rules, layer),
      stuck: symbolOf(rules.stuck),
      allowed: next ? (2 ** boardSize - 1) & ~maskOf(bannedPoints(rules, 0, layer.moverHand)) : 0,
      destination: values
        ? uploadDestination(crew, values, scale, { bits: boardSize, tokens: layer.mover + 1 })
        : 0,
      directory,
      grundyBits: crew.upload(grundyBits),
    });
    const jobs = Math.ceil(tier.size / 4);
    const results = crew.allocate(8 * jobs);
    for (let first = 0; first < jobs; first += JOBS_PER_BATCH) {
      await checkpoint(first / jobs);
      crew.share('solveSets', first, Math.min(first + JOBS_PER_BATCH, jobs), record, tier.size, results);
    }
    return valuesFrom(new Uint16Array(crew.buffer, results, tier.size), scale, game.normalPlay);
  }
}

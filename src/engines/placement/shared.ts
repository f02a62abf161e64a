// Solves tiers of shared tokens, finding distances and Grundy values together. Beyond memory, it reads the next tier a
// *window* at a time: a range of indexes that fits.
import type { TierReader, TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import { SharedTier } from '../../generated/placement-layout.ts';
import type { Layer } from '../../spaces/tokens/layers.ts';
import type { SetFamily } from '../../spaces/tokens/families.ts';
import { asRulesTier, type RulesSpace, type RulesTier } from '../../spaces/tokens/space.ts';
import { bannedPoints } from '../../spaces/tokens/steps.ts';
import { compactValues, type Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import {
  ENTRY_BYTES,
  firstSetOf,
  spansOf,
  uploadDirectory,
  uploadImages,
  uploadRepresentatives,
  wholeSpan,
  type Span,
} from './directory.ts';
import {
  maskOf,
  paletteOf,
  readWindow,
  symbolOf,
  uploadDestination,
  uploadTests,
  uploadTranslation,
  type Advance,
  type Cuts,
  type PlacementKernel,
} from './layout.ts';

/** The work between two ticks. A job is four classes. */
const JOBS_PER_BATCH = 2 ** 18;

/** The values of the tier into which the drops lead, and the spans of it that are in the kernel in turn. */
interface Windows {
  readonly reader: TierReader;
  readonly spans: readonly Span[];
}

/** The addresses of the current span's data in the kernel. */
interface UploadedSpan {
  readonly images: number;
  readonly representatives: number;
}

function grundyOf(value: Value | undefined): number | undefined {
  return typeof value?.grundy === 'number' ? value.grundy : undefined;
}

/** The values of the kernel's results: a symbol of the scale, plus the Grundy value times the number of those symbols. */
function resultPalette(
  scale: ExitScale,
  next: TierReader | undefined,
  hasGrundy: boolean,
): (Value | undefined)[] {
  if (!hasGrundy) return paletteOf(scale);
  const greatest = Math.max(0, ...(next?.palette ?? []).map((value) => (grundyOf(value) ?? -1) + 1));
  return Array.from({ length: greatest + 1 }, (_, grundy) =>
    paletteOf(scale).map((value) => value && { ...value, grundy }),
  ).flat();
}

export class SharedSolver {
  readonly #kernel: PlacementKernel;
  /** The whole directories of the last tier and of its destination. The next tier needs one of them again. */
  readonly #recent = new Map<SetFamily, Uint8Array>();

  constructor(kernel: PlacementKernel) {
    this.#kernel = kernel;
  }

  #uploadDirectory(images: number, span: Span, isKept: boolean): number {
    const known = this.#recent.get(span.family);
    if (known) return this.#kernel.upload(known);
    const directory = uploadDirectory(this.#kernel, images, span);
    const entries = new Uint8Array(this.#kernel.buffer, directory, ENTRY_BYTES * span.entries);
    if (isKept) this.#recent.set(span.family, entries.slice());
    return directory;
  }

  /** Uploads a span or, if none is given, the whole layer. */
  #uploadSpan(space: RulesSpace, { mover }: Layer, given?: Span): UploadedSpan {
    const span = given ?? wholeSpan(space.classes(mover));
    for (const family of this.#recent.keys())
      if (given || (family !== span.family && family !== space.classes(mover + 1).family))
        this.#recent.delete(family);
    const images = uploadImages(this.#kernel, space.group);
    const directory = this.#uploadDirectory(images, span, !given);
    return { images, representatives: uploadRepresentatives(this.#kernel, span, directory) };
  }

  #uploadTier(
    { rules }: RulesSpace,
    layer: Layer,
    own: UploadedSpan,
    window: Span | undefined,
    fields: { destination: number; grundyBits: number; grundyStep: number; reached: number },
  ): number {
    const board = 2 ** rules.neighbours.length - 1;
    return this.#kernel.uploadStruct(SharedTier, {
      ...own,
      tests: uploadTests(this.#kernel, rules, layer),
      stuck: symbolOf(rules.stuck),
      allowed: window ? board & ~maskOf(bannedPoints(rules, 0, layer.moverHand)) : 0,
      directory: window ? this.#uploadDirectory(own.images, window, this.#recent.size > 0) : 0,
      firstEntry: window?.firstEntry ?? 0,
      entries: window?.entries ?? 0,
      ...fields,
    });
  }

  /** Marks in the destination what the drops of a layer's reached positions lead to. */
  async reach(space: RulesSpace, layer: Layer, { reached, destination, tick }: Advance): Promise<void> {
    const kernel = this.#kernel;
    const own = this.#uploadSpan(space, layer);
    const window = wholeSpan(space.classes(layer.mover + 1));
    const fields = { destination, grundyBits: 0, grundyStep: 0, reached: 0 };
    const struct = this.#uploadTier(space, layer, own, window, fields);
    const marks = kernel.upload(reached);
    for (let first = 0; first < reached.length; first += JOBS_PER_BATCH) {
      await tick();
      kernel.pool.run('reachSets', first, Math.min(first + JOBS_PER_BATCH, reached.length), struct, marks);
    }
  }

  /** The results of a span, or of the whole tier, in the kernel's memory. */
  async #solveSpan(
    { space, size, parts: [{ layer }] }: RulesTier,
    span: Span | undefined,
    { scale, hasGrundy }: { scale: ExitScale; hasGrundy: boolean },
    next: Windows | undefined,
    tick: (fraction: number) => Promise<void>,
  ): Promise<Uint16Array> {
    const kernel = this.#kernel;
    const own = this.#uploadSpan(space, layer, span);
    const classes = span?.classes ?? size;
    // A drop never lowers a set's least image, so the windows before this span's first set can be skipped.
    const least = span ? firstSetOf(span.family, span.firstEntry) : 0;
    const windows = next?.spans.filter(
      ({ family, firstEntry, entries }) => firstSetOf(family, firstEntry + entries) > least,
    ) ?? [undefined];
    const jobs = Math.ceil(classes / 4);
    const results = kernel.allocate(8 * jobs);
    const held = kernel.allocate(windows.reduce((most, window) => Math.max(most, window?.classes ?? 0), 0));
    const fields = {
      destination: next
        ? uploadDestination(kernel, space, layer, held, uploadTranslation(kernel, next.reader, scale))
        : 0,
      grundyBits: kernel.upload(
        Uint32Array.from(next?.reader.palette ?? [], (value) => 2 ** (grundyOf(value) ?? -Infinity)),
      ),
      grundyStep: hasGrundy ? paletteOf(scale).length : 0,
      reached: windows.length > 1 ? kernel.allocate(4 * classes) : 0,
    };
    const mark = kernel.allocate(0);
    for (const [number, window] of windows.entries()) {
      if (window)
        await readWindow(kernel, next!.reader, window.firstClass, window.firstClass + window.classes, held);
      const struct = this.#uploadTier(space, layer, own, window, fields);
      const ends = [number === 0, number === windows.length - 1].map(Number);
      for (let first = 0; first < jobs; first += JOBS_PER_BATCH) {
        await tick((number + first / jobs) / windows.length);
        kernel.pool.run(
          'solveSets',
          first,
          Math.min(first + JOBS_PER_BATCH, jobs),
          struct,
          classes,
          results,
          ...ends,
        );
      }
      kernel.release(mark);
    }
    return new Uint16Array(kernel.buffer, results, classes);
  }

  /** `reader` has the values of the next tier, if there is one. */
  async solve<P>(
    { game, tier: given, tick }: Task<P>,
    reader: TierReader | undefined,
  ): Promise<TierValues | undefined> {
    const tier = asRulesTier(given);
    const scale = new ExitScale(reader ? [reader] : [], false);
    const hasGrundy = game.normalPlay;
    if (!scale.fitsInBytes) return undefined;
    await tick(0);
    const next = reader && { reader, spans: [wholeSpan(tier.space.classes(tier.parts[0].layer.mover + 1))] };
    const palette = resultPalette(scale, reader, hasGrundy);
    const results = await this.#solveSpan(tier, undefined, { scale, hasGrundy }, next, tick);
    return compactValues(results, palette.length, (result) => palette[result]);
  }

  /** As `solve`, in shards and windows of at most `size` classes. */
  async cut<P>(
    { game, tier: given, tick }: Task<P>,
    reader: TierReader | undefined,
    size: number,
  ): Promise<Cuts | undefined> {
    const tier = asRulesTier(given);
    const scale = new ExitScale(reader ? [reader] : [], false);
    const hasGrundy = game.normalPlay;
    if (!scale.fitsInBytes) return undefined;
    const spansWith = (drops: number): Promise<Span[]> =>
      spansOf(this.#kernel, tier.space.classes(tier.parts[0].layer.mover + drops), size, () => tick(0));
    const spans = await spansWith(0);
    const next = reader && { reader, spans: await spansWith(1) };
    return {
      palette: resultPalette(scale, reader, hasGrundy),
      starts: spans.map(({ firstClass }) => firstClass),
      solve: async (shard, symbols, report) =>
        symbols.set(await this.#solveSpan(tier, spans[shard], { scale, hasGrundy }, next, report)),
    };
  }
}

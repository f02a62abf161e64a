// Solves a tier in which tokens have owners. This file lists the drops of each occupied set, and the kernel follows them
// for every *colouring*: every way to divide the set's tokens between the players.
import type { TierReader, TierValues } from '../../core/space.ts';
import { ColouredTier } from '../../generated/placement-layout.ts';
import type { Layer } from '../../spaces/tokens/layers.ts';
import type { Rules } from '../../spaces/tokens/model.ts';
import { writePoints } from '../../program/point-set.ts';
import type { Arrangements } from '../../spaces/tokens/arrangements.ts';
import { asRulesTier, type Part, type RulesSpace, type RulesTier } from '../../spaces/tokens/space.ts';
import { bannedPoints } from '../../spaces/tokens/steps.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import {
  INDEXES_PER_BATCH,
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

const JOBS = 32;
const MAX_CLASSES_PER_BATCH = 2 ** 14;
const COLOURINGS_PER_RUN = 2 ** 19;
const WORDS_PER_DROP = 3;

/** A range of classes: the first, and the one after the last. */
type ClassRange = readonly [number, number];

/** The empty points on which a token can come to rest. */
function landings({ gravity, layout }: Rules, occupied: number): number {
  const board = 2 ** layout.points.length - 1;
  if (!gravity) return board & ~occupied;
  const { width } = layout.grid!;
  return ((occupied >> width) | (board & ~(board >> width))) & ~occupied;
}

/**
 * Uploads the list of some classes and their drops, as `solveColourings` reads it. Only the drops into `window` are
 * listed. With `withRepeats`, a drop to a symmetric set is listed once for each symmetry that leads there.
 */
function uploadClasses(
  kernel: PlacementKernel,
  rules: Rules,
  { layer, arrangements: { outer } }: Part,
  next: Part | undefined,
  [first, count]: [number, number],
  { window = [0, Infinity], withRepeats = false }: { window?: ClassRange; withRepeats?: boolean },
): number {
  const allowed = next ? ~maskOf(bannedPoints(rules, layer.side, layer.moverHand)) : 0;
  const drops = kernel.allocate(
    4 * WORDS_PER_DROP * count * rules.neighbours.length * (withRepeats ? outer.group.order : 1),
  );
  const words = new Uint32Array(kernel.buffer, drops);
  const list = new Uint32Array(2 * count + 2);
  const points = new Int32Array(outer.family.tokens);
  const after = new Int32Array(outer.family.tokens + 1);
  let at = 0;
  for (let i = 0; i < count; i++) {
    outer.family.unrank(outer.tables.representatives[first + i], points);
    const occupied = maskOf(points);
    list.set([occupied, drops + 4 * at], 2 * i);
    for (let free = landings(rules, occupied) & allowed; free !== 0; free &= free - 1) {
      const { family, group, tables } = next!.arrangements.outer;
      writePoints([occupied | (free & -free)], after);
      const rank = family.rank(after);
      if (tables.classOf[rank] < window[0] || tables.classOf[rank] >= window[1]) continue;
      const symmetry = tables.toRepresentative[rank];
      let image = 0;
      for (let token = 0; token < after.length; token++)
        image |= 1 << group.permutations[symmetry][after[token]];
      words[at++] = tables.classOf[rank] - window[0];
      words[at++] = image;
      words[at++] = symmetry;
      if (!withRepeats) continue;
      for (const further of tables.stabilisers.get(tables.classOf[rank]) ?? []) {
        words.set([tables.classOf[rank], image, group.compose(symmetry, further)], at);
        at += WORDS_PER_DROP;
      }
    }
  }
  list[2 * count + 1] = drops + 4 * at;
  return kernel.upload(list);
}

/** Uploads the struct for `count` colourings from `first` on. Returns its address, and the colouring after them. */
function uploadColouredTier(
  kernel: PlacementKernel,
  space: RulesSpace,
  layer: Layer,
  destination: number,
  count: number,
  first = 2 ** layer.mover - 1,
): [number, number] {
  const { rules, group } = space;
  const colourings = kernel.upload(new Uint32Array(count + 3));
  const after = kernel.exports.listColourings(colourings, count, first);
  const permutations = new Uint8Array(32 * group.order);
  group.permutations.forEach((permutation, symmetry) => permutations.set(permutation, 32 * symmetry));
  const struct = kernel.uploadStruct(ColouredTier, {
    places: layer.mover + layer.opponent,
    colourings,
    count,
    tests: uploadTests(kernel, rules, layer),
    stuck: symbolOf(rules.stuck),
    destination,
    destinationCount: layer.quiet ? space.partOf(layer.quiet).arrangements.inner.size : 0,
    permutations: kernel.upload(permutations),
  });
  return [struct, after];
}

function tableBytesOf({ mover, opponent }: Layer): number {
  return 4 * 2 ** Math.ceil((mover + opponent) / 2);
}

function classesPerBatch(colourings: number): number {
  return Math.min(Math.ceil(INDEXES_PER_BATCH / colourings), MAX_CLASSES_PER_BATCH);
}

/** Cuts a part into ranges of whole classes. Each has at most `indexes` indexes, unless a single class has more. */
function rangesOfClasses({ outer, inner }: Arrangements, indexes: number): ClassRange[] {
  const step = Math.min(outer.count, Math.max(1, Math.floor(indexes / inner.size)));
  return Array.from({ length: Math.ceil(outer.count / step) }, (_, i) => [
    i * step,
    Math.min(outer.count, (i + 1) * step),
  ]);
}

/** The values of the tier into which the drops lead, of which at most `windowSize` are in the kernel at a time. */
interface DropValues {
  readonly reader: TierReader;
  readonly windowSize: number;
}

/** A range of classes, whose values are improved by the drops that lead into one window. */
interface WindowWork {
  readonly classes: ClassRange;
  readonly window: ClassRange;
  readonly isFirst: boolean;
  readonly isLast: boolean;
  readonly destination: number;
}

async function raiseByWindow(
  kernel: PlacementKernel,
  { space, parts: [part] }: RulesTier,
  { classes: [begin, end], window, isFirst, isLast, destination }: WindowWork,
  symbols: Uint8Array,
  tick: (fraction: number) => Promise<void>,
): Promise<void> {
  const { layer, arrangements } = part;
  const next = layer.quiet && space.partOf(layer.quiet);
  const rowLength = arrangements.inner.size;
  const tableBytes = tableBytesOf(layer);
  let colouring: number | undefined;
  for (let done = 0; done < rowLength; done += COLOURINGS_PER_RUN) {
    const count = Math.min(COLOURINGS_PER_RUN, rowLength - done);
    const tables = kernel.allocate(2 * JOBS * tableBytes);
    const [tier, after] = uploadColouredTier(kernel, space, layer, destination, count, colouring);
    const stride = 4 * Math.ceil(count / 4);
    const batch = classesPerBatch(count);
    for (let first = begin; first < end; first += batch) {
      const classes = Math.min(batch, end - first);
      const rows = kernel.allocate(classes * stride);
      const list = uploadClasses(kernel, space.rules, part, next, [first, classes], { window });
      const inKernel = (i: number): Uint8Array => new Uint8Array(kernel.buffer, rows + i * stride, count);
      const placeOf = (i: number): number => (first + i - begin) * rowLength + done;
      for (let i = 0; i < classes && !isFirst; i++)
        inKernel(i).set(symbols.subarray(placeOf(i), placeOf(i) + count));
      const job = [tier, list, classes, JOBS, tables, tableBytes, rows, stride] as const;
      kernel.pool.run('solveColourings', 0, JOBS, ...job, Number(isFirst), Number(isLast));
      for (let i = 0; i < classes; i++) symbols.set(inKernel(i), placeOf(i));
      kernel.release(rows);
      await tick((done + (count * (first + classes - begin)) / (end - begin)) / rowLength);
    }
    kernel.release(tables);
    colouring = after;
  }
}

/** Writes the symbols of some classes. */
async function solveClasses(
  kernel: PlacementKernel,
  tier: RulesTier,
  scale: ExitScale,
  drops: DropValues | undefined,
  classes: ClassRange,
  symbols: Uint8Array,
  tick: (fraction: number) => Promise<void>,
): Promise<void> {
  const space = tier.space;
  const { layer } = tier.parts[0];
  const next = layer.quiet && space.partOf(layer.quiet).arrangements;
  const windows: ClassRange[] = next ? rangesOfClasses(next, drops!.windowSize) : [[0, 0]];
  const rowLength = next?.inner.size ?? 0;
  const held = kernel.allocate(windows[0][1] * rowLength);
  const destination = drops
    ? uploadDestination(kernel, space, layer, held, uploadTranslation(kernel, drops.reader, scale))
    : 0;
  for (const [number, window] of windows.entries()) {
    if (drops) await readWindow(kernel, drops.reader, window[0] * rowLength, window[1] * rowLength, held);
    const work = {
      classes,
      window,
      isFirst: number === 0,
      isLast: number === windows.length - 1,
      destination,
    };
    await raiseByWindow(kernel, tier, work, symbols, (fraction) =>
      tick((number + fraction) / windows.length),
    );
  }
}

/** `reader` has the values of the next tier, if there is one. */
export async function solveColoured<P>(
  kernel: PlacementKernel,
  task: Task<P>,
  reader: TierReader | undefined,
): Promise<TierValues | undefined> {
  const tier = asRulesTier(task.tier);
  const { arrangements } = tier.parts[0];
  const scale = ExitScale.of(tier, reader ? [reader] : []);
  if (!scale.fitsInBytes) return undefined;
  const drops = reader && { reader, windowSize: Infinity };
  const symbols = new Uint8Array(tier.size);
  await solveClasses(kernel, tier, scale, drops, [0, arrangements.outer.count], symbols, task.tick);
  return { palette: paletteOf(scale), symbols };
}

/** As `solveColoured`, in shards and windows of at most `size` indexes. */
export function cutColoured(
  kernel: PlacementKernel,
  tier: RulesTier,
  reader: TierReader | undefined,
  size: number,
): Cuts {
  const { arrangements } = tier.parts[0];
  const scale = ExitScale.of(tier, reader ? [reader] : []);
  const ranges = rangesOfClasses(arrangements, size);
  const drops = reader && { reader, windowSize: size };
  return {
    palette: paletteOf(scale),
    starts: ranges.map(([first]) => first * arrangements.inner.size),
    solve: (shard, symbols, tick) =>
      solveClasses(kernel, tier, scale, drops, ranges[shard], symbols as Uint8Array, tick),
  };
}

/** Marks in the destination what the drops of a layer's reached positions lead to. */
export async function reachColoured(
  kernel: PlacementKernel,
  space: RulesSpace,
  layer: Layer,
  { reached, destination, tick }: Advance,
): Promise<void> {
  const part = space.partOf(layer);
  const next = space.partOf(layer.quiet!);
  const { outer, inner } = part.arrangements;
  const [tier] = uploadColouredTier(kernel, space, layer, destination, inner.size);
  const tables = kernel.allocate(2 * tableBytesOf(layer));
  const batch = classesPerBatch(inner.size);
  for (let first = 0; first < outer.count; first += batch) {
    const classes = Math.min(batch, outer.count - first);
    const rows = kernel.upload(reached.subarray(first * inner.size, (first + classes) * inner.size));
    // The kernel looks a word past the last row.
    kernel.allocate(4);
    const list = uploadClasses(kernel, space.rules, part, next, [first, classes], { withRepeats: true });
    kernel.pool.run('reachColourings', 0, classes, tier, list, tables, tableBytesOf(layer), rows);
    kernel.release(rows);
    await tick();
  }
}

// Solves a tier in which tokens have owners. This side lists the drops of each occupied set, and the kernel
// follows them for every way of sharing out its tokens.
import type { TierValues } from '../../core/space.ts';
import type { Layer } from '../../rules/layers.ts';
import type { Rules } from '../../rules/model.ts';
import { writePoints } from '../../rules/point-set.ts';
import type { Arrangements } from '../../rules/space/arrangements.ts';
import { asRulesTier, type Part, type RulesSpace } from '../../rules/space/space.ts';
import { bannedPoints, isDictated } from '../../rules/steps.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import {
  maskOf,
  paletteOf,
  symbolOf,
  uploadDestination,
  uploadTests,
  uploadValues,
  type Advance,
  type PlacementKernel,
} from './layout.ts';

const JOBS = 32;
/** The work between two ticks. */
export const INDEXES_PER_BATCH = 2 ** 22;
const MAX_CLASSES_PER_BATCH = 2 ** 14;
const WORDS_PER_DROP = 3;

/** The empty points on which a token can come to rest. */
function landings({ gravity, layout }: Rules, occupied: number): number {
  const board = 2 ** layout.points.length - 1;
  if (!gravity) return board & ~occupied;
  const { width } = layout.grid!;
  return ((occupied >> width) | (board & ~(board >> width))) & ~occupied;
}

/**
 * Uploads the list of some classes and their drops, as `solveColourings` reads it. With `withRepeats`, a drop to a
 * symmetric set is listed once for each symmetry that leads there.
 */
function uploadClasses(
  kernel: PlacementKernel,
  rules: Rules,
  { layer, arrangements: { outer } }: Part,
  next: Part | undefined,
  [first, count]: [number, number],
  withRepeats = false,
): number {
  const allowed = next ? ~maskOf(bannedPoints(rules, layer.side, layer.moverHand)) : 0;
  const drops = kernel.allocate(
    4 * WORDS_PER_DROP * count * rules.neighbours.length * (withRepeats ? outer.group.order : 1),
  );
  const words = new Uint32Array(kernel.buffer, drops);
  const list = new Uint32Array(2 * count + 2);
  const [points, after] = [new Int32Array(outer.family.tokens), new Int32Array(outer.family.tokens + 1)];
  let at = 0;
  for (let i = 0; i < count; i++) {
    outer.family.unrank(outer.tables.representatives[first + i], points);
    const occupied = maskOf(points);
    list.set([occupied, drops + 4 * at], 2 * i);
    for (let free = landings(rules, occupied) & allowed; free !== 0; free &= free - 1) {
      const { family, group, tables } = next!.arrangements.outer;
      writePoints([occupied | (free & -free)], after);
      const rank = family.rank(after);
      const symmetry = tables.toRepresentative[rank];
      let image = 0;
      for (let token = 0; token < after.length; token++)
        image |= 1 << group.permutations[symmetry][after[token]];
      words[at++] = tables.classOf[rank];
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

function uploadColouredTier(
  kernel: PlacementKernel,
  space: RulesSpace,
  layer: Layer,
  destination: number,
): number {
  const { rules, group } = space;
  const count = space.partOf(layer).arrangements.inner.size;
  const colourings = kernel.upload(new Uint32Array(count + 3));
  kernel.exports.listColourings(colourings, count, layer.mover);
  const permutations = new Uint8Array(32 * group.order);
  group.permutations.forEach((permutation, symmetry) => permutations.set(permutation, 32 * symmetry));
  return kernel.uploadRecord({
    places: layer.mover + layer.opponent,
    colourings,
    count,
    tests: uploadTests(kernel, rules, layer),
    stuck: symbolOf(rules.stuck),
    destination,
    destinationCount: layer.quiet ? space.partOf(layer.quiet).arrangements.inner.size : 0,
    permutations: kernel.upload(permutations),
  });
}

function tableBytesOf({ mover, opponent }: Layer): number {
  return 4 * 2 ** Math.ceil((mover + opponent) / 2);
}

function classesPerBatch({ inner }: Arrangements): number {
  return Math.min(Math.ceil(INDEXES_PER_BATCH / inner.size), MAX_CLASSES_PER_BATCH);
}

export async function solveColoured<P>(
  kernel: PlacementKernel,
  task: Task<P>,
): Promise<TierValues | undefined> {
  const { space, parts } = asRulesTier(task.tier);
  const { rules } = space;
  const { layer, arrangements } = parts[0];
  const next = layer.quiet && space.partOf(layer.quiet);
  const values = next && task.valuesOf(next.tier as Task<P>['tier']);
  const scale = new ExitScale(values ? [values] : [], isDictated(rules, layer.side, layer.moverHand));
  if (!scale.fitsInBytes) return undefined;

  const count = arrangements.inner.size;
  const tier = uploadColouredTier(
    kernel,
    space,
    layer,
    values ? uploadDestination(kernel, space, layer, ...uploadValues(kernel, values, scale)) : 0,
  );
  const tableBytes = tableBytesOf(layer);
  const tables = kernel.allocate(2 * JOBS * tableBytes);
  const stride = 4 * Math.ceil(count / 4);
  const batch = classesPerBatch(arrangements);
  const symbols = new Uint8Array(task.tier.size);
  for (let first = 0; first < arrangements.outer.count; first += batch) {
    const classes = Math.min(batch, arrangements.outer.count - first);
    const rows = kernel.allocate(classes * stride);
    const list = uploadClasses(kernel, rules, parts[0], next, [first, classes]);
    kernel.pool.run('solveColourings', 0, JOBS, tier, list, classes, JOBS, tables, tableBytes, rows, stride);
    for (let i = 0; i < classes; i++)
      symbols.set(new Uint8Array(kernel.buffer, rows + i * stride, count), (first + i) * count);
    kernel.release(rows);
    await task.tick((first + classes) / arrangements.outer.count);
  }
  return { palette: paletteOf(scale), symbols };
}

/** Marks in the destination what the drops of a layer's reached positions lead to. */
export async function reachColoured(
  kernel: PlacementKernel,
  space: RulesSpace,
  layer: Layer,
  { reached, destination, tick }: Advance,
): Promise<void> {
  const [part, next] = [space.partOf(layer), space.partOf(layer.quiet!)];
  const { outer, inner } = part.arrangements;
  const tier = uploadColouredTier(kernel, space, layer, destination);
  const tables = kernel.allocate(2 * tableBytesOf(layer));
  const batch = classesPerBatch(part.arrangements);
  for (let first = 0; first < outer.count; first += batch) {
    const classes = Math.min(batch, outer.count - first);
    const rows = kernel.upload(reached.subarray(first * inner.size, (first + classes) * inner.size));
    // The kernel looks a word past the last row.
    kernel.allocate(4);
    const list = uploadClasses(kernel, space.rules, part, next, [first, classes], true);
    kernel.pool.run('reachColourings', 0, classes, tier, list, tables, tableBytesOf(layer), rows);
    kernel.release(rows);
    await tick();
  }
}

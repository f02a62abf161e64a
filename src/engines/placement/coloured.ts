// Solves a tier in which tokens have owners. This side lists the drops of each occupied set, and the kernel
// follows them for every way of sharing out its tokens.
import type { TierValues } from '../../core/space.ts';
import type { Rules } from '../../rules/model.ts';
import { writePoints } from '../../rules/point-set.ts';
import type { Part, RulesStructure } from '../../rules/space/space.ts';
import { bannedPoints, isDictated } from '../../rules/steps.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { uploadTests } from './endings.ts';
import { maskOf, paletteOf, symbolOf, uploadDestination, type PlacementCrew } from './layout.ts';

const JOBS = 32;
/** Between checkpoints. */
export const INDEXES_PER_BATCH = 2 ** 22;
const MOST_CLASSES_PER_BATCH = 2 ** 14;
const WORDS_PER_DROP = 3;

/** The empty points on which a token can come to rest. */
function landings({ gravity, layout }: Rules, occupied: number): number {
  const board = 2 ** layout.points.length - 1;
  if (!gravity) return board & ~occupied;
  const { width } = layout.grid!;
  return ((occupied >> width) | (board & ~(board >> width))) & ~occupied;
}

/** Uploads the list of some classes and their drops, as `solveColourings` reads it. */
function uploadClasses(
  crew: PlacementCrew,
  rules: Rules,
  { layer, arrangements: { outer } }: Part,
  next: Part | undefined,
  [first, count]: [number, number],
): number {
  const allowed = next ? ~maskOf(bannedPoints(rules, layer.side, layer.moverHand)) : 0;
  const drops = crew.allocate(4 * WORDS_PER_DROP * count * rules.neighbours.length);
  const words = new Uint32Array(crew.buffer, drops);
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
    }
  }
  list[2 * count + 1] = drops + 4 * at;
  return crew.upload(list);
}

export async function solveColoured<P>(crew: PlacementCrew, task: Task<P>): Promise<TierValues | undefined> {
  const { space, parts } = task.tier.structure as RulesStructure;
  const { rules, group } = space;
  const { layer, arrangements } = parts[0];
  const next = layer.quiet && space.partOf(layer.quiet);
  const values = next && task.valuesOf(next.tier as Task<P>['tier']);
  const scale = new ExitScale(values ? [values] : [], isDictated(rules, layer.side, layer.moverHand));
  if (!scale.fitsInBytes) return undefined;

  const places = layer.mover + layer.opponent;
  const count = arrangements.inner.size;
  const colourings = crew.upload(new Uint32Array(count + 3));
  crew.kernel.listColourings(colourings, count, layer.mover);
  const permutations = new Uint8Array(32 * group.order);
  group.permutations.forEach((permutation, symmetry) => permutations.set(permutation, 32 * symmetry));
  const tier = crew.uploadRecord({
    places,
    colourings,
    count,
    tests: uploadTests(crew, rules, layer),
    stuck: symbolOf(rules.stuck),
    destination: values
      ? uploadDestination(crew, values, scale, { bits: places + 1, tokens: layer.opponent })
      : 0,
    destinationCount: next?.arrangements.inner.size ?? 0,
    permutations: crew.upload(permutations),
  });
  const tableBytes = 4 * 2 ** Math.ceil(places / 2);
  const tables = crew.allocate(2 * JOBS * tableBytes);
  const stride = 4 * Math.ceil(count / 4);
  const batch = Math.min(Math.ceil(INDEXES_PER_BATCH / count), MOST_CLASSES_PER_BATCH);
  const symbols = new Uint8Array(task.tier.size);
  for (let first = 0; first < arrangements.outer.count; first += batch) {
    const classes = Math.min(batch, arrangements.outer.count - first);
    const rows = crew.allocate(classes * stride);
    const list = uploadClasses(crew, rules, parts[0], next, [first, classes]);
    crew.share('solveColourings', 0, JOBS, tier, list, classes, JOBS, tables, tableBytes, rows, stride);
    for (let i = 0; i < classes; i++)
      symbols.set(new Uint8Array(crew.buffer, rows + i * stride, count), (first + i) * count);
    crew.release(rows);
    await task.checkpoint((first + classes) / arrangements.outer.count);
  }
  return { palette: paletteOf(scale), symbols };
}

// The classes of the sets of one size, found in the kernel. The result is that of `SetClasses`, in a twentieth
// of the memory. The formats are described in kernel/shared.ts.
import { Images } from '../../generated/placement-layout.ts';
import { bitCount, lowestBit } from '../../program/point-set.ts';
import type { SetFamily } from '../../spaces/tokens/families.ts';
import type { Group, SetClasses } from '../../spaces/tokens/set-classes.ts';
import { maskOf, type PlacementKernel } from './layout.ts';

const MAX_JOBS = 256;
/** An entry of a directory has two words, and stands for so many ranks. */
export const ENTRY_BYTES = 8;
export const ENTRY_RANKS = 32;
const ENTRIES_PER_SCAN = 2 ** 16;

/** A range of a directory's entries. */
export interface Entries {
  readonly family: SetFamily;
  readonly firstEntry: number;
  readonly entries: number;
}

/** A range of entries, with the range of classes that they hold. */
export interface Span extends Entries {
  readonly firstClass: number;
  readonly classes: number;
}

export function wholeSpan({ family, count }: SetClasses): Span {
  const entries = Math.ceil(family.size / ENTRY_RANKS);
  return { family, firstEntry: 0, entries, firstClass: 0, classes: count };
}

/** The set with which an entry begins. */
export function firstSetOf(family: SetFamily, entry: number): number {
  if (ENTRY_RANKS * entry >= family.size) return Infinity;
  const points = new Int32Array(family.tokens);
  family.unrank(ENTRY_RANKS * entry, points);
  return maskOf(points);
}

export function uploadImages(kernel: PlacementKernel, { permutations, order }: Group): number {
  const boardSize = permutations[0].length;
  const bits = Math.ceil(boardSize / 3);
  // The lanes that are left over in the last vector repeat a symmetry.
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
  return kernel.uploadStruct(Images, { bits, bytes: 4 * lanes, tables: kernel.upload(tables) });
}

/** Divides the entries into jobs. Returns their number, and the arguments that describe them to the kernel. */
function uploadJobs(kernel: PlacementKernel, { family, firstEntry, entries }: Entries): [number, number[]] {
  const step = Math.ceil(entries / MAX_JOBS);
  const firstSets = new Uint32Array(Math.ceil(entries / step)).map((_, job) =>
    firstSetOf(family, firstEntry + job * step),
  );
  const ranks = Math.min(ENTRY_RANKS * entries, family.size - ENTRY_RANKS * firstEntry);
  return [firstSets.length, [ranks, step, kernel.upload(firstSets)]];
}

/** Builds a range of the directory in the kernel, and returns its address. Its first class has the number 0. */
export function uploadDirectory(kernel: PlacementKernel, images: number, some: Entries): number {
  const directory = kernel.allocate(ENTRY_BYTES * some.entries);
  const [count, jobs] = uploadJobs(kernel, some);
  kernel.pool.run('markRepresentatives', 0, count, images, ...jobs, directory);
  kernel.exports.countRepresentatives(directory, some.entries);
  return directory;
}

/** The address of a list of the representatives, which has room for a whole last vector. */
export function uploadRepresentatives(kernel: PlacementKernel, span: Span, directory: number): number {
  const list = kernel.allocate(4 * (span.classes + 3));
  const [count, jobs] = uploadJobs(kernel, span);
  kernel.pool.run('listRepresentatives', 0, count, ...jobs, directory, list);
  return list;
}

/** Cuts a directory into spans that have at most `size` classes and take at most as many bytes, or else are one entry. */
export async function spansOf(
  kernel: PlacementKernel,
  classes: SetClasses,
  size: number,
  tick: () => Promise<void>,
): Promise<Span[]> {
  const { family, entries: total } = wholeSpan(classes);
  const images = uploadImages(kernel, classes.group);
  const spans = [{ family, firstEntry: 0, entries: 0, firstClass: 0, classes: 0 }];
  for (let firstEntry = 0; firstEntry < total; firstEntry += ENTRIES_PER_SCAN) {
    await tick();
    const entries = Math.min(ENTRIES_PER_SCAN, total - firstEntry);
    const directory = uploadDirectory(kernel, images, { family, firstEntry, entries });
    const words = new Uint32Array(kernel.buffer, directory, 2 * entries);
    for (let entry = 0, last = spans.at(-1)!; entry < entries; entry++) {
      const found = bitCount(words[2 * entry]);
      const length = firstEntry + entry + 1 - last.firstEntry;
      if (found === 0) continue;
      if (last.classes > 0 && Math.max(last.classes + found, ENTRY_BYTES * length) > size) {
        const firstClass = last.firstClass + last.classes;
        spans.push((last = { family, firstEntry: firstEntry + entry, entries: 0, firstClass, classes: 0 }));
      }
      last.entries = firstEntry + entry + 1 - last.firstEntry;
      last.classes += found;
    }
    kernel.release(directory);
  }
  return spans;
}

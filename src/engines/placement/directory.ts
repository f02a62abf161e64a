// The classes of the sets of one size, found in the kernel. The result is that of `SetClasses`, in a twentieth
// of the memory. The formats are described in kernel/shared.ts.
import { lowestBit } from '../../rules/point-set.ts';
import type { Group, SetClasses } from '../../rules/space/set-classes.ts';
import { maskOf, type PlacementKernel } from './layout.ts';

const MAX_JOBS = 256;

export function uploadImages(kernel: PlacementKernel, { permutations, order }: Group): number {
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

export class Directory {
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

// The classes of the sets of one size, found in the kernel. The result is that of `SetClasses`, in a twentieth
// of the memory. The formats are described in kernels/placement/shared.ts.
import { lowestBit } from '../../rules/point-set.ts';
import type { Group } from '../../rules/space/group.ts';
import type { SetClasses } from '../../rules/space/set-classes.ts';
import { maskOf, type PlacementCrew } from './layout.ts';

const MOST_JOBS = 256;

export function uploadImages(crew: PlacementCrew, { permutations, order }: Group): number {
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
  return crew.uploadRecord({ bits, bytes: 4 * lanes, tables: crew.upload(tables) });
}

export class Directory {
  readonly classes: SetClasses;
  readonly entries: Uint32Array;
  readonly #wordsPerJob: number;
  /** The set with which each job begins. */
  readonly #firstSets: Uint32Array;

  constructor(crew: PlacementCrew, images: number, classes: SetClasses) {
    const { family } = classes;
    const words = Math.ceil(family.size / 32);
    const points = new Int32Array(family.tokens);
    this.classes = classes;
    this.#wordsPerJob = Math.ceil(words / MOST_JOBS);
    this.#firstSets = new Uint32Array(Math.ceil(words / this.#wordsPerJob)).map((_, job) => {
      family.unrank(32 * job * this.#wordsPerJob, points);
      return maskOf(points);
    });
    const address = crew.allocate(8 * words);
    crew.share('markRepresentatives', 0, this.#firstSets.length, images, ...this.#jobs(crew), address);
    crew.kernel.countRepresentatives(address, words);
    this.entries = new Uint32Array(crew.buffer, address, 2 * words).slice();
    crew.release(address);
  }

  #jobs(crew: PlacementCrew): number[] {
    return [this.classes.family.size, this.#wordsPerJob, crew.upload(this.#firstSets)];
  }

  /** The address of a list of the representatives, which has room for a whole last vector. */
  uploadRepresentatives(crew: PlacementCrew): number {
    const list = crew.allocate(4 * (this.classes.count + 3));
    const entries = crew.upload(this.entries);
    crew.share('listRepresentatives', 0, this.#firstSets.length, ...this.#jobs(crew), entries, list);
    crew.release(entries);
    return list;
  }
}

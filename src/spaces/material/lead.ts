// The *lead* of a tier is a few of its pieces, by which the symmetry is fixed: of the images of a position, the index has the
// one in which the lead stands in a chosen placing, one for each class of its placings.
import type { Permutation } from '../../core/diagram.ts';
import { upTo } from '../../program/geometry.ts';
import type { KnownProgram } from '../../program/source.ts';
import { contentsOf, type Contents } from './contents.ts';
import { placedCounts, sumOf, type Material } from './material.ts';
import { placingAt, rankIn, Rows, type Row } from './rows.ts';

/** A lead has no more placings than this, since they are listed. */
const MAX_PLACINGS = 2 ** 15;
/** With so many placings for each symmetry, few of them are symmetric, and so few indexes are repeats. */
const ENOUGH_PLACINGS = 48;

export interface LeadClass {
  readonly number: number;
  /** The content of each point in the chosen placing. */
  readonly cells: readonly number[];
  /** The numbers of the symmetries that keep that placing, the identity first. */
  readonly stabiliser: readonly number[];
  /** The point of each slot on which the other pieces are placed. */
  readonly points: readonly number[];
}

export function imageOfCells(cells: readonly number[], permutation: Permutation): number[] {
  const image = cells.slice();
  for (let point = 0; point < cells.length; point++) image[permutation[point]] = cells[point];
  return image;
}

export class Lead {
  /** As `placedCounts`. */
  readonly counts: readonly number[];
  /** Ranks its placings. Its slots are the points. */
  readonly row: Row;
  readonly classes: LeadClass[] = [];
  /** By the rank of a placing: its class, and the number of a symmetry that takes it to the chosen placing. */
  readonly classOf: Int32Array;
  readonly symmetryOf: Uint8Array;
  /** By content: its piece of the lead, and what lies beneath that piece. */
  readonly topOf: readonly number[];
  readonly restOf: readonly number[];
  /** Ranks the other pieces. */
  readonly rest: Rows;
  readonly #contents: Contents;

  /** With `rest`, the slots of the other pieces are just the points that the lead leaves empty. */
  constructor({ program, facts }: KnownProgram, rows: Rows, counts: readonly number[], rest?: Rows) {
    const [{ contents }, { symmetries }] = [rows, facts.index()];
    this.#contents = contents;
    this.counts = counts;
    this.rest = rest ?? rows;
    this.row = rows.rowOf(counts);
    this.topOf = contents.needs.map(([top]) => (counts[top] > 0 ? contents.withNeeds([top])! : 0));
    this.restOf = contents.needs.map((needs) =>
      contents.withNeeds(needs.slice(counts[needs[0]] > 0 ? 1 : 0))!,
    );
    this.classOf = new Int32Array(this.row.size).fill(-1);
    this.symmetryOf = new Uint8Array(this.row.size);
    const inverses = symmetries.map((one) =>
      symmetries.findIndex((other) => one.every((image, point) => other[image] === point)),
    );
    const all = upTo(program.size);
    for (let rank = 0; rank < this.row.size; rank++) {
      if (this.classOf[rank] >= 0) continue;
      const cells = all.map(() => 0);
      for (const { slot, content } of placingAt(this.row, rank)) cells[slot] = content;
      const images = symmetries.map((symmetry) => rankIn(this.row, imageOfCells(cells, symmetry)));
      images.forEach((image, symmetry) => {
        if (this.classOf[image] >= 0) return;
        this.classOf[image] = this.classes.length;
        this.symmetryOf[image] = inverses[symmetry];
      });
      this.classes.push({
        number: this.classes.length,
        cells,
        stabiliser: [...images.keys()].filter((symmetry) => images[symmetry] === rank),
        points: rest ? program.inPlay.filter((point) => cells[point] === 0) : all,
      });
    }
  }

  /** The content that a piece of the lead makes on top of another. Undefined if it cannot stand there. */
  joined(top: number, rest: number): number | undefined {
    const { needs } = this.#contents;
    return top === 0 ? rest : this.#contents.withNeeds([...needs[top], ...needs[rest]]);
  }
}

/** The rows and the leads of one game, which its tiers share. */
export class Leads {
  readonly #source: KnownProgram;
  readonly #domains: readonly (readonly number[])[];
  readonly #rows: Rows;
  /** By the number of points that are skipped. */
  readonly #shortRows = new Map<number, Rows>();
  readonly #leads = new Map<string, Lead>();

  constructor(source: KnownProgram, domains: readonly (readonly number[])[]) {
    const { program } = source;
    const contents = contentsOf(program)!;
    const allowed = contents.needs.map((needs) =>
      upTo(program.size).map((point) => needs.every((set) => domains[set].includes(point))),
    );
    this.#source = source;
    this.#domains = domains;
    this.#rows = new Rows(contents, program.size, (point, content) => allowed[content][point]);
  }

  /**
   * Of the types that are never covered and have one count in all the materials: royal ones, and then the fewest.
   * In a tier that is its own twin a move swaps the colours, so the lead has both colours of a kind or neither.
   */
  #countsFor(materials: readonly Material[], isOwnTwin: boolean): number[] {
    const { program, facts } = this.#source;
    const { types } = program;
    const [{ onBoard }] = materials;
    const steady = upTo(types.length).filter(
      (type) =>
        onBoard[type] > 0 &&
        materials.every((other) => other.onBoard[type] === onBoard[type]) &&
        !types.some(({ depth, uncovered }) => depth > 0 && uncovered === type),
    );
    steady.sort((a, b) => Number(types[b].royal) - Number(types[a].royal) || onBoard[a] - onBoard[b]);
    const { length } = facts.index().symmetries;
    let counts = placedCounts(materials[0]).map(() => 0);
    for (const type of length > 1 ? steady : []) {
      if (this.#rows.rowOf(counts).size >= ENOUGH_PLACINGS * length) break;
      const partner = isOwnTwin ? types[type].counterpart : type;
      if (!steady.includes(partner) || onBoard[partner] !== onBoard[type]) continue;
      const more = counts.with(type, onBoard[type]).with(partner, onBoard[type]);
      if (this.#rows.rowOf(more).size <= MAX_PLACINGS) counts = more;
    }
    return counts;
  }

  leadOf(materials: readonly Material[], isOwnTwin: boolean): Lead {
    const { program } = this.#source;
    const { contents } = this.#rows;
    const counts = this.#countsFor(materials, isOwnTwin);
    const standsAnywhere = (count: number, set: number): boolean =>
      count === counts[set] || this.#domains[set].length === program.inPlay.length;
    const skips =
      contents.needs.every(({ length }) => length <= 1) &&
      materials.every((material) => placedCounts(material).every(standsAnywhere));
    const [key, skipped] = [`${skips} ${counts.join()}`, sumOf(counts)];
    if (skips && !this.#shortRows.has(skipped))
      this.#shortRows.set(
        skipped,
        new Rows(contents, Math.max(0, program.inPlay.length - skipped), () => true),
      );
    if (!this.#leads.has(key))
      this.#leads.set(
        key,
        new Lead(this.#source, this.#rows, counts, skips ? this.#shortRows.get(skipped) : undefined),
      );
    return this.#leads.get(key)!;
  }
}

/** By the domains of a game, which are one object for all its tiers. */
const known = new WeakMap<object, Leads>();

export function leadsOf(source: KnownProgram, domains: readonly (readonly number[])[]): Leads {
  if (!known.has(domains)) known.set(domains, new Leads(source, domains));
  return known.get(domains)!;
}

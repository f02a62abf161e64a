// All that can be on one point, a stack of pieces and some marks, as one small number. 0 is nothing.
import { changesOf } from '../../program/facts/material.ts';
import { memoised, upTo } from '../../program/geometry.ts';
import { pointsOf, setOf, type PointSet } from '../../program/point-set.ts';
import { counterpartSet, type Program } from '../../program/program.ts';

/** A content fits in a byte, with one number to spare. */
export const MAX_CONTENTS = 255;

export class Contents {
  /** For each content, the sets that have its point: the types from the top down, and then the marks. */
  readonly sets: readonly (readonly number[])[];
  /** For each content, what it takes of a material's `placedCounts`. An entry is repeated if it takes several. */
  readonly needs: readonly (readonly number[])[];
  readonly #program: Program;
  readonly #numbers: Map<string, number>;
  /** By content and set: the content with that set added beneath, or 0. */
  readonly #added: readonly (readonly number[])[];

  constructor(program: Program, sets: readonly (readonly number[])[]) {
    this.#program = program;
    this.sets = sets;
    this.needs = sets.map((some) => some.map((set) => program.types[set]?.uncovered ?? set));
    this.#numbers = new Map(this.needs.map((needs, content) => [needs.join(), content]));
    this.#added = this.needs.map((needs) =>
      program.start.sets.map(
        (_, set) => this.withNeeds([...needs, program.types[set]?.uncovered ?? set]) ?? 0,
      ),
    );
  }

  get count(): number {
    return this.sets.length;
  }

  /** Undefined if the rules allow no such content. */
  withNeeds(needs: readonly number[]): number | undefined {
    return this.#numbers.get(needs.join());
  }

  /** Each player in the place of the other. */
  counterpartOf(content: number): number {
    const { length } = this.#program.types;
    const needs = this.needs[content].map((set) => counterpartSet(this.#program, set));
    const marks = needs.filter((set) => set >= length).sort((a, b) => a - b);
    return this.withNeeds([...needs.filter((set) => set < length), ...marks])!;
  }

  /** The content of each point. Types are numbered by depth, so each set goes beneath those before it. */
  cellsOf(sets: readonly PointSet[]): number[] {
    const cells = Array<number>(this.#program.size).fill(0);
    for (let set = 0; set < sets.length; set++)
      for (const point of pointsOf(sets[set])) cells[point] = this.#added[cells[point]][set];
    return cells;
  }

  /** The inverse of `cellsOf`. */
  setsOf(cells: readonly number[]): PointSet[] {
    const { size, start } = this.#program;
    const points = start.sets.map((): number[] => []);
    for (let point = 0; point < size; point++)
      for (const set of this.sets[cells[point]]) points[set].push(point);
    return points.map((some) => setOf(size, some));
  }
}

/**
 * Undefined if there are too many. Also where no move builds a stack, since the compiled rules then allow for no more covered
 * pieces than the start has.
 */
export const contentsOf = memoised((program: Program): Contents | undefined => {
  const { types, marks } = program;
  const made = new Set(changesOf(program).map(({ to }) => to));
  if (types.some(({ depth }, type) => depth > 0 && !made.has(type))) return undefined;
  let sets: number[][] = [[]];
  for (const stack of sets) {
    const fits = (type: number): boolean =>
      types[type].depth === stack.length &&
      (stack.length === 0 || types[stack.at(-1)!].liesOn.includes(types[type].uncovered));
    for (const type of upTo(types.length).filter(fits)) sets.push([...stack, type]);
    if (sets.length * 2 ** marks.length > MAX_CONTENTS) return undefined;
  }
  for (const mark of marks.keys()) sets = [...sets, ...sets.map((some) => [...some, types.length + mark])];
  return new Contents(program, sets);
});

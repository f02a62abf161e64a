import type { Game } from '../../core/game.ts';
import type { Tick } from '../../core/supervision.ts';
import type { Symbols } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import { imagesOf, type SelectedSection } from '../selection.ts';
import type { Criterion } from './query.ts';

/** The most indexes that are skipped, and the most that are looked into, between two ticks. */
const STRIDE = 2 ** 20;
const BATCH = 1024;

/** Puts into `found` the next indexes whose symbols are wanted, and returns where it stopped. */
function scan(symbols: Symbols, isWanted: Uint8Array, begin: number, end: number, found: number[]): number {
  for (let index = begin; index < end; index++) {
    if (isWanted[symbols[index]] === 1 && found.push(index) === BATCH) return index + 1;
  }
  return end;
}

/** Applies criteria to the indexes of a table. */
export class Search<P> {
  readonly #game: Game<P>;
  readonly #classes: boolean;
  readonly #tick: Tick;
  readonly #ofValue: ((value: Value) => boolean)[];
  readonly #shortlists: NonNullable<Criterion<P>['shortlist']>[];
  readonly #ofClass: ((position: P, value: Value) => boolean)[];
  readonly #ofPosition: ((position: P, value: Value) => boolean)[];

  constructor(game: Game<P>, criteria: readonly Criterion<P>[], classes: boolean, tick: Tick) {
    this.#game = game;
    this.#classes = classes;
    this.#tick = tick;
    this.#ofValue = criteria.flatMap(({ ofValue }) => ofValue ?? []);
    this.#shortlists = criteria.flatMap(({ shortlist }) => shortlist ?? []);
    this.#ofClass = criteria.flatMap(({ ofClass }) => ofClass ?? []);
    this.#ofPosition = criteria.flatMap(({ ofPosition }) => ofPosition ?? []);
  }

  /** Adds a condition on values. It may grow stricter during a search, so candidates may fail it. */
  narrow(test: (value: Value) => boolean): void {
    this.#ofValue.push(test);
  }

  wants(value: Value | undefined): value is Value {
    return value !== undefined && this.#ofValue.every((test) => test(value));
  }

  /** The indexes of a section that have a wanted value, in batches. `progress` maps a share of it to one of the job. */
  async *candidates(
    { section, values }: SelectedSection<P>,
    progress: (share: number) => number,
  ): AsyncGenerator<number[]> {
    const { begin, end, tier } = section;
    let isWanted = new Uint8Array();
    let shortlists: (Uint8Array | undefined)[] | undefined;
    for (let [index, renewal] = [begin, begin]; index < end;) {
      await this.#tick(`searching ${tier.name}`, progress((index - begin) / (end - begin)));
      if (index >= renewal) {
        isWanted = Uint8Array.from(values.palette, (value) => Number(this.wants(value)));
        if (!isWanted.includes(1)) return;
        // A palette may be long, so it is read again only after a stretch of indexes that dwarfs it.
        renewal = index + 64 * isWanted.length;
      }
      shortlists ??= await Promise.all(this.#shortlists.map((make) => make(section)));
      if (index === begin && shortlists.some((marks) => marks?.includes(1) === false)) return;
      let batch: number[] = [];
      index = scan(values.symbols, isWanted, index, Math.min(end, index + STRIDE), batch);
      for (const marks of shortlists) if (marks) batch = batch.filter((at) => marks[at - begin] === 1);
      if (batch.length > 0) yield batch;
    }
  }

  /** How many positions an index gives, given that its value is wanted. */
  countAt(part: SelectedSection<P>, index: number): number {
    return this.#ofPosition.length > 0 ? this.positionsAt(part, index).length : this.#weightAt(part, index);
  }

  /** The positions that an index gives, given that its value is wanted. */
  positionsAt(part: SelectedSection<P>, index: number): P[] {
    if (this.#weightAt(part, index) === 0) return [];
    const selected = part.positionsAt(index);
    if (this.#ofPosition.length === 0) return selected;
    const value = valueAt(part, index)!;
    const members = this.#classes ? imagesOf(this.#game, selected[0]) : selected;
    const fitting = members.filter((position) => this.#ofPosition.every((test) => test(position, value)));
    return this.#classes ? fitting.slice(0, 1) : fitting;
  }

  #weightAt(part: SelectedSection<P>, index: number): number {
    const weight = part.weightAt(index);
    if (weight === 0 || this.#ofClass.length === 0) return weight;
    const [position, value] = [part.section.positionAt(index), valueAt(part, index)!];
    return this.#ofClass.every((test) => test(position, value)) ? weight : 0;
  }
}

export function valueAt<P>(
  { values: { palette, symbols } }: SelectedSection<P>,
  index: number,
): Value | undefined {
  return palette[symbols[index]];
}

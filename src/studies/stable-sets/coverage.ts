// Which positions the graph holds.
import type { Supervision } from '../../core/supervision.ts';
import type { Space } from '../../core/space.ts';
import type { Table } from '../../core/table.ts';
import { select, type SelectedSection } from '../../analysis/selection.ts';

export interface Scope {
  /** Won and lost positions too, beside the drawn ones. */
  readonly wholeGraph?: boolean;
  /** Only the classes that play can reach from the start. */
  readonly reachable?: boolean;
}

export interface CoveredSection<P> extends SelectedSection<P> {
  readonly indexes: Uint32Array;
}

export interface Coverage<P> {
  readonly sections: readonly CoveredSection<P>[];
  readonly positions: number;
  readonly phase: 'drop' | 'move';
}

/** The move phase or, in a game that has none, the drop phase. */
export function coveredPhase<P>(space: Space<P>): 'drop' | 'move' {
  return space.sections().some((section) => section.phase === 'move') ? 'move' : 'drop';
}

/** The drawn positions of that phase. */
export async function findCoverage<P>(table: Table<P>, options: Scope & Supervision): Promise<Coverage<P>> {
  const phase = coveredPhase(table.space);
  const sections: CoveredSection<P>[] = [];
  let positions = 0;
  for await (const selected of select(table, { phase, reachable: options.reachable }, options)) {
    const { section, values, weightAt } = selected;
options.onProgress?.({ task: `choosing positions in ${section.tier.name}`, fraction: 0 });
    const isWanted = values.palette.map((value) => options.wholeGraph === true || value?.value === 'draw');
    const indexes = new Uint32Array(section.end - section.begin);
    let count = 0;
    for (let index = section.begin; index < section.end; index++) {
      const weight = isWanted[values.symbols[index]] ? weightAt(index) : 0;
      if (weight > 0) indexes[count++] = index;
      positions += weight;
    }
    sections.push({ ...selected, indexes: indexes.slice(0, count) });
  }
  return { sections, positions, phase };
}

export function* coveredPositions<P>({ sections }: Coverage<P>): Generator<P> {
  for (const { indexes, positionsAt } of sections) for (const index of indexes) yield* positionsAt(index);
}

// Which positions the graph holds.
import { select, type SelectedSection } from '../../analysis/selection.ts';
import type { Game, Symmetry } from '../../core/game.ts';
import type { Space } from '../../core/space.ts';
import type { Supervision } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';

export interface Scope {
  /** Won and lost positions too, beside the drawn ones. */
  readonly wholeGraph?: boolean;
  /** Only the classes that play can reach from the start. */
  readonly reachable?: boolean;
}

export interface CoveredSection<P> extends SelectedSection<P> {
  readonly indexes: Uint32Array;
}

export interface GraphCoverage<P> {
  readonly sections: readonly CoveredSection<P>[];
  readonly positions: number;
  readonly phase: 'drop' | 'move';
}

/** The move phase or, in a game that has none, the drop phase. */
export function coveredPhase<P>(space: Space<P>): 'drop' | 'move' {
  return space.sections().some((section) => section.phase === 'move') ? 'move' : 'drop';
}

/** The drawn positions of that phase. */
export async function findCoverage<P>(
  table: Table<P>,
  options: Scope & Supervision,
): Promise<GraphCoverage<P>> {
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

export function* coveredPositions<P>({ sections }: GraphCoverage<P>): Generator<P> {
  for (const { indexes, positionsAt } of sections) for (const index of indexes) yield* positionsAt(index);
}

// The groups under which positions are taken to be the same.

export const SYMMETRY_NAMES = ['none', 'rotations', 'board'] as const;

export interface SymmetryChoice {
  readonly symmetry: (typeof SYMMETRY_NAMES)[number];
  /** Whether it also exchanges the colours, together with the turn. */
  readonly colourBlind: boolean;
}

export function boardSymmetries<P>(
  { symmetries }: Game<P>,
  { symmetry }: Pick<SymmetryChoice, 'symmetry'>,
): readonly Symmetry<P>[] {
  if (symmetry === 'board') return symmetries;
  return symmetry === 'none' ? symmetries.slice(0, 1) : symmetries.filter(({ kind }) => kind === 'rotation');
}

/** The images of a position, itself first. Some may be equal. */
export function imagesUnder<P>(game: Game<P>, group: SymmetryChoice): (position: P) => P[] {
  const symmetries = boardSymmetries(game, group);
  return (position) => {
    const swapped = group.colourBlind ? game.swapColours?.(position) : undefined;
    const images = symmetries.map((symmetry) => symmetry.apply(position));
    return swapped === undefined
      ? images
      : [...images, ...symmetries.map((symmetry) => symmetry.apply(swapped))];
  };
}

/** Whether positions leave out the turn, so that every rule is colour-blind already. */
export function hasNoColours<P>(game: Game<P>): boolean {
  return game.turn === undefined && game.swapColours === undefined;
}

export function describeGroup({ symmetry, colourBlind }: SymmetryChoice): string {
  if (symmetry === 'none') return colourBlind ? 'the exchange of colours' : 'no symmetry';
  const board = symmetry === 'board' ? "the board's symmetries" : 'rotations';
  return colourBlind ? `${board} and the exchange of colours` : board;
}

export const MAX_CLASSES = 12_000_000;
export const MAX_ARCS = 130_000_000;

/** The most positions that are held one by one, by key: to lift a set, or to form classes that the index does not. */
export const MAX_LIFTED_POSITIONS = 20_000_000;

/** A table over all the groups builds a graph beyond this only for the largest group. */
export const MAX_CLASSES_IN_TABLE = 1_000_000;

export const MAX_LISTED_SETS = 10_000;

export const POSITIONS_PER_TICK = 4096;

// What is derived from a Program to make it fast. Each fact says "not known" unless the Program shows otherwise, and is
// worked out when it is first asked for.
import { lazily } from '../geometry.ts';
import type { Program } from '../program.ts';
import { levelsOf, type Levels } from './levels.ts';
import { changesOf, materialOf, type Change, type Material } from './material.ts';
import { clockRegions, stepsToGo, type ClockRegion } from './one-way.ts';
import { mustEnd } from './progress.ts';
import type { Symmetries } from './symmetries.ts';
import { travelOf } from './travel.ts';

/** The facts by which positions are keyed and sorted into tiers. A stored table can be read only with its own. */
export interface IndexFacts extends Symmetries {
  readonly material: Material;
  readonly levels: Levels;
  /** The values are margins, and a turn need not pass to the other player. */
  readonly hasScore: boolean;
}

export function indexFactsOf(
  program: Program,
  symmetries: Symmetries,
  changes: readonly Change[],
  toGo: () => readonly (readonly number[] | undefined)[],
): IndexFacts {
  const material = materialOf(program, changes, symmetries.colourSwap !== undefined);
  const levels = lazily(() => levelsOf(program, changes, toGo(), material, symmetries));
  return {
    ...symmetries,
    material,
    hasScore: program.scoring !== undefined,
    get levels() {
      return levels();
    },
  };
}

export interface Facts {
  index(): IndexFacts;
  /** Whether no position can come back. */
  mustEnd(): boolean;
  clockRegions(): readonly ClockRegion[];
}

/** The index by what the Program shows. */
export function derivedIndex(program: Program, symmetries: Symmetries): IndexFacts {
  return indexFactsOf(program, symmetries, changesOf(program), () => travelOf(program).map(stepsToGo));
}

export function factsOf(program: Program, makeIndex: () => IndexFacts): Facts {
  const index = lazily(makeIndex);
  return {
    index,
    mustEnd: lazily(() => mustEnd(program, index().levels, travelOf(program))),
    clockRegions: lazily(() => clockRegions(travelOf(program))),
  };
}

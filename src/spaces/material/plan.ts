// What an index by material is given, and what it must provide.
import type { Layout, Piece } from '../../core/diagram.ts';
import type { Section } from '../../core/space.ts';
import type { Position } from '../../program/program.ts';
import type { KnownProgram } from '../../program/source.ts';
import type { Material } from './material.ts';

export interface TierPlan {
  readonly source: KnownProgram;
  /** Those of one tier, in the order of their keys. For an ordinary ending, one set of pieces with either side to move. */
  readonly materials: readonly Material[];
  /** Exchanging the colours leads to the same tier, so it has only the materials with the first player to move. */
  readonly isOwnTwin: boolean;
  /** By type and then by mark, the points on which it can stand. */
  readonly domains: readonly (readonly number[])[];
  readonly layout: Layout;
  /** They name the uncovered types. */
  readonly pieces: readonly Piece[];
  /** Given if the ranked index is to have only these classes of its lead. */
  readonly leadClasses?: readonly number[];
}

export type MaterialSection = Pick<Section<Position>, 'begin' | 'end' | 'positionAt' | 'classSize' | 'runs'>;

/** Numbers the positions of a plan's materials. */
export interface MaterialIndex {
  readonly structure: { readonly kind: string };
  readonly size: number;
  /** Its layout, with a version. The tier adds the rules and the materials. */
  readonly definition: string;
  indexOf(position: Position): number;
  /** Undefined at a hole, which an illegal position is too. */
  positionAt(index: number): Position | undefined;
  sectionsOf(material: Material): MaterialSection[];
}

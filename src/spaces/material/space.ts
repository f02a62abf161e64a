// The space by material. It holds every arrangement of any material that is small enough, and lists those of some.
import type { Section, Space } from '../../core/space.ts';
import { makeValue, type Value } from '../../core/value.ts';
import { lazily } from '../../program/geometry.ts';
import { isSubset, setOf, type PointSet } from '../../program/point-set.ts';
import { withColoursSwapped } from '../../program/position.ts';
import { isImpartial, type Position } from '../../program/program.ts';
import { materialOf, twinOf, type Material } from './material.ts';
import { interpreterOf } from './ranked-index.ts';
import type { MaterialTier } from './tier.ts';
import type { MaterialTiers } from './tiers.ts';

export class MaterialSpace implements Space<Position> {
  readonly bySymmetry = true;
  readonly tiers: MaterialTiers;
  readonly sections: () => readonly Section<Position>[];
  readonly #domains: readonly PointSet[];

  constructor(tiers: MaterialTiers, listed: readonly Material[]) {
    this.tiers = tiers;
    this.sections = lazily(() => listed.flatMap((material) => this.#sectionsOf(material)));
    this.#domains = tiers.domains.map((points) => setOf(tiers.source.program.size, points));
  }

  tierOf(position: Position): MaterialTier | undefined {
    if (!position.sets.every((points, set) => isSubset(points, this.#domains[set]))) return undefined;
    return this.tiers.place(materialOf(this.tiers.source.program, position))?.tier;
  }

  /** A material with which the game is always over has no tier. */
  evident(position: Position): Value | undefined {
    const { program } = this.tiers.source;
    if (program.sides[position.side].goals.length === 0) return undefined;
    if (!this.tiers.transitions.isOver(materialOf(program, position))) return undefined;
    return makeValue(interpreterOf(program).ending(position).outcome, 0);
  }

  #sectionsOf(material: Material): Section<Position>[] {
    const { program, facts } = this.tiers.source;
    const place = this.tiers.place(material);
    if (!place) return [];
    const { tier, isSwapped } = place;
    return tier.index.sectionsOf(isSwapped ? twinOf(program, material) : material).map((section) => ({
      ...section,
      tier,
      side: isImpartial(program) ? undefined : material.side,
      phase: 'move',
      positionAt: isSwapped
        ? (index) => withColoursSwapped(program, section.positionAt(index), facts.index().colourSwap!)
        : section.positionAt,
    }));
  }
}

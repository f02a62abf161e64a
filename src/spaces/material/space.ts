// The space by material. It holds every arrangement of any material that is small enough, and lists those of some.
import type { Section, Space } from '../../core/space.ts';
import { makeValue, type Value } from '../../core/value.ts';
import { lazily } from '../../program/geometry.ts';
import { isSubset, setOf, type PointSet } from '../../program/point-set.ts';
import { withColoursSwapped } from '../../program/position.ts';
import { isImpartial, type Position } from '../../program/program.ts';
import { lastAtMost } from './rows.ts';
import { materialOf, twinOf, type Material } from './material.ts';
import { interpreterOf } from './ranked-index.ts';
import type { MaterialTier, Place } from './tier.ts';
import type { MaterialTiers } from './tiers.ts';

function joined(sections: readonly Section<Position>[]): Section<Position> {
  const starts = sections.map(({ begin }) => ({ offset: begin }));
  const sectionAt = (index: number): Section<Position> => sections[lastAtMost(starts, index)];
  return {
    ...sections[0],
    end: sections.at(-1)!.end,
    positionAt: (index) => sectionAt(index).positionAt(index),
    classSize: (index) => sectionAt(index).classSize(index),
    runs: sections[0].runs && lazily(() => sections.flatMap((section) => [...section.runs!()])),
  };
}

export class MaterialSpace implements Space<Position> {
  readonly bySymmetry = true;
  readonly tiers: MaterialTiers;
  readonly sections: () => readonly Section<Position>[];
  readonly #domains: readonly PointSet[];

  constructor(tiers: MaterialTiers, listed: readonly Material[]) {
    this.tiers = tiers;
    this.sections = lazily(() => this.#sectionsOfAll(listed));
    this.#domains = tiers.domains.map((points) => setOf(tiers.source.program.size, points));
  }

  protected place(material: Material): Place | undefined {
    return this.tiers.place(material);
  }

  tierOf(position: Position): MaterialTier | undefined {
    if (!position.sets.every((points, set) => isSubset(points, this.#domains[set]))) return undefined;
    return this.place(materialOf(this.tiers.source.program, position))?.tier;
  }

  /** A material with which the game is always over has no tier. */
  evident(position: Position): Value | undefined {
    const { program } = this.tiers.source;
    if (program.sides[position.side].goals.length === 0) return undefined;
    if (!this.tiers.transitions.isOver(materialOf(program, position))) return undefined;
    return makeValue(interpreterOf(program).ending(position).outcome, 0);
  }

  /** A tier may have thousands of materials, so the sections of one side that follow each other are joined. */
  #sectionsOfAll(materials: readonly Material[]): Section<Position>[] {
    const groups: Section<Position>[][] = [];
    for (const section of materials.flatMap((material) => this.#sectionsOf(material))) {
      const last = groups.at(-1)?.at(-1);
      if (last?.tier === section.tier && last.side === section.side && last.end === section.begin)
        groups.at(-1)!.push(section);
      else groups.push([section]);
    }
    return groups.map((group) => (group.length === 1 ? group[0] : joined(group)));
  }

  #sectionsOf(material: Material): Section<Position>[] {
    const { program, facts } = this.tiers.source;
    const place = this.place(material);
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

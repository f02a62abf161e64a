// The index that serves any material. A tier has a *part* for each of its materials, and within a part
//
//     index = the class of the lead's placing × the placings of the other pieces + the rank of theirs
import type { Run } from '../../core/space.ts';
import { memoised } from '../../program/geometry.ts';
import { Interpreter } from '../../program/interpreter.ts';
import type { Position, Program } from '../../program/program.ts';
import { contentsOf, type Contents } from './contents.ts';
import { imageOfCells, leadsOf, type Lead, type LeadClass } from './lead.ts';
import { keyOfMaterial, materialOf, placedCounts, type Material } from './material.ts';
import type { MaterialIndex, MaterialSection, TierPlan } from './plan.ts';
import { lastAtMost, placingAt, rankIn, type Row } from './rows.ts';

/** Changes whenever the numbering does. Stored tables have this one, so it must then stay readable. */
const INDEX_VERSION = 1;

export const interpreterOf = memoised((program: Program) => new Interpreter(program));

export interface Part {
  readonly material: Material;
  /** Its first index. */
  readonly offset: number;
  /** Ranks the pieces that are not of the lead. */
  readonly row: Row;
}

export class RankedIndex implements MaterialIndex {
  readonly structure = { kind: 'material' };
  readonly size: number;
  readonly definition: string;
  readonly lead: Lead;
  /** The classes of the lead that the index has, and for each of the lead's own its place among those, or -1. */
  readonly classes: readonly LeadClass[];
  readonly numbers: readonly number[];
  readonly parts: readonly Part[];
  readonly #plan: TierPlan;
  readonly #contents: Contents;
  readonly #partsByKey: Map<string, Part>;

  constructor(plan: TierPlan) {
    const { source, materials, domains, leadClasses } = plan;
    const lead = leadsOf(source, domains).leadOf(materials, plan.isOwnTwin);
    this.classes = leadClasses?.map((number) => lead.classes[number]) ?? lead.classes;
    this.numbers = lead.classes.map(({ number }) => leadClasses?.indexOf(number) ?? number);
    let size = 0;
    this.parts = materials.map((material) => {
      const row = lead.rest.rowOf(placedCounts(material).map((count, set) => count - lead.counts[set]));
      const offset = size;
      size += this.classes.length * row.size;
      return { material, offset, row };
    });
    this.size = size;
    this.definition = `ranked ${INDEX_VERSION} ${lead.counts.join()} ${lead.rest.slots}${leadClasses ? ` ${leadClasses.join()}` : ''}`;
    this.lead = lead;
    this.#plan = plan;
    this.#contents = contentsOf(source.program)!;
    this.#partsByKey = new Map(this.parts.map((part) => [keyOfMaterial(part.material), part]));
  }

  /** The rank of the other pieces in each image of a board that keeps its lead where it is, the board's own first. */
  #ranksOf({ row }: Part, { stabiliser, points }: LeadClass, cells: readonly number[]): number[] {
    const { symmetries } = this.#plan.source.facts.index();
    return stabiliser.map((symmetry) => {
      const image = symmetry === 0 ? cells : imageOfCells(cells, symmetries[symmetry]);
      return rankIn(
        row,
        points.map((point) => this.lead.restOf[image[point]]),
      );
    });
  }

  #placingOf(cells: readonly number[]): number {
    return rankIn(
      this.lead.row,
      cells.map((content) => this.lead.topOf[content]),
    );
  }

  /** The number of a position's class among all those of the lead. */
  leadClassOf(position: Position): number {
    return this.lead.classOf[this.#placingOf(this.#contents.cellsOf(position.sets))];
  }

  indexOf(position: Position): number {
    const [{ program, facts }, { lead }] = [this.#plan.source, this];
    const part = this.#partsByKey.get(keyOfMaterial(materialOf(program, position)))!;
    const cells = this.#contents.cellsOf(position.sets);
    const placing = this.#placingOf(cells);
    const [number, symmetry] = [lead.classOf[placing], facts.index().symmetries[lead.symmetryOf[placing]]];
    const ranks = this.#ranksOf(part, lead.classes[number], imageOfCells(cells, symmetry));
    return part.offset + this.numbers[number] * part.row.size + Math.min(...ranks);
  }

  #classAt({ offset, row }: Part, index: number): LeadClass {
    return this.classes[Math.floor((index - offset) / row.size)];
  }

  /** Undefined where another piece is in the way of the lead. */
  #cellsAt(part: Part, index: number): number[] | undefined {
    const { cells: leading, points } = this.#classAt(part, index);
    const cells = leading.slice();
    for (const { slot, content } of placingAt(part.row, (index - part.offset) % part.row.size)) {
      const joined = this.lead.joined(cells[points[slot]], content);
      if (joined === undefined) return undefined;
      cells[points[slot]] = joined;
    }
    return cells;
  }

  #arrangementAt(part: Part, index: number): Position | undefined {
    const [cells, { side, hands, counters }] = [this.#cellsAt(part, index), part.material];
    return cells && { side, sets: this.#contents.setsOf(cells), hands, counters };
  }

  positionAt(index: number): Position | undefined {
    const position = this.#arrangementAt(this.parts[lastAtMost(this.parts, index)], index);
    return position && interpreterOf(this.#plan.source.program).isLegal(position) ? position : undefined;
  }

  sectionsOf(material: Material): MaterialSection[] {
    const part = this.#partsByKey.get(keyOfMaterial(material))!;
    const [{ offset, row }, { classes }] = [part, this];
    const { length } = this.#plan.source.facts.index().symmetries;
    if (row.size * classes.length === 0) return [];
    return [
      {
        begin: offset,
        end: offset + classes.length * row.size,
        positionAt: (index) => this.#arrangementAt(part, index)!,
        classSize: (index) => {
          const leadClass = this.#classAt(part, index);
          if (leadClass.stabiliser.length === 1) return length;
          const ranks = this.#ranksOf(part, leadClass, this.#cellsAt(part, index)!);
          return Math.min(...ranks) < ranks[0]
            ? 0
            : length / ranks.filter((rank) => rank === ranks[0]).length;
        },
        runs: (): Run[] =>
          classes.map(({ stabiliser }, number) => ({
            begin: offset + number * row.size,
            end: offset + (number + 1) * row.size,
            weight: length / stabiliser.length,
          })),
      },
    ];
  }
}

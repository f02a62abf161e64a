// A tier of the space by material: some materials, each of which play can turn into each other.
import type { Tier } from '../../core/space.ts';
import { oneWayTest } from '../../program/facts/one-way.ts';
import { travelOf } from '../../program/facts/travel.ts';
import { lazily, memoised, upTo } from '../../program/geometry.ts';
import { withColoursSwapped } from '../../program/position.ts';
import type { Position, Program } from '../../program/program.ts';
import { indexFor } from './choose-index.ts';
import { keyOfMaterial, materialOf, type Material } from './material.ts';
import type { MaterialIndex, TierPlan } from './plan.ts';
import { RankedIndex } from './ranked-index.ts';

/** Where the positions of a material are. With `isSwapped`, the tier has them with colours and turn exchanged. */
export interface Place {
  readonly tier: MaterialTier;
  readonly isSwapped: boolean;
}

export interface Places {
  /** Undefined if a goal has ended the game whatever the arrangement, or if the material is too large to index. */
  place(material: Material): Place | undefined;
}

/** By type, whether it has a step that it can never take back. */
const oneWayTypes = memoised((program: Program): boolean[] =>
  travelOf(program).map((steps) => {
    const isOneWay = oneWayTest(steps);
    return steps.some((targets, from) => targets.some((to) => isOneWay(from, to)));
  }),
);

export class MaterialTier implements Tier<Position> {
  readonly name: string;
  readonly plan: TierPlan;
  readonly space: Places;
  readonly #index: () => MaterialIndex;
  readonly #keys: Set<string>;
  readonly #dependencies: readonly MaterialTier[];

  constructor(space: Places, name: string, plan: TierPlan, dependencies: readonly MaterialTier[]) {
    this.name = name;
    this.plan = plan;
    this.space = space;
    this.#index = lazily(() => (plan.leadClasses ? new RankedIndex(plan) : indexFor(plan)));
    this.#keys = new Set(plan.materials.map(keyOfMaterial));
    this.#dependencies = dependencies;
  }

  get index(): MaterialIndex {
    return this.#index();
  }

  get size(): number {
    return this.index.size;
  }

  get structure(): MaterialIndex['structure'] {
    return this.index.structure;
  }

  /** Given where the pieces never change within the tier, and each can go back to where it came from. */
  get resetsInto(): ((dependency: Tier<Position>) => boolean) | undefined {
    const { source, materials, isOwnTwin } = this.plan;
    const { types, marks, counters } = source.program;
    const piecesOf = ({ onBoard, hands }: Material): string => [...onBoard, ...hands].join();
    const [first] = materials;
    const isQuiet =
      marks.length + counters.length === 0 &&
      materials.length === (isOwnTwin ? 1 : source.program.sides.length) &&
      materials.every((material) => piecesOf(material) === piecesOf(first)) &&
      upTo(types.length).every(
        (type) =>
          types[type].depth === 0 &&
          (first.onBoard[type] === 0 || !oneWayTypes(source.program)[type]) &&
          (!isOwnTwin ||
            (['onBoard', 'hands'] as const).every(
              (part) => first[part][type] === first[part][types[type].counterpart],
            )),
      );
    return isQuiet ? () => true : undefined;
  }

  definition(): string {
    const { source, materials, domains } = this.plan;
    const { symmetries, colourSwap } = source.facts.index();
    const facts = JSON.stringify([symmetries, colourSwap, domains, materials.map(keyOfMaterial)]);
    return `material ${this.index.definition}\n${source.identity()}\n${facts}`;
  }

  dependencies(): readonly MaterialTier[] {
    return this.#dependencies;
  }

  /** A position of the tier with the colours that its index has. */
  asKept(position: Position): Position {
    const { program, facts } = this.plan.source;
    const isOwn = this.#keys.has(keyOfMaterial(materialOf(program, position)));
    return isOwn ? position : withColoursSwapped(program, position, facts.index().colourSwap!);
  }

  indexOf(position: Position): number {
    return this.index.indexOf(this.asKept(position));
  }

  positionAt(index: number): Position | undefined {
    return this.index.positionAt(index);
  }
}

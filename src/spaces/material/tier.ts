// A tier of the space by material: some materials, each of which play can turn into each other.
import type { Tier } from '../../core/space.ts';
import { changesOf } from '../../program/facts/material.ts';
import { stepsToGo } from '../../program/facts/one-way.ts';
import { travelOf } from '../../program/facts/travel.ts';
import { lazily, memoised, upTo } from '../../program/geometry.ts';
import { withColoursSwapped } from '../../program/position.ts';
import type { Position, Program } from '../../program/program.ts';
import type { KnownProgram } from '../../program/source.ts';
import { indexFor } from './choose-index.ts';
import { keyOfMaterial, materialOf, type Material } from './material.ts';
import type { MaterialIndex, TierPlan } from './plan.ts';
import { RankedIndex } from './ranked-index.ts';
import { exchanges } from './transitions.ts';

/** Where the positions of a material are. With `isSwapped`, the tier has them with colours and turn exchanged. */
export interface Place {
  readonly tier: MaterialTier;
  readonly isSwapped: boolean;
}

export interface Places {
  /** Undefined if a goal has ended the game whatever the arrangement, or if the material is too large to index. */
  place(material: Material): Place | undefined;
}

/** By type and point, the most steps that such a piece can still take and never take back. */
export const stepsToGoOf = memoised((program: Program): number[][] =>
  travelOf(program).map((steps) => stepsToGo(steps) ?? steps.map(() => 0)),
);

/** Whether no chain of captures, drops and promotions gives a piece its type back, so that each of them leaves a tier. */
const areChangesFinal = memoised((program: Program): boolean => {
  let changes = changesOf(program);
  for (let count = Infinity; changes.length < count;) {
    count = changes.length;
    changes = changes.filter(({ to }, _, all) => all.some(({ from }) => from === to));
  }
  return changes.length === 0;
});

/** Whether the images of a position have as many steps to go as it has. */
function areStepsSymmetric({ program, facts }: KnownProgram): boolean {
  const { symmetries, colourSwap } = facts.index();
  const toGo = stepsToGoOf(program);
  return program.types.every(({ counterpart }, type) =>
    program.inPlay.every(
      (point) =>
        symmetries.every((symmetry) => toGo[type][symmetry[point]] === toGo[type][point]) &&
        (!colourSwap || toGo[counterpart][colourSwap[point]] === toGo[type][point]),
    ),
  );
}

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

  /** Whether the pieces never change within the tier, and do with every move out of it. */
  get #keepsPieces(): boolean {
    const { source, materials, isOwnTwin } = this.plan;
    const { types, marks, counters } = source.program;
    const piecesOf = ({ onBoard, hands }: Material): string => [...onBoard, ...hands].join();
    const [first] = materials;
    return (
      marks.length + counters.length === 0 &&
      (materials.length === (isOwnTwin ? 1 : source.program.sides.length) ||
        this.#dependencies.length === 0) &&
      materials.every((material) => piecesOf(material) === piecesOf(first)) &&
      upTo(types.length).every(
        (type) =>
          types[type].depth === 0 &&
          (!isOwnTwin ||
            (['onBoard', 'hands'] as const).every(
              (part) => first[part][type] === first[part][types[type].counterpart],
            )),
      )
    );
  }

  /** Given where, besides, each piece can go back to where it came from. */
  get resetsInto(): ((dependency: Tier<Position>) => boolean) | undefined {
    const { source, materials } = this.plan;
    const canAllReturn = (): boolean =>
      stepsToGoOf(source.program).every(
        (toGo, type) => materials[0].onBoard[type] === 0 || Math.max(...toGo) === 0,
      );
    return this.#keepsPieces && canAllReturn() ? () => true : undefined;
  }

  /** Then the only resets within the tier are steps that lower the steps to go. */
  get resetsAreFinal(): boolean {
    const { source } = this.plan;
    return (
      this.#keepsPieces &&
      areChangesFinal(source.program) &&
      areStepsSymmetric(source) &&
      !exchanges(source.program)
    );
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

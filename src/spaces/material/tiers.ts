// Sorts the materials of a game into tiers, as they are asked for.
import type { Layout, Piece } from '../../core/diagram.ts';
import { upTo } from '../../program/geometry.ts';
import type { KnownProgram } from '../../program/source.ts';
import { contentsOf } from './contents.ts';
import { keyOfMaterial, materialName, placedCounts, sumOf, twinOf, type Material } from './material.ts';
import { MaterialTier, type Place, type Places } from './tier.ts';
import { Transitions } from './transitions.ts';

/** A material with more arrangements than this gets no index, and nor does any that can lead to it. */
const MAX_ARRANGEMENTS = 2 ** 42;
/** The same holds for one whose descendants take more steps than this to list. */
const MAX_STEPS = 1_000_000;

/** A material that the search for tiers has met. */
interface Visit {
  readonly material: Material;
  readonly successors: readonly Material[];
  /** Its place among the visits that are in no tier yet, and the lowest such place that it is known to lead to. */
  readonly number: number;
  lowest: number;
  followed: number;
}

const byKey = (a: Material, b: Material): number => (keyOfMaterial(a) < keyOfMaterial(b) ? -1 : 1);

export class MaterialTiers implements Places {
  readonly source: KnownProgram;
  readonly domains: readonly (readonly number[])[];
  readonly transitions: Transitions;
  readonly #layout: Layout;
  readonly #pieces: readonly Piece[];
  /** By type. */
  readonly #mostOnPoint: readonly number[];
  /** By the key of a material. */
  readonly #places = new Map<string, Place | undefined>();

  /** `pieces` name the uncovered types. */
  constructor(
    source: KnownProgram,
    layout: Layout,
    pieces: readonly Piece[],
    domains: readonly (readonly number[])[],
  ) {
    this.source = source;
    this.domains = domains;
    this.transitions = new Transitions(source.program);
    this.#layout = layout;
    this.#pieces = pieces;
    const { needs } = contentsOf(source.program)!;
    this.#mostOnPoint = pieces.map((_, type) =>
      Math.max(...needs.map((some) => some.filter((one) => one === type).length)),
    );
  }

  /** At least as many as a material has. It is quick to work out. */
  arrangementsOf(material: Material): number {
    let product = 1;
    placedCounts(material).forEach((count, set) => {
      const room = this.domains[set].length * (this.#mostOnPoint[set] ?? 1);
      for (let placed = 0; placed < count; placed++) product *= Math.max(0, room - placed) / (placed + 1);
    });
    return product;
  }

  /** Such as "KRvK", with what else the material has after that. */
  #nameOf({ side, onBoard, hands, marks, counters }: Material): string {
    const state = [...marks, ...counters];
    return [
      materialName(this.#pieces, onBoard),
      ...(sumOf(hands) > 0 ? [`hands-${materialName(this.#pieces, hands)}`] : []),
      ...(sumOf(state) > 0 ? state : []),
      ...(side === 1 ? ['second'] : []),
    ].join('-');
  }

  place(material: Material): Place | undefined {
    const key = keyOfMaterial(material);
    if (!this.#places.has(key) && (this.transitions.isOver(material) || !this.#search(material)))
      this.#places.set(key, undefined);
    return this.#places.get(key);
  }

  /** Tarjan's algorithm, which makes a tier of each strongly connected component. False if a limit is passed. */
  #search(root: Material): boolean {
    const { program, facts } = this.source;
    const visits = new Map<string, Visit>();
    const [path, waiting]: Visit[][] = [[], []];
    let stepsLeft = MAX_STEPS;
    const known = new Map<string, Material[] | undefined>();
    const successorsOf = (material: Material): Material[] | undefined => {
      if (material.side === 1 && facts.index().colourSwap)
        return successorsOf(twinOf(program, material))?.map((one) => twinOf(program, one));
      const key = keyOfMaterial(material);
      if (known.has(key)) return known.get(key);
      const after = this.transitions.after(material, stepsLeft);
      const open = after?.materials.filter(
        (one) => this.arrangementsOf(one) > 0 && !this.transitions.isOver(one),
      );
      stepsLeft -= after?.steps ?? 0;
      known.set(key, open);
      return open;
    };
    const enter = (material: Material): boolean => {
      const successors = this.arrangementsOf(material) <= MAX_ARRANGEMENTS && successorsOf(material);
      if (!successors) return false;
      const visit = { material, successors, number: waiting.length, lowest: waiting.length, followed: 0 };
      visits.set(keyOfMaterial(material), visit);
      path.push(visit);
      waiting.push(visit);
      return true;
    };
    if (!enter(root)) return false;
    for (let top = path.at(-1); top; top = path.at(-1)) {
      if (top.followed === top.successors.length) {
        path.pop();
        if (top.lowest === top.number) this.#addTier(waiting.splice(top.number));
        else path.at(-1)!.lowest = Math.min(path.at(-1)!.lowest, top.lowest);
        continue;
      }
      const next = top.successors[top.followed++];
      const key = keyOfMaterial(next);
      if (this.#places.get(key)) continue;
      if (visits.has(key)) top.lowest = Math.min(top.lowest, visits.get(key)!.number);
      else if (!enter(next)) return false;
    }
    return true;
  }

  #addTier(visits: readonly Visit[]): void {
    const { source, domains } = this;
    const { program } = source;
    const found = visits.map(({ material }) => material).sort(byKey);
    if (this.#places.get(keyOfMaterial(found[0]))) return;
    const twins = source.facts.index().colourSwap ? found.map((one) => twinOf(program, one)).sort(byKey) : [];
    const isOwnTwin = twins.length > 0 && keyOfMaterial(twins[0]) === keyOfMaterial(found[0]);
    // Of two twins, the one in which the first player has more pieces is kept.
    const lead = ([{ onBoard }]: Material[]): number =>
      sumOf(upTo(onBoard.length).map((type) => (program.types[type].owner === 0 ? onBoard[type] : 0)));
    const isSwapped = twins.length > 0 && (lead(twins) - lead(found) || byKey(twins[0], found[0])) > 0;
    const materials = (isSwapped ? twins : found).filter(({ side }) => !isOwnTwin || side === 0);
    const below = visits.flatMap(({ successors }) =>
      successors.flatMap((next) => this.#places.get(keyOfMaterial(next))?.tier ?? []),
    );
    const dependencies = [...new Set(below)].sort((a, b) => byKey(a.plan.materials[0], b.plan.materials[0]));
    const tier = new MaterialTier(
      this,
      this.#nameOf(materials[0]),
      { source, materials, isOwnTwin, domains, layout: this.#layout, pieces: this.#pieces },
      dependencies,
    );
    for (const material of [...found, ...twins])
      this.#places.set(keyOfMaterial(material), { tier, isSwapped: true });
    for (const material of materials) this.#places.set(keyOfMaterial(material), { tier, isSwapped: false });
  }
}

// The margins of one tier, from its moves. All of it is about what is still to be gained, since nothing is banked in a table.
//
// A value is held as one number, its *rank*, of which the player to move wants the greatest:
//
//     rank = margin × UNIT − sign(margin) × pliesToScore
//
// The strongly connected components are taken in order. No move within one may score. Its positions are decided from the
// greatest rank down, each when its best known move is one that no undecided move could beat, or when no move is left
// undecided. In those that remain, neither player does better by leaving than by playing for ever, so the score stands.
import { allocateSymbols, type TierValues } from '../../core/space.ts';
import type { FractionTick } from '../../core/store.ts';
import { marginValue, type Value } from '../../core/value.ts';
import { findComponents, membersOf, type Components } from '../../graph/components.ts';
import { DigraphBuilder, type Digraph } from '../../graph/digraph.ts';
import { NumberList } from '../../graph/list.ts';

const UNIT = 2 ** 30;
const COMPONENTS_PER_TICK = 2 ** 16;
const DECISIONS_PER_TICK = 2 ** 16;

export function rankOf({ margin = 0, pliesToScore = 0 }: Value): number {
  return margin * UNIT - Math.sign(margin) * pliesToScore;
}

function marginOf(rank: number): number {
  return Math.floor(rank / UNIT + 0.5);
}

function valueOfRank(rank: number): Value {
  const margin = marginOf(rank);
  return marginValue(margin, Math.abs(margin * UNIT - rank));
}

/** What a move does, in one number: twice its gain, plus 1 if the same player moves again. */
export function stepOf(gain: number, again: boolean): number {
  return 2 * gain + Number(again);
}

/** The rank of a move, from that of the position which it reaches. */
export function rankOfMove(reached: number, step: number): number {
  const own = (2 * (step & 1) - 1) * reached;
  const gain = step >> 1;
  const rank = gain === 0 ? own : (gain + marginOf(own)) * UNIT;
  return rank - (Number(rank > 0) - Number(rank < 0));
}

/** Positions are given in the order of the index, each after its moves within the tier. */
export class MarginGraph {
  /** That of the best move so far. */
  readonly #ranks: Float64Array;
  readonly #moves: DigraphBuilder;
  /** For each of those moves. */
  readonly #steps = new NumberList();
  #size = 0;

  constructor(size: number) {
    this.#ranks = new Float64Array(size);
    this.#moves = new DigraphBuilder(size);
  }

  get innerMoves(): number {
    return this.#steps.length;
  }

  addInnerMove(target: number, step: number): void {
    this.#moves.add(target);
    this.#steps.push(step);
  }

  /** `rank` is that of its best move out of the tier, or of its ending. It is −Infinity if there is neither, and NaN at a hole. */
  endPosition(rank: number): void {
    this.#ranks[this.#size++] = rank;
    this.#moves.endVertex();
  }

  /** `refuse` is given a position that can come back with points scored on the way. */
  async solve(tick: FractionTick, refuse: (index: number) => never): Promise<TierValues> {
    if (this.innerMoves === 0) return this.#values();
    const moves = this.#moves.finish();
    const components = findComponents(moves);
    let scratch: Scratch | undefined;
    for (let component = 0; component < components.count; component++) {
      if (component % COMPONENTS_PER_TICK === 0) await tick(component / components.count);
      const loops = this.#takeExits(moves, components, component, refuse);
      if (loops === 0) continue;
      const cycles = new Cycles(
        this.#ranks,
        (scratch ??= scratchFor(moves.size)),
        membersOf(components, component),
      );
      cycles.link(moves, this.#steps, components, loops);
      while (cycles.decideSome()) await tick(component / components.count);
    }
    return this.#values();
  }

  /** Counts in the moves that leave a component, and returns how many do not. */
  #takeExits(
    { starts, targets }: Digraph,
    { members, componentOf, starts: firsts }: Components,
    component: number,
    refuse: (index: number) => never,
  ): number {
    const ranks = this.#ranks;
    let loops = 0;
    for (let place = firsts[component]; place < firsts[component + 1]; place++) {
      const index = members[place];
      for (let arc = starts[index]; arc < starts[index + 1]; arc++) {
        const step = this.#steps.at(arc) | 0;
        if (componentOf[targets[arc]] !== component)
          ranks[index] = Math.max(ranks[index], rankOfMove(ranks[targets[arc]], step));
        else if (step >> 1 === 0) loops++;
        else refuse(index);
      }
    }
    return loops;
  }

  #values(): TierValues {
    const ranks = this.#ranks;
    const palette: (Value | undefined)[] = [undefined];
    const symbolOf = new Map<number, number>([[NaN, 0]]);
    const wide = new Uint32Array(ranks.length);
    for (let index = 0; index < ranks.length; index++) {
      const rank = ranks[index];
      let symbol = rank === ranks[index - 1] ? wide[index - 1] : symbolOf.get(rank);
      if (symbol === undefined) symbolOf.set(rank, (symbol = palette.push(valueOfRank(rank)) - 1));
      wide[index] = symbol;
    }
    const symbols = allocateSymbols(palette.length, wide.length);
    symbols.set(wide);
    return { palette, symbols };
  }
}

/** By index. Each component uses only its own. */
interface Scratch {
  /** The moves that are not yet decided, which is 0 once the position is. */
  readonly left: Uint32Array;
  /** The first of a chain of links to the position's parents, counted from 1. */
  readonly firstLink: Uint32Array;
}

function scratchFor(size: number): Scratch {
  return { left: new Uint32Array(size), firstLink: new Uint32Array(size) };
}

/** One component with cycles, whose ranks begin as those of the best moves out of it. */
class Cycles {
  readonly #ranks: Float64Array;
  readonly #scratch: Scratch;
  readonly #members: Uint32Array;
  /** For each link, twice the parent plus 1 if its player moves again, and then the next link of the chain. */
  #links = new Uint32Array();
  /** The undecided positions that have a move of each positive rank. */
  readonly #hopeful = new Map<number, number[]>();
  /** Those that are decided, and whose parents have not heard of it. */
  #decided: number[] = [];

  constructor(ranks: Float64Array, scratch: Scratch, members: Uint32Array) {
    this.#ranks = ranks;
    this.#scratch = scratch;
    this.#members = members;
  }

  link({ starts, targets }: Digraph, steps: NumberList, { componentOf }: Components, count: number): void {
    const { left, firstLink } = this.#scratch;
    const links = (this.#links = new Uint32Array(2 * (count + 1)));
    let link = 0;
    for (const index of this.#members) {
      for (let arc = starts[index]; arc < starts[index + 1]; arc++) {
        if (componentOf[targets[arc]] !== componentOf[index]) continue;
        links[2 * ++link] = 2 * index + steps.at(arc);
        links[2 * link + 1] = firstLink[targets[arc]];
        firstLink[targets[arc]] = link;
        left[index]++;
      }
      this.#noteHope(index);
    }
  }

  #noteHope(index: number): void {
    const rank = this.#ranks[index];
    if (rank <= 0) return;
    if (!this.#hopeful.get(rank)?.push(index)) this.#hopeful.set(rank, [index]);
  }

  #tellParents(child: number): void {
    const { left, firstLink } = this.#scratch;
    const ranks = this.#ranks;
    const links = this.#links;
    for (let link = firstLink[child]; link !== 0; link = links[2 * link + 1]) {
      const parent = links[2 * link] >>> 1;
      if (left[parent] === 0) continue;
      const rank = rankOfMove(ranks[child], links[2 * link] & 1);
      const isBetter = rank > ranks[parent];
      if (isBetter) ranks[parent] = rank;
      if (--left[parent] === 0) this.#decided.push(parent);
      else if (isBetter) this.#noteHope(parent);
    }
  }

  /** False once all are decided. */
  decideSome(): boolean {
    const { left } = this.#scratch;
    for (let work = 0; work < DECISIONS_PER_TICK; work++) {
      if (this.#decided.length > 0) this.#tellParents(this.#decided.pop()!);
      else if (this.#hopeful.size > 0) {
        let greatest = 0;
        for (const rank of this.#hopeful.keys()) greatest = Math.max(greatest, rank);
        this.#decided = this.#hopeful.get(greatest)!.filter((index) => left[index] > 0);
        this.#hopeful.delete(greatest);
        for (const index of this.#decided) left[index] = 0;
      } else {
        for (const index of this.#members) if (left[index] > 0) this.#ranks[index] = 0;
        return false;
      }
    }
    return true;
  }
}

// The Grundy values of one tier. Positions from which no loop can be reached take the least value that none
// of their moves has. The others are left to `labelLoops`.
import type { TierValues } from '../../core/space.ts';
import type { Grundy, Value } from '../../core/value.ts';
import { DigraphBuilder, type Digraph } from '../../graph/digraph.ts';
import { compactValues } from '../engine.ts';

const POSITIONS_PER_TICK = 8192;

export class GrundyValues {
  readonly #size: number;

  /** The moves out of the tier. The target of each is a position in the array `#exitValues`. */
  readonly #exits: DigraphBuilder;
  readonly #exitValues = new Map<Value, number>();
  readonly #labels: Int32Array;
  /** For each position, how many of its moves are not yet known to be free of loops. */
  readonly #unsettledMoves: Uint32Array;
  #counters: Uint32Array = new Uint32Array(0);

  constructor(size: number) {
    this.#size = size;

    this.#exits = new DigraphBuilder(size);
    this.#labels = new Int32Array(size).fill(UNLABELLED);
    this.#unsettledMoves = new Uint32Array(size);
  }

  /** Notes a move to a position of another tier, which has this value. */
  addExit(index: number, value: Value): void {
    if (!this.#exitValues.has(value)) this.#exitValues.set(value, this.#exitValues.size);
    this.#exits.add(this.#exitValues.get(value)!);
    if (typeof value.grundy !== 'number' || value.counter !== undefined) this.#unsettledMoves[index]++;
  }

  endPosition(): void {
    this.#exits.endVertex();
  }

  /** Adds Grundy values to the tier's distances. `countersBelow` bounds the counters of other tiers. */
  async solve(
    distances: TierValues,
    { moves, parents }: Pick<GrundyGraph, 'moves' | 'parents'>,
    countersBelow: () => number,
    tick: () => Promise<void>,
  ): Promise<TierValues> {
    const exitValues = [...this.#exitValues.keys()].map(({ grundy }) => grundy!);
    const graph = { moves, parents, exits: this.#exits.finish(), exitValues, labels: this.#labels };
    if ((await this.#labelLoopFree(graph, tick)) < this.#size) {
      this.#counters = await labelLoops(graph, tick);
    }
    return this.#combine(graph, distances, this.#counters.length === 0 ? 0 : countersBelow());
  }

  /** Labels each position once all its moves are labelled, and returns how many that reaches. */
  async #labelLoopFree(graph: GrundyGraph, tick: () => Promise<void>): Promise<number> {
    const { moves, parents, labels } = graph;
    const doubts = this.#unsettledMoves;
    const queue = new Uint32Array(this.#size);
    let queued = 0;
    for (let index = 0; index < this.#size; index++) {
      doubts[index] += moves.starts[index + 1] - moves.starts[index];
      if (doubts[index] === 0) queue[queued++] = index;
    }
    const leastExcluded = leastExcludedIn(graph);
    for (let head = 0; head < queued; head++) {
      if (head % POSITIONS_PER_TICK === 0) await tick();
      const index = queue[head];
      labels[index] = leastExcluded(index);
      for (let arc = parents.starts[index]; arc < parents.starts[index + 1]; arc++) {
        const parent = parents.targets[arc] >>> 1;
        if (--doubts[parent] === 0) queue[queued++] = parent;
      }
    }
    return queued;
  }

  #combine(graph: GrundyGraph, distances: TierValues, countersBelow: number): TierValues {
    const palette: (Value | undefined)[] = [undefined];
    const symbolOf = new Map<number | string, number>();
    const wide = new Uint32Array(this.#size);
    for (let index = 0; index < this.#size; index++) {
      const distance = distances.symbols[index];
      if (distance === 0) continue;
      const label = this.#labels[index];
      const loopy =
        this.#unsettledMoves[index] === 0 ? undefined : this.#loopyPart(graph, index, countersBelow);
      const key = loopy ? distance + JSON.stringify(loopy) : distance + label * distances.palette.length;
      let symbol = symbolOf.get(key);
      if (symbol === undefined) {
        const { value, plies } = distances.palette[distance]!;
        symbol = palette.push(loopy ? { value, plies, ...loopy } : { value, plies, grundy: label }) - 1;
        symbolOf.set(key, symbol);
      }
      wide[index] = symbol;
    }
    return compactValues(wide, palette.length, (symbol) => palette[symbol]);
  }

  #loopyPart(graph: GrundyGraph, index: number, countersBelow: number): Pick<Value, 'grundy' | 'counter'> {
    const label = this.#labels[index];
    if (label !== INFINITE) return { grundy: label, counter: countersBelow + this.#counters[index] };
    const reached = new Set<number>();
    forEachFiniteMove(graph, index, (grundy) => reached.add(grundy));
    return { grundy: { infinite: [...reached].sort((a, b) => a - b) } };
  }
}

function forEachFiniteMove(graph: GrundyGraph, index: number, visit: (grundy: number) => void): void {
  const { moves, exits, exitValues, labels } = graph;
  for (let arc = moves.starts[index]; arc < moves.starts[index + 1]; arc++) {
    const label = labels[moves.targets[arc] >>> 1];
    if (label >= 0) visit(label);
  }
  for (let arc = exits.starts[index]; arc < exits.starts[index + 1]; arc++) {
    const grundy = exitValues[exits.targets[arc]];
    if (typeof grundy === 'number') visit(grundy);
  }
}

/** The least value that no move of a position has. */
function leastExcludedIn(graph: GrundyGraph): (index: number) => number {
  /** For each value, the last position that had a move to it. */
  const lastSeenAt: number[] = [];
  return (index) => {
    forEachFiniteMove(graph, index, (grundy) => (lastSeenAt[grundy] = index));
    let least = 0;
    while (lastSeenAt[least] === index) least++;
    return least;
  };
}

// Grundy values on a graph with loops, as generalised by Smith and by Fraenkel.
//
// The values 0, 1, 2… are given out in turn. A position takes the current value when none of its moves has
// that value and every move to an unlabelled or infinite position can be answered by a move that has it. An
// unlabelled position that then has no move to the value is infinite. Positions are labelled in rounds, each
// relying only on earlier ones, so the number of its round serves as a position's counter.

const [UNLABELLED, INFINITE] = [-1, -2];

export interface GrundyGraph {
  readonly moves: Digraph;
  readonly parents: Digraph;
  /** The moves out of the tier. The target of each is a position in the array `exitValues`. */
  readonly exits: Digraph;
  readonly exitValues: readonly Grundy[];
  /** For each position, its finite Grundy value, `UNLABELLED` or `INFINITE`. */
  readonly labels: Int32Array;
}

class Labelling {
  readonly counters: Uint32Array;
  readonly #graph: GrundyGraph;
  /** 1 where a position has a move to the current value. */
  readonly #canReach: Uint8Array;
  /** For an unlabelled position: its moves that cannot yet be answered. */
  readonly #unanswered: Uint32Array;
  readonly #queue: Uint32Array;
  #queued = 0;
  #head = 0;
  #value = 0;

  constructor(graph: GrundyGraph) {
    const size = graph.labels.length;
    this.#graph = graph;
    this.counters = new Uint32Array(size);
    this.#canReach = new Uint8Array(size);
    this.#unanswered = new Uint32Array(size);
    this.#queue = new Uint32Array(size);
  }

  /** Gives out one value among the positions that have no finite one, and returns whether any is still unlabelled. */
  async giveOut(value: number, pending: Uint32Array, tick: () => Promise<void>): Promise<boolean> {
    const { labels } = this.#graph;
    const firstRound = this.#queued === 0 ? 1 : this.counters[this.#queue[this.#queued - 1]] + 1;
    this.#value = value;
    for (const index of pending) this.#canReach[index] = this.#hasMoveToValue(index) ? 1 : 0;
    const unlabelled = pending.filter((index) => labels[index] === UNLABELLED);
    for (const index of unlabelled) this.#unanswered[index] = this.#countUnanswered(index);
    for (const index of unlabelled) this.#labelIfReady(index, firstRound);
    await tick();
    for (; this.#head < this.#queued; this.#head++) {
      if (this.#head % POSITIONS_PER_TICK === 0) await tick();
      this.#announce(this.#queue[this.#head]);
    }
    for (const index of unlabelled) {
      if (labels[index] === UNLABELLED && this.#canReach[index] === 0) labels[index] = INFINITE;
    }
    return unlabelled.some((index) => labels[index] === UNLABELLED);
  }

  #hasMoveToValue(index: number): boolean {
    const { moves, exits, exitValues, labels } = this.#graph;
    for (let arc = moves.starts[index]; arc < moves.starts[index + 1]; arc++) {
      if (labels[moves.targets[arc] >>> 1] === this.#value) return true;
    }
    for (let arc = exits.starts[index]; arc < exits.starts[index + 1]; arc++) {
      if (exitValues[exits.targets[arc]] === this.#value) return true;
    }
    return false;
  }

  #countUnanswered(index: number): number {
    const { moves, exits, exitValues, labels } = this.#graph;
    let count = 0;
    for (let arc = moves.starts[index]; arc < moves.starts[index + 1]; arc++) {
      const next = moves.targets[arc] >>> 1;
      if (labels[next] < 0 && this.#canReach[next] === 0) count++;
    }
    for (let arc = exits.starts[index]; arc < exits.starts[index + 1]; arc++) {
      const grundy = exitValues[exits.targets[arc]];
      if (typeof grundy !== 'number' && !grundy.infinite.includes(this.#value)) count++;
    }
    return count;
  }

  #labelIfReady(index: number, round: number): void {
    if (this.#unanswered[index] !== 0 || this.#canReach[index] === 1) return;
    this.#graph.labels[index] = this.#value;
    this.counters[index] = round;
    this.#queue[this.#queued++] = index;
  }

  /** A position has taken the current value, so any move to one of its parents can now be answered by moving on to it. */
  #announce(labelled: number): void {
    const { parents, labels } = this.#graph;
    for (let arc = parents.starts[labelled]; arc < parents.starts[labelled + 1]; arc++) {
      const parent = parents.targets[arc] >>> 1;
      if (labels[parent] >= 0 || this.#canReach[parent] === 1) continue;
      this.#canReach[parent] = 1;
      for (let earlier = parents.starts[parent]; earlier < parents.starts[parent + 1]; earlier++) {
        const asker = parents.targets[earlier] >>> 1;
        if (labels[asker] !== UNLABELLED) continue;
        this.#unanswered[asker]--;
        this.#labelIfReady(asker, this.counters[labelled] + 1);
      }
    }
  }
}

/** Labels every unlabelled position, and returns the counters of those that are finite, from 1. */
async function labelLoops(graph: GrundyGraph, tick: () => Promise<void>): Promise<Uint32Array> {
  const labelling = new Labelling(graph);
  let pending = new Uint32Array(graph.labels.length).map((_, index) => index);
  for (let value = 0; ; value++) {
    pending = pending.filter((index) => graph.labels[index] < 0);
    if (!(await labelling.giveOut(value, pending, tick))) return labelling.counters;
  }
}

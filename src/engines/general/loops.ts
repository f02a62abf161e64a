// Grundy values on a graph with loops, as generalised by Smith and by Fraenkel.
//
// The values 0, 1, 2… are given out in turn. A position takes the current value when none of its moves has
// that value and every move to an unlabelled or infinite position can be answered by a move that has it. An
// unlabelled position that then has no move to the value is infinite. Positions are labelled in rounds, each
// relying only on earlier ones, so the number of its round serves as a position's counter.
import type { Grundy } from '../../core/value.ts';
import type { Arcs } from './arcs.ts';

export const [UNLABELLED, INFINITE] = [-1, -2];

export interface GrundyGraph {
  readonly moves: Arcs;
  readonly parents: Arcs;
  /** The moves out of the tier. Their links are numbers in `exitValues`. */
  readonly exits: Arcs;
  readonly exitValues: readonly Grundy[];
  /** A finite Grundy value, or one of the two marks. */
  readonly labels: Int32Array;
}

const POSITIONS_PER_TICK = 8192;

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
      if (labels[moves.links[arc] >>> 1] === this.#value) return true;
    }
    for (let arc = exits.starts[index]; arc < exits.starts[index + 1]; arc++) {
      if (exitValues[exits.links[arc]] === this.#value) return true;
    }
    return false;
  }

  #countUnanswered(index: number): number {
    const { moves, exits, exitValues, labels } = this.#graph;
    let count = 0;
    for (let arc = moves.starts[index]; arc < moves.starts[index + 1]; arc++) {
      const next = moves.links[arc] >>> 1;
      if (labels[next] < 0 && this.#canReach[next] === 0) count++;
    }
    for (let arc = exits.starts[index]; arc < exits.starts[index + 1]; arc++) {
      const grundy = exitValues[exits.links[arc]];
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

  /** A position has taken the value: it answers every move to one of its parents. */
  #announce(labelled: number): void {
    const { parents, labels } = this.#graph;
    for (let arc = parents.starts[labelled]; arc < parents.starts[labelled + 1]; arc++) {
      const parent = parents.links[arc] >>> 1;
      if (labels[parent] >= 0 || this.#canReach[parent] === 1) continue;
      this.#canReach[parent] = 1;
      for (let earlier = parents.starts[parent]; earlier < parents.starts[parent + 1]; earlier++) {
        const asker = parents.links[earlier] >>> 1;
        if (labels[asker] !== UNLABELLED) continue;
        this.#unanswered[asker]--;
        this.#labelIfReady(asker, this.counters[labelled] + 1);
      }
    }
  }
}

/** Labels every unlabelled position, and returns the counters of those that are finite, from 1. */
export async function labelLoops(graph: GrundyGraph, tick: () => Promise<void>): Promise<Uint32Array> {
  const labelling = new Labelling(graph);
  let pending = new Uint32Array(graph.labels.length).map((_, index) => index);
  for (let value = 0; ; value++) {
    pending = pending.filter((index) => graph.labels[index] < 0);
    if (!(await labelling.giveOut(value, pending, tick))) return labelling.counters;
  }
}

// The Grundy values of one tier. Positions from which no loop can be reached take the least value that none
// of their moves has. The others are left to `labelLoops`.
import { allocateSymbols, type TierValues } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import { ArcWriter, type Arcs } from './arcs.ts';
import { INFINITE, UNLABELLED, labelLoops, type GrundyGraph } from './loops.ts';

const POSITIONS_PER_TICK = 8192;

export class GrundyValues {
  readonly #size: number;
  readonly #moves: Arcs;
  /** The links are numbers in `#exitValues`. */
  readonly #exits: ArcWriter;
  readonly #exitValues = new Map<Value, number>();
  readonly #labels: Int32Array;
  /** How many moves of each position may yet lead to a loop. */
  readonly #doubts: Uint32Array;
  #counters: Uint32Array = new Uint32Array(0);

  /** `moves` are those inside the tier. They are read only once all positions are closed. */
  constructor(size: number, moves: Arcs) {
    this.#size = size;
    this.#moves = moves;
    this.#exits = new ArcWriter(size);
    this.#labels = new Int32Array(size).fill(UNLABELLED);
    this.#doubts = new Uint32Array(size);
  }

  /** A move to a value in another tier. */
  addExit(index: number, value: Value): void {
    if (!this.#exitValues.has(value)) this.#exitValues.set(value, this.#exitValues.size);
    this.#exits.add(this.#exitValues.get(value)!);
    if (typeof value.grundy !== 'number' || value.counter !== undefined) this.#doubts[index]++;
  }

  close(index: number): void {
    this.#exits.close(index);
  }

  /** Adds Grundy values to the tier's distances. `countersBelow` bounds the counters of other tiers. */
  async solve(
    distances: TierValues,
    parents: Arcs,
    countersBelow: () => number,
    tick: () => Promise<void>,
  ): Promise<TierValues> {
    const exitValues = [...this.#exitValues.keys()].map(({ grundy }) => grundy!);
    const graph = { moves: this.#moves, parents, exits: this.#exits, exitValues, labels: this.#labels };
    if ((await this.#labelLoopFree(graph, tick)) < this.#size) {
      this.#counters = await labelLoops(graph, tick);
    }
    return this.#combine(graph, distances, this.#counters.length === 0 ? 0 : countersBelow());
  }

  /** Labels each position once all its moves are labelled, and returns how many that reaches. */
  async #labelLoopFree(graph: GrundyGraph, tick: () => Promise<void>): Promise<number> {
    const { moves, parents, labels } = graph;
    const doubts = this.#doubts;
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
        const parent = parents.links[arc] >>> 1;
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
      const loopy = this.#doubts[index] === 0 ? undefined : this.#loopyPart(graph, index, countersBelow);
      const key = loopy ? distance + JSON.stringify(loopy) : distance + label * distances.palette.length;
      let symbol = symbolOf.get(key);
      if (symbol === undefined) {
        const { value, plies } = distances.palette[distance]!;
        symbol = palette.push(loopy ? { value, plies, ...loopy } : { value, plies, grundy: label }) - 1;
        symbolOf.set(key, symbol);
      }
      wide[index] = symbol;
    }
    const symbols = allocateSymbols(palette.length, this.#size);
    symbols.set(wide);
    return { palette, symbols };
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
    const label = labels[moves.links[arc] >>> 1];
    if (label >= 0) visit(label);
  }
  for (let arc = exits.starts[index]; arc < exits.starts[index + 1]; arc++) {
    const grundy = exitValues[exits.links[arc]];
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

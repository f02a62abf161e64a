// The edges of a DOT file, and the arcs that they make.

export interface EdgeAttributes {
  /** The attribute `dir`. */
  direction?: string;
  /** Statements with the same ends and the same key are about one edge. */
  key?: string;
}

/** A bit for the arc from the tail to the head, and one for the arc back. */
const [FORWARD, BACK] = [1, 2];
const WAYS = new Map([
  ['forward', FORWARD],
  ['back', BACK],
  ['both', FORWARD | BACK],
  ['none', FORWARD | BACK],
]);

/** No file within the limit on size can name this many vertices. */
const MAX_VERTICES = 2 ** 26;

export class DotEdges {
  /** How many edges have been stated, counting each repeat. */
  stated = 0;
  /** See `DotGraph.isIntricate`. */
  isIntricate = false;
  readonly #isStrict: boolean;
  readonly #isDirected: boolean;
  readonly #tails: number[] = [];
  readonly #heads: number[] = [];
  readonly #ways: number[] = [];
  readonly #keys = new Map<number, string>();
  /** The numbers of the edges that a later statement can name again. */
  readonly #named = new Map<number | string, number>();

  constructor({ isStrict, isDirected }: { isStrict: boolean; isDirected: boolean }) {
    this.#isStrict = isStrict;
    this.#isDirected = isDirected;
  }

  /**
   * A strict graph has at most one edge between two ends. Stating an edge again changes only the attributes that are
   * written out: it keeps its tail, and does not take the `inherited` direction.
   */
  add(tail: number, head: number, { direction, key }: EdgeAttributes, inherited?: string): void {
    this.stated++;
    const ways = this.#waysOf(direction ?? inherited);
    const name = this.#nameOf(tail, head, key);
    const known = name === undefined ? undefined : this.#named.get(name);
    if (known === undefined) {
      if (name !== undefined) this.#named.set(name, this.#ways.length);
      if (key !== undefined) this.#keys.set(this.#ways.length, key);
      this.#tails.push(tail);
      this.#heads.push(head);
      this.#ways.push(ways);
      return;
    }
    const isTurned = this.#tails[known] !== tail && ways !== (FORWARD | BACK);
    this.isIntricate ||= isTurned || ways !== this.#ways[known];
    // A different key names a second edge, which a strict graph ignores, so its attributes do not apply.
    if (direction !== undefined && (key === undefined || key === this.#keys.get(known)))
      this.#ways[known] = ways;
  }

  arcs(vertexCount: number): number[][] {
    const arcs = Array.from({ length: vertexCount }, (): number[] => []);
    this.#ways.forEach((ways, edge) => {
      if (ways & FORWARD) arcs[this.#tails[edge]].push(this.#heads[edge]);
      if (ways & BACK) arcs[this.#heads[edge]].push(this.#tails[edge]);
    });
    return arcs;
  }

  /** A `dir` that names no direction, as an empty one, gives the direction that the kind of graph has by itself. */
  #waysOf(direction: string | undefined): number {
    const ways = direction === undefined ? undefined : WAYS.get(direction);
    this.isIntricate ||= !this.#isDirected && direction !== undefined && ways === undefined;
    return ways ?? (this.#isDirected ? FORWARD : FORWARD | BACK);
  }

  /** Undefined for an edge that no other statement can mean. */
  #nameOf(tail: number, head: number, key: string | undefined): number | string | undefined {
    if (!this.#isStrict && key === undefined) return undefined;
    const ends = this.#isDirected || tail < head ? tail * MAX_VERTICES + head : head * MAX_VERTICES + tail;
    return this.#isStrict ? ends : `${ends} ${key}`;
  }
}

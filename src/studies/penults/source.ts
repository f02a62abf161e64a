export interface SizeCount {
  readonly tokens: number;
  readonly total: bigint;
  /** Up to the board's symmetries. */
  readonly classes: bigint;
}

/** In a partizan game: the penults that favour the first player and the second, and the boards that are both. */
export interface PartizanCount {
  readonly left: bigint;
  readonly right: bigint;
  readonly both: bigint;
}

/** A game's penults, counted and numbered. */
export interface PenultSource<P> {
  /** The sizes that occur, rising. Without a diagram, every position has size 0. */
  readonly sizes: readonly SizeCount[];
  readonly partizan?: PartizanCount;
  /** `rank` counts from 0 among the penults of that size. */
  penultAt(tokens: number, rank: bigint): P;
}

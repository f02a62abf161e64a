import type { Supervision } from './supervision.ts';
import type { Player, Value } from './value.ts';

/**
 * Positions that are solved and stored together. Tiers form an acyclic graph.
 *
 * The index belongs to the game, not to an engine: every engine delivers values in this order, and table
 * files keep it. An index may be a *hole*, which holds no position, or a *repeat* of a class that has a
 * canonical index elsewhere in the tier. A repeat holds the value of its class.
 */
export interface Tier<P = unknown> {
  /** Short and unique within the game. */
  readonly name: string;
  /** The number of indexes. Cheap, even where the tier is far too large to solve. */
  readonly size: number;
  /** The memory of any tables that the index builds when it is first used. */
  readonly indexBytes?: number;
  /** Names the scheme of a built-in index, so that only the engines that know the scheme are loaded. */
  readonly structure?: { readonly kind: string };

  /**
   * Everything on which the index and the values depend, apart from other tiers. Tiers with equal
   * definitions and equal dependencies share one table. Undefined where that cannot be said.
   */
  definition(): string | undefined;
  /** The other tiers into which moves lead, in a fixed order. */
  dependencies(): readonly Tier<P>[];
  /**
   * Whether the moves into a dependency reset the clock of a quiet limit. Present only where all of them agree, and no move
   * within the tier does.
   */
  resetsInto?(dependency: Tier<P>): boolean;
  /** As `Game.resetsAreFinal`, for the moves from this tier. */
  readonly resetsAreFinal?: boolean;
  /** The canonical index of the class of a position of this tier. */
  indexOf(position: P): number;
  /** A position with this index, or undefined at a hole. */
  positionAt(index: number): P | undefined;
}

/**
 * A range of a tier, seen as the positions of one side. Where the colours are alike, two sections share
 * the same indexes. Where a tier has more symmetries than the game, several sections of one side share them, and each
 * lists other members of the same classes.
 */
export interface Section<P = unknown> {
  readonly tier: Tier<P>;
  readonly begin: number;
  readonly end: number;
  /** The player to move. Undefined where positions do not say. */
  readonly side: Player | undefined;
  readonly phase: 'drop' | 'move';

  /** Only for an index that is no hole. */
  positionAt(index: number): P;
  /**
   * Only for an index that is no hole: how many positions it stands for, and 0 at a repeat. They are the
   * images of `positionAt(index)` under the game's symmetries. Allocates nothing.
   */
  classSize(index: number): number;
  /** A faster way to count positions by value than `classSize`: runs that cover the section. */
  runs?(): Iterable<Run>;
}

/** Indexes that count as `weight` positions each, repeats included. Together they stand for that many. */
export interface Run {
  readonly begin: number;
  readonly end: number;
  readonly weight: number;
}

/**
 * Which positions the sections of a space hold: `all` legal arrangements; the `reachable` ones, with their images under
 * the symmetries; or of those only the `undecided`, in which nobody has won or can win at once, as reached through such.
 */
export type Coverage = 'all' | 'reachable' | 'undecided';

/** The `contested` positions are all arrangements, but for some that arise only after such a win. */
export type SpaceCoverage = Coverage | 'contested';

/** A dense index of a game's positions. A tier is always the same object. */
export interface Space<P = unknown> {
  /** Whether one index serves a whole class. If not, each position has its own, and `classSize` is 1. */
  readonly bySymmetry: boolean;
  /** Undefined for a position that the index does not cover. */
  tierOf(position: P): Tier<P> | undefined;
  /** Every legal arrangement, each once. */
  sections(): readonly Section<P>[];
  /** Where positions are found by exploring: makes a tier for one that is not covered. It joins no section. */
  extend?(position: P): Promise<Tier<P>>;
  /** Given where it is chosen by the size of the game. */
  readonly coverage?: SpaceCoverage;
  /** The value of a position that needs no tier, since it is over or won in one. Undefined for any other. */
  evident?(position: P): Value | undefined;
  /** Where the index is stored: reads what this position needs of it, or all of it. Nothing else works before that. */
  prepare?(position?: P): Promise<void>;
  /** Where positions are found by exploring: as `Table.reachable`. */
  reachable?(supervision: Supervision): Promise<Reachable<P>>;
  /** The memory that the index holds, where a solve must leave room for it. */
  heldBytes?(): number;
}

export interface Reachable<P> {
  /** Where only one section is held at a time: makes it this one. */
  prepare?(section: Section<P>): Promise<void>;
  /**
   * For each index from `section.begin`: 0 unless a position of its class is reachable. Otherwise it is 1 or, where
   * there is `includes`, how many of them are.
   */
  classesOf(section: Section<P>): Symbols;
  /** Whether that holds at repeats too, and not only at canonical indexes. */
  readonly marksRepeats?: boolean;
  /** Whether a position of a reachable class is itself reachable. Absent where all of them are. */
  includes?(this: void, position: P): boolean;
}

export type Symbols = Uint8Array | Uint16Array | Uint32Array;

/**
 * The values of one tier: index `i` has the value `palette[symbols[i]]`. Symbol 0 marks a hole, so
 * `palette[0]` is undefined. The order of the palette is free, and it may have unused or equal entries.
 */
export interface TierValues {
  readonly palette: readonly (Value | undefined)[];
  readonly symbols: Symbols;
}

/** The values of one tier, read a range at a time, so that they need not fit in memory. */
export interface TierReader {
  readonly palette: TierValues['palette'];
  readonly size: number;
  /** The symbols of these indexes. They last until the next call. */
  read(begin: number, end: number): Promise<Symbols>;
}

export function readerOf(values: TierValues | TierReader): TierReader {
  if ('read' in values) return values;
  const { palette, symbols } = values;
  return { palette, size: symbols.length, read: async (begin, end) => symbols.subarray(begin, end) };
}

const SYMBOLS_PER_READ = 2 ** 22;

/** All of a tier's symbols in order, each range with its first index. */
export async function* rangesOf(
  reader: TierReader,
  length = SYMBOLS_PER_READ,
): AsyncGenerator<[number, Symbols]> {
  for (let begin = 0; begin < reader.size; begin += length)
    yield [begin, await reader.read(begin, Math.min(reader.size, begin + length))];
}

export async function readAll(values: TierValues | TierReader): Promise<TierValues> {
  if (!('read' in values)) return values;
  const symbols = allocateSymbols(values.palette.length, values.size);
  for await (const [begin, range] of rangesOf(values)) symbols.set(range, begin);
  return { palette: values.palette, symbols };
}

/** The narrowest array that can index a palette of this length. `allocate` gives its memory. */
export function allocateSymbols(
  paletteLength: number,
  size: number,
  allocate = (bytes: number): ArrayBufferLike => new ArrayBuffer(bytes),
): Symbols {
  if (paletteLength <= 2 ** 8) return new Uint8Array(allocate(size));
  return paletteLength <= 2 ** 16 ? new Uint16Array(allocate(2 * size)) : new Uint32Array(allocate(4 * size));
}

/** The tiers and all that they depend on, each after its dependencies. `isDone` cuts the walk short. */
export function inSolvingOrder<P>(tiers: Iterable<Tier<P>>, isDone?: (tier: Tier<P>) => boolean): Tier<P>[] {
  const order: Tier<P>[] = [];
  const seen = new Set<Tier<P>>();
  // An explicit stack: a chain of tiers can be longer than the call stack is deep.
  const stack = [...tiers].reverse().map((tier) => ({ tier, expanded: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { tier, expanded } = top;
    if (expanded) order.push(tier);
    if (expanded || seen.has(tier) || isDone?.(tier)) continue;
    seen.add(tier);
    stack.push({ tier, expanded: true });
    for (const next of tier.dependencies().toReversed()) stack.push({ tier: next, expanded: false });
  }
  return order;
}

/** The tiers that hold the game's legal arrangements. */
export function tiersOf<P>(space: Space<P>): Tier<P>[] {
  return [...new Set(space.sections().map((section) => section.tier))];
}

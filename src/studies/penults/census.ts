// How many penults a game has, and which they are.
import { Random } from '../../analysis/random.ts';
import { checkArguments, listOf, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import type { Game, Key } from '../../core/game.ts';
import { KeySet } from '../../graph/key-set.ts';
import { checkSolveOptions, type SolveOptions } from '../../solve/solve.ts';
import { penultsFromDiagrams } from './from-diagrams.ts';
import { penultsFromTable } from './from-table.ts';
import type { PartizanCount, PenultSource, SizeCount } from './source.ts';

export interface PenultCensus {
  /** Decision diagrams serve impartial placement games, and the table all others. */
  readonly method: 'diagrams' | 'table';
  /** Why the game is not an impartial placement game, as a clause. */
  readonly whyTable?: string;
  readonly total: bigint;
  readonly classes: bigint;
  /** The sizes that occur, rising. Empty for a game without a diagram. */
  readonly sizes: readonly SizeCount[];
  /** The sizes between the least and the greatest that do not occur. With none, the sizes form an interval. */
  readonly gaps: readonly number[];
  readonly partizan?: PartizanCount;
}

export interface ListOptions {
  /** By default, every size. */
  readonly tokens?: readonly number[];
  /** Skips a penult that is an image of an earlier one. */
  readonly classes?: boolean;
  /** With a seed, the order is uniformly random. Without, it is fixed, and the smallest come first. */
  readonly seed?: number;
}

export interface Penults<P = unknown> {
  readonly census: PenultCensus;
  /** Each penult once, made only when it is asked for. */
  list(options?: ListOptions): Generator<P>;
}

export interface PenultOptions extends SolveOptions {
  /** Reads the table even where diagrams would serve. */
  readonly useTable?: boolean;
}

/** The whole numbers from `least` to `greatest` that are not among `sizes`. */
export function sizesMissing(sizes: readonly number[], least = sizes[0], greatest = sizes.at(-1)): number[] {
  const missing = [];
  for (let size = least; size <= (greatest ?? -1); size++) if (!sizes.includes(size)) missing.push(size);
  return missing;
}

/** The surplus of 32 bits leaves no bias worth the name. */
function randomBelow(count: bigint, random: Random): bigint {
  let number = 0n;
  for (let range = 1n; range < count << 32n; range <<= 32n)
    number = (number << 32n) + BigInt(random.below(2 ** 32));
  return number % count;
}

/** Every rank once. The shuffle is Fisher and Yates's, and remembers only the places that it has disturbed. */
function* ranksBelow(count: bigint, random: Random | undefined): Generator<bigint> {
  const moved = new Map<bigint, bigint>();
  for (let first = 0n; first < count; first++) {
    const place = random ? first + randomBelow(count - first, random) : first;
    yield moved.get(place) ?? place;
    moved.set(place, moved.get(first) ?? first);
    moved.delete(first);
  }
}

function classKey<P>(game: Game<P>, position: P): Key {
  return game.symmetries
    .map((symmetry) => game.key(symmetry.apply(position)))
    .reduce((a, b) => (b < a ? b : a));
}

function* list<P>(game: Game<P>, source: PenultSource<P>, options: ListOptions): Generator<P> {
  checkArguments(options, { tokens: listOf(whole(0)) });
  if (options.tokens && !game.diagram)
    throw new InputError('not-applicable', `${game.title} has no board, so its positions have no size.`);
  const sizes = source.sizes.filter(({ tokens }) => options.tokens?.includes(tokens) ?? true);
  const count = sizes.reduce((sum, { total }) => sum + total, 0n);
  const seen = new KeySet();
  for (let rank of ranksBelow(count, options.seed === undefined ? undefined : new Random(options.seed))) {
    let size = 0;
    while (rank >= sizes[size].total) rank -= sizes[size++].total;
    const position = source.penultAt(sizes[size].tokens, rank);
    const known = seen.size;
    if (!options.classes || seen.add(classKey(game, position)) === known) yield position;
  }
}

/** Counts the penults among all legal arrangements, exactly. An impartial placement game is not solved for it. */
export async function findPenults<P>(game: Game<P>, options: PenultOptions = {}): Promise<Penults<P>> {
  checkSolveOptions(options);
  const rules = options.useTable ? undefined : game.placement;
  const source = rules
    ? await penultsFromDiagrams(game, rules, options)
    : await penultsFromTable(game, options);
  const sizes = game.diagram ? source.sizes : [];
  const census: PenultCensus = {
    method: rules ? 'diagrams' : 'table',
    whyTable: game.placement ? undefined : (game.whyNotPlacement ?? 'it does not come from a rules file'),
    total: source.sizes.reduce((sum, { total }) => sum + total, 0n),
    classes: source.sizes.reduce((sum, { classes }) => sum + classes, 0n),
    sizes,
    gaps: sizesMissing(sizes.map(({ tokens }) => tokens)),
    partizan: source.partizan,
  };
  return { census, list: (listOptions = {}) => list(game, source, listOptions) };
}

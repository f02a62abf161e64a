// How many penults a game has, and which they are.
import { isPartizan, isPenultForOtherSide, mateIn } from '../../analysis/kinds.ts';
import { Random } from '../../analysis/random.ts';
import { select, type SelectedSection } from '../../analysis/selection.ts';
import { checkArguments, listOf, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import type { Game, Key } from '../../core/game.ts';
import type { PlacementRules } from '../../core/placement.ts';
import { makeTick, type Tick } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import { KeySet } from '../../graph/key-set.ts';
import { lastPassing } from '../../graph/list.ts';
import { checkSolveOptions, openTable, type SolveOptions } from '../../solve/solve.ts';
import { CountMemory } from './families/budget.ts';
import { Forest } from './families/forest.ts';
import { chooseOrder, type PointOrder } from './families/order.ts';
import { countClasses, pathFinder, type Paths } from './families/paths.ts';
import { penultFamily } from './families/penult-family.ts';
import { positionWith, tokensOn } from './threats.ts';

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

/** Draws 32 more bits than `count` has, so that taking the remainder favours no number noticeably. */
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
  return (game.symmetriesAt?.(position) ?? game.symmetries)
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

const INDEXES_PER_TICK = 2 ** 16;

/** The penults of one size: the indexes that hold them, and how many come before each. */
interface PenultsOfSize<P> {
  readonly parts: SelectedSection<P>[];
  readonly indexes: number[];
  readonly ranks: number[];
  total: number;
  classes: number;
}

async function forEachPenult<P>(
  table: Table<P>,
  classes: boolean,
  options: SolveOptions,
  visit: (part: SelectedSection<P>, index: number, weight: number) => void,
): Promise<void> {
  const tick = makeTick(options);
  for await (const part of select(table, { classes }, options)) {
    const { section, values } = part;
    const isWanted = values.palette.map((value) => value !== undefined && mateIn(value) === 1);
    for (let index = section.begin; index < section.end; index++) {
      if (index % INDEXES_PER_TICK === 0) await tick(`reading ${section.tier.name}`, index / section.end);
      const weight = isWanted[values.symbols[index]] ? part.weightAt(index) : 0;
      if (weight > 0) visit(part, index, weight);
    }
  }
}

function penultIn<P>({ parts, indexes, ranks }: PenultsOfSize<P>, rank: number): P {
  const low = lastPassing(ranks.length, (at) => ranks[at] <= rank);
  return parts[low].positionsAt(indexes[low])[rank - ranks[low]];
}

async function penultsFromTable<P>(game: Game<P>, options: SolveOptions): Promise<PenultSource<P>> {
  const table = await openTable(game, options);
  await table.load();
  const groups: PenultsOfSize<P>[] = [];
  const groupOf = (position: P): PenultsOfSize<P> =>
    (groups[tokensOn(game, position) ?? 0] ??= { parts: [], indexes: [], ranks: [], total: 0, classes: 0 });
  const partizan = isPartizan(game) ? { left: 0n, right: 0n, both: 0n } : undefined;
  await forEachPenult(table, false, options, (part, index, weight) => {
    const position = part.section.positionAt(index);
    const group = groupOf(position);
    group.parts.push(part);
    group.indexes.push(index);
    group.ranks.push(group.total);
    group.total += weight;
    if (!partizan) return;
    const favoured = game.turn!(position) === 0 ? 'right' : 'left';
    partizan[favoured] += BigInt(weight);
    if (favoured === 'left' && isPenultForOtherSide(game, position)) partizan.both += BigInt(weight);
  });
  await forEachPenult(
    table,
    true,
    options,
    ({ section }, index) => groupOf(section.positionAt(index)).classes++,
  );
  return {
    sizes: groups.flatMap(({ total, classes }, tokens) => [
      { tokens, total: BigInt(total), classes: BigInt(classes) },
    ]),
    partizan,
    penultAt: (tokens, rank) => penultIn(groups[tokens], Number(rank)),
  };
}

/** The forest is many times larger than the result, and is dropped on return. */
async function penultPaths(
  rules: PlacementRules,
  order: PointOrder,
  budget: CountMemory,
  tick: Tick,
): Promise<Paths> {
  const forest = new Forest(order.pointAt.length, budget, tick);
  return forest.pathsOf(await penultFamily(forest, rules, order));
}

async function penultsFromDiagrams<P>(
  game: Game<P>,
  rules: PlacementRules,
  options: SolveOptions,
): Promise<PenultSource<P>> {
  const [order, tick] = [chooseOrder(rules), makeTick(options)];
  const paths = await penultPaths(rules, order, new CountMemory(options.maxMemory), tick);
  const budget = new CountMemory(options.maxMemory);
  budget.spend(paths.reduce((sum, links) => sum + links.byteLength, 0));
  const symmetries = rules.symmetries.map((images) =>
    order.pointAt.map((point) => order.levelOf[images[point]]),
  );
  const { members, classes } = await countClasses(paths, symmetries, budget, tick);
  let levelsAt: ReturnType<typeof pathFinder> | undefined;
  return {
    sizes: members.flatMap((total, tokens) =>
      total > 0n ? [{ tokens, total, classes: classes[tokens] }] : [],
    ),
    penultAt(tokens, rank) {
      levelsAt ??= pathFinder(paths, budget);
      return positionWith(
        game,
        levelsAt(tokens, rank).map((level) => order.pointAt[level]),
      );
    },
  };
}

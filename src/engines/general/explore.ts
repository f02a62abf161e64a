// The space of a game that has no index: its positions are numbered as a breadth-first search finds them.
import { NoTableFits } from '../../core/errors.ts';
import { quotedPosition, type Game } from '../../core/game.ts';
import { HeapWatch, MemoryBudget, SLIGHT_BYTES } from '../../core/memory.ts';
import { withNothingBanked } from '../../core/score.ts';
import type { Section, Space, Tier } from '../../core/space.ts';
import { makeTick } from '../../core/supervision.ts';
import type { Player } from '../../core/value.ts';
import { lastPassing, withRoom } from '../../graph/list.ts';
import { formatBytes, formatCount } from '../../text/words.ts';
import type { ExploreOptions, SpaceFinder, Unexplored } from '../space-finder.ts';
import { usesUnmoves } from './retrograde.ts';
import { faultAt, keepRecording, Recording, recordedMoves, type Numbering } from './scan.ts';
import { SpanningTree } from './spanning-tree.ts';

const DEFAULT_MAX_POSITIONS = 4_000_000;
const MAX_POSITIONS = 2 ** 27;
/** The limits on moves and on keys grow with the limit on positions. */
const MOVES_PER_POSITION = 25;
const KEY_BYTES_PER_POSITION = 100;
/** A recorded move takes a word, and as much again while the list of them is copied to grow. */
const BYTES_PER_MOVE = 8;
/** A position and a move are one unit of work each, and so are so many bytes of new keys. */
const KEY_BYTES_PER_WORK = 128;
/** The memory is measured far more often than a tick is due, since a game's positions may be very large. */
const WORK_BETWEEN = { ticks: 4096, measures: 256 };
const PREVIEW_MILLISECONDS = 2000;
/** So many of the first positions are tested for having been changed by `moves`. */
const POSITIONS_WATCHED = 1000;

/** What a search learns beside the keys. */
interface Exploration<P> {
  readonly dependencies: Tier<P>[];
  readonly recording: Recording<P> | undefined;
}

/** What one search found: the positions numbered from `first`. */
interface ExploredTier<P> {
  readonly first: number;
  readonly tier: Tier<P>;
}

/** Numbers in the order of the index, in which the first player's positions precede the second's. */
function orderBySide(sides: Uint32Array): Numbering {
  let split = sides.length;
  for (let number = 0; number < sides.length; number++) split -= sides[number];
  const next = [0, split];
  const indexes = new Uint32Array(sides.length);
  const numbers = new Uint32Array(sides.length);
  for (let number = 0; number < sides.length; number++) {
    indexes[number] = next[sides[number]]++;
    numbers[indexes[number]] = number;
  }
  return { numbers, indexes, split };
}

/** Ends a preview whose time is up. */
class BrokenOff extends Error {}

class ExploredSpace<P> implements Space<P> {
  readonly bySymmetry = false;
  /** How many positions had a number when a search last failed. */
  positionsFound = 0;
  readonly #game: Game<P>;
  readonly #options: ExploreOptions;
  readonly #beside: Space<P> | undefined;
  readonly #tree: SpanningTree<P>;
  readonly #heap: HeapWatch;
  /** The memory that exploring may take. */
  readonly #room: number;
  readonly #batches: ExploredTier<P>[] = [];
  readonly #sections: Section<P>[] = [];
  /** The player to move, by number. */
  #sides: Uint32Array = new Uint32Array(64);
  /** The positions that belong to a tier. Those of a search in progress do not yet. */
  #settled = 0;
  /** What the positions in the tree took when they were last measured. */
  #objectBytes = 0;
  #lastSearch: Promise<unknown> = Promise.resolve();

  /** Where there is a space `beside` this one, exploring stops at its positions. */
  constructor(game: Game<P>, options: ExploreOptions, beside?: Space<P>) {
    this.#beside = beside;
    // A stored table has its positions in the order of the plain moves.
    this.#game = withNothingBanked(game.plain?.() ?? game);
    this.#options = options;
    this.#tree = new SpanningTree(this.#game);
    this.#heap = new HeapWatch(options);
    this.#room = Math.max(SLIGHT_BYTES, new MemoryBudget(options.maxMemory ?? Infinity).roomFor('exploring'));
  }

  heldBytes(): number {
    const moves = recordedMoves(this.#batches[0].tier) ?? 0;
    const bytes = this.#tree.keys.peakBytes + (BYTES_PER_MOVE / 2) * moves + this.#objectBytes;
    return bytes < SLIGHT_BYTES ? 0 : bytes;
  }

  sections(): readonly Section<P>[] {
    return this.#sections;
  }

  tierOf(position: P): Tier<P> | undefined {
    const number = this.#tree.keys.find(this.#game.key(position));
    return number < 0 || number >= this.#settled ? undefined : this.#tierAt(number);
  }

  extend(position: P): Promise<Tier<P>> {
    const search = this.#lastSearch.then(() => this.tierOf(position) ?? this.addTier([position]));
    this.#lastSearch = search.catch(() => {});
    return search;
  }

  /** Makes a tier of all that is new from these roots. The first tier holds the game's sections. */
  async addTier(roots: Iterable<P>, deadline = Infinity): Promise<Tier<P>> {
    const game = this.#game;
    const tree = this.#tree;
    const first = this.#settled;
    const { dependencies, recording } = await this.#search(roots, deadline).catch((error: unknown) => {
      this.positionsFound = tree.keys.size;
      tree.truncate(first);
      throw error;
    });
    const { numbers, indexes, split } = orderBySide(this.#sides.subarray(first, tree.keys.size));
    const positionAt = (index: number): P => tree.positionAt(first + numbers[index]);
    const isFromStart = first === 0 && !this.#beside;
    const tier: Tier<P> = {
      name: isFromStart ? 'explored' : `explored-${this.#batches.length + 1}`,
      size: numbers.length,

      definition: () => (isFromStart && game.identity ? `explored 1\n${game.identity}` : undefined),
      dependencies: () => dependencies,
      indexOf: (position) => indexes[tree.keys.find(game.key(position)) - first],
      positionAt,
    };
    if (recording) keepRecording(tier, recording, { numbers, indexes, split });
    const section = (begin: number, end: number, side: Player): Section<P> => {
      return { tier, begin, end, side: game.turn && side, phase: 'move', positionAt, classSize: () => 1 };
    };
    const bothSides = [section(0, split, 0), section(split, tier.size, 1)];
    if (isFromStart) this.#sections.push(...bothSides.filter(({ begin, end }) => begin < end));
    this.#batches.push({ first, tier });
    this.#settled = tree.keys.size;
    return tier;
  }

  async #search(roots: Iterable<P>, deadline: number): Promise<Exploration<P>> {
    const game = this.#game;
    const tree = this.#tree;
    const first = this.#settled;
    const tick = makeTick(this.#options);
    const dependencies = new Set<Tier<P>>();
    // Later tiers have moves into earlier ones, and an author gives un-moves to spare the memory.
    const recording =
      first === 0 && !this.#beside && !usesUnmoves(game) && !game.score ? new Recording(game) : undefined;
    let moveCount = 0;
    let nextTick = 0;
    let nextMeasure = 0;
    for (const root of roots) this.#checkLimits(this.#add(game.score?.unbanked(root) ?? root), moveCount);
    for (let number = first; number < tree.keys.size; number++) {
      const work = moveCount + number + tree.keys.bytes / KEY_BYTES_PER_WORK;
      if (work >= nextTick) {
        nextTick = work + WORK_BETWEEN.ticks;
        await tick('exploring', (number - first) / (tree.keys.size - first));
        if (number > first && performance.now() > deadline) throw new BrokenOff();
      }
      if (work >= nextMeasure) {
        nextMeasure = work + WORK_BETWEEN.measures;
        this.#checkMemory(moveCount);
      }
      const position = tree.positionAt(number);
      const moves = game.moves(position);
      if (number < POSITIONS_WATCHED) this.#checkUnchanged(number, position);
      for (let choice = 0; choice < moves.length; choice++) {
        if (this.#isBeside(moves[choice], dependencies)) continue;
        const reached = this.#add(moves[choice], number, choice);
        if (reached < first) dependencies.add(this.#tierAt(reached));
        recording?.addMove(reached);
      }
      recording?.close(position, moves.length === 0);
      this.#checkLimits(number, (moveCount += moves.length));
    }
    return { dependencies: [...dependencies], recording };
  }

  /** Whether the other space has the value of a position. Its tier there is added to `dependencies`. */
  #isBeside(position: P, dependencies: Set<Tier<P>>): boolean {
    if (this.#beside?.evident?.(position)) return true;
    const tier = this.#beside?.tierOf(position);
    if (tier) dependencies.add(tier);
    return tier !== undefined;
  }

  /** Numbers a position. A key that leaves out the side to move would give wrong values unnoticed. */
  #add(position: P, parent?: number, choice?: number): number {
    const fresh = this.#tree.keys.size;
    const number = this.#tree.add(position, parent, choice);
    const side = this.#game.turn?.(position) ?? 0;
    if (number === fresh) (this.#sides = withRoom(this.#sides, number + 1))[number] = side;
    else if (side !== this.#sides[number])
      throw faultAt(this.#game, position, 'has the same key whichever player is to move');
    return number;
  }

  #checkUnchanged(number: number, position: P): void {
    if (this.#tree.keys.find(this.#game.key(position)) !== number)
      throw faultAt(
        this.#game,
        position,
        'is what moves made of the position that it was given, which it must leave unchanged',
      );
  }

  #checkMemory(moveCount: number): void {
    const tree = this.#tree;
    const room = this.#room - tree.keys.peakBytes - BYTES_PER_MOVE * moveCount;
    while (!this.#heap.fits(room)) {
      if (room > 0 && tree.shrinkCache()) continue;
      const { limit, advice } = this.#heap.limitMet(room, this.#options.maxMemory!);
      const cause = `exploring met ${limit}, after ${formatCount(tree.keys.size)} positions.`;
      throw new NoTableFits(`${cause} ${advice}`, { file: this.#game.name });
    }
    this.#objectBytes = this.#heap.bytes;
  }

  #checkLimits(number: number, moveCount: number): void {
    const { size, bytes } = this.#tree.keys;
    const most = Math.min(MAX_POSITIONS, this.#options.maxPositions ?? DEFAULT_MAX_POSITIONS);
    const scale = Math.max(most, DEFAULT_MAX_POSITIONS);
    let excess: string;
    if (size > most) excess = `${formatCount(most)} positions`;
    else if (moveCount > MOVES_PER_POSITION * scale)
      excess = `${formatCount(MOVES_PER_POSITION * scale)} moves`;
    else if (bytes > KEY_BYTES_PER_POSITION * scale)
      excess = `${formatBytes(KEY_BYTES_PER_POSITION * scale)} of keys`;
    else return;
    const latest = quotedPosition(this.#game, this.#tree.positionAt(number));
    throw new NoTableFits(
      `exploring met its limit of ${excess}, at ${latest}. Do the positions go on for ever? ` +
        'If the game is finite, raise the limit with --max-positions.',
      { file: this.#game.name },
    );
  }

  #tierAt(number: number): Tier<P> {
    return this.#batches[lastPassing(this.#batches.length, (at) => this.#batches[at].first <= number)].tier;
  }
}

function* rootsOf<P>(game: Game<P>): Iterable<P> {
  yield game.start;
  yield* game.roots?.() ?? [];
}

/** The space of all positions that can be reached from the start and the game's other roots. */
export async function explore<P>(game: Game<P>, options: ExploreOptions = {}): Promise<Space<P>> {
  const space = new ExploredSpace(game, options);
  await space.addTier(rootsOf(game));
  return space;
}

/** The same space, in which a position that it does not cover is explored with the plain moves. */
export function extendedPlainly<P>(game: Game<P>, space: Space<P>, options: ExploreOptions): Space<P> {
  const further = new ExploredSpace(game, options, space);
  return {
    bySymmetry: space.bySymmetry,
    coverage: space.coverage,
    sections: () => space.sections(),
    tierOf: (position) => space.tierOf(position) ?? further.tierOf(position),
    evident: space.evident?.bind(space),
    prepare: space.prepare?.bind(space),
    reachable: space.reachable?.bind(space),
    async extend(position) {
      await space.prepare?.();
      return further.extend(position);
    },
  };
}

async function preview<P>(game: Game<P>, options: ExploreOptions): Promise<Space<P> | Unexplored> {
  const space = new ExploredSpace(game, options);
  try {
    await space.addTier(rootsOf(game), performance.now() + PREVIEW_MILLISECONDS);
    return space;
  } catch (error) {
    if (!(error instanceof BrokenOff || error instanceof NoTableFits)) throw error;
    const obstacle = error instanceof NoTableFits ? error.message : undefined;
    return { positionsFound: space.positionsFound, engine: 'general', obstacle };
  }
}

/** Explores any game, through its plain move generator. */
export const generalFinder: SpaceFinder = { find: explore, preview };

// Which positions play can reach, found move by move. The search runs over the classes of the index.
//
// If every symmetry fixes the start, a class is reached whole or not at all. Otherwise the reachable set is
// closed only under the symmetries that do fix it, and the search must tell the members of a class apart.
import { symmetriesFixingStart, type Game, type Symmetry } from '../core/game.ts';
import { MemoryBudget } from '../core/memory.ts';
import { withNothingBanked } from '../core/score.ts';
import {
  allocateSymbols,
  type Section,
  type Space,
  type Symbols,
  type Tier,
  type Reachable,
} from '../core/space.ts';
import { makeTick, type Supervision } from '../core/supervision.ts';
import { KeySet } from '../graph/key-set.ts';
import { NumberList } from '../graph/list.ts';

const POSITIONS_PER_TICK = 2048;

/** The search's state in one section. */
class SectionQueue<P> {
  readonly section: Section<P>;
  readonly reached: Symbols;
  /** The indexes to expand and, where classes are told apart, the symmetry that gives the position. */
  readonly indexes = new NumberList();
  readonly images = new NumberList();
  expanded = 0;

  constructor(section: Section<P>, mostMembers: number) {
    this.section = section;
    this.reached = allocateSymbols(mostMembers + 1, section.end - section.begin);
  }

  push(index: number, image?: number, members = 1): void {
    this.reached[index - this.section.begin] += members;
    this.indexes.push(index);
    if (image !== undefined) this.images.push(image);
  }
}

class Walk<P> {
  readonly queues: Map<Section<P>, SectionQueue<P>>;
  /** The keys of all positions reached, where classes are told apart. */
  readonly keys: KeySet | undefined;
  /** Positions that no section counts, and that have yet to be expanded: play may pass through them. */
  readonly uncounted: P[] = [];
  readonly #uncountedKeys = new KeySet();
  readonly #game: Game<P>;
  readonly #space: Space<P>;
  readonly #queuesByTier = new Map<Tier<P>, SectionQueue<P>[]>();
  readonly #fixingStart: Symmetry<P>[];

  constructor(game: Game<P>, space: Space<P>) {
    this.#game = game;
    this.#space = space;
    const { length } = game.symmetries;
    this.#fixingStart = symmetriesFixingStart(game);
    this.keys = space.bySymmetry && this.#fixingStart.length < length ? new KeySet() : undefined;
    this.queues = new Map(
      space.sections().map((section) => [section, new SectionQueue(section, this.keys ? length : 1)]),
    );
    for (const [{ tier }, queue] of this.queues) {
      this.#queuesByTier.set(tier, [...(this.#queuesByTier.get(tier) ?? []), queue]);
    }
  }

  /** Roughly what it has taken beside the marks. Lists and sets grow by doubling. */
  get bytes(): number {
    const listed = [...this.queues.values()].reduce(
      (sum, { indexes, images }) => sum + indexes.length + images.length,
      0,
    );
    return 12 * listed + (this.keys?.peakBytes ?? 0) + this.#uncountedKeys.peakBytes;
  }

  reach(position: P): void {
    const game = this.#game;
    if (this.keys && this.keys.find(game.key(position)) >= 0) return;
    const tier = this.#space.tierOf(position);
    const queues = (tier && this.#queuesByTier.get(tier)) ?? [];
    const index = queues.length > 0 ? tier!.indexOf(position) : -1;
    const side = game.turn?.(position);
    for (const queue of queues) {
      const { section } = queue;
      if (section.side !== side || index < section.begin || index >= section.end) continue;
      if (!this.keys) return queue.reached[index - section.begin] === 0 ? queue.push(index) : undefined;
      if (this.#reachMember(queue, index, position, this.keys)) return;
    }
    const { size } = this.#uncountedKeys;
    if (this.#uncountedKeys.add(game.key(position)) === size) this.uncounted.push(position);
  }

  /** Returns whether the position belongs to this section's class. */
  #reachMember(queue: SectionQueue<P>, index: number, position: P, keys: KeySet): boolean {
    const game = this.#game;
    const [key, canonical] = [game.key(position), queue.section.positionAt(index)];
    const image = game.symmetries.findIndex((symmetry) => game.key(symmetry.apply(canonical)) === key);
    if (image < 0) return false;
    const known = keys.size;
    for (const symmetry of this.#fixingStart) keys.add(game.key(symmetry.apply(position)));
    queue.push(index, image, keys.size - known);
    return true;
  }

  /** Expands up to `most` positions of a queue, and returns how many. */
  expand(queue: SectionQueue<P>, most: number): number {
    let count = 0;
    for (; count < most && queue.expanded < queue.indexes.length; count++, queue.expanded++) {
      let position = queue.section.positionAt(queue.indexes.at(queue.expanded));
      if (this.keys) position = this.#game.symmetries[queue.images.at(queue.expanded)].apply(position);
      for (const next of this.#game.moves(position)) this.reach(next);
    }
    return count;
  }

  expandUncounted(most: number): number {
    const positions = this.uncounted.splice(-most);
    for (const position of positions) for (const next of this.#game.moves(position)) this.reach(next);
    return positions.length;
  }
}

/** Takes any game, and is the reference for the engines' faster ways. */
export async function walkReachable<P>(
  game: Game<P>,
  space: Space<P>,
  supervision: Supervision = {},
  maxMemory = Infinity,
): Promise<Reachable<P>> {
  const tick = makeTick(supervision);
  const total = space.sections().reduce((sum, { begin, end }) => sum + end - begin, 0);
  const requireRoom = (bytes: number): void =>
    new MemoryBudget(maxMemory).require(`finding the reachable positions of ${game.title}`, total + bytes);
  requireRoom(0);
  const unbanked = withNothingBanked(game);
  const search = new Walk(unbanked, space);
  const { queues, keys } = search;
  search.reach(unbanked.start);
  for (let [done, before] = [0, -1]; done > before;) {
    before = done;
    for (const queue of queues.values()) {
      while (queue.expanded < queue.indexes.length || search.uncounted.length > 0) {
        done += search.expand(queue, POSITIONS_PER_TICK) + search.expandUncounted(POSITIONS_PER_TICK);
        requireRoom(search.bytes);
        await tick('finding reachable positions', Math.min(1, done / total));
      }
    }
  }
  const reached = new Map([...queues].map(([section, queue]) => [section, queue.reached]));
  return {
    classesOf: (section) => reached.get(section)!,
    includes: keys && ((position) => keys.find(unbanked.key(position)) >= 0),
  };
}

// The positions on which a game is tested: all of them if they are few. Otherwise those near the start, those of
// random games and those at random indexes, so that every stage of the game is met.
import type { Game, Key } from '../../core/game.ts';
import type { Section, Tier } from '../../core/space.ts';
import { structureOf } from '../../text/words.ts';
import type { Random } from '../random.ts';

/** Positions that share a key but are built differently are tested too, up to this many. */
const MAX_TWINS = 6;
const MOVES_PER_POSITION = 25;
const CHARACTERS_PER_POSITION = 500;
const LONGEST_GAME = 300;
const MAX_INDEX_BYTES = 2 ** 23;
const MAX_INDEXES_SCANNED = 2 ** 22;

/** Whether the tier's index can be used at little cost. A board far too large to solve can still be checked. */
export function isAffordable<P>(tier: Tier<P>): boolean {
  return tier.size <= Number.MAX_SAFE_INTEGER && (tier.indexBytes ?? 0) <= MAX_INDEX_BYTES;
}

/** The positions of a sample that have one key. */
export interface SampledIndex<P> {
  readonly twins: P[];
  /** Positions of the sample with a move to this one. */
  readonly parents: P[];
}

export class Sample<P> {
  /** In order of discovery. */
  readonly entries = new Map<Key, SampledIndex<P>>();
  /** Whether it holds every position of the game. */
  isComplete = false;
  readonly #game: Game<P>;
  readonly #random: Random;
  readonly #most: number;
  readonly #structures = new Set<string>();
  /** What has been spent of `#most`: a position counts 1, or more if it has many moves or is large. */
  #spent = 0;

  constructor(game: Game<P>, random: Random, most: number) {
    this.#game = game;
    this.#random = random;
    this.#most = most;
  }

  /**
   * Yields each position as soon as it is added, so that the caller sees it before a faulty function of the game can
   * modify it.
   */
  *gather(): Generator<P> {
    const isExplored = yield* this.#spread(this.#roots(), this.#most / 2);
    const sections = this.#game.space?.sections() ?? [];
    const affordable = sections.filter(({ tier }) => isAffordable(tier));
    if (!isExplored) yield* this.#playGames((affordable.length > 0 ? 0.75 : 1) * this.#most);
    const indexCount = sections.reduce((sum, { begin, end }) => sum + end - begin, 0);
    const isScannable =
      isExplored && affordable.length === sections.length && indexCount <= MAX_INDEXES_SCANNED;
    this.isComplete = isScannable && (yield* this.#spread(this.#everyIndexed(sections), 0.75 * this.#most));
    if (!this.isComplete && affordable.length > 0) yield* this.#pickIndexes(affordable);
  }

  *#roots(): Generator<P> {
    yield this.#game.start;
    yield* this.#game.roots?.() ?? [];
  }

  /** An index may stand for a whole class of positions. */
  *#everyIndexed(sections: readonly Section<P>[]): Generator<P> {
    const { space, symmetries } = this.#game;
    for (const section of sections) {
      for (let index = section.begin; index < section.end; index++) {
        if (section.tier.positionAt(index) === undefined) continue;
        const position = section.positionAt(index);
        yield* space?.bySymmetry ? symmetries.map((symmetry) => symmetry.apply(position)) : [position];
      }
    }
  }

  /** Adds a position, and returns its moves if it was new. */
  *#add(position: P, parent?: P): Generator<P, P[] | undefined> {
    const key = this.#game.key(position);
    const entry = this.entries.get(key) ?? { twins: [], parents: [] };
    this.entries.set(key, entry);
    if (parent !== undefined) entry.parents.push(parent);
    if (entry.twins.length === MAX_TWINS) return undefined;
    const structure = `${key} ${structureOf(position)}`;
    if (this.#structures.has(structure)) return undefined;
    this.#structures.add(structure);
    entry.twins.push(position);
    yield position;
    const moves = this.#game.moves(position);
    this.#spent +=
      Math.max(1, moves.length / MOVES_PER_POSITION) *
      Math.max(1, structure.length / CHARACTERS_PER_POSITION);
    return moves;
  }

  /**
   * Adds positions breadth first from each root in turn. Returns whether it ran out of positions before it ran out of
   * budget.
   */
  *#spread(roots: Iterable<P>, budget: number): Generator<P, boolean> {
    for (const root of roots) {
      const queue: { position: P; parent?: P }[] = [{ position: root }];
      for (const { position, parent } of queue) {
        if (this.#spent >= budget) return false;
        for (const next of (yield* this.#add(position, parent)) ?? [])
          queue.push({ position: next, parent: position });
      }
    }
    return true;
  }

  *#playGames(budget: number): Generator<P> {
    let [position, parent, plies]: [P, P | undefined, number] = [this.#game.start, undefined, 0];
    // Random games may meet only positions that are in the sample already and cost nothing, so the steps are limited
    // too.
    for (let steps = 0; this.#spent < budget && steps < this.#most; steps++) {
      const moves: P[] = (yield* this.#add(position, parent)) ?? this.#game.moves(position);
      [position, parent, plies] =
        moves.length === 0 || plies === LONGEST_GAME
          ? [this.#game.start, undefined, 0]
          : [this.#random.pick(moves), position, plies + 1];
    }
  }

  *#pickIndexes(sections: readonly Section<P>[]): Generator<P> {
    for (let tries = 0; this.#spent < this.#most && tries < 4 * this.#most; tries++) {
      const section = sections[tries % sections.length];
      if (section.begin === section.end) continue;
      const index = section.begin + this.#random.below(section.end - section.begin);
      if (section.tier.positionAt(index) !== undefined) yield* this.#add(section.positionAt(index));
    }
  }
}

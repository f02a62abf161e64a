// The values that a search need not look for, because their tiers are stored or quick to solve.
import { NoTableFits } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Space, Tier } from '../core/space.ts';
import type { Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';
import { compiledSpace, exploredRules } from '../engines/compiled/engine.ts';
import { SMALL_BYTES } from '../engines/compiled/discover.ts';
import { solvedKeySpace, storedKeySpace } from '../engines/stored-index.ts';
import { endingsOf, type Endings } from '../engines/material/endings.ts';
import { countOn } from '../program/position.ts';
import { isImpartial } from '../program/program.ts';
import type { GameProgram } from '../program/source.ts';
import { movesBestFirst } from '../solve/best-moves.ts';
import { spaceByMaterial } from '../solve/by-material.ts';
import { againstClock } from '../solve/limited-table.ts';
import { spaceOf, type SolveOptions } from '../solve/solve.ts';
import { SolvingTable } from '../solve/solving-table.ts';
import type { Tabled } from './compiled-search.ts';

/** The most time to spend on solving a tier. A game with cycles gets more, because only a table can prove its draws. */
const CHEAP_SECONDS = { finite: 0.05, cyclic: 1 };
const ENDING_SECONDS = 3;
const CHEAP_POSITIONS = 50_000;

async function cheapSpace<P>(
  game: Game<P>,
  options: SolveOptions,
  isFinite: boolean,
): Promise<Space<P> | undefined> {
  if (game.space) return game.space;
  if (exploredRules(game)) {
    if (options.engine !== 'general') {
      const explored = isFinite
        ? (storedKeySpace(game, options) as Promise<Space<P> | undefined>)
        : compiledSpace(game, options, SMALL_BYTES);
      return (await explored) ?? spaceByMaterial(game, options, true);
    }
    const solved = await solvedKeySpace(game, options);
    if (solved) return solved as Space<P>;
  }
  if (isFinite) return undefined;
  return spaceOf(game, { ...options, maxPositions: CHEAP_POSITIONS }).catch((error: unknown) => {
    if (error instanceof NoTableFits) return undefined;
    throw error;
  });
}

export class KnownValues<P> {
  readonly #held: SolvingTable<P>;
  readonly #table: Table<P>;
  readonly #seconds: number;
  /** Given if the tables are only those of endings. */
  readonly #endings: Endings<P> | undefined;
  readonly #atHand = new Map<Tier<P>, boolean>();

  private constructor(held: SolvingTable<P>, seconds: number, endings?: Endings<P>) {
    this.#endings = endings;
    this.#held = held;
    this.#table = againstClock(held);
    this.#seconds = seconds;
  }

  /** Undefined if the game has no index, and none is quick to find. */
  static async open<P>(
    game: Game<P>,
    options: SolveOptions,
    isFinite: boolean,
    seconds = CHEAP_SECONDS[isFinite ? 'finite' : 'cyclic'],
  ): Promise<KnownValues<P> | undefined> {
    const space = await cheapSpace(game, options, isFinite);
    if (space) return new KnownValues(new SolvingTable(game, space, options), seconds);
    const endings = isFinite ? undefined : endingsOf(game);
    return (
      endings && new KnownValues(new SolvingTable(game, endings.open(), options), ENDING_SECONDS, endings)
    );
  }

  async #has(tier: Tier<P>): Promise<boolean> {
    if (!this.#atHand.has(tier)) this.#atHand.set(tier, await this.#held.isAtHand(tier, this.#seconds));
    return this.#atHand.get(tier)!;
  }

  async value(position: P): Promise<Value | undefined> {
    const { space } = this.#table;
    if (this.#endings?.hasFewPieces(position) === false) return undefined;
    if (space.evident?.(position)) return this.#table.value(position);
    if (space.prepare) await space.prepare(position);
    const tier = space.tierOf(position);
    const isKnown =
      tier &&
      ((await this.#has(tier)) || (this.#held.game.former && (await this.#held.formerValue(position))));
    return isKnown ? this.#table.value(position) : undefined;
  }

  /** The position after the best move from one that has a `value`. Undefined if the game is over. */
  async bestFrom(position: P): Promise<P | undefined> {
    return (await movesBestFirst(this.#table, position)).at(0)?.position;
  }

  /** As `value`, for the compiled search, in the endings of a game with pieces or in a game of tokens that move. */
  async tabled(source: GameProgram<P>): Promise<Tabled<P> | undefined> {
    const { game, space } = this.#table;
    if (this.#endings && !game.quietLimit)
      return { mostPieces: this.#endings.mostPieces, value: (position) => this.value(position) };
    if (!game.space || isImpartial(source.program)) return undefined;
    const piecesIn = (position: P): number =>
      countOn(source.translate(position), [...source.program.types.keys()]);
    const counts: number[] = [];
    for (const section of space.sections())
      if (section.phase === 'move' && (await this.#has(section.tier)))
        counts.push(piecesIn(section.positionAt(section.begin)));
    const value = async (position: P): Promise<Value | undefined> =>
      source.translate(position).hands.some((count) => count > 0) ? undefined : this.value(position);
    return counts.length > 0 ? { mostPieces: Math.max(...counts), value } : undefined;
  }
}

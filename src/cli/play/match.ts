import { sideAfter } from '../../analysis/annotate/lines.ts';
import type { Game } from '../../core/game.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import type { GameRecord } from '../../records/record.ts';

interface Moment<P> {
  readonly position: P;
  /** The player to move. */
  readonly side: Player;
}

/** A game in progress. */
export class Match<P> {
  readonly game: Game<P>;
  readonly #moments: Moment<P>[];

  constructor(game: Game<P>, start: P) {
    this.game = game;
    this.#moments = [{ position: start, side: game.turn?.(start) ?? 0 }];
  }

  get now(): Moment<P> {
    return this.#moments.at(-1)!;
  }

  get isOver(): boolean {
    return this.game.moves(this.now.position).length === 0;
  }

  get moves(): string[] {
    return this.#moments
      .slice(1)
      .map(({ position }, ply) => this.game.notation.formatMove(this.#moments[ply].position, position));
  }

  /** Undefined for a draw, and while the game goes on. */
  get winner(): Player | undefined {
    const { position, side } = this.now;
    const outcome = this.isOver ? this.game.ending(position).outcome : 'draw';
    return outcome === 'draw' ? undefined : outcome === 'win' ? side : otherPlayer(side);
  }

  chooser({ position, side } = this.now): Player {
    return this.game.dictated?.(position) ? otherPlayer(side) : side;
  }

  play(position: P): void {
    this.#moments.push({ position, side: sideAfter(this.game, this.now.side, position) });
  }

  /** Goes back to the last choice that one of these players made. False if they have made none. */
  undo(players: readonly Player[]): boolean {
    const ply = this.#moments.slice(0, -1).findLastIndex((moment) => players.includes(this.chooser(moment)));
    if (ply >= 0) this.#moments.length = ply + 1;
    return ply >= 0;
  }

  record(tags: GameRecord['tags']): GameRecord {
    const { game } = this;
    const [{ position }] = this.#moments;
    const moves = this.moves.map((text) => ({ text }));
    return {
      tags,
      start: game.key(position) === game.key(game.start) ? undefined : game.notation.format(position),
      moves,
    };
  }
}

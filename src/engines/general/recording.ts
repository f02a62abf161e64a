// What exploring learns of each position, kept so that solving need not ask the game again.
import type { Game } from '../../core/game.ts';
import type { Tier } from '../../core/space.ts';
import type { Outcome, Player } from '../../core/value.ts';
import { withRoom } from '../../graph/list.ts';
import { linkTo } from './arcs.ts';
import { GrundyValues } from './grundy.ts';
import { Retrograde } from './retrograde.ts';
import type { ScannedTier } from './scan.ts';

/** A position's note is one of these if it has no move. Otherwise it is 1 where the move is dictated. */
const OUTCOMES: readonly Outcome[] = ['loss', 'win', 'draw'];

/** The tier's index, as exploring made it: the first player's positions come before `split`. */
export interface Numbering {
  /** For each index, the number that the search gave its position. */
  readonly numbers: Uint32Array;
  /** The inverse. */
  readonly indexes: Uint32Array;
  readonly split: number;
}

/** For each tier that exploring recorded, how to make it ready for solving. */
const recordings = new WeakMap<Tier, () => ScannedTier>();

/** A recording can be had once, so that its memory goes with the solve. */
export function takeRecording(tier: Tier): ScannedTier | undefined {
  const scan = recordings.get(tier);
  recordings.delete(tier);
  return scan?.();
}

/** Positions are closed in the order of their numbers, each after its moves. No move may leave the tier. */
export class Recording<P> {
  readonly #game: Game<P>;
  #starts: Uint32Array = new Uint32Array(64);
  #targets: Uint32Array = new Uint32Array(64);
  #notes: Uint32Array = new Uint32Array(64);
  #moveCount = 0;

  constructor(game: Game<P>) {
    this.#game = game;
  }

  addMove(target: number): void {
    if (this.#moveCount === this.#targets.length)
      this.#targets = withRoom(this.#targets, this.#moveCount + 1);
    this.#targets[this.#moveCount++] = target;
  }

  close(number: number, position: P): void {
    const isFinished = this.#starts[number] === this.#moveCount;
    this.#starts = withRoom(this.#starts, number + 2);
    this.#notes = withRoom(this.#notes, number + 1);
    this.#starts[number + 1] = this.#moveCount;
    this.#notes[number] = isFinished
      ? OUTCOMES.indexOf(this.#game.ending(position).outcome)
      : Number(this.#game.dictated?.(position) ?? false);
  }

  /** Puts the record in the order of the index. */
  scan({ numbers, indexes, split }: Numbering): ScannedTier {
    const [size, hasTurns] = [numbers.length, this.#game.turn !== undefined];
    const sideAt = (index: number): Player => (index < split ? 0 : 1);
    const retrograde = new Retrograde(size);
    const moves = { starts: new Uint32Array(size + 1), links: new Uint32Array(this.#moveCount) };
    for (let index = 0, count = 0; index < size; index++) {
      const number = numbers[index];
      const first = this.#starts[number];
      const end = this.#starts[number + 1];
      for (let arc = first; arc < end; arc++) {
        const target = indexes[this.#targets[arc]];
        moves.links[count++] = linkTo(target, hasTurns && sideAt(target) === sideAt(index));
      }
      moves.starts[index + 1] = count;
      if (first === end) retrograde.addFinished(index, OUTCOMES[this.#notes[number]]);
      else retrograde.addOpen(index, this.#notes[number] === 1);
      retrograde.addInnerMoves(index, end - first);
    }
    return { retrograde, moves, grundy: this.#game.normalPlay ? new GrundyValues(size, moves) : undefined };
  }
}

/** Apart from the tier's own functions, so that none of them holds on to the recording. */
export function keepRecording<P>(tier: Tier, recording: Recording<P>, numbering: Numbering): void {
  recordings.set(tier, () => recording.scan(numbering));
}

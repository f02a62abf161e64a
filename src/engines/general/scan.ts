// Visits each position of a tier once, to note its moves.
import { InputError, NoTableFits } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Tier, TierValues } from '../../core/space.ts';
import type { Outcome, Player, Value } from '../../core/value.ts';
import { DigraphBuilder, type Digraph } from '../../graph/digraph.ts';
import { NumberList } from '../../graph/list.ts';
import { formatCount, quoted } from '../../text/words.ts';
import type { Task } from '../engine.ts';
import { GrundyValues } from './grundy.ts';
import { distinct, linkTo, Retrograde, usesUnmoves } from './retrograde.ts';

const MOVES_PER_TICK = 16_384;

/** A remembered move is held forwards and backwards, and once more while its list grows. */
export const BYTES_PER_MOVE = 10;
/** The number of moves that each position is assumed to have, for estimates made before a scan. */
export const GUESSED_MOVES = 10;

/** Refuses a tier that turns out to have too many moves for the memory limit. */
export function requireRoomForMoves<P>({ game, tier, spareBytes = Infinity }: Task<P>, moves: number): void {
  if (BYTES_PER_MOVE * (moves - GUESSED_MOVES * tier.size) <= spareBytes) return;
  const cause = `tier ${tier.name} has more than ${formatCount(moves)} moves, which do not fit in the memory`;
  throw new NoTableFits(`${game.title} is too large to solve: ${cause}. Raise it with --max-memory.`);
}

/** A tier that is ready to be solved backward. */
export interface ScannedTier {
  readonly retrograde: Retrograde;
  /** The moves inside the tier, unless un-moves will give them. */
  readonly moves: Digraph | undefined;
  readonly grundy: GrundyValues | undefined;
  /** For a repeat, 1 + the canonical index of its class. */
  readonly originals?: Uint32Array;
}

class TierScanner<P> {
  readonly #task: Task<P>;
  readonly #dependencies: Map<Tier<P> | undefined, TierValues>;
  readonly #retrograde: Retrograde;
  readonly #moves: DigraphBuilder | undefined;
  readonly #grundy: GrundyValues | undefined;
  readonly #originals: Uint32Array;

  constructor(task: Task<P>) {
    const { game, tier, valuesOf } = task;
    this.#task = task;
    this.#dependencies = new Map(tier.dependencies().map((other) => [other, valuesOf(other)]));
    this.#retrograde = new Retrograde(tier.size);
    this.#moves = usesUnmoves(game) ? undefined : new DigraphBuilder(tier.size);
    this.#grundy = game.normalPlay ? new GrundyValues(tier.size) : undefined;
    this.#originals = new Uint32Array(tier.size);
  }

  async run(tick: (fraction: number) => Promise<void>): Promise<ScannedTier> {
    const { size } = this.#task.tier;
    for (let index = 0; index < size; index = this.#scanFrom(index)) {
      requireRoomForMoves(this.#task, this.#moves?.arcs ?? 0);
      await tick(index / size);
    }
    return {
      retrograde: this.#retrograde,
      moves: this.#moves?.finish(),
      grundy: this.#grundy,
      originals: this.#originals,
    };
  }

  /** Scans positions until a tick is due, and returns the next index. */
  #scanFrom(first: number): number {
    const { game, tier } = this.#task;
    let index = first;
    for (let work = 0; index < tier.size && work < MOVES_PER_TICK; index++, work++) {
      const position = tier.positionAt(index);
      if (position !== undefined) {
        const canonical = indexIn(game, tier, position);
        if (canonical === index) work += this.#scan(index, position);
        else this.#originals[index] = 1 + canonical;
      }
      this.#moves?.endVertex();
      this.#grundy?.endPosition();
    }
    return index;
  }

  /** Returns the number of moves. */
  #scan(index: number, position: P): number {
    const { game, space, tier } = this.#task;
    const retrograde = this.#retrograde;
    const moves = game.moves(position);
    if (moves.length === 0) {
      retrograde.addFinished(index, game.ending(position).outcome);
      return 0;
    }
    retrograde.addOpen(index, game.dictated?.(position) ?? false);
    const side = game.turn?.(position);
    const inner: number[] = [];
    for (const next of moves) {
      const again = side !== undefined && game.turn!(next) === side;
      const nextTier = space.tierOf(next);
      if (nextTier === tier) {
        inner.push(linkTo(indexIn(game, tier, next), again));
        continue;
      }
      const evident = nextTier ? undefined : space.evident?.(next);
      const value = evident ?? valueIn(this.#task, this.#dependencies, nextTier, next);
      retrograde.addExit(index, value, again);
      this.#grundy?.addExit(index, value);
    }
    if (this.#moves) for (const link of inner) this.#moves.add(link);
    retrograde.addInnerMoves(index, (this.#moves ? inner : distinct(inner)).length);
    return moves.length;
  }
}

export function indexIn<P>(game: Game<P>, tier: Tier<P>, position: P): number {
  const index = tier.indexOf(position);
  if (index >>> 0 === index && index < tier.size) return index;
  throw faultAt(game, position, `has the index ${index}, which is outside its tier`);
}

/** The value of a position to which a move out of the task's tier leads. */
export function valueIn<P>(
  task: Task<P>,
  dependencies: ReadonlyMap<Tier<P> | undefined, TierValues>,
  tier: Tier<P> | undefined,
  position: P,
): Value {
  const values = dependencies.get(tier);
  if (!values)
    throw faultAt(
      task.game,
      position,
      tier
        ? `is in tier ${tier.name}, to which tier ${task.tier.name} is not said to lead`
        : 'is not covered by the index',
    );
  const value = values.palette[values.symbols[indexIn(task.game, tier!, position)]];
  if (!value) throw faultAt(task.game, position, 'has an index that holds no position');
  return value;
}

export function scanTier<P>(task: Task<P>, tick: (fraction: number) => Promise<void>): Promise<ScannedTier> {
  return new TierScanner(task).run(tick);
}

// What exploring learns of each position, kept so that solving need not ask the game again.

/** The note of a finished position stands for one of these outcomes. That of any other says whether its move is dictated. */
const OUTCOMES: readonly Outcome[] = ['loss', 'win', 'draw'];

/** The tier's index, as exploring made it: the first player's positions come before `split`. */
export interface Numbering {
  /** For each index, the number that the search gave its position. */
  readonly numbers: Uint32Array;
  /** For each number, its index. */
  readonly indexes: Uint32Array;
  readonly split: number;
}

/** For each tier that exploring recorded, how to make it ready for solving. */
const recordings = new WeakMap<Tier, { readonly moves: number; scan(): ScannedTier }>();

/** Removes the recording, so that its memory is freed once the tier is solved. */
export function takeRecording(tier: Tier): ScannedTier | undefined {
  const recording = recordings.get(tier);
  recordings.delete(tier);
  return recording?.scan();
}

/** How many moves a tier's recording has, if there is one. */
export function recordedMoves(tier: Tier): number | undefined {
  return recordings.get(tier)?.moves;
}

/** Positions are closed in the order of their numbers, each after its moves. No move may leave the tier. */
export class Recording<P> {
  readonly #game: Game<P>;
  readonly #moves = new DigraphBuilder();
  readonly #notes = new NumberList();

  constructor(game: Game<P>) {
    this.#game = game;
  }

  get moves(): number {
    return this.#moves.arcs;
  }

  addMove(target: number): void {
    this.#moves.add(target);
  }

  close(position: P, isFinished: boolean): void {
    const game = this.#game;
    this.#moves.endVertex();
    this.#notes.push(
      isFinished
        ? OUTCOMES.indexOf(game.ending(position).outcome)
        : Number(game.dictated?.(position) ?? false),
    );
  }

  /** Puts the recording in the order of the index. */
  scan({ numbers, indexes, split }: Numbering): ScannedTier {
    const size = numbers.length;
    const hasTurns = this.#game.turn !== undefined;
    const sideAt = (index: number): Player => (index < split ? 0 : 1);
    const retrograde = new Retrograde(size);
    const grundy = this.#game.normalPlay ? new GrundyValues(size) : undefined;
    const { starts, targets } = this.#moves.finish();
    const moves = new DigraphBuilder(size, targets.length);
    for (let index = 0; index < size; index++) {
      const number = numbers[index];
      for (let arc = starts[number]; arc < starts[number + 1]; arc++) {
        const target = indexes[targets[arc]];
        moves.add(linkTo(target, hasTurns && sideAt(target) === sideAt(index)));
      }
      moves.endVertex();
      grundy?.endPosition();
      const count = starts[number + 1] - starts[number];
      if (count === 0) retrograde.addFinished(index, OUTCOMES[this.#notes.at(number)]);
      else retrograde.addOpen(index, this.#notes.at(number) === 1);
      retrograde.addInnerMoves(index, count);
    }
    return { retrograde, moves: moves.finish(), grundy };
  }
}

/** The closure is made here, apart from the tier's own functions, so that they do not keep the recording alive. */
export function keepRecording<P>(tier: Tier, recording: Recording<P>, numbering: Numbering): void {
  recordings.set(tier, { moves: recording.moves, scan: () => recording.scan(numbering) });
}

/** The error for a game that contradicts itself. `fault` completes a sentence that begins with the position. */
export function faultAt<P>({ name, notation }: Game<P>, position: P, fault: string): InputError {
  const reason = `position ${quoted(notation.format(position))} ${fault}. "retrosolve check" tests the rules.`;
  return new InputError('bad-module', reason, { file: name });
}

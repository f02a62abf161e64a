// Under a quiet limit whose resets can be undone, hurrying to the next reset may go round in a circle for ever. So a winning
// move *stalls* unless it brings the end nearer, or leaves the tier, which play never enters again.
//
// A value's `plan` gives the distance to the end from clock 0, and how much of the clock that takes. Where the clock has
// less time left, a small search finds the distance instead. That search stops at each reset, where the table applies again.
import { valueOfMove } from '../core/game.ts';
import type { Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';

/** A move with the two values that belong to it. */
export interface MoveValues<P> {
  /** The position that it leads to. */
  readonly position: P;
  /** The value of that position, for the player to move there. */
  readonly reached: Value;
  /** The value of the move for the player who makes it, its own ply counted. */
  move: Value;
}

/** Work that yields each position whose value it needs, so that it serves a table on disk and one in memory alike. */
type Asking<P, Result> = Generator<P, Result, Value>;

type Subject<P> = Pick<Table<P>, 'game' | 'space'>;

class EndSearch<P> {
  readonly #subject: Subject<P>;
  /** For each position seen: the most plies that are known to be too few for the winner, and the fewest known to be enough. */
  readonly #bounds = new Map<unknown, [number, number]>();

  constructor(subject: Subject<P>) {
    this.#subject = subject;
  }

  /** Whether whoever chooses the move is the winner. */
  chooserWins(position: P, { value }: Value): boolean {
    return value === (this.#subject.game.dictated?.(position) ? 'loss' : 'win');
  }

  leaves(from: P, to: P): boolean {
    const { space } = this.#subject;
    return space.evident?.(to) !== undefined || space.tierOf(to) !== space.tierOf(from);
  }

  /** Whether the winner of a decided position can end the game or leave the tier within so many plies. */
  *endsWithin(position: P, value: Value, plies: number): Asking<P, boolean> {
    const { game } = this.#subject;
    const plan = value.plan ?? { plies: value.plies!, quiet: value.plies! };
    if (plies < plan.plies) return false;
    if (plan.quiet === 0 || game.quietLimit!.clockOf(position) + plan.quiet <= game.quietLimit!.plies)
      return true;
    const bounds = this.#bounds.get(game.key(position)) ?? [-1, Infinity];
    if (plies <= bounds[0] || plies >= bounds[1]) return plies >= bounds[1];
    // The winner needs one move that ends in time, and the loser one that does not.
    const wanted = this.chooserWins(position, value);
    let ends = !wanted;
    for (const to of game.moves(position)) {
      const reached = yield to;
      const move = valueOfMove(game, position, to, reached);
      if (move.value !== value.value) continue;
      ends = this.leaves(position, to)
        ? move.plies! <= plies
        : yield* this.endsWithin(to, reached, plies - 1);
      if (ends === wanted) break;
    }
    this.#bounds.set(game.key(position), ends ? [bounds[0], plies] : [plies, bounds[1]]);
    return ends;
  }
}

/** Marks the winning moves of a position that stall. It asks for no value in a game where no move can. */
export function* markStalls<P>(
  subject: Subject<P>,
  from: P,
  moves: readonly MoveValues<P>[],
): Asking<P, void> {
  const { quietLimit } = subject.game;
  if (!quietLimit || quietLimit.base.resetsAreFinal || moves.length === 0) return;
  if (subject.space.tierOf(from)?.resetsAreFinal) return;
  const search = new EndSearch(subject);
  const own = yield from;
  if (!search.chooserWins(from, own)) return;
  let plies = own.plan?.plies ?? own.plies!;
  while (!(yield* search.endsWithin(from, own, plies))) plies++;
  for (const one of moves) {
    if (one.move.value !== own.value || search.leaves(from, one.position)) continue;
    if (!(yield* search.endsWithin(one.position, one.reached, plies - 1)))
      one.move = { ...one.move, stalls: true };
  }
}

// Under a quiet limit whose resets can be undone, hurrying to the next reset may go round in a circle for ever. So a winning
// move *stalls* unless it brings the end nearer, or leaves the tier, which play never enters again.
//
// A table has that distance for clock 0, with the time on the clock that it takes. Where less is left, it follows from the
// moves. Such a search never goes past a reset.
import { valueOfMove } from '../core/game.ts';
import type { LoadedTable, Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';

/** Work that yields each position whose value it needs. */
type Asking<P, Result> = Generator<P, Result, Value>;

type PlanSubject<P> = Pick<Table<P>, 'game' | 'space'>;

class PlanSearch<P> {
  readonly #subject: PlanSubject<P>;
  /** By position: it does not end within the first number of plies, and does within the second. */
  readonly #bounds = new Map<unknown, [number, number]>();

  constructor(subject: PlanSubject<P>) {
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
    // The winner needs one move that does, and the loser one that does not.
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

function* withStalls<P>(
  subject: PlanSubject<P>,
  from: P,
  moves: readonly P[],
  reached: readonly Value[],
): Asking<P, Value[]> {
  const { game } = subject;
  const values = moves.map((to, i) => valueOfMove(game, from, to, reached[i]));
  if (!game.quietLimit || game.quietLimit.base.resetsAreFinal || moves.length === 0) return values;
  const [search, own] = [new PlanSearch(subject), yield from];
  if (!search.chooserWins(from, own)) return values;
  let plies = own.plan?.plies ?? own.plies!;
  while (!(yield* search.endsWithin(from, own, plies))) plies++;
  for (const [i, to] of moves.entries()) {
    if (values[i].value !== own.value || search.leaves(from, to)) continue;
    if (!(yield* search.endsWithin(to, reached[i], plies - 1))) values[i] = { ...values[i], stalls: true };
  }
  return values;
}

/** The values of all a position's moves for the player to move, their own ply counted, from those that they reach. */
export async function valuesOfMoves<P>(
  table: Table<P>,
  from: P,
  moves: readonly P[],
  reached: readonly Value[],
): Promise<Value[]> {
  const work = withStalls(table, from, moves, reached);
  for (let step = work.next(); ; step = work.next(await table.value(step.value)))
    if (step.done) return step.value;
}

/** The same from tiers in memory. */
export function loadedValuesOfMoves<P>(table: LoadedTable<P>, from: P, moves: readonly P[]): Value[] {
  const work = withStalls(
    table,
    from,
    moves,
    moves.map((to) => table.value(to)),
  );
  for (let step = work.next(); ; step = work.next(table.value(step.value))) if (step.done) return step.value;
}

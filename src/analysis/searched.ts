// Probes and moves for a game that has no table, answered by search. A value that is not proved in time stays unknown.
import type { Game } from '../core/game.ts';
import type { Timer } from '../core/supervision.ts';
import { Unsettled, type Table } from '../core/table.ts';
import { compareBounds, valueWithin, type Bounds } from '../search/bounds.ts';
import { isSettled, verdictOf, type Verdict } from '../search/proof.ts';
import type { Prover } from '../search/prover.ts';

/** Each move first gets so many nodes, and in each further round twice as many. */
const FIRST_NODES = 2 ** 12;

/** A move with what is proved of its value for the player to move, its own ply counted. */
export interface SearchedMove<P = unknown> extends Verdict {
  readonly move: string;
  readonly position: P;
  /** In a game with a score and cycles: playing such moves never puts the margin off for ever. */
  readonly progresses?: true;
}

export interface SearchedProbe<P = unknown> extends Verdict {
  /** Best first for whoever chooses. Those that are unknown stand between the draws and the losses. */
  readonly moves: readonly SearchedMove<P>[];
}

function probeFrom<P>(
  prover: Prover<P>,
  from: P,
  own: Bounds,
  reached: readonly { position: P; bounds: Bounds }[],
): SearchedProbe<P> {
  const { game } = prover;
  const isDictated = game.dictated?.(from) ?? false;
  const moves = reached.map(({ position, bounds }) => ({
    position,
    bounds: prover.backUp(from, position, bounds),
  }));
  const chosen = (end: 'lower' | 'upper'): number =>
    Math[isDictated ? 'min' : 'max'](...moves.map(({ bounds }) => bounds[end]));
  const bounds =
    moves.length === 0
      ? own
      : { ...own, lower: Math.max(own.lower, chosen('lower')), upper: Math.min(own.upper, chosen('upper')) };
  const forChooser = ({ lower, upper }: Bounds): Bounds =>
    isDictated ? { lower: -upper, upper: -lower } : { lower, upper };
  moves.sort((a, b) => compareBounds(forChooser(a.bounds), forChooser(b.bounds)));
  return {
    ...verdictOf(bounds, true),
    moves: moves.map(({ position, bounds: its }) => ({
      move: game.notation.formatMove(from, position),
      ...verdictOf(its, true),
      position,
    })),
  };
}

/** Where play can go round, the first of the moves that keep a margin is made one that brings it nearer. */
async function withGainingMove<P>(
  prover: Prover<P>,
  from: P,
  probed: SearchedProbe<P>,
  timer: Timer,
): Promise<SearchedProbe<P>> {
  const { game } = prover;
  const to = await prover.moveFor(from, { lower: probed.margin!, upper: probed.margin! }, timer);
  const first = probed.moves.find(({ position }) => to !== undefined && game.key(position) === game.key(to));
  return first
    ? { ...probed, moves: [{ ...first, progresses: true }, ...probed.moves.filter((move) => move !== first)] }
    : probed;
}

/** As `probe`, within the time of the prover or of `timer`. `onChange` hears of each value as it is proved. */
export async function probeBySearch<P>(
  prover: Prover<P>,
  position: P = prover.game.start,
  onChange?: (soFar: SearchedProbe<P>) => void,
  timer: Timer = prover.timer(),
): Promise<SearchedProbe<P>> {
  const own = await prover.boundsOf(position, timer);
  const reached = [];
  for (const next of prover.game.moves(position))
    reached.push({ position: next, bounds: await prover.boundsOf(next, timer) });
  const open = new Set(reached.filter(({ bounds }) => !isSettled(bounds, true)));
  for (let nodes = FIRST_NODES; open.size > 0 && (nodes === FIRST_NODES || !timer.isOver); nodes *= 2) {
    for (const move of open) {
      const before = JSON.stringify(move.bounds);
      if (nodes > FIRST_NODES && timer.isOver) break;
      if (
        !(await prover.refine(move.position, move.bounds, true, timer, nodes)) ||
        isSettled(move.bounds, true)
      )
        open.delete(move);
      if (JSON.stringify(move.bounds) !== before) onChange?.(probeFrom(prover, position, own, reached));
    }
  }
  const probed = probeFrom(prover, position, own, reached);
  if (probed.margin !== undefined && !prover.isFinite)
    return withGainingMove(prover, position, probed, timer);
  const grundy = await prover.grundyOf(position, probed, timer);
  return { ...probed, ...(grundy !== undefined && { grundy }) };
}

/** A table that has no tiers. It finds each value by search, or else throws `Unsettled` once the timer has run out. */
export function searchingTable<P>(prover: Prover<P>, timer: Timer = prover.timer()): Table<P> {
  const game: Game<P> = prover.game;
  const refuse = (): Promise<never> => Promise.reject(new Unsettled());
  return {
    game,
    space: { bySymmetry: false, tierOf: () => undefined, sections: () => [] },
    searches: true,
    async value(position) {
      const bounds = await prover.boundsOf(position, timer);
      await prover.refine(position, bounds, true, timer);
      return isSettled(bounds, true) ? valueWithin(bounds) : refuse();
    },
    tierValues: refuse,
    load: refuse,
  };
}

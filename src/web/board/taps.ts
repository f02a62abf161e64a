// From taps to a move. A turn is made in the order in which it happens: the piece, where it goes, and what follows.
import type { Layout, Piece } from '../../core/diagram.ts';

export type Contents = readonly (Piece | undefined)[];

/** What can be tapped: a point, a piece in hand, or a button, such as the one that stands for the outside of the board. */
export type TapTarget = number | string;

export const OFF_BOARD = 'off';

export function handOf({ letter }: Piece): TapTarget {
  return `hand ${letter}`;
}

/** A step that is no point of the board. */
export interface Choice {
  readonly words: string;
  /** What is handed over. */
  readonly piece?: Piece;
  /** The points that turn, and by how many right angles clockwise. */
  readonly block?: readonly number[];
  readonly quarters?: number;
}

export interface TapStep {
  readonly wants:
    | 'piece'
    | 'held'
    | 'destination'
    | 'shot'
    | 'drop'
    | 'cover'
    | 'capture'
    | 'take'
    | 'pile'
    | 'change'
    | 'choice';
  /** All of them are tapped, in any order. */
  readonly targets: readonly TapTarget[];
  /** Where the piece that moves or shoots stands. */
  readonly from?: number;
  /** What moves, is shot or is dropped. */
  readonly piece?: Piece;
  readonly choice?: Choice;
  /** The board afterwards, if the step changes it. */
  readonly contents?: Contents;
}

/** One way to make a move. That of a pass has no step. */
export type WayToMove = readonly TapStep[];

interface Tappable {
  readonly ways: readonly WayToMove[];
}

/** A way that fits the taps so far. */
export interface CandidateWay<Move> {
  readonly move: Move;
  readonly done: WayToMove;
  /** The rest of the way, and what is still to be tapped of its first step. */
  readonly ahead: WayToMove;
  readonly wanted: readonly TapTarget[];
}

export interface Narrowing<Move> {
  readonly taps: readonly TapTarget[];
  readonly candidates: readonly CandidateWay<Move>[];
  /** The moves that need no further tap. */
  readonly complete: readonly Move[];
}

function follow<Move>(move: Move, way: WayToMove, taps: readonly TapTarget[]): CandidateWay<Move>[] {
  let [steps, wanted] = [0, way.at(0)?.targets ?? []];
  for (const tap of taps) {
    if (!wanted.includes(tap)) return [];
    wanted = wanted.length > 1 ? wanted.filter((other) => other !== tap) : (way.at(++steps)?.targets ?? []);
  }
  return [{ move, done: way.slice(0, steps), ahead: way.slice(steps), wanted }];
}

export function narrow<Move extends Tappable>(
  moves: readonly Move[],
  taps: readonly TapTarget[],
): Narrowing<Move> {
  const candidates = moves.flatMap((move) => move.ways.flatMap((way) => follow(move, way, taps)));
  const complete = candidates.filter(({ ahead }) => ahead.length === 0).map(({ move }) => move);
  return { taps, candidates, complete: [...new Set(complete)] };
}

export function isPickUp(step: TapStep | undefined): boolean {
  return step?.wants === 'piece' || step?.wants === 'held';
}

/** The last taps, as far as they have only picked up a piece or marked part of a shape. */
export function looseTaps({ taps, candidates }: Narrowing<unknown>): readonly TapTarget[] {
  const countOf = ({ done, ahead, wanted }: CandidateWay<unknown>): number =>
    (ahead.at(0)?.targets.length ?? 0) - wanted.length || Number(isPickUp(done.at(-1)));
  const count = candidates.reduce((least, candidate) => Math.min(least, countOf(candidate)), taps.length);
  return taps.slice(taps.length - count);
}

/**
 * A tap that does not go on with the turn never plays anything. It puts the piece down, and picks up another if it can.
 * What has been played of the turn stays.
 */
export function afterTap<Move extends Tappable>(
  moves: readonly Move[],
  before: Narrowing<Move>,
  target: TapTarget,
): Narrowing<Move> {
  const next = narrow(moves, [...before.taps, target]);
  if (next.candidates.length > 0) return next;
  const loose = looseTaps(before);
  const played = before.taps.slice(0, before.taps.length - loose.length);
  if (loose.includes(target)) return narrow(moves, [...played, ...loose.filter((tap) => tap !== target)]);
  const anew = narrow(moves, [...played, target]);
  return anew.candidates.length > 0 && looseTaps(anew).length > 0 ? anew : narrow(moves, played);
}

/** The move that the taps have made, if nothing is left to choose. */
export function settledMove<Move>({ taps, candidates, complete }: Narrowing<Move>): Move | undefined {
  const isOver = taps.length > 0 && candidates.every(({ ahead }) => ahead.length === 0);
  return isOver && complete.length === 1 ? complete[0] : undefined;
}

function boardOf({ done, ahead, wanted }: CandidateWay<unknown>): Contents | undefined {
  const [step] = ahead;
  if (step?.wants === 'cover' && wanted.length < step.targets.length)
    return step.contents!.map((piece, point) => (wanted.includes(point) ? undefined : piece));
  return done.findLast(({ contents }) => contents)?.contents;
}

function agreed(pieces: readonly (Piece | undefined)[], otherwise?: Piece): Piece | undefined {
  return pieces.every((piece) => piece?.letter === pieces[0]?.letter) ? pieces[0] : otherwise;
}

/** The board of a half-made turn. Where what a piece becomes is still open, it is shown as it was. */
export function contentsSoFar({ candidates }: Narrowing<unknown>, before: Contents): Contents {
  const boards = candidates.map(boardOf).filter((board) => board !== undefined);
  if (boards.length === 0) return before;
  const moved = agreed(candidates.map(({ done }) => done.at(-1)?.piece));
  const arrivals = candidates[0].done.at(-1)?.targets ?? [];
  return before.map((piece, point) =>
    agreed(
      boards.map((board) => board[point]),
      arrivals.includes(point) ? moved : piece,
    ),
  );
}

/** Where tokens fall, a tap on an empty cell means the cell in which a token would land. */
export function landingPoint(
  { grid }: Layout,
  { candidates }: Narrowing<unknown>,
  contents: Contents,
  point: number,
): number {
  if (!grid || contents[point] || candidates.some(({ ahead }) => ahead.at(0)?.wants !== 'drop')) return point;
  const drops = new Set(candidates.map(({ wanted }) => wanted[0] as number));
  const lowest = Array.from({ length: grid.width }, (_, column) =>
    contents.findLastIndex((piece, cell) => !piece && cell % grid.width === column),
  );
  const falls = lowest.every((cell) => cell < 0 || drops.delete(cell)) && drops.size === 0;
  return falls ? lowest[point % grid.width] : point;
}

// What the rules alone say of a position.
import type { MoveEstimate } from '../../analysis/estimate/opponent.ts';
import { boardContents, type BoardContents, type Diagram, type Gesture } from '../../core/diagram.ts';
import { attempt, InputError } from '../../core/errors.ts';
import { chooserAt, type Game, type Key } from '../../core/game.ts';
import { parseStoredMove } from '../../core/move-lists.ts';
import type { Clocked } from '../../core/quiet-limit.ts';
import { otherPlayer, winnerFrom, type Player, type Value } from '../../core/value.ts';
import type { WayToMove } from '../board/taps.ts';
import type { Reference, WorkerContext } from './context.ts';
import { parsePosition } from './position-text.ts';
import { changedPoints, isDropOrStep, waysOfGesture, waysOfTurns, withoutCrossings } from './ways.ts';

/** Players agree on a draw when a position stands for this time. */
const REPETITIONS = 3;

/** It has a gesture only if it is a drop or a step, which a mark or an arrow can show. Its board is the one after it. */
export interface LegalMove extends Gesture, BoardContents {
  readonly move: string;
  /** How to make it on the board. A move that has no way is chosen from the list. */
  readonly ways: readonly WayToMove[];
  /** The position after it. */
  readonly position: string;
  /** For the player who chooses it. A search may know a win or a loss before its plies. */
  readonly value?: Value;
  /** Of a move without a value: how the playouts through it went for that player. */
  readonly estimate?: MoveEstimate;
}

/** The ways to make the move to each of these positions. */
function waysTo<P>(game: Game<P>, diagram: Diagram<P>, from: P, reached: readonly P[]): WayToMove[][] {
  if (diagram.turns) {
    const turns = diagram.turns(from).map((turn) => withoutCrossings(diagram.layout, turn));
    const ways = waysOfTurns(
      turns,
      diagram.contents(from),
      diagram.hands?.(from).map(({ piece }) => piece) ?? [],
    );
    const byResult = new Map<Key, WayToMove[]>(reached.map((to) => [game.key(to), []]));
    turns.forEach(({ position }, i) => byResult.get(game.key(position))?.push(...ways[i]));
    return reached.map((to) => byResult.get(game.key(to))!);
  }
  const before = diagram.contents(from);
  const gestures = reached.map((to) => diagram.gesture(from, to));
  const isChoice = (one: Gesture): boolean =>
    one.removed !== undefined &&
    gestures.some((other) => other.from === one.from && other.to === one.to && other.removed !== one.removed);
  return gestures.map((gesture, i) =>
    waysOfGesture(gesture, before, diagram.contents(reached[i]), isChoice(gesture)),
  );
}

export function legalMoves<P>(game: Game<P>, from: P): LegalMove[] {
  const { notation, diagram } = game;
  const reached = game.moves(from);
  const ways = diagram && reached.length > 0 ? waysTo(game, diagram, from, reached) : [];
  const before = diagram?.contents(from) ?? [];
  return reached.map((to, i) => {
    const gesture = diagram?.gesture(from, to) ?? {};
    const after = boardContents(diagram, to);
    return {
      ...(isDropOrStep(gesture, before, after.contents) && gesture),
      move: notation.formatMove(from, to),
      ways: ways[i] ?? [],
      position: notation.format(to),
      ...after,
    };
  });
}

/** Moves from a position, of which the first `ply` have been played. */
export interface PlayedLine extends Reference {
  readonly position?: string;
  readonly moves?: readonly string[];
  readonly ply?: number;
  /** The visitor would rather have a search than wait for a table. */
  readonly prefersSearch?: boolean;
}

export interface Chooser {
  /** The player to move. */
  readonly side: Player;
  /** The same, unless the move is dictated. */
  readonly chooser: Player;
}

export interface BoardState extends Chooser, BoardContents {
  readonly position: string;
  /** Given in a game that has hands. */
  readonly hands?: ReturnType<NonNullable<Diagram<unknown>['hands']>>;
  readonly caption?: string;
  /** Why the game is over, and who has won it. */
  readonly ending?: { readonly reason: string; readonly winner?: Player };
  /** Why players would stop here in a draw, though the rules have more moves. */
  readonly deadlock?: string;
  /** The whole line, with the moves that have been undone. */
  readonly line: readonly (Chooser & { readonly move: string; readonly number?: string })[];
  readonly ply: number;
  /** The points that the last move changed. */
  readonly lastPoints: readonly number[];
  readonly moves: readonly LegalMove[];
  /** Whether every move takes a piece of the opponent's off the board. */
  readonly mustCapture: boolean;
}

/**
 * The position before each move of a line and after the last, and the index of the present one. The line ends where a
 * quiet limit ends the game. The place of a move that cannot be played has its ply as the line.
 */
export function replay<P>(
  game: Game<P>,
  { position, moves = [], ply = Infinity }: PlayedLine,
): [P[], number] {
  const { quietLimit } = game;
  const positions = [position === undefined ? game.start : parsePosition(game, position)];
  for (const [played, move] of moves.entries()) {
    if (quietLimit && quietLimit.clockOf(positions[played]) >= quietLimit.plies) break;
    const next = attempt(() => parseStoredMove(game, positions[played], move));
    if (next instanceof InputError)
      throw new InputError('bad-move', `ply ${played + 1}: ${next.reason}`, {
        file: 'link',
        line: played + 1,
      });
    positions.push(next);
  }
  return [positions, Math.min(ply, positions.length - 1)];
}

/** Where positions do not say whose turn it is, the first player begins the line. */
function turnAt<P>(game: Game<P>, position: P, ply: number): Chooser {
  const side = game.turn?.(position) ?? ((ply % 2) as Player);
  return { side, chooser: chooserAt(game, position, side) };
}

function endingOf<P>(game: Game<P>, position: P, side: Player): BoardState['ending'] {
  const { outcome, reason } = game.ending(position);
  return { reason, winner: winnerFrom(outcome, side) };
}

/** "61." or "61…", where a game's players count whole moves. */
function wholeMoveNumber<P>(game: Game<P>, from: P): string | undefined {
  return game.pgn && `${game.pgn.moveNumber(from)}${game.turn?.(from) === 0 ? '.' : '…'}`;
}

/** Whether the last of these positions has now stood often enough for a draw, whatever the clock says. */
function isRepeated<P>(game: Game<P>, positions: readonly P[]): boolean {
  const keys = positions.map((position, ply) => {
    const key = game.quietLimit?.base.key((position as Clocked).position) ?? game.key(position);
    return `${turnAt(game, position, ply).side} ${key}`;
  });
  return keys.filter((key) => key === keys.at(-1)).length >= REPETITIONS;
}

/** Turning pieces over is no capture. */
function isCapture(before: BoardContents, after: BoardContents, side: Player): boolean {
  const count = ({ contents, beneath = [] }: BoardContents, owner: Player): number =>
    [...contents, ...beneath.flat()].filter((piece) => piece?.owner === owner).length;
  const gain = (owner: Player): number => count(after, owner) - count(before, owner);
  return gain(otherPlayer(side)) < 0 && gain(side) <= 0;
}

export function situationAt<P>(game: Game<P>, positions: readonly P[], ply: number): BoardState {
  const { notation, diagram } = game;
  const position = positions[ply];
  const turn = turnAt(game, position, ply);
  const moves = legalMoves(game, position);
  const shown = boardContents(diagram, position);
  return {
    ...turn,
    position: notation.format(position),
    ...shown,
    laid: diagram?.pieces.some(({ look }) => look?.shape === 'domino')
      ? positions
          .slice(1, ply + 1)
          .map((to, i) => changedPoints(diagram.contents(positions[i]), diagram.contents(to)))
      : undefined,
    hands: diagram?.hands?.(position),
    caption: diagram?.caption?.(position),
    ending: moves.length === 0 ? endingOf(game, position, turn.side) : undefined,
    deadlock:
      moves.length > 0 && isRepeated(game, positions.slice(0, ply + 1))
        ? 'the same position has stood three times'
        : undefined,
    line: positions.slice(1).map((to, i) => ({
      ...turnAt(game, positions[i], i),
      move: notation.formatMove(positions[i], to),
      number: wholeMoveNumber(game, positions[i]),
    })),
    ply,
    lastPoints: ply > 0 && diagram ? changedPoints(diagram.contents(positions[ply - 1]), shown.contents) : [],
    moves,
    mustCapture: moves.length > 0 && moves.every((move) => isCapture(shown, move, turn.side)),
  };
}

export async function situate(line: PlayedLine, context: WorkerContext): Promise<BoardState> {
  const { game } = await context.variant(line);
  return situationAt(game, ...replay(game, line));
}

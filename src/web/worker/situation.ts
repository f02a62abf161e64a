// What the rules alone say of a position.
import { probeTurn, slippingPlayer } from '../../analysis/players.ts';
import { bestLine, probe } from '../../analysis/probe.ts';
import { Random } from '../../analysis/random.ts';
import type { Gesture, Piece } from '../../core/diagram.ts';
import { attempt, InputError } from '../../core/errors.ts';
import { chooserAt, describeValue, type Game } from '../../core/game.ts';
import type { Table } from '../../core/table.ts';
import { opposite, winnerFrom, type Player, type Value } from '../../core/value.ts';
import type { Reference, WorkerContext } from './context.ts';

export type Contents = readonly (Piece | undefined)[];

/** It has a gesture only if it is a drop or a step, which a mark or an arrow can show. */
export interface LegalMove extends Gesture {
  readonly move: string;
  /** The points to tap in order to make it. */
  readonly points: readonly number[];
  /** The position and the board after it. */
  readonly position: string;
  readonly contents: Contents;
  /** For the player who chooses it. */
  readonly value?: Value;
}

function isDropOrStep({ from, to }: Gesture, before: Contents, after: Contents): boolean {
  if (to === undefined || from === undefined) return to !== undefined;
  return after[from] === undefined && after[to] !== undefined && after[to].owner === before[from]?.owner;
}

/** A piece that covers several points is tapped out whole, along with whatever else changes. */
function pointsOfShape({ from, to }: Gesture, before: Contents, after: Contents): number[] {
  const shape = from !== undefined && to !== undefined && after[from] === after[to] ? after[to] : undefined;
  if (!shape && to !== undefined) return [from!, to];
  return after.flatMap((piece, point) => {
    const isOtherChange =
      piece !== before[point] && (!shape || before[point] !== shape || piece !== undefined);
    return (shape && piece === shape) || isOtherChange ? [point] : [];
  });
}

function legalMove<P>({ notation, diagram }: Game<P>, from: P, to: P): LegalMove {
  const named = { move: notation.formatMove(from, to), position: notation.format(to) };
  if (!diagram) return { ...named, points: [], contents: [] };
  const [gesture, before, contents] = [
    diagram.gesture(from, to),
    diagram.contents(from),
    diagram.contents(to),
  ];
  if (!isDropOrStep(gesture, before, contents))
    return { ...named, contents, points: pointsOfShape(gesture, before, contents) };
  const points = [gesture.from, gesture.to, gesture.removed].filter((point) => point !== undefined);
  return { ...named, ...gesture, contents, points };
}

/** Moves from a position, of which the first `ply` have been played. */
export interface PlayedLine extends Reference {
  readonly position?: string;
  readonly moves?: readonly string[];
  readonly ply?: number;
}

export interface Chooser {
  /** The player to move. */
  readonly side: Player;
  /** The same, unless the move is dictated. */
  readonly chooser: Player;
}

export interface BoardState extends Chooser {
  readonly position: string;
  readonly contents: Contents;
  readonly caption?: string;
  /** Why the game is over, and who has won it. */
  readonly ending?: { readonly reason: string; readonly winner?: Player };
  /** The whole line, with the moves that have been undone. */
  readonly line: readonly (Chooser & { readonly move: string; readonly number?: string })[];
  readonly ply: number;
  /** The points that the last move touched. */
  readonly lastPoints: readonly number[];
  readonly moves: readonly LegalMove[];
}

/** A form writes a space as "+", while some notations have a "+" of their own. */
function parsePosition<P>({ notation }: Game<P>, text: string): P {
  try {
    return notation.parse(text);
  } catch (error) {
    if (!text.includes('+')) throw error;
    return notation.parse(text.replaceAll('+', ' '));
  }
}

/** The position before each move of a line and after the last, and the index of the present one. */
export function replay<P>(
  game: Game<P>,
  { position, moves = [], ply = Infinity }: PlayedLine,
): [P[], number] {
  const positions = [position === undefined ? game.start : parsePosition(game, position)];
  for (const [played, move] of moves.entries()) {
    const next = attempt(() => game.notation.parseMove(positions[played], move));
    if (next instanceof InputError) throw new InputError('bad-move', `ply ${played + 1}: ${next.reason}`);
    positions.push(next);
  }
  return [positions, Math.min(ply, moves.length)];
}

/** Where positions do not say whose turn it is, the first player begins the line. */
export function turnAt<P>(game: Game<P>, position: P, ply: number): Chooser {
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

export function situationAt<P>(game: Game<P>, positions: readonly P[], ply: number): BoardState {
  const { notation, diagram } = game;
  const position = positions[ply];
  const turn = turnAt(game, position, ply);
  const moves = game.moves(position).map((to) => legalMove(game, position, to));
  return {
    ...turn,
    position: notation.format(position),
    contents: diagram?.contents(position) ?? [],
    caption: diagram?.caption?.(position),
    ending: moves.length === 0 ? endingOf(game, position, turn.side) : undefined,
    line: positions.slice(1).map((to, i) => ({
      ...turnAt(game, positions[i], i),
      move: notation.formatMove(positions[i], to),
      number: wholeMoveNumber(game, positions[i]),
    })),
    ply,
    lastPoints: ply === 0 ? [] : legalMove(game, positions[ply - 1], position).points,
    moves,
  };
}

export async function situate(line: PlayedLine, context: WorkerContext): Promise<BoardState> {
  const { game } = await context.variant(line);
  return situationAt(game, ...replay(game, line));
}

/** A board from the editor: the letter of the piece on each point, or null. */
export interface Arrangement extends Reference {
  readonly letters: readonly (string | null)[];
  readonly side: Player;
}

/** The notation of an arrangement, or the reason why it is no position. */
export async function arrange(arrangement: Arrangement, context: WorkerContext): Promise<string> {
  const { diagram, notation } = (await context.variant(arrangement)).game;
  const contents = arrangement.letters.map((letter) =>
    diagram!.pieces.find((piece) => piece.letter === letter),
  );
  return notation.format(diagram!.arrange!(contents, arrangement.side));
}

// What the table says of a position.

/** A situation whose moves have values and are ranked. */
export interface Assessment extends BoardState {
  /** For the player who chooses the move. */
  readonly value: Value;
  readonly verdict: string;
  readonly notes: readonly string[];
  readonly moves: readonly (LegalMove & { readonly value: Value })[];
}

async function assessmentAt<P>(table: Table<P>, positions: readonly P[], ply: number): Promise<Assessment> {
  const { game } = table;
  const situation = situationAt(game, positions, ply);
  const { moves, ...value } = await probe(table, positions[ply]);
  const forChooser = ({ value: outcome, plies, grundy }: Value): Value => ({
    value: situation.chooser === situation.side ? outcome : opposite(outcome),
    plies,
    grundy,
  });
  return {
    ...situation,
    value: forChooser(value),
    verdict: describeValue(game, value, situation.side),
    notes: game.caveats?.(positions[ply], value).notes ?? [],
    moves: moves.map((move) => ({
      ...legalMove(game, positions[ply], move.position),
      value: forChooser(move),
    })),
  };
}

export async function assess(line: PlayedLine, context: WorkerContext): Promise<Assessment> {
  const table = await context.table(line);
  return assessmentAt(table, ...replay(table.game, line));
}

export async function bestMoves(line: PlayedLine, context: WorkerContext): Promise<string[]> {
  const table = await context.table(line);
  const [positions, ply] = replay(table.game, line);
  return (await bestLine(table, positions[ply])).map(({ move }) => move);
}

/** The opponent's move. `slips` is in per cent. */
export async function reply(
  line: PlayedLine & { slips: number; seed: number },
  context: WorkerContext,
): Promise<string> {
  const table = await context.table(line);
  const [positions, ply] = replay(table.game, line);
  const turn = await probeTurn(table, positions[ply]);
  return slippingPlayer(line.slips / 100)(turn, new Random(line.seed)).move;
}

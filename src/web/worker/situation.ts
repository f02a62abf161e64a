// What the rules alone say of a position.
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import type { Reference, WorkerContext } from './context.ts';
import { legalMove, type Contents, type LegalMove } from './legal-move.ts';

/** Moves from a position, of which the first `ply` have been played. */
export interface Line extends Reference {
  readonly position?: string;
  readonly moves?: readonly string[];
  readonly ply?: number;
}

export interface Turn {
  /** The player to move. */
  readonly side: Player;
  /** The same, unless the move is dictated. */
  readonly chooser: Player;
}

export interface Situation extends Turn {
  readonly position: string;
  readonly contents: Contents;
  readonly caption?: string;
  /** Why the game is over, and who has won it. */
  readonly ending?: { readonly reason: string; readonly winner?: Player };
  /** The whole line, with the moves that have been undone. */
  readonly line: readonly (Turn & { readonly move: string; readonly number?: string })[];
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
export function replay<P>(game: Game<P>, { position, moves = [], ply = Infinity }: Line): [P[], number] {
  const positions = [position === undefined ? game.start : parsePosition(game, position)];
  for (const [played, move] of moves.entries()) {
    try {
      positions.push(game.notation.parseMove(positions[played], move));
    } catch (error) {
      throw error instanceof InputError
        ? new InputError('bad-move', `ply ${played + 1}: ${error.reason}`)
        : error;
    }
  }
  return [positions, Math.min(ply, moves.length)];
}

/** Where positions do not say whose turn it is, the first player begins the line. */
export function turnAt<P>(game: Game<P>, position: P, ply: number): Turn {
  const side = game.turn?.(position) ?? ((ply % 2) as Player);
  return { side, chooser: game.dictated?.(position) ? otherPlayer(side) : side };
}

function endingOf<P>(game: Game<P>, position: P, side: Player): Situation['ending'] {
  const { outcome, reason } = game.ending(position);
  return { reason, winner: outcome === 'draw' ? undefined : outcome === 'win' ? side : otherPlayer(side) };
}

/** "61." or "61…", where a game's players count whole moves. */
function wholeMoveNumber<P>(game: Game<P>, from: P): string | undefined {
  return game.pgn && `${game.pgn.moveNumber(from)}${game.turn?.(from) === 0 ? '.' : '…'}`;
}

export function situationAt<P>(game: Game<P>, positions: readonly P[], ply: number): Situation {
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

export async function situate(line: Line, context: WorkerContext): Promise<Situation> {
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

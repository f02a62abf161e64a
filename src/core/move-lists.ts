// Moves one after another: a position given as the moves that lead to it, and the moves of a stored line.
import { quoted } from '../text/words.ts';
import { attempt, InputError, succeeds } from './errors.ts';
import type { Game, MoveNotation } from './game.ts';

const MAX_LIST_LENGTH = 20_000;

type Playable<P> = Pick<Game<P>, 'start' | 'moves' | 'splitMoves'> & { readonly notation: MoveNotation<P> };

/** The position after a pass, where that is the only move. Players leave such a pass out when they write a game down. */
export function forcedPass<P>(game: Playable<P>, from: P): P | undefined {
  const [only, ...others] = game.moves(from);
  const isPass = only !== undefined && others.length === 0 && game.notation.formatMove(from, only) === 'pass';
  return isPass ? only : undefined;
}

/** The moves of a text, without their numbers. */
function movesIn<P>(game: Playable<P>, text: string): string[] {
  const words = text
    .replace(/^["']|["']$/g, '')
    .replace(/(?<!\S)\d+\.+(?=\s*[\p{L}\d])|[!?]+(?!\S)/gu, ' ')
    .split(/[\s,;]+/)
    .filter((word) => word !== '');
  // Among other moves, a word of two digits is a point and not two columns.
  return words.flatMap(
    (word) => ((word.length > 2 || words.length === 1) && game.splitMoves?.(word)) || word,
  );
}

/** The position that a list of moves leads to from the start. */
export function positionAfter<P>(game: Playable<P>, text: string): P {
  return movesIn(game, text).reduce((from, move, ply) => {
    const to = attempt(() => game.notation.parseMove(from, move));
    if (!(to instanceof InputError)) return to;
    const passed = forcedPass(game, from);
    const later = passed === undefined ? to : attempt(() => game.notation.parseMove(passed, move));
    if (!(later instanceof InputError)) return later;
    throw new InputError('bad-position', `at move ${ply + 1} of ${quoted(text)}, ${later.reason}`);
  }, game.start);
}

/** A position as `parseBoard` reads it, or else as the moves that lead to it from the start. */
export function parseBoardOrMoves<P>(game: Playable<P>, parseBoard: (text: string) => P, typed: string): P {
  const text = typed.trim();
  // Digits stand for empty points too, but a board that is written with them has slashes.
  const isLikeMoves =
    /^(\d+[\s,.]|\d+$|\d+-\d|[a-z]\d)/i.test(text) && !/\/|\.\.(?!\.? )|^\w+\.\S/.test(text);
  const board = isLikeMoves ? undefined : attempt(() => parseBoard(typed));
  if (board !== undefined && !(board instanceof InputError)) return board;
  const [first] = text.length > MAX_LIST_LENGTH ? [] : movesIn(game, text);
  if (first === undefined) return parseBoard(typed);
  const reached = attempt(() => positionAfter(game, text));
  if (!(reached instanceof InputError)) return reached;
  const otherwise = board ?? attempt(() => parseBoard(typed));
  if (!(otherwise instanceof InputError)) return otherwise;
  throw isLikeMoves || succeeds(() => game.notation.parseMove(game.start, first)) ? reached : otherwise;
}

/**
 * The notation in which a stored move is written. Records, links and certificates do not say how they name points, so it is
 * the game's own, unless the move is spelled exactly as it is where the cells are numbered, and not as in the game's own.
 */
export function notationOfStored<P>(game: Game<P>, from: P, text: string): MoveNotation<P> {
  const { notation } = game;
  const isSpelledBy = (one: MoveNotation<P>): boolean => {
    const to = attempt(() => one.parseMove(from, text));
    return !(to instanceof InputError) && one.formatMove(from, to) === text;
  };
  return notation.byCells && !isSpelledBy(notation) && isSpelledBy(notation.byCells)
    ? notation.byCells
    : notation;
}

export function parseStoredMove<P>(game: Game<P>, from: P, text: string): P {
  return notationOfStored(game, from, text).parseMove(from, text);
}

// Moves as text. They are written in SAN, and read in SAN, UCI and long algebraic notation.
import { InputError } from '../../core/errors.ts';
import { listed, quoted } from '../../text/words.ts';
import {
  COLOUR_NAMES,
  colourOf,
  fileOf,
  KING,
  PAWN,
  ROLE_LETTERS,
  ROLE_NAMES,
  roleOf,
  squareName,
  squareOf,
} from './men.ts';
import { legalMoves } from './moves.ts';
import { isInCheck, type ChessPosition } from './position.ts';

/** What the mover did. Castling is the king's move. */
export interface ChessMove {
  readonly role: number;
  readonly from: number;
  readonly to: number;
  /** The role with which the man arrives. */
  readonly becomes: number;
  /** The square of the captured man. */
  readonly captured: number | undefined;
}

export function moveBetween(before: ChessPosition, after: ChessPosition): ChessMove {
  const gone = before.men.filter((man) => !after.men.includes(man));
  const left = gone.find((man) => colourOf(man) === before.side)!;
  const victim = gone.find((man) => colourOf(man) !== before.side);
  const arrived = after.men.find((man) => !before.men.includes(man))!;
  return {
    role: roleOf(left),
    from: squareOf(left),
    to: squareOf(arrived),
    becomes: roleOf(arrived),
    captured: victim === undefined ? undefined : squareOf(victim),
  };
}

function castlingName({ role, from, to }: ChessMove): string | undefined {
  if (role !== KING || Math.abs(to - from) !== 2) return undefined;
  return to > from ? 'O-O' : 'O-O-O';
}

/** The file, rank or square that SAN adds to tell a piece from another of its kind that could make the same move. */
function originOf(position: ChessPosition, { role, from, to }: ChessMove): string {
  const like = position.men.filter((man) => roleOf(man) === role && colourOf(man) === position.side);
  if (like.length === 1) return '';
  const rivals = legalMoves(position)
    .map((next) => moveBetween(position, next))
    .filter((move) => move.role === role && move.to === to && move.from !== from)
    .map((move) => squareName(move.from));
  const name = squareName(from);
  return ['', name[0], name[1]].find((part) => !rivals.some((rival) => rival.includes(part))) ?? name;
}

function plainSan(position: ChessPosition, move: ChessMove): string {
  const { role, from, to, becomes, captured } = move;
  const target = `${captured === undefined ? '' : 'x'}${squareName(to)}`;
  if (role !== PAWN) return castlingName(move) ?? `${ROLE_LETTERS[role]}${originOf(position, move)}${target}`;
  const file = fileOf(from) === fileOf(to) ? '' : squareName(from)[0];
  return `${file}${target}${becomes === PAWN ? '' : `=${ROLE_LETTERS[becomes]}`}`;
}

export function formatSan(before: ChessPosition, after: ChessPosition): string {
  const check = !isInCheck(after.men, after.side) ? '' : legalMoves(after).length > 0 ? '+' : '#';
  return plainSan(before, moveBetween(before, after)) + check;
}

/** One way to understand a typed move. */
interface SanReading {
  /** The move in words, to follow "cannot". */
  readonly action: string;
  fits(move: ChessMove): boolean;
}

const FIGURINES = '♔♕♖♗♘♙♚♛♜♝♞♟';
const ORIGIN_AND_TARGET = /^([a-h]?)([1-8]?)[-x:×]?([a-h][1-8]):?(?:[=/(]?([qrbn])\)?)?$/;

/** `role` is undefined where the text has no piece letter. */
function readSquares(text: string, role: number | undefined): SanReading[] {
  const match = ORIGIN_AND_TARGET.exec(text.toLowerCase());
  if (!match) return [];
  const [, file, rank, target, promotion] = match;
  // Without a letter it is a pawn's move, unless both squares are given in full, as in UCI.
  const mover = role ?? (file && rank ? undefined : PAWN);
  const origin = file + rank || (mover === PAWN ? target[0] : '');
  const becomes = promotion && ROLE_LETTERS.indexOf(promotion.toUpperCase());
  const words = [
    `move a ${mover === undefined ? 'man' : ROLE_NAMES[mover]}`,
    file + rank && `from ${file && rank ? origin : file ? `the ${file}-file` : `rank ${rank}`}`,
    `to ${target}`,
    becomes && 'and promote it',
  ];
  const fits = (move: ChessMove): boolean =>
    move.role === (mover ?? move.role) &&
    squareName(move.to) === target &&
    squareName(move.from).includes(origin) &&
    (!becomes || (move.role === PAWN && move.becomes === becomes));
  return [{ action: words.filter(Boolean).join(' '), fits }];
}

/** Likeliest first: "bc4" is a pawn's capture if there is one, and otherwise a bishop's move. */
function readingsOf(typed: string): SanReading[] {
  const text = typed
    .replace(/[♔-♟]/g, (figurine) => ROLE_LETTERS[FIGURINES.indexOf(figurine) % 6])
    .replace(/\p{Pd}/gu, '-')
    .replace(/[\s+#†‡!?]|e\.?p\.?/g, '');
  const castling = /^[O0]-?[O0](-?[O0])?$/i.exec(text);
  if (castling) {
    const [name, wing] = castling[1] ? ['O-O-O', 'queenside'] : ['O-O', 'kingside'];
    return [{ action: `castle ${wing}`, fits: (move) => castlingName(move) === name }];
  }
  const role = ROLE_LETTERS.indexOf(text.charAt(0).toUpperCase());
  const lettered = role < 0 ? [] : readSquares(text.slice(1), role);
  const unlettered = readSquares(text, undefined);
  return text.startsWith('B') ? [...lettered, ...unlettered] : [...unlettered, ...lettered];
}

export function parseMove(position: ChessPosition, text: string): ChessPosition {
  const refuse = (reason: string): never => {
    throw new InputError('bad-move', `${quoted(text.trim())} ${reason}.`);
  };
  const moves = legalMoves(position);
  if (moves.length === 0) refuse('cannot be played: the game is over');
  const readings = readingsOf(text);
  if (readings.length === 0) refuse('is not a move: write SAN, as in "Nf3" or "e8=Q", or UCI, as in "g1f3"');
  for (const reading of readings) {
    const fitting = moves.filter((next) => reading.fits(moveBetween(position, next)));
    if (fitting.length === 1) return fitting[0];
    const names = fitting.map((next) => formatSan(position, next));
    if (fitting.length > 1) refuse(`is ambiguous: it could be ${listed(names, 'or')}`);
  }
  const check = isInCheck(position.men, position.side) ? ' is in check and' : '';
  return refuse(`is not legal: ${COLOUR_NAMES[position.side]}${check} cannot ${readings[0].action}`);
}

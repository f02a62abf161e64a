import { InputError } from '../../core/errors.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { counted, quoted } from '../../text/words.ts';
import {
  BLACK,
  COLOUR_NAMES,
  colourOf,
  forwardOf,
  KING,
  makeMan,
  NO_SQUARE,
  PAWN,
  PIECE_LETTERS,
  pieceOf,
  rankFor,
  rankOf,
  reaches,
  roleOf,
  ROOK,
  squareName,
  squareNamed,
  squareOf,
  WHITE,
} from './men.ts';
import { CASTLINGS, enPassantRight, isInCheck, MAX_MEN, slotAt, type ChessPosition } from './position.ts';

/** A position as somebody gave it: the men are in any order, and nothing has been checked. */
export type Setup = { readonly [Field in keyof ChessPosition]: ChessPosition[Field] };

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

function kingsFirst(men: readonly number[]): number[] {
  for (const colour of [WHITE, BLACK]) {
    const kings = men.filter((man) => roleOf(man) === KING && colourOf(man) === colour).length;
    if (kings !== 1)
      refuse(
        `${COLOUR_NAMES[colour]} has ${kings === 0 ? 'no king' : `${kings} kings`}, and needs just one.`,
      );
  }
  return men.toSorted((a, b) => a - b);
}

function checkArrangement({ men, side }: Setup): void {
  const [whiteKing, blackKing] = men.map((man) => squareName(squareOf(man)));
  if (reaches(men[WHITE], squareOf(men[BLACK])))
    refuse(`the kings are adjacent, on ${whiteKing} and ${blackKing}.`);
  const stray = men.find((man) => roleOf(man) === PAWN && rankOf(squareOf(man)) % 7 === 0);
  if (stray !== undefined)
    refuse(
      `there is a pawn on ${squareName(squareOf(stray))}, but no pawn can stand on the first or last rank.`,
    );
  if (isInCheck(men, otherPlayer(side))) {
    const [mover, idle] = [COLOUR_NAMES[side], COLOUR_NAMES[otherPlayer(side)]];
    refuse(`${idle}'s king is in check, but it is ${mover}'s move: the side not to move cannot be in check.`);
  }
}

function checkCastling({ men, castling }: Setup): void {
  CASTLINGS.forEach(({ letter, colour, king, rook }, bit) => {
    const isAtHome = men[colour] === makeMan(KING, colour, king) && men.includes(makeMan(ROOK, colour, rook));
    if (castling & (1 << bit) && !isAtHome) {
      const squares = `king on ${squareName(king)} and rook on ${squareName(rook)}`;
      refuse(`the castling right "${letter}" needs ${COLOUR_NAMES[colour]}'s ${squares}.`);
    }
  });
}

function checkEnPassant({ men, side, enPassant }: Setup): void {
  const [forward, idle] = [forwardOf(side), otherPlayer(side)];
  const isPossible =
    rankFor(side, enPassant) === 5 &&
    men.includes(makeMan(PAWN, idle, enPassant - forward)) &&
    slotAt(men, enPassant) < 0 &&
    slotAt(men, enPassant + forward) < 0;
  if (isPossible) return;
  const pawn = `no pawn of ${COLOUR_NAMES[idle]}'s can just have crossed it`;
  refuse(`the en passant square is ${squareName(enPassant)}, but ${pawn}.`);
}

/** The position of a setup. Throws 'bad-position' if it is not legal. */
export function legalPosition(given: Setup): ChessPosition {
  const setup = { ...given, men: kingsFirst(given.men) };
  checkArrangement(setup);
  checkCastling(setup);
  const { men, side, enPassant, castling, clock, moveNumber } = setup;
  if (enPassant !== NO_SQUARE) checkEnPassant(setup);
  // FEN names the square after every double step, whether or not a pawn can capture there.
  const right = enPassant === NO_SQUARE ? NO_SQUARE : enPassantRight(men, side, enPassant);
  return { men, side, enPassant: right, castling, clock, moveNumber };
}

/** As `legalPosition`, but also refuses a position that no table holds. */
export function endingPosition(setup: Setup): ChessPosition {
  if (setup.men.length > MAX_MEN) {
    const men = counted(setup.men.length, 'man', 'men');
    refuse(`too many men: the position has ${men}, and the tables hold at most ${MAX_MEN}, kings included.`);
  }
  if (setup.castling !== 0)
    refuse('the position has castling rights, which the tables leave out. Write "-" in that field.');
  return legalPosition(setup);
}

const FIELDS = 6;
const EPD_FIELDS = 4;
const EXAMPLE = '"8/8/8/4k3/8/8/1R6/K7 w"';

export function formatFen({ men, side, enPassant, castling, clock, moveNumber }: ChessPosition): string {
  const letters = Array<string>(64).fill('1');
  for (const man of men) letters[squareOf(man) ^ 56] = PIECE_LETTERS[pieceOf(man)];
  const board = letters
    .join('')
    .replace(/.{8}(?!$)/g, '$&/')
    .replace(/1+/g, (empty) => String(empty.length));
  const rights = CASTLINGS.map(({ letter }, bit) => (castling & (1 << bit) ? letter : '')).join('');
  const crossed = enPassant === NO_SQUARE ? '-' : squareName(enPassant);
  return `${board} ${'wb'[side]} ${rights || '-'} ${crossed} ${clock} ${moveNumber}`;
}

function parseRank(text: string, rank: number): number[] {
  const men: number[] = [];
  let file = 0;
  for (const letter of text) {
    const piece = PIECE_LETTERS.indexOf(letter);
    if (piece >= 0) men.push(64 * piece + 8 * rank + file++);
    else if (/[1-8]/.test(letter)) file += Number(letter);
    else
      refuse(
        `rank ${rank + 1} of the FEN has ${quoted(letter)}, which is no piece (KQRBNP, kqrbnp) or gap (1-8).`,
      );
  }
  if (file !== 8)
    refuse(`rank ${rank + 1} of the FEN, ${quoted(text)}, has ${counted(file, 'square')}, not 8.`);
  return men;
}

function parseBoard(text: string): number[] {
  const ranks = text.replace(/\/$/, '').split('/');
  if (ranks.length !== 8)
    refuse(`${quoted(text)} is not FEN: it has ${counted(ranks.length, 'rank')}, not 8 as in ${EXAMPLE}.`);
  return ranks.flatMap((rank, fromTop) => parseRank(rank, 7 - fromTop));
}

function parseSide(text: string): Player {
  if (/^w(hite)?$/i.test(text)) return WHITE;
  return /^b(lack)?$/i.test(text) ? BLACK : refuse(`the side to move is ${quoted(text)}, not "w" or "b".`);
}

function parseCastling(text: string): number {
  if (!/^(-|[KQkq]{1,4})$/.test(text))
    refuse(`the castling rights are ${quoted(text)}, not "-" or some of "KQkq".`);
  return CASTLINGS.reduce((rights, { letter }, bit) => rights | (text.includes(letter) ? 1 << bit : 0), 0);
}

function parseEnPassant(text: string): number {
  if (/^[a-h][1-8]$/i.test(text)) return squareNamed(text.toLowerCase());
  return text === '-' ? NO_SQUARE : refuse(`the en passant square is ${quoted(text)}, not "-" or a square.`);
}

function parseCount(text: string, name: string): number {
  return /^(\d{1,6}|-)$/.test(text)
    ? Number(text) || 0
    : refuse(`the ${name} is ${quoted(text)}, not a count.`);
}

/** Takes FEN out of a PGN tag, a UCI command or a link to a board. */
function unwrapped(text: string): string {
  const trimmed = text.trim();
  if (!/^https?:\/\//i.test(trimmed)) return trimmed.replace(/^\[?\s*(position\s+)?fen\b[:=]?|\]$/gi, '');
  const link = trimmed.replace(/%2F/gi, '/').replace(/%20|\+/g, ' ');
  return (
    /(?<=[/=])(?:[1-8kqrbnp]{1,8}\/){7}[^/?&#]*/i.exec(link)?.[0] ??
    refuse(`the link ${quoted(trimmed)} has no FEN in it.`)
  );
}

/** EPD has operations, each ended by a semicolon, where FEN has its two counts. */
function fieldsOf(text: string): string[] {
  const fields = unwrapped(text)
    .replace(/\p{Pd}|−/gu, '-')
    .split(/[\s_"'“”;]+/)
    .filter((field) => field !== '');
  const operations = fields.slice(EPD_FIELDS);
  if (!text.includes(';') || !/^[a-z]/i.test(operations.at(0) ?? '')) return fields;
  const operand = (opcode: string): string => operations.find((_, i) => operations[i - 1] === opcode) ?? '-';
  return [...fields.slice(0, EPD_FIELDS), operand('hmvc'), operand('fmvn')];
}

/** Hand-typed FEN often drops a dash or two before its counts. */
function withDashes(fields: readonly string[]): readonly string[] {
  const firstCount = fields.findIndex((field) => /^\d+$/.test(field));
  const isShort = firstCount >= 2 && firstCount < EPD_FIELDS && fields.length === firstCount + 2;
  if (!isShort) return fields;
  const between = fields.slice(2, firstCount);
  const [castling = '-', enPassant = '-'] = /\d/.test(between.join('')) ? ['-', ...between] : between;
  return [...fields.slice(0, 2), castling, enPassant, ...fields.slice(firstCount)];
}

/** Reads FEN as people paste it: quoted or not, with any spaces or underscores, and with trailing fields left out. */
export function parseFen(text: string): Setup {
  const fields = withDashes(fieldsOf(text));
  if (fields.length > FIELDS)
    refuse(
      `${quoted(text.trim())} is not FEN: it has ${fields.length} fields, and FEN has at most ${FIELDS}.`,
    );
  const [board = '', side = 'w', castling = '-', enPassant = '-', clock = '0', moveNumber = '1'] = fields;
  return {
    men: parseBoard(board),
    side: parseSide(side),
    enPassant: parseEnPassant(enPassant),
    castling: parseCastling(castling),
    clock: parseCount(clock, 'halfmove clock'),
    moveNumber: Math.max(1, parseCount(moveNumber, 'move number')),
  };
}

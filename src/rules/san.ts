// Moves by piece and square, as in chess: Nf3, exd5, e8=Q, O-O, P@c3+. They are also read as UCI and USI write them.
import { columnLetter, coordinatesOf, placesOf } from '../core/places.ts';
import { memoised } from '../program/geometry.ts';
import type { Step } from '../program/interpreter.ts';
import { pointsOf } from '../program/point-set.ts';
import { cellsOf } from '../program/position.ts';
import type { Position } from '../program/program.ts';
import type { LoweredRules } from './lowered.ts';
import type { Ruleset } from './ruleset.ts';

interface PlayedTurn {
  readonly steps: readonly Step[];
  readonly position: Position;
}

/** A turn in which one piece moves or is dropped, or the king castles. */
interface PieceMove {
  readonly type: number;
  /** Empty for a drop. */
  readonly from: string;
  readonly to: string;
  readonly captures: boolean;
  readonly promotedTo: number | undefined;
  readonly castling: 'O-O' | 'O-O-O' | undefined;
}

export const squareNames = memoised((rules: Ruleset) => coordinatesOf(placesOf(rules.layout)!));

/** Whether the game is enough like chess for SAN, FEN and PGN. */
export function isChessLike({ layout, types, names, file }: Ruleset): boolean {
  const isSaid = names.moves === 'san' || file.notation?.pgn !== undefined;
  return isSaid || (layout.grid !== undefined && types.some(({ royal }) => royal));
}

/** Where pieces are dropped, a pawn has its letter like any other. */
function pawnLetter({ types, file }: Ruleset): string | undefined {
  return file.captured === 'hand'
    ? undefined
    : types.find(({ kind }) => kind === 'pawn')?.letter.toUpperCase();
}

function pieceMovesOf(
  lowered: LoweredRules,
  from: Position,
  turns: readonly PlayedTurn[],
): (PieceMove | undefined)[] {
  const { rules, program } = lowered;
  const [names, before] = [squareNames(rules), cellsOf(program, from)];
  const enemiesIn = (cells: readonly number[]): number =>
    cells.filter((type) => rules.types[type]?.owner === 1 - from.side).length;
  return turns.map(({ steps, position }) => {
    if (steps.length === 0) return undefined;
    const [{ note }] = steps;
    const [origin, targets] = [pointsOf(steps[0].from).at(0), pointsOf(steps[0].to)];
    if (targets.length !== 1 || (note.does !== 'move' && note.does !== 'drop')) return undefined;
    const type = origin === undefined ? note.types[0] : before[origin];
    const castles = steps.length === 2 && rules.types[type]?.royal && steps[1].note.does === 'move';
    if (rules.types[type] === undefined || (steps.length > 1 && !castles)) return undefined;
    return {
      type,
      from: origin === undefined ? '' : names[origin],
      to: names[targets[0]],
      captures: enemiesIn(cellsOf(program, position)) < enemiesIn(before),
      promotedTo: note.promotedTo,
      castling: castles ? (targets[0] > origin! ? 'O-O' : 'O-O-O') : undefined,
    };
  });
}

/** The file, rank or square that tells a piece from another of its kind that could go to the same square. */
function originOf({ type, from, to }: PieceMove, all: readonly (PieceMove | undefined)[]): string {
  const rivals = all.flatMap((other) =>
    other?.type === type && other.to === to && other.from !== from && other.from !== '' ? [other.from] : [],
  );
  if (rivals.length === 0) return '';
  if (rivals.every((rival) => rival[0] !== from[0])) return from[0];
  return rivals.every((rival) => rival.slice(1) !== from.slice(1)) ? from.slice(1) : from;
}

/** Whether the player to move has a royal piece that the other could take. */
export function isInCheck({ rules, interpreter }: LoweredRules, position: Position): boolean {
  const exchanged = { ...position, side: position.side === 0 ? (1 as const) : (0 as const) };
  return rules.types.some(({ royal }) => royal) && !interpreter.isLegal(exchanged);
}

/** The SAN of each turn. A turn of several steps has none. */
export function sanTexts(
  lowered: LoweredRules,
  from: Position,
  turns: readonly PlayedTurn[],
): (string | undefined)[] {
  const { rules } = lowered;
  const letterOf = (type: number): string => rules.types[type].letter.toUpperCase();
  return pieceMovesOf(lowered, from, turns).map((move, index, all) => {
    if (!move) return undefined;
    const { position } = turns[index];
    const check = !isInCheck(lowered, position) ? '' : lowered.turns(position).length > 0 ? '+' : '#';
    if (move.castling) return move.castling + check;
    const [letter, origin] = [letterOf(move.type), originOf(move, all)];
    if (move.from === '') return `${letter}@${move.to}${check}`;
    const isPawn = letter === pawnLetter(rules);
    const file = move.captures || move.from[0] !== move.to[0] ? move.from[0] : '';
    const mover = isPawn ? (/\d/.test(origin) ? move.from : origin || file) : letter + origin;
    const promotion = move.promotedTo === undefined ? '' : `=${letterOf(move.promotedTo)}`;
    return `${mover}${move.captures ? 'x' : ''}${move.to}${promotion}${check}`;
  });
}

/** The letter of what a piece is promoted to, which shogi writes as "+" and the piece's own letter. */
export function promotedLetter({ types }: Ruleset, letter: string): string | undefined {
  const [to] = types.find((type) => type.letter === letter)?.promotion?.to ?? [];
  return types[to]?.letter;
}

const FIGURINES = '♔♕♖♗♘♙♚♛♜♝♞♟';
const SQUARES = /^([a-z]??)(\d*)[-x:×]?([a-z]\d+)(?:[=/(]?(\+?[a-z])\)?)?$/i;

/** USI counts files from the right and letters ranks from the top: "2e3d" or "P*3c". */
function fromUsi({ layout }: Ruleset, text: string): string {
  const { width, height } = layout.grid!;
  if (!/^(\d[a-z]|[A-Z]\*)\d[a-z]\+?$/.test(text)) return text;
  return text.replace(
    /(\d)([a-z])/g,
    (_, file: string, rank: string) =>
      `${columnLetter(width - Number(file))}${height - (parseInt(rank, 36) - 10)}`,
  );
}

/** Tests of a move, the likeliest reading first: "bc4" is a pawn's capture if there is one, and otherwise a bishop's move. */
function readingsOf(rules: Ruleset, text: string): ((move: PieceMove) => boolean)[] {
  const castling = /^[O0]-?[O0](-?[O0])?$/i.exec(text);
  if (castling) return [(move) => move.castling === (castling[1] ? 'O-O-O' : 'O-O')];
  const plain = (letter: string): string | undefined =>
    letter.length > 1 ? promotedLetter(rules, letter[1].toUpperCase()) : letter.toUpperCase();
  const isA = (type: number | undefined, letter: string | undefined): boolean =>
    type !== undefined && rules.types[type].letter.toUpperCase() === letter;
  const [, dropped, square] = /^([a-z])[@*]([a-z]\d+)$/i.exec(text) ?? [];
  if (dropped)
    return [({ type, from, to }) => from === '' && to === square.toLowerCase() && isA(type, plain(dropped))];
  const reading = (letter: string | undefined, squares: string): ((move: PieceMove) => boolean)[] => {
    const [, file, rank, target, promotion] = SQUARES.exec(squares.toLowerCase()) ?? [];
    if (!target) return [];
    // Without a letter it is a pawn's move, unless both squares are given in full.
    const isAnyPiece = letter === undefined && file !== '' && rank !== '';
    return [
      ({ type, from, to, promotedTo }) =>
        from !== '' &&
        to === target &&
        from.startsWith(file || (letter === undefined ? target[0] : '')) &&
        (rank === '' || from.slice(1) === rank) &&
        (isAnyPiece || isA(type, letter === undefined ? pawnLetter(rules) : plain(letter))) &&
        (!promotion || isA(promotedTo, plain(promotion))),
    ];
  };
  const [, letter, rest] = /^(\+?[a-z])(.*)/i.exec(text) ?? [];
  const [lettered, bare] = [letter ? reading(letter, rest) : [], reading(undefined, text)];
  return /^[a-z]/.test(text) ? [...bare, ...lettered] : [...lettered, ...bare];
}

/** The turns that a text can mean. Undefined if it is not written by piece and square. */
export function meantBySan<Turn extends PlayedTurn>(
  lowered: LoweredRules,
  from: Position,
  turns: readonly Turn[],
  typed: string,
): Turn[] | undefined {
  const { rules } = lowered;
  const text = fromUsi(rules, typed)
    .replace(/[♔-♟]/g, (figurine) => 'KQRBNP'[FIGURINES.indexOf(figurine) % 6])
    .replace(/\p{Pd}/gu, '-')
    .replace(/[\s!?]|e\.?p\.?$/g, '');
  const readings = readingsOf(rules, text.replace(/[+#†‡]+$|=$/, ''));
  if (readings.length === 0) return undefined;
  const moves = pieceMovesOf(lowered, from, turns);
  const fitting =
    readings.map((fits) => moves.filter((move) => move && fits(move))).find(({ length }) => length > 0) ?? [];
  // Where promoting is a choice, "+" after two whole squares makes it. Anywhere else that sign is a check.
  const promotes = /^[a-z]\d+[a-z]\d+\+$/.test(text);
  const chosen = fitting.filter((move) => (move!.promotedTo !== undefined) === promotes);
  return turns.filter((_, index) => (chosen.length > 0 ? chosen : fitting).includes(moves[index]));
}

import type { GameDefinition } from '../../core/definition.ts';
import type { Diagram, Layout, Piece } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import type { Ending, Game, Symmetry } from '../../core/game.ts';
import type { Settings } from '../../core/options.ts';
import { PLIES_IN_FIFTY_MOVES } from '../../core/quiet-limit.ts';
import { otherPlayer, type Value } from '../../core/value.ts';
import { FLIP, MIRROR, TRANSPOSE } from '../../spaces/kings/board.ts';
import { counted } from '../../text/words.ts';
import { endingPosition, formatFen, legalPosition, parseFen } from './fen.ts';
import { materialName, materialsUpTo, menIn, parseMaterial, startOf, type Material } from './material.ts';
import {
  COLOUR_NAMES,
  colourOf,
  NO_SQUARE,
  PAWN,
  PIECE_LETTERS,
  pieceOf,
  rankFor,
  ROLE_NAMES,
  roleOf,
  squareName,
  squareOf,
} from './men.ts';
import { legalMoves, unmoves } from './moves.ts';
import {
  imageOfPosition,
  isInCheck,
  keyOf,
  makePosition,
  MAX_MEN,
  MAX_UNNAMED_MEN,
  swapColours,
  type ChessPosition,
} from './position.ts';
import { formatSan, moveBetween, parseMove } from './san.ts';
import { ChessSpace } from './space.ts';

/**
 * Converts between points, which count from the top left, and squares, which count from the bottom left. It is its own
 * inverse.
 */
const turnedOver = (number: number): number => number ^ 56;

const layout: Layout = {
  style: 'chequered',
  points: Array.from({ length: 64 }, (_, point) => ({
    name: squareName(turnedOver(point)),
    x: point & 7,
    y: point >> 3,
  })),
  edges: [],
  grid: { width: 8, height: 8 },
};

const pieces = PIECE_LETTERS.split('').map((letter, piece): Piece => {
  const [role, owner] = [roleOf(64 * piece), colourOf(64 * piece)];
  const name = `${COLOUR_NAMES[owner].toLowerCase()} ${ROLE_NAMES[role]}`;
  return { owner, letter, glyph: '♔♚♕♛♖♜♗♝♘♞♙♟'[piece], name, royal: letter.toUpperCase() === 'K' };
});

const diagram: Diagram<ChessPosition> = {
  layout,
  pieces,
  contents({ men }) {
    const contents = Array<Piece | undefined>(64).fill(undefined);
    for (const man of men) contents[turnedOver(squareOf(man))] = pieces[pieceOf(man)];
    return contents;
  },
  gesture(before, after) {
    const { from, to, captured = to } = moveBetween(before, after);
    return {
      from: turnedOver(from),
      to: turnedOver(to),
      ...(captured !== to && { removed: turnedOver(captured) }),
    };
  },
  arrange(contents, side) {
    const men = contents.flatMap((piece, point) =>
      piece ? [64 * PIECE_LETTERS.indexOf(piece.letter) + turnedOver(point)] : [],
    );
    return endingPosition(makePosition(men, side));
  },
  caption: ({ enPassant }) =>
    enPassant === NO_SQUARE ? undefined : `En passant on ${squareName(enPassant)}`,
};

const ANY_MATERIAL = 'any';
const FEWEST_MEN = 3;
/** One of the longest wins of the rook ending. */
const START = '8/8/8/4k3/8/8/1R6/K7 w';
const FULL_START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

const RULES = [
  `The men move as in chess, with en passant and every promotion. A position has at most ${MAX_MEN} men, kings included.`,
  'Checkmate wins. Stalemate and endless play are draws.',
  'There is no castling and no draw by repetition, and no fifty-move rule unless it is asked for.',
];

function symmetryOf(symmetry: number): Symmetry<ChessPosition> {
  const reflections = [MIRROR, FLIP, TRANSPOSE].filter((reflection) => symmetry & reflection).length;
  return {
    kind: reflections % 2 === 0 ? 'rotation' : 'reflection',
    apply: (position) => imageOfPosition(symmetry, position),
  };
}

const SYMMETRIES = Array.from({ length: 8 }, (_, symmetry) => symmetryOf(symmetry));
/** The identity, and the exchange of left and right. */
const PAWN_SYMMETRIES = SYMMETRIES.slice(0, 2);

function ending({ men, side }: ChessPosition): Ending {
  return isInCheck(men, side)
    ? { outcome: 'loss', stuck: false, reason: `${COLOUR_NAMES[otherPlayer(side)]} has given checkmate` }
    : { outcome: 'draw', stuck: true, reason: `${COLOUR_NAMES[side]} is in stalemate` };
}

function describeWin(plies: number): string {
  return `mates in ${counted(Math.ceil(plies / 2), 'move')} (${counted(plies, 'ply')})`;
}

function caveats({ clock }: ChessPosition, { plies }: Value): ReturnType<NonNullable<Game['caveats']>> {
  if (!plies) return { notes: [], keys: { fiftyMoveWarning: false } };
  const fiftyMoveWarning = clock + plies > PLIES_IN_FIFTY_MOVES;
  const note = fiftyMoveWarning
    ? `Warning: this value ignores the fifty-move rule. The clock stands at ${clock} and mate is ${counted(plies, 'ply')} away, so without a capture or a pawn move in time, a draw can be claimed.`
    : 'Values ignore the fifty-move rule.';
  return { notes: [note], keys: { fiftyMoveWarning } };
}

/** Undefined where none is named. */
function namedMaterial({ material, men }: Settings): Material | undefined {
  if (material.toLowerCase() === ANY_MATERIAL) {
    if (Number(men) <= MAX_UNNAMED_MEN) return undefined;
    const reason = `endings of ${men} men are solved one at a time. Name one, as in chess:KRNvKNN.`;
    throw new InputError('bad-option', reason, { file: 'chess' });
  }
  const named = parseMaterial(material);
  if (Number(men) === FEWEST_MEN || Number(men) === menIn(named)) return named;
  const reason = `${materialName(named)} has ${menIn(named)} men, not ${men}. Give a material or a number of men.`;
  throw new InputError('bad-option', reason, { file: 'chess' });
}

function create(settings: Settings): Game<ChessPosition> {
  const material = namedMaterial(settings);
  const space = new ChessSpace(material ? [material] : materialsUpTo(Number(settings.men)));
  const parse = (text: string): ChessPosition => endingPosition(parseFen(text));
  return {
    name: 'chess',
    title: 'Chess',
    options: material
      ? { material: materialName(material), men: String(menIn(material)) }
      : { material: ANY_MATERIAL, men: settings.men },
    players: COLOUR_NAMES,
    start: material ? startOf(material) : parse(START),
    impartial: false,
    normalPlay: false,
    notation: { format: formatFen, parse, formatMove: formatSan, parseMove },
    symmetries: SYMMETRIES.slice(0, space.symmetryCount),
    symmetriesAt: ({ men }) => (men.some((man) => roleOf(man) === PAWN) ? PAWN_SYMMETRIES : SYMMETRIES),
    moves: legalMoves,
    ending,
    key: keyOf,
    turn: ({ side }) => side,
    swapColours,
    unmoves,
    resetsAreFinal: true,
    advancement: ({ men }) =>
      men.reduce((sum, man) => sum + (roleOf(man) === PAWN ? rankFor(colourOf(man), squareOf(man)) : 0), 0),
    resets: (_, { clock }) => clock === 0,
    clock: { read: ({ clock }) => clock, set: (position, clock) => ({ ...position, clock }) },
    space,
    diagram,
    pgn: {
      start: FULL_START,
      parse: (text) => legalPosition(parseFen(text)),
      moveNumber: ({ moveNumber }) => moveNumber,
    },
    rules: RULES,
    describeWin,
    caveats,
  };
}

export const chess: GameDefinition<ChessPosition> = {
  name: 'chess',
  title: 'Chess',
  summary: 'Every ending of up to six men, with the distance to mate.',
  options: [
    {
      name: 'material',
      about: "One ending, White's men first, as in chess:KRK or chess:KQvKR",
      kind: 'text',
      default: ANY_MATERIAL,
    },
    {
      name: 'men',
      about: 'Without a material, count and solve every ending up to this size',
      kind: 'number',
      from: FEWEST_MEN,
      to: MAX_MEN,
      default: String(FEWEST_MEN),
    },
  ],
  bareOption: 'material',
  create,
};

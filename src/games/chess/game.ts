import type { GameDefinition } from '../../core/definition.ts';
import { InputError } from '../../core/errors.ts';
import type { Ending, Game, Symmetry } from '../../core/game.ts';
import type { Settings } from '../../core/options.ts';
import { otherPlayer, type Value } from '../../core/value.ts';
import { counted } from '../../text/words.ts';
import { diagram } from './diagram.ts';
import { formatFen, parseFen } from './fen.ts';
import { materialName, materialsUpTo, menIn, parseMaterial, startOf, type Material } from './material.ts';
import { COLOUR_NAMES } from './men.ts';
import { legalMoves } from './moves.ts';
import { imageOfPosition, isInCheck, keyOf, MAX_MEN, swapColours, type Position } from './position.ts';
import { formatSan, parseMove } from './san.ts';
import { endingPosition, legalPosition } from './setup.ts';
import { ChessSpace } from './space.ts';
import { FLIP, MIRROR, TRANSPOSE } from './squares.ts';
import { unmoves } from './unmoves.ts';

const ANY_MATERIAL = 'any';
const FEWEST_MEN = 3;
/** One of the longest wins of the rook ending. */
const START = '8/8/8/4k3/8/8/1R6/K7 w';
const FULL_START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
const PLIES_IN_FIFTY_MOVES = 100;

const RULES = [
  `The men move as in chess, with en passant and every promotion. A position has at most ${MAX_MEN} men, kings included.`,
  'Checkmate wins. Stalemate and endless play are draws.',
  'There is no castling, no fifty-move rule and no draw by repetition.',
];

function symmetryOf(symmetry: number): Symmetry<Position> {
  const reflections = [MIRROR, FLIP, TRANSPOSE].filter((reflection) => symmetry & reflection).length;
  return {
    kind: reflections % 2 === 0 ? 'rotation' : 'reflection',
    apply: (position) => imageOfPosition(symmetry, position),
  };
}

function ending({ men, side }: Position): Ending {
  return isInCheck(men, side)
    ? { outcome: 'loss', stuck: false, reason: `${COLOUR_NAMES[otherPlayer(side)]} has given checkmate` }
    : { outcome: 'draw', stuck: true, reason: `${COLOUR_NAMES[side]} is in stalemate` };
}

function describeWin(plies: number): string {
  return `mates in ${counted(Math.ceil(plies / 2), 'move')} (${counted(plies, 'ply', 'plies')})`;
}

function caveats({ clock }: Position, { plies }: Value): ReturnType<NonNullable<Game['caveats']>> {
  if (!plies) return { notes: [], keys: { fiftyMoveWarning: false } };
  const fiftyMoveWarning = clock + plies > PLIES_IN_FIFTY_MOVES;
  const note = fiftyMoveWarning
    ? `Warning: this value ignores the fifty-move rule. The clock stands at ${clock} and mate is ${counted(plies, 'ply', 'plies')} away, so without a capture or a pawn move in time, a draw can be claimed.`
    : 'Values ignore the fifty-move rule.';
  return { notes: [note], keys: { fiftyMoveWarning } };
}

/** Undefined where none is named. */
function namedMaterial({ material, men }: Settings): Material | undefined {
  if (material.toLowerCase() === ANY_MATERIAL) return undefined;
  const named = parseMaterial(material);
  if (Number(men) === FEWEST_MEN || Number(men) === menIn(named)) return named;
  const reason = `${materialName(named)} has ${menIn(named)} men, not ${men}. Give a material or a number of men.`;
  throw new InputError('bad-option', reason, { file: 'chess' });
}

function create(settings: Settings): Game<Position> {
  const material = namedMaterial(settings);
  const space = new ChessSpace(material ? [material] : materialsUpTo(Number(settings.men)));
  const parse = (text: string): Position => endingPosition(parseFen(text));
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
    symmetries: Array.from({ length: space.symmetryCount }, (_, symmetry) => symmetryOf(symmetry)),
    moves: legalMoves,
    ending,
    key: keyOf,
    turn: ({ side }) => side,
    swapColours,
    unmoves,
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

export const chess: GameDefinition<Position> = {
  name: 'chess',
  title: 'Chess',
  summary: 'Every ending of up to five men, with the distance to mate.',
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

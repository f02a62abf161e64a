// Chess as a game of two kings, which is how its endings are numbered and solved. A type is a man's `pieceOf`.
import { EIGHT_BY_EIGHT, EVERY_SYMMETRY, MIRROR, FLIP, symmetrySetOf } from '../../spaces/kings/board.ts';
import type { Holding, KingGame, ManType, Route } from '../../spaces/kings/rules.ts';
import { otherPlayer } from '../../core/value.ts';
import { enPassant } from './en-passant.ts';
import type { Material } from './material.ts';
import {
  BLACK,
  colourOf,
  forwardOf,
  KING,
  makeMan,
  NO_SQUARE,
  PAWN,
  PIECE_LETTERS,
  pieceOf,
  PROMOTIONS,
  rankFor,
  RAYS,
  ROLE_LETTERS,
  roleOf,
  squareOf,
  WHITE,
} from './men.ts';
import { enPassantRight, isInCheck, makePosition, type ChessPosition } from './position.ts';

/** Changes whenever the index or the meaning of the values does. */
const INDEX_VERSION = 1;

const SQUARES = [...Array(64).keys()];
const typeFor = (role: number, colour: number): number => pieceOf(makeMan(role, colour, 0));

export function typesOf([white, black]: Material): [number[], number[]] {
  return [white.map((role) => typeFor(role, WHITE)), black.map((role) => typeFor(role, BLACK))];
}

function holding(mayBeEmpty: boolean, colour?: number): Holding {
  const types = Array.from(PIECE_LETTERS, (_, type) => colourOf(64 * type) === colour);
  return Uint8Array.from([mayBeEmpty, ...types], Number);
}

const VACANT = holding(true);
const PREY = [BLACK, WHITE].map((enemy) => holding(false, enemy));
const VACANT_OR_PREY = [BLACK, WHITE].map((enemy) => holding(true, enemy));
const NO_HURDLES: Route['hurdles'] = [];
const NO_SQUARES: Route['clear'] = [];

function route(to: number, onto: Holding, clear = NO_SQUARES, becomes?: number, crosses = NO_SQUARE): Route {
  return { to, target: to, onto, clear, hurdles: NO_HURDLES, becomes, crosses };
}

function pawnRoutes(man: number): Route[] {
  const colour = colourOf(man);
  const rank = rankFor(colour, squareOf(man));
  if (rank === 0 || rank === 7) return [];
  const ahead = squareOf(man) + forwardOf(colour);
  const arrivals = rank === 6 ? PROMOTIONS.map((role) => typeFor(role, colour)) : [undefined];
  return arrivals.flatMap((type) => [
    ...RAYS[man].map(([to]) => route(to, PREY[colour], NO_SQUARES, type)),
    route(ahead, VACANT, NO_SQUARES, type),
    ...(rank === 1 ? [route(ahead + forwardOf(colour), VACANT, [ahead], type, ahead)] : []),
  ]);
}

/** At 64 × one square + another, the route between them for each colour. All the pieces that can go that way share it. */
const pieceRoutes = new Map<number, Route[]>();

function routesOf(man: number): Route[] {
  if (roleOf(man) === PAWN) return pawnRoutes(man);
  const routes: Route[] = [];
  for (const ray of RAYS[man]) {
    for (let steps = 0; steps < ray.length; steps++) {
      const path = 64 * squareOf(man) + ray[steps];
      if (!pieceRoutes.has(path)) {
        const clear = steps === 0 ? NO_SQUARES : ray.slice(0, steps);
        pieceRoutes.set(
          path,
          VACANT_OR_PREY.map((onto) => route(ray[steps], onto, clear)),
        );
      }
      routes.push(pieceRoutes.get(path)![colourOf(man)]);
    }
  }
  return routes;
}

function describe(type: number): ManType {
  const [role, colour] = [roleOf(64 * type), colourOf(64 * type)];
  let routes: Route[][] | undefined;
  const piece: ManType = {
    colour,
    letter: ROLE_LETTERS[role],
    counterpart: typeFor(role, otherPlayer(colour)),
    points: SQUARES,
    promotions: [],
    promotionTargets: [],
    advance: undefined,
    wanders: false,
    symmetries: EVERY_SYMMETRY,
    routes: () => (routes ??= SQUARES.map((square) => routesOf(makeMan(role, colour, square)))),
  };
  if (role !== PAWN) return piece;
  return {
    ...piece,
    points: SQUARES.slice(8, 56),
    promotions: PROMOTIONS.map((promotion) => typeFor(promotion, colour)),
    promotionTargets: SQUARES.filter((square) => rankFor(colour, square) === 7),
    advance: SQUARES.map((square) => rankFor(colour, square)),
    symmetries: symmetrySetOf([0, MIRROR]),
  };
}

const TYPES = Array.from(PIECE_LETTERS, (_, type) => describe(type));

export const kingGame: KingGame<ChessPosition> = {
  board: EIGHT_BY_EIGHT,
  pointBits: 6,
  kings: [typeFor(KING, WHITE), typeFor(KING, BLACK)],
  colourSwap: FLIP,
  stalemateLoses: false,
  enPassant,
  typeOf: (type) => TYPES[type],
  arrangementOf: (position) => position,
  positionOf: (men, side, right) =>
    makePosition(men, side, right === NO_SQUARE ? NO_SQUARE : enPassantRight(men, side, right)),
  canTakeKing: (men, side) => isInCheck(men, otherPlayer(side)),
  define: (name) => `chess ${INDEX_VERSION} ${name}`,
};

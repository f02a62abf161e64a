import type { Diagram, Layout, Piece } from '../../core/diagram.ts';
import { COLOUR_NAMES, colourOf, PIECE_LETTERS, pieceOf, ROLE_NAMES, roleOf, squareOf } from './men.ts';
import { makePosition, type Position } from './position.ts';
import { moveBetween } from './san.ts';
import { endingPosition } from './setup.ts';
import { NO_SQUARE, squareName } from './squares.ts';

/** Points count from the top left and squares from the bottom left, so this turns either into the other. */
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
  return { owner, letter, glyph: '♔♚♕♛♖♜♗♝♘♞♙♟'[piece], name };
});

export const diagram: Diagram<Position> = {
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

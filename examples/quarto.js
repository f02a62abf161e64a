// Quarto as a module game. It is far too large to solve, but a penult needs no table:
//
//   retrosolve penults examples/quarto.js --check "1..c/3.f./..06/d... 2"
//
// A piece is a hexadecimal digit, whose four bits are its four attributes. A position is the board and the piece
// that the player to move has been handed, as in "3..f/..../.0../.... a". A move places that piece and hands over
// another: "7:c" places it on square 7 and hands over c. The pieces are all alike at the start, so 0 comes first.
import { defineGame } from 'retrosolve';

const FOUR = [0, 1, 2, 3];
export const SIXTEEN = Array.from({ length: 16 }, (_, i) => i);
export const LINES = [
  ...FOUR.map((row) => FOUR.map((i) => 4 * row + i)),
  ...FOUR.map((column) => FOUR.map((i) => 4 * i + column)),
  FOUR.map((i) => 5 * i),
  FOUR.map((i) => 3 * i + 3),
];
const PIECES = '0123456789abcdef'
  .split('')
  .map((letter) => ({ letter, glyph: letter, name: `piece ${letter}` }));

/** `board` has a piece or undefined for each square. Nothing is `handed` once the game is over. */
const positionOf = (board, handed) => ({ board, handed });

export function hasQuarto(board) {
  return LINES.some((line) => {
    let [allSet, allClear] = [15, 15];
    for (const square of line) {
      if (board[square] === undefined) return false;
      allSet &= board[square];
      allClear &= ~board[square];
    }
    return (allSet | allClear) !== 0;
  });
}

function moves({ board, handed }) {
  const left = SIXTEEN.filter((piece) => piece !== handed && !board.includes(piece));
  return SIXTEEN.filter((square) => board[square] === undefined).flatMap((square) => {
    const next = board.with(square, handed);
    return hasQuarto(next) || left.length === 0
      ? [positionOf(next)]
      : left.map((piece) => positionOf(next, piece));
  });
}

function outcome({ board, handed }) {
  if (handed !== undefined) return undefined;
  return hasQuarto(board)
    ? { outcome: 'loss', reason: 'four pieces in a line share an attribute' }
    : { outcome: 'draw', reason: 'the board is full' };
}

const letterOf = (piece) => PIECES[piece]?.letter ?? '.';

function format({ board, handed }) {
  const rows = FOUR.map((row) => FOUR.map((i) => letterOf(board[4 * row + i])).join(''));
  return `${rows.join('/')} ${letterOf(handed)}`;
}

function parse(text) {
  const letters = text.replace(/[\s/]/g, '').toLowerCase();
  if (!/^[\da-f.]{17}$/.test(letters))
    throw new Error('write 16 squares and then the piece in hand, each as a hexadecimal digit or "."');
  if (/(\w).*\1/.test(letters)) throw new Error('a piece appears twice');
  const pieces = letters.split('').map((letter) => (letter === '.' ? undefined : parseInt(letter, 16)));
  const board = pieces.slice(0, 16);
  if (hasQuarto(board) || !board.includes(undefined)) return positionOf(board);
  if (pieces[16] === undefined) throw new Error('the player to move needs a piece in hand');
  return positionOf(board, pieces[16]);
}

const placedSquare = (from, to) => SIXTEEN.find((square) => from.board[square] !== to.board[square]);

export default defineGame({
  title: 'Quarto',
  summary: 'Place the piece that you are handed. Four in a line that share an attribute win.',
  impartial: true,
  start: positionOf(Array.from({ length: 16 }), 0),
  moves,
  outcome,
  key: format,
  format,
  parse,
  formatMove: (from, to) =>
    `${placedSquare(from, to) + 1}${to.handed === undefined ? '' : `:${letterOf(to.handed)}`}`,
  diagram: {
    layout: {
      style: 'cells',
      grid: { width: 4, height: 4 },
      points: SIXTEEN.map((square) => {
        const [x, y] = [square % 4, square >> 2];
        return { name: `${'abcd'[x]}${4 - y}`, x, y };
      }),
      edges: [],
    },
    pieces: PIECES,
    contents: ({ board }) => board.map((piece) => PIECES[piece]),
    gesture: (from, to) => ({ to: placedSquare(from, to) }),
    caption: ({ handed }) => (handed === undefined ? undefined : `In hand: ${letterOf(handed)}`),
  },
});

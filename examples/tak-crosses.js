// The three Cross lemmas of "The Penults of Tak" (Proposition 3.3), proved for boards of every size by trying each
// way to fill a cross too lightly, and then compared with real penults. Our copy of the paper lacks its figures:
// the shapes are read from its proof.
//
//   node examples/tak-crosses.js
import { findPenults, loadGame } from 'retrosolve';
import { range } from './grids.js';

/** In a penult, the weights under the tokens in any such shape add up to at least `bound`. */
const LEMMAS = [
  { name: 'Cross', bound: 1, rows: ['.1.', '111', '.1.'] },
  { name: 'Thick Cross', bound: 3, rows: ['.11.', '1111', '1111', '.11.'] },
  { name: 'Weighted Cross', bound: 7, rows: ['.111.', '11211', '12221', '11211', '.111.'] },
];

function squaresOf(rows) {
  const squares = rows.flatMap((line, row) =>
    line
      .split('')
      .flatMap((weight, column) => (weight === '.' ? [] : [{ row, column, weight: Number(weight) }])),
  );
  for (const square of squares) {
    square.neighbours = squares.filter(
      ({ row, column }) => Math.abs(row - square.row) + Math.abs(column - square.column) === 1,
    );
  }
  return squares;
}

/** Every set of these squares that weighs less than `bound`. */
function* lightSets(squares, bound) {
  if (bound <= 0) return;
  yield [];
  for (const [i, square] of squares.entries())
    for (const rest of lightSets(squares.slice(i + 1), bound - square.weight)) yield [square, ...rest];
}

/** For each square, the tokens that a path from `start` to it lacks, where that is 0 or 1. */
function gapsFrom(start, tokens) {
  const gaps = new Map();
  function visit(square, before) {
    const gap = before + (tokens.includes(square) ? 0 : 1);
    if (gap >= (gaps.get(square) ?? 2)) return;
    gaps.set(square, gap);
    for (const next of square.neighbours) visit(next, gap);
  }
  visit(start, 0);
  return gaps;
}

/**
 * A drop can only lose by leaving a road that lacks one token, and that road enters and leaves the shape at its
 * rim. If no such crossing is cheaper than before, the road was there already. So the board is no penult,
 * whatever lies outside.
 */
function isHarmless(drop, tokens) {
  const exits = [...gapsFrom(drop, [...tokens, drop])].filter(([square]) => square.neighbours.length < 4);
  return exits.every(([entry, gapIn]) => {
    const before = gapsFrom(entry, tokens);
    return exits.every(([exit, gapOut]) => gapIn + gapOut > 1 || before.get(exit) <= gapIn + gapOut);
  });
}

/** The least weight in the shape, wherever it lies on any of these 5×5 boards. */
function lightestIn(boards, squares, side) {
  let least = Infinity;
  for (const rows of boards) {
    for (const [top, left] of range(0, 5 - side).flatMap((i) => range(0, 5 - side).map((j) => [i, j]))) {
      const held = squares.filter(({ row, column }) => rows[top + row][left + column] === '#');
      least = Math.min(
        least,
        held.reduce((sum, { weight }) => sum + weight, 0),
      );
    }
  }
  return least;
}

const game = await loadGame('impartial-tak:size=5');
const penults = [...(await findPenults(game)).list({ classes: true })];
const boards = penults.map((position) => game.notation.format(position).split('/'));

for (const { name, bound, rows } of LEMMAS) {
  const squares = squaresOf(rows);
  const inner = squares.filter(({ neighbours }) => neighbours.length === 4);
  const fillings = [...lightSets(squares, bound)];
  for (const tokens of fillings) {
    if (!inner.some((drop) => !tokens.includes(drop) && isHarmless(drop, tokens)))
      throw new Error(`a ${name} with ${tokens.length} tokens has no harmless drop`);
  }
  const lightest = lightestIn(boards, squares, rows.length);
  if (lightest < bound) throw new Error(`a penult has only ${lightest} in a ${name}`);
  console.log(`${name}: at least ${bound} (cases tried: ${fillings.length}; the least on 5×5: ${lightest})`);
}

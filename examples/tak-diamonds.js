// The Variable Diamond and the L-snakes of "The Penults of Tak", which prove its Proposition 3.1: on an n×n
// board, Impartial Tak has a penult of every size from (n − 2)² + 2 to n² − 2n. Our copy of the paper lacks its
// figures, so these are families with the stated counts, and may differ from the ones that it draws.
//
//   node examples/tak-diamonds.js
import { assertPenult, grid, range, show, tokensOn } from './grids.js';

const LARGEST = 10;

/** Full but for a ring, which runs for k squares along the top and the right, and for l along the other edges. */
function diamond(n, k, l) {
  return grid(n, (row, column) => {
    const toEdges = [row, column, n - 1 - row, n - 1 - column];
    const toSlants = [row + column - 1, 2 * n - 3 - row - column, row - column + k, column - row + l];
    return Math.min(...toEdges, ...toSlants) !== 0;
  });
}

/** A solid block, an empty L two squares wide, and two or three tokens in the bend. */
function lSnake(n, extra) {
  const bend = extra === 2 ? ['#.', '.#'] : ['.#', '##'];
  return grid(
    n,
    (row, column) => Math.max(row, column) < n - 2 || bend[row - n + 2]?.[column - n + 2] === '#',
  );
}

show({
  'k = 2, l = 2': diamond(7, 2, 2),
  'k = 4, l = 3': diamond(7, 4, 3),
  'k = 5, l = 5': diamond(7, 5, 5),
});
show({ 'L-snake': lSnake(7, 2), 'The other': lSnake(7, 3) });

for (const n of range(4, LARGEST)) {
  const penults = [2, 3].map((extra) => [lSnake(n, extra), (n - 2) ** 2 + extra]);
  for (const k of range(2, n - 2))
    for (const l of range(2, k)) penults.push([diamond(n, k, l), n * n - 2 * n - k - l + 4]);
  for (const [board, tokens] of penults) await assertPenult('impartial-tak', board, tokens);
  const [least, most] = [(n - 2) ** 2 + 2, n * n - 2 * n];
  const missing = range(least, most).filter((size) => !penults.some(([board]) => tokensOn(board) === size));
  if (missing.length > 0) throw new Error(`no construction has ${missing[0]} tokens on ${n}×${n}`);
  console.log(`${n}×${n}: penults of every size from ${least} to ${most}`);
}

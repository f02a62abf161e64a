// The snakes of "The Penults of Tak", which prove its Proposition 3.2: on an n×n board, Impartial Tak has a penult
// of M(n) tokens, about n²/3. Our copy of the paper lacks its figures, so these are families with the stated
// counts, and may differ from the ones that it draws.
//
//   node examples/tak-snakes.js
import { assertPenult, range, show, snakeTokens } from './grids.js';

const LARGEST = 20;

/** One for each n mod 6. The middle row is repeated to fill the height, and the part between bars the width. */
const STENCILS = `
  #|######|#.##.   |##...#|#   ####|######|##..   #..|.###..|   |##...#|##..   #|##...#|##..
  #|..###.|.#.#.   |#.#.#.|#   #...|###...|##..   .#.|#.#.#.|   |#.#.#.|#.#.   #|#.#.#.|#.#.
  .|.#.#.#|.#.#.   |#..#..|#   .#.#|.#.#.#|.#..   ..#|..#..#|   |#..#..|#..#   #|#..#..|#..#
  .|#..#..|#..#.   |#..#..|#   ..#.|.#..#.|.#..   ..#|..#..#|   |#..#..|#..#   #|#..#..|#..#
  .|#.#.#.|#.#.#   |#..#..|#   ..#.|#.#.#.|#.#.   ..#|.#.#.#|   |#..#..|#..#   #|#..#..|#..#
  .|##...#|#.#..   |.#.#.#|.   ..##|...###|...#   ..#|#...##|   |.#.#.#|.#.#   .|.#.#.#|.#.#
  .|######|##.##   |..###.|.   .#.#|######|####   #..|######|   |..###.|..##   .|..###.|..##`;

function snake(n) {
  const lines = STENCILS.trim().split('\n');
  const rows = lines.map((line) => {
    const [left, repeated, right] = line.trim().split(/ +/)[n % 6].split('|');
    return left + repeated.repeat((n - left.length - right.length) / 6) + right;
  });
  return [...rows.slice(0, 3), ...range(7, n).map(() => rows[3]), ...rows.slice(4)].join('/');
}

show({ 'n = 13': snake(13), 'n = 14': snake(14), 'n = 15': snake(15) });

for (const n of range(6, LARGEST)) {
  await assertPenult('impartial-tak', snake(n), snakeTokens(n));
  console.log(`${n}×${n}: a penult of ${snakeTokens(n)} tokens`);
}

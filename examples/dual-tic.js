// The penults A, B, C and D of "The Penults of Tak", which prove its Proposition 2.2: on an n×n board, dual
// tic has a penult of every size from 2n to 4(n − 2). Our copy of the paper lacks its figures, so these are
// families with the stated counts, and may differ from the ones that it draws.
//
//   node examples/dual-tic.js
import { assertPenult, grid, range, show } from './grids.js';

const LARGEST = 12;

/** A family's member is its side, its number of tokens and where they stand. */
const A = (n) => ({ n, tokens: 2 * n, at: (row, column) => column === row || column === (row + 1) % n });

const B = (n) => ({
  n,
  tokens: 3 * (n - 1),
  at: (row, column) => row + column > 0 && (row === 0 || column === 0 || row === column),
});

const C = (n) => ({ n, tokens: 4 * (n - 2), at: (row, column) => row < 2 !== column < 2 });

/** D is C with another top left corner. */
const CORNERS = {
  9: ['..#', '...', '#.#'],
  10: ['..#.', '...#', '..##'],
  11: ['..#.', '....', '..##', '#..#'],
  12: ['....', '....', '..##', '..##'],
  13: ['..#..', '.....', '..##.', '...##', '#...#'],
};

const D = (n, m) => ({
  n,
  tokens: 4 * n - m,
  at: (row, column) => (CORNERS[m][row]?.[column] ?? (C(n).at(row, column) ? '#' : '.')) === '#',
});

/** One penult in the top left corner and another in the bottom right. */
const joined = (first, second) => ({
  n: first.n + second.n,
  tokens: first.tokens + second.tokens,
  at: (row, column) =>
    row < first.n
      ? column < first.n && first.at(row, column)
      : column >= first.n && second.at(row - first.n, column - first.n),
});

function constructions(n) {
  const corners = n === 5 ? [9] : range(9, n === 6 ? 12 : 13);
  return [
    A(n),
    B(n),
    C(n),
    ...corners.map((m) => D(n, m)),
    ...range(3, n - 3).map((k) => joined(A(k), B(n - k))),
    ...range(3, n - 4).map((k) => joined(B(k), C(n - k))),
  ];
}

const drawn = ({ n, at }) => grid(n, at);
show({ 'A(5)': drawn(A(5)), 'B(5)': drawn(B(5)), 'C(5)': drawn(C(5)) });
show(Object.fromEntries(range(9, 13).map((m) => [`D(7, ${m})`, drawn(D(7, m))])));

for (const n of range(5, LARGEST)) {
  const penults = constructions(n);
  // Taking a token in the dual game is dropping one in Impartial Tic.
  for (const { tokens, at } of penults) {
    const complement = grid(n, (row, column) => !at(row, column));
    await assertPenult('impartial-tic', complement, n * n - tokens);
  }
  const missing = range(2 * n, 4 * (n - 2)).filter((size) => !penults.some(({ tokens }) => tokens === size));
  if (missing.length > 0) throw new Error(`no construction has ${missing[0]} tokens on ${n}×${n}`);
  console.log(`${n}×${n}: penults of every size from ${2 * n} to ${4 * (n - 2)}`);
}

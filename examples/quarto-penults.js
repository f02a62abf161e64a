// "The Penults of Tak" suggests a look at the penults of Quarto. This finds one with each number of pieces on the
// board from 6 to 14 by annealing, and checks it by the definition. With 15, the only move ends the game.
//
//   node examples/quarto-penults.js
import { checkPenult, Random } from 'retrosolve';
import quarto, { hasQuarto, LINES, SIXTEEN } from './quarto.js';

const TEMPERATURE = 1.5;
const STEPS_PER_RUN = 2000;
const random = new Random(1);

/** A test for the pieces that would win on this board. */
function winnersOn(board) {
  let [someSet, someClear] = [0, 0];
  for (const line of LINES) {
    const pieces = line.map((square) => board[square]).filter((piece) => piece !== undefined);
    if (pieces.length !== 3) continue;
    someSet |= pieces[0] & pieces[1] & pieces[2];
    someClear |= ~(pieces[0] | pieces[1] | pieces[2]) & 15;
  }
  return (piece) => ((piece & someSet) | (~piece & someClear)) !== 0;
}

/** The first `size` pieces stand on the first `size` squares, and the next piece is in hand. */
function arrange({ squares, pieces }, size) {
  const board = Array.from({ length: 16 });
  for (let i = 0; i < size; i++) board[squares[i]] = pieces[i];
  return { board, handed: pieces[size] };
}

/** How many moves do not lose at once. A penult has none. */
function escapes(deal, size) {
  const { board, handed } = arrange(deal, size);
  if (hasQuarto(board) || winnersOn(board)(handed)) return Infinity;
  let count = 0;
  for (const square of deal.squares.slice(size)) {
    const wins = winnersOn(board.with(square, handed));
    count += deal.pieces.slice(size + 1).filter((piece) => !wins(piece)).length;
  }
  return count;
}

function nudged(deal, size) {
  const part = random.pick(['squares', 'pieces']);
  const [items, i, j] = [deal[part], random.below(size + 1), random.below(16)];
  return { ...deal, [part]: items.with(i, items[j]).with(j, items[i]) };
}

function search(size) {
  for (;;) {
    let deal = { squares: random.shuffle([...SIXTEEN]), pieces: random.shuffle([...SIXTEEN]) };
    let cost = escapes(deal, size);
    for (let step = 0; step < STEPS_PER_RUN; step++) {
      if (cost === 0) return arrange(deal, size);
      const next = nudged(deal, size);
      const nextCost = escapes(next, size);
      if (nextCost <= cost || random.chance(Math.exp((cost - nextCost) / TEMPERATURE)))
        [deal, cost] = [next, nextCost];
    }
  }
}

for (let size = 6; size <= 14; size++) {
  const position = search(size);
  const [text, check] = [quarto.notation.format(position), checkPenult(quarto, position)];
  if (!check.isPenult) throw new Error(`${text} is not a penult`);
  console.log(`${String(size).padStart(2)} pieces: ${text}  all ${check.answers.length} moves lose`);
}

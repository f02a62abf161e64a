// Bouton's strategy for Nim: leave heaps whose sizes cancel in binary.
//
//   retrosolve strategy nim:heaps=3+5+7 --module examples/nim-strategy.js
export default function strategy({ game, moves }) {
  const heapsOf = (position) => game.notation.format(position).match(/\d+/g).map(Number);
  return moves.find((next) => heapsOf(next).reduce((sum, heap) => sum ^ heap) === 0);
}

// Mirroring in the origin, written by hand: a start for strategies of your own on a grid of drops.
//
//   retrosolve strategy impartial-tak:size=5 --module examples/origin-strategy.js
export default function strategy({ game, lastMove, winningMove }) {
  const squares = game.diagram.layout.points.length;
  if (lastMove === undefined) return (squares + 1) / 2;
  return winningMove() ?? squares + 1 - Number(lastMove);
}

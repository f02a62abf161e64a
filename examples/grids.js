// What the constructions of "The Penults of Tak" share: square boards as text, checked by the definition.
import { checkPenult, loadGame } from 'retrosolve';

/** The whole numbers from `first` to `last`. */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** The n×n board that has a token wherever `hasToken(row, column)` is true. Both count from 0 at the top left. */
export function grid(n, hasToken) {
  const rowAt = (row) => range(0, n - 1).map((column) => (hasToken(row, column) ? '#' : '.'));
  return range(0, n - 1)
    .map((row) => rowAt(row).join(''))
    .join('/');
}

export function tokensOn(board) {
  return board.split('#').length - 1;
}

/** The paper's M(n), for n from 6: the tokens of its snakes. */
export function snakeTokens(n) {
  const [perSide, constant] = [
    [6, -18],
    [4, -8],
    [4, -12],
    [4, -12],
    [4, -8],
    [6, -16],
  ][n % 6];
  return (n * n + perSide * n + constant) / 3;
}

/** Throws unless the board is a penult of the game, and has so many tokens. */
export async function assertPenult(name, board, tokens) {
  const game = await loadGame(`${name}:size=${board.split('/').length}`);
  const check = checkPenult(game, game.notation.parse(board));
  if (!check.isPenult) throw new Error(`${board} is not a penult: ${check.move ?? 'the game is over'}`);
  if (tokensOn(board) !== tokens) throw new Error(`${board} has ${tokensOn(board)} tokens, not ${tokens}`);
}

/** Prints named boards side by side. */
export function show(boards) {
  const panels = Object.entries(boards).map(([name, board]) => [
    name,
    ...board.split('/').map((row) => row.split('').join(' ')),
  ]);
  const widths = panels.map((panel) => Math.max(...panel.map((line) => line.length)));
  for (const line of range(0, Math.max(...panels.map((panel) => panel.length))))
    console.log(
      panels
        .map((panel, i) => (panel[line] ?? '').padEnd(widths[i]))
        .join('    ')
        .trimEnd(),
    );
}

// The board of a position as text: a letter for each point in order, with "/" between rows.
import type { Layout, Piece } from '../core/diagram.ts';
import { InputError } from '../core/errors.ts';
import { counted, listed, quoted } from '../text/words.ts';

const EMPTY = '.';

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

export function writeBoard({ grid }: Layout, contents: readonly (Piece | undefined)[]): string {
  const width = grid?.width ?? contents.length;
  let board = '';
  for (let point = 0; point < contents.length; point++)
    board += (point > 0 && point % width === 0 ? '/' : '') + (contents[point]?.letter ?? EMPTY);
  return board;
}

/** Letter case matters only where it tells pieces apart. */
export function readBoard<Kind extends Piece>(
  { points, grid }: Layout,
  pieces: readonly Kind[],
  text: string,
): (Kind | undefined)[] {
  const rows = text
    .split(/[/|\n]/)
    .map((row) => Array.from(row.replace(/\s/g, '')))
    .filter((row) => row.length > 0);
  const contents = rows.flat().map((letter, point) => {
    const piece =
      pieces.find((other) => other.letter === letter) ??
      pieces.find((other) => other.letter.toUpperCase() === letter.toUpperCase());
    if (piece || letter === EMPTY) return piece;
    const letters = listed([...pieces.map((other) => other.letter), `"${EMPTY}"`], 'or');
    return refuse(
      `point number ${point + 1} of the board is the character ${quoted(letter)}; each is ${letters}.`,
    );
  });
  const shape = grid
    ? `${grid.height} rows of ${grid.width}, which is ${points.length} points`
    : counted(points.length, 'point');
  if (contents.length !== points.length)
    refuse(`the board has ${shape}, and the position gives ${contents.length}.`);
  const uneven = grid && rows.length > 1 ? rows.findIndex((row) => row.length !== grid.width) : -1;
  if (uneven >= 0)
    refuse(`the board has ${shape}, and row ${uneven + 1} of the position has ${rows[uneven].length}.`);
  return contents;
}

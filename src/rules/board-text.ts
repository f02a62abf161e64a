// The board of a position as text: a letter for each point in order, with "/" between rows and "//" between layers.
import type { Layout, Piece } from '../core/diagram.ts';
import { InputError } from '../core/errors.ts';
import { groupedBy, placesOf } from '../core/places.ts';
import { counted, listed, quoted } from '../text/words.ts';

const EMPTY = '.';

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

function separatorBefore({ grid, places }: Layout, point: number): string {
  if (point === 0) return '';
  if (!places) return grid && point % grid.width === 0 ? '/' : '';
  const [, row, layer] = places[point];
  const [, earlierRow, earlierLayer] = places[point - 1];
  return layer !== earlierLayer ? '//' : row !== earlierRow ? '/' : '';
}

export function writeBoard(layout: Layout, contents: readonly (Pick<Piece, 'letter'> | undefined)[]): string {
  let board = '';
  for (let point = 0; point < contents.length; point++)
    board += separatorBefore(layout, point) + (contents[point]?.letter ?? EMPTY);
  return board;
}

/** As in FEN, a number in the first word of a text stands for so many empty points. */
export function withEmptiesSpelled(text: string): string {
  return text.replace(/\S+/, (board) =>
    board.replace(/(?<!\d)[1-9]\d{0,2}(?!\d)/g, (count) => EMPTY.repeat(Number(count))),
  );
}

export function withEmptiesCounted(board: string): string {
  return board.replace(/\.+/g, ({ length }) => String(length));
}

/** The number of points in each row, through all layers. A board that has no rows has none. */
function rowLengths(layout: Layout): number[] {
  return groupedBy(placesOf(layout) ?? [], ([, row, layer]) => `${row} ${layer}`).map(({ length }) => length);
}

/** As in "3 rows of 4, which is 12 points". */
function shapePhrase(layout: Layout): string {
  const [lengths, total] = [rowLengths(layout), counted(layout.points.length, 'point')];
  if (lengths.length === 0) return total;
  const layers = (layout.places?.at(-1)![2] ?? 0) + 1;
  const rows = lengths.slice(0, lengths.length / layers);
  const phrase = rows.every((length) => length === rows[0])
    ? `${counted(rows.length, 'row')} of ${rows[0]}`
    : `rows of ${listed(rows)}`;
  return `${layers > 1 ? `${layers} layers with ` : ''}${phrase}, which is ${total}`;
}

/** Letter case matters only where it tells pieces apart. */
function pieceWith<Kind extends Piece>(
  pieces: readonly Kind[],
  letter: string,
  point: number,
): Kind | undefined {
  const piece =
    pieces.find((other) => other.letter === letter) ??
    pieces.find((other) => other.letter.toUpperCase() === letter.toUpperCase());
  if (piece || letter === EMPTY) return piece;
  const letters = listed([...pieces.map((other) => other.letter), `"${EMPTY}"`], 'or');
  refuse(`point number ${point + 1} of the board is the character ${quoted(letter)}; each is ${letters}.`);
}

export function readBoard<Kind extends Piece>(
  layout: Layout,
  pieces: readonly Kind[],
  text: string,
): (Kind | undefined)[] {
  const rows = text
    .split(/[/|\n]/)
    .map((row) => Array.from(row.replace(/\s/g, '')))
    .filter((row) => row.length > 0);
  const contents = rows.flat().map((letter, point) => pieceWith(pieces, letter, point));
  if (contents.length !== layout.points.length)
    refuse(`the board has ${shapePhrase(layout)}, and the position gives ${contents.length}.`);
  const lengths = rows.length > 1 ? rowLengths(layout) : [];
  const uneven = lengths.findIndex((length, row) => rows[row].length !== length);
  if (uneven >= 0)
    refuse(
      `the board has ${shapePhrase(layout)}, and row ${uneven + 1} of the position has ${rows[uneven].length}.`,
    );
  return contents;
}

/** As `readBoard`, where a stack is written from the top down between brackets. Each piece is given by its number. */
export function readStacks(
  { layout, types, inPlay }: { layout: Layout; types: readonly Piece[]; inPlay: ReadonlySet<number> },
  text: string,
): number[][] {
  const stacks = Array.from(text.replace(/[\s/|]/g, '').matchAll(/\(([^().]+)\)|./gu), ([letter, stack]) =>
    Array.from(stack ?? letter),
  );
  const tops = readBoard(layout, types, withTopsOnly(text));
  return tops.map((top, point) => {
    if (top && !inPlay.has(point))
      refuse(`point ${layout.points[point].name} is not in play, and holds ${top.letter}.`);
    return top ? stacks[point].map((letter) => types.indexOf(pieceWith(types, letter, point)!)) : [];
  });
}

/** The text of a board with each stack as its top piece. */
export function withTopsOnly(text: string): string {
  return text.replace(/\(([^().\s/|])[^().\s/|]*\)/gu, '$1');
}

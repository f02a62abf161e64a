import type { Diagram, Piece } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Player } from '../../core/value.ts';
import { findSpelling } from '../../text/spelling.ts';
import { counted, listed, quoted } from '../../text/words.ts';

/** One way in which a pattern lies on the board: what must stand on some points. */
export type Placement = readonly { readonly point: number; readonly piece: Piece | undefined }[];

export interface BoardPattern {
  readonly placements: readonly Placement[];
  /** The player to move, if the pattern ends with one as a position does. */
  readonly side?: Player;
}

const WILDCARDS = ['?', '*'];

function refuse(text: string, cause: string): never {
  throw new InputError('bad-argument', `${quoted(text)} is not a pattern: ${cause}.`);
}

/** For each way to lay rows of these lengths on the board, the points under them. */
function framesFor<P>(
  { layout: { grid, points } }: Diagram<P>,
  lengths: readonly number[],
  text: string,
): number[][] {
  const total = lengths.reduce((sum, length) => sum + length, 0);
  if (total === points.length && (!grid || lengths.length === 1)) return [[...points.keys()]];
  if (!grid) refuse(text, `it has ${counted(total, 'point')}, and the board has ${points.length}`);
  const [width, height] = [lengths[0], lengths.length];
  if (width === 0 || lengths.some((length) => length !== width))
    refuse(text, 'its rows must be equally long, and not empty');
  if (width > grid.width || height > grid.height)
    refuse(text, `it is ${width}×${height}, and the board is ${grid.width}×${grid.height}`);
  const offsets = Array.from({ length: total }, (_, i) => Math.floor(i / width) * grid.width + (i % width));
  return [...points.keys()]
    .filter(
      (corner) => (corner % grid.width) + width <= grid.width && corner + offsets[total - 1] < points.length,
    )
    .map((corner) => offsets.map((offset) => corner + offset));
}

/**
 * A board written as in a position, where `?` stands for anything. On a grid, a smaller rectangle may lie
 * anywhere.
 */
export function readPattern<P>({ diagram, players, title }: Game<P>, text: string): BoardPattern {
  if (!diagram)
    throw new InputError('not-applicable', `${title} has no board on which to look for a pattern.`);
  const letters = diagram.pieces.map(({ letter }) => letter);
  const [board, sideText, ...more] = text
    .trim()
    .replace(/\s*\/\s*/g, '/')
    .split(/\s+/);
  const sideNames = [
    ...players,
    ...players.map((name) => name[0]),
    ...letters.slice(0, letters.length === 2 ? 2 : 0),
  ];
  const sideName = sideText === undefined ? undefined : findSpelling(sideText, sideNames);
  if (more.length > 0 || (sideText !== undefined && sideName === undefined))
    refuse(text, `rows are joined by "/", and only the side to move may follow them`);
  const rows = board.split('/').map((row) => Array.from(row));
  const wanted = rows.flat().flatMap((letter, cell) => {
    if (WILDCARDS.includes(letter)) return [];
    const known = findSpelling(letter, [...letters, '.']);
    if (known === undefined)
      refuse(text, `${quoted(letter)} is not ${listed([...letters, '. (empty)', '? (anything)'], 'or')}`);
    return [{ cell, piece: diagram.pieces.find((piece) => piece.letter === known) }];
  });
  const frames = framesFor(
    diagram,
    rows.map((row) => row.length),
    text,
  );
  return {
    placements: frames.map((points) => wanted.map(({ cell, piece }) => ({ point: points[cell], piece }))),
    side: sideName === undefined ? undefined : ((sideNames.indexOf(sideName) % 2) as Player),
  };
}

export function fitsAny(placements: readonly Placement[], contents: readonly (Piece | undefined)[]): boolean {
  return placements.some((placement) => placement.every(({ point, piece }) => contents[point] === piece));
}

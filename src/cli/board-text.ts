import type { Layout, Piece, Point } from '../core/diagram.ts';
import type { Game } from '../core/game.ts';
import { alignColumns, visibleLength } from './columns.ts';
import { graphLines } from './graph-text.ts';
import { styled, terminalWidth } from './output.ts';

const KEY_GAP = ' '.repeat(6);
const SEGMENTS = { horizontal: '-', vertical: '|' };

function pieceText(piece: Piece | undefined, { segment }: Point): string {
  if (!piece) return segment ? ' ' : styled('dim', '.');
  if (piece.owner === undefined) return styled('bold', segment ? SEGMENTS[segment] : piece.letter);
  return styled(piece.owner === 0 ? 'cyan' : 'magenta', piece.letter);
}

function gridLines(
  { width, height }: NonNullable<Layout['grid']>,
  isSlanted: boolean,
  cells: readonly string[],
): string[] {
  const margin = String(height).length;
  const indent = (row: number): string => ' '.repeat(isSlanted ? row : 0);
  const rows = Array.from({ length: height }, (_, row) => {
    const rank = styled('dim', String(height - row).padStart(margin));
    return `${indent(row)}${rank} ${cells.slice(row * width, (row + 1) * width).join(' ')}`;
  });
  const files = Array.from({ length: width }, (_, column) => String.fromCharCode(97 + column)).join(' ');
  return [...rows, `${indent(height)}${' '.repeat(margin)} ${styled('dim', files)}`];
}

/** A layout with a text on each point. */
function layoutLines(layout: Layout, texts: readonly string[], width?: number): string[] | undefined {
  return layout.grid && layout.style !== 'graph'
    ? gridLines(layout.grid, layout.style === 'hexagons', texts)
    : graphLines(layout, texts, width);
}

/** `beside` is drawn to the right of the board, with texts of this width on its points. */
function positionLines<P>(game: Game<P>, position: P, beside: readonly string[], width?: number): string[] {
  const { diagram } = game;
  const texts = diagram
    ?.contents(position)
    .map((piece, point) => pieceText(piece, diagram.layout.points[point]));
  const board = diagram && layoutLines(diagram.layout, texts!, width);
  if (!board) return game.notation.format(position).split('\n');
  const caption = diagram.caption?.(position);
  const rows = board.map((line, row) => [line, beside[row] ?? '']);
  return [...alignColumns(rows, '', KEY_GAP), ...(caption ? [caption] : [])];
}

/** A position for a terminal: its board, or its notation if the game has no diagram. */
export function boardLines<P>(game: Game<P>, position: P): string[] {
  return positionLines(game, position, []);
}

/** A position's notation, to stand below `boardLines`, unless those already show it. */
export function notationLines<P>(game: Game<P>, position: P): string[] {
  const text = game.notation.format(position);
  const isShown = `\n${boardLines(game, position).join('\n')}`.endsWith(`\n${text}`);
  return isShown ? [] : [text];
}

/** Whether moves are written with the names of points. */
function namesPoints<P>({ diagram, notation }: Game<P>, from: P, to: P | undefined): boolean {
  const point = to === undefined ? undefined : diagram?.gesture(from, to).to;
  return point !== undefined && notation.formatMove(from, to!).includes(diagram!.layout.points[point].name);
}

/** The names of a grid's points, in the shape of the grid. */
function gridKey({ grid, style }: Layout, names: readonly string[]): string[] {
  const rows = Array.from({ length: grid!.height }, (_, row) =>
    names.slice(row * grid!.width, (row + 1) * grid!.width),
  );
  const lines = alignColumns(rows, 'r'.repeat(grid!.width), ' ');
  return lines.map((line, row) => ' '.repeat(style === 'hexagons' ? row : 0) + line);
}

/** The board and beside it the names of its points, for a reader who is about to read or type moves. */
export function keyedBoardLines<P>(game: Game<P>, position: P): string[] {
  if (!namesPoints(game, position, game.moves(position).at(0))) return boardLines(game, position);
  const { layout } = game.diagram!;
  const names = layout.points.map(({ name }) => styled('dim', name));
  const width = Math.max(...names.map(visibleLength));
  // Coordinates already stand in the margins of a grid.
  const isNumbered = layout.points[0].name === '1';
  const isPlainGrid = layout.grid && layout.style !== 'graph';
  const key = isPlainGrid ? (isNumbered ? gridKey(layout, names) : []) : graphLines(layout, names, width);
  const lines = key && positionLines(game, position, key, width);
  return lines?.every((line) => visibleLength(line) <= terminalWidth()) ? lines : boardLines(game, position);
}

// Draws the points and lines of a board with characters, which are twice as tall as they are wide.
import type { Layout, Piece, Point } from '../core/diagram.ts';
import type { Game } from '../core/game.ts';
import { alignColumns, visibleLength } from './columns.ts';
import { styled, terminalWidth } from './output.ts';

const MAX_COLUMNS = 200;
/** A Braille character has two dots across and four down. These are their bits, row by row. */
const [BRAILLE, DOT_BITS] = [0x2800, [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80]];

const ARROWS = '→↘↓↙←↖↑↗';

interface Character {
  readonly column: number;
  readonly row: number;
}

type Canvas = (string | undefined)[][];

function spotsOf(points: readonly Point[], columnsPerUnit: number, rowsPerUnit: number): Character[] {
  const [left, top] = [Math.min(...points.map(({ x }) => x)), Math.min(...points.map(({ y }) => y))];
  return points.map(({ x, y }) => ({
    column: Math.round(columnsPerUnit * (x - left)),
    row: Math.round(rowsPerUnit * (y - top)),
  }));
}

/** The sign that draws a line, if one does. */
function strokeOf(from: Character, to: Character): string | undefined {
  const [across, down] = [to.column - from.column, to.row - from.row];
  if (across === 0 || down === 0) return across === 0 ? '|' : '-';
  return across === 2 * down ? '\\' : across === -2 * down ? '/' : undefined;
}

function drawStrokes(canvas: Canvas, from: Character, to: Character): void {
  const [across, down, stroke] = [to.column - from.column, to.row - from.row, strokeOf(from, to)];
  const length = Math.abs(down || across);
  for (let i = 1; i < length; i++) {
    const [row, column] = [canvas[from.row + (down * i) / length], from.column + (across * i) / length];
    row[column] =
      row[column] === undefined || row[column] === stroke ? stroke : across * down === 0 ? '+' : 'x';
  }
}

/** The line stops short of its ends, so that what stands there is easy to see. */
function drawDots(canvas: Canvas, from: Character, to: Character): void {
  const [across, down] = [2 * (to.column - from.column), 4 * (to.row - from.row)];
  const length = Math.max(Math.abs(across), Math.abs(down));
  for (let i = 3; i <= length - 3; i++) {
    const x = Math.floor(2 * from.column + 1 + (across * i) / length);
    const y = Math.floor(4 * from.row + 2 + (down * i) / length);
    const dots = canvas[y >> 2][x >> 1]?.charCodeAt(0) ?? BRAILLE;
    canvas[y >> 2][x >> 1] = String.fromCharCode(dots | DOT_BITS[2 * (y & 3) + (x & 1)]);
  }
}

/** Marks a one-way line, nearer to its end than to its start. */
function drawArrow(canvas: Canvas, from: Character, to: Character): void {
  const [across, down] = [to.column - from.column, to.row - from.row];
  const eighth = Math.round((4 * Math.atan2(2 * down, across)) / Math.PI);
  const length = Math.max(Math.abs(across) / 2, Math.abs(down));
  const share = Math.max(0.5, Math.round(length - 1.5) / length);
  canvas[Math.round(from.row + share * down)][Math.round(from.column + share * across)] = ARROWS.at(eighth);
}

/** Whether no two texts touch. */
function haveRoom(spots: readonly Character[], width: number): boolean {
  const sorted = spots.toSorted((a, b) => a.row - b.row || a.column - b.column);
  return sorted.every(
    (spot, i) => sorted[i + 1]?.row !== spot.row || sorted[i + 1].column > spot.column + width,
  );
}

/** The smallest drawing in which texts of this width fit. Slanting lines need more room, and no lines less. */
function placed(
  { points, edges }: Layout,
  width: number,
): { spots: Character[]; isDotted: boolean } | undefined {
  for (let scale = edges.length === 0 ? 1 : 2; scale <= 32; scale++) {
    const spots = spotsOf(points, 2 * scale, scale);
    if (spots.some(({ column, row }) => column > MAX_COLUMNS || 2 * row > MAX_COLUMNS)) return undefined;
    const isDotted = edges.some(({ from, to }) => !strokeOf(spots[from], spots[to]));
    if (haveRoom(spots, width) && (!isDotted || scale >= 3)) return { spots, isDotted };
  }
  return undefined;
}

/** A text on each point. Undefined for a board that no terminal can hold. */
export function graphLines(layout: Layout, texts: readonly string[], width = 1): string[] | undefined {
  const { spots, isDotted } = placed(layout, width) ?? {};
  if (!spots) return undefined;
  const canvas: Canvas = Array.from({ length: 1 + Math.max(...spots.map(({ row }) => row)) }, () => []);
  for (const { from, to } of layout.edges)
    (isDotted ? drawDots : drawStrokes)(canvas, spots[from], spots[to]);
  // The dots at the ends of a segment are as far from it as the nearest column of other segments.
  const reach = Math.min(...spots.map(({ column }) => column || Infinity));
  spots.forEach(({ row, column }, point) => {
    if (layout.points[point].segment === 'horizontal')
      canvas[row][column - reach] = canvas[row][column + reach] = '+';
  });
  for (const { from, to, oneWay } of layout.edges) if (oneWay) drawArrow(canvas, spots[from], spots[to]);
  const rows = canvas.map((row) => row.map((stroke) => styled('dim', stroke!)));
  spots.forEach(({ row, column }, point) => {
    for (let i = 0; i < visibleLength(texts[point]); i++) rows[row][column + i] = i === 0 ? texts[point] : '';
  });
  return rows.map((row) => Array.from(row, (cell) => cell ?? ' ').join(''));
}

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
    .map((piece, point) =>
      diagram.layout.unused?.includes(point) ? ' ' : pieceText(piece, diagram.layout.points[point]),
    );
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
  const names = layout.points.map(({ name }, point) =>
    layout.unused?.includes(point) ? ' ' : styled('dim', name),
  );
  const width = Math.max(...names.map(visibleLength));
  // Coordinates already stand in the margins of a grid.
  const isNumbered = layout.points[0].name === '1';
  const isPlainGrid = layout.grid && layout.style !== 'graph';
  const key = isPlainGrid ? (isNumbered ? gridKey(layout, names) : []) : graphLines(layout, names, width);
  const lines = key && positionLines(game, position, key, width);
  return lines?.every((line) => visibleLength(line) <= terminalWidth()) ? lines : boardLines(game, position);
}

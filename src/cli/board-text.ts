// Draws the points and lines of a board with characters, which are twice as tall as they are wide.
import {
  boardContents,
  markLabel,
  type BoardContents,
  type Layout,
  type Piece,
  type PieceLook,
  type Point,
} from '../core/diagram.ts';
import type { Game } from '../core/game.ts';
import { extentOf, hasRows, isNumbered, roleOf } from '../core/places.ts';
import { colourSides } from '../core/record-formats.ts';
import { dominoesOf } from '../pictures/dominoes.ts';
import { alignColumns, printable, visibleLength } from './columns.ts';
import { styled, terminalWidth } from './output.ts';
import { rowLines, WALL_LENGTH } from './row-lines.ts';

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

const MARK_SIGNS = '*^~!?&%$';

function markSign(index: number): string {
  return styled('yellow', MARK_SIGNS[index % MARK_SIGNS.length]);
}

/** A crossing carries on a wall that runs straight through it. */
function wallText(layout: Layout, contents: BoardContents['contents'], point: number): string {
  const role = roleOf(layout, point);
  if (role !== 'crossing') return role === 'vertical' ? '|' : '-'.repeat(WALL_LENGTH);
  const [across, down] = [1, extentOf(layout.places!)[0]].map(
    (stride) => contents[point - stride] !== undefined && contents[point + stride] !== undefined,
  );
  return across === down ? '+' : across ? '-' : '|';
}

function pieceText({ owner }: Piece, text: string): string {
  return styled(owner === undefined ? 'bold' : owner === 0 ? 'cyan' : 'magenta', text);
}

/** The signs of each player's men and kings in draughts. */
const DISCS: Partial<Record<PieceLook['shape'], string>> = { disc: '●○', crowned: '♚♔' };

/** For each cell of a domino, a sign that points away from its other half. */
function dominoSigns(layout: Layout, shown: BoardContents): Map<number, string> {
  const pairs = dominoesOf(layout, shown).filter(({ length }) => length === 2);
  return new Map(
    pairs.flatMap((cells) =>
      cells.map(
        (cell, half) => [cell, (cells[1] - cells[0] === layout.grid!.width ? '^v' : '<>')[half]] as const,
      ),
    ),
  );
}

function signOf({ look, owner, letter }: Piece, players: readonly string[]): string {
  const discs = look && owner !== undefined ? DISCS[look.shape] : undefined;
  return discs?.[Number(owner === colourSides(players).W)] ?? letter;
}

/** A stack is its letters from the top down. The signs of marks follow, or stand for an empty point. */
function pointText(
  layout: Layout,
  { contents, beneath, marks = [] }: BoardContents,
  point: number,
  signFor: (piece: Piece) => string,
): string {
  const signs = marks.map(({ points }, index) => (points.includes(point) ? markSign(index) : '')).join('');
  const piece = contents[point];
  const { segment } = layout.points[point];
  const isCell = roleOf(layout, point) === 'cell';
  if (layout.unused?.includes(point)) return ' ';
  if (!piece) return signs || (segment || !isCell ? ' ' : styled('dim', '.'));
  if (!isCell) return pieceText(piece, wallText(layout, contents, point)) + signs;
  if (segment && piece.owner === undefined) return pieceText(piece, SEGMENTS[segment]) + signs;
  return [piece, ...(beneath?.[point] ?? [])].map((each) => pieceText(each, signFor(each))).join('') + signs;
}

function isDrawnInRows(layout: Layout): boolean {
  return hasRows(layout) && layout.style !== 'graph';
}

/** `beside` is drawn to the right of the board, with texts of this width on its points. */
function positionLines<P>(game: Game<P>, position: P, beside: readonly string[], width = 1): string[] {
  const { diagram, players } = game;
  const written = (): string[] => game.notation.format(position).split('\n');
  if (!diagram) return written();
  const { layout } = diagram;
  const shown = boardContents(diagram, position);
  const halves = dominoSigns(layout, shown);
  // Signs stand for letters only where they tell all the kinds apart.
  const hasSigns =
    new Set(diagram.pieces.map((piece) => signOf(piece, players))).size === diagram.pieces.length;
  const texts = layout.points.map((_, point) => {
    const text = pointText(
      layout,
      shown,
      point,
      (piece) => halves.get(point) ?? (hasSigns ? signOf(piece, players) : piece.letter),
    );
    return shown.decisive?.includes(point) ? styled('inverse', text) : text;
  });
  const board = isDrawnInRows(layout)
    ? rowLines(layout, texts, 'board')
    : graphLines(layout, texts, Math.max(width, ...texts.map(visibleLength)));
  if (!board) return written();
  const legend = (shown.marks ?? []).flatMap((mark, index) =>
    mark.points.length > 0 ? [`${markSign(index)} ${printable(markLabel(mark, players))}`] : [],
  );
  const caption = diagram.caption?.(position);
  const rows = Array.from({ length: Math.max(board.length, beside.length) }, (_, row) => [
    board[row] ?? '',
    beside[row] ?? '',
  ]);
  return [...alignColumns(rows, '', KEY_GAP), ...legend, ...(caption ? [caption] : [])];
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

/** The board and beside it the names of its points, for a reader who is about to read or type moves. */
export function keyedBoardLines<P>(game: Game<P>, position: P): string[] {
  if (!namesPoints(game, position, game.moves(position).at(0))) return boardLines(game, position);
  const { layout } = game.diagram!;
  const names = layout.points.map(({ name }, point) =>
    layout.unused?.includes(point) ? ' ' : styled('dim', name),
  );
  const width = Math.max(...names.map(visibleLength));
  // Coordinates already stand in the margins of a grid.
  const key = isDrawnInRows(layout)
    ? isNumbered(layout)
      ? rowLines(layout, names, 'key')
      : []
    : graphLines(layout, names, width);
  const lines = key && positionLines(game, position, key, width);
  return lines?.every((line) => visibleLength(line) <= terminalWidth()) ? lines : boardLines(game, position);
}

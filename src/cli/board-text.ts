import type { Diagram, Layout, Piece } from '../core/diagram.ts';
import type { Game } from '../core/game.ts';
import { styled } from './output.ts';

function pieceText(piece: Piece | undefined): string {
  if (!piece) return styled('dim', '.');
  return styled(piece.owner === undefined ? 'bold' : piece.owner === 0 ? 'cyan' : 'magenta', piece.letter);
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

/** Draws a graph on a canvas of characters, which are twice as tall as they are wide. */
function graphLines({ points, edges }: Layout, cells: readonly string[]): string[] {
  const [left, top] = [Math.min(...points.map(({ x }) => x)), Math.min(...points.map(({ y }) => y))];
  const spots = points.map(({ x, y }) => ({
    column: Math.round(4 * (x - left)),
    row: Math.round(2 * (y - top)),
  }));
  const canvas = Array.from({ length: 1 + Math.max(...spots.map(({ row }) => row)) }, (): string[] => []);
  for (const { from, to } of edges) {
    const [across, down] = [spots[to].column - spots[from].column, spots[to].row - spots[from].row];
    const isFlat = Math.abs(across) > 4 * Math.abs(down);
    const stroke = isFlat ? '-' : Math.abs(across) < Math.abs(down) ? '|' : across * down > 0 ? '\\' : '/';
    const length = Math.abs(isFlat ? across : down);
    for (let i = 1; i < length; i++) {
      const row = canvas[Math.round(spots[from].row + (down * i) / length)];
      row[Math.round(spots[from].column + (across * i) / length)] = styled('dim', stroke);
    }
  }
  spots.forEach(({ row, column }, point) => (canvas[row][column] = cells[point]));
  return canvas.map((row) => Array.from(row, (cell) => cell ?? ' ').join(''));
}

/** A layout with one character on each point. */
export function layoutLines(layout: Layout, cells: readonly string[]): string[] {
  return layout.grid ? gridLines(layout.grid, layout.style === 'hexagons', cells) : graphLines(layout, cells);
}

function diagramLines<P>(diagram: Diagram<P>, position: P): string[] {
  const caption = diagram.caption?.(position);
  return [
    ...layoutLines(diagram.layout, diagram.contents(position).map(pieceText)),
    ...(caption ? [caption] : []),
  ];
}

/** A position for a terminal: its board, or its notation if the game has no diagram. */
export function boardLines<P>(game: Game<P>, position: P): string[] {
  return game.diagram ? diagramLines(game.diagram, position) : game.notation.format(position).split('\n');
}

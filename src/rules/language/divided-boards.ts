// Grids that are divided: into blocks of cells, or by gaps between all their cells.
import type { Layout } from '../../core/diagram.ts';
import { blocksOf, coordinatesOf, roleOf, type PointRole } from '../../core/places.ts';
import { cellAt, pointsWhere, type Board } from './board.ts';
import { gridBoard } from './lattice-boards.ts';

/** The sides of a block must divide those of the grid. */
export function withBlocks(board: Board, width: number, height: number): Board {
  const layout = { ...board.layout, blocks: { width, height } };
  const blocks = blocksOf(layout);
  const blockOf = new Map(blocks.flatMap((block) => block.map((cell) => [cell, block] as const)));
  return {
    ...board,
    phrase: `${board.phrase}, in blocks of ${width}×${height}`,
    layout,
    blocks,
    symmetries: board.symmetries!.filter((image) =>
      blocks.every((block) =>
        block.every((cell) => blockOf.get(image[cell]) === blockOf.get(image[block[0]])),
      ),
    ),
  };
}

/**
 * The gaps between a grid's cells, and their crossings, are points too. All lie on one grid of double size:
 *
 *    a2   a2e   b2
 *    a1n  a1ne  b1n
 *    a1   a1e   b1
 */
export function withGaps(board: Board): Board {
  const { width, height, places: cells } = board.lattice!;
  const fine = gridBoard(2 * width - 1, 2 * height - 1);
  const { places } = fine.lattice!;
  const names = coordinatesOf(places, true);
  const points = places.map(([column, row], point) => ({ name: names[point], x: column / 2, y: row / 2 }));
  const layout: Layout = { style: 'cells', points, edges: [], places, between: true };
  const pointOf = (cell: number): number => cellAt(fine.lattice!, 2 * cells[cell][0], 2 * cells[cell][1])!;
  const playing = (...roles: PointRole[]): number[] =>
    pointsWhere(places, (_, point) => roles.includes(roleOf(layout, point)));
  return {
    ...fine,
    phrase: `${board.phrase} with gaps between its cells, where one step is half a cell`,
    layout,
    regions: {
      ...Object.fromEntries(
        Object.entries(board.regions).map(([name, region]) => [name, region.map(pointOf)]),
      ),
      cells: playing('cell'),
      gaps: playing('vertical', 'horizontal'),
      'vertical-gaps': playing('vertical'),
      'horizontal-gaps': playing('horizontal'),
      crossings: playing('crossing'),
    },
  };
}

// Where annealing starts. Each start is an order in which to offer the points; those that are safe are taken.
// Random orders give penults of middling size, and local changes do not find the regular shapes at the extremes.
import type { Layout } from '../../../core/diagram.ts';
import type { Random } from '../../../analysis/random.ts';

type Grid = NonNullable<Layout['grid']>;

/** Mostly 3, which leaves two empty points between teeth. */
function pitch(random: Random): number {
  return random.chance(0.9) ? 3 : random.pick([2, 4]);
}

/**
 * Two combs whose teeth interlock, which guard many points with few tokens. The spine of each is an edge of
 * the board, or a line of tokens along it.
 *
 *     # # # # # # . .
 *     . . . . . # . .
 *     . . # . . # . .
 *     . . # . . . . .
 *     . . # # # # # #
 */
function combs({ width, height }: Grid, random: Random): number[] {
  const isUpright = random.chance(0.5);
  const [across, along] = isUpright ? [width, height] : [height, width];
  const points: number[] = [];
  const offer = (x: number, y: number, isTurned: boolean): void => {
    const [column, row] = [x, isTurned ? along - 1 - y : y];
    points.push(isUpright ? row * width + column : column * width + row);
  };
  for (const isTurned of [false, true].filter(() => random.chance(0.5)))
    for (let x = 0; x < across - 2; x++) offer(isTurned ? across - 1 - x : x, 0, isTurned);
  const length = along - 2 - random.below(2);
  let isTurned = random.chance(0.5);
  for (let x = random.below(3); x < across; x += pitch(random), isTurned = !isTurned)
    for (let y = 0; y < length; y++) offer(x, y, isTurned);
  return points;
}

/** All points, with those near the two diagonals last. Empty points there serve two directions at once. */
function wedges({ width, height }: Grid, random: Random): number[] {
  const roughness = random.fraction() / Math.max(width, height);
  const clearances = Array.from({ length: width * height }, (_, point) => {
    const [x, y] = [((point % width) + 0.5) / width, (Math.floor(point / width) + 0.5) / height];
    return Math.min(Math.abs(x - y), Math.abs(x + y - 1)) + 2 * roughness * random.fraction();
  });
  return [...clearances.keys()].sort((a, b) => clearances[b] - clearances[a]);
}

/** A solid block in a corner, nearly as large as the board. It uses up every line that crosses it. */
function block({ width, height }: Grid, random: Random): number[] {
  const [columns, rows] = [width - 1 - random.below(4), height - 1 - random.below(4)];
  return Array.from({ length: width * height }, (_, point) => point).filter(
    (point) => point % width < columns && point < rows * width,
  );
}

/** The points to offer first, in search of a small penult or a large one. */
export function startFor(aim: 'small' | 'large', { grid }: Layout, random: Random): number[] {
  if (!grid || random.chance(0.1)) return [];
  if (random.chance(0.15)) return block(grid, random);
  return (aim === 'small' ? combs : wedges)(grid, random);
}

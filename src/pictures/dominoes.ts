// A position says only which cells are covered. Where the moves that covered them are not known, any pairing shows the same
// position, and one is sought that the players could have laid by turns.
import type { BoardContents, Layout } from '../core/diagram.ts';
import { paint } from './colours.ts';
import type { BoardGeometry } from './geometry.ts';
import { box, circle, line } from './svg.ts';

const MAX_TRIES = 20_000;

/** The cells of each domino, the upper or left one first. A cell that no pairing covers stands alone. */
export function dominoesOf({ grid }: Layout, { contents, laid = [] }: BoardContents): number[][] {
  const cells = [...contents.keys()].filter((point) => contents[point]?.look?.shape === 'domino');
  if (!grid || cells.length === 0) return cells.map((cell) => [cell]);
  const open = new Set(cells);
  const partnersOf = (cell: number): number[] => [
    cell + grid.width,
    ...((cell + 1) % grid.width ? [cell + 1] : []),
  ];
  const pairs = laid
    .filter(
      ([first, second, third]) =>
        third === undefined &&
        open.has(first) &&
        partnersOf(first).includes(second) &&
        open.delete(second) &&
        open.delete(first),
    )
    .map((pair) => [...pair]);
  let [best, leastGap, tries] = [[...pairs, ...[...open].map((cell) => [cell])], Infinity, 0];
  function pairUp(): void {
    const first = cells.find((cell) => open.has(cell));
    if (first === undefined) {
      const upright = pairs.filter(([a, b]) => b - a === grid!.width).length;
      const gap = Math.abs(upright - Math.ceil(pairs.length / 2));
      if (gap < leastGap) [best, leastGap] = [[...pairs], gap];
      return;
    }
    open.delete(first);
    for (const second of partnersOf(first)) {
      if (leastGap === 0 || tries++ > MAX_TRIES || !open.delete(second)) continue;
      pairs.push([first, second]);
      pairUp();
      pairs.pop();
      open.add(second);
    }
    open.add(first);
  }
  pairUp();
  return best;
}

/** Upright dominoes are dark, and those that lie across are pale. */
export function dominoesMarkup(
  layout: Layout,
  { centres, pitch }: BoardGeometry,
  shown: BoardContents,
): string[] {
  return dominoesOf(layout, shown).map((cells) => {
    const [first, last] = [centres[cells[0]], centres[cells.at(-1)!]];
    const [across, down] = [Math.abs(last.x - first.x), Math.abs(last.y - first.y)];
    const middle = { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
    const [body, ink] = down > 0 ? (['black', 'white'] as const) : (['white', 'black'] as const);
    const ends = [-0.28, 0.28].map((aside) => ({ x: middle.x + aside * down, y: middle.y + aside * across }));
    return [
      box(middle, across + 0.8 * pitch, down + 0.8 * pitch, {
        rx: 0.12 * pitch,
        ...paint(body, 'black', 1.5),
      }),
      line(ends[0], ends[1], paint(undefined, ink, 1.5)),
      ...cells.map((cell) => circle(centres[cell], 0.07 * pitch, paint(ink))),
    ].join('');
  });
}

import type { Layout } from '../core/diagram.ts';
import { findSpelling } from '../core/spelling.ts';

/** The point with this name or, on a grid, with these coordinates: `a1` is at the bottom left. */
export function findPoint({ points, grid }: Layout, text: string): number | undefined {
  const [, letter, digits] = /^([a-z]?)(\d+)$/.exec(text.trim().toLowerCase()) ?? [];
  if (!grid) {
    const names = points.map(({ name }) => name);
    const name = findSpelling(text, names);
    return name === undefined ? undefined : names.indexOf(name);
  }
  const number = Number(digits);
  if (!letter) return number >= 1 && number <= points.length ? number - 1 : undefined;
  const column = letter.charCodeAt(0) - 'a'.charCodeAt(0);
  return column < grid.width && number >= 1 && number <= grid.height
    ? (grid.height - number) * grid.width + column
    : undefined;
}

/** A sentence that says what the points are called. */
export function describePointNames({ points, grid }: Layout): string {
  if (grid)
    return `The points are 1 to ${points.length}, or a1 to ${String.fromCharCode(96 + grid.width)}${grid.height}.`;
  const names = points.map(({ name }) => name);
  return `The points are ${(names.length > 30 ? [...names.slice(0, 8), '...', names.at(-1)] : names).join(', ')}.`;
}

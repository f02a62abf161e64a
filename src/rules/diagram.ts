import type { Layout, Permutation } from '../core/diagram.ts';
import {
  columnLetter,
  coordinatesOf,
  extentOf,
  placesOf,
  pointWithCoordinates,
  roleOf,
} from '../core/places.ts';
import type { Symmetry } from '../core/game.ts';
import { findSpelling } from '../text/spelling.ts';

/** A player's letter is the initial of the name, unless that is no letter or both have the same. */
export function playerLetters(players: readonly [string, string]): string[] {
  const initials = players.map((name) => name.charAt(0).toUpperCase());
  return initials[0] !== initials[1] && initials.every((letter) => /^\p{L}$/u.test(letter))
    ? initials
    : ['X', 'O'];
}

/** The point with this name or, on a board with rows, with this number or these coordinates. */
export function findPoint(layout: Layout, text: string): number | undefined {
  const { points, between = false, naming } = layout;
  const places = placesOf(layout);
  if (!places) {
    const names = points.map(({ name }) => name);
    const name = findSpelling(text, names);
    return name === undefined ? undefined : names.indexOf(name);
  }
  const isNumber = /^\d+$/.test(text.trim());
  if (isNumber ? naming === 'in-play' || naming === 'pits' : naming === 'from-top' || naming === 'go') {
    const name = text.trim().toLowerCase().replace(/^0+/, '');
    const point = points.findIndex((one) => one.name === name);
    return point < 0 ? undefined : point;
  }
  if (between || !isNumber) return pointWithCoordinates(places, between, text);
  const number = Number(text);
  return number >= 1 && number <= points.length ? number - 1 : undefined;
}

/** The two gaps and the crossing of a wall two cells long: `e3h` lies above e3 and f3, and `e3v` to the right of e3 and e4. */
export function findWall(layout: Layout, text: string): number[] | undefined {
  const [, cell, lie] = /^([a-z]\d+)([hv])$/.exec(text.trim().toLowerCase()) ?? [];
  const crossing = layout.between && cell ? findPoint(layout, `${cell}ne`) : undefined;
  if (crossing === undefined) return undefined;
  const stride = lie === 'h' ? 1 : extentOf(layout.places!)[0];
  return [crossing - stride, crossing, crossing + stride];
}

/** The inverse of `findWall`. Undefined where the points are no such wall. */
export function wallName(layout: Layout, points: readonly number[]): string | undefined {
  const crossing = points.find((point) => roleOf(layout, point) === 'crossing');
  if (crossing === undefined || points.length !== 3) return undefined;
  return ['h', 'v']
    .map((lie) => layout.points[crossing].name.replace(/ne$/, lie))
    .find((name) => findWall(layout, name)!.every((point) => points.includes(point)));
}

/** A sentence that says what the points are called. */
export function describePointNames({ points, grid, places, between, naming, unused = [] }: Layout): string {
  if (naming === 'in-play') return `The points are 1 to ${points.length - unused.length}.`;
  if (naming === 'pits') return `The pits are 1 to ${grid!.width}, from the player's left.`;
  if (naming === 'columns') return `The columns are 1 to ${grid!.width}.`;
  if (naming === 'from-top') return `The points are a1 at the top left to ${points.at(-1)!.name}.`;
  if (naming === 'go')
    return `The points are a1 to ${points[grid!.width - 1].name}, and no column is called i.`;
  if (grid)
    return `The points are 1 to ${points.length}, or a1 to ${columnLetter(grid.width - 1)}${grid.height}.`;
  if (places) {
    const coordinates = coordinatesOf(places, between);
    const topLayer = places.at(-1)![2];
    const last = coordinates[places.findLastIndex(([, row, layer]) => row === 0 && layer === topLayer)];
    if (between)
      return `The cells are a1 to ${last}. The gap above a1 is a1n, the one to its right is a1e, and their crossing is a1ne. A wall through it is a1h or a1v.`;
    return topLayer > 0
      ? `The points are 1 to ${points.length}, or Aa1 to ${last}: a layer, a column and a row.`
      : `The points are 1 to ${points.length}, or coordinates from a1 at the bottom left to ${last} at the top.`;
  }
  const names = points.map(({ name }) => name);
  return `The points are ${(names.length > 30 ? [...names.slice(0, 8), '...', names.at(-1)] : names).join(', ')}.`;
}

/** Drawings are typed with rounded coordinates. */
const TOLERANCE = 0.03;

export function kindOfSymmetry({ points }: Layout, permutation: Permutation): Symmetry<unknown>['kind'] {
  const middle = (axis: 'x' | 'y'): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const [middleX, middleY] = [middle('x'), middle('y')];
  const vectors = points.map(({ x, y }) => ({ x: x - middleX, y: y - middleY }));
  const spread = vectors.reduce((sum, { x, y }) => sum + x * x + y * y, 0);
  // As complex numbers, a rotation is z ↦ uz and a reflection z ↦ u·conj(z). The sum below has the
  // length of `spread` exactly when one such u fits every point.
  const fits = (sense: number): boolean => {
    let [real, imaginary] = [0, 0];
    vectors.forEach(({ x, y }, point) => {
      const image = vectors[permutation[point]];
      real += image.x * x + sense * image.y * y;
      imaginary += image.y * x - sense * image.x * y;
    });
    return Math.hypot(real, imaginary) >= spread * (1 - TOLERANCE ** 2);
  };
  return fits(1) ? 'rotation' : fits(-1) ? 'reflection' : 'other';
}

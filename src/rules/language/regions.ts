// The words for places and directions on a board.
import type { Pattern } from '../../core/placement.ts';
import { roleOf } from '../../core/places.ts';
import { didYouMean, plainSpelling } from '../../text/spelling.ts';
import { quoted } from '../../text/words.ts';
import { describePointNames, findPoint } from '../diagram.ts';
import { pointsWhere, type Board } from './board.ts';
import { itemsAt, RulesFault, type Path } from './fault.ts';
import type { DirectionsField, PatternField, RegionField, RowsField } from './schema.ts';
import { ascending, pointsAhead, upTo } from '../../program/geometry.ts';
import { directionsAt } from './views.ts';

export function pointAt(
  { layout }: Board,
  name: string | number,
  path: Path,
  otherWords: readonly string[] = [],
): number {
  const text = String(name).trim();
  const point = findPoint(layout, text);
  if (point !== undefined) return point;
  const names = [
    ...otherWords,
    ...(layout.grid || layout.places ? [] : layout.points.map((other) => other.name)),
  ];
  throw new RulesFault(
    path,
    `unknown point ${quoted(text)}.${didYouMean(text, names) || ` ${describePointNames(layout)}`}`,
  );
}

/**
 * Coordinates span a rectangle, or a box through the layers. From one cell to another it holds no gaps. Numbers and names
 * span the points listed between them.
 */
function spanAt(
  board: Board,
  { from, to }: { from: string | number; to: string | number },
  path: Path,
): number[] {
  const ends = [pointAt(board, from, [...path, 'from']), pointAt(board, to, [...path, 'to'])];
  const isBetween = (part: (point: number) => number, point: number): boolean =>
    (part(point) - part(ends[0])) * (part(point) - part(ends[1])) <= 0;
  const { lattice, layout } = board;
  const parts =
    lattice && typeof from === 'string'
      ? upTo(3).map((axis) => (point: number) => lattice.places[point][axis])
      : [Number];
  const isCell = (point: number): boolean => roleOf(layout, point) === 'cell';
  return upTo(layout.points.length).filter(
    (point) => parts.every((part) => isBetween(part, point)) && (isCell(point) || !ends.every(isCell)),
  );
}

/** The cells that meet all that the field says of rows, columns and layers. */
function rowsAt({ lattice, layout, view }: Board, field: RowsField, path: Path): number[] {
  const [key] = Object.keys(field);
  if (key === undefined) throw new RulesFault(path, 'a region cannot be {}. For no point at all, say none.');
  const { column, row, layer, rank, 'home-rows': home, 'far-rows': far } = field;
  if (layer !== undefined && (lattice?.layers ?? 1) === 1)
    throw new RulesFault([...path, 'layer'], 'layer needs a board with layers.', true);
  if (!lattice) throw new RulesFault([...path, key], `${key} needs a grid.`, true);
  if (!view && (rank ?? home ?? far) !== undefined)
    throw new RulesFault([...path, key], `${key} depends on a player, and here there is none.`, true);
  const { width, height, layers, places } = lattice;
  const numberOf = (steps: number): number => 1 + (layout.between ? steps / 2 : steps);
  const ranks = view?.ranks ?? [];
  const depth = Math.max(0, ...ranks);
  for (const [name, number, last] of [
    ['column', column, numberOf(width - 1)],
    ['row', row, numberOf(height - 1)],
    ['layer', layer, layers],
    ['rank', rank, depth],
  ] as const)
    if (number !== undefined && number > last)
      throw new RulesFault([...path, name], `${name} must be at most ${last}, not ${number}.`);
  return pointsWhere(
    places,
    ([across, down, rise], cell) =>
      roleOf(layout, cell) === 'cell' &&
      (column === undefined || numberOf(across) === column) &&
      (row === undefined || numberOf(height - 1 - down) === row) &&
      (layer === undefined || rise + 1 === layer) &&
      (rank === undefined || ranks[cell] === rank) &&
      (home === undefined || ranks[cell] <= home) &&
      (far === undefined || ranks[cell] > depth - far),
  );
}

export function regionAt(board: Board, field: RegionField | undefined, path: Path): number[] {
  const all = upTo(board.layout.points.length);
  if (typeof field === 'object' && 'not' in field) {
    const excluded = new Set(regionAt(board, field.not, [...path, 'not']));
    return regionAt(board, field.in ?? 'all', [...path, 'in']).filter((point) => !excluded.has(point));
  }
  const regions: Board['regions'] = { all, none: [], ...board.regions };
  const points = itemsAt(field, path).flatMap(([item, at]) => {
    if (typeof item === 'object') return 'from' in item ? spanAt(board, item, at) : rowsAt(board, item, at);
    const word = plainSpelling(String(item));
    const isRegion = Object.hasOwn(regions, word) && findPoint(board.layout, word) === undefined;
    if (isRegion) return regions[word];
    return board.expressions?.points(String(item), at) ?? [pointAt(board, item, at, Object.keys(regions))];
  });
  return ascending(points);
}

export function patternAt(board: Board, field: PatternField, path: Path): Pattern {
  const [own, enemy, empty] = (['own', 'enemy', 'empty'] as const).map((key) =>
    regionAt(board, field[key], [...path, key]),
  );
  const all = [...own, ...enemy, ...empty];
  if (all.length === 0)
    throw new RulesFault(path, 'a pattern needs at least one point under own, enemy or empty.');
  const twice = all.find((point, i) => all.indexOf(point) < i);
  if (twice !== undefined)
    throw new RulesFault(path, `the pattern asks two things of point ${board.layout.points[twice].name}.`);
  return { own, enemy, empty };
}

/** A pattern's points that are not in play are ignored. One that asks for pieces, and only there, never holds. */
export function patternsInPlay(inPlay: ReadonlySet<number>, patterns: readonly Pattern[]): Pattern[] {
  const kept = (points: readonly number[]): number[] => points.filter((point) => inPlay.has(point));
  return patterns
    .filter(({ own, enemy }) => own.length + enemy.length === 0 || kept([...own, ...enemy]).length > 0)
    .map(({ own, enemy, empty }) => ({ own: kept(own), enemy: kept(enemy), empty: kept(empty) }));
}

/** For each point, the points that lie ahead of it in each of the directions, nearest first, whether in play or not. */
export function raysAt(board: Board, field: DirectionsField, path: Path): number[][][] {
  const all = upTo(board.layout.points.length);
  const directions = directionsAt(board, new Set(all), field, path);
  return all.map((point) =>
    directions.map((next) => pointsAhead(next, point)).filter((ray) => ray.length > 0),
  );
}

// The patterns that a line, a square or a shape stands for.
import type { Pattern } from '../../core/placement.ts';
import { formatCount, quoted } from '../../text/words.ts';
import { MAX_PATTERNS } from '../../program/limits.ts';
import { ANYTHING, distinctPatterns } from '../../program/patterns.ts';
import { cellFrom, orientations, type Board, type Lattice, type Vector } from './board.ts';
import { itemsAt, RulesFault, type Path } from './fault.ts';
import { ascending, upTo } from '../../program/geometry.ts';
import { patternAt, patternsInPlay, raysAt, regionAt } from './regions.ts';
import type { GoalField } from './schema.ts';

/** Cells relative to each other, with what each must hold. */
type Shape = readonly { readonly at: Vector; readonly holds: keyof Pattern }[];

const SHAPE_LETTERS: Record<string, keyof Pattern | undefined> = {
  X: 'own',
  '#': 'own',
  O: 'enemy',
  '.': 'empty',
  '?': undefined,
};

const SQUARE_PHRASES = {
  smallest: 'a 2×2 square',
  upright: 'the corners of an upright square',
  any: 'the corners of a square, upright or tilted',
};

const owning = (points: readonly number[]): Pattern => ({ ...ANYTHING, own: ascending(points) });

function squareLattice({ lattice, layout }: Board, path: Path): Lattice {
  if (lattice && layout.style !== 'hexagons') return lattice;
  throw new RulesFault(
    path,
    `${path.at(-1)} needs a grid. On this board, list the points under pattern.`,
    true,
  );
}

/** The shape at every place where it fits within a layer. */
function placements(lattice: Lattice, shape: Shape): Pattern[] {
  const [originColumn, originRow] = shape[0].at;
  return lattice.places.flatMap((_, cell) => {
    const pattern: Record<keyof Pattern, number[]> = { own: [], enemy: [], empty: [] };
    for (const { at, holds } of shape) {
      const point = cellFrom(lattice, cell, [at[0] - originColumn, at[1] - originRow]);
      if (point === undefined) return [];
      pattern[holds].push(point);
    }
    return [pattern];
  });
}

function squares(board: Board, kind: keyof typeof SQUARE_PHRASES, path: Path): Pattern[] {
  if (board.boxes && kind === 'smallest') return board.boxes.map(owning);
  const lattice = squareLattice(board, path);
  const reach = kind === 'smallest' ? 1 : Math.min(lattice.width, lattice.height) - 1;
  const sides = upTo(reach).flatMap((a) => upTo(kind === 'any' ? reach : 1).map((b) => [a + 1, b]));
  return sides.flatMap(([a, b]) => {
    // prettier-ignore
    const corners: Vector[] = [[0, 0], [a, b], [a - b, a + b], [-b, a]];
    return placements(
      lattice,
      corners.map((at) => ({ at, holds: 'own' })),
    );
  });
}

export function pictured(board: Board, rows: readonly string[], path: Path, upright = false): Pattern[] {
  const lattice = squareLattice(board, path);
  const shape = rows.flatMap((text, row) =>
    Array.from(text.replace(/\s/g, '').toUpperCase()).flatMap((letter, column): Shape => {
      if (!Object.hasOwn(SHAPE_LETTERS, letter)) {
        throw new RulesFault(
          [...path, row],
          `a shape is drawn with X (own), O (enemy), . (empty) and ? (anything), not ${quoted(letter)}.`,
        );
      }
      const holds = SHAPE_LETTERS[letter];
      return holds ? [{ at: [column, row], holds }] : [];
    }),
  );
  if (shape.length === 0) throw new RulesFault(path, 'the shape asks nothing of any cell.');
  return upTo(upright ? 1 : 8).flatMap((turn) =>
    placements(
      lattice,
      shape.map(({ at, holds }) => ({ at: orientations(at)[turn], holds })),
    ),
  );
}

/** On a plain grid lines and enclosures take in the diagonals, and run through any layers. Elsewhere they follow what is drawn. */
export function lineDirections({ lattice, layout }: Board): string {
  return (lattice?.layers ?? 1) > 1 ? 'spatial-king' : layout.style === 'cells' ? 'king' : 'edges';
}

function raysOf(board: Board, field: GoalField, path: Path): number[][][] {
  return raysAt(board, field.along ?? lineDirections(board), [...path, 'along']);
}

/** A full line runs from edge to edge: on a lattice, through all its columns, all its rows or all its layers. */
function fullLines(board: Board, rays: number[][][]): Pattern[] {
  const lines = rays.flatMap((list, from) => list.map((ray) => [from, ...ray]));
  const { lattice } = board;
  if (!lattice)
    return lines
      .filter((line) =>
        board.lines.some(
          ({ points }) => points.length === line.length && line.every((point) => points.includes(point)),
        ),
      )
      .map(owning);
  const crosses = (line: number[]): boolean => {
    const [first, last] = [line[0], line[line.length - 1]].map((point) => lattice.places[point]);
    return [lattice.width, lattice.height, lattice.layers].some(
      (count, axis) => count > 1 && Math.abs(first[axis] - last[axis]) === count - 1,
    );
  };
  return lines.filter(crosses).map(owning);
}

function lines(board: Board, length: number | 'full', rays: number[][][]): Pattern[] {
  if (length === 'full') return fullLines(board, rays);
  if (length === 1) return rays.map((_, point) => owning([point]));
  return rays.flatMap((list, from) =>
    list.filter((ray) => ray.length >= length - 1).map((ray) => owning([from, ...ray.slice(0, length - 1)])),
  );
}

export const FORMATIONS = ['line', 'square', 'shape', 'pattern', 'enclosed'] as const;
type Formation = (typeof FORMATIONS)[number];

function formation(
  board: Board,
  kind: Formation,
  field: GoalField,
  path: Path,
): { phrase: string; patterns: Pattern[] } {
  const at = [...path, kind];
  switch (kind) {
    case 'line':
      return {
        phrase: field.line === 'full' ? 'a full line' : `${field.line} in a line`,
        patterns: lines(board, field.line!, raysOf(board, field, path)),
      };
    case 'square':
      return {
        phrase: board.boxes ? 'a box' : SQUARE_PHRASES[field.square!],
        patterns: squares(board, field.square!, at),
      };
    case 'shape':
      return { phrase: `the shape ${field.shape!.join('/')}`, patterns: pictured(board, field.shape!, at) };
    case 'pattern':
      return {
        phrase: 'a listed pattern',
        patterns: itemsAt(field.pattern, at).map(([item, itemPath]) => patternAt(board, item, itemPath)),
      };
    case 'enclosed': {
      const rays = raysOf(board, field, path);
      const enclosure = (point: number): Pattern => ({
        own: [point],
        enemy: ascending(rays[point].map(([next]) => next)),
        empty: [],
      });
      return {
        phrase: 'a token enclosed by enemies',
        patterns: regionAt(board, field.enclosed, at).map(enclosure),
      };
    }
  }
}

/**
 * A line or a shape lies only where all its points are in play. `budget` is how many more patterns this part of the file may
 * have.
 */
export function formationAt(
  { board, inPlay }: { board: Board; inPlay: ReadonlySet<number> },
  kind: Formation,
  field: GoalField,
  path: Path,
  budget: { patterns: number },
): { phrase: string; patterns: Pattern[] } {
  const { phrase, patterns } = formation(board, kind, field, path);
  if ((budget.patterns -= patterns.length) < 0)
    throw new RulesFault(path, `the goals come to more than ${formatCount(MAX_PATTERNS)} patterns.`);
  const fits = ({ own, enemy, empty }: Pattern): boolean =>
    kind === 'pattern' ||
    (kind === 'enclosed' ? own : [...own, ...enemy, ...empty]).every((point) => inPlay.has(point));
  const isWhole = inPlay.size === board.layout.points.length;
  return {
    phrase,
    patterns: distinctPatterns(isWhole ? patterns : patternsInPlay(inPlay, patterns.filter(fits))),
  };
}

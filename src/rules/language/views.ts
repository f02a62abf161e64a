// The board as one player sees it, and its directions as maps from point to point.
import { roleOf } from '../../core/places.ts';
import { didYouMean, plainSpelling } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { OFF, WALL, upTo, type Direction } from '../../program/geometry.ts';
import { cellFrom, pointsWhere, type Board, type Line, type Vector } from './board.ts';
import { wordsIn } from '../expressions/syntax.ts';
import { RulesFault, itemsAt, type Path } from './fault.ts';
import { slopesOf } from './layered-boards.ts';
import type { DirectionsField } from './schema.ts';

type Points = ReadonlySet<number>;

/** The way forward for a player who sits at each side. */
// prettier-ignore
export const SEATS = { bottom: [0, -1], top: [0, 1], left: [1, 0], right: [-1, 0] } satisfies Record<string, Vector>;

/** Steps forward and to the right. */
// prettier-ignore
const RELATIVE_DIRECTIONS: Record<string, Vector[]> = {
  forward: [[1, 0]], backward: [[-1, 0]], sideways: [[0, -1], [0, 1]],
  'forward-diagonal': [[1, -1], [1, 1]], 'backward-diagonal': [[-1, -1], [-1, 1]],
  'forward-left': [[1, -1]], 'forward-right': [[1, 1]], 'backward-left': [[-1, -1]], 'backward-right': [[-1, 1]],
  'own-left': [[0, -1]], 'own-right': [[0, 1]],
};

/** The words whose meaning depends on who is playing. */
const RELATIVE_WORDS = new Set([
  ...Object.keys(RELATIVE_DIRECTIONS),
  ...Object.keys(slopesOf(RELATIVE_DIRECTIONS)),
  'home-row',
  'far-row',
  'home-rows',
  'far-rows',
  'rank',
  'ranks',
  'toward',
  'betza',
]);

/** Whether some fields of a file have a word whose meaning depends on who is playing. */
export function hasRelativeWord(value: unknown): boolean {
  if (typeof value === 'string') return wordsIn(value).some((word) => RELATIVE_WORDS.has(word));
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(
    ([key, part]) => key !== 'name' && key !== 'player' && (RELATIVE_WORDS.has(key) || hasRelativeWord(part)),
  );
}

/** So many steps forward and to the right, on the board. */
export function vectorFor([across, down]: Vector, [ahead, right]: Vector): Vector {
  return [ahead * across - right * down + 0, ahead * down + right * across + 0];
}

export function viewOf(board: Board, forward: Vector): Board {
  const { lattice, layout, regions } = board;
  if (!lattice) return board;
  const { width, height, layers, places } = lattice;
  const ranks = places.map(([column, row]) => {
    const [index, count] = forward[0] === 0 ? [row, height] : [column, width];
    const steps = forward[0] + forward[1] > 0 ? index : count - 1 - index;
    return 1 + (layout.between ? steps / 2 : steps);
  });
  const rank = (number: number): number[] =>
    pointsWhere(places, (_, point) => ranks[point] === number && roleOf(layout, point) === 'cell');
  const level = Object.values(lattice.directions)
    .flat()
    .filter((vector) => !vector[2]);
  const real = level.map(String);
  const toward = (sense: number): Vector[] =>
    [...new Set(level)].filter(([x, y]) => Math.sign(x * forward[0] + y * forward[1]) === sense);
  // Hexagons have two ways forward, two back and two sideways.
  const relative =
    layout.style === 'hexagons'
      ? { forward: toward(1), backward: toward(-1), sideways: toward(0) }
      : Object.fromEntries(
          Object.entries(RELATIVE_DIRECTIONS).map(([name, steps]) => [
            name,
            steps.map((step) => vectorFor(forward, step)).filter((vector) => real.includes(String(vector))),
          ]),
        );
  return {
    ...board,
    view: { forward, ranks },
    regions: { ...regions, 'home-row': rank(1), 'far-row': rank(Math.max(...ranks)) },
    lattice: {
      ...lattice,
      directions: { ...lattice.directions, ...relative, ...(layers > 1 && slopesOf(relative)) },
    },
  };
}

export function directionAlong({ lattice }: Board, inPlay: Points, vector: Vector): Direction {
  return lattice!.places.map((_, cell) => {
    const next = cellFrom(lattice!, cell, vector);
    return !inPlay.has(cell) ? WALL : next === undefined ? OFF : inPlay.has(next) ? next : WALL;
  });
}

/** The way in which dropped pieces fall: through the layers if there are several, and otherwise down the columns. */
export function gravityAt({ board, inPlay }: { board: Board; inPlay: Points }, path: Path): Direction {
  const { lattice, layout } = board;
  if (lattice && lattice.layers > 1) return directionAlong(board, inPlay, [0, 0, -1]);
  if (layout.style !== 'cells' || layout.between)
    throw new RulesFault(path, 'gravity needs a plain grid.', true);
  return directionAlong(board, inPlay, [0, 1]);
}

/** Lines that share no point make one direction together. */
function directionsOfLines(lines: readonly Line[], size: number, inPlay: Points): Direction[] {
  const directions: (number | undefined)[][] = [];
  for (const { points, oneWay, closed } of lines) {
    for (const line of oneWay ? [points] : [points, points.toReversed()]) {
      let next = directions.find((other) => line.every((point) => other[point] === undefined));
      if (!next) directions.push((next = []));
      line.forEach((point, i) => (next[point] = line[i + 1] ?? (closed ? line[0] : OFF)));
    }
  }
  return directions.map((next) =>
    upTo(size).map((point) => {
      const to = next[point] ?? WALL;
      return inPlay.has(point) && (to === OFF || inPlay.has(to)) ? to : WALL;
    }),
  );
}

export function directionNames({ lattice }: Board): string[] {
  return ['edges', ...Object.keys(lattice?.directions ?? {})];
}

/** The name of one of the board's directions. */
function directionName(board: Board, text: string, path: Path): string {
  const known = directionNames(board);
  const name = plainSpelling(text);
  if (known.includes(name)) return name;
  const plain = known.filter((other) => !/^(above|below)-/.test(other));
  const slopes = plain.length < known.length ? ' One within a layer may follow above- or below-.' : '';
  throw new RulesFault(
    path,
    `unknown direction ${quoted(text)}.${didYouMean(text, known) || ` This board has ${listed(plain)}.${slopes}`}`,
  );
}

export function distinctDirections(directions: readonly Direction[]): Direction[] {
  return [...new Map(directions.map((next) => [next.join(), next])).values()];
}

export function directionsAt(board: Board, inPlay: Points, field: DirectionsField, path: Path): Direction[] {
  return distinctDirections(
    itemsAt(field, path).flatMap(([text, at]) => {
      const given = board.expressions?.directions(text, at, inPlay);
      if (given) return given;
      const name = directionName(board, text, at);
      return name === 'edges'
        ? directionsOfLines(board.lines, board.layout.points.length, inPlay)
        : board.lattice!.directions[name].map((vector) => directionAlong(board, inPlay, vector));
    }),
  );
}

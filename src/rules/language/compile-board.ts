import type { Point } from '../../core/diagram.ts';
import { findSpelling, plainSpelling } from '../../text/spelling.ts';
import { counted, quoted } from '../../text/words.ts';
import { MAX_COLUMNS, MAX_POINTS } from '../../program/limits.ts';
import { ascending, pointsAhead, reversed, upTo } from '../../program/geometry.ts';
import { edgesOf, type Board, type Line } from './board.ts';
import { withBlocks, withGaps } from './divided-boards.ts';
import { itemsAt, RulesFault, soleKey, type KeyOrder, type Path } from './fault.ts';
import { hexagonBoard, rhombusBoard, triangleBoard } from './hexagon-boards.ts';
import { dotsBoard, gridBoard, linesAlong } from './lattice-boards.ts';
import { withLayers } from './layered-boards.ts';
import { pointAt, regionAt } from './regions.ts';
import type { BoardField, DirectionsField, RegionField } from './schema.ts';
import { directionsAt } from './views.ts';

function onCircle(names: readonly string[], radius: number): Point[] {
  return names.map((name, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / names.length;
    return { name, x: radius * (1 + Math.sin(angle)), y: radius * (1 - Math.cos(angle)) };
  });
}

function starBoard(count: number): Board {
  const [ring, centre, radius] = [upTo(count), count, Math.max(1.5, count / 4)];
  const spokes =
    count % 2 === 0
      ? upTo(count / 2).map((i) => [i, centre, i + count / 2])
      : ring.map((point) => [point, centre]);
  const lines = [{ points: ring, closed: true }, ...spokes.map((points) => ({ points }))];
  const points = [
    ...onCircle(
      ring.map((i) => String(i + 1)),
      radius,
    ),
    { name: 'centre', x: radius, y: radius },
  ];
  return {
    phrase: `a ring of ${count} points, each joined to a centre`,
    layout: { style: 'graph', points, edges: edgesOf(lines) },
    lines,
    regions: { ring },
    symmetries: [1, -1].flatMap((sense) =>
      ring.map((turn) => [...ring.map((i) => (count + turn + sense * i) % count), centre]),
    ),
  };
}

/** Moves the drawing to the origin, and scales it so that its nearest two points are one unit apart. */
function normalised(points: readonly Point[], path: Path): Point[] {
  let nearest = Infinity;
  for (const [i, a] of points.entries()) {
    for (const b of points.slice(0, i)) {
      nearest = Math.min(nearest, Math.hypot(a.x - b.x, a.y - b.y));
      if (nearest === 0) throw new RulesFault([...path, a.name], `${a.name} is drawn on top of ${b.name}.`);
    }
  }
  const [left, top] = [Math.min(...points.map(({ x }) => x)), Math.min(...points.map(({ y }) => y))];
  const unit = Math.max(nearest, ...points.map(({ x, y }) => Math.max(x - left, y - top) / MAX_POINTS));
  return points.map(({ name, x, y }) => ({ name, x: (x - left) / unit, y: (y - top) / unit }));
}

function graphBoard(field: NonNullable<BoardField['points']>, path: Path, keysAt: KeyOrder): Board {
  const names = Array.isArray(field) ? field.map(String) : keysAt(path);
  checkSize(names.length, path);
  names.forEach((name, i) => {
    const at = [...path, Array.isArray(field) ? i : name];
    if (!/^[\p{L}\p{N}_]{1,20}$/u.test(name))
      throw new RulesFault(
        at,
        `a point's name has up to 20 letters, digits or _, not ${quoted(name)}.`,
        true,
      );
    if (findSpelling(name, names.slice(0, i)) !== undefined)
      throw new RulesFault(at, `the point ${name} is given twice.`);
  });
  const points = Array.isArray(field)
    ? onCircle(names, Math.max(1, names.length / 4))
    : normalised(
        names.map((name) => ({ name, x: field[name][0], y: field[name][1] })),
        path,
      );
  return {
    phrase: `a board of ${counted(names.length, 'point')}`,
    layout: { style: 'graph', points, edges: [] },
    lines: [],
    regions: {},
  };
}

/** `counting` says what the number takes in, where that is more than the cells that were asked for. */
function checkSize(points: number, path: Path, counting = ''): void {
  if (points < 1 || points > MAX_POINTS)
    throw new RulesFault(path, `a board has from 1 to ${MAX_POINTS} points, not ${points}${counting}.`);
}

function checkWidth(columns: number, path: Path): void {
  if (columns > MAX_COLUMNS)
    throw new RulesFault(path, `a board is at most ${MAX_COLUMNS} columns wide, not ${columns}.`);
}

function readLine(board: Board, text: string, path: Path): Line {
  const oneWay = text.includes('>');
  const points = text.split(oneWay ? /-*>/ : /[-–—]+/).map((name) => pointAt(board, name, path));
  const closed = points.length > 3 && points[0] === points.at(-1);
  if (closed) points.pop();
  if (points.length < 2 || new Set(points).size < points.length) {
    throw new RulesFault(
      path,
      `an edge joins different points, as in a-b, a-b-c or a>b; not ${quoted(text)}.`,
    );
  }
  return { points, oneWay, closed };
}

function linesWithin(
  board: Board,
  { along, within }: { along: DirectionsField; within: RegionField },
  path: Path,
): Line[] {
  const points = regionAt(board, within, [...path, 'within']);
  if (!board.lattice) throw new RulesFault(path, 'only a grid has lines along a direction.');
  const lines = directionsAt(board, new Set(points), along, [...path, 'along']).flatMap((next) =>
    points
      .filter((point) => next[point] >= 0 && reversed(next)[point] < 0)
      .map((point) => [point, ...pointsAhead(next, point)]),
  );
  // A line and its reverse are one.
  return [...new Map(lines.map((line) => [ascending(line).join(), { points: line }])).values()];
}

/** A board whose edges are listed is drawn as points and lines. */
function withEdges(board: Board, field: BoardField['edges'], path: Path): Board {
  const { lattice } = board;
  const lines = itemsAt(field, path).flatMap(([text, at]) => {
    if (typeof text !== 'string') return linesWithin(board, text, at);
    const name = plainSpelling(text);
    return lattice && Object.hasOwn(lattice.directions, name)
      ? linesAlong(lattice, lattice.directions[name])
      : [readLine(board, text, at)];
  });
  return { ...board, lines, layout: { ...board.layout, style: 'graph', edges: edgesOf(lines) } };
}

function bareBoard(field: BoardField, keysAt: KeyOrder): Board {
  const kind = soleKey(
    field,
    ['grid', 'hex', 'triangle', 'hexagon', 'dots', 'star', 'points'],
    ['board'],
    'a board',
  );
  const path = ['board', kind];
  if (kind === 'star') return starBoard(field.star!);
  if (kind === 'points') return graphBoard(field.points!, path, keysAt);
  const [width, height = width] = [field[kind]!].flat();
  const sizes = {
    grid: width * height,
    hex: width * height,
    triangle: (width * (width + 1)) / 2,
    hexagon: 3 * width * (width - 1) + 1,
    dots: 2 * width * height - width - height,
  };
  checkSize(sizes[kind], path);
  checkWidth(kind === 'hexagon' ? 2 * width - 1 : width, path);
  const makers = {
    grid: gridBoard,
    hex: rhombusBoard,
    triangle: triangleBoard,
    hexagon: hexagonBoard,
    dots: dotsBoard,
  };
  return makers[kind](width, height);
}

/** Refuses a key that the kind of board does not take, or that does not go with another. */
function checkKeys(field: BoardField, { lattice }: Board): void {
  const refuse = (key: string, reason: string): never => {
    throw new RulesFault(['board', key], reason, true);
  };
  const { grid, points, edges, layers, blocks, between } = field;
  if (edges !== undefined && !grid && !points)
    refuse('edges', 'only a grid or a list of points takes edges.');
  if (layers && !lattice) refuse('layers', 'only a grid or a board of hexagons takes layers.');
  if (blocks && !grid) refuse('blocks', 'only a grid takes blocks.');
  if (between && !grid) refuse('between', 'only a grid takes between.');
  if (layers && edges !== undefined) refuse('edges', 'a board has layers or edges, not both.');
  const other = (['edges', 'layers', 'blocks'] as const).find((key) => field[key] !== undefined);
  if (between && other) refuse(other, `a board has between or ${other}, not both.`);
}

function dividedIntoBlocks(board: Board, field: NonNullable<BoardField['blocks']>, path: Path): Board {
  const [across, down = across] = [field].flat();
  const { width, height } = board.lattice!;
  if (width % across !== 0 || height % down !== 0)
    throw new RulesFault(path, `blocks of ${across}×${down} cells do not fill ${width}×${height} evenly.`);
  return withBlocks(board, across, down);
}

export function compileBoard(field: BoardField, keysAt: KeyOrder): Board {
  let board = bareBoard(field, keysAt);
  checkKeys(field, board);
  if (field.between) {
    const { width, height } = board.lattice!;
    checkSize((2 * width - 1) * (2 * height - 1), ['board', 'grid'], ' with its gaps and crossings');
    board = withGaps(board);
  }
  if (field.layers) {
    checkSize(field.layers * board.layout.points.length, ['board', 'layers'], ' in all its layers');
    board = withLayers(board, field.layers);
  }
  if (field.blocks) board = dividedIntoBlocks(board, field.blocks, ['board', 'blocks']);
  return field.edges === undefined ? board : withEdges(board, field.edges, ['board', 'edges']);
}

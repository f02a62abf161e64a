import { boardContents, type BoardContents, type Layout, type Piece } from '../core/diagram.ts';
import type { Game } from '../core/game.ts';
import { blocksOf, hasRows, isNumbered, roleOf } from '../core/places.ts';
import { paint, type Colour } from './colours.ts';
import { coordinatesMarkup } from './coordinates.ts';
import { dominoesMarkup } from './dominoes.ts';
import { boardGeometry, outlineOf, type BoardGeometry, type BoardViewpoint } from './geometry.ts';
import { groundMarkup, sidesMarkup } from './grounds.ts';
import { marksMarkup, withMarkLegend } from './marked-points.ts';
import { movesMarkup, type DrawnMove } from './moves.ts';
import {
  decisiveMarkup,
  isDrawnAsLine,
  pieceMarkup,
  segmentsMarkup,
  stacksMarkup,
  wallsMarkup,
} from './pieces.ts';
import {
  arrowhead,
  box,
  circle,
  element,
  line,
  pointList,
  text,
  textWidth,
  toward,
  type Picture,
} from './svg.ts';

/** What is drawn on a board besides its pieces. */
export interface Decoration extends BoardViewpoint {
  /** Best first. */
  readonly moves?: readonly DrawnMove[];
  /** Points that stand out, such as those of the last move. */
  readonly highlights?: readonly number[];
  /** Points that are greyed. */
  readonly shaded?: readonly number[];
  /** A short text for each point, shown where it is empty. */
  readonly labels?: readonly (string | undefined)[];
  /** Numbers the cells of a grid from 1, in their corners. */
  readonly numbered?: boolean;
}

export interface Scene extends Decoration, BoardContents {
  /** The players' names, from which the pieces take their colours. */
  readonly players?: readonly string[];
}

function tintOf({ highlights, shaded }: Scene, point: number): Colour | undefined {
  return highlights?.includes(point) ? 'highlight' : shaded?.includes(point) ? 'shade' : undefined;
}

/** Whether a cell has the colour of the one at the bottom left of the lowest layer. */
function hasFirstColour({ points, places }: Layout, point: number): boolean {
  const spots = places ?? points.map(({ x, y }) => [x, y, 0]);
  const left = Math.min(...spots.map(([x]) => x));
  const bottom = Math.max(...spots.map(([, y]) => y));
  const [x, y, layer] = spots[point];
  return Math.round(x - left + bottom - y + layer) % 2 === 0;
}

function cellsMarkup(layout: Layout, geometry: BoardGeometry, scene: Scene): string[] {
  return layout.points.map((_, point) => {
    const isDark = layout.style === 'chequered' && hasFirstColour(layout, point);
    const isHole = layout.style !== 'chequered' && layout.unused?.includes(point);
    const points = pointList(outlineOf(layout, geometry, point));
    if (roleOf(layout, point) !== 'cell')
      return element('polygon', { points, ...paint(tintOf(scene, point) ?? (isHole ? 'edge' : 'shade')) });
    const fill = tintOf(scene, point) ?? (isHole ? 'edge' : isDark ? 'dark-cell' : 'cell');
    return element('polygon', { points, ...paint(fill, 'edge', layout.style === 'chequered' ? 0.5 : 1) });
  });
}

function blocksMarkup(layout: Layout, { centres, pitch }: BoardGeometry): string[] {
  return blocksOf(layout).map((block) => {
    const [first, last] = [centres[block[0]], centres[block.at(-1)!]];
    const middle = { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
    const [width, height] = [Math.abs(last.x - first.x) + pitch, Math.abs(last.y - first.y) + pitch];
    return box(middle, width, height, paint(undefined, 'slate', 3));
  });
}

function graphMarkup(layout: Layout, { centres, pitch }: BoardGeometry, scene: Scene): string[] {
  const lines = layout.edges.map(({ from, to, oneWay }) => {
    const [start, end] = [centres[from], centres[to]];
    const head = oneWay ? arrowhead(start, toward(end, start, 0.35 * pitch), 0.15 * pitch, 'edge') : '';
    return line(start, end, paint(undefined, 'edge', 2)) + head;
  });
  const points = centres.map((centre, point) => {
    const tint = tintOf(scene, point);
    return (
      (tint ? circle(centre, 0.44 * pitch, paint(tint)) : '') +
      (layout.points[point].segment || layout.unused?.includes(point)
        ? ''
        : circle(centre, 0.1 * pitch, paint('cell', 'edge', 2)))
    );
  });
  return [...lines, ...points];
}

/** The name of a point stands beside it, in whichever direction is furthest from its lines. */
function pointNames(
  { points, edges, style, unused, naming }: Layout,
  { centres, pitch }: BoardGeometry,
  byNumber: boolean,
): string[] {
  return centres.map((centre, point) => {
    if (unused?.includes(point)) return '';
    const neighbours = edges.flatMap(({ from, to }) => (from === point ? [to] : to === point ? [from] : []));
    const angles = neighbours.map((other) =>
      Math.atan2(centres[other].y - centre.y, centres[other].x - centre.x),
    );
    const crowding = (angle: number): number =>
      Math.max(-1, ...angles.map((other) => Math.cos(angle - other)));
    const choices = [-6, -2, 6, 2, -4, 4, 8, 0, -5].map((eighths) => (eighths * Math.PI) / 8);
    const angle = choices.reduce((best, next) => (crowding(next) < crowding(best) - 0.05 ? next : best));
    const reach = pitch * (style === 'graph' ? 0.46 : style === 'hexagons' ? 0.42 : 0.52);
    const spot = { x: centre.x + reach * Math.cos(angle), y: centre.y + reach * Math.sin(angle) };
    return text(spot, byNumber && !naming ? String(point + 1) : points[point].name, {
      size: (naming === 'in-play' ? 0.22 : 0.17) * pitch,
      colour: naming === 'pits' ? 'black' : 'muted',
    });
  });
}

/** A board with anything on it. `boardGeometry(layout, scene)` says where its points are. */
export function boardPicture(layout: Layout, scene: Scene): Picture {
  const geometry = boardGeometry(layout, scene);
  const { width, height, centres, pitch } = geometry;
  const { coordinates = true, numbered = false } = scene;
  const standing = centres.map((centre, point) => {
    const [piece, label] = [scene.contents[point], scene.labels?.[point]];
    if (piece && isDrawnAsLine(layout, point, piece)) return '';
    if (piece) return pieceMarkup(piece, centre, pitch, scene.players, scene.flipped);
    return label === undefined ? '' : text(centre, label, { size: 0.36 * pitch });
  });
  const parts = [
    ...(layout.ground
      ? groundMarkup(layout, geometry, (point) => tintOf(scene, point), scene.stores)
      : [
          ...(layout.style === 'graph' ? graphMarkup : cellsMarkup)(layout, geometry, scene),
          ...blocksMarkup(layout, geometry),
        ]),
    ...sidesMarkup(layout, geometry, scene.players),
    ...marksMarkup(layout, geometry, scene.marks ?? []),
    ...segmentsMarkup(layout, geometry, scene.contents),
    ...wallsMarkup(layout, geometry, scene.contents, scene.players),
    ...(coordinates ? coordinatesMarkup(layout, geometry) : []),
    ...((hasRows(layout) ? numbered : coordinates) ? pointNames(layout, geometry, hasRows(layout)) : []),
    ...dominoesMarkup(layout, geometry, scene),
    ...standing,
    ...stacksMarkup(scene.beneath ?? [], geometry, scene.players),
    decisiveMarkup(layout, geometry, scene.decisive),
    movesMarkup(scene.moves ?? [], geometry, scene.contents),
  ];
  return { width, height, body: parts.join('') };
}

/** A position that has no board, as its notation. */
export function writtenPicture(notation: string): Picture {
  const lines = notation.split('\n');
  const width = 32 + Math.max(...lines.map((content) => textWidth(content, 24)));
  const rows = lines.map((content, row) => text({ x: width / 2, y: 25 + 30 * row }, content, { size: 24 }));
  return { width, height: 20 + 30 * lines.length, body: rows.join('') };
}

const HAND_PITCH = 44;

/** A row below the board for each player's hand, and one for a hand that they share. */
export function withHands(
  board: Picture,
  kinds: readonly Piece[],
  players: readonly string[],
  held: readonly { readonly piece: Piece; readonly count: number }[],
): Picture {
  const owners = ([1, 0, undefined] as const).filter(
    (owner) =>
      kinds.some((piece) => piece.owner === owner) &&
      (owner !== undefined || held.some(({ piece }) => piece.owner === undefined)),
  );
  const labels = owners.map((owner) => (owner === undefined ? 'In hand' : players[owner]));
  const left = 12 + Math.max(0, ...labels.map((label) => textWidth(label, 13)));
  const rows = owners.map((owner) => held.filter(({ piece }) => piece.owner === owner));
  const body = rows.flatMap((row, i) => {
    const y = board.height + (i + 0.5) * HAND_PITCH;
    const pieces = row.map(({ piece, count }, place) => {
      const x = left + (place + 0.5) * HAND_PITCH;
      return (
        pieceMarkup(piece, { x, y }, HAND_PITCH, players) +
        (count > 1 ? text({ x: x + 20, y: y + 10 }, String(count), { size: 12, bold: true }) : '')
      );
    });
    const none =
      row.length === 0 ? text({ x: left + HAND_PITCH / 2, y }, '–', { size: 13, colour: 'muted' }) : '';
    return [text({ x: left / 2, y }, labels[i], { size: 13, colour: 'muted' }), none, ...pieces];
  });
  const width = Math.max(board.width, ...rows.map(({ length }) => left + (length + 0.2) * HAND_PITCH));
  return { width, height: board.height + rows.length * HAND_PITCH, body: board.body + body.join('') };
}

/** A position of any game. One without a diagram is shown as its notation. */
export function positionPicture<P>(game: Game<P>, position: P, decoration: Decoration = {}): Picture {
  const { diagram, players } = game;
  if (!diagram) return writtenPicture(game.notation.format(position));
  const shown = boardContents(diagram, position);
  const bare = boardPicture(diagram.layout, { ...decoration, ...shown, players });
  const board = withMarkLegend(bare, shown.marks ?? [], players);
  return diagram.hands ? withHands(board, diagram.pieces, players, diagram.hands(position)) : board;
}

/** Whether a game's moves name points by their numbers, so that a reader needs those on the board. */
export function movesByNumber<P>({ diagram }: Game<P>): boolean {
  if (diagram?.layout.naming) return isNumbered(diagram.layout);
  return diagram?.layout.points.every(({ name }, point) => name === String(point + 1)) ?? false;
}

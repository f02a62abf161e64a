import { SEEDS, between, checkArguments, oneOf, whole } from '../../core/arguments.ts';
import type { Diagram, Piece } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { refuseScore } from '../../core/score.ts';
import type { Section } from '../../core/space.ts';
import type { Table } from '../../core/table.ts';
import type { Outcome, Player, Value } from '../../core/value.ts';
import { findSpelling } from '../../text/spelling.ts';
import { counted, listed, quoted } from '../../text/words.ts';
import { kindsOf, readKind, valueIsOfKind, type PositionKind } from '../kinds.ts';
import { valuedMoves } from '../players.ts';
import { selectedSections, type Selection } from '../selection.ts';

/** A position is found if it meets all of these. */
export interface Query<P = unknown> extends Selection {
  /** For the player to move. */
  readonly value?: Outcome;
  /** The distance to the end, or a range of them with both ends included. */
  readonly plies?: number | { readonly from?: number; readonly to?: number };
  /** In a game with a score: what is still to be gained, or a range of that. Positions are found with nothing banked. */
  readonly margin?: Query['plies'];
  /** A name that `kindsOf` gives, such as "penult" or "mate-in-3". */
  readonly kind?: string;
  /** Of the won and lost positions that meet the rest of the query, those that last longest. */
  readonly longest?: boolean;
  /** There are several moves, and exactly one keeps the win or the draw, or the margin. */
  readonly onlyMove?: boolean;
  /** The player has no move, though nobody has reached a goal. */
  readonly stuck?: boolean;
  /** Under a quiet limit: only that limit makes it a draw. `value` is then the outcome without the limit. */
  readonly cursed?: boolean;
  /** Rows joined by `/`, with `?` for anything. A rectangle smaller than the board may lie anywhere. */
  readonly pattern?: string;
  /** With `classes`, a class is found if this holds for any of its positions, as with `pattern`. */
  readonly where?: (position: P, value: Value) => boolean;

  /** Stop after so many. */
  readonly limit?: number;
  /** So many, drawn at random without replacement. */
  readonly sample?: number;
  /** For `sample`. By default 1. */
  readonly seed?: number;
}

/** One condition of a query, as up to four tests. They are applied in this order, the cheapest first. */
export interface Criterion<P> {
  readonly ofValue?: (value: Value) => boolean;
  /** A byte for each index from `section.begin`, which is 0 where the condition cannot hold. It only saves time. */
  readonly shortlist?: (section: Section<P>) => Promise<Uint8Array | undefined>;
  /** A test that gives the same answer for every member of a class, so it is applied to one. */
  readonly ofClass?: (position: P, value: Value) => boolean;
  readonly ofPosition?: (position: P, value: Value) => boolean;
}

function distanceCriterion<P>(plies: NonNullable<Query['plies']>): Criterion<P> {
  const { from = 0, to = Infinity } = typeof plies === 'object' ? plies : { from: plies, to: plies };
  checkArguments({ plies: from, to }, { plies: whole(0), to: whole(0) });
  return { ofValue: (value) => value.plies !== null && value.plies >= from && value.plies <= to };
}

function marginCriterion<P>({ score, title }: Game<P>, margin: NonNullable<Query['margin']>): Criterion<P> {
  if (!score)
    throw new InputError('not-applicable', `${title} is not played for points, so it has no margins.`);
  const { from = -Infinity, to = Infinity } =
    typeof margin === 'object' ? margin : { from: margin, to: margin };
  checkArguments({ margin: from, to }, { margin: between(-Infinity), to: between(-Infinity) });
  return { ofValue: (value) => value.margin! >= from && value.margin! <= to };
}

function kindCriterion<P>(game: Game<P>, kind: PositionKind): Criterion<P> {
  return {
    ofValue: (value) => valueIsOfKind(game, value, kind) !== false,
    ofClass: (position, value) =>
      valueIsOfKind(game, value, kind) ?? kindsOf(game, position, value).includes(kind),
  };
}

function stuckCriterion<P>(table: Table<P>): Criterion<P> {
  const { game } = table;
  const outcome = game.stuckOutcome;
  return {
    ofValue: ({ value, plies }) => !plies && value === (outcome ?? value),
    // A stuck position that is won or lost shows by its distance of 0. A draw has no distance, so the table is asked to
    // mark the stuck ones.
    shortlist: outcome === 'draw' ? async (section) => table.markStuck?.(section) : undefined,
    ofClass: (position) => game.moves(position).length === 0 && game.ending(position).stuck,
  };
}

async function onlyMoveCriterion<P>(table: Table<P>, selection: Selection): Promise<Criterion<P>> {
  const loaded = await table.load(selectedSections(table, selection).map(({ tier }) => tier));
  return {
    ofValue: ({ plies }) => plies !== 0,
    ofClass(position, { value, margin }) {
      if (margin !== undefined) return (valuedMoves(loaded, position).at(1)?.margin ?? margin) < margin;
      if (value === (table.game.dictated?.(position) ? 'win' : 'loss')) return false;
      const moves = valuedMoves(loaded, position);
      return moves.length > 1 && moves[1].value !== value;
    },
  };
}

function patternCriterion<P>(game: Game<P>, text: string): Criterion<P> {
  const { placements, side } = readPattern(game, text);
  const fits = (some: readonly Placement[], position: P): boolean =>
    fitsAny(some, game.diagram!.contents(position));
  // Applying each symmetry to the pattern once is far cheaper than applying it to every position.
  const turned =
    game.symmetries.every(({ points }) => points) &&
    game.symmetries.flatMap(({ points }) =>
      placements.map((placement) => placement.map(({ point, piece }) => ({ point: points![point], piece }))),
    );
  return {
    ofClass: (position) =>
      (side === undefined || side === (game.turn?.(position) ?? side)) && (!turned || fits(turned, position)),
    ofPosition: (position) => fits(placements, position),
  };
}

export async function criteriaOf<P>(table: Table<P>, query: Query<P>): Promise<Criterion<P>[]> {
  checkArguments(query, {
    value: oneOf(['win', 'loss', 'draw']),
    limit: whole(0),
    sample: whole(0),
    seed: SEEDS,
  });
  const criteria: Criterion<P>[] = [];
  if (query.cursed && !table.game.quietLimit)
    throw new InputError('bad-argument', 'only a quiet limit makes a position cursed, and none is set.');
  if (query.cursed && (query.longest || query.plies !== undefined))
    throw new InputError('bad-argument', 'a cursed position is a draw, and has no distance to choose it by.');
  if (query.cursed) criteria.push({ ofValue: ({ cursed }) => cursed === true });
  if (query.value !== undefined)
    criteria.push({
      ofValue: ({ value, unlimited }) =>
        value === query.value || (query.cursed === true && unlimited === query.value),
    });
  if (query.longest || query.plies !== undefined) refuseScore(table.game, 'the distance to the end');
  if (query.margin !== undefined) criteria.push(marginCriterion(table.game, query.margin));
  if (query.plies !== undefined) criteria.push(distanceCriterion(query.plies));
  if (query.kind !== undefined) criteria.push(kindCriterion(table.game, readKind(table.game, query.kind)));
  if (query.pattern !== undefined) criteria.push(patternCriterion(table.game, query.pattern));
  if (query.stuck) criteria.push(stuckCriterion(table));
  if (query.onlyMove) criteria.push(await onlyMoveCriterion(table, query));
  if (query.where) criteria.push({ ofPosition: query.where });
  return criteria;
}

/** One way in which a pattern lies on the board: what must stand on some points. */
export type Placement = readonly { readonly point: number; readonly piece: Piece | undefined }[];

export interface BoardPattern {
  readonly placements: readonly Placement[];
  /** The player to move, if the pattern ends with one as a position does. */
  readonly side?: Player;
}

const WILDCARDS = ['?', '*'];

function refuse(text: string, cause: string): never {
  throw new InputError('bad-argument', `${quoted(text)} is not a pattern: ${cause}.`);
}

/** For each way to lay rows of these lengths on the board, the points under them. */
function framesFor<P>(
  { layout: { grid, points } }: Diagram<P>,
  lengths: readonly number[],
  text: string,
): number[][] {
  const total = lengths.reduce((sum, length) => sum + length, 0);
  if (total === points.length && (!grid || lengths.length === 1)) return [[...points.keys()]];
  if (!grid) refuse(text, `it has ${counted(total, 'point')}, and the board has ${points.length}`);
  const [width, height] = [lengths[0], lengths.length];
  if (width === 0 || lengths.some((length) => length !== width))
    refuse(text, 'its rows must be equally long, and not empty');
  if (width > grid.width || height > grid.height)
    refuse(text, `it is ${width}×${height}, and the board is ${grid.width}×${grid.height}`);
  const offsets = Array.from({ length: total }, (_, i) => Math.floor(i / width) * grid.width + (i % width));
  return [...points.keys()]
    .filter(
      (corner) => (corner % grid.width) + width <= grid.width && corner + offsets[total - 1] < points.length,
    )
    .map((corner) => offsets.map((offset) => corner + offset));
}

/**
 * A board written as in a position, where `?` stands for anything. On a grid, a smaller rectangle may lie
 * anywhere.
 */
function readPattern<P>({ diagram, players, title }: Game<P>, text: string): BoardPattern {
  if (!diagram)
    throw new InputError('not-applicable', `${title} has no board on which to look for a pattern.`);
  const letters = diagram.pieces.map(({ letter }) => letter);
  const [board, sideText, ...more] = text
    .trim()
    .replace(/\s*\/\s*/g, '/')
    .split(/\s+/);
  const sideNames = [
    ...players,
    ...players.map((name) => name[0]),
    ...letters.slice(0, letters.length === 2 ? 2 : 0),
  ];
  const sideName = sideText === undefined ? undefined : findSpelling(sideText, sideNames);
  if (more.length > 0 || (sideText !== undefined && sideName === undefined))
    refuse(text, `rows are joined by "/", and only the side to move may follow them`);
  const rows = board.split('/').map((row) => Array.from(row));
  const wanted = rows.flat().flatMap((letter, cell) => {
    if (WILDCARDS.includes(letter)) return [];
    const known = letters.includes(letter) ? letter : findSpelling(letter, [...letters, '.']);
    if (known === undefined)
      refuse(text, `${quoted(letter)} is not ${listed([...letters, '. (empty)', '? (anything)'], 'or')}`);
    return [{ cell, piece: diagram.pieces.find((piece) => piece.letter === known) }];
  });
  const frames = framesFor(
    diagram,
    rows.map((row) => row.length),
    text,
  );
  return {
    placements: frames.map((points) => wanted.map(({ cell, piece }) => ({ point: points[cell], piece }))),
    side: sideName === undefined ? undefined : ((sideNames.indexOf(sideName) % 2) as Player),
  };
}

function fitsAny(placements: readonly Placement[], contents: readonly (Piece | undefined)[]): boolean {
  return placements.some((placement) => placement.every(({ point, piece }) => contents[point] === piece));
}

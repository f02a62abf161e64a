// The functions of expressions. Each says what it takes, what it means and how it is read back in words.
import {
  FALSE,
  TRUE,
  backward,
  count,
  covered,
  fixedDirection,
  flood,
  heading,
  image,
  inHand,
  intersection,
  joins,
  number,
  numberChoice,
  operation,
  pieces,
  piles,
  points,
  ray,
  seeds,
  setChoice,
  step,
  totalOver,
  union,
  unionOver,
} from '../../program/build.ts';
import { WALL, bothWays, pointsAhead, upTo, type Relation } from '../../program/geometry.ts';
import {
  EMPTY,
  type Condition,
  type Content,
  type Heading,
  type NumberExpression,
  type SetExpression,
} from '../../program/program.ts';
import { orientations, type Board, type Vector } from '../language/board.ts';
import { lineDirections } from '../language/formations.ts';
import type { Scope } from '../ruleset.ts';
import { directionAlong, directionsAt, distinctDirections, vectorFor } from '../language/views.ts';

export type Term =
  | { readonly type: 'set'; readonly set: SetExpression }
  | { readonly type: 'number' | 'condition'; readonly number: NumberExpression }
  | { readonly type: 'directions'; readonly headings: readonly Heading[] };

/** What only the whole rules can answer, for the player from whose view it is asked. */
export interface Questions {
  isInCheck(): Condition;
  canMove(): Condition;
  isAttacked(point: SetExpression): Condition;
  /** The pieces that others cover, each depth by itself. */
  beneath(types: Content): SetExpression[];
}

/** The values of a call, each read as what the function needs. With `it`, that name stands for this set. */
export interface Call {
  readonly scope: Scope;
  readonly questions: Questions;
  readonly length: number;
  term(i: number): Term;
  /** As the opponent reads it. */
  opponentsTerm(i: number): Term;
  set(i: number, it?: SetExpression): SetExpression;
  number(i: number, it?: SetExpression): NumberExpression;
  condition(i: number, it?: SetExpression): Condition;
  /** A number that does not depend on the position. */
  fixedNumber(i: number): number;
  content(i: number): Content;
  headings(i: number): readonly Heading[];
  /** A step in some directions that do not depend on the move. Without them, a step to a neighbour. */
  relation(i: number): Relation;
  refuse(reason: string): never;
}

export interface Builtin {
  /** As the manual writes them. One that may be left out ends in "?", and "..." stands for any more of the last. */
  readonly parameters: readonly string[];
  /** Its value can differ from one position to another, whatever it is given. */
  readonly readsPosition?: true;
  readonly givesSet?: true;
  phrase(...words: string[]): string;
  build(call: Call): Term;
}

/** Whether a function with these parameters can be given so many values. */
export function takes(parameters: readonly string[], count: number): boolean {
  const least = parameters.filter((word) => !/[?.]$/.test(word)).length;
  return count >= least && (count <= parameters.length || parameters.at(-1) === '...');
}

export const asSet = (set: SetExpression): Term => ({ type: 'set', set });
export const asNumber = (value: NumberExpression): Term => ({ type: 'number', number: value });
export const asCondition = (value: Condition): Term => ({ type: 'condition', number: value });

const along = (directions: string | undefined): string => (directions ? ` ${directions}` : '');
const everywhere = ({ scope }: Call): SetExpression => points(scope.inPlay);
const groupRelation = (call: Call, i: number): Relation => bothWays(call.relation(i));

/** The whole lines through some points. */
export function linesThrough(
  of: SetExpression,
  headings: readonly Heading[],
  all: SetExpression,
): SetExpression {
  return union(of, ray(of, [...headings, ...headings.map(backward)], all));
}

function blocksOf(call: Call): NonNullable<Board['blocks']> {
  return call.scope.board.blocks ?? call.refuse('the board has no blocks. Give it some, as in "blocks: 3".');
}

/** For each point, the points in play of the block that `pick` gives for the point's own block and its place there. */
function blockImage(call: Call, pick: (block: number, place: number) => number): Term {
  const [blocks, { board, inPlay }] = [blocksOf(call), call.scope];
  const relation = board.layout.points.map((_, point) => {
    const block = blocks.findIndex((cells) => cells.includes(point));
    return inPlay.has(point)
      ? blocks[pick(block, blocks[block].indexOf(point))].filter((cell) => inPlay.has(cell))
      : [];
  });
  return asSet(image(call.set(0), relation));
}

type Axis = 'column' | 'row' | 'rank';

function coordinates(call: Call, axis: Axis): number[] {
  const { lattice, layout, view } = call.scope.board;
  if (!lattice || !view) call.refuse(`this board has no ${axis}s.`);
  const numberOf = (steps: number): number => 1 + (layout.between ? steps / 2 : steps);
  return lattice.places.map(([column, row], point) =>
    Math.floor(
      axis === 'rank' ? view.ranks[point] : numberOf(axis === 'column' ? column : lattice.height - 1 - row),
    ),
  );
}

function coordinateOf(axis: Axis): Builtin {
  return {
    parameters: ['POINT'],
    phrase: (point) => `the ${axis} of ${point}`,
    build: (call) => asNumber({ form: 'count', of: call.set(0), weights: coordinates(call, axis) }),
  };
}

function band(axis: Axis): Builtin {
  return {
    parameters: ['FIRST', 'LAST?'],
    phrase: (first, last) => (last ? `${axis}s ${first} to ${last}` : `${axis} ${first}`),
    build(call) {
      const [numbers, first, last] = [
        coordinates(call, axis),
        call.fixedNumber(0),
        call.fixedNumber(call.length - 1),
      ];
      return asSet(
        points([...call.scope.inPlay].filter((point) => numbers[point] >= first && numbers[point] <= last)),
      );
    },
  };
}

function vectorDirections(call: Call, vectors: (given: Vector, forward: Vector) => Vector[]): Term {
  const { board, inPlay } = call.scope;
  if (!board.view || board.layout.style === 'hexagons') call.refuse('such a direction needs a grid.');
  const given: Vector = [call.fixedNumber(0), call.fixedNumber(1)];
  if (given[0] === 0 && given[1] === 0) call.refuse('a direction of 0 and 0 goes nowhere.');
  const directions = vectors(given, board.view.forward).map((vector) =>
    directionAlong(board, inPlay, vector),
  );
  return { type: 'directions', headings: distinctDirections(directions).map(heading) };
}

function fixedDirections(call: Call, i: number): readonly (readonly number[])[] {
  const { board, inPlay } = call.scope;
  if (i >= call.length) return directionsAt(board, inPlay, lineDirections(board), []);
  return call
    .headings(i)
    .map((way) => fixedDirection(way) ?? call.refuse('these directions cannot depend on the move.'));
}

function extreme(operator: 'min' | 'max', word: string): Builtin {
  return {
    parameters: ['NUMBER', 'NUMBER'],
    phrase: (first, second) => `the ${word} of ${first} and ${second}`,
    build: (call) => asNumber(operation(call.number(0), operator, call.number(1))),
  };
}

/** The first value of a call about the piles on some points. */
function piledPoints(call: Call): SetExpression {
  return call.scope.names.hasPiles ? call.set(0) : call.refuse('the game has no piles of seeds.');
}

const SETS: Record<string, Builtin> = {
  near: {
    parameters: ['SET', 'DIRECTIONS?'],
    phrase: (set, directions) => `the points next to ${set}${along(directions)}`,
    build: (call) =>
      asSet(
        call.length > 1 && call.headings(1).some((way) => !fixedDirection(way))
          ? union(...call.headings(1).map((way) => step(call.set(0), way)))
          : image(call.set(0), call.relation(1)),
      ),
  },
  step: {
    parameters: ['SET', 'DIRECTIONS', 'DISTANCE?'],
    phrase: (set, directions, distance) =>
      `the points ${distance ? `${distance} steps` : 'one step'} ${directions} from ${set}`,
    build: (call) =>
      call.length > 2
        ? asSet(ray(call.set(0), call.headings(1), everywhere(call), call.number(2), call.number(2)))
        : SETS.near.build(call),
  },
  ray: {
    parameters: ['SET', 'DIRECTIONS', 'OVER?'],
    readsPosition: true,
    phrase: (set, directions, over) =>
      `the points reached from ${set} ${directions}, over ${over ?? 'empty points'}`,
    build: (call) =>
      asSet(ray(call.set(0), call.headings(1), call.length > 2 ? call.set(2) : pieces([EMPTY]))),
  },
  through: {
    parameters: ['SET', 'DIRECTIONS'],
    phrase: (set, directions) => `the lines through ${set} ${directions}`,
    build: (call) => asSet(linesThrough(call.set(0), call.headings(1), everywhere(call))),
  },
  between: {
    parameters: ['SET', 'SET', 'DIRECTIONS?'],
    phrase: (first, second, directions) => `the points between ${first} and ${second}${along(directions)}`,
    build(call) {
      const [first, second, all] = [call.set(0), call.set(1), everywhere(call)];
      const ways = fixedDirections(call, 2).map(heading);
      return asSet(
        union(...ways.map((way) => intersection(ray(first, [way], all), ray(second, [backward(way)], all)))),
      );
    },
  },
  flood: {
    parameters: ['SET', 'WITHIN', 'DIRECTIONS?'],
    phrase: (set, within, directions) => `the part of ${within} that is joined${along(directions)} to ${set}`,
    build: (call) => asSet(flood(call.set(0), call.set(1), call.relation(2))),
  },
  lines: {
    parameters: ['SET', 'LENGTH', 'DIRECTIONS?'],
    phrase: (set, length, directions) => `the lines of ${length}${along(directions)} among ${set}`,
    build(call) {
      const length = call.fixedNumber(1);
      if (length < 2) call.refuse('a line has at least 2 points.');
      const lines = fixedDirections(call, 2)
        .flatMap((next) =>
          [...call.scope.inPlay].map((point) => [point, ...pointsAhead(next, point)].slice(0, length)),
        )
        .filter((line) => line.length === length)
        .map((line) => line.sort((a, b) => a - b));
      return asSet(covered([...new Map(lines.map((line) => [line.join(), line])).values()], call.set(0)));
    },
  },
  where: {
    parameters: ['SET', 'CONDITION'],
    phrase: (set, condition) => `each of ${set} for which ${condition}`,
    build: (call) => asSet(unionOver(call.set(0), (it) => setChoice(call.condition(1, it), it))),
  },
  'groups-where': {
    parameters: ['SET', 'CONDITION', 'DIRECTIONS?'],
    phrase: (set, condition, directions) => `each group of ${set}${along(directions)} for which ${condition}`,
    build: (call) =>
      asSet(unionOver(call.set(0), (it) => setChoice(call.condition(1, it), it), groupRelation(call, 2))),
  },
  each: {
    parameters: ['SET', 'SET'],
    phrase: (set, each) => `for each of ${set}, ${each}`,
    build: (call) => asSet(unionOver(call.set(0), (it) => call.set(1, it))),
  },
  piles: {
    parameters: ['SET', 'LEAST', 'MOST?'],
    readsPosition: true,
    phrase: (set, least, most) => `those of ${set} that have ${least}${most ? ` to ${most}` : ''} seeds`,
    build: (call) =>
      asSet(piles(piledPoints(call), Math.max(0, call.fixedNumber(1)), call.fixedNumber(call.length - 1))),
  },
  columns: band('column'),
  rows: band('row'),
  ranks: band('rank'),
  block: {
    parameters: ['SET'],
    phrase: (set) => `the blocks of ${set}`,
    build: (call) => blockImage(call, (block) => block),
  },
  'block-at': {
    parameters: ['SET'],
    phrase: (set) => `the block that lies in the board as ${set} does in its own block`,
    build(call) {
      const [blocks, { layout }] = [blocksOf(call), call.scope.board];
      if (blocks.length !== blocks[0].length || layout.grid?.width !== layout.blocks!.width ** 2)
        call.refuse('the blocks must lie in the board as the cells do in a block.');
      return blockImage(call, (_, place) => place);
    },
  },
  attacked: {
    parameters: ['SET'],
    readsPosition: true,
    phrase: (set) => `those of ${set} where the opponent could capture`,
    build: (call) => asSet(unionOver(call.set(0), (it) => setChoice(call.questions.isAttacked(it), it))),
  },
  beneath: {
    parameters: ['PIECES'],
    readsPosition: true,
    phrase: (pieces) => `the stacks that cover ${pieces}`,
    build: (call) => asSet(union(...call.questions.beneath(call.content(0)))),
  },
};

const NUMBERS: Record<string, Builtin> = {
  count: {
    parameters: ['SET'],
    phrase: (set) => `the number of ${set.replace(/^the /, '')}`,
    build: (call) => asNumber(count(call.set(0))),
  },
  groups: {
    parameters: ['SET', 'DIRECTIONS?'],
    phrase: (set, directions) =>
      `the number of groups of ${set}${directions ? `, joined ${directions},` : ''}`,
    build: (call) => asNumber(totalOver('+', call.set(0), () => TRUE, groupRelation(call, 1))),
  },
  largest: {
    parameters: ['SET', 'DIRECTIONS?'],
    phrase: (set, directions) => `the size of the largest group of ${set}${along(directions)}`,
    build: (call) => asNumber(totalOver('max', call.set(0), count, groupRelation(call, 1))),
  },
  sum: {
    parameters: ['SET', 'NUMBER'],
    phrase: (set, each) => `the sum, for each of ${set}, of ${each}`,
    build: (call) => asNumber(totalOver('+', call.set(0), (it) => call.number(1, it))),
  },
  most: {
    parameters: ['SET', 'NUMBER'],
    phrase: (set, each) => `the greatest, for any of ${set}, of ${each}`,
    build: (call) => asNumber(totalOver('max', call.set(0), (it) => call.number(1, it))),
  },
  hand: {
    parameters: ['PIECES'],
    readsPosition: true,
    phrase: (pieces) => `the number of ${pieces.replace(/^the /, '')} in hand`,
    build: (call) => asNumber(inHand(call.content(0))),
  },
  height: {
    parameters: ['SET'],
    readsPosition: true,
    phrase: (set) => `the number of pieces stacked on ${set}`,
    build(call) {
      const [set, all] = [call.set(0), upTo(call.scope.types.length)];
      const layers: SetExpression[] = [pieces(all), ...call.questions.beneath(all)];
      return asNumber(
        layers.reduce((sum, layer) => operation(sum, '+', count(intersection(set, layer))), number(0)),
      );
    },
  },
  seeds: {
    parameters: ['SET'],
    readsPosition: true,
    phrase: (set) => `the number of seeds on ${set}`,
    build: (call) => asNumber(seeds(piledPoints(call))),
  },
  boxes: {
    parameters: ['SET', 'THROUGH?'],
    phrase: (set, through) =>
      `the number of boxes closed by ${set}${through ? ` that have a side on ${through}` : ''}`,
    build(call) {
      const shapes = call.scope.board.boxes ?? call.refuse('only a board of dots has boxes.');
      const through = call.length > 1 ? call.set(1) : everywhere(call);
      return asNumber({ form: 'shapes', shapes, within: call.set(0), through });
    },
  },
  column: coordinateOf('column'),
  row: coordinateOf('row'),
  rank: coordinateOf('rank'),
  min: extreme('min', 'lesser'),
  max: extreme('max', 'greater'),
  abs: {
    parameters: ['NUMBER'],
    phrase: (value) => `the size of ${value}`,
    build(call) {
      const value = call.number(0);
      return asNumber(operation(value, 'max', operation(number(0), '-', value)));
    },
  },
};

const DIRECTIONS: Record<string, Builtin> = {
  leap: {
    parameters: ['NUMBER', 'NUMBER'],
    phrase: (first, second) => `by leaps of ${first} one way and ${second} the other`,
    build: (call) => vectorDirections(call, orientations),
  },
  toward: {
    parameters: ['FORWARD', 'RIGHT'],
    phrase: (ahead, right) => `by ${ahead} forward and ${right} to the right`,
    build: (call) => vectorDirections(call, (given, forward) => [vectorFor(forward, given)]),
  },
  opposite: {
    parameters: ['DIRECTIONS'],
    phrase: (directions) => `opposite to ${directions}`,
    build: (call) => ({ type: 'directions', headings: call.headings(0).map(backward) }),
  },
  'within-blocks': {
    parameters: ['DIRECTIONS'],
    phrase: (directions) => `${directions}, within a block`,
    build(call) {
      const blockOf = (point: number): number => blocksOf(call).findIndex((cells) => cells.includes(point));
      const cut = fixedDirections(call, 0).map((next) =>
        next.map((to, from) => (to >= 0 && blockOf(to) !== blockOf(from) ? WALL : to)),
      );
      return { type: 'directions', headings: cut.map(heading) };
    },
  },
};

const OTHERS: Record<string, Builtin> = {
  joins: {
    parameters: ['SET', 'REGION', 'REGION', '...'],
    phrase: (set, ...regions) => `one group of ${set} joins ${regions.join(' and ')}`,
    build: (call) =>
      asCondition(
        joins(
          call.set(0),
          call.scope.adjacent,
          upTo(call.length - 1).map((i) => call.set(i + 1)),
        ),
      ),
  },
  if: {
    parameters: ['CONDITION', 'THEN', 'ELSE'],
    phrase: (condition, then, otherwise) => `(if ${condition}, ${then}, and otherwise ${otherwise})`,
    build(call) {
      // Reading a value twice would double the work at each link of a chain of choices.
      const terms = [call.term(1), call.term(2)];
      const types = terms.map(({ type }) => type);
      if (types.includes('set')) {
        const [then, otherwise] = terms.map((term, i) => (term.type === 'set' ? term.set : call.set(i + 1)));
        return asSet(setChoice(call.condition(0), then, otherwise));
      }
      const [then, otherwise] = terms.map((term, i) => ('number' in term ? term.number : call.number(i + 1)));
      const chosen = numberChoice(call.condition(0), then, otherwise);
      return types.includes('number') ? asNumber(chosen) : asCondition(chosen);
    },
  },
  opponent: {
    parameters: ['VALUE'],
    phrase: (value) => `(as the opponent sees it, ${value})`,
    build: (call) => call.opponentsTerm(0),
  },
};

export const FUNCTIONS: Readonly<Record<string, Builtin>> = {
  ...Object.fromEntries(
    Object.entries(SETS).map(([name, builtin]) => [name, { ...builtin, givesSet: true }]),
  ),
  ...NUMBERS,
  ...DIRECTIONS,
  ...OTHERS,
};

/** The conditions that have a name. */
export const CONDITIONS: Readonly<
  Record<string, { phrase: string; build(questions: Questions): Condition }>
> = {
  true: { phrase: 'always', build: () => TRUE },
  false: { phrase: 'never', build: () => FALSE },
  'in-check': { phrase: 'the player is in check', build: (questions) => questions.isInCheck() },
  'can-move': { phrase: 'the player can move', build: (questions) => questions.canMove() },
};

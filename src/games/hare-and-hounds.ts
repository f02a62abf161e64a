// Hare and Hounds. The code counts points from 0, and the notation from 1:
//
//       1 - 4 - 7
//     / | \ | / | \
//   0 - 2 - 5 - 8 - 10
//     \ | / | \ | /
//       3 - 6 - 9
import type { Gesture, Piece } from '../core/diagram.ts';
import { InputError } from '../core/errors.ts';
import type { Player } from '../core/value.ts';
import { boardNotation } from './board-notation.ts';
import { describedDefinition } from './module.ts';

interface HareAndHoundsPosition {
  /** In rising order. */
  readonly hounds: readonly number[];
  readonly hare: number;
  readonly side: Player;
}

const PLAYERS = ['Hounds', 'Hare'] as const;
const HOUND: Piece = { owner: 0, letter: 'D', name: 'hound' };
const HARE: Piece = { owner: 1, letter: 'H', name: 'hare' };

const COLUMNS = [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4];
const ROWS = [1, 0, 1, 2, 0, 1, 2, 0, 1, 2, 1];
const MIRROR = [0, 3, 2, 1, 6, 5, 4, 9, 8, 7, 10];
const POINTS = [...COLUMNS.keys()];
const EDGES = '0-1 0-2 0-3 1-2 2-3 4-5 5-6 7-8 8-9 1-4 2-5 3-6 4-7 5-8 6-9 1-5 3-5 5-7 5-9 7-10 8-10 9-10'
  .split(' ')
  .map((edge) => edge.split('-').map(Number));
const NEIGHBOURS = POINTS.map((point) =>
  EDGES.filter((edge) => edge.includes(point)).map(([a, b]) => a + b - point),
);

const rising = (points: readonly number[]): number[] => points.toSorted((a, b) => a - b);
const turn = ({ side }: HareAndHoundsPosition): Player => side;

function emptyNeighbours({ hounds, hare }: HareAndHoundsPosition, point: number): number[] {
  return NEIGHBOURS[point].filter((next) => next !== hare && !hounds.includes(next));
}

function hasEscaped(position: HareAndHoundsPosition): boolean {
  const { hounds, hare } = position;
  return COLUMNS[hounds[0]] >= COLUMNS[hare] && emptyNeighbours(position, hare).length > 0;
}

function moves(position: HareAndHoundsPosition): HareAndHoundsPosition[] {
  const { hounds, hare, side } = position;
  if (side === 1) return emptyNeighbours(position, hare).map((to) => ({ hounds, hare: to, side: 0 }));
  return hounds.flatMap((from, which) =>
    emptyNeighbours(position, from)
      .filter((to) => COLUMNS[to] >= COLUMNS[from])
      .map((to): HareAndHoundsPosition => ({ hounds: rising(hounds.with(which, to)), hare, side: 1 })),
  );
}

/** Four digits in base 11. */
function indexOf({ hounds, hare }: HareAndHoundsPosition): number {
  return hounds.reduce((index, hound) => POINTS.length * index + hound, hare);
}

function positionAt(index: number, side: Player): HareAndHoundsPosition | undefined {
  const [hare, ...hounds] = [3, 2, 1, 0].map(
    (place) => Math.floor(index / POINTS.length ** place) % POINTS.length,
  );
  return hounds[0] < hounds[1] && hounds[1] < hounds[2] && !hounds.includes(hare)
    ? { hounds, hare, side }
    : undefined;
}

function gesture(before: HareAndHoundsPosition, after: HareAndHoundsPosition): Gesture {
  if (before.side === 1) return { from: before.hare, to: after.hare };
  return {
    from: before.hounds.find((hound) => !after.hounds.includes(hound)),
    to: after.hounds.find((hound) => !before.hounds.includes(hound)),
  };
}

const diagram = {
  layout: {
    style: 'graph' as const,
    points: POINTS.map((point) => ({ name: String(point + 1), x: COLUMNS[point], y: ROWS[point] })),
    edges: EDGES.map(([from, to]) => ({ from, to, oneWay: false })),
  },
  pieces: [HOUND, HARE],
  contents: ({ hounds, hare }: HareAndHoundsPosition) =>
    POINTS.map((point) => (point === hare ? HARE : hounds.includes(point) ? HOUND : undefined)),
  gesture,
  arrange(contents: readonly (Piece | undefined)[], side: Player): HareAndHoundsPosition {
    const [hounds, hares] = [HOUND, HARE].map((piece) => POINTS.filter((point) => contents[point] === piece));
    if (hounds.length === 3 && hares.length === 1) return { hounds, hare: hares[0], side };
    throw new InputError('bad-position', 'there must be three hounds (D) and one hare (H).');
  },
};

export const hareAndHounds = describedDefinition<HareAndHoundsPosition>(
  {
    title: 'Hare and Hounds',
    summary: 'Three hounds that cannot turn back try to trap a hare.',
    rules: [
      'The points are numbered from 1, column by column from the left.',
      'The hounds (D) move first. A move takes one piece along a line to an empty point.',
      'A hound never moves to the left. The hare (H) moves in any direction.',
      'The hare wins once no hound is to the left of it and it has an empty neighbour.',
      'A player who cannot move loses.',
    ],
    players: PLAYERS,
    identity: 'hare-and-hounds 1',
    start: { hounds: [0, 1, 3], hare: 10, side: 0 },
    moves,
    turn,
    resets(before, after) {
      const { from, to } = gesture(before, after);
      return before.side === 0 && COLUMNS[to!] > COLUMNS[from!];
    },
    outcome: (position) =>
      hasEscaped(position)
        ? { outcome: position.side === 1 ? 'win' : 'loss', reason: 'the hare has escaped' }
        : undefined,
    key: (position) => 2 * indexOf(position) + position.side,
    index: { size: POINTS.length ** 4, indexOf, positionAt },
    symmetries: [
      {
        kind: 'reflection',
        apply: ({ hounds, hare, side }) => ({
          hounds: rising(hounds.map((hound) => MIRROR[hound])),
          hare: MIRROR[hare],
          side,
        }),
      },
    ],
    diagram,
    ...boardNotation(diagram, PLAYERS, turn),
    formatMove(before, after) {
      const { from, to } = gesture(before, after);
      return `${from! + 1}-${to! + 1}`;
    },
  },
  { name: 'hare-and-hounds' },
);

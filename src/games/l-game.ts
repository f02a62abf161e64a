// Edward de Bono's L game. A set of squares is a mask, with bit 0 for the top left and then row by row.
import type { Piece } from '../core/diagram.ts';
import { InputError } from '../core/errors.ts';
import type { Symmetry } from '../core/game.ts';
import { otherPlayer, type Player } from '../core/value.ts';
import { boardNotation } from './board-notation.ts';
import { describedDefinition } from './module.ts';

interface LPosition {
  /** The L of the player to move. */
  readonly own: number;
  readonly enemy: number;
  readonly neutrals: number;
  readonly side: Player;
}

const SQUARES = Array.from({ length: 16 }, (_, square) => square);
const NAMES = SQUARES.map((square) => `${'abcd'[square % 4]}${4 - (square >> 2)}`);
const PLAYERS = ['Red', 'Blue'] as const;
const PIECES: readonly Piece[] = [
  { owner: 0, letter: 'R', name: 'red L' },
  { owner: 1, letter: 'B', name: 'blue L' },
  { owner: undefined, letter: 'N', name: 'neutral piece' },
];

const maskOf = (squares: readonly number[]): number =>
  squares.reduce((mask, square) => mask | (1 << square), 0);
const squaresOf = (mask: number): number[] => SQUARES.filter((square) => (mask >> square) & 1);

/** The image of each square: four rotations, then four reflections. */
const PERMUTATIONS = [0, 1, 2, 3, 4, 5, 6, 7].map((number) =>
  SQUARES.map((square) => {
    let [x, y] = [number < 4 ? square % 4 : 3 - (square % 4), square >> 2];
    for (let turns = number % 4; turns > 0; turns--) [x, y] = [3 - y, x];
    return 4 * y + x;
  }),
);

/** The 48 places of an L, each from the end of its long arm to the end of its foot. */
const LS = PERMUTATIONS.flatMap((images) =>
  [0, 1, 2, 4, 5, 6].map((top) => [0, 4, 8, 9].map((offset) => images[top + offset])),
);
const L_MASKS = LS.map(maskOf);
const PAIR_MASKS = SQUARES.flatMap((a) => SQUARES.slice(0, a).map((b) => maskOf([a, b])));

/** The place of a mask in `L_MASKS` or `PAIR_MASKS`. */
const RANKS = new Uint8Array(2 ** 16);
for (const masks of [L_MASKS, PAIR_MASKS]) masks.forEach((mask, rank) => (RANKS[mask] = rank));

function indexOf({ own, enemy, neutrals }: LPosition): number {
  return (RANKS[own] * L_MASKS.length + RANKS[enemy]) * PAIR_MASKS.length + RANKS[neutrals];
}

function positionAt(index: number, side: Player): LPosition | undefined {
  const ls = Math.floor(index / PAIR_MASKS.length);
  const own = L_MASKS[Math.floor(ls / L_MASKS.length)];
  const enemy = L_MASKS[ls % L_MASKS.length];
  const neutrals = PAIR_MASKS[index % PAIR_MASKS.length];
  return own & enemy || (own | enemy) & neutrals ? undefined : { own, enemy, neutrals, side };
}

function moves({ own, enemy, neutrals, side }: LPosition): LPosition[] {
  const found: LPosition[] = [];
  const lower = neutrals & -neutrals;
  const next = otherPlayer(side);
  for (const l of L_MASKS) {
    if (l === own || l & (enemy | neutrals)) continue;
    found.push({ own: enemy, enemy: l, neutrals, side: next });
    for (let free = 0xffff ^ (l | enemy | neutrals); free !== 0; free &= free - 1) {
      found.push({ own: enemy, enemy: l, neutrals: lower | (free & -free), side: next });
      found.push({ own: enemy, enemy: l, neutrals: (neutrals ^ lower) | (free & -free), side: next });
    }
  }
  return found;
}

function symmetryOf(images: readonly number[], number: number): Symmetry<LPosition> {
  const [ls, pairs] = [L_MASKS, PAIR_MASKS].map((masks) =>
    masks.map((mask) => maskOf(squaresOf(mask).map((square) => images[square]))),
  );
  return {
    kind: number < 4 ? 'rotation' : 'reflection',
    apply: ({ own, enemy, neutrals, side }) => ({
      own: ls[RANKS[own]],
      enemy: ls[RANKS[enemy]],
      neutrals: pairs[RANKS[neutrals]],
      side,
    }),
  };
}

/** The squares of the L, and then the step of a neutral piece: "c4c3c2d2+a4-b4". */
function formatMove(from: LPosition, to: LPosition): string {
  const l = LS[RANKS[to.enemy]].map((square) => NAMES[square]).join('');
  const step = [from.neutrals & ~to.neutrals, to.neutrals & ~from.neutrals].flatMap(squaresOf);
  return step.length === 0 ? l : `${l}+${NAMES[step[0]]}-${NAMES[step[1]]}`;
}

/** Four squares in any order and then perhaps two, as coordinates or numbers. */
function parseMove(from: LPosition, text: string): LPosition {
  const words = text.toLowerCase().match(/[a-z]?\d+|[a-z]/g) ?? [];
  const squares = words.map((word) => (/^\d/.test(word) ? Number(word) - 1 : NAMES.indexOf(word)));
  if (![4, 6].includes(squares.length) || !squares.every((square) => square in SQUARES)) {
    throw new Error('write the four squares of the L and any step of a neutral piece, as in c4c3c2d2+a4-b4');
  }
  const [l, [origin, target]] = [maskOf(squares.slice(0, 4)), squares.slice(4).map((square) => 1 << square)];
  if (!L_MASKS.includes(l)) throw new Error('the squares do not form an L');
  if (l === from.own) throw new Error('the L must change its place');
  if (l & (from.enemy | from.neutrals)) throw new Error('the L would cover another piece');
  if (origin && !(origin & from.neutrals)) throw new Error(`no neutral piece stands on ${NAMES[squares[4]]}`);
  if (target & (l | from.enemy | from.neutrals)) throw new Error(`${NAMES[squares[5]]} is occupied`);
  return {
    own: from.enemy,
    enemy: l,
    neutrals: from.neutrals ^ origin ^ target,
    side: otherPlayer(from.side),
  };
}

const diagram = {
  layout: {
    style: 'cells' as const,
    points: SQUARES.map((square) => ({ name: NAMES[square], x: square % 4, y: square >> 2 })),
    edges: [],
    grid: { width: 4, height: 4 },
  },
  pieces: PIECES,
  contents({ own, enemy, neutrals, side }: LPosition) {
    const masks = side === 0 ? [own, enemy, neutrals] : [enemy, own, neutrals];
    return SQUARES.map((square) => PIECES.find((_, kind) => (masks[kind] >> square) & 1));
  },
  // The two ends of an L decide its place.
  gesture: (_: LPosition, { enemy }: LPosition) => ({ from: LS[RANKS[enemy]][0], to: LS[RANKS[enemy]][3] }),
  arrange(contents: readonly (Piece | undefined)[], side: Player): LPosition {
    const masks = PIECES.map((piece) => maskOf(SQUARES.filter((square) => contents[square] === piece)));
    const broken = PLAYERS.find((_, player) => !L_MASKS.includes(masks[player]));
    if (broken) throw new InputError('bad-position', `${broken}'s squares must form an L.`);
    if (!PAIR_MASKS.includes(masks[2]))
      throw new InputError('bad-position', 'there must be two neutral pieces.');
    return { own: masks[side], enemy: masks[otherPlayer(side)], neutrals: masks[2], side };
  },
};

const turn = ({ side }: LPosition): Player => side;

export const lGame = describedDefinition<LPosition>(
  {
    title: 'The L game',
    summary: 'Move your L on a 4×4 board, and leave the other no room.',
    rules: [
      'Each player has an L of four squares, and there are two neutral pieces.',
      'A move puts your L in another place, turned or flipped as you like, on empty squares or its own.',
      'You may then move one neutral piece to any empty square.',
      'A player who cannot move their L loses.',
    ],
    players: PLAYERS,
    identity: 'l-game 1',
    start: { own: maskOf([1, 2, 6, 10]), enemy: maskOf([5, 9, 13, 14]), neutrals: maskOf([0, 15]), side: 0 },
    moves,
    turn,
    key: (position) => 2 * indexOf(position) + position.side,
    index: { size: L_MASKS.length ** 2 * PAIR_MASKS.length, indexOf, positionAt },
    symmetries: PERMUTATIONS.map(symmetryOf).slice(1),
    swapColours: (position) => ({ ...position, side: otherPlayer(position.side) }),
    diagram,
    ...boardNotation(diagram, PLAYERS, turn),
    formatMove,
    parseMove,
  },
  { name: 'l-game' },
);

import { Random } from '../../src/analysis/random.ts';

const KINGS = [{ betza: 'K' }, { betza: 'K' }, { betza: 'W' }, { betza: 'WN' }, { betza: 'mKcF' }];

const PIECES = [
  ...'R B Q N NN W F D R2 gQ gR mRcpR pB nN nD vRsW mNcR FsW lrRfFbW jD'
    .split(' ')
    .map((betza) => ({ betza })),
  { slide: 'orthogonal', over: ['empty', 'own'], capture: 'landed' },
  { slide: 'king', farthest: true, capture: 'landed' },
  { hop: 'king', over: 'enemy', long: 'before', capture: 'jumped' },
  { hop: 'orthogonal', over: 'king', onto: ['empty', 'enemy'] },
  { step: 'king', touching: 'own', capture: 'landed' },
  { fly: true },
  { step: 'orthogonal', onto: ['empty', 'enemy'], to: { not: 'a2' } },
];

const PAWNS = ['fmWfcF', 'fWsW', 'fR', 'fF', 'fmWfcFifmnD'];

/** A game of two kings on a board of one of some sizes, with the pieces A and B and the pawn P, and one of its endings. */
export function randomKingGame(seed: number, sizes: readonly number[][], endings: readonly string[]) {
  const random = new Random(seed);
  const pick = (items) => items[random.below(items.length)];
  const [width, height] = pick(sizes);
  const moves = () => Array.from({ length: 1 + random.below(2) }, () => pick(PIECES));
  const rules = {
    players: ['White', 'Black'],
    board: { grid: [width, height], ...(random.below(6) === 0 && { blocked: 'b2' }) },
    pieces: {
      king: { royal: true, move: pick(KINGS) },
      alpha: {
        letter: 'A',
        move: random.below(5) === 0 ? [...moves(), { betza: 'W', player: 'Black' }] : moves(),
      },
      beta: { letter: 'B', move: moves() },
      pawn: {
        move: { betza: pick(PAWNS) },
        ...(random.below(4) > 0 && {
          promote: { to: pick([['alpha'], ['alpha', 'beta']]), optional: random.below(4) === 0 },
        }),
      },
    },
    setup: { White: { king: 'a1' }, Black: { king: { column: width, row: height } } },
    spare: 3,
    stuck: pick(['draw', 'draw', 'loss']),
  };
  return { text: JSON.stringify(rules), material: pick(endings) };
}

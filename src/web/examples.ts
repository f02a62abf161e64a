// Links that show what the page can do. Nothing else in the page names a game.
import type { Link, Study } from './link.ts';

interface Example {
  readonly title: string;
  readonly about: string;
  readonly link: Link;
}

export const FEATURED: readonly Example[] = [
  {
    title: 'Advanced Teeko is unfair',
    about: 'One opening move wins by force. Follow the hints.',
    link: { game: 'teeko:goals=58' },
  },
  {
    title: 'Mate with bishop and knight',
    about: 'Against a king that always resists longest.',
    link: { game: 'chess:KBNK', view: 'play' },
  },
  {
    title: 'Invent a game',
    about: 'Change a line of the rules and watch the verdict.',
    link: { game: 'teeko', view: 'design' },
  },
  {
    title: 'Winning, yet never done',
    about: 'Watch a rook keep its win and fail to mate.',
    link: { game: 'chess:KRK', view: 'study' },
  },
];

/** Each group of the gallery begins with those of these that it has, and the others follow by name. */
export const LEADING_GAMES = [
  'teeko',
  'chess',
  'mu-torere',
  'six-mens-morris',
  'hex',
  'connect-four',
  'l-game',
  'impartial-tak',
];

/** The games that are played at a larger size than the default, which is one that solves. */
export const FULL_SIZES: Readonly<Record<string, { readonly label: string; readonly options: string }>> = {
  amazons: { label: '10×10', options: 'width=10,height=10,amazons=4' },
  breakthrough: { label: '8×8', options: 'width=8,height=8' },
  checkers: { label: '8×8', options: 'width=8,height=8,rows=3' },
  clobber: { label: '5×6', options: 'width=5,height=6' },
  'connect-four': { label: '7×6', options: 'width=7,height=6' },
  domineering: { label: '8×8', options: 'width=8,height=8' },
  'dots-and-boxes': { label: '5×5', options: 'width=5,height=5' },
  draughts: { label: '10×10', options: 'width=10,height=10,rows=4' },
  fanorona: { label: '9×5', options: 'width=9,height=5' },
  go: { label: '9×9', options: 'width=9,height=9,komi=7' },
  'gobblet-gobblers': { label: 'three sizes', options: 'sizes=3' },
  hex: { label: '11×11', options: 'size=11,swap=true' },
  kalah: { label: 'six pits', options: 'pits=6,seeds=4' },
  konane: { label: '8×8', options: 'width=8,height=8' },
  'lines-of-action': { label: '8×8', options: 'size=8' },
  nogo: { label: '9×9', options: 'width=9,height=9' },
  othello: { label: '8×8', options: 'width=8,height=8' },
  pentago: { label: '6×6', options: 'size=6,line=5' },
  quixo: { label: '5×5', options: 'size=5' },
  quoridor: { label: '9×9', options: 'width=9,height=9,walls=10' },
  y: { label: 'side 11', options: 'size=11,swap=true' },
};

/** What else a visitor may type to find a game. */
export const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  checkers: ['chequers'],
  chess: ['endgame tablebase'],
  'connect-four': ['four in a row'],
  dobutsu: ['animal shogi', 'doubutsu', 'let’s catch the lion'],
  'hare-and-hounds': ['French military game'],
  konane: ['Hawaiian checkers'],
  'nine-mens-morris': ['mills', 'merels', 'Mühle'],
  go: ['baduk', 'weiqi'],
  kalah: ['mancala'],
  othello: ['reversi'],
  'tic-tac-toe': ['three in a row', 'Xs and Os'],
};

/** The game from which a new one starts, unless another is chosen. */
export const TEMPLATE = 'tapatan';

/** The game for which each study was first made. */
export const STUDIED_GAMES: Record<
  Exclude<Study, 'endings'>,
  { readonly title: string; readonly game: string }
> = {
  penults: { title: 'impartial tak', game: 'impartial-tak:size=4' },
  shapes: { title: 'Mū tōrere', game: 'mu-torere' },
  wandering: { title: 'king and rook against king', game: 'chess:KRK' },
};

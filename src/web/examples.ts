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

/** What else a visitor may type to find a game. */
export const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  checkers: ['chequers'],
  chess: ['endgame tablebase'],
  'connect-four': ['four in a row'],
  dobutsu: ['animal shogi', 'doubutsu', 'let’s catch the lion'],
  'hare-and-hounds': ['French military game'],
  konane: ['Hawaiian checkers'],
  'nine-mens-morris': ['mills', 'merels', 'Mühle'],
  othello: ['reversi'],
  'tic-tac-toe': ['three in a row', 'Xs and Os'],
};

/** The game from which a new one starts, unless another is chosen. */
export const TEMPLATE = 'tapatan';

/** The game for which each study was first made. */
export const STUDIED_GAMES: Record<Study, { readonly title: string; readonly game: string }> = {
  penults: { title: 'impartial tak', game: 'impartial-tak:size=4' },
  shapes: { title: 'Mū tōrere', game: 'mu-torere' },
  wandering: { title: 'king and rook against king', game: 'chess:KRK' },
};

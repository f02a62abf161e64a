// The counts from some games. They are plain data, which passes between threads.
import { finishKey, type Finish } from '../../search/monte-carlo/simulator.ts';

export interface Tally {
  /** Between equal players, with those that were cut off. */
  games: number;
  /** Of the games that ended. */
  readonly endings: Map<string, Finish & { games: number }>;
  /** Those games, by their plies. */
  lengths: number[];
  /** By the first move of random games: how many, and how many the first player won, with a half for each that nobody did. */
  openings: { games: number[]; totals: number[] };
  /** `sum` and `squares` are of each game's mean. By ply, `turns` has the games that lasted so long and `moves` their moves. */
  readonly choices: { games: number; sum: number; squares: number; turns: number[]; moves: number[] };
  /** The games between unequal players, and how many the one with more thought won, counted as for `openings`. */
  unequal: { games: number; total: number };
}

export function emptyTally(): Tally {
  return {
    games: 0,
    endings: new Map(),
    lengths: [],
    openings: { games: [], totals: [] },
    choices: { games: 0, sum: 0, squares: 0, turns: [], moves: [] },
    unequal: { games: 0, total: 0 },
  };
}

function addEach(into: number[], more: readonly number[]): void {
  more.forEach((count, i) => (into[i] = (into[i] ?? 0) + count));
}

export function countEnding({ endings }: Tally, finish: Finish, games: number): void {
  const key = finishKey(finish);
  endings.set(key, { ...finish, games: games + (endings.get(key)?.games ?? 0) });
}

/** Counts one game, given the number of moves at each of its turns. */
export function countChoices({ choices }: Tally, moves: readonly number[]): void {
  const mean = moves.reduce((a, b) => a + b, 0) / moves.length;
  addChoices(choices, {
    games: 1,
    sum: mean,
    squares: mean ** 2,
    turns: moves.map(() => 1),
    moves: [...moves],
  });
}

function addChoices(into: Tally['choices'], more: Tally['choices']): void {
  into.games += more.games;
  into.sum += more.sum;
  into.squares += more.squares;
  addEach(into.turns, more.turns);
  addEach(into.moves, more.moves);
}

export function addTally(into: Tally, more: Tally): void {
  into.games += more.games;
  for (const ending of more.endings.values()) countEnding(into, ending, ending.games);
  addEach(into.lengths, more.lengths);
  addEach(into.openings.games, more.openings.games);
  addEach(into.openings.totals, more.openings.totals);
  addChoices(into.choices, more.choices);
  into.unequal.games += more.unequal.games;
  into.unequal.total += more.unequal.total;
}

// What an estimate reports, and how that follows from the counts. Every interval is at the 95% level.
import type { Outcome, Player } from '../../core/value.ts';
import { meanInterval, wilsonInterval, type Interval } from '../random.ts';
import type { Tally } from './tally.ts';

/** How often something happened in a sample. */
export interface Share extends Interval {
  readonly share: number;
  readonly sample: number;
}

export interface Mean {
  readonly mean: number;
  /** Null for a sample of one. */
  readonly interval: Interval | null;
  readonly sample: number;
}

/** A first move, with how often whoever chooses it won afterwards. A game that nobody won counts as a half. */
export interface EstimatedOpening extends Share {
  readonly move: string;
  /** Where the search that ranked the openings proved its outcome, for whoever chooses it. */
  readonly proved?: Outcome;
}

/** How the games between equal players came out. "First" is the player to move. */
export interface Balance {
  readonly games: number;
  /** Shares of the games, for the player to move. `unfinished` are those that were cut off. The four add up to 1. */
  readonly win: number;
  readonly loss: number;
  readonly draw: number;
  readonly unfinished: number;
  /** Of the games that ended. Null if none did. */
  readonly meanPlies: number | null;
  readonly intervals: Readonly<Record<Outcome | 'unfinished', Interval>> & {
    readonly meanPlies: Interval | null;
  };
  /** `neither` if nobody won most of the games. Otherwise the player who won more often than chance explains, if one did. */
  readonly favours: 'first' | 'second' | 'neither' | 'unclear';
}

export interface GameFigures extends Balance {
  /** In a game with a score: the final lead of the player to move, in the games that ended. */
  readonly lead?: Mean;
  /** The games that ended, by their plies. */
  readonly lengths: Readonly<Record<number, number>>;
  /** The moves at a turn: the mean over a game, averaged over a `sample` of games, and the mean at each ply. */
  readonly choices: (Mean & { readonly byPly: readonly number[] }) | null;
  /** The commonest first. `outcome` is for the player to move at the start. */
  readonly endings: readonly (Share & { readonly reason: string; readonly outcome: Outcome })[];
  /** How often a player beat one with a quarter of the playouts. A game that nobody won counts as a half. */
  readonly thought: Share | null;
}

export function shareIn(count: number, sample: number): Share {
  return { share: sample > 0 ? count / sample : 0, ...wilsonInterval(count, sample), sample };
}

function favoured(games: number, wins: number, losses: number): Balance['favours'] {
  if (wilsonInterval(wins + losses, games).high < 0.5) return 'neither';
  const { low, high } = wilsonInterval(wins, wins + losses);
  return low > 0.5 ? 'first' : high < 0.5 ? 'second' : 'unclear';
}

/** Games that differ only in their score have ended in the same way. */
function waysToEnd(
  endings: Tally['endings'],
  side: Player,
): { reason: string; outcome: Outcome; count: number }[] {
  const ways = new Map<string, { reason: string; outcome: Outcome; count: number }>();
  for (const { winner, reason, games } of endings.values()) {
    const outcome = winner === undefined ? 'draw' : winner === side ? 'win' : 'loss';
    const key = `${outcome} ${reason}`;
    ways.set(key, { reason, outcome, count: games + (ways.get(key)?.count ?? 0) });
  }
  return [...ways.values()].sort((a, b) => b.count - a.count);
}

function leadIn(endings: Tally['endings'], side: Player): GameFigures['lead'] {
  const scored = [...endings.values()].filter(({ lead }) => lead !== undefined);
  const [sample, sum, squares] = [0, 1, 2].map((power) =>
    scored.reduce((total, { lead, games }) => total + games * (side === 0 ? lead! : -lead!) ** power, 0),
  );
  return sample === 0
    ? undefined
    : { mean: sum / sample, interval: meanInterval(sum, squares, sample) ?? null, sample };
}

/** `side` is the player to move at the start. */
export function gameFigures({ games, endings, lengths, choices, unequal }: Tally, side: Player): GameFigures {
  const ways = waysToEnd(endings, side);
  const [wins, losses, draws] = (['win', 'loss', 'draw'] as const).map((outcome) =>
    ways.reduce((sum, way) => sum + (way.outcome === outcome ? way.count : 0), 0),
  );
  const ended = wins + losses + draws;
  const [plies, squares] = [1, 2].map((power) =>
    lengths.reduce((sum, count, length) => sum + count * length ** power, 0),
  );
  const shareOf = (count: number): number => shareIn(count, games).share;
  return {
    games,
    win: shareOf(wins),
    loss: shareOf(losses),
    draw: shareOf(draws),
    unfinished: shareOf(games - ended),
    meanPlies: ended > 0 ? plies / ended : null,
    intervals: {
      win: wilsonInterval(wins, games),
      loss: wilsonInterval(losses, games),
      draw: wilsonInterval(draws, games),
      unfinished: wilsonInterval(games - ended, games),
      meanPlies: meanInterval(plies, squares, ended) ?? null,
    },
    lead: leadIn(endings, side),
    favours: favoured(games, wins, losses),
    lengths: Object.fromEntries([...lengths.entries()].filter(([, count]) => count > 0)),
    choices:
      choices.games === 0
        ? null
        : {
            mean: choices.sum / choices.games,
            interval: meanInterval(choices.sum, choices.squares, choices.games) ?? null,
            sample: choices.games,
            byPly: choices.moves.map((moves, ply) => moves / choices.turns[ply]),
          },
    endings: ways.map(({ count, ...way }) => ({ ...way, ...shareIn(count, games) })),
    thought: unequal.games > 0 ? shareIn(unequal.total, unequal.games) : null,
  };
}

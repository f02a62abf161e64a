// What a search has shown of a position, as data and in words.
import { describeValue, type Game } from '../core/game.ts';
import { WIN } from '../core/ordering.ts';
import { marginValue, otherPlayer, type Grundy, type Outcome, type Player } from '../core/value.ts';
import { clause, counted, listed } from '../text/words.ts';
import { NO_MARGIN, type Bounds } from './bounds.ts';

/** What is known where the value or its distance is not. All of it is for the player to move. */
export interface Established {
  /** The outcomes that have not been ruled out. */
  readonly possible: readonly Outcome[];
  /** If a win is possible: it takes at least so many plies. */
  readonly soonestWin?: number;
  readonly soonestLoss?: number;
  /** If the winner is known: the game lasts at most so many plies. */
  readonly latestEnd?: number;
  /** In a game with a score: bounds on the margin, where there are any. */
  readonly leastMargin?: number;
  readonly mostMargin?: number;
}

/** A value as far as it is proved. */
export interface Verdict {
  /** Null if it is undecided. */
  readonly value: Outcome | null;
  /** Null for a draw, and where the distance was not asked for or not found. */
  readonly plies: number | null;
  /** In a game with a score, where it was asked for and found. */
  readonly margin?: number;
  /** In an impartial game in normal play, where it was found on the way. */
  readonly grundy?: Grundy;
  /** Given only if the search proved less than it was asked to. */
  readonly established?: Established;
}

function outcomeWithin({ lower, upper }: Bounds): Outcome | null {
  return lower > 0 ? 'win' : upper < 0 ? 'loss' : lower === upper ? 'draw' : null;
}

export function isSettled(bounds: Bounds, wantsDistance: boolean): boolean {
  return wantsDistance ? bounds.lower === bounds.upper : outcomeWithin(bounds) !== null;
}

export function verdictOf(bounds: Bounds, wantsDistance: boolean): Verdict {
  const { lower, upper, isMargin } = bounds;
  const value = outcomeWithin(bounds);
  if (isMargin && lower === upper) return marginValue(lower);
  if (isSettled(bounds, wantsDistance))
    return { value, plies: wantsDistance && value !== 'draw' ? WIN - Math.abs(lower) : null };
  const possible = { win: upper > 0, draw: lower <= 0 && upper >= 0, loss: lower < 0 };
  const outcomes = (['win', 'draw', 'loss'] as const).filter((outcome) => possible[outcome]);
  if (isMargin) {
    const margins = {
      ...(lower > -NO_MARGIN && { leastMargin: lower }),
      ...(upper < NO_MARGIN && { mostMargin: upper }),
    };
    return { value, plies: null, established: { possible: outcomes, ...margins } };
  }
  const established = {
    possible: outcomes,
    ...(possible.win && { soonestWin: WIN - upper }),
    ...(possible.loss && { soonestLoss: WIN + lower }),
    ...((lower > 1 || upper < -1) && { latestEnd: WIN - Math.min(Math.abs(lower), Math.abs(upper)) }),
  };
  return { value, plies: null, established };
}

type Words = Pick<Game, 'players' | 'describeWin'>;

function subjectOf({ players }: Words, side: Player | undefined, isMover: boolean): string {
  return side === undefined
    ? isMover
      ? 'the player to move'
      : 'the other player'
    : players[isMover ? side : otherPlayer(side)];
}

function capitalised(text: string): string {
  return text.replace(/^the /, 'The ');
}

/** The wins that a search has ruled out, if any. */
export function describeExcluded(
  game: Words,
  established: Verdict['established'],
  side: Player | undefined,
): string | undefined {
  if (!established) return undefined;
  const { possible, soonestWin, soonestLoss } = established;
  const facts = [soonestWin, soonestLoss].flatMap((soonest, i) => {
    const within = soonest === undefined ? '' : ` within ${counted(soonest - 1, 'ply')}`;
    return !possible.includes(i === 0 ? 'win' : 'loss') || soonest! > 1
      ? [`${subjectOf(game, side, i === 0)} cannot force a win${within}`]
      : [];
  });
  return facts.length > 0 ? listed(facts) : undefined;
}

/** What follows "wins", where only the winner and some bounds on the margin are known. */
function marginRange({ leastMargin, mostMargin }: Partial<Established> = {}): string {
  const [least, most] = [leastMargin, mostMargin]
    .flatMap((bound) => bound ?? [])
    .map(Math.abs)
    .sort((a, b) => a - b);
  return least === undefined ? '' : ` by ${least} ${most === undefined ? 'or more' : `to ${most}`}`;
}

/** As `describeValue`. What is unknown is said to be so. */
export function describeVerdict(
  game: Words,
  { value, plies, established, ...underLimit }: Verdict,
  side: Player | undefined,
): string {
  if (value === 'draw' || (value !== null && (plies !== null || underLimit.margin !== undefined)))
    return describeValue(game, { value, plies, ...underLimit }, side);
  const { soonestWin, soonestLoss, latestEnd } = established ?? {};
  if (value !== null) {
    const soonest = (value === 'win' ? soonestWin : soonestLoss) ?? 0;
    const distance =
      latestEnd !== undefined
        ? ` in ${soonest} to ${counted(latestEnd, 'ply')}`
        : soonest > 1
          ? ` in ${soonest} plies or more`
          : '';
    return capitalised(
      clause(subjectOf(game, side, value === 'win'), `wins${distance}${marginRange(established)}`),
    );
  }
  const excluded = describeExcluded(game, established, side);
  return excluded === undefined ? 'Unknown' : `Unknown, but ${excluded}`;
}

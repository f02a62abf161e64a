// The play test: one player holds a rule, and the game goes on until the rule has nothing more to say.
import { longestPlayer, randomPlayer, turnAt, type Strategy } from '../../analysis/players.ts';
import { Random } from '../../analysis/random.ts';
import { checkArguments, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import type { LoadedTable, Table } from '../../core/table.ts';
import { opposite, type Outcome } from '../../core/value.ts';
import { imagesUnder } from './groups.ts';
import { keepsHolder, shadingWithDrops, type Shading, type StableRule } from './rule.ts';

export interface RuleTrialOptions extends Supervision {
  /** Against each opponent. By default 200. */
  readonly games?: number;
  /** The plies after which a game is stopped. By default 300. */
  readonly cap?: number;
  readonly seed?: number;
}

/** A move by which the opponent left the positions that the rule covers. */
export interface RuleExit<P = unknown> {
  /** Counted from 1. */
  readonly ply: number;
  readonly from: P;
  readonly to: P;
  /** What the move is worth to the opponent. */
  readonly outcome: Outcome;
}

/** How the games against one opponent ended. */
export interface RuleTrial<P = unknown> {
  readonly opponent: 'perfect' | 'random';
  readonly games: number;
  /** Still going at the cap. */
  readonly held: number;
  /** Over by the rules of the game, on a position that the rule covers. */
  readonly finished: number;
  /** The rule applied and offered no move, which cannot happen if it is a stable set. */
  readonly stuck: number;
  /** The other games, earliest first. */
  readonly exits: readonly RuleExit<P>[];
}

export const TRIAL_DEFAULTS = { games: 200, cap: 300, seed: 1 } as const;

/** The perfect opponent picks uniformly among the moves that keep the draw. */
const OPPONENTS = [
  ['perfect', longestPlayer],
  ['random', randomPlayer],
] as const;

interface Match<P> {
  readonly table: LoadedTable<P>;
  readonly isShaded: Shading<P>;
  readonly cap: number;
  readonly random: Random;
}

function playGame<P>(
  { table, isShaded, cap, random }: Match<P>,
  start: P,
  opponent: Strategy<P>,
): RuleExit<P> | 'held' | 'finished' | 'stuck' {
  const { game } = table;
  let from = start;
  for (let ply = 1; ply <= cap; ply++) {
    const moves = game.moves(from);
    if (moves.length === 0) return 'finished';
    const [shaded, isDictated] = [isShaded(from)!, game.dictated?.(from) ?? false];
    if (shaded === isDictated) {
      const offered = moves.filter((to) => keepsHolder(game, isShaded, from, to, shaded));
      if (offered.length === 0) return 'stuck';
      from = random.pick(offered);
      continue;
    }
    const { position: to, value } = opponent(turnAt(table, from), random);
    if (isShaded(to) === undefined) return { ply, from, to, outcome: isDictated ? opposite(value) : value };
    if (!keepsHolder(game, isShaded, from, to, shaded)) return 'stuck';
    from = to;
  }
  return 'held';
}

/** The start if the rule reaches back to it, and otherwise every shaded shape that the table holds. */
function startsOf<P>({ game, space }: LoadedTable<P>, rule: StableRule<P>, isShaded: Shading<P>): P[] {
  if (isShaded(game.start) !== undefined) return [game.start];
  const starts = rule.shaded.flatMap((shape) =>
    imagesUnder(
      game,
      rule,
    )(shape)
      .filter((image) => space.tierOf(image))
      .slice(0, 1),
  );
  if (starts.length > 0) return starts;
  throw new InputError(
    'not-applicable',
    `the rule covers no position of ${game.title}, so it cannot be played.`,
  );
}

/** Plays a rule against a perfect and a random opponent. The same seed gives the same games. */
export async function playStableRule<P>(
  table: Table<P>,
  rule: StableRule<P>,
  options: RuleTrialOptions = {},
): Promise<RuleTrial<P>[]> {
  checkArguments(options, { games: whole(1, 1e6), cap: whole(1, 1e6) });
  const { games = TRIAL_DEFAULTS.games, cap = TRIAL_DEFAULTS.cap, seed = TRIAL_DEFAULTS.seed } = options;
  const loaded = await table.load();
  const match = { table: loaded, isShaded: shadingWithDrops(loaded, rule), cap, random: new Random(seed) };
  const starts = startsOf(loaded, rule, match.isShaded);
  const tick = makeTick(options);
  const trials: RuleTrial<P>[] = [];
  for (const [opponent, strategy] of OPPONENTS) {
    const tally = { held: 0, finished: 0, stuck: 0 };
    const exits: RuleExit<P>[] = [];
    for (let played = 0; played < games; played++) {
      await tick(`playing a ${opponent} opponent`, (trials.length + played / games) / OPPONENTS.length);
      const end = playGame(match, match.random.pick(starts), strategy);
      if (typeof end === 'string') tally[end]++;
      else exits.push(end);
    }
    trials.push({ opponent, games, ...tally, exits: exits.sort((a, b) => a.ply - b.ply) });
  }
  return trials;
}

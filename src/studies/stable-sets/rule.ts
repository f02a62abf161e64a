import { longestPlayer, perfectPlayer, randomPlayer, turnAt, type Strategy } from '../../analysis/players.ts';
import { Random } from '../../analysis/random.ts';
import { checkArguments, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { movesAgain, type Game, type Key } from '../../core/game.ts';
import type { Tier } from '../../core/space.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import type { LoadedTable, Table } from '../../core/table.ts';
import { opposite, otherPlayer, type Outcome, type Player } from '../../core/value.ts';
import { KeySet } from '../../graph/key-set.ts';
import { coveredPhase, imagesUnder, type SymmetryChoice, type Scope } from './coverage.ts';

/** A stable set as people use it: handed an unshaded shape, move to a shaded one. There is one shape a class. */
export interface StableRule<P = unknown> extends SymmetryChoice, Required<Scope> {
  readonly game: Game<P>;
  readonly shaded: readonly P[];
  readonly unshaded: readonly P[];
}

/** Whether a position is shaded. Undefined where the rule says nothing. */
export type Shading<P> = (position: P) => boolean | undefined;

export function shadingOf<P>(rule: StableRule<P>): Shading<P> {
  const { game } = rule;
  const imagesOf = imagesUnder(game, rule);
  const keys = new KeySet();
  for (const shape of rule.shaded) keys.add(game.key(shape));
  const shadedCount = keys.size;
  for (const shape of rule.unshaded) keys.add(game.key(shape));
  return (position) => {
    for (const image of imagesOf(position)) {
      const number = keys.find(game.key(image));
      if (number >= 0) return number < shadedCount;
    }
    return undefined;
  };
}

/** Follows a rule on its unshaded shapes, where it needs no values. Anywhere else, `otherwise` plays. */
export function stableRulePlayer<P>(
  rule: StableRule<P>,
  otherwise: Strategy<P> = perfectPlayer,
): Strategy<P> {
  const isShaded = shadingOf(rule);
  return (turn, random) => {
    const moves =
      isShaded(turn.position) === false ? turn.moves.filter((move) => isShaded(move.position)) : [];
    return moves.length > 0 ? random.pick(moves) : otherwise(turn, random);
  };
}

/** Whether the rule is still in the same player's hands after a move. */
function keepsHolder<P>(game: Game<P>, isShaded: Shading<P>, from: P, to: P, wasShaded: boolean): boolean {
  return isShaded(to) === (wasShaded === movesAgain(game, from, to));
}

/**
 * A rule's shading, carried back through the drop phase. Drops form no cycle, so that can be done in just
 * one way: a position is shaded unless the player to move can make sure of getting the rule.
 */
function shadingWithDrops<P>(table: LoadedTable<P>, rule: StableRule<P>): Shading<P> {
  const { game, space } = table;
  const listed = shadingOf(rule);
  if (coveredPhase(space) === 'drop') return listed;
  const dropTiers = space.sections().flatMap(({ phase, tier }) => (phase === 'drop' ? [tier] : []));
  const known = new Map<Tier<P> | undefined, Map<Key, boolean>>(dropTiers.map((tier) => [tier, new Map()]));
  const isCovered = (position: P): boolean => rule.wholeGraph || table.value(position).value === 'draw';

  function isShaded(position: P): boolean | undefined {
    const tier = space.tierOf(position);
    const inTier = known.get(tier);
    if (!inTier) return listed(position);
    if (!isCovered(position)) return undefined;
    const key =
      rule.symmetry === 'board'
        ? 2 * tier!.indexOf(position) + (game.turn?.(position) ?? 0)
        : game.key(position);
    if (!inTier.has(key)) inTier.set(key, fromMoves(position));
    return inTier.get(key);
  }

  function fromMoves(position: P): boolean {
    const moves = game.moves(position);
    const isDictated = moves.length > 0 && game.dictated?.(position) === true;
    const chooserGetsRule = moves.some((next) => keepsHolder(game, isShaded, position, next, isDictated));
    return chooserGetsRule === isDictated;
  }
  return isShaded;
}

export interface Opening {
  readonly shaded: boolean;
  /** Who can use the rule from the start: the player to move there, unless it is shaded. */
  readonly player: Player;
  /** The start is not among the rule's shapes, and takes its shading from the drops that follow. */
  readonly throughDrops: boolean;
}

/** Who can use a rule. Undefined if it says nothing about the start, as when that is won or lost. */
export async function openingOf<P>(table: Table<P>, rule: StableRule<P>): Promise<Opening | undefined> {
  const { start } = table.game;
  const listed = shadingOf(rule)(start);
  const shaded = listed ?? shadingWithDrops(await table.load(), rule)(start);
  if (shaded === undefined) return undefined;
  const mover = table.game.turn?.(start) ?? 0;
  return { shaded, player: shaded ? otherPlayer(mover) : mover, throughDrops: listed === undefined };
}

// The play test: one player holds a rule, and the game goes on until the rule has nothing more to say.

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
  /** The outcome of the move for the opponent. */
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

interface TrialSetup<P> {
  readonly table: LoadedTable<P>;
  readonly isShaded: Shading<P>;
  readonly cap: number;
  readonly random: Random;
}

function playGame<P>(
  { table, isShaded, cap, random }: TrialSetup<P>,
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

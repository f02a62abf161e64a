import { perfectPlayer, type Strategy } from '../../analysis/players.ts';
import { movesAgain, type Game, type Key } from '../../core/game.ts';
import type { Tier } from '../../core/space.ts';
import type { LoadedTable, Table } from '../../core/table.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { KeySet } from '../../graph/key-set.ts';
import { coveredPhase, type Scope } from './coverage.ts';
import { imagesUnder, type Group } from './groups.ts';

/** A stable set as people use it: handed an unshaded shape, move to a shaded one. There is one shape a class. */
export interface StableRule<P = unknown> extends Group, Required<Scope> {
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
export function keepsHolder<P>(
  game: Game<P>,
  isShaded: Shading<P>,
  from: P,
  to: P,
  wasShaded: boolean,
): boolean {
  return isShaded(to) === (wasShaded === movesAgain(game, from, to));
}

/**
 * A rule's shading, carried back through the drop phase. Drops form no cycle, so that can be done in just
 * one way: a position is shaded unless the player to move can make sure of getting the rule.
 */
export function shadingWithDrops<P>(table: LoadedTable<P>, rule: StableRule<P>): Shading<P> {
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

// The moves inside a tier, backward: remembered, or else from the game's un-moves.
import { movesAgain, type Game } from '../../core/game.ts';
import type { Task } from '../engine.ts';
import { linkTo, type Arcs } from './arcs.ts';

/** Calls `visit` with a link to each parent of a position. */
export type Parents = (child: number, visit: (link: number) => void) => void;

/** Grundy values need the moves at hand in both directions, so un-moves would spare nothing. */
export function usesUnmoves<P>(game: Game<P>): boolean {
  return game.unmoves !== undefined && !game.normalPlay;
}

/** Symmetry can merge moves in one direction and not in the other, so with un-moves a link counts once. */
export function distinct(links: number[]): number[] {
  return links.length > 40 ? [...new Set(links)] : links.filter((link, at) => links.indexOf(link) === at);
}

export function rememberedParents({ starts, links }: Arcs): Parents {
  return (child, visit) => {
    for (let arc = starts[child]; arc < starts[child + 1]; arc++) visit(links[arc]);
  };
}

export function parentsByUnmoves<P>({ game, space, tier }: Task<P>): Parents {
  return (child, visit) => {
    const position = tier.positionAt(child)!;
    const links: number[] = [];
    for (const before of game.unmoves!(position)) {
      if (space.tierOf(before) !== tier) continue;
      links.push(linkTo(tier.indexOf(before), movesAgain(game, before, position)));
    }
    for (const link of distinct(links)) visit(link);
  };
}

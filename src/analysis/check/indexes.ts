// Tests of what the engines rely on: the dense index and un-moves.
import type { Game } from '../../core/game.ts';
import type { Space, Tier } from '../../core/space.ts';
import { imagesOf } from '../selection.ts';
import { isAffordable } from './sample.ts';
import { areSame, firstFault, shown, strayAmong, type CheckedGame, type AspectTest } from './aspects.ts';

function numberingFault<P>(game: Game<P>, space: Space<P>, tier: Tier<P>, position: P): string | undefined {
  const index = tier.indexOf(position);
  if (!Number.isInteger(index) || index < 0 || index >= tier.size)
    return `its index, ${index}, lies outside tier ${tier.name}`;
  const found = tier.positionAt(index);
  if (found === undefined) return 'positionAt finds nothing at its index';
  const members = space.bySymmetry ? imagesOf(game, position) : [position];
  const apart = members.find((member) => space.tierOf(member) !== tier || tier.indexOf(member) !== index);
  if (apart !== undefined) return `its image ${shown(game, apart)} has another index`;
  const side = game.turn?.(position);
  const sections = space
    .sections()
    .filter((one) => one.tier === tier && one.side === side && index >= one.begin && index < one.end);
  // A position outside every section, such as one with other material, may share its index for reasons that only the
  // game knows.
  if (sections.length === 0) return undefined;
  const counted = sections.filter((one) =>
    members.some((member) => areSame(game, member, one.positionAt(index))),
  );
  if (counted.length === 0) return `positionAt turns its index into ${shown(game, found)}`;
  const classSize = counted.reduce((sum, section) => sum + section.classSize(index), 0);
  return classSize === members.length
    ? undefined
    : `its class has ${members.length} positions, and the index counts ${classSize}`;
}

export function indexTest<P>(game: Game<P>): AspectTest<P> | undefined {
  const { space } = game;
  if (!space) return undefined;
  return ({ position, moves }) => {
    const tier = space.tierOf(position);
    if (!tier && space.evident?.(position)) return undefined;
    if (!tier) return 'the index does not cover it: it has no tier, or its number is out of range';
    const allowed = new Set([undefined, tier, ...tier.dependencies()]);
    const astray = moves.find((next) => !allowed.has(space.tierOf(next)));
    if (astray !== undefined)
      return `its move to ${shown(game, astray)} enters tier ${space.tierOf(astray)!.name}, to which tier ${tier.name} is not said to lead`;
    const uncovered = moves.find((next) => !space.tierOf(next) && !space.evident?.(next));
    if (uncovered !== undefined)
      return `it has a move to ${shown(game, uncovered)}, which the index does not cover`;
    return isAffordable(tier) ? numberingFault(game, space, tier, position) : undefined;
  };
}

/**
 * The position that an engine would find at the index of this un-move. Engines ignore un-moves that are impossible or
 * lie in another tier.
 */
function takenFor<P>(game: Game<P>, { position, entries }: CheckedGame<P>, before: P): P | undefined {
  const { space } = game;
  if (!space) return entries.get(game.key(before))?.twins[0];
  const tier = space.tierOf(before);
  if (!tier || tier !== space.tierOf(position) || !isAffordable(tier)) return undefined;
  const found = tier.positionAt(tier.indexOf(before));
  return found !== undefined && space.bySymmetry ? before : found;
}

export function unmovesTest<P>(game: Game<P>): AspectTest<P> | undefined {
  if (!game.unmoves) return undefined;
  return (subject) => {
    const { position, parents } = subject;
    const unmoves = game.unmoves!(position);
    const tier = game.space?.tierOf(position);
    const forgotten = strayAmong(
      game,
      parents.filter((parent) => game.space?.tierOf(parent) === tier),
      unmoves,
    );
    if (forgotten !== undefined)
      return `${shown(game, forgotten)} has a move to it, but is not among its un-moves`;
    return firstFault(unmoves, (given) => {
      const before = takenFor(game, subject, given);
      if (before === undefined) return undefined;
      const isTrue = game.moves(before).some((next) => areSame(game, next, position));
      return isTrue ? undefined : `${shown(game, before)} is among its un-moves, but has no move to it`;
    });
  };
}

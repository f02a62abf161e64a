// The moves of a tier of any game with a score, through its move generator.
import { finalValue, gainOf, leadAt, movesAgain } from '../../core/game.ts';
import { marginValue } from '../../core/value.ts';
import type { Task } from '../engine.ts';
import { faultAt, indexIn, valueIn } from '../general/scan.ts';
import { rankOf, rankOfMove, stepOf, type MarginGraph } from './graph.ts';

/** The result adds the positions of a range to the graph. */
export function plainScanner<P>(task: Task<P>, graph: MarginGraph): (begin: number, end: number) => void {
  const { game, space, tier, valuesOf } = task;
  const dependencies = new Map(tier.dependencies().map((other) => [other, valuesOf(other)]));
  function bestExit(position: P): number {
    const moves = game.moves(position);
    if (moves.length === 0)
      return rankOf(marginValue(finalValue(game, position).margin! - leadAt(game, position)));
    let best = -Infinity;
    for (const next of moves) {
      const step = stepOf(gainOf(game, position, next), movesAgain(game, position, next));
      const nextTier = space.tierOf(next);
      if (nextTier !== tier) {
        best = Math.max(best, rankOfMove(rankOf(valueIn(task, dependencies, nextTier, next)), step));
        continue;
      }
      const target = indexIn(game, tier, next);
      if (game.space && tier.positionAt(target) === undefined)
        throw faultAt(game, next, 'has an index that holds no position');
      graph.addInnerMove(target, step);
    }
    return best;
  }
  return (begin, end) => {
    for (let index = begin; index < end; index++) {
      const position = tier.positionAt(index);
      graph.endPosition(position === undefined ? NaN : bestExit(position));
    }
  };
}

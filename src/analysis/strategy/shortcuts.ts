// What a proof asks millions of times, answered without generating moves where the game allows.
import type { Game } from '../../core/game.ts';
import { gestureOf } from '../../rules/diagram.ts';
import { has } from '../../rules/point-set.ts';
import type { Position } from '../../rules/position.ts';
import { placementRules } from '../penults/placement.ts';
import { threatsOf } from '../penults/threats.ts';

/** Neither need know the answer. The game's own moves decide whatever they leave open. */
export interface Shortcuts<P> {
  /** True only if this move leaves the other player no immediate win. */
  isSafe(from: P, to: P): boolean;
  /** The one of `moves` that has exactly this name. */
  moveNamed(name: string, from: P, moves: readonly P[]): P | undefined;
}

const NO_SHORTCUTS = { isSafe: () => false, moveNamed: () => undefined };

export function shortcutsOf<P>(game: Game<P>): Shortcuts<P> {
  const rules = placementRules(game);
  const threats = rules && threatsOf(rules);
  if (!threats) return NO_SHORTCUTS;
  const points = new Map(rules.layout.points.map(({ name }, point) => [name, point]));
  let shown: Position | undefined;
  let isQuiet = false;
  const shortcuts: Shortcuts<Position> = {
    isSafe(from, to) {
      // All the moves of one position are tried in a row, so its threats are worked out once.
      if (from !== shown) {
        shown = from;
        for (let point = 0; point < threats.board.length; point++)
          threats.board[point] = has(from.mover, point) ? 1 : 0;
        isQuiet = threats.reset();
      }
      return isQuiet && threats.isSafe(gestureOf(rules, from, to).to!);
    },
    moveNamed(name, from, moves) {
      const point = points.get(name);
      if (point === undefined || has(from.mover, point)) return undefined;
      return moves.find(({ mover }) => has(mover, point));
    },
  };
  return shortcuts as Shortcuts<unknown> as Shortcuts<P>;
}

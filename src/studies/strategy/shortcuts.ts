// What a proof asks millions of times, answered without generating moves where the game allows.
import type { Game } from '../../core/game.ts';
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
  const rules = game.placement;
  const threats = rules && threatsOf(rules);
  if (!threats) return NO_SHORTCUTS;
  const points = new Map(rules.layout.points.map(({ name }, point) => [name, point]));
  let shown: P | undefined;
  let isQuiet = false;
  return {
    isSafe(from, to) {
      // All the moves of one position are tried in a row, so its threats are worked out once.
      if (from !== shown) {
        shown = from;
        for (let point = 0; point < threats.board.length; point++)
          threats.board[point] = rules.hasToken(from, point) ? 1 : 0;
        isQuiet = threats.reset();
      }
      return isQuiet && threats.isSafe(game.diagram!.gesture(from, to).to!);
    },
    moveNamed(name, from, moves) {
      const point = points.get(name);
      if (point === undefined || rules.hasToken(from, point)) return undefined;
      return moves.find((to) => rules.hasToken(to, point));
    },
  };
}

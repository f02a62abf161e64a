// The twin of the tables under a quiet limit: it carries the clock in the position, and knows nothing of distances to a reset.
import { movesAgain } from '../../src/core/game.ts';
import { resetTest } from '../../src/core/quiet-limit.ts';

const SIGNS = { win: 1, draw: 0, loss: -1 };

/** All that follows from some positions, numbered by `keyOf`. Undefined if that is more than `most`. */
export function graphOf(game, roots, most = Infinity, keyOf = (position) => game.key(position)) {
  const [resets, numbers, positions, nodes] = [resetTest(game), new Map(), [], []];
  function numberOf(position) {
    const key = keyOf(position);
    if (!numbers.has(key)) numbers.set(key, positions.push(position) - 1);
    return numbers.get(key);
  }
  for (const root of roots) numberOf(root);
  for (const position of positions) {
    if (positions.length > most) return undefined;
    const moves = game.moves(position);
    nodes.push({
      position,
      ending: moves.length === 0 ? SIGNS[game.ending(position).outcome] : undefined,
      liking: moves.length > 0 && game.dictated?.(position) ? -1 : 1,
      // Four times the target, plus 2 for a reset, plus 1 if the same player moves again.
      moves: Int32Array.from(
        moves,
        (next) =>
          4 * numberOf(next) + 2 * Number(resets(position, next)) + Number(movesAgain(game, position, next)),
      ),
    });
  }
  return nodes;
}

/** For each clock up to the limit, each position's outcome as 1, 0 or -1. Without a limit, there is one clock. */
export function plainOutcomes(nodes, limit?: number): Int8Array[] {
  const outcomes = Array.from({ length: (limit ?? 0) + 1 }, () =>
    Int8Array.from(nodes, ({ ending }) => ending ?? 0),
  );
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (let clock = (limit ?? 1) - 1; clock >= 0; clock--) {
      const [now, next] = [outcomes[clock], outcomes[limit ? clock + 1 : 0]];
      nodes.forEach(({ moves, liking }, node) => {
        if (moves.length === 0 || now[node] !== 0) return;
        let best = -1;
        for (const move of moves)
          best = Math.max(best, liking * (move & 1 ? 1 : -1) * (move & 2 ? outcomes[0] : next)[move >> 2]);
        now[node] = liking * best;
        hasChanged ||= best !== 0;
      });
    }
  }
  return outcomes;
}

/** What a table should say of a position at a clock. The distance to a reset is the least time with which it is decided. */
export function plainValue(outcomes: Int8Array[], unlimited: Int8Array, node: number, clock: number) {
  const [sign, names] = [outcomes[clock][node], ['loss', 'draw', 'win']];
  const zeroing =
    sign === 0 ? null : outcomes.length - 1 - outcomes.findLastIndex((some) => some[node] !== 0);
  const cursed = sign !== unlimited[node];
  return {
    value: names[sign + 1],
    plies: zeroing,
    zeroing,
    cursed,
    ...(cursed && { unlimited: names[unlimited[node] + 1] }),
  };
}

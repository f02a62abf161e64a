// A player who looks a fixed number of plies ahead and counts material, as a test of the opponent. It uses the
// compiled moves, which are not public, since six plies would take too long on `Game.moves`.
import { bitCount } from '../dist/lib/program/point-set.js';
import { programOf } from '../dist/lib/program/source.js';
import { openSimulator } from '../dist/lib/search/monte-carlo/open.js';

const WON = 1000;
/** For each of a player's kinds, in the order of the rules: a king in checkers is worth three halves of a man. */
const WORTH = [1, 1.5];

/** Returns a function from a position to one of its best moves, picked at random. */
export function materialPlayer(game, plies, random) {
  const simulator = openSimulator(game, { bytes: 2 ** 20 });
  const { words, length, setLength } = simulator.bits;
  const { types } = programOf(game).program;
  const worths = types.map(({ owner }, type) => (1 - 2 * owner) * WORTH[type % (types.length / 2)]);

  function materialOf(node) {
    let lead = 0;
    for (let word = 0; word < types.length * setLength; word++)
      lead += worths[Math.floor(word / setLength)] * bitCount(words[node * length + word]);
    return lead;
  }

  /** Alpha-beta, for the player to move. It sees the end of the game within its plies, and prefers the quicker win. */
  function search(node, left, alpha, beta) {
    const side = simulator.sideAt(node);
    const first = simulator.size;
    const count = left > 0 ? simulator.expand(node) : 0;
    if (count === 0) {
      const finish = simulator.playout(node, side, random, 0);
      if (!finish) return (1 - 2 * side) * materialOf(node);
      return finish.winner === undefined ? 0 : (finish.winner === side ? 1 : -1) * (WON + left);
    }
    let best = -Infinity;
    for (let child = first; child < first + count && best < beta; child++)
      best = Math.max(best, -search(child, left - 1, -beta, -Math.max(alpha, best)));
    simulator.size = first;
    return best;
  }

  return (position) => {
    simulator.reset(position);
    const children = Array.from({ length: simulator.expand(0) }, (_, i) => i + 1);
    let [best, chosen] = [-Infinity, undefined];
    for (const child of random.shuffle(children)) {
      const worth = -search(child, plies - 1, -Infinity, -best);
      if (worth > best) [best, chosen] = [worth, child];
    }
    return simulator.positionAt(chosen);
  };
}

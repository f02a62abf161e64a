// The search for any game: play random moves that do not lose at once until there is none, then go back a little.
import type { Game } from '../../../core/game.ts';
import type { Random } from '../../../analysis/random.ts';
import { punishment } from '../../../analysis/penult-check.ts';
import { tokensOn } from '../placement.ts';
import type { Search } from './sighting.ts';

/** In a game with loops, a line may never meet a penult. */
const LONGEST_LINE = 1000;

export function* wandering<P>(game: Game<P>, random: Random): Search<P> {
  const lines = new Map<number, P[]>();
  for (let line = [game.start]; ;) {
    const position = line[line.length - 1];
    const moves = random.shuffle([...game.moves(position)]);
    const safe = moves.find((to) => game.moves(to).length > 0 && !punishment(game, position, to));
    yield undefined;
    if (safe !== undefined && line.length < LONGEST_LINE) {
      line.push(safe);
      continue;
    }
    const tokens = tokensOn(game, position)!;
    if (moves.length > 0 && moves.every((to) => punishment(game, position, to))) {
      if (!lines.has(tokens)) yield { tokens, position };
      lines.set(tokens, line);
    }
    // Every size is as likely a place to go back to, so the rare ones get more than their share.
    const earlier = lines.size > 0 && random.chance(0.9) ? random.pick([...lines.values()]) : line;
    line = earlier.slice(0, Math.ceil(earlier.length * (1 - random.fraction() ** 2)));
  }
}

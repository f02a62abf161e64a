import { InputError, messageOf } from '../../core/errors.ts';
import type { Game, Notation } from '../../core/game.ts';
import { didYouMean, findSpelling } from '../../core/spelling.ts';
import { quoted } from '../../core/words.ts';
import type { GameDescription } from './description.ts';

type Moves<P> = Pick<Game<P>, 'start' | 'moves' | 'key'>;

/** How many positions are searched for one that has been typed, where the author gave no `parse`. */
const MOST_SEARCHED = 500_000;

/** Without a `parse`, text names the position that is written so, among those nearest the start. */
function searchingParser<P>(
  { start, moves, key }: Moves<P>,
  format: (position: P) => string,
): (text: string) => P {
  const written = new Map<string, P>();
  const seen = new Map([[key(start), start]]);
  const unwritten = seen.values();
  return (text) => {
    while (!written.has(text) && written.size < MOST_SEARCHED) {
      const { done, value: position } = unwritten.next();
      if (done) break;
      written.set(format(position), position);
      if (seen.size < MOST_SEARCHED) for (const next of moves(position)) seen.set(key(next), next);
    }
    if (written.has(text)) return written.get(text)!;
    const scope = seen.size < MOST_SEARCHED ? 'that can be reached from' : 'near';
    throw new Error(
      `no position ${scope} the start (${quoted(format(start))}) is written so, and the game has no parse function`,
    );
  };
}

function parserOf<P>(
  description: GameDescription<P>,
  game: Moves<P>,
  format: (position: P) => string,
): (text: string) => P {
  const parse = description.parse ?? searchingParser(game, format);
  return (text) => {
    try {
      const position = parse(text.trim());
      if (position === undefined || position === null || Number.isNaN(position))
        throw new Error(`the start is written ${quoted(format(game.start))}`);
      return position;
    } catch (error) {
      if (error instanceof InputError) throw error;
      const reason = `${quoted(text)} is not a position: ${messageOf(error).replace(/\.?$/, '.').replace(/\?\.$/, '?')}`;
      throw new InputError('bad-position', reason, undefined, { cause: error });
    }
  };
}

/** By default a position is written as its key, and a move as the position that it leads to. */
export function describedNotation<P>(description: GameDescription<P>, game: Moves<P>): Notation<P> {
  const format = description.format ?? ((position: P) => String(game.key(position)));
  const formatMove = description.formatMove ?? ((_: P, to: P) => format(to));
  function parseMove(from: P, text: string): P {
    const moves = game.moves(from);
    const names = moves.map((to) => formatMove(from, to));
    const name = findSpelling(text.trim(), names);
    if (name !== undefined) return moves[names.indexOf(name)];
    const examples = `The moves are ${names.slice(0, 8).join(', ')}${names.length > 8 ? ', ...' : '.'}`;
    const hint = names.length === 0 ? ' The game is over.' : didYouMean(text, names) || ` ${examples}`;
    throw new InputError('bad-move', `${quoted(text)} is not a legal move here.${hint}`);
  }
  return { format, formatMove, parseMove, parse: parserOf(description, game, format) };
}

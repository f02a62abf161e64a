import { InputError, messageOf } from '../../core/errors.ts';
import type { Game, Notation } from '../../core/game.ts';
import { findSpelling } from '../../core/spelling.ts';
import { quoted, withFullStop } from '../../core/words.ts';
import type { GameDescription } from './description.ts';

type Moves<P> = Pick<Game<P>, 'start' | 'moves' | 'key' | 'space'>;

/** How many positions are searched for one that has been typed, where the author gave no `parse`. */
const MOST_SEARCHED = 500_000;
const MOST_EXAMPLES = 12;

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

/** An author's parser refuses text by throwing. A fault in the game's other functions stays what it is. */
function refusal(code: 'bad-position' | 'bad-move', claim: string, cause: unknown): InputError {
  if (cause instanceof InputError && cause.code === 'bad-module') return cause;
  return new InputError(code, `${claim}: ${withFullStop(messageOf(cause))}`, undefined, { cause });
}

function isIndexed<P>({ space, key }: Moves<P>, position: P): boolean {
  const tier = space?.tierOf(position);
  const found = tier?.positionAt(tier.indexOf(position));
  return found !== undefined && key(found) === key(position);
}

function positionParser<P>(
  game: Moves<P>,
  format: (position: P) => string,
  parse = searchingParser(game, format),
): (text: string) => P {
  return (text) => {
    try {
      const position = parse(text.trim());
      if (position === undefined || position === null || Number.isNaN(position))
        throw new Error(`the start is written ${quoted(format(game.start))}`);
      if (game.space && !isIndexed(game, position)) throw new Error("the game's index does not cover it");
      return position;
    } catch (error) {
      throw refusal('bad-position', `${quoted(text)} is not a position`, error);
    }
  };
}

function moveNamed<P>(moves: readonly P[], names: readonly string[], text: string): P {
  const name = findSpelling(text, names);
  if (name !== undefined) return moves[names.indexOf(name)];
  const examples = names.slice(0, MOST_EXAMPLES).join(', ');
  throw new Error(`${names.length > MOST_EXAMPLES ? 'the moves include' : 'the moves are'} ${examples}`);
}

/** By default a position is written as its key, and a move as the position that it leads to. */
export function describedNotation<P>(description: GameDescription<P>, game: Moves<P>): Notation<P> {
  const format = description.format ?? ((position: P) => String(game.key(position)));
  const formatMove = description.formatMove ?? ((_: P, to: P) => format(to));
  function parseMove(from: P, text: string): P {
    const moves = game.moves(from);
    try {
      if (moves.length === 0) throw new Error('the game is over');
      if (!description.parseMove)
        return moveNamed(
          moves,
          moves.map((to) => formatMove(from, to)),
          text.trim(),
        );
      const key = game.key(description.parseMove(from, text.trim()));
      const move = moves.find((to) => game.key(to) === key);
      if (move === undefined) throw new Error('the rules do not allow it');
      return move;
    } catch (error) {
      throw refusal('bad-move', `${quoted(text)} cannot be played`, error);
    }
  }
  return { format, formatMove, parseMove, parse: positionParser(game, format, description.parse) };
}

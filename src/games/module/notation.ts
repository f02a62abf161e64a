import { attempt, InputError, messageOf } from '../../core/errors.ts';
import type { Game, Key, Notation } from '../../core/game.ts';
import { positionAfter } from '../../core/move-lists.ts';
import { findSpelling } from '../../text/spelling.ts';
import { quoted, withFullStop } from '../../text/words.ts';
import type { GameDescription } from './description.ts';

type Moves<P> = Pick<Game<P>, 'start' | 'moves' | 'key' | 'roots' | 'space'>;

/** How many moves are searched for a position that has been typed, where the author gave no `parse`. */
const MAX_SEARCHED = 1_000_000;
const MAX_EXAMPLES = 12;

function* originsOf<P>({ start, roots, space }: Moves<P>): Generator<P | undefined> {
  yield start;
  yield* roots?.() ?? [];
  for (const { tier, begin, end } of space?.sections() ?? []) {
    for (let index = begin; index < end; index++) yield tier.positionAt(index);
  }
}

/** The positions of a game, those nearest the start first. Returns whether they are all, within the limit. */
function* positionsOf<P>(game: Moves<P>): Generator<P, boolean> {
  const seen = new Set<Key>();
  let looked = 0;
  for (const origin of originsOf(game)) {
    const queue: P[] = origin === undefined ? [] : [origin];
    for (const position of queue) {
      const key = game.key(position);
      if (seen.has(key)) continue;
      seen.add(key);
      yield position;
      const moves = looked < MAX_SEARCHED ? game.moves(position) : [];
      for (const next of moves) queue.push(next);
      looked += moves.length;
    }
    if (++looked >= MAX_SEARCHED) return false;
  }
  return true;
}

/** Without a `parse`, text names the first position that is written so. */
function searchingParser<P>(game: Moves<P>, format: (position: P) => string): (text: string) => P {
  const written = new Map<string, P>();
  const positions = positionsOf(game);
  let isExhaustive: boolean | undefined;
  return (text) => {
    while (!written.has(text) && isExhaustive === undefined) {
      const next = positions.next();
      if (next.done) isExhaustive = next.value === true;
      else written.set(format(next.value).trim(), next.value);
    }
    if (written.has(text)) return written.get(text)!;
    if (isExhaustive) throw new Error(`none is written so. The start is ${quoted(format(game.start))}`);
    const reason = `${quoted(text)} is no position near the start. To read others, the game needs a parse function.`;
    throw new InputError('not-applicable', reason);
  };
}

/**
 * Turns an exception of the author's parser into an error about the text. An error from any other function of the game
 * is left as it is.
 */
function refusal(code: 'bad-position' | 'bad-move', claim: string, cause: unknown): InputError {
  if (cause instanceof InputError && ['bad-module', 'not-applicable'].includes(cause.code)) return cause;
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
  const examples = names.slice(0, MAX_EXAMPLES).join(', ');
  throw new Error(`${names.length > MAX_EXAMPLES ? 'the moves include' : 'the moves are'} ${examples}`);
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
  const parseOwn = positionParser(game, format, description.parse);
  /** Where moves have names of their own, a text that is no position may be the moves that lead to one. */
  function parse(text: string): P {
    const own = attempt(() => parseOwn(text));
    if (!(own instanceof InputError)) return own;
    const mayBeMoves = own.code === 'bad-position' && description.formatMove && /[\p{L}\d]/u.test(text);
    const reached = mayBeMoves
      ? attempt(() => positionAfter({ ...game, notation: { formatMove, parseMove } }, text))
      : own;
    if (reached instanceof InputError) throw own;
    return reached;
  }
  return { format, formatMove, parseMove, parse };
}

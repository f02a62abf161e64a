// From the position editor's board to a position. A board does not show everything: tokens in hand, clocks, rights. A
// notation has those in its later words, so these are carried over from the position with which editing began.
import type { Piece } from '../../core/diagram.ts';
import { attempt, InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Player } from '../../core/value.ts';
import type { Reference, WorkerContext } from './context.ts';

/** Where a pair of counts no longer fits the board, each may change by so much. */
const MAX_CHANGE = 12;

/** A board from the editor: the letter of the piece on each point, or null. */
export interface Arrangement extends Reference {
  readonly letters: readonly (string | null)[];
  /** A letter for each piece in hand. */
  readonly held: readonly string[];
  readonly side: Player;
  /** The position that was edited. */
  readonly from: string;
}

/** A word, and if it is a pair of counts, such as "4+3", the other pairs from the nearest on. */
function wordsNear(word: string): string[] {
  const [, ...counts] = /^(\d+)\+(\d+)$/.exec(word) ?? [];
  if (counts.length === 0) return [word];
  const changes = Array.from({ length: 2 * MAX_CHANGE + 1 }, (_, i) => i - MAX_CHANGE);
  return changes
    .flatMap((first) => changes.map((second) => [first, second]))
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .map((pair) => pair.map((change, i) => Number(counts[i]) + change))
    .filter((pair) => Math.min(...pair) >= 0)
    .map((pair) => pair.join('+'));
}

/** The arranged position with as many of the words of `from` as leave all that the editor shows alone. */
export function carriedOver<P>(game: Game<P>, arranged: P, from: string): P {
  const { notation, diagram } = game;
  const shown = (position: P): string =>
    JSON.stringify([diagram!.contents(position), game.turn?.(position), diagram!.hands?.(position)]);
  const wanted = shown(arranged);
  let position = arranged;
  for (const [place, word] of [...from.split(' ').entries()].slice(1)) {
    const words = notation.format(position).split(' ');
    for (const near of wordsNear(word)) {
      const tried = attempt(() => notation.parse(words.toSpliced(place, 1, near).join(' ')));
      if (tried instanceof InputError || shown(tried) !== wanted) continue;
      position = tried;
      break;
    }
  }
  return position;
}

/** The notation of an arrangement, and what its board does not show. Throws the reason why it is no position. */
export async function arrange(
  arrangement: Arrangement,
  context: WorkerContext,
): Promise<{ position: string; caption?: string }> {
  const { game } = await context.variant(arrangement);
  const { diagram, notation } = game;
  const { letters, held, side, from } = arrangement;
  const pieceOf = (letter: string | null): Piece | undefined =>
    diagram!.pieces.find((piece) => piece.letter === letter);
  const arranged = diagram!.arrange!(
    letters.map(pieceOf),
    side,
    held.map((letter) => pieceOf(letter)!),
  );
  const position = carriedOver(game, arranged, from);
  return { position: notation.format(position), caption: diagram!.caption?.(position) };
}

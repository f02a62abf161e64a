// Tests of a game's keys, moves and notation.
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { previewOf, quoted, structureOf } from '../../text/words.ts';
import { areSame, differenceInPlay, firstFault, shown, textOf, type AspectTest } from './aspects.ts';

const MOVES_READ_BACK = 2;

/** Exploring replays moves by their place in the list, so even their order must not vary. */
export function impurityAt<P>(game: Game<P>, position: P): string | undefined {
  const [key, structure] = [game.key(position), structureOf(position)];
  const first = game.moves(position).map((next) => game.key(next));
  if (game.key(position) !== key)
    return `moves changed the position that it was given, ${structure.slice(0, 200)}, instead of making new ones`;
  const second = game.moves(position).map((next) => game.key(next));
  const isSteady = first.length === second.length && first.every((next, at) => next === second[at]);
  return isSteady ? undefined : 'asked twice, moves gave two different lists';
}

export function keyTest<P>(game: Game<P>): AspectTest<P> {
  const differenceOf = (position: P, moves: readonly P[], twin: P): string | undefined =>
    game.turn?.(position) === game.turn?.(twin)
      ? differenceInPlay(game, position, moves, twin)
      : 'the other player is to move';
  return ({ position, moves, twins }) => {
    const key = game.key(position);
    const merged = firstFault(twins.slice(1), (twin) => {
      const difference = differenceOf(position, moves, twin);
      if (!difference) return undefined;
      const isWrittenAlike = textOf(game, twin) === textOf(game, position);
      const [one, other] = [position, twin].map((each) =>
        isWrittenAlike ? previewOf(each) : shown(game, each),
      );
      return `the key ${previewOf(key)} of ${one} is also that of ${other}, which is another position: ${difference}`;
    });
    if (merged || !game.fromKey) return merged;
    const rebuilt = game.fromKey(key);
    const difference = areSame(game, rebuilt, position)
      ? differenceOf(position, moves, rebuilt)
      : 'it has another key';
    return (
      difference && `from the key ${previewOf(key)}, fromKey makes ${previewOf(rebuilt)}, but ${difference}`
    );
  };
}

/** What is wrong with the reading of some text, if anything. */
function misreading<P>(game: Game<P>, read: () => P, meant: P): string | undefined {
  try {
    const found = read();
    return areSame(game, found, meant)
      ? undefined
      : `reads back as ${previewOf(found)}, not as ${previewOf(meant)}`;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.code === 'not-applicable' ? undefined : `does not read back: ${error.reason}`;
  }
}

export function notationTest<P>(game: Game<P>): AspectTest<P> {
  const { notation } = game;
  return ({ position, moves, some }) => {
    const text = notation.format(position);
    if (/[\n\r]/.test(text)) return 'its notation has more than one line';
    const misread = misreading(game, () => notation.parse(text), position);
    if (misread) return `its notation ${misread}`;
    const named = new Map<string, P>();
    for (const next of moves) {
      const name = notation.formatMove(position, next);
      const namesake = named.get(name);
      if (namesake !== undefined && !areSame(game, namesake, next))
        return `the moves to ${shown(game, namesake)} and to ${shown(game, next)} are both written ${quoted(name)}`;
      named.set(name, next);
    }
    return firstFault(some([...named], MOVES_READ_BACK), ([name, next]) => {
      const misplayed = misreading(game, () => notation.parseMove(position, name), next);
      return misplayed && `the move ${quoted(name)} ${misplayed}`;
    });
  };
}

export function diagramTest<P>(game: Game<P>): AspectTest<P> | undefined {
  const { diagram } = game;
  if (!diagram) return undefined;
  const { points } = diagram.layout;
  return ({ position, moves }) => {
    const contents = diagram.contents(position);
    if (contents.length !== points.length)
      return `its contents have ${contents.length} items, for ${points.length} points`;
    if (contents.some((piece) => piece && !diagram.pieces.includes(piece)))
      return 'it shows a piece that is not one of the pieces';
    const again = diagram.arrange && diagram.contents(diagram.arrange(contents, game.turn?.(position) ?? 0));
    if (again?.some((piece, point) => piece !== contents[point]))
      return 'arrange makes another board of its contents';
    return firstFault(moves, (next) => {
      const { from, to, removed } = diagram.gesture(position, next);
      const isOnBoard = [from, to, removed].every((point) => point === undefined || point in points);
      return isOnBoard ? undefined : `the gesture of the move to ${shown(game, next)} leaves the board`;
    });
  };
}

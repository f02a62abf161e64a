// What the tests of `checkGame` have in common.
import type { Game, Key } from '../../core/game.ts';
import { previewOf, quoted } from '../../text/words.ts';
import type { Entry } from './sample.ts';

export interface Subject<P> extends Entry<P> {
  readonly position: P;
  readonly moves: readonly P[];
  /** The whole sample. */
  readonly entries: ReadonlyMap<Key, Entry<P>>;
  /** All the items if the sample is the whole game. Otherwise so many, in rotation: more positions find more. */
  readonly some: <Item>(items: readonly Item[], most: number) => readonly Item[];
}

/** Returns what is wrong at a position, as a sentence without its full stop. */
export type Test<P> = (subject: Subject<P>) => string | undefined;

/** The first fault among some items. */
export function firstFault<Item>(
  items: Iterable<Item>,
  faultOf: (item: Item) => string | undefined,
): string | undefined {
  for (const item of items) {
    const fault = faultOf(item);
    if (fault !== undefined) return fault;
  }
  return undefined;
}

/** A position's notation, or else its structure, if even that fails. */
export function textOf<P>(game: Game<P>, position: P): string {
  try {
    return game.notation.format(position);
  } catch {
    return previewOf(position);
  }
}

export function shown<P>(game: Game<P>, position: P): string {
  return quoted(textOf(game, position));
}

export function areSame<P>(game: Game<P>, a: P, b: P): boolean {
  return game.key(a) === game.key(b);
}

/** A position of `some` that is not among `others`. */
export function strayAmong<P>(game: Game<P>, some: readonly P[], others: readonly P[]): P | undefined {
  const keys = new Set(others.map((position) => game.key(position)));
  return some.find((position) => !keys.has(game.key(position)));
}

/** How `other` plays differently from a position whose moves, seen from `other`, would be `expected`. */
export function differenceInPlay<P>(
  game: Game<P>,
  position: P,
  expected: readonly P[],
  other: P,
): string | undefined {
  const actual = game.moves(other);
  const lacking = strayAmong(game, expected, actual);
  if (lacking !== undefined) return `it lacks the move to ${shown(game, lacking)}`;
  const extra = strayAmong(game, actual, expected);
  if (extra !== undefined) return `it has a further move, to ${shown(game, extra)}`;
  if (actual.length > 0) {
    return game.dictated?.(position) === game.dictated?.(other)
      ? undefined
      : 'the other player chooses its move';
  }
  const [outcome, otherOutcome] = [position, other].map((end) => game.ending(end).outcome);
  return outcome === otherOutcome ? undefined : `it ends in a ${otherOutcome} and not a ${outcome}`;
}

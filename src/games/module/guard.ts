// Wraps an author's functions, so that an exception or a wrong result is reported with its position.
import { InputError, messageOf, type Place } from '../../core/errors.ts';
import type { Key, Symmetry } from '../../core/game.ts';
import { MAX_SCORE } from '../../core/score.ts';
import { formatCount, previewOf, quoted, withFullStop } from '../../text/words.ts';
import type { GameDescription, IndexDescription } from './description.ts';
import { isOutcome } from './fields.ts';

/** The call into an author's code that is under way on a thread, for a watchdog to look at. */
export interface RunningCall {
  /** How many calls have begun. */
  count: number;
  /**  Says which function has not returned for `subject`. Undefined between calls. */
  describe?: (subject: never) => string;
  subject?: unknown;
}

/** Where a description comes from. */
export interface Origin {
  readonly name: string;
  /** Text that changes whenever the description's code does. */
  readonly identity?: string;
  /**
   * False if the rules may depend on something outside that code. A table is then stored only if the author gives an
   * `identity`.
   */
  readonly isSealed?: boolean;
  /** The line of the author's code that threw. */
  readonly locate?: (error: unknown) => Place | undefined;
  readonly running?: RunningCall;
}

const MAX_MOVES = 1_000_000;
const LONGEST_KEY = 10_000;
const LARGEST_KEY = 10n ** BigInt(LONGEST_KEY);

/** The error for an exception in the author's code. `doing` is a phrase such as "moves failed at position 3". */
export function moduleError({ name, locate }: Origin, doing: string, cause: unknown): InputError {
  const reason = `${doing}: ${withFullStop(messageOf(cause))}`;
  return new InputError('bad-module', reason, locate?.(cause) ?? { file: name }, { cause });
}

/** Wraps a function so that `origin.running` records each call while it runs. */
export function watched<A, B, Result>(
  { running }: Origin,
  describe: (first: A) => string,
  run: (first: A, second: B) => Result,
): (first?: A, second?: B) => Result {
  if (!running) return run as never;
  return (first, second) => {
    // A call that is made by another, as by a strategy, counts as part of that one.
    if (running.describe) return run(first as A, second as B);
    running.count++;
    running.describe = describe;
    running.subject = first;
    try {
      return run(first as A, second as B);
    } finally {
      running.describe = undefined;
    }
  };
}

function wrong(result: unknown, wanted: string): never {
  throw new Error(
    `it returned ${result instanceof Promise ? 'a promise' : previewOf(result)}, not ${wanted}`,
  );
}

function listOf<P>(positions: Iterable<P>): P[] {
  if (typeof positions !== 'object' || !positions?.[Symbol.iterator]) wrong(positions, 'a list of positions');
  let list = positions as P[];
  if (!Array.isArray(positions)) {
    list = [];
    for (const position of positions) {
      if (list.push(position) > MAX_MOVES)
        throw new Error(`it gave more than ${formatCount(MAX_MOVES)} positions`);
    }
  }
  return list.includes(undefined as P) ? wrong(list, 'a list of positions') : list;
}

function soundKey(key: Key): Key {
  if (typeof key === 'number' && Math.abs(key) <= Number.MAX_SAFE_INTEGER) return key;
  if (typeof key !== 'string' && typeof key !== 'bigint') wrong(key, 'text, a bigint or a number below 2^53');
  if (typeof key === 'string' && key.includes('[object Object]'))
    wrong(key, 'text that tells positions apart, as that of JSON.stringify does');
  if (typeof key === 'string' ? key.length <= LONGEST_KEY : (key < 0n ? -key : key) < LARGEST_KEY) return key;
  throw new Error(
    `it gave a key of more than ${formatCount(LONGEST_KEY)} characters. Do the positions grow for ever?`,
  );
}

/** Each returns a sound result, and throws for any other. */
const RESULTS = {
  key: soundKey,
  turn: <T>(side: T): T => (side === 0 || side === 1 ? side : wrong(side, '0 or 1')),
  outcome: <T>(result: T): T =>
    !result || isOutcome(result) || isOutcome((result as { outcome?: unknown }).outcome)
      ? result
      : wrong(result, '"win", "loss", "draw" or undefined'),
  points: <T>(points: T): T =>
    Array.isArray(points) &&
    points.length === 2 &&
    points.every((one) => Number.isInteger(one) && Math.abs(one) <= MAX_SCORE)
      ? points
      : wrong(points, `two whole numbers of at most ${formatCount(MAX_SCORE)}`),
  text: (text: unknown): string =>
    typeof text === 'string' || typeof text === 'number' ? String(text) : wrong(text, 'text'),
  position: <T>(position: T): T => (position === undefined ? wrong(position, 'a position') : position),
  anything: <T>(result: T): T => result,
};

/** A description whose lists are arrays and whose symmetries are objects. */
export interface Guarded<P> extends GameDescription<P> {
  readonly moves: (position: P) => P[];
  readonly unmoves?: (position: P) => P[];
  readonly parts?: (position: P) => P[];
  readonly symmetries: readonly Symmetry<P>[];
}

export function guarded<P>(description: GameDescription<P>, origin: Origin): Guarded<P> {
  const { moves, key, outcome, turn, dictated, format, formatMove, swapColours, unmoves, fromKey, tierOf } =
    description;
  const { index, tiers, diagram, roots, parse, parseMove, parts, resets, symmetries = [] } = description;
  const { count, banked, unbanked } = description;
  const stalledIn = (name: string) => () => `${origin.name}: ${name} has not returned`;
  const stalledAt =
    (name: string, describe: (first: never) => string = previewOf) =>
    (first: unknown) =>
      `${stalledIn(name)()} at ${describe(first as never)}`;

  function atPosition(position: P): string {
    try {
      return `position ${format ? quoted(String(format(position))) : previewOf(position)}`;
    } catch {
      return `position ${previewOf(position)}`;
    }
  }

  function guard<A, B, Given, Sound>(
    name: string,
    run: (first: A, second: B) => Given,
    check: (result: Given) => Sound,
    describe = atPosition as (first: never) => string,
  ): (first: A, second?: B) => Sound {
    const call = watched(origin, stalledAt(name, describe), (first: A, second: B) =>
      check(run(first, second)),
    );
    return (first, second) => {
      try {
        return call(first, second);
      } catch (error) {
        throw moduleError(origin, `${name} failed at ${describe(first as never)}`, error);
      }
    };
  }

  /** An index is of the positions with nothing banked. */
  const asIndexed = unbanked ?? ((position: P) => position);

  function guardIndex<Part extends IndexDescription<P>>(part: Part): Part {
    const atIndex = (number: number): string => `index ${number}`;
    return {
      ...part,
      size: part.size,
      indexOf: guard('indexOf', (position: P) => part.indexOf(asIndexed(position)), RESULTS.anything),
      positionAt: guard('positionAt', part.positionAt.bind(part), (found) => found ?? undefined, atIndex),
    };
  }

  return {
    ...description,
    moves: guard('moves', moves, listOf),
    key: guard('key', key, RESULTS.key),
    outcome: outcome && guard('outcome', outcome, RESULTS.outcome),
    count: count && guard('count', count, RESULTS.points),
    banked: banked && guard('banked', banked, RESULTS.points),
    unbanked: unbanked && guard('unbanked', unbanked, RESULTS.position),
    turn: turn && guard('turn', turn, RESULTS.turn),
    dictated: dictated && guard('dictated', dictated, Boolean),
    resets: resets && guard('resets', resets, Boolean),
    format: format && guard('format', format, RESULTS.text, (given) => `position ${previewOf(given)}`),
    formatMove: formatMove && guard('formatMove', formatMove, RESULTS.text),
    swapColours: swapColours && guard('swapColours', swapColours, RESULTS.anything),
    unmoves: unmoves && guard('unmoves', unmoves, listOf),
    parts: parts && guard('parts', parts, listOf),
    fromKey: fromKey && guard('fromKey', fromKey, RESULTS.position, (given) => `key ${previewOf(given)}`),
    tierOf: tierOf && guard('tierOf', (position: P) => tierOf(asIndexed(position)), RESULTS.text),
    parse: parse && watched(origin, stalledAt('parse'), parse),
    parseMove: parseMove && watched(origin, stalledAt('parseMove'), parseMove),
    index: index && guardIndex(index),
    tiers: tiers?.map(guardIndex),
    symmetries: symmetries.map((given, number) => {
      const { kind = 'other', apply } =
        typeof given === 'function' ? { apply: given } : { kind: given.kind, apply: given.apply.bind(given) };
      return { kind, apply: guard(`symmetry ${number + 1}`, apply, RESULTS.position) };
    }),
    diagram: diagram && {
      ...diagram,
      contents: guard('diagram.contents', diagram.contents.bind(diagram), RESULTS.anything),
      gesture: guard('diagram.gesture', diagram.gesture.bind(diagram), RESULTS.anything),
    },
    roots:
      roots &&
      function* () {
        try {
          const each = watched(origin, stalledIn('roots'), () => roots()[Symbol.iterator]())();
          yield* {
            [Symbol.iterator]: () => ({ next: watched(origin, stalledIn('roots'), () => each.next()) }),
          };
        } catch (error) {
          throw moduleError(origin, 'roots failed', error);
        }
      },
  };
}

// Derives each value again from the values of its moves, with the game's plain move generator and no engine.
//
// A table in which every position passes is right. By induction on the distance, each win and loss in it can be
// forced in just that many plies, and each one that can be forced is in it; so the rest are draws. Under a quiet limit that
// leaves out two claims that could rest on themselves: a cycle of cursed positions, and a cycle through resets.
import { movesAgain, type Game } from '../../core/game.ts';
import { afterReset, heldValue } from '../../core/quiet-limit.ts';
import type { Space, Tier, TierValues } from '../../core/space.ts';
import { chooserSign, preferred } from '../../core/ordering.ts';
import { backUp, makeValue, type Value } from '../../core/value.ts';
import { counted } from '../../text/words.ts';
import type { Random } from '../random.ts';

/** So many wrong values are described in one batch. The others are only counted. */
export const MAX_EXAMPLES = 3;

export interface Findings {
  /** The indexes that hold a position. */
  readonly checked: number;
  readonly wrong: number;
  readonly examples: readonly string[];
}

/** A tier, with its values and those of its dependencies. */
export interface Evidence<P> {
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly tier: Tier<P>;
  readonly values: ReadonlyMap<Tier<P>, TierValues>;
}

function valueText(value: Value | undefined): string {
  if (!value) return 'no position';
  return value.plies === null ? 'a draw' : `a ${value.value} in ${counted(value.plies, 'ply')}`;
}

function storedValue<P>({ space, values }: Evidence<P>, position: P): Value | undefined {
  const evident = space.evident?.(position);
  if (evident) return evident;
  const tier = space.tierOf(position);
  const held = tier && values.get(tier);
  return held?.palette[held.symbols[tier!.indexOf(position)]];
}

/** Undefined if a move leads to a position that has no value. */
function derivedValue<P>(evidence: Evidence<P>, position: P, moves: readonly P[]): Value | undefined {
  const { game } = evidence;
  if (moves.length === 0) return makeValue(game.ending(position).outcome, 0);
  const sign = chooserSign(game, position);
  const limit = game.quietLimit;
  let best: Value | undefined;
  for (const next of moves) {
    const reached = storedValue(evidence, next);
    if (!reached) return undefined;
    const isReset = limit?.clockOf(next) === 0;
    const value = backUp(
      isReset ? afterReset(reached, limit.plies) : reached,
      movesAgain(game, position, next),
    );
    best = preferred(best, value, sign);
  }
  return limit ? heldValue(best!, limit.plies) : best;
}

/** What is wrong with the value of a position, if anything. */
function faultOf<P>(evidence: Evidence<P>, position: P, stored: Value | undefined): string | undefined {
  const { game, space, tier } = evidence;
  const moves = game.moves(position);
  const derived = derivedValue(evidence, position, moves);
  if (!derived) return 'has a move to a position with no value';
  if (stored?.value !== derived.value || stored.plies !== derived.plies)
    return `is stored as ${valueText(stored)}, but its moves make it ${valueText(derived)}`;
  if (!game.normalPlay) return undefined;
  const valuesAfter = (some: readonly P[]): (Value | undefined)[] =>
    some.map((next) => storedValue(evidence, next));
  const replies = (move: number): (Value | undefined)[] | undefined =>
    space.tierOf(moves[move]) === tier ? valuesAfter(game.moves(moves[move])) : undefined;
  return grundyFault(stored, valuesAfter(moves) as Value[], replies);
}

export function deriveBatch<P>(evidence: Evidence<P>, batch: IndexBatch): Findings {
  const { game, tier } = evidence;
  const { palette, symbols } = evidence.values.get(tier)!;
  const findings = { checked: 0, wrong: 0, examples: [] as string[] };
  function visit(index: number): void {
    const position = tier.positionAt(index);
    const stored = palette[symbols[index]];
    let fault: string | undefined;
    if (position === undefined) {
      if (symbols[index] !== 0) fault = `holds no position, but is stored as ${valueText(stored)}`;
    } else {
      findings.checked++;
      const canonical = tier.indexOf(position);
      // A repeat is right if it agrees with its class, which is derived in its own turn.
      const isRepeat =
        canonical !== index && symbols[canonical] === symbols[index] && !(batch instanceof Float64Array);
      if (!isRepeat) fault = faultOf(evidence, position, stored);
    }
    if (fault === undefined || ++findings.wrong > MAX_EXAMPLES) return;
    const subject =
      position === undefined ? `index ${index}` : JSON.stringify(game.notation.format(position));
    findings.examples.push(`${subject} ${fault}`);
  }
  if (batch instanceof Float64Array) batch.forEach(visit);
  else for (let index = batch.begin; index < batch.end; index++) visit(index);
  return findings;
}

// Fraenkel's three conditions, which together define Grundy values on a graph that may have loops.

/** The values after the replies to a move. Undefined for a move out of the tier, from which play never returns. */
export type Replies = (move: number) => readonly (Value | undefined)[] | undefined;

function isInfinite({ grundy }: Value): boolean {
  return typeof grundy === 'object';
}

function canReach({ grundy }: Value, finite: number): boolean {
  return typeof grundy === 'object'
    ? grundy.infinite.includes(finite)
    : grundy !== undefined && grundy > finite;
}

/** Whether every move to a greater value can be taken back to this one, with a lower counter. */
function isReversible(stored: Value, finite: number, reached: readonly Value[], replies: Replies): boolean {
  const { counter } = stored;
  // A position has no counter only if no loop can be reached from it.
  if (counter === undefined)
    return reached.every((value) => !isInfinite(value) && value.counter === undefined);
  const isAnswer = (value: Value | undefined): boolean =>
    value?.grundy === finite && (value.counter ?? -1) < counter;
  return reached.every((value, move) => {
    if (typeof value.grundy === 'number' && value.grundy < finite) return true;
    return canReach(value, finite) && (replies(move)?.some(isAnswer) ?? true);
  });
}

/** What is wrong with a stored Grundy value, given the values that its moves reach. */
function grundyFault(stored: Value, reached: readonly Value[], replies: Replies): string | undefined {
  const { grundy } = stored;
  const finite = new Set(reached.map((value) => value.grundy).filter((value) => typeof value === 'number'));
  let least = 0;
  while (finite.has(least)) least++;
  if (grundy === undefined) return 'is stored without its Grundy value';
  if (typeof grundy === 'number') {
    if (grundy !== least) return `is stored with Grundy value ${grundy}, but its moves make it ${least}`;
    return isReversible(stored, grundy, reached, replies)
      ? undefined
      : `has a move that escapes its Grundy value ${grundy}`;
  }
  const isSameSet =
    finite.size === grundy.infinite.length && grundy.infinite.every((value) => finite.has(value));
  const escapes = reached.some((value) => isInfinite(value) && !canReach(value, least));
  return isSameSet && escapes
    ? undefined
    : 'is stored with an infinite Grundy value that its moves do not bear out';
}

/** A sample stops at this many draws for each position asked for, even if most fell on holes. */
export const MAX_DRAWS = 100;

/** A range of indexes, or a list of them. */
export type IndexBatch = { readonly begin: number; readonly end: number } | Float64Array;

export function* rangesOf(size: number, batchSize: number): Generator<IndexBatch> {
  for (let begin = 0; begin < size; begin += batchSize)
    yield { begin, end: Math.min(size, begin + batchSize) };
}

/** Holes that are drawn are checked too, but do not count. */
export function* samplesOf(
  { symbols }: TierValues,
  count: number,
  batchSize: number,
  random: Random,
): Generator<IndexBatch> {
  let drawn: number[] = [];
  for (let [found, draws] = [0, 0]; found < count && draws < MAX_DRAWS * count; draws++) {
    const index = random.below(symbols.length);
    if (symbols[index] !== 0) found++;
    if (drawn.push(index) < batchSize) continue;
    yield Float64Array.from(drawn);
    drawn = [];
  }
  yield Float64Array.from(drawn);
}

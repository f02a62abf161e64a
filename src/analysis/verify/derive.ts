// Derives each value again from the values of its moves, with the game's plain move generator and no engine.
//
// A table in which every position passes is right. By induction on the distance, each win and loss in it can be
// forced in just that many plies, and each one that can be forced is in it; so the rest are draws.
import { movesAgain, type Game } from '../../core/game.ts';
import type { Space, Tier, TierValues } from '../../core/space.ts';
import { backUp, makeValue, merit, type Value } from '../../core/value.ts';
import { counted } from '../../text/words.ts';
import type { Batch } from './batches.ts';
import { grundyFault } from './grundy.ts';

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
  return value.plies === null ? 'a draw' : `a ${value.value} in ${counted(value.plies, 'ply', 'plies')}`;
}

function storedValue<P>({ space, values }: Evidence<P>, position: P): Value | undefined {
  const tier = space.tierOf(position);
  const held = tier && values.get(tier);
  return held?.palette[held.symbols[tier!.indexOf(position)]];
}

/** Undefined if a move leads to a position that has no value. */
function derivedValue<P>(evidence: Evidence<P>, position: P, moves: readonly P[]): Value | undefined {
  const { game } = evidence;
  if (moves.length === 0) return makeValue(game.ending(position).outcome, 0);
  const preference = game.dictated?.(position) ? -1 : 1;
  let best: Value | undefined;
  for (const next of moves) {
    const reached = storedValue(evidence, next);
    if (!reached) return undefined;
    const value = backUp(reached, movesAgain(game, position, next));
    if (!best || preference * merit(value) > preference * merit(best)) best = value;
  }
  return best;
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

export function deriveBatch<P>(evidence: Evidence<P>, batch: Batch): Findings {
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
